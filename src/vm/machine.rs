//! The VM as odds use it: it runs a step or a condition as far as it can go without an answer.

use std::cell::RefCell;
use std::hash::Hash;
use std::rc::Rc;
use std::sync::Arc;

use super::{
    Activation, Address, CallKind, CallStack, Datum, Fault, Features, FileKind, FrozenStack,
    Library, NOTHING, Program, Register, RoutineId, Runtime, Snapshot, THIS, VmResult, features,
    policy_answer, truth, visible_variables,
};
use crate::problem::{Cause, Place, Problem};
use crate::sandbox::{Frame, Invocation, Run, as_results, sole_result};
use crate::script::GAME;
use crate::step::{ScriptCall, Step, StepMachine};
use crate::symbolic::{Knowledge, SymbolicChance, Waiting};
use crate::world::{Owner, Value, Values};

/// Why the VM has stopped, when nothing is wrong.
pub(crate) enum Pause {
    Asked(Waiting),
    /// It can go on at once, in a new segment.
    Yielded,
    /// The step is over, with its results if it has any.
    Done(Option<Values>),
    Verdict(bool),
}

/// Where in the scripts the VM has stopped.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ProgramPoint(RoutineId, Address);

pub(crate) struct Vm<'a> {
    runtime: &'a Runtime,
    pub(super) run: Run<'a>,
    pub(super) program: Box<Program>,
    pub(super) stack: CallStack,
    pub(super) library: Library<'a>,
    step: StepMachine,
    /// Those of the step's own action or `eval`, while its hooks run.
    results: Option<Values>,
    /// The operations left before the budget is next told.
    pub(super) fuel: u32,
    /// How many have been carried out since this was last taken, to the nearest refuelling.
    pub(super) operations: u64,
    /// How many throws it has made up to its last pause, since this was last taken.
    pub rolls: usize,
}

impl<'a> Vm<'a> {
    /// `typed` is all the typed Rhai that it may be given, and `watched` the variables that a policy names.
    pub fn new<'p>(
        runtime: &'a Runtime,
        symbolic: Rc<RefCell<SymbolicChance>>,
        typed: impl Iterator<Item = &'p Place>,
        watched: Vec<String>,
    ) -> Self {
        let run = runtime.lent();
        let kept = watched.is_empty().then(|| runtime.lowered.take()).flatten();
        let mut program = kept.unwrap_or_else(|| Box::new(Program::new(run, watched)));
        // What does not compile is an error only once it is reached.
        typed.for_each(|code| drop(program.typed(run, code)));
        let library = Library::new(run, symbolic, Rc::clone(&program.fallbacks));
        let (stack, step, results, fuel, operations, rolls) = Default::default();
        Self { runtime, run, program, stack, library, step, results, fuel, operations, rolls }
    }

    /// Readies it to begin a step or a condition.
    pub fn reset(&mut self) {
        self.stack.clear();
        (self.step, self.results) = (StepMachine::new(), None);
        self.run.calls().frames.borrow_mut().clear();
        self.library.symbolic.borrow_mut().recall(&Knowledge::default());
    }

    /// Results that are not wanted are dropped at once, so that they keep no states apart.
    pub fn run_step(&mut self, step: &Step, wants_results: bool) -> Result<Pause, Problem> {
        let mut carry_out = || loop {
            if !self.stack.activations.is_empty() {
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
                Some(ScriptCall::Rolled) => self.library.commit(),
                None => return Ok(Pause::Done(self.results.take())),
            }
        };
        let ended = carry_out();
        self.pause(ended)
    }

    pub fn run_condition(
        &mut self,
        code: &Place,
        named: impl Fn() -> Values,
    ) -> Result<Pause, Problem> {
        let run = self.run;
        let mut judge = || {
            if self.stack.activations.is_empty() {
                self.enter_typed(code, &named(), CallKind::Condition)?;
            }
            truth(&self.execute()?).map(Pause::Verdict)
        };
        let ended = run.calls().in_formula(|| Ok(judge()))?;
        self.pause(ended)
    }

    fn pause(&mut self, ended: VmResult<Pause>) -> Result<Pause, Problem> {
        self.rolls += std::mem::take(&mut self.library.rolls);
        ended.or_else(|fault| match fault {
            Fault::Yield => Ok(Pause::Yielded),
            Fault::Stopped(problem) if problem.cause == Cause::Paused => {
                self.library.symbolic.borrow_mut().rewind().map(Pause::Asked).ok_or(*problem)
            }
            Fault::Stopped(problem) => Err(*problem),
            Fault::AbstractCard(card) => Err(self.library.concretise(&card)),
            Fault::Mistake | Fault::NoSuchFunction => Err(Problem::new("the script fails here")),
        })
    }

    pub(super) fn invoke(
        &mut self,
        call: Invocation<'_>,
        kind: CallKind,
        to: Register,
    ) -> VmResult {
        let Invocation { frame, script, function, arguments } = call;
        let id =
            self.program.find(script.0, function, arguments.len(), None).ok_or(Fault::Mistake)?;
        self.run.calls().enter(frame)?;
        let start = self.stack.registers.len();
        self.stack.registers.push(Datum::Absent);
        for argument in arguments {
            let argument = Datum::of_dynamic(argument)?;
            self.run.charge(200 + 40 * argument.bulk().size() as u64);
            self.stack.registers.push(argument);
        }
        self.enter(id, start, kind, to, None)
    }

    fn enter_typed(&mut self, code: &Place, named: &Values, kind: CallKind) -> VmResult {
        let id = self.program.typed(self.run, code)?;
        let file = self.program.definition(id).file;
        let FileKind::Typed(_, compiled) = &self.program.files[file].home else {
            return Err(Fault::Mistake);
        };
        self.stack.registers.push(Datum::Absent);
        for name in compiled.usage.free_names() {
            self.run.charge(200);
            let functions = self.program.named(file, name);
            self.stack.registers.push(match (self.run.typed_variable(name, named), functions) {
                (Some(value), _) => Datum::of_dynamic(value)?,
                _ if name == GAME => Datum::Owner(Owner::Game),
                (_, [routine, ..]) => Datum::pointer(name, Some(*routine)),
                _ => Datum::Absent,
            });
        }
        if kind == CallKind::Eval {
            self.run.calls().enter(Frame::typed())?;
        }
        self.enter(id, 0, kind, THIS, None)
    }

    #[inline(never)]
    pub(super) fn end_host_call(&mut self, kind: CallKind, value: Datum) -> VmResult<Datum> {
        match kind {
            CallKind::Condition => return Ok(value),
            CallKind::ValueHook => return Ok(self.run.calls().leave().map_or(NOTHING, |_| value)),
            _ => {}
        }
        self.run.charge(100 + 40 * value.bulk().size() as u64);
        let (frame, value) = (self.run.calls().leave(), value.to_value()?);
        match (kind, frame.as_ref().and_then(|frame| frame.act.as_ref())) {
            (CallKind::Action, Some(act)) => {
                let results = as_results(value);
                self.step.note(self.run, act, &results)?;
                if !self.stack.activations.is_empty() {
                    return Datum::of_value(&Value::Map(Arc::new(results)));
                }
                self.results = Some(results);
            }
            (CallKind::Eval, _) => self.results = Some(sole_result(value)),
            _ => {}
        }
        Ok(NOTHING)
    }

    /// Takes the state out of a VM that has paused.
    pub fn freeze(&mut self) -> Snapshot {
        let Self { stack, program, run, .. } = self;
        let mut known = std::mem::take(&mut self.library.symbolic.borrow_mut().known);
        let stack = FrozenStack::take(stack, program, *run, &mut known.throws);
        let (frames, past) = (run.calls().frames.borrow()[..].into(), run.scene().past.take());
        Snapshot {
            stack,
            frames,
            step: self.step.clone(),
            results: self.results.take(),
            past,
            known,
        }
    }

    /// Takes up a state again, with the answer to the question that it was waiting on.
    pub fn thaw(&mut self, snapshot: &Snapshot, answer: Option<i64>) {
        snapshot.stack.restore(&mut self.stack, &mut self.program, self.run);
        snapshot.frames[..].clone_into(&mut self.run.calls().frames.borrow_mut());
        (self.step, self.results) = (snapshot.step.clone(), snapshot.results.clone());
        self.run.scene().past.replace(snapshot.past.clone());
        let mut symbolic = self.library.symbolic.borrow_mut();
        symbolic.recall(&snapshot.known);
        symbolic.known.answers.extend(answer);
    }

    pub fn advise(&mut self, policy: &Place, named: &Values) -> Result<Value, Problem> {
        let variables = visible_variables(&self.stack, &mut self.program, self.run);
        policy_answer(&self.library, &variables, policy, named)
    }

    pub fn features(&mut self) -> Features {
        features(&self.library, &visible_variables(&self.stack, &mut self.program, self.run))
    }

    /// The operation that the innermost of a script's calls has reached.
    pub fn point(&self) -> Option<ProgramPoint> {
        let in_script = |it: &Activation| self.program.is_authored(it.routine);
        let (inside, call) =
            self.stack.activations.iter().rev().enumerate().find(|(_, it)| in_script(it))?;
        Some(ProgramPoint(call.routine, call.address - u32::from(inside > 0)))
    }

    pub fn place(&mut self, ProgramPoint(id, address): ProgramPoint) -> Option<Place> {
        let position = self.program.routine(self.run, id).positions[address as usize];
        self.program.place(self.run, id, position)
    }
}

impl Drop for Vm<'_> {
    fn drop(&mut self) {
        if self.program.is_worth_keeping() {
            self.runtime.lowered.set(Some(std::mem::take(&mut self.program)));
        }
    }
}
