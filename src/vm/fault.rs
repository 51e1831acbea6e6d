//! Why the VM stops short. It never explains an error: Rhai is run down the same path for that.

use std::rc::Rc;

use super::AbstractCard;
use crate::problem::Problem;

pub(super) type VmResult<T = ()> = Result<T, Fault>;

pub(crate) enum Fault {
    /// The script is at fault.
    Mistake,
    NoSuchFunction,
    /// Nothing is wrong, but the segment should end before this operation.
    Yield,
    /// The script needs to see more of a card, or of a hand.
    AbstractCard(Rc<AbstractCard>),
    Stopped(Box<Problem>),
}

impl From<Problem> for Fault {
    fn from(problem: Problem) -> Self {
        Self::Stopped(Box::new(problem))
    }
}

/// Fails unless something holds.
pub(super) fn require(holds: bool) -> VmResult {
    if holds { Ok(()) } else { Err(Fault::Mistake) }
}
