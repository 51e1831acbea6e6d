//! Sums of independent values.
//!
//! Chances are only ever multiplied and added. A Fourier transform or a running difference would
//! be quicker on long histograms, but its rounding would swamp the tails and invent impossible totals.

use super::histogram::{Conditional, Histogram, add_scaled};
use super::tails::Tails;
use super::{OddsError, Work};

/// From this length, a histogram of equal chances is quicker to add by [`add_level`].
const WORTH_LEVELLING: usize = 16;

/// The cost of [`add_level`] for each value of its result.
const LEVELLING_COST: usize = 3;

impl Histogram {
    /// The sum of this value and another.
    pub fn plus(&self, other: &Self, work: &mut Work) -> Result<Self, OddsError> {
        let share = |part: &Self, rest: &Self| match part.tails.cut {
            0.0 => part.tails,
            _ => part.tails.scaled(rest.mass()),
        };
        let tails = share(self, other).and(share(other, self));
        if self.is_empty() || other.is_empty() {
            return Ok(Self { tails, ..Self::default() });
        }
        let length = self.len() + other.len() - 1;
        work.histogram(length)?;
        if tails.is_endless() {
            work.steps(length, 2)?;
        }
        let chances = if other.is_level() {
            work.steps(length, LEVELLING_COST)?;
            add_level(&self.chances, &other.chances)
        } else if self.is_level() {
            work.steps(length, LEVELLING_COST)?;
            add_level(&other.chances, &self.chances)
        } else {
            add_any(&self.chances, &other.chances, work)?
        };
        let sum = Self { lowest: self.lowest + other.lowest, chances, tails };
        Ok(sum.trimmed(work))
    }

    /// As [`Histogram::plus`], without a new histogram when the other value is certain.
    pub fn into_plus(self, other: &Self, work: &mut Work) -> Result<Self, OddsError> {
        match other.as_certain() {
            Some(shift) => work.spend(5).map(|()| self.shifted(shift)),
            None => self.plus(other, work),
        }
    }

    /// The sum of `count` values like this one.
    pub fn times(&self, count: usize, work: &mut Work) -> Result<Self, OddsError> {
        if count == 0 {
            return Ok(Self::certain(0));
        }
        work.histogram(self.len())?;
        let mut sum = self.clone();
        // Doubling wins again once the dice are so many that most of their totals vanish.
        if self.is_level() && count / 2 < self.len().saturating_pow(2) {
            // Finding out halfway that the budget is too small would waste it.
            let values = (self.len() - 1).saturating_mul(count * count / 4);
            work.clone().steps(values, LEVELLING_COST)?;
            for _ in 1..count {
                sum = sum.plus(self, work)?;
            }
            return Ok(sum);
        }
        for bit in (0..count.ilog2()).rev() {
            sum = sum.plus(&sum, work)?;
            if count >> bit & 1 == 1 {
                sum = sum.plus(self, work)?;
            }
        }
        Ok(sum)
    }

    /// The sum of a run of values: any number of `again`, and then one `last`.
    pub fn of_run(
        again: Option<Conditional>,
        last: Conditional,
        work: &mut Work,
    ) -> Result<Self, OddsError> {
        let Some(again) = again.filter(|again| again.histogram.as_certain() != Some(0)) else {
            return Ok(last.histogram);
        };
        let mut total = Self::default();
        let mut run = last.histogram;
        let mut reached = 1.0;
        loop {
            total.mix(&run, reached * last.chance, work)?;
            reached *= again.chance;
            if reached < work.negligible {
                break;
            }
            run = run.into_plus(&again.histogram, work)?;
        }
        total.tails = total.tails.and(Tails {
            cut: reached,
            endless_above: again.histogram.highest() > 0,
            endless_below: again.histogram.lowest < 0,
        });
        Ok(total.trimmed(work))
    }

    /// The only value of a histogram whose chances add up to 1.
    pub fn as_certain(&self) -> Option<i64> {
        (self.len() == 1 && self.tails.cut == 0.0).then_some(self.lowest)
    }

    fn is_level(&self) -> bool {
        self.len() >= WORTH_LEVELLING && self.chances.iter().all(|&each| each == self.chances[0])
    }
}

fn add_any(left: &[f64], right: &[f64], work: &mut Work) -> Result<Vec<f64>, OddsError> {
    let cost = |rows: &[f64], columns: &[f64]| {
        let filled = rows.iter().filter(|&&chance| chance > 0.0).count();
        filled.saturating_mul(columns.len() / 4 + 4)
    };
    let (by_left, by_right) = (cost(left, right), cost(right, left));
    work.steps(by_left.min(by_right), 1)?;
    let (rows, columns) = if by_left <= by_right { (left, right) } else { (right, left) };
    let mut sums = vec![0.0; left.len() + right.len() - 1];
    for (place, &chance) in rows.iter().enumerate() {
        if chance > 0.0 {
            add_scaled(&mut sums[place..], columns, chance);
        }
    }
    Ok(sums)
}

/// Adds a fair die in linear time. Each result is the sum of a window as wide as the die, and
/// with the chances cut into blocks that wide, a window is the end of one and the start of the next.
fn add_level(chances: &[f64], level: &[f64]) -> Vec<f64> {
    let (width, weight) = (level.len(), level[0]);
    let mut sums = vec![0.0; chances.len() + width - 1];
    for (number, block) in chances.chunks(width).enumerate() {
        let (starts, ends) = sums[number * width..].split_at_mut(width);
        let mut running = 0.0;
        for (sum, chance) in starts.iter_mut().zip(block) {
            running += chance;
            *sum += running * weight;
        }
        for sum in &mut starts[block.len()..] {
            *sum += running * weight;
        }
        running = 0.0;
        for (sum, chance) in ends.iter_mut().zip(&block[1..]).rev() {
            running += chance;
            *sum = running * weight;
        }
    }
    sums
}
