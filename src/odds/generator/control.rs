//! Where a run has got to in an experiment, and what it is waiting for.

use std::rc::Rc;

use super::results::{Carried, ResultTracker};
use crate::odds::answer::Ending;
use crate::odds::question::Until;
use crate::symbolic::Waiting;
use crate::vm::{ProgramPoint, Snapshot};
use crate::world::Values;

/// All of a state but its world.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Control {
    /// Among the given steps and then the others. The condition comes after the last.
    pub step: usize,
    pub results: Carried,
    pub phase: Phase,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Phase {
    Before,
    Within(Box<Snapshot>),
    /// One of a group has just been refused, which best play must know of.
    Excused,
    /// A repeat is over, and the condition does not hold.
    RepeatEnd,
    /// A repeat is about to begin.
    RepeatStart,
    /// With the reason, if a step was refused.
    Over(Option<Rc<str>>),
}

/// What a run has paused for, and where.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct PendingQuestion {
    pub waiting: Waiting,
    pub point: Option<ProgramPoint>,
}

/// How a step has ended, or the condition after the last.
pub(super) enum Completion {
    Step(Option<Values>),
    Refused(Rc<str>),
    Condition(bool),
}

/// The order of an experiment's steps, which both executors follow.
impl Control {
    pub(super) const START: Self = Self { step: 0, results: None, phase: Phase::RepeatStart };

    /// Says too whether a name has changed its meaning.
    pub(super) fn after(
        &self,
        completion: Completion,
        tracker: &ResultTracker<'_>,
    ) -> (Self, bool) {
        let (step, experiment) = (self.step, tracker.experiment);
        let (results, phase) = match completion {
            Completion::Refused(reason) => (None, Phase::Over(Some(reason))),
            Completion::Condition(true) => (self.results.clone(), Phase::Over(None)),
            Completion::Condition(false) => (self.results.clone(), Phase::RepeatEnd),
            Completion::Step(own) => {
                let (results, changes_meaning) = tracker.after(step, &self.results, own);
                let phase = match &experiment.until {
                    _ if experiment.step(step + 1).is_some() => Phase::Before,
                    None => Phase::Over(None),
                    Some(Until { condition: None, .. }) => Phase::RepeatEnd,
                    Some(_) => Phase::Before,
                };
                return (Self { step: step + 1, results, phase }, changes_meaning);
            }
        };
        (Self { step, results, phase }, false)
    }

    /// What follows the end of a repeat.
    pub(super) fn next_repeat(&self, tracker: &ResultTracker<'_>) -> Self {
        let results = tracker.again(&self.results);
        Self { step: tracker.experiment.given.len(), results, phase: Phase::RepeatStart }
    }

    /// For a run that stops here, in a repeat that is counted from 1.
    pub fn ending(&self, repeat: u32) -> Ending {
        let refusal = if let Phase::Over(why) = &self.phase { why.as_deref() } else { None };
        Ending {
            repeats: repeat - u32::from(refusal.is_some()),
            reached: self.phase == Phase::Over(None),
            refusal: refusal.map(str::to_owned),
        }
    }

    pub(super) fn finish(&self, repeat: u32) -> Finish {
        Finish { ending: self.ending(repeat), results: self.results.clone() }
    }
}

/// How a run ended, apart from its world.
#[derive(PartialEq)]
pub(crate) struct Finish {
    pub ending: Ending,
    pub results: Carried,
}
