//! Why work on a question stops short.

use super::answer::Busiest;
use super::origins::Givers;
use crate::problem::Problem;
use crate::symbolic::Abstraction;

pub(super) enum Setback {
    /// The machine has met an error, which Rhai has yet to confirm and explain.
    Fault(Box<Problem>),
    /// Something that was assumed has proved false, so the work starts again without it.
    Assumed(Box<Assumptions>),
    TooMuch(Option<Busiest>),
    Final(Box<Problem>),
}

/// What states leave out, for as long as nothing proves to need it.
#[derive(Clone, Default)]
pub(super) struct Assumptions {
    /// Whether the round's number is kept.
    pub counts_rounds: bool,
    /// Whether a step keeps the old values that a refusal would bring back.
    pub keeps_old_values: bool,
    pub detail: Abstraction,
    pub givers: Givers,
}

impl From<Problem> for Setback {
    fn from(problem: Problem) -> Self {
        Self::Final(Box::new(problem))
    }
}

impl From<Assumptions> for Setback {
    fn from(weaker: Assumptions) -> Self {
        Self::Assumed(Box::new(weaker))
    }
}
