//! Formulas, and functions of characters that only read, learnt once for all of their callers.
//!
//! Without this, a loop over everyone would be learnt again in each state of whatever has called it.
//! Any such function is tried as a query. One that proves to do more is run in its caller from then on.

use std::cell::RefCell;
use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::bridge::LibraryState;
use super::code::{Program, RoutineId, THIS};
use super::execute::{CallKind, CallStack};
use super::fault::{Fault, VmResult};
use super::machine::Vm;
use super::snapshot::{FrozenStack, generalise};
use super::value::Datum;
use crate::problem::{Cause, Problem};
use crate::residual::{
    Cost, DEEPEST_QUERIES, MOST_STEP_WORK, Miss, NodeId, QueryId, SegmentEnd, SharedRecorder,
    Shelf, Sites, Tracked,
};
use crate::sandbox::{FormulaCall, FormulaEvaluator, Opaque, Past, Possession, Run, endless};
use crate::script::DEEPEST_CALLS;
use crate::symbolic::SymbolicChance;
use crate::world::Owner;

/// What learning a segment takes, beyond running it.
const LEARNING_WORK: u64 = 1_000;

/// A query counts as starting this many calls deeper than one of the level before.
/// No caller is deeper than that, so none can pass the limit unnoticed.
const CALLS_PER_LEVEL: usize = 5;

/// A query of up to this many instructions is copied into its callers.
const MOST_INLINED: usize = 40;

/// What the VMs of one question share.
pub(crate) struct Shared {
    pub(super) program: RefCell<Box<Program>>,
    pub(super) symbolic: Rc<RefCell<SymbolicChance>>,
    pub(super) recorder: SharedRecorder,
    pub(super) sites: Rc<Sites>,
    /// For a formula that runs within its caller's segment, which it cannot end.
    pub(super) no_sites: Rc<Sites>,
    pub(super) queries: RefCell<Queries>,
    pub(super) past_shelf: Rc<RefCell<Shelf<Past>>>,
    pub(super) spare: RefCell<Vec<(CallStack, Option<LibraryState>)>>,
}

/// All else that a query's answer can depend on, apart from the world.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Setting {
    level: usize,
    is_in_formula: bool,
    ignores_conditions: bool,
}

#[derive(PartialEq, Eq, Hash)]
struct Query {
    routine: RoutineId,
    arguments: Vec<Datum>,
    item: Option<Possession>,
    setting: Setting,
}

#[derive(Default)]
pub(crate) struct Queries {
    ids: FxHashMap<Query, QueryId>,
    /// Where each has been cut into segments, and the position of each node among those.
    paused: IndexMap<(FrozenStack, Setting), NodeId, FxBuildHasher>,
    positions: FxHashMap<NodeId, usize>,
    results: IndexSet<Datum, FxBuildHasher>,
    /// The routines that are not to be tried again.
    failed: FxHashSet<RoutineId>,
    /// Roughly the bytes held.
    pub memory: usize,
    /// That of learning, since this was last taken, and the part of it that the scripts took.
    pub work: u64,
    pub script_work: u64,
    /// Those of formulas that have run within a segment, which has yet to count them.
    pub(super) operations: u64,
}

impl Queries {
    pub fn forget(&mut self) {
        *self =
            Self { failed: std::mem::take(&mut self.failed), work: self.work, ..Self::default() };
    }
}

/// Whether a function that is handed this is likely to be called with it again.
pub(super) fn is_query_argument(value: &Datum) -> bool {
    match value {
        Datum::Owner(_) | Datum::True | Datum::False => true,
        Datum::Text(text) => text.len() <= 32,
        Datum::Opaque(opaque) => matches!(**opaque, Opaque::ItemHandle(_)),
        _ => false,
    }
}

/// Whether it means the same to any caller.
fn is_shareable(value: &Datum) -> bool {
    !matches!(value, Datum::Pointer(_) | Datum::Foreign(_) | Datum::Cell(_))
        && value.parts().all(is_shareable)
}

fn first_depth(level: usize) -> u32 {
    (DEEPEST_CALLS - CALLS_PER_LEVEL * (DEEPEST_QUERIES + 1 - level)) as u32
}

/// Lays out a query's first call.
type Entrance<'e> = &'e dyn Fn(&mut Vm<'_>) -> VmResult;

impl Shared {
    /// What a function gives, if it can be had from a query. `depth` is that of its caller.
    pub(super) fn call(
        self: &Rc<Self>,
        run: Run<'_>,
        routine: RoutineId,
        arguments: &[Datum],
        depth: u32,
    ) -> VmResult<Option<Datum>> {
        let Some(setting) = self.setting(run, routine).filter(|it| depth <= first_depth(it.level))
        else {
            return Ok(None);
        };
        let query = Query { routine, arguments: arguments.to_vec(), item: None, setting };
        self.answer(run, query, &|vm| {
            vm.stack.registers.push(Datum::Absent);
            vm.stack.registers.extend_from_slice(arguments);
            vm.enter(routine, 0, CallKind::Query, THIS, None)?;
            vm.stack.activations[0].depth += first_depth(setting.level);
            Ok(())
        })
    }

    fn setting(&self, run: Run<'_>, routine: RoutineId) -> Option<Setting> {
        let level = self.recorder.borrow().query_level()?;
        let (is_in_formula, ignores_conditions) =
            (run.calls().is_in_formula(), run.scene().ignores_conditions.get());
        let setting = Setting { level, is_in_formula, ignores_conditions };
        (!self.queries.borrow().failed.contains(&routine)).then_some(setting)
    }

    fn answer(
        self: &Rc<Self>,
        run: Run<'_>,
        query: Query,
        enter: Entrance<'_>,
    ) -> VmResult<Option<Datum>> {
        let (routine, setting) = (query.routine, query.setting);
        let id = {
            let Queries { ids, memory, .. } = &mut *self.queries.borrow_mut();
            *ids.entry(query).or_insert_with(|| {
                *memory += 150;
                self.recorder.borrow_mut().code.add_query(setting.level, MOST_INLINED)
            })
        };
        let unwritten = self.recorder.borrow_mut().enter_query();
        let first = self.recorder.borrow().code.first_node(id);
        let ended = self.run_query(run, first, setting, enter);
        let recorder = &mut *self.recorder.borrow_mut();
        recorder.leave_query(unwritten);
        let (outcome, cost) = match ended {
            Err(Fault::Stopped(problem))
                if matches!(problem.cause, Cause::Limit | Cause::Interrupt) =>
            {
                return Err(Fault::Stopped(problem));
            }
            Err(_) => {
                self.queries.borrow_mut().failed.insert(routine);
                return Ok(None);
            }
            Ok(ended) => ended,
        };
        let how = recorder.record_query(id, outcome, cost);
        if recorder.query_work() > MOST_STEP_WORK {
            return Err(endless().into());
        }
        let mut result = self.queries.borrow().results[outcome as usize].clone();
        result.replace_symbols(&mut |symbol| recorder.returned(&how, symbol));
        Ok(Some(result))
    }

    /// Runs its code to an outcome, learning whatever that lacks.
    fn run_query(
        self: &Rc<Self>,
        run: Run<'_>,
        first: NodeId,
        setting: Setting,
        enter: Entrance<'_>,
    ) -> VmResult<(u32, Cost)> {
        let (mut node, mut cost) = (first, Cost::default());
        loop {
            let ran = self.recorder.borrow_mut().run(node, &mut cost, &mut ());
            let miss = match ran {
                Ok(outcome) => return Ok((outcome, cost)),
                Err(miss) => miss,
            };
            if self.queries.borrow().script_work.max(cost.work.into()) > u64::from(MOST_STEP_WORK) {
                return Err(endless().into());
            }
            run.tick_interrupt()?;
            self.recorder.borrow_mut().begin_nested(miss);
            let learnt =
                run.apart(|| self.learn(run, miss, setting, (miss.node == first).then_some(enter)));
            self.recorder.borrow_mut().resume_caller();
            let (end, own) = learnt?;
            cost += own;
            match end {
                SegmentEnd::Goto(next) => node = next,
                SegmentEnd::Stop(outcome) => return Ok((outcome, cost)),
            }
        }
    }

    fn learn(
        self: &Rc<Self>,
        run: Run<'_>,
        miss: Miss,
        setting: Setting,
        enter: Option<Entrance<'_>>,
    ) -> VmResult<(SegmentEnd, Cost)> {
        let mut vm = Vm::nested(self, run, Rc::clone(&self.sites));
        let callers = std::mem::take(&mut self.queries.borrow_mut().operations);
        let ended = run.calls().in_query(|| {
            match enter {
                Some(enter) => enter(&mut vm)?,
                None => {
                    let queries = self.queries.borrow();
                    let paused = queries.paused.get_index(queries.positions[&miss.node]);
                    let (stack, _) = paused.ok_or(Fault::Mistake)?.0;
                    stack.restore(&mut vm.stack, &mut self.program.borrow_mut(), run);
                }
            }
            vm.execute()
        });
        let (cost, spent) = (vm.take_cost(), run.spent());
        let queries = &mut *self.queries.borrow_mut();
        queries.operations = callers;
        (queries.work, queries.script_work) =
            (queries.work + LEARNING_WORK + spent, queries.script_work + spent);
        let end = match ended.ok_or(Fault::Mistake)? {
            Ok(mut result) if is_shareable(&result) => {
                let recorder = &mut *self.recorder.borrow_mut();
                generalise(&mut result, recorder);
                result.replace_symbols(&mut |symbol| recorder.carry(symbol));
                let weight = 50 + 16 * result.bulk().size();
                let (outcome, is_new) = queries.results.insert_full(result);
                queries.memory += if is_new { weight } else { 0 };
                SegmentEnd::Stop(outcome as u32)
            }
            Err(Fault::Yield) => {
                let program = &mut self.program.borrow_mut();
                let mut stack = FrozenStack::take(&mut vm.stack, program, run, &mut Vec::new());
                let recorder = &mut *self.recorder.borrow_mut();
                stack.values().for_each(|value| generalise(value, recorder));
                stack
                    .values()
                    .for_each(|value| value.replace_symbols(&mut |it| recorder.carry(it)));
                let (weight, position) = (stack.weight(), queries.paused.len());
                SegmentEnd::Goto(*queries.paused.entry((stack, setting)).or_insert_with(|| {
                    let node = recorder.code.add_nodes(1);
                    queries.positions.insert(node, position);
                    queries.memory += 100 + weight;
                    node
                }))
            }
            Ok(_) => return Err(Fault::Mistake),
            Err(fault) => return Err(fault),
        };
        Ok((end, self.recorder.borrow_mut().end(end, 0, cost)))
    }

    fn formula(self: &Rc<Self>, run: Run<'_>, call: &FormulaCall<'_>) -> VmResult<Option<Datum>> {
        let (routine, uses_event) = self.program.borrow_mut().formula(run, call.id);
        let enter = |vm: &mut Vm<'_>| vm.enter_formula(routine, call);
        if self.queries.borrow().failed.contains(&routine) || self.recorder.borrow().is_suspended {
            return Ok(None);
        } else if let Some(setting) = self.setting(run, routine).filter(|_| !uses_event) {
            let (arguments, item) =
                (vec![Datum::Owner(Owner::clone(call.owner))], call.item.cloned());
            return self.answer(run, Query { routine, arguments, item, setting }, &enter);
        }
        let mut vm = Vm::nested(self, run, Rc::clone(&self.no_sites));
        let ended = enter(&mut vm).and_then(|()| vm.execute());
        self.queries.borrow_mut().operations += vm.take_operations();
        match ended {
            Err(Fault::Stopped(problem)) if problem.cause != Cause::Mistake => {
                Err(Fault::Stopped(problem))
            }
            Err(_) => {
                self.queries.borrow_mut().failed.insert(routine);
                Ok(None)
            }
            Ok(value) => Ok(Some(value)),
        }
    }
}

/// Works out formulas in the VM, where the numbers that they read stay symbols.
pub(crate) struct Formulas(pub(super) Rc<Shared>);

impl FormulaEvaluator for Formulas {
    fn evaluate(&self, run: Run<'_>, call: &FormulaCall<'_>) -> Result<Option<Tracked>, Problem> {
        if run.calls().is_deep_in_formulas() {
            run.calls().note_context();
            return Ok(None);
        }
        match self.0.formula(run, call) {
            Ok(value) => Ok(value.and_then(|value| value.to_tracked(run).ok())),
            Err(Fault::Stopped(problem)) => Err(*problem),
            Err(_) => Ok(None),
        }
    }
}
