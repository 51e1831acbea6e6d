//! The VM as odds use it: it runs a step or a condition as far as it can go without an answer.

use std::cell::{Ref, RefCell, RefMut};
use std::hash::Hash;
use std::rc::Rc;
use std::sync::Arc;

use rhai::Dynamic;

use super::callers::CallerShelves;
use super::queries::{Formulas, Queries, Shared};
use super::snapshot::generalise;
use super::{
    Activation, Address, CallKind, CallStack, Datum, Fault, Features, FrozenStack, Library,
    NOTHING, Program, Register, RoutineId, Runtime, Snapshot, THIS, VmResult, features,
    policy_answer, truth, visible_variables,
};
use crate::problem::{Cause, Place, Problem};
use crate::residual::{SharedRecorder, Shelf, Site, Sites, Symbol, Term};
use crate::sandbox::{
    FormulaCall, FormulaEvaluator, Frame, Invocation, Past, Run, as_results, sole_result,
};
use crate::script::{Compiled, GAME};
use crate::step::{ScriptCall, Step, StepMachine};
use crate::symbolic::{Knowledge, SymbolicChance, Waiting};
use crate::world::{Owner, Value, Values};

const MANY_THROWS: usize = 3;

/// Why the VM has stopped, when nothing is wrong.
pub(crate) enum Pause {
    Asked(Waiting),
    /// It can go on at once, in a new segment.
    Yielded,
    /// The step is over, with its results if it has any.
    Done(Option<Values>),
    Verdict(bool),
}

/// Tells whether the value of a result is wanted, by its name.
type ResultFilter<'f> = &'f dyn Fn(&Arc<str>) -> bool;

/// The results that are symbols.
type OpenResults = Vec<(Arc<str>, Symbol)>;

/// Where in the scripts the VM has stopped.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ProgramPoint(RoutineId, Address);

pub(crate) struct Vm<'a> {
    /// Where its program goes back to, unless it is nested in another VM's call.
    runtime: Option<&'a Runtime>,
    pub(super) run: Run<'a>,
    pub(super) shared: Rc<Shared>,
    pub(super) sites: Rc<Sites>,
    /// That of the operation in hand.
    pub(super) site: Site,
    /// That of the operation after the last read of a part.
    pub(super) after_get: Option<Site>,
    /// Whether the segment has begun from an answer, with so many throws that it is one of a great many.
    /// It then ends at a return or a write, where the script may well have finished with them, so that what follows is learnt once.
    pub(super) has_many_throws: bool,
    pub(super) stack: CallStack,
    pub(super) library: Library<'a>,
    /// Unless it is on its shelf.
    pub(super) step: Option<StepMachine>,
    pub(super) step_shelf: Shelf<StepMachine>,
    pub(super) callers: CallerShelves,
    /// Those of the step's own action or `eval`, while its hooks run.
    results: Option<Values>,
    /// Those of them that are symbols, until it is known which are wanted.
    open_results: OpenResults,
    /// The operations left before the budget is next told.
    pub(super) fuel: u32,
    /// How many it has been given fuel for, since this was last taken.
    pub(super) operations: u64,
    /// How many throws it has made up to its last pause, since this was last taken.
    pub(super) rolls: usize,
}

impl<'a> Vm<'a> {
    /// `typed` is all the typed Rhai that it may be given, and `watched` the variables that a policy names.
    pub fn new<'p>(
        runtime: &'a Runtime,
        symbolic: Rc<RefCell<SymbolicChance>>,
        recorder: SharedRecorder,
        typed: impl Iterator<Item = &'p Place>,
        watched: Vec<String>,
    ) -> Self {
        let run = runtime.lent();
        let kept = watched.is_empty().then(|| runtime.lowered.take()).flatten();
        let mut program = kept.unwrap_or_else(|| Box::new(Program::new(run, watched)));
        // What does not compile is an error only once it is reached.
        typed.for_each(|code| drop(program.typed(run, code)));
        let (sites, no_sites) = (Rc::clone(&recorder.borrow().sites), Sites::never_ending().into());
        let (program, queries, spare) = (program.into(), RefCell::default(), RefCell::default());
        let shared = Shared {
            program,
            symbolic,
            recorder,
            sites: Rc::clone(&sites),
            no_sites,
            queries,
            past_shelf: Rc::default(),
            spare,
        };
        let mut vm = Self::nested(&Rc::new(shared), run, sites);
        (vm.runtime, vm.library.is_nested) = (Some(runtime), false);
        vm
    }

    /// One for a query or a formula.
    pub(super) fn nested(shared: &Rc<Shared>, run: Run<'a>, sites: Rc<Sites>) -> Self {
        let (stack, state) = shared.spare.borrow_mut().pop().unwrap_or_default();
        let fallbacks = Rc::clone(&shared.program.borrow().fallbacks);
        let library = Library {
            is_nested: true,
            state,
            ..Library::new(run, Rc::clone(&shared.symbolic), fallbacks)
        };
        let (runtime, site, step, results, open_results, fuel, operations, rolls) =
            Default::default();
        let shared = Rc::clone(shared);
        Self {
            runtime,
            run,
            shared,
            sites,
            site,
            after_get: None,
            has_many_throws: false,
            stack,
            library,
            step,
            step_shelf: Shelf::default(),
            callers: CallerShelves::default(),
            results,
            open_results,
            fuel,
            operations,
            rolls,
        }
    }

    #[inline]
    pub(super) fn program(&self) -> Ref<'_, Box<Program>> {
        self.shared.program.borrow()
    }

    #[inline]
    pub(super) fn program_mut(&self) -> RefMut<'_, Box<Program>> {
        self.shared.program.borrow_mut()
    }

    /// What works out formulas for its sandbox.
    pub fn evaluator(&self) -> Rc<dyn FormulaEvaluator> {
        Rc::new(Formulas(Rc::clone(&self.shared)))
    }

    pub fn queries(&self) -> RefMut<'_, Queries> {
        self.shared.queries.borrow_mut()
    }

    /// Readies it to begin a step or a condition.
    pub fn reset(&mut self) {
        self.stack.clear();
        (self.step, self.results, self.has_many_throws) = (Some(StepMachine::new()), None, false);
        self.begin_shelves();
        self.run.calls().frames.borrow_mut().clear();
        self.library.symbolic.borrow_mut().recall(&Knowledge::default());
    }

    /// Results that are not wanted are dropped at once, so that they keep no states apart. With no way to tell, none is.
    pub fn run_step(
        &mut self,
        step: &Step,
        wanted: Option<ResultFilter<'_>>,
    ) -> Result<Pause, Problem> {
        let run = self.run;
        let mut carry_out = || loop {
            if !self.stack.activations.is_empty() {
                self.execute()?;
                self.close_results(wanted);
                // What follows depends on the whole world, and not on how the script got here.
                if self.run.scene().may_have_moved_formulas() {
                    return Err(Fault::Yield);
                }
            }
            match self.step().advance(step, run)? {
                Some(ScriptCall::Act(action)) => self.invoke(action, CallKind::Action, THIS)?,
                Some(ScriptCall::Hook(hook)) => self.invoke(hook, CallKind::Hook, THIS)?,
                Some(ScriptCall::Eval(code, named)) => {
                    self.enter_typed(code, named, CallKind::Eval)?
                }
                Some(ScriptCall::Rolled) => self.library.commit(),
                Some(ScriptCall::Cut) => return Err(Fault::Yield),
                None => return Ok(Pause::Done(self.results.take())),
            }
        };
        let ended = carry_out();
        self.pause(ended)
    }

    /// A result that is not wanted keeps only its name.
    fn close_results(&mut self, wanted: Option<ResultFilter<'_>>) {
        let (open, results) = (std::mem::take(&mut self.open_results), self.results.take());
        let Some((mut results, is_wanted)) = results.zip(wanted) else { return };
        results
            .iter_mut()
            .filter(|(name, _)| !is_wanted(name))
            .for_each(|(_, it)| *it = Value::Number(0));
        for (name, symbol) in open.into_iter().filter(|(name, _)| is_wanted(name)) {
            results.insert(name, Value::Number(self.run.numbers().pin(symbol)));
        }
        self.results = Some(results);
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
            self.program().find(script.0, function, arguments.len(), None).ok_or(Fault::Mistake)?;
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
        let (id, run) = (self.program_mut().typed(self.run, code)?, self.run);
        self.bind(id, &*run.compile_typed(code)?, |name| Ok(run.typed_variable(name, named)))?;
        if kind == CallKind::Eval {
            self.run.calls().enter(Frame::typed())?;
        }
        self.enter(id, 0, kind, THIS, None)
    }

    pub(super) fn enter_formula(&mut self, id: RoutineId, call: &FormulaCall<'_>) -> VmResult {
        let run = self.run;
        self.bind(id, &run.code().formulas[call.id.0], |name| call.bind(run, name))?;
        self.enter(id, 0, CallKind::Condition, THIS, None)
    }

    /// Lays out what each of the free names of some code stands for.
    fn bind(
        &mut self,
        id: RoutineId,
        compiled: &Compiled,
        variable: impl Fn(&str) -> Result<Option<Dynamic>, Problem>,
    ) -> VmResult {
        self.stack.registers.push(Datum::Absent);
        for name in compiled.usage.free_names() {
            self.run.charge(200);
            let value = match variable(name)? {
                Some(value) => Datum::of_dynamic(value)?,
                None if name == GAME => Datum::Owner(Owner::Game),
                None => {
                    let program = self.program();
                    let function = program.named(program.definition(id).file, name).first();
                    function.map_or(Datum::Absent, |routine| Datum::pointer(name, Some(*routine)))
                }
            };
            self.stack.registers.push(value);
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn end_host_call(&mut self, kind: CallKind, value: Datum) -> VmResult<Datum> {
        match kind {
            CallKind::Condition | CallKind::Query => return Ok(value),
            CallKind::ValueHook => return Ok(self.run.calls().leave().map_or(NOTHING, |_| value)),
            _ => {}
        }
        self.run.charge(100 + 40 * value.bulk().size() as u64);
        let frame = self.run.calls().leave();
        if kind == CallKind::Eval {
            self.results = Some(sole_result(value.to_value(self.run)?));
            return Ok(NOTHING);
        }
        let (mut results, mut open) = results_of(self.run, value)?;
        let Some(act) =
            frame.as_ref().and_then(|it| it.act.as_ref()).filter(|_| kind == CallKind::Action)
        else {
            return Ok(NOTHING);
        };
        let run = self.run;
        if StepMachine::announce(run, act, &results)? {
            let pinned = |(name, it)| (name, Value::Number(run.numbers().pin(it)));
            results.extend(open.drain(..).map(pinned));
            self.step().note(act, &results);
        }
        if self.stack.activations.is_empty() {
            (self.results, self.open_results) = (Some(results), open);
            return Ok(NOTHING);
        }
        let known = results.iter().map(|(name, it)| Ok(((&**name).into(), Datum::of_value(it)?)));
        let open =
            open.into_iter().map(|(name, it)| Ok(((&*name).into(), Term::Symbol(it).into())));
        Datum::map(known.chain(open).collect::<VmResult<Vec<_>>>()?)
    }

    /// Takes the state out of a VM that has paused. For a player to look at, it keeps no symbols.
    pub fn freeze(&mut self, is_for_player: bool) -> Snapshot {
        let run = self.run;
        if is_for_player {
            self.unshelve_callers();
        }
        let keeps_step = is_for_player || self.stack.activations.is_empty();
        let mut known = std::mem::take(&mut self.library.symbolic.borrow_mut().known);
        let stack = FrozenStack::take(
            &mut self.stack,
            &mut self.shared.program.borrow_mut(),
            run,
            &mut known.throws,
        );
        let (frames, results) = (run.calls().frames.borrow()[..].into(), self.results.take());
        let (step, past) = (self.shelve_step(keeps_step), self.shelve_past(is_for_player));
        let mut snapshot = Snapshot { stack, frames, step, results, past, known, temporaries: 0 };
        if is_for_player {
            snapshot.stack.values().for_each(|value| *value = std::mem::take(value).pinned(run));
            snapshot.replace_symbols(&mut |symbol| run.numbers().pin(symbol).into());
            return snapshot;
        }
        snapshot
            .stack
            .values()
            .for_each(|it| generalise(it, &mut self.shared.recorder.borrow_mut()));
        if self.library.symbolic.borrow().is_sampling {
            self.shelve_callers(&mut snapshot.stack);
        }
        let recorder = &mut *self.shared.recorder.borrow_mut();
        snapshot.replace_symbols(&mut |symbol| recorder.carry(symbol));
        Snapshot { temporaries: recorder.carried(), ..snapshot }
    }

    /// Takes up a state again, with the answer to the question that it was waiting on.
    pub fn thaw(&mut self, snapshot: &Snapshot, answer: Option<Term>) {
        self.after_get = None;
        self.has_many_throws =
            answer.is_some() && snapshot.known.throws.iter().flatten().count() >= MANY_THROWS;
        snapshot.stack.restore(&mut self.stack, &mut self.shared.program.borrow_mut(), self.run);
        snapshot.frames[..].clone_into(&mut self.run.calls().frames.borrow_mut());
        (self.step, self.results) = (snapshot.step.clone(), snapshot.results.clone());
        self.begin_shelves();
        match &snapshot.past {
            Some(past) => self.run.scene().set_past(Past::clone(past)),
            None => {
                _ = self.run.scene().past_on_shelf.replace(Some(Rc::clone(&self.shared.past_shelf)))
            }
        }
        let mut symbolic = self.library.symbolic.borrow_mut();
        symbolic.recall(&snapshot.known);
        symbolic.known.answers.extend(answer);
    }

    pub fn advise(&mut self, policy: &Place, named: &Values) -> Result<Value, Problem> {
        let variables = visible_variables(&self.stack, &mut self.program_mut(), self.run);
        policy_answer(&self.library, &variables, policy, named)
    }

    pub fn features(&mut self) -> Features {
        let variables = visible_variables(&self.stack, &mut self.program_mut(), self.run);
        features(&self.library, &variables)
    }

    /// The operation that the innermost of a script's calls has reached.
    pub fn point(&self) -> Option<ProgramPoint> {
        let in_script = |it: &Activation| self.program().is_authored(it.routine);
        let (inside, call) =
            self.stack.activations.iter().rev().enumerate().find(|(_, it)| in_script(it))?;
        Some(ProgramPoint(call.routine, call.address - u32::from(inside > 0)))
    }

    pub fn place(&mut self, ProgramPoint(id, address): ProgramPoint) -> Option<Place> {
        let position = self.program_mut().routine(self.run, id).positions[address as usize];
        self.program().place(self.run, id, position)
    }
}

/// An action's results, with 0 for each that is a symbol; and those symbols.
fn results_of(run: Run<'_>, mut value: Datum) -> VmResult<(Values, OpenResults)> {
    let mut open = OpenResults::new();
    match &mut value {
        Datum::Map(map) => {
            open.extend(
                map.iter().filter_map(|(name, it)| Some((Arc::from(name.as_str()), it.symbol()?))),
            );
            open.iter().try_for_each(|(name, _)| {
                Rc::make_mut(map).insert(&(&**name).into(), Datum::Int(0))
            })?;
        }
        lone if let Some(symbol) = lone.symbol() => {
            let results = sole_result(Value::Number(0));
            open.extend(results.keys().map(|name| (Arc::clone(name), symbol)));
            return Ok((results, open));
        }
        _ => {}
    }
    Ok((as_results(value.to_value(run)?), open))
}

impl Drop for Vm<'_> {
    fn drop(&mut self) {
        self.stack.clear();
        match self.runtime {
            None => self
                .shared
                .spare
                .borrow_mut()
                .push((std::mem::take(&mut self.stack), self.library.state.take())),
            Some(runtime) if self.program().is_worth_keeping() => {
                runtime.lowered.set(Some(std::mem::take(&mut *self.program_mut())))
            }
            Some(_) => {}
        }
    }
}
