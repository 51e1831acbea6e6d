//! How many of some dice hit.

use super::histogram::Histogram;
use super::tails::VANISHING;
use super::{OddsError, Work};

/// Independent dice that each hit or miss. The two chances are in proportion, and both are
/// given because one minus the other would lose a small one.
#[derive(Clone, Copy)]
pub struct Binomial {
    pub dice: usize,
    pub hit: f64,
    pub miss: f64,
}

impl Binomial {
    /// The chance of each number of hits.
    pub fn histogram(self, work: &mut Work) -> Result<Histogram, OddsError> {
        work.histogram(self.dice + 1)?;
        let mut histogram = Histogram { chances: vec![0.0; self.dice + 1], ..Histogram::default() };
        let sum = self.visit(work, |hits, weight| histogram.chances[hits] = weight)?;
        histogram.chances.iter_mut().for_each(|weight| *weight /= sum);
        Ok(histogram.trimmed(work))
    }

    pub fn at_least(self, wanted: usize, work: &mut Work) -> Result<f64, OddsError> {
        let mut enough = 0.0;
        let sum = self.visit(work, |hits, weight| {
            if hits >= wanted {
                enough += weight;
            }
        })?;
        Ok(enough / sum)
    }

    /// Visits a weight for each number of hits, and gives their sum. Working outwards from the
    /// likeliest number needs no factorial or power, which a large pool would overflow.
    fn visit(self, work: &mut Work, mut visit: impl FnMut(usize, f64)) -> Result<f64, OddsError> {
        let Self { dice, hit, miss } = self;
        work.steps(dice + 6, 2)?;
        let likeliest = (((dice + 1) as f64 * hit / (hit + miss)) as usize).min(dice);
        visit(likeliest, 1.0);
        let mut sum = 1.0;
        let mut weight = 1.0;
        for hits in likeliest + 1..=dice {
            weight *= (dice - hits + 1) as f64 * hit / (hits as f64 * miss);
            if weight < VANISHING {
                break;
            }
            visit(hits, weight);
            sum += weight;
        }
        weight = 1.0;
        for hits in (0..likeliest).rev() {
            weight *= (hits + 1) as f64 * miss / ((dice - hits) as f64 * hit);
            if weight < VANISHING {
                break;
            }
            visit(hits, weight);
            sum += weight;
        }
        Ok(sum)
    }
}

/// The chance of each number of hits that `dice` can have, where the two chances are in proportion.
pub fn binomial(
    dice: usize,
    hit: f64,
    miss: f64,
    work: &mut Work,
) -> Result<Vec<(usize, f64)>, OddsError> {
    let hits = Binomial { dice, hit, miss }.histogram(work)?;
    Ok(hits.iter().map(|(hits, chance)| (hits as usize, chance)).collect())
}
