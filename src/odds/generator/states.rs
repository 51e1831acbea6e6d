//! An experiment as states and the moves between them. It runs a segment only when it cannot
//! remember what that does.

use std::cell::Ref;
use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::abort::Abort;
use super::control::{Control, Phase};
use super::junctions::{Continuation, Departure, JunctionId, Junctions};
use super::memo::{Effect, Memo, MemoId, SegmentCost};
use super::oracle::Oracle;
use super::readings::Probe;
use super::rows::Rows;
use super::segments::SegmentRunner;
use crate::odds::parallel::Progress;
use crate::odds::question::Experiment;
use crate::odds::solve::Meter;
use crate::problem::{Cause, Place, Problem};
use crate::sandbox::{Trace, most_rolls};
use crate::symbolic::{ActionSet, Fork};
use crate::vm::{ProgramPoint, Runtime};
use crate::world::{Slot, Value, World};

/// What one step may take, across all its segments. It is more than play would allow.
const MOST_STEP_WORK: u64 = 1_000_000_000;
pub(super) const REMEMBERED_WORK: u64 = 12;
pub(super) const SEGMENT_WORK: u64 = 700;

#[derive(Clone, Default)]
pub(crate) struct State {
    pub control: JunctionId,
    pub row: Vec<u32>,
    /// What the step in hand has taken on the way here, as far as that is known.
    pub work: u64,
    pub rolls: usize,
    /// The part of play's limits that has been used, since whoever walks last took it.
    pub load: f32,
}

impl State {
    /// With the world as it starts.
    pub fn at(control: JunctionId) -> Self {
        Self { control, ..Self::default() }
    }
}

pub(crate) struct StateGenerator<'a> {
    pub runtime: &'a Runtime,
    pub experiment: &'a Experiment,
    pub meter: Meter<'a>,
    /// In one step.
    pub most_rolls: usize,
    /// The values that have been read off states, and the root for each thing that has.
    pub readings: IndexSet<Value, FxBuildHasher>,
    pub(super) probes: FxHashMap<Probe, MemoId>,
    pub(super) runner: SegmentRunner<'a>,
    pub(super) rows: Rows,
    pub(super) memo: Memo,
    pub(super) junctions: Junctions,
}

impl<'a> StateGenerator<'a> {
    pub fn new(runner: SegmentRunner<'a>, progress: Option<&'a Progress>) -> Self {
        let SegmentRunner { runtime, experiment, .. } = runner;
        let meter = Meter::new(move |work, limit| {
            let report = progress.filter(|_| (work..u64::MAX).contains(&limit));
            report.inspect(|report| report((work >> 20) as usize, (limit >> 20) as usize));
            runtime.interrupt().check().is_ok()
        });
        let (rows, junctions, probes, readings) = Default::default();
        let (most_rolls, memo) = (most_rolls(experiment.world.size()), Memo::new());
        Self {
            runtime,
            experiment,
            rows,
            meter,
            most_rolls,
            readings,
            probes,
            runner,
            memo,
            junctions,
        }
    }

    /// Roughly the bytes that [`forget`](Self::forget) would free.
    pub fn memory(&self) -> usize {
        self.junctions.memory + self.memo.memory() + self.runner.cache().memory
    }

    /// Roughly the bytes that it would leave.
    pub fn lasting_memory(&self) -> usize {
        self.rows.memory + self.runner.cache().lasting_memory()
    }

    /// Forgets every move, and every control but that of this state.
    pub fn forget(&mut self, state: &mut State) -> Result<(), Abort> {
        (self.memo, self.probes) = (Memo::new(), FxHashMap::default());
        self.runner.cache().forget();
        self.junctions.forget(state.control, &mut self.runner).map(|kept| state.control = kept)
    }

    /// The control that a run begins with.
    pub fn start(&mut self) -> JunctionId {
        self.junctions.intern(Control::START, None, &self.runner)
    }

    pub fn control(&self, id: JunctionId) -> &Control {
        self.junctions.control(id)
    }

    #[inline]
    pub fn continuation(&self, id: JunctionId) -> Continuation {
        self.junctions.continuation(id)
    }

    #[inline]
    pub fn fork(&self, id: JunctionId) -> Option<&Rc<Fork>> {
        self.junctions.fork(id)
    }

    pub fn point(&self, id: JunctionId) -> Option<ProgramPoint> {
        self.junctions.point(id)
    }

    pub fn place(&mut self, at: ProgramPoint) -> Option<Place> {
        self.runner.vm.place(at)
    }

    /// The most work that any one segment has taken.
    pub fn heaviest_segment(&self) -> u64 {
        self.runner.heaviest
    }

    pub fn has_refused(&self) -> bool {
        self.runner.has_refused
    }

    pub fn action_sets(&self) -> Vec<ActionSet> {
        self.runner.symbolic.borrow().deciders.action_sets()
    }

    /// The slots that scripts have read or written.
    pub fn trace(&self) -> Ref<'_, Trace> {
        self.runner.trace.borrow()
    }

    /// The slot in each column of a row. Only those that have changed on some branch have one.
    pub fn columns(&self) -> Vec<Slot> {
        self.rows.columns.iter().map(|column| column.slot.clone()).collect()
    }

    /// For a slot by its number in the trace.
    pub fn has_changed(&self, row: &[u32], slot: u32) -> bool {
        self.rows.get(row, slot) != 0
    }

    pub fn oracle(&self) -> Oracle<'_> {
        Oracle(&self.runner)
    }

    pub fn world(&self, row: &[u32]) -> World {
        let mut world = self.experiment.world.clone();
        self.rows.load(&mut world, &[], row);
        world
    }

    /// Moves on from a state, by the answer that is picked if it has a question, to the next
    /// state that is worth keeping. Gives the control at the end of the repeat, if it passed one.
    #[inline]
    pub fn follow(
        &mut self,
        state: &mut State,
        mut pick: u64,
    ) -> Result<Option<JunctionId>, Abort> {
        loop {
            let departure = self.junctions.depart(state.control, pick, &mut self.memo);
            let effect = match departure
                .root
                .and_then(|root| self.memo.find(root, &self.rows, &state.row))
            {
                Some(effect) => effect,
                None => self.learn(state, departure)?,
            };
            self.memo.apply(effect, &self.rows, &mut state.row);
            state.control = self.junctions.arrive(effect.outcome, &mut self.runner)?;
            state.work += u64::from(effect.cost.work);
            state.rolls += effect.cost.rolls as usize;
            state.load += effect.cost.load;
            self.meter.spend(REMEMBERED_WORK + std::mem::take(&mut self.junctions.work))?;
            if state.work > MOST_STEP_WORK || state.rolls > self.most_rolls {
                return Err(overrun());
            }
            match self.continuation(state.control) {
                Continuation::Onward => {}
                Continuation::NewStep => (state.work, state.rolls) = (0, 0),
                Continuation::RepeatEnd(again) => {
                    let repeat_end = std::mem::replace(&mut state.control, again);
                    (state.work, state.rolls) = (0, 0);
                    return Ok(Some(repeat_end));
                }
                Continuation::Fork | Continuation::Over => return Ok(None),
                Continuation::Merge | Continuation::RepeatStart => {
                    (state.work, state.rolls) = (0, 0);
                    return Ok(None);
                }
            }
            pick = 0;
        }
    }

    #[inline(never)]
    fn learn(
        &mut self,
        state: &State,
        Departure { root, answer }: Departure,
    ) -> Result<Effect, Abort> {
        let run = self.runner.begin(&self.rows, &state.row);
        let (control, asking) = self.runner.run(self.junctions.control(state.control), answer)?;
        let writes = self.runner.end(&mut self.rows)?;
        let weight =
            if let Phase::Within(snapshot) = &control.phase { snapshot.weight() } else { 0 };
        let (work, keeping) = (SEGMENT_WORK + run.spent(), (weight / 2 + state.row.len()) as u64);
        let cost = SegmentCost {
            work: work.try_into().unwrap_or(u32::MAX),
            load: self.runner.vm.take_load(),
            rolls: std::mem::take(&mut self.runner.vm.rolls) as u32,
        };
        let outcome = self.junctions.intern(control, asking, &self.runner);
        let effect = self.memo.effect(outcome, cost, &writes);
        if let Some(root) = root {
            self.memo.file(root, &self.rows, &state.row, &self.runner.trace.borrow(), effect);
        }
        self.runner.heaviest = self.runner.heaviest.max(work);
        let weighing = std::mem::take(&mut self.runner.cache().work);
        self.meter.spend(work + keeping + weighing)?;
        Ok(effect)
    }
}

#[cold]
fn overrun() -> Abort {
    let problem = Problem::caused(Cause::Limit, "this script ran for too long");
    Abort::Fault(Box::new(problem.with_help("look for a loop that never ends")))
}

impl Drop for StateGenerator<'_> {
    fn drop(&mut self) {
        self.runtime.add_work(self.meter.work);
    }
}
