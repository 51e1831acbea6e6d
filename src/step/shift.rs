//! Adding to a field, or taking away from it.

use super::Settable;
use crate::dice::Expression;
use crate::problem::Problem;
use crate::sandbox::{Run, roll_for};
use crate::world::Owner;

/// `+=` or `-=`. Dice are rolled once for all of the owners.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Shift {
    pub owners: Vec<Owner>,
    pub target: Settable,
    pub amount: Quantity,
    pub takes_away: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Quantity {
    Fixed(i64),
    Rolled(Expression),
}

impl Shift {
    pub(super) fn apply(&self, run: Run<'_>) -> Result<(), Problem> {
        let field = |owner| self.target.field(run.ruleset(), owner);
        let amount = i128::from(match (&self.amount, self.owners.first()) {
            (Quantity::Rolled(dice), Some(owner)) => {
                run.numbers().pin(roll_for(run, None, &field(owner).name, dice)?)
            }
            (Quantity::Rolled(_), None) => 0,
            (Quantity::Fixed(amount), _) => *amount,
        });
        let amount = if self.takes_away { -amount } else { amount };
        self.owners.iter().try_for_each(|owner| self.target.add(run, owner, amount))
    }
}
