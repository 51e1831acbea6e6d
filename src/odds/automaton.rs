//! An experiment as states and the moves between them. It runs a stretch only when it cannot
//! remember what that does.

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::control::{Control, Phase};
use super::effort::Meter;
use super::junctions::{ControlId, Departure, Junctions, Sequel};
use super::memo::{Cost, Effect, Memo, MemoId};
use super::readings::Probe;
use super::rows::Rows;
use super::setback::Setback;
use super::stretches::Stretches;
use crate::problem::{Cause, Problem};
use crate::sandbox::most_rolls;
use crate::symbolic::Fork;
use crate::world::{Value, World};

/// What one step may take, across all its stretches. It is more than play would allow.
const MOST_STEP_WORK: u64 = 1_000_000_000;
pub(super) const REMEMBERED_WORK: u64 = 12;
pub(super) const STRETCH_WORK: u64 = 700;

#[derive(Clone, Default)]
pub(super) struct State {
    pub control: ControlId,
    pub row: Vec<u32>,
    /// What the step in hand has taken on the way here, as far as that is known.
    pub work: u64,
    pub rolls: usize,
    /// The part of play's limits that has been used, since whoever walks last took it.
    pub load: f32,
}

pub(super) struct Automaton<'a> {
    pub stretches: Stretches<'a>,
    pub rows: Rows,
    pub meter: Meter<'a>,
    /// In one step.
    pub most_rolls: usize,
    pub junctions: Junctions,
    pub memo: Memo,
    /// The root for each thing that has been read off a state, and the values that they gave.
    pub probes: FxHashMap<Probe, MemoId>,
    pub readings: IndexSet<Value, FxBuildHasher>,
}

impl<'a> Automaton<'a> {
    pub fn new(stretches: Stretches<'a>, meter: Meter<'a>) -> Self {
        let (rows, junctions, probes, readings) = Default::default();
        let most_rolls = most_rolls(stretches.experiment.world.size());
        Self { stretches, rows, meter, most_rolls, junctions, memo: Memo::new(), probes, readings }
    }

    /// Roughly the bytes that [`forget`](Self::forget) would free.
    pub fn memory(&self) -> usize {
        self.junctions.memory + self.memo.memory() + self.stretches.symbolic.borrow().scales.memory
    }

    /// Roughly the bytes that it would leave.
    pub fn lasting_memory(&self) -> usize {
        self.rows.memory + self.stretches.symbolic.borrow().scales.lasting_memory()
    }

    /// Forgets every move, and every control but that of this state.
    pub fn forget(&mut self, state: &mut State) -> Result<(), Setback> {
        (self.memo, self.probes) = (Memo::new(), FxHashMap::default());
        self.stretches.symbolic.borrow_mut().scales.forget();
        self.junctions.forget(state.control, &mut self.stretches).map(|kept| state.control = kept)
    }

    /// The control that a run begins with.
    pub fn start(&mut self) -> ControlId {
        self.junctions.keep(
            Control { step: 0, results: None, phase: Phase::Again },
            None,
            &self.stretches,
        )
    }

    pub fn control(&self, id: ControlId) -> &Control {
        self.junctions.control(id)
    }

    #[inline]
    pub fn sequel(&self, id: ControlId) -> Sequel {
        self.junctions.sequel(id)
    }

    #[inline]
    pub fn fork(&self, id: ControlId) -> Option<&Rc<Fork>> {
        self.junctions.fork(id)
    }

    pub fn world(&self, row: &[u32]) -> World {
        let mut world = self.stretches.experiment.world.clone();
        self.rows.shift(&mut world, &[], row);
        world
    }

    /// Moves on from a state, by the answer that is picked if it has a question, to the next
    /// state that is worth keeping. Gives the control at the end of the repeat, if it passed one.
    #[inline]
    pub fn follow(
        &mut self,
        state: &mut State,
        mut pick: u64,
    ) -> Result<Option<ControlId>, Setback> {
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
            state.control = self.junctions.arrive(effect.outcome, &mut self.stretches)?;
            state.work += u64::from(effect.cost.work);
            state.rolls += effect.cost.rolls as usize;
            state.load += effect.cost.load;
            self.meter.spend(REMEMBERED_WORK + std::mem::take(&mut self.junctions.work))?;
            if state.work > MOST_STEP_WORK || state.rolls > self.most_rolls {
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

    #[inline(never)]
    fn learn(
        &mut self,
        state: &State,
        Departure { root, answer }: Departure,
    ) -> Result<Effect, Setback> {
        let run = self.stretches.begin(&self.rows, &state.row);
        let (control, asking) =
            self.stretches.run(self.junctions.control(state.control), answer)?;
        let writes = self.stretches.end(&mut self.rows)?;
        let weight =
            if let Phase::Within(snapshot) = &control.phase { snapshot.weight() } else { 0 };
        let (work, keeping) = (STRETCH_WORK + run.spent(), (weight / 2 + state.row.len()) as u64);
        let cost = Cost {
            work: work.try_into().unwrap_or(u32::MAX),
            load: self.stretches.machine.take_load(),
            rolls: std::mem::take(&mut self.stretches.machine.rolls) as u32,
        };
        let outcome = self.junctions.keep(control, asking, &self.stretches);
        let effect = self.memo.effect(outcome, cost, &writes);
        if let Some(root) = root {
            self.memo.file(root, &self.rows, &state.row, &self.stretches.trace.borrow(), effect);
        }
        self.stretches.heaviest = self.stretches.heaviest.max(work);
        let weighing = std::mem::take(&mut self.stretches.symbolic.borrow_mut().scales.work);
        self.meter.spend(work + keeping + weighing).map(|()| effect)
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
