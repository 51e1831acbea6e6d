//! Dice notation typed on a line.

use crate::dice::{DiceError, Expression};
use crate::problem::{Place, Problem};
use crate::ruleset::Ruleset;

pub(crate) fn read_dice(place: &Place, ruleset: &Ruleset) -> Result<Expression, Problem> {
    ruleset.notation(place.text()).map_err(|error| dice_problem(error, place))
}

/// Points at the spot in typed notation.
pub(crate) fn dice_problem(error: DiceError, place: &Place) -> Problem {
    let spot = place.part(error.span.clone());
    Problem::from(error).at(spot)
}
