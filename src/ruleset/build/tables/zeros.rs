//! Rulebooks print the top face of a d100 as `00`, and of a d10 as `0`. This tells those from zero.

use std::cell::OnceCell;
use std::ops::RangeInclusive;

use crate::dice::{Expression, Work};
use crate::problem::Problem;
use crate::ruleset::number_range;

/// Enough for a d1000 and a little arithmetic. Past it, the rows alone decide.
const WORK: u64 = 20_000;

/// What a table's dice and rows show about its zeros.
pub(super) struct Zeros<'a> {
    dice: Option<&'a Expression>,
    totals: OnceCell<Option<RangeInclusive<i64>>>,
    /// The key of the numbered row that is written first.
    first: Option<String>,
    /// The ends of all rows together, with a zero that starts a row taken as zero.
    lowest: i64,
    highest: i64,
}

impl<'a> Zeros<'a> {
    pub fn new<'k>(dice: Option<&'a Expression>, keys: impl Iterator<Item = &'k str>) -> Self {
        let (totals, first) = Default::default();
        let mut zeros = Self { dice, totals, first, lowest: i64::MAX, highest: i64::MIN };
        for (key, range) in keys.filter_map(|key| Some((key, number_range(key)?))) {
            zeros.first.get_or_insert_with(|| key.to_owned());
            zeros.lowest = zeros.lowest.min(*range.start());
            // `99-00` reaches the top face, whichever that is.
            if *range.start() > 0 && *range.end() == 0 {
                zeros.highest = i64::MAX;
            }
            if *range.start() != 0 || *range.end() != i64::MAX {
                zeros.highest = zeros.highest.max(*range.end());
            }
        }
        zeros
    }

    /// The numbers that a row covers, or `None` if its key is a word.
    pub fn range(&self, key: &str) -> Option<Result<RangeInclusive<i64>, Problem>> {
        let range = number_range(key)?;
        let (low, high) = (*range.start(), *range.end());
        let zeros = match (low, high) {
            (0, _) => key.trim().bytes().take_while(|digit| *digit == b'0').count(),
            (1.., 0) => key.trim().bytes().rev().take_while(|digit| *digit == b'0').count(),
            _ => 0,
        };
        let Some(top) = self.top_face(zeros) else { return Some(Ok(range)) };
        let is_first = self.first.as_deref() == Some(key);
        let is_top_covered = self.highest >= top;
        let rolls_zero = self.totals().map(|totals| totals.contains(&0));
        Some(match (low, high) {
            (1.., _) => Ok(low..=top),
            // Rows for modified rolls can lie beyond both ends of the die.
            _ if self.lowest < 0 && self.highest != top - 1 => Ok(range),
            _ if is_top_covered && (is_first || top == 10 || !matches!(high, 0 | i64::MAX)) => {
                Ok(range)
            }
            (_, 0) if rolls_zero == Some(false) && (top > 10 || !is_first) => Ok(top..=top),
            (_, 0) if !is_first && self.highest >= top - 1 => Ok(top..=top),
            (_, i64::MAX) if !is_first && self.highest == top - 1 => Ok(top..=high),
            (_, i64::MAX) => Ok(range),
            _ if self.highest == top - 1 && (high == 0 || rolls_zero == Some(false)) => {
                Err(two_meanings(key, top))
            }
            _ => Ok(range),
        })
    }

    /// The face that is printed as this many zeros, if the table's dice could have one.
    fn top_face(&self, zeros: usize) -> Option<i64> {
        match zeros {
            1 => (self.totals() == Some(&(1..=10))).then_some(10),
            2..=4 => Some(10_i64.pow(zeros as u32))
                .filter(|top| self.totals().is_none_or(|totals| totals.contains(top))),
            _ => None,
        }
    }

    fn totals(&self) -> Option<&RangeInclusive<i64>> {
        let totals = self.totals.get_or_init(|| {
            let odds = self.dice?.distribution_within(&mut Work::new(WORK)).ok()?;
            Some(odds.iter().next()?.0..=odds.iter().last()?.0)
        });
        totals.as_ref()
    }
}

fn two_meanings(key: &str, top: i64) -> Problem {
    let last = top - 1;
    let help = format!(
        "if the rows run from 0 to {last}, write `dice: d{top}-1`; if not, give `{top}` a row"
    );
    Problem::new(format!("the zero in the row `{key:.40}` could mean 0 or {top}")).with_help(help)
}
