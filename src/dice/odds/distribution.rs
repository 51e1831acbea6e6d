//! The chance of each total.

use std::ops::Range;
use std::sync::OnceLock;

use super::histogram::Histogram;
use super::tails::Tails;
use super::{OddsError, Work};
use crate::dice::notation::Arithmetic;

/// The chance of each total of an expression.
///
/// A total whose chance is below 1e-300 may be left out, as doubles end there.
#[derive(Clone, Debug)]
pub struct Distribution {
    /// Ascending by total, and never empty.
    pub(super) entries: Vec<(i64, f64)>,
    pub(super) tails: Tails,
    /// The inner nodes of a binary tree of sums whose leaves are the entries. The difference of
    /// two running totals would be simpler, but would round a small chance away.
    sums: OnceLock<Vec<f64>>,
}

impl Distribution {
    pub(super) fn new(mut entries: Vec<(i64, f64)>, tails: Tails) -> Self {
        entries.retain(|&(_, chance)| chance > 0.0);
        Self { entries, tails, sums: OnceLock::new() }
    }

    pub(super) fn certain(value: i64) -> Self {
        Self::new(vec![(value, 1.0)], Tails::default())
    }

    pub(super) fn of_histogram(histogram: &Histogram, work: &mut Work) -> Result<Self, OddsError> {
        work.histogram(histogram.len())?;
        work.steps(histogram.len(), 6)?;
        let mut entries = Vec::with_capacity(histogram.len());
        entries.extend(histogram.iter());
        Ok(Self::new(entries, histogram.tails))
    }

    /// Each possible total with its chance, lowest first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (i64, f64)> + ExactSizeIterator + Clone {
        self.entries.iter().copied()
    }

    /// Each possible total from `low` to `high`, both included, with its chance.
    pub fn within(
        &self,
        low: i64,
        high: i64,
    ) -> impl DoubleEndedIterator<Item = (i64, f64)> + ExactSizeIterator + Clone {
        self.entries[self.places(low, high)].iter().copied()
    }

    /// The chance that was cut from endless tails, and belongs to no total. It is under 1e-14.
    pub fn unresolved(&self) -> f64 {
        self.tails.cut
    }

    /// The average total.
    pub fn mean(&self) -> f64 {
        let shares = self.iter().map(|(total, chance)| total as f64 * chance);
        shares.fold(0.0, |mean, share| mean + share)
    }

    /// The chance of this total or a higher one.
    pub fn at_least(&self, total: i64) -> f64 {
        self.between(total, i64::MAX)
    }

    /// The chance of a total from `low` to `high`, both included. It is exactly zero if there is
    /// no such total.
    pub fn between(&self, low: i64, high: i64) -> f64 {
        let places = self.places(low, high);
        if places.len() == self.entries.len() {
            return 1.0 - self.unresolved();
        }
        let sums = self.sums.get_or_init(|| {
            let mut sums = vec![0.0; self.entries.len()];
            for node in (1..sums.len()).rev() {
                sums[node] = self.node(&sums, 2 * node) + self.node(&sums, 2 * node + 1);
            }
            sums
        });
        let (mut start, mut end) = (places.start + sums.len(), places.end + sums.len());
        let mut chance = 0.0;
        while start < end {
            if start % 2 == 1 {
                chance += self.node(sums, start);
            }
            if end % 2 == 1 {
                chance += self.node(sums, end - 1);
            }
            (start, end) = (start.div_ceil(2), end / 2);
        }
        chance.min(1.0)
    }

    /// This total less another that is rolled separately. An overflow has an empty span.
    pub(crate) fn minus(&self, other: &Self, work: &mut Work) -> Result<Self, OddsError> {
        self.combined(Arithmetic::Subtract, other, &(0..0), work)
    }

    fn node(&self, sums: &[f64], node: usize) -> f64 {
        match node.checked_sub(sums.len()) {
            Some(leaf) => self.entries[leaf].1,
            None => sums[node],
        }
    }

    fn places(&self, low: i64, high: i64) -> Range<usize> {
        let start = self.entries.partition_point(|&(total, _)| total < low);
        let length = self.entries[start..].partition_point(|&(total, _)| total <= high);
        start..start + length
    }
}
