//! Runs a step or a condition as far as it can go without an answer.

use std::hash::Hash;

use super::code::{Address, RoutineId, THIS};
use super::execute::{Activation, CallKind, Vm, truth};
use super::fault::Fault;
use crate::problem::{Cause, Place, Problem};
use crate::step::{ScriptCall, Step, StepMachine};
use crate::symbolic::{Knowledge, Waiting};
use crate::world::Values;

/// Why the VM has stopped, when nothing is wrong.
pub(crate) enum Pause {
    Asked(Waiting),
    /// It can go on at once, in a new stretch.
    Yielded,
    /// The step is over, with its results if it has any.
    Done(Option<Values>),
    Verdict(bool),
}

/// Where in the scripts the VM has stopped.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Whereabouts(RoutineId, Address);

impl Vm<'_> {
    /// Readies it to begin a step or a condition.
    pub fn reset(&mut self) {
        self.activations.clear();
        self.registers.clear();
        self.cells.clear();
        (self.step, self.results, self.first_vacancy) = (StepMachine::new(), None, 0);
        self.run.calls().frames.borrow_mut().clear();
        self.symbolic.borrow_mut().recall(&Knowledge::default());
    }

    /// Results that are not wanted are dropped at once, so that they keep no states apart.
    pub fn run_step(&mut self, step: &Step, wants_results: bool) -> Result<Pause, Problem> {
        let mut carry_out = || loop {
            if !self.activations.is_empty() {
                self.execute()?;
                self.results.take_if(|_| !wants_results);
                // What follows depends on the whole world, and not on how the script got here.
                if self.run.scene().may_have_moved_formulas() {
                    return Err(Fault::Yield);
                }
            }
            match self.step.advance(step, self.run)? {
                Some(ScriptCall::Act(action)) => self.invoke(action, CallKind::Action, THIS)?,
                Some(ScriptCall::Hook(hook)) => self.invoke(hook, CallKind::Hook, THIS)?,
                Some(ScriptCall::Eval(code, named)) => {
                    self.enter_typed(code, named, CallKind::Eval)?
                }
                Some(ScriptCall::Rolled) => self.commit(),
                None => return Ok(Pause::Done(self.results.take())),
            }
        };
        carry_out().or_else(|fault| self.pause(fault))
    }

    pub fn run_condition(
        &mut self,
        code: &Place,
        named: impl Fn() -> Values,
    ) -> Result<Pause, Problem> {
        let run = self.run;
        let mut comparison = || {
            if self.activations.is_empty() {
                self.enter_typed(code, &named(), CallKind::Condition)?;
            }
            truth(&self.execute()?).map(Pause::Verdict)
        };
        run.calls().in_formula(|| Ok(comparison()))?.or_else(|fault| self.pause(fault))
    }

    fn pause(&mut self, fault: Fault) -> Result<Pause, Problem> {
        match fault {
            Fault::Yield => Ok(Pause::Yielded),
            Fault::Stopped(problem) if problem.cause == Cause::Paused => {
                self.symbolic.borrow_mut().rewind().map(Pause::Asked).ok_or(*problem)
            }
            Fault::Stopped(problem) => Err(*problem),
            Fault::AbstractCard(hidden) => Err(self.lift(&hidden)),
            Fault::Mistake | Fault::NoSuchFunction => Err(Problem::new("the script fails here")),
        }
    }

    /// The operation that the innermost of a script's calls has reached.
    pub fn whereabouts(&self) -> Option<Whereabouts> {
        let in_script = |it: &Activation| self.program.is_authored(it.routine);
        let (inside, call) =
            self.activations.iter().rev().enumerate().find(|(_, it)| in_script(it))?;
        Some(Whereabouts(call.routine, call.address - u32::from(inside > 0)))
    }

    pub fn place(&mut self, Whereabouts(id, address): Whereabouts) -> Option<Place> {
        let position = self.program.routine(self.run, id).positions[address as usize];
        self.program.place(self.run, id, position)
    }
}
