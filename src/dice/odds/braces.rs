//! The odds of rolls in braces.

use super::handful::Handful;
use super::histogram::Histogram;
use super::term::kept_total;
use super::{Distribution, OddsError, Work};
use crate::dice::notation::{Arithmetic, Braces};

/// Totals no larger than this can be added up thousands of times with no overflow.
const LARGEST_RANKED: u64 = 1 << 48;

/// `members` has the totals of each roll.
pub fn total(
    braces: &Braces,
    members: Vec<Distribution>,
    work: &mut Work,
) -> Result<Distribution, OddsError> {
    if braces.selections.is_empty() {
        return members.iter().try_fold(Distribution::certain(0), |sum, member| {
            let tails = member.tails.keeping(braces.tally.is_none(), braces.tally.is_none());
            let scores = member.mapped(|total| Ok(braces.score(total)), tails, work)?;
            sum.combined(Arithmetic::Add, &scores, &braces.span, work)
        });
    }
    let mut dice = Vec::new();
    for member in &members {
        if member.iter().any(|(total, _)| total.unsigned_abs() > LARGEST_RANKED) {
            return Err(OddsError::TooMuchWork);
        }
        dice.push(member.to_histogram(work)?.shifted(member.entries[0].0));
    }
    let selections: Vec<_> = braces.selections.iter().collect();
    let score = |total, _: &mut Work| Ok(Histogram::certain(braces.score(total)));
    let total = kept_total(&Handful::of_each(dice, work)?, &selections, score, work)?;
    Distribution::of_histogram(&total.without_drift(), work)
}
