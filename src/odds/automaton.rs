//! An experiment as states and the moves between them. It runs a stretch only when it cannot
//! remember what that does.

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::effort::Meter;
use super::memo::{Effect, KnotId, Memo};
use super::rows::Rows;
use super::setback::Setback;
use super::stretches::{Branching, Control, Phase, Stretches};
use crate::chance::Fork;
use crate::problem::{Cause, Problem};
use crate::ruleset::Field;
use crate::sandbox::MOST_ROLLS;
use crate::world::{Owner, Slot, Value, World, weight_of};

/// A position among the controls.
pub(super) type ControlId = u32;

/// What one step may take, across all its stretches. It is more than play would allow.
const MOST_STEP_WORK: u64 = 1_000_000_000;
const REMEMBERED_WORK: u64 = 12;
const STRETCH_WORK: u64 = 700;

#[derive(Clone, Default)]
pub(super) struct State {
    pub control: ControlId,
    pub row: Vec<u32>,
    /// What the step in hand has taken on the way here, as far as that is known.
    pub work: u64,
    pub rolls: usize,
}

/// What becomes of a state with some control.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sequel {
    Onward,
    /// A new step follows, and this state is not worth merging with others.
    NewStep,
    /// With the control that begins the next repeat.
    Lap(ControlId),
    Merge,
    Fork,
    Again,
    Over,
}

struct Junction {
    sequel: Sequel,
    /// The root for the first answer, followed by those for the others. It is 0 until it is needed.
    root: KnotId,
    branching: Option<Branching>,
}

pub(super) struct Automaton<'a> {
    pub stretches: Stretches<'a>,
    pub rows: Rows,
    pub meter: Meter<'a>,
    controls: IndexSet<Control, FxBuildHasher>,
    junctions: Vec<Junction>,
    memo: Memo,
    /// The root for each field that has been read for a report, and the values that they gave.
    probes: FxHashMap<Slot, KnotId>,
    pub readings: IndexSet<Value, FxBuildHasher>,
    control_memory: usize,
}

impl<'a> Automaton<'a> {
    pub fn new(stretches: Stretches<'a>, meter: Meter<'a>) -> Self {
        let (rows, controls, junctions, probes, readings) = Default::default();
        Self {
            stretches,
            rows,
            meter,
            controls,
            junctions,
            memo: Memo::new(),
            probes,
            readings,
            control_memory: 0,
        }
    }

    /// Roughly the bytes that [`forget`](Self::forget) would free.
    pub fn memory(&self) -> usize {
        self.control_memory + self.memo.memory() + self.stretches.prober.borrow().scales.memory
    }

    /// Roughly the bytes that it would leave.
    pub fn lasting_memory(&self) -> usize {
        self.rows.memory + self.stretches.prober.borrow().scales.lasting_memory()
    }

    /// Forgets every move, and every control but that of this state.
    pub fn forget(&mut self, state: &mut State) {
        let (control, branching) =
            (self.control(state.control).clone(), self.branching(state.control).cloned());
        (self.controls, self.junctions, self.probes) = Default::default();
        (self.memo, self.control_memory) = (Memo::new(), 0);
        self.stretches.prober.borrow_mut().scales.forget();
        state.control = self.keep(control, branching);
    }

    /// The control that a run begins with.
    pub fn start(&mut self) -> ControlId {
        self.keep(Control { step: 0, results: None, phase: Phase::Again }, None)
    }

    pub fn control(&self, id: ControlId) -> &Control {
        &self.controls[id as usize]
    }

    #[inline]
    pub fn sequel(&self, id: ControlId) -> Sequel {
        self.junctions[id as usize].sequel
    }

    #[inline]
    pub fn branching(&self, id: ControlId) -> Option<&Branching> {
        self.junctions[id as usize].branching.as_ref()
    }

    #[inline]
    pub fn fork(&self, id: ControlId) -> Option<&Rc<Fork>> {
        Some(&self.branching(id)?.fork)
    }

    pub fn world(&self, row: &[u32]) -> World {
        let mut world = self.stretches.experiment.world.clone();
        self.rows.shift(&mut world, &[], row);
        world
    }

    fn keep(&mut self, control: Control, branching: Option<Branching>) -> ControlId {
        let again =
            (control.phase == Phase::Lap).then(|| self.keep(self.stretches.again(&control), None));
        let (id, is_new) = self.controls.insert_full(control);
        if is_new {
            let Control { step, results, phase } = &self.controls[id];
            let is_passing = self.stretches.experiment.step(*step).is_none()
                || results.is_some() && self.stretches.renews_results();
            let kept = results.as_deref().map_or(0, weight_of);
            let (sequel, weight) = match phase {
                Phase::Within(still) if branching.is_some() => (Sequel::Fork, still.weight()),
                Phase::Within(still) => (Sequel::Onward, still.weight()),
                Phase::Before if is_passing => (Sequel::NewStep, kept),
                Phase::Before => (Sequel::Merge, kept),
                Phase::Lap => (Sequel::Lap(again.unwrap_or_default()), kept),
                Phase::Again => (Sequel::Again, 0),
                Phase::Over(reason) => {
                    (Sequel::Over, reason.as_ref().map_or(kept, |reason| reason.len()))
                }
            };
            self.control_memory += 100 + weight;
            self.junctions.push(Junction { sequel, root: 0, branching });
        }
        id as ControlId
    }

    /// Moves on from a state, by the answer that is picked if it has a question, to the next
    /// state that is worth keeping. Gives the control at the end of the repeat, if it passed one.
    #[inline]
    pub fn follow(&mut self, state: &mut State, pick: u64) -> Result<Option<ControlId>, Setback> {
        let mut pick = pick;
        loop {
            let root = self.root(state.control, pick);
            let effect = match root.and_then(|root| self.memo.find(root, &self.rows, &state.row)) {
                Some(effect) => effect,
                None => self.learn(state, pick, root)?,
            };
            self.memo.apply(effect, &self.rows, &mut state.row);
            state.control = effect.outcome;
            state.work += u64::from(effect.work);
            state.rolls += effect.rolls as usize;
            self.meter.spend(REMEMBERED_WORK)?;
            if state.work > MOST_STEP_WORK || state.rolls > MOST_ROLLS {
                return Err(overrun());
            }
            match self.sequel(state.control) {
                Sequel::Onward => {}
                Sequel::NewStep => (state.work, state.rolls) = (0, 0),
                Sequel::Lap(again) => {
                    let lap = std::mem::replace(&mut state.control, again);
                    (state.work, state.rolls) = (0, 0);
                    return Ok(Some(lap));
                }
                Sequel::Fork | Sequel::Over => return Ok(None),
                Sequel::Merge | Sequel::Again => {
                    (state.work, state.rolls) = (0, 0);
                    return Ok(None);
                }
            }
            pick = 0;
        }
    }

    /// There is none for a seed, which never comes twice.
    #[inline]
    fn root(&mut self, control: ControlId, pick: u64) -> Option<KnotId> {
        let junction = &mut self.junctions[control as usize];
        if junction.root == 0 {
            let ways =
                junction.branching.as_ref().map_or(1, |branching| branching.fork.answers.len());
            self.meter.work += 4 * ways as u64;
            junction.root = (ways > 0).then(|| self.memo.plant(ways))?;
        }
        Some(junction.root + pick as KnotId)
    }

    #[inline(never)]
    fn learn(&mut self, state: &State, pick: u64, root: Option<KnotId>) -> Result<Effect, Setback> {
        let run = self.stretches.begin(&self.rows, &state.row);
        let answer = self.fork(state.control).map(|fork| fork.answer(pick));
        let (control, branching) =
            self.stretches.run(&self.controls[state.control as usize], answer)?;
        let writes = self.stretches.end(&mut self.rows)?;
        let weight = if let Phase::Within(still) = &control.phase { still.weight() } else { 0 };
        let (work, keeping) = (STRETCH_WORK + run.spent(), (weight / 2 + state.row.len()) as u64);
        let (outcome, rolls) =
            (self.keep(control, branching), std::mem::take(&mut self.stretches.machine.rolls));
        let effect = self.memo.effect(outcome, work, rolls, &writes);
        if let Some(root) = root {
            self.memo.file(root, &self.rows, &state.row, &self.stretches.trace.borrow(), effect);
        }
        self.stretches.heaviest = self.stretches.heaviest.max(work);
        let weighing = std::mem::take(&mut self.stretches.prober.borrow_mut().scales.work);
        self.meter.spend(work + keeping + weighing).map(|()| effect)
    }

    /// What a field reads as in each of some rows, as positions among the readings.
    pub fn read_each<'r>(
        &mut self,
        owner: &Owner,
        field: &Field,
        rows: impl Iterator<Item = &'r [u32]>,
    ) -> Result<Vec<u32>, Setback> {
        let probe = self.probes.entry(Slot::Field(owner.clone(), field.id));
        let root = *probe.or_insert_with(|| self.memo.plant(1));
        let read = |row: &[u32]| {
            self.meter.spend(2 * REMEMBERED_WORK)?;
            if let Some(effect) = self.memo.find(root, &self.rows, row) {
                return Ok(effect.outcome);
            }
            let run = self.stretches.begin(&self.rows, row);
            let value = run.fields().read(owner, field);
            self.stretches.end(&mut self.rows)?;
            let reading = self.readings.insert_full(value?).0 as u32;
            self.rows.memory += self.readings[reading as usize].weight();
            let effect = self.memo.effect(reading, 0, 0, &[]);
            self.memo.file(root, &self.rows, row, &self.stretches.trace.borrow(), effect);
            self.meter.spend(STRETCH_WORK + run.spent()).map(|()| reading)
        };
        rows.map(read).collect()
    }
}

#[cold]
fn overrun() -> Setback {
    let problem = Problem::caused(Cause::Limit, "this script ran for too long");
    Setback::Fault(Box::new(problem.with_help("look for a loop that never ends")))
}

impl Drop for Automaton<'_> {
    fn drop(&mut self) {
        self.stretches.sandbox.add_work(self.meter.work);
    }
}
