//! The total of the highest or lowest few of some like dice, which is the common keep.
//!
//! Fix the value of the last die kept. The dice that beat it are then independent, and the other
//! kept dice all equal it. That is far less work than [`ranking`](super::ranking) for large keeps.

use super::binomial::Binomial;
use super::few::{self, DieValue};
use super::histogram::Histogram;
use super::tails::Tails;
use super::{OddsError, Work};
use crate::dice::notation::End;

/// Keeping some dice from one end of a pool.
pub struct Best {
    pub end: End,
    pub keep: usize,
    pub dice: usize,
}

impl Best {
    /// The total, where each die is like `values` and a kept die adds the `score` of its value.
    pub fn total(
        &self,
        values: &Histogram,
        score: impl Fn(i64, &mut Work) -> Result<Histogram, OddsError>,
        work: &mut Work,
    ) -> Result<Histogram, OddsError> {
        work.steps(values.len(), 100)?;
        let mut worst_first: Vec<_> = values.iter().map(|(value, hit)| (value, hit, 0.0)).collect();
        if self.end == End::Lowest {
            worst_first.reverse();
        }
        let mut so_far = 0.0;
        for (_, chance, worse) in &mut worst_first {
            *worse = so_far;
            so_far += *chance;
        }

        if few::may_suit(worst_first.len(), self.keep, self.dice) {
            let mut faces = Vec::with_capacity(worst_first.len());
            for &(value, chance, worse) in worst_first.iter().rev() {
                let scores = score(value, work)?;
                let is_certain = scores.chances == [1.0] && scores.tails == Tails::default();
                faces.extend(is_certain.then_some(DieValue {
                    score: scores.lowest,
                    chance,
                    worse,
                }));
            }
            let all_certain = faces.len() == worst_first.len();
            if let Some(total) =
                all_certain.then(|| few::total(&faces, self.keep, self.dice)).flatten()
            {
                return Ok(total);
            }
        }

        let mut total = Histogram::default();
        let mut better_scores = Histogram::default();
        let mut better = 0.0;
        for &(value, equal, worse) in worst_first.iter().rev() {
            let last = Last { score: score(value, work)?, better, equal, worse };
            total.mix(&self.ending_at(&last, &better_scores, work)?, 1.0, work)?;
            if self.keep > 1 {
                better_scores.mix(&last.score, equal, work)?;
            }
            better += equal;
        }
        Ok(total)
    }

    /// The totals in which the last die kept has one value. They form a polynomial in the score
    /// of a better die, and Horner's rule finds it with one sum for each die kept.
    fn ending_at(
        &self,
        last: &Last,
        better_scores: &Histogram,
        work: &mut Work,
    ) -> Result<Histogram, OddsError> {
        let beating = Binomial { dice: self.dice, hit: last.better, miss: last.equal + last.worse };
        let beating = beating.histogram(work)?;
        let mut one_better = Histogram::default();
        if !better_scores.is_empty() {
            one_better.mix(better_scores, 1.0 / last.better, work)?;
            one_better = one_better.trimmed(work);
        }

        let mut total = Histogram::default();
        let mut equals = last.score.clone();
        for ahead in (0..self.keep).rev() {
            if !total.is_empty() {
                total = total.plus(&one_better, work)?;
            }
            let chance = beating.chance_of(ahead as i64);
            if chance > 0.0 {
                let matching =
                    Binomial { dice: self.dice - ahead, hit: last.equal, miss: last.worse };
                let enough = matching.at_least(self.keep - ahead, work)?;
                total.mix(&equals, chance * enough, work)?;
            }
            if ahead > 0 {
                equals = equals.into_plus(&last.score, work)?;
            }
        }
        Ok(total)
    }
}

/// A value for the last die kept, and the chances of how any die compares with it.
struct Last {
    score: Histogram,
    better: f64,
    equal: f64,
    worse: f64,
}
