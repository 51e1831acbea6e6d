//! Why work on a question stops short.

use super::producers::Producers;
use crate::odds::answer::Hotspot;
use crate::odds::solve::Cutoff;
use crate::problem::Problem;
use crate::symbolic::Abstraction;

pub(crate) enum Abort {
    /// The VM has met an error, which Rhai has yet to confirm and explain.
    Fault(Box<Problem>),
    /// Something that was assumed has proved false, so the work starts again without it.
    Restart(Box<Assumptions>),
    TooMuch(Option<Hotspot>),
    Final(Box<Problem>),
}

/// What states keep. It begins as the least, and grows when something proves to be needed.
#[derive(Clone, Default)]
pub(crate) struct Assumptions {
    /// Whether the round's number is kept.
    pub counts_rounds: bool,
    pub undoing: Undoing,
    pub abstraction: Abstraction,
    pub producers: Producers,
}

/// What a step keeps in case it is refused.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Undoing {
    #[default]
    Nothing,
    /// Whether it has written anything.
    Flag,
    OldValues,
}

impl Assumptions {
    /// Whether states keep something that they did not, which makes no difference to any roll.
    pub fn keeps_more_than(&self, other: &Self) -> bool {
        (self.counts_rounds, self.undoing) != (other.counts_rounds, other.undoing)
    }
}

impl From<Problem> for Abort {
    fn from(problem: Problem) -> Self {
        Self::Final(Box::new(problem))
    }
}

impl From<Cutoff> for Abort {
    fn from(cutoff: Cutoff) -> Self {
        match cutoff {
            Cutoff::OverBudget => Self::TooMuch(None),
            Cutoff::Cancelled => Problem::interrupted().into(),
        }
    }
}
