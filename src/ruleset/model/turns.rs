//! How the turn order is found.

use super::FormulaId;
use crate::dice::Expression;
use crate::world::FieldId;

#[derive(Clone, Debug)]
pub(crate) struct Turns {
    pub order: Option<FormulaId>,
    pub roll: Option<TurnRoll>,
    pub each_round: bool,
    pub skip: Option<FormulaId>,
    pub help: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) enum TurnRoll {
    Dice(Expression),
    /// Each character's own dice.
    Field(FieldId),
}

impl Turns {
    pub fn is_by_name(&self) -> bool {
        self.order.is_none() && self.roll.is_none()
    }
}
