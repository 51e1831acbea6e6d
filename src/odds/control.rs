//! Where a run has got to in an experiment, and what it is waiting for.

use std::rc::Rc;

use super::results::Carried;
use crate::symbolic::Waiting;
use crate::vm::{Snapshot, Whereabouts};

/// All of a state but its world.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Control {
    /// Among the given steps and then the others. The condition comes after the last.
    pub step: usize,
    pub results: Carried,
    pub phase: Phase,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Phase {
    Before,
    Within(Box<Snapshot>),
    /// One of a group has just been refused, which best play must know of.
    Excused,
    /// A repeat is over, and the condition does not hold.
    Lap,
    /// A repeat is about to begin.
    Again,
    /// With the reason, if a step was refused.
    Over(Option<Rc<str>>),
}

/// What a run has paused for, and where.
#[derive(Clone)]
pub(super) struct Asking {
    pub waiting: Waiting,
    pub whereabouts: Option<Whereabouts>,
}
