//! An experiment as states and the moves between them. It runs a segment only when it cannot
//! remember what that does.

use std::cell::Ref;
use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::abort::Abort;
use super::control::{Control, Phase};
use super::junctions::{Continuation, Departure, JunctionId, Junctions};
use super::oracle::Oracle;
use super::readings::Probe;
use super::segments::SegmentRunner;
use crate::odds::answer::Remedy;
use crate::odds::parallel::Progress;
use crate::odds::question::Experiment;
use crate::odds::solve::{Cutoff, Meter};
use crate::problem::Place;
use crate::residual::{
    Columns, Cost, MOST_STEP_WORK, Miss, NodeId, Onlooker, SegmentEnd, Slopes, Term,
};
use crate::sandbox::{Trace, endless, most_rolls};
use crate::symbolic::{ActionSet, Fork};
use crate::vm::{ProgramPoint, Runtime};
use crate::world::{Slot, Value, World};

pub(super) const REMEMBERED_WORK: u64 = 12;
pub(super) const SEGMENT_WORK: u64 = 1_000;
const INSTRUCTION_WORK: u64 = 2;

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

pub(crate) struct Followed {
    /// The control at the end of the repeat, if it has passed one.
    pub repeat_end: Option<JunctionId>,
    /// How many answers are known to pass the same guards, from the one that was picked on.
    pub answers: usize,
}

/// Who is told how the work on a question goes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Oversight<'a> {
    pub progress: Option<&'a Progress>,
    /// Given the work so far, it says whether to give up before the budget has run out.
    pub gives_up: Option<&'a dyn Fn(u64) -> bool>,
}

pub(crate) struct StateGenerator<'a> {
    pub runtime: &'a Runtime,
    pub experiment: &'a Experiment,
    pub meter: Meter<'a>,
    /// The part of its work that has gone on running scripts.
    pub learning: u64,
    /// In one step.
    pub most_rolls: usize,
    /// The values that have been read off states, and the root for each thing that has.
    pub readings: IndexSet<Value, FxBuildHasher>,
    pub(super) probes: FxHashMap<Probe, NodeId>,
    pub(super) runner: SegmentRunner<'a>,
    /// Roughly the bytes of the readings.
    pub(super) readings_memory: usize,
    pub(super) junctions: Junctions,
}

impl<'a> StateGenerator<'a> {
    pub fn new(runner: SegmentRunner<'a>, oversight: Oversight<'a>) -> Self {
        let SegmentRunner { runtime, experiment, .. } = runner;
        let meter = Meter::new(move |work, limit| {
            let report = oversight.progress.filter(|_| (work..u64::MAX).contains(&limit));
            report.inspect(|report| report((work >> 20) as usize, (limit >> 20) as usize));
            let gives_up = oversight.gives_up.is_some_and(|gives_up| gives_up(work));
            let cancelled = runtime.interrupt().check().is_err().then_some(Cutoff::Cancelled);
            cancelled.or(gives_up.then_some(Cutoff::OverBudget))
        });
        let (readings_memory, junctions, probes, readings) = Default::default();
        let most_rolls = most_rolls(experiment.world.size());
        Self {
            runtime,
            experiment,
            readings_memory,
            meter,
            learning: 0,
            most_rolls,
            readings,
            probes,
            runner,
            junctions,
        }
    }

    /// Roughly the bytes that [`forget`](Self::forget) would free.
    pub fn memory(&self) -> usize {
        self.junctions.memory
            + self.runner.recorder.borrow().code.memory()
            + self.runner.vm.queries().memory
            + self.runner.cache().memory
    }

    /// Roughly the bytes that it would leave.
    pub fn lasting_memory(&self) -> usize {
        self.readings_memory + self.columns().memory + self.runner.cache().lasting_memory()
    }

    /// Forgets every move, and every control but that of this state.
    pub fn forget(&mut self, state: &mut State) -> Result<(), Abort> {
        self.probes.clear();
        self.runner.recorder.borrow_mut().forget();
        self.runner.vm.queries().forget();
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

    pub fn has_refused(&self) -> bool {
        self.runner.has_refused
    }

    /// Whether a script has made it tell every card of some deck from every other.
    pub fn needs_card_names(&self) -> bool {
        self.runner.assumptions.abstraction.has_named_deck()
    }

    /// For a number that keeps each repeat's states apart from those of any other.
    pub fn counter_to_drop(&self) -> Option<Remedy> {
        let repeats = self.runner.tracker.counts_repeats.then_some(Remedy::NoRepeatNumber);
        repeats.or(self.runner.assumptions.counts_rounds.then_some(Remedy::NoRoundNumber))
    }

    pub fn action_sets(&self) -> Vec<ActionSet> {
        self.runner.symbolic.borrow().deciders.action_sets()
    }

    /// The slots that scripts have read or written.
    pub fn trace(&self) -> Ref<'_, Trace> {
        self.runner.trace.borrow()
    }

    /// What the numbers in a row stand for.
    pub fn columns(&self) -> Ref<'_, Columns> {
        Ref::map(self.runner.recorder.borrow(), |it| &it.columns)
    }

    /// Each slot that has changed on some branch, with its position in a row.
    pub fn changed_slots(&self) -> Vec<(usize, Slot)> {
        self.columns().slots().map(|(at, slot)| (at, slot.whole())).collect()
    }

    pub fn oracle(&self) -> Oracle<'_> {
        Oracle(&self.runner)
    }

    pub fn world(&self, row: &[u32]) -> World {
        let mut world = self.experiment.world.clone();
        self.columns().load(
            &mut world,
            &[],
            &Vec::from_iter(row.iter().map(|it| it.cast_signed())),
        );
        world
    }

    /// Moves on from a control and a row, by the answer that is picked if it has a question, to the next state that is
    /// worth keeping. `slopes` is left with how that state's row differs for the other answers that go the same way.
    #[inline]
    pub fn follow(
        &mut self,
        row: &[u32],
        state: &mut State,
        pick: u64,
        slopes: &mut Slopes,
    ) -> Result<Followed, Abort> {
        let from = state.control;
        slopes.begin(self.fork(from).map_or(0, |fork| fork.room_above(pick as usize)));
        self.runner.recorder.borrow_mut().set_row(row);
        let repeat_end = self.advance(state, pick, slopes)?;
        self.runner.recorder.borrow().copy_row(&mut state.row);
        let more = self
            .fork(from)
            .filter(|_| slopes.slack > 0)
            .map(|it| it.count_within(pick as usize, slopes.slack));
        Ok(Followed { repeat_end, answers: 1 + more.unwrap_or(0) })
    }

    /// The same for the row that the recorder has, in the place of the state's own.
    #[inline]
    pub(super) fn advance(
        &mut self,
        state: &mut State,
        mut pick: u64,
        onlooker: &mut impl Onlooker,
    ) -> Result<Option<JunctionId>, Abort> {
        loop {
            let mut cost = Cost { work: state.work as u32, ..Cost::default() };
            let mut recorder = self.runner.recorder.borrow_mut();
            let departure = self.junctions.depart(state.control, pick, &mut recorder);
            let ran = departure.root.map(|root| recorder.run(root, &mut cost, onlooker));
            drop(recorder);
            let bare = match ran {
                Some(Ok(bare)) => bare,
                missed => {
                    onlooker.lose_track();
                    self.catch_up(
                        state.control,
                        departure,
                        missed.and_then(Result::err),
                        &mut cost,
                    )?
                }
            };
            state.control = self.junctions.arrive(bare, &mut self.runner)?;
            state.work = cost.work.into();
            state.rolls += cost.rolls as usize;
            state.load += cost.load;
            let work = REMEMBERED_WORK + INSTRUCTION_WORK * u64::from(cost.instructions);
            self.meter.spend(work + std::mem::take(&mut self.junctions.work))?;
            if cost.work > MOST_STEP_WORK || state.rolls > self.most_rolls {
                return Err(overrun());
            }
            let continuation = self.continuation(state.control);
            if matches!(continuation, Continuation::Fork | Continuation::Over) {
                return Ok(None);
            } else if continuation != Continuation::Onward {
                (state.work, state.rolls) = (0, 0);
            }
            match continuation {
                Continuation::RepeatEnd(again) => {
                    return Ok(Some(std::mem::replace(&mut state.control, again)));
                }
                Continuation::Merge | Continuation::RepeatStart => return Ok(None),
                _ => pick = 0,
            }
        }
    }

    /// Goes on from where the code has missed to where it stops, learning each segment that it lacks.
    #[inline(never)]
    fn catch_up(
        &mut self,
        from: JunctionId,
        departure: Departure,
        mut miss: Option<Miss>,
        cost: &mut Cost,
    ) -> Result<JunctionId, Abort> {
        loop {
            if cost.work > MOST_STEP_WORK {
                return Err(overrun());
            }
            let (from, answer) = match miss.filter(|it| Some(it.node) != departure.root) {
                Some(later) => (self.junctions.origin(later.node).unwrap_or(from), None),
                None => (from, departure.answer),
            };
            match self.learn(from, answer, miss, cost)? {
                SegmentEnd::Stop(bare) => return Ok(bare),
                SegmentEnd::Goto(node) => {
                    match self.runner.recorder.borrow_mut().run(node, cost, &mut ()) {
                        Ok(bare) => return Ok(bare),
                        Err(next) => miss = Some(next),
                    }
                }
            }
        }
    }

    fn learn(
        &mut self,
        from: JunctionId,
        answer: Option<Term>,
        miss: Option<Miss>,
        cost: &mut Cost,
    ) -> Result<SegmentEnd, Abort> {
        self.runner.begin(miss);
        let inherited = match &self.junctions.control(from).phase {
            Phase::Within(snapshot) => snapshot.temporaries,
            _ => 0,
        };
        let (control, asking) = self.runner.run(self.junctions.control(from), answer)?;
        let weight =
            if let Phase::Within(snapshot) = &control.phase { snapshot.weight() } else { 0 };
        let to = self.junctions.intern(control, asking, &self.runner);
        let end = self.junctions.link(from, to, &mut self.runner.recorder.borrow_mut().code);
        let (own, work) = self.runner.end(end, inherited)?;
        *cost += own;
        let weighing = std::mem::take(&mut self.runner.cache().work);
        let keeping = (weight / 2 + self.columns().len()) as u64;
        let spent = SEGMENT_WORK + work + keeping + weighing;
        self.learning += spent;
        self.meter.spend(spent)?;
        Ok(end)
    }
}

#[cold]
fn overrun() -> Abort {
    Abort::Fault(Box::new(endless()))
}

impl Drop for StateGenerator<'_> {
    fn drop(&mut self) {
        self.runtime.add_work(self.meter.work);
    }
}
