//! How many of some dice hit, or of some cards come up.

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

    fn visit(self, work: &mut Work, visit: impl FnMut(usize, f64)) -> Result<f64, OddsError> {
        let Self { dice, hit, miss } = self;
        work.steps(dice + 6, 2)?;
        let likeliest = (((dice + 1) as f64 * hit / (hit + miss)) as usize).min(dice);
        let ratio = |hits: usize| ((dice - hits) as f64 * hit, (hits + 1) as f64 * miss);
        Ok(outwards([0, likeliest, dice], ratio, visit))
    }
}

/// Visits a weight for each number, and gives their sum. `ratio` is the next one's weight to a number's own.
/// Working outwards from the likeliest needs no factorial or power, which a large pool would overflow.
fn outwards(
    [fewest, likeliest, most]: [usize; 3],
    ratio: impl Fn(usize) -> (f64, f64),
    mut visit: impl FnMut(usize, f64),
) -> f64 {
    let scale = |weight: &mut f64, (number, (more, less)): (usize, (f64, f64))| {
        *weight *= more / less;
        (*weight >= VANISHING).then_some((number, *weight))
    };
    let above = (likeliest..most).map(|number| (number + 1, ratio(number))).scan(1.0, scale);
    let below = (fewest..likeliest).rev().map(|number| (number, ratio(number)));
    let below = below.map(|(number, (next, own))| (number, (own, next))).scan(1.0, scale);
    let all = [(likeliest, 1.0)].into_iter().chain(above).chain(below);
    all.inspect(|(number, weight)| visit(*number, *weight)).map(|(_, weight)| weight).sum()
}

/// The chance of each number of `drawn` cards coming from `size` cards, and not from the `rest`.
pub fn hypergeometric(size: usize, rest: usize, drawn: usize) -> Vec<(usize, f64)> {
    let (fewest, most) = (drawn.saturating_sub(rest), size.min(drawn));
    let ratio = |taken: usize| {
        let more = (size - taken) * (drawn - taken);
        (more as f64, ((taken + 1) * (rest + taken + 1 - drawn)) as f64)
    };
    let likeliest = ((drawn + 1) * (size + 1) / (size + rest + 2)).clamp(fewest, most);
    let mut shares: Vec<_> = (fewest..=most).map(|taken| (taken, 0.0)).collect();
    let sum = outwards([fewest, likeliest, most], ratio, |taken, it| shares[taken - fewest].1 = it);
    shares.into_iter().map(|(taken, weight)| (taken, weight / sum)).collect()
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
