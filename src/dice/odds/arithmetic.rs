//! Operators on independent totals.

use std::ops::Range;

use super::histogram::{Histogram, bounds};
use super::tails::Tails;
use super::work::check_length;
use super::{Distribution, OddsError, Work};
use crate::dice::DiceError;
use crate::dice::notation::Arithmetic;

/// The cost of putting one result in order among the others.
const SORTING_COST: usize = 50;

impl Distribution {
    /// The result of an operator, or an error that points at `span` if any pair of totals fails.
    pub(super) fn combined(
        &self,
        operator: Arithmetic,
        other: &Self,
        span: &Range<usize>,
        work: &mut Work,
    ) -> Result<Self, OddsError> {
        let range = self.range_of(operator, other, span)?;
        let both = self.tails.and(other.tails);
        let (left, right) = (self.tails, other.tails);
        let tails = match operator {
            Arithmetic::Add => both,
            Arithmetic::Subtract => left.and(right.mirrored()),
            Arithmetic::Multiply | Arithmetic::Divide(_) => both.keeping(false, false),
            Arithmetic::Max => both.keeping(left.endless_below && right.endless_below, true),
            Arithmetic::Min => both.keeping(true, left.endless_above && right.endless_above),
        };
        match operator {
            Arithmetic::Min | Arithmetic::Max => self.extreme(operator, other, tails, work),
            Arithmetic::Add | Arithmetic::Subtract if self.adds_as_histograms(other, range) => {
                let mut right = other.to_histogram(work)?;
                if operator == Arithmetic::Subtract {
                    right.chances.reverse();
                    right.tails = right.tails.mirrored();
                }
                // The histograms start from zero, so that totals near the ends of `i64` are safe.
                let mut sum =
                    Self::of_histogram(&self.to_histogram(work)?.plus(&right, work)?, work)?;
                sum.entries.iter_mut().for_each(|entry| entry.0 += range.0);
                Ok(sum)
            }
            _ => {
                let apply = |left, right| operator.apply(left, right, span);
                Ok(Self::new(self.pairwise(other, apply, range, work)?, tails))
            }
        }
    }

    /// The distribution of a function of the total, which may fail.
    pub(super) fn mapped(
        &self,
        change: impl Fn(i64) -> Result<i64, DiceError>,
        tails: Tails,
        work: &mut Work,
    ) -> Result<Self, OddsError> {
        work.steps(self.entries.len(), SORTING_COST)?;
        let entries = self.iter().map(|(total, chance)| Ok((change(total)?, chance)));
        let mut entries = entries.collect::<Result<_, DiceError>>()?;
        merge_equal_totals(&mut entries);
        Ok(Self::new(entries, tails))
    }

    /// The least and greatest results. Every operator has them, and so overflows first, at the
    /// ends of its operands or on either side of zero.
    fn range_of(
        &self,
        operator: Arithmetic,
        other: &Self,
        span: &Range<usize>,
    ) -> Result<(i64, i64), DiceError> {
        let (mut lowest, mut highest) = (i64::MAX, i64::MIN);
        for left in self.ends(i64::MIN, i64::MAX) {
            for right in other.ends(i64::MIN, -1).chain(other.ends(0, i64::MAX)) {
                let result = operator.apply(left, right, span)?;
                (lowest, highest) = (lowest.min(result), highest.max(result));
            }
        }
        Ok((lowest, highest))
    }

    /// The lowest and the highest total in a range.
    fn ends(&self, low: i64, high: i64) -> impl Iterator<Item = i64> {
        let mut totals = self.within(low, high).map(|(total, _)| total);
        totals.next().into_iter().chain(totals.next_back())
    }

    fn width(&self) -> usize {
        bounds(self.ends(i64::MIN, i64::MAX)).map_or(0, length)
    }

    /// Histograms are far quicker than pairs, unless they would be mostly gaps.
    fn adds_as_histograms(&self, other: &Self, range: (i64, i64)) -> bool {
        let (left, right) = (self.entries.len(), other.entries.len());
        let by_histogram =
            (left.saturating_mul(other.width())).min(right.saturating_mul(self.width()));
        let by_histogram = (by_histogram / 4).saturating_add(length(range).saturating_mul(4));
        check_length(length(range)).is_ok() && by_histogram / 8 <= left.saturating_mul(right)
    }

    /// The chances as a histogram that starts from zero.
    pub(super) fn to_histogram(&self, work: &mut Work) -> Result<Histogram, OddsError> {
        work.histogram(self.width())?;
        work.steps(self.entries.len(), 1)?;
        let mut chances = vec![0.0; self.width()];
        for (total, chance) in self.iter() {
            chances[total.abs_diff(self.entries[0].0) as usize] = chance;
        }
        Ok(Histogram { lowest: 0, chances, tails: self.tails })
    }

    fn pairwise(
        &self,
        other: &Self,
        apply: impl Fn(i64, i64) -> Result<i64, DiceError>,
        range: (i64, i64),
        work: &mut Work,
    ) -> Result<Vec<(i64, f64)>, OddsError> {
        let pairs = self.entries.len().saturating_mul(other.entries.len());
        let crowded = length(range) / 8 <= pairs && check_length(length(range)).is_ok();
        let mut entries = Vec::new();
        if crowded {
            work.steps(pairs, 6)?;
            work.steps(length(range), 8)?;
            entries.extend((range.0..=range.1).map(|total| (total, 0.0)));
        } else {
            check_length(pairs)?;
            work.steps(pairs, SORTING_COST)?;
            entries.reserve_exact(pairs);
        }
        for (left, left_chance) in self.iter() {
            for (right, right_chance) in other.iter() {
                let (total, chance) = (apply(left, right)?, left_chance * right_chance);
                if crowded {
                    entries[total.abs_diff(range.0) as usize].1 += chance;
                } else {
                    entries.push((total, chance));
                }
            }
        }
        if !crowded {
            merge_equal_totals(&mut entries);
        }
        Ok(entries)
    }

    /// Goes through the totals of both sides in order, each beating those of the other before it.
    fn extreme(
        &self,
        operator: Arithmetic,
        other: &Self,
        tails: Tails,
        work: &mut Work,
    ) -> Result<Self, OddsError> {
        work.steps(self.entries.len() + other.entries.len() + 5, 25)?;
        let left = self.iter().map(|(total, chance)| (total, chance, 0));
        let right = other.iter().map(|(total, chance)| (total, chance, 1));
        let mut losers_first: Vec<(i64, f64, usize)> = right.chain(left).collect();
        losers_first.sort_by_key(|&(total, ..)| total);
        if operator == Arithmetic::Min {
            losers_first.reverse();
        }
        let mut beaten = [0.0; 2];
        let wins = losers_first.into_iter().map(|(total, chance, side)| {
            beaten[side] += chance;
            (total, chance * beaten[1 - side])
        });
        let mut entries = wins.collect();
        merge_equal_totals(&mut entries);
        let result = Self::new(entries, tails);
        check_length(result.entries.len())?;
        Ok(result)
    }
}

/// How many whole numbers a range holds.
fn length((lowest, highest): (i64, i64)) -> usize {
    usize::try_from(highest.abs_diff(lowest)).map_or(usize::MAX, |gap| gap.saturating_add(1))
}

fn merge_equal_totals(entries: &mut Vec<(i64, f64)>) {
    entries.sort_by_key(|&(total, _)| total);
    entries.dedup_by(|later, earlier| {
        let equal = later.0 == earlier.0;
        if equal {
            earlier.1 += later.1;
        }
        equal
    });
}
