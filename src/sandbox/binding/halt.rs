//! Ending a run. Rhai drops errors in some callbacks, so the reason is kept outside it.

use std::cell::Cell;

use rhai::{Dynamic, EvalAltResult, Position};

use crate::problem::Problem;
use crate::sandbox::Budget;

pub(crate) type RhaiResult<T> = Result<T, Box<EvalAltResult>>;

#[derive(Default)]
pub(crate) struct Halt {
    reason: Cell<Option<Problem>>,
    /// How many operations had run when it was given.
    at: Cell<Option<u64>>,
}

impl Halt {
    /// Records why the run ends, unless it is already ending, and gives the error to unwind with.
    pub fn stop(&self, problem: Problem, budget: &Budget) -> Box<EvalAltResult> {
        if self.at.get().is_none() {
            self.at.set(Some(budget.operations()));
            self.reason.set(Some(problem));
        }
        unwinding()
    }

    /// Fails if the run is ending.
    pub fn proceed(&self) -> RhaiResult<()> {
        self.at.get().map_or(Ok(()), |_| Err(unwinding()))
    }

    /// Counts an operation, and says whether to end the run on the spot.
    pub fn progress(&self, budget: &Budget) -> bool {
        if let Err(problem) = budget.tick() {
            drop(self.stop(problem, budget));
        }
        self.at.get().is_some_and(|at| budget.is_past_grace(at))
    }

    pub fn take(&self) -> Option<Problem> {
        self.at.take().and_then(|_| self.reason.take())
    }
}

fn unwinding() -> Box<EvalAltResult> {
    EvalAltResult::ErrorRuntime(Dynamic::UNIT, Position::NONE).into()
}
