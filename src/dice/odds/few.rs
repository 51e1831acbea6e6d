//! Keeping the best of a few small dice, where making histograms would cost more than the arithmetic.
//!
//! Values are dealt out best first, as in [`ranking`](super::ranking), but on one flat sheet with a
//! row for each number of dice dealt so far.

use super::histogram::Histogram;

const MOST_DICE: usize = 12;
const MOST_STEPS: usize = 5_000;

/// One value of a die.
pub struct DieValue {
    /// What it adds to the total if it is kept.
    pub score: i64,
    pub chance: f64,
    /// The chance of all the values that rank below it.
    pub worse: f64,
}

/// Whether a keep could be small enough, before its scores are known.
pub fn may_suit(values: usize, keep: usize, dice: usize) -> bool {
    // In a browser, the square of a large die does not fit in `usize`.
    let steps = || values.saturating_pow(2).saturating_mul(keep.pow(3));
    (1..=dice).contains(&keep) && dice <= MOST_DICE && steps() <= MOST_STEPS
}

/// The total of the best `keep` of `dice`, unless the scores are too far apart for this method.
pub fn total(best_first: &[DieValue], keep: usize, dice: usize) -> Option<Histogram> {
    let scores = || best_first.iter().map(|face| face.score);
    let lowest = scores().min()?;
    let span = usize::try_from(scores().max()?.checked_sub(lowest)?).ok()?;
    if span > MOST_STEPS / (best_first.len() * keep.pow(3)) {
        return None;
    }
    let width = keep * span + 1;
    // The last row is for pools that have all their kept dice.
    let mut sheet = vec![0.0; (keep + 1) * width];
    sheet[0] = 1.0;
    for face in best_first {
        let step = (face.score - lowest) as usize;
        for dealt in (0..keep).rev() {
            let (waiting, wanted) = (dice - dealt, keep - dealt);
            let (earlier, later) = sheet.split_at_mut((dealt + 1) * width);
            let from = &earlier[dealt * width..][..=dealt * span];
            let mut carry = |hits: usize, weight: f64| {
                let onto = &mut later[(hits - 1) * width + hits * step..];
                onto.iter_mut().zip(from).for_each(|(onto, from)| *onto += from * weight);
            };
            // Horner's rule brings in the chance that the dice left over are all worse.
            let (mut ways, mut enough) = (1.0, 0.0);
            for hits in 1..=waiting {
                ways *= face.chance * (waiting - hits + 1) as f64 / hits as f64;
                match hits < wanted {
                    true => carry(hits, ways),
                    false => enough = enough * face.worse + ways,
                }
            }
            carry(wanted, enough);
        }
    }
    sheet.drain(..keep * width);
    Some(Histogram {
        lowest: lowest.checked_mul(keep as i64)?,
        chances: sheet,
        ..Histogram::default()
    })
}
