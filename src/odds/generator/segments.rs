//! Runs an experiment in the VM, one segment at a time. A segment ends at a question about
//! dice, at the end of a step, or where the VM yields.

use std::borrow::Cow;
use std::cell::{RefCell, RefMut};
use std::collections::BTreeSet;
use std::rc::Rc;

use super::abort::{Abort, Assumptions};
use super::control::{Completion, Control, PendingQuestion, Phase};
use super::results::ResultTracker;
use super::rows::Rows;
use crate::odds::answer::{Encountered, Hotspot};
use crate::odds::question::{Experiment, Planned};
use crate::problem::{Cause, Place, Problem};
use crate::sandbox::{OldValues, Past, Run, Stage, Trace};
use crate::spelling::fold;
use crate::step::{Outcome, Step};
use crate::symbolic::{DistributionCache, Fork, ForkKind, SymbolicChance, Waiting};
use crate::vm::{Pause, ProgramPoint, Runtime, Snapshot, Vm};
use crate::world::{Name, Values, World};

pub(crate) struct SegmentRunner<'a> {
    pub(super) runtime: &'a Runtime,
    pub(super) experiment: &'a Experiment,
    pub(super) vm: Vm<'a>,
    pub(super) symbolic: Rc<RefCell<SymbolicChance>>,
    pub(super) trace: Rc<RefCell<Trace>>,
    pub(super) assumptions: Assumptions,
    pub(super) tracker: ResultTracker<'a>,
    /// The most work that any one segment has taken.
    pub(super) heaviest: u64,
    pub(super) has_refused: bool,
    /// Each member of a group who has been refused, with the reason.
    excused: BTreeSet<(Name, String)>,
    /// The row of the world that the sandbox has.
    loaded: Vec<u32>,
    has_read_round: bool,
    has_merged_rounds: bool,
}

impl<'a> SegmentRunner<'a> {
    pub fn new(
        runtime: &'a Runtime,
        experiment: &'a Experiment,
        cache: DistributionCache,
        is_sampling: bool,
        assumptions: Assumptions,
    ) -> Self {
        let mut abstraction = assumptions.abstraction.clone();
        abstraction.names_cards =
            is_sampling || experiment.names_card_after_chance(runtime.ruleset());
        let symbolic = Rc::new(RefCell::new(SymbolicChance::new(cache, abstraction, is_sampling)));
        let asks = experiment.goal.iter().flat_map(|goal| &goal.asks);
        symbolic.borrow_mut().deciders.solved = asks.map(|ask| fold(ask.text())).collect();
        let evals = experiment.all_steps().filter_map(|planned| match &planned.step {
            Step::Eval(code, _) => Some(code),
            _ => None,
        });
        let (typed, run) = (evals.chain(experiment.condition()), runtime.lent());
        let policies = experiment.all_steps().flat_map(|planned| &planned.policies);
        let policies = policies.filter_map(|policy| run.compile_typed(&policy.code).ok());
        let watched: BTreeSet<String> = policies
            .flat_map(|it| it.usage.free_names().map(str::to_owned).collect::<Vec<_>>())
            .collect();
        runtime.take_round_read();
        Self {
            runtime,
            experiment,
            vm: Vm::new(runtime, Rc::clone(&symbolic), typed, watched.into_iter().collect()),
            tracker: ResultTracker::new(experiment, run, assumptions.producers.clone()),
            symbolic,
            trace: Rc::default(),
            assumptions,
            heaviest: 0,
            has_refused: false,
            excused: BTreeSet::new(),
            loaded: Vec::new(),
            has_read_round: false,
            has_merged_rounds: false,
        }
    }

    pub(super) fn cache(&self) -> RefMut<'_, DistributionCache> {
        RefMut::map(self.symbolic.borrow_mut(), |it| &mut it.cache)
    }

    fn lend(&self, world: &World) {
        let (chance, trace) = (Rc::clone(&self.symbolic), Some(Rc::clone(&self.trace)));
        self.runtime.lend(world, &Stage { trace, defers_hooks: true, ..Stage::unwatched(chance) });
    }

    /// Gives the sandbox the world of this row, for a new segment.
    pub(super) fn begin(&mut self, rows: &Rows, row: &[u32]) -> Run<'a> {
        if !self.runtime.is_lent_to(&self.trace) {
            self.lend(&self.experiment.world);
            self.loaded.clear();
        }
        let run = self.runtime.lent();
        run.edit(|world| rows.load(world, &self.loaded, row));
        row.clone_into(&mut self.loaded);
        run.begin_segment();
        run
    }

    /// Ends a segment, and gives each slot that it wrote with its value's number.
    pub(super) fn end(&mut self, rows: &mut Rows) -> Result<Vec<(u32, u32)>, Abort> {
        let (start, trace, mut writes) = (&self.experiment.world, self.trace.borrow(), Vec::new());
        self.runtime.lent().edit(|world| {
            let merged = world.round.and(start.round.or(Some(1)));
            if !self.assumptions.counts_rounds && world.round != merged {
                (world.round, self.has_merged_rounds) = (merged, true);
            }
            for number in &trace.writes {
                let (slot, number) = (trace.slot(*number), *number as u32);
                let code = rows.code(start, number, slot, world.at(slot));
                rows.put(&mut self.loaded, number, code);
                writes.push((number, code));
            }
        });
        self.has_read_round |= self.runtime.take_round_read();
        match self.has_read_round && self.has_merged_rounds {
            true => Err(self.restart(|it| it.counts_rounds = true)),
            false => Ok(writes),
        }
    }

    /// Runs the segment that has begun.
    pub(super) fn run(
        &mut self,
        from: &Control,
        answer: Option<i64>,
    ) -> Result<(Control, Option<PendingQuestion>), Abort> {
        let Control { step, results, phase } = from;
        let (step, run) = (*step, self.runtime.lent());
        let onward = |phase| Control { step, results: results.clone(), phase };
        match phase {
            Phase::Within(snapshot) => self.vm.thaw(snapshot, answer),
            _ => {
                self.vm.reset();
                let of_step = self.assumptions.keeps_old_values.then(OldValues::new);
                run.scene().past.replace(Past { of_step, ..Past::default() });
            }
        }
        let planned = self.experiment.step(step);
        let pause = match (planned, self.experiment.condition()) {
            _ if *phase == Phase::Excused => Ok(Pause::Done(None)),
            (Some(planned), _) => {
                let is_begun = matches!(phase, Phase::Within(_));
                let bound = match is_begun {
                    true => Cow::Borrowed(planned),
                    false => planned.bound(run, self.tracker.named(step, results))?,
                };
                self.symbolic.borrow_mut().deciders.advised = planned.advised();
                match bound.fixed {
                    Some(_) => self.play_fixed(&bound),
                    None => self.vm.run_step(&bound.step, self.tracker.wants(step)),
                }
            }
            (None, Some(code)) => self.vm.run_condition(code, || self.tracker.named(step, results)),
            // Only an experiment with no steps comes here, and it is over at once.
            (None, None) => Ok(Pause::Verdict(true)),
        };
        let pause = match pause {
            Err(problem) => {
                let reason = self.refused(problem)?;
                let Some(act) = planned.and_then(|it| it.member.and(it.step.act())) else {
                    return self.complete(from, Completion::Refused(reason));
                };
                self.excused.insert((act.actor.clone(), reason.to_string()));
                if self.experiment.goal.is_some() {
                    return Ok((onward(Phase::Excused), None));
                }
                Pause::Done(None)
            }
            Ok(pause) => pause,
        };
        let within = |snapshot| onward(Phase::Within(Box::new(snapshot)));
        Ok(match pause {
            Pause::Asked(waiting) => {
                let (point, mut snapshot) = (self.vm.point(), self.vm.freeze());
                let waiting = match (waiting, planned) {
                    (Waiting::Advice(policy), Some(planned)) => {
                        let named = self.tracker.named(step, results);
                        let code = &planned.policies[policy].code;
                        Waiting::Fork(self.advise(&mut snapshot, code, &named)?)
                    }
                    (Waiting::Fork(fork), _) if matches!(fork.kind, ForkKind::Decision(_)) => {
                        self.hidden_dice(&snapshot).map_or(Ok(Waiting::Fork(fork)), Err)?
                    }
                    (waiting, _) => waiting,
                };
                (within(snapshot), Some(PendingQuestion { waiting, point }))
            }
            Pause::Yielded => (within(self.vm.freeze()), None),
            Pause::Verdict(holds) => self.complete(from, Completion::Condition(holds))?,
            Pause::Done(own) => self.complete(from, Completion::Step(own))?,
        })
    }

    fn complete(
        &self,
        from: &Control,
        how: Completion,
    ) -> Result<(Control, Option<PendingQuestion>), Abort> {
        match from.after(how, &self.tracker) {
            (control, false) => Ok((control, None)),
            (_, true) => {
                Err(self.restart(|it| it.producers = self.tracker.producers.borrow().clone()))
            }
        }
    }

    /// Starting again, with less assumed.
    pub(super) fn restart(&self, weaken: impl FnOnce(&mut Assumptions)) -> Abort {
        let mut weaker = Box::new(self.assumptions.clone());
        weaken(&mut weaker);
        Abort::Restart(weaker)
    }

    /// A restart, if a script still holds dice that nobody has seen in full.
    fn hidden_dice(&self, snapshot: &Snapshot) -> Option<Abort> {
        Some(match self.symbolic.borrow_mut().abstraction_to_see(&snapshot.known).transpose()? {
            Ok(abstraction) => self.restart(|it| it.abstraction = abstraction),
            Err(error) => Problem::from(error).into(),
        })
    }

    /// Works out a policy for a script that has paused at an ask.
    fn advise(
        &mut self,
        snapshot: &mut Snapshot,
        policy: &Place,
        named: &Values,
    ) -> Result<Rc<Fork>, Abort> {
        self.vm.thaw(snapshot, None);
        let answer = self.vm.advise(policy, named).map_err(|problem| {
            let again = self.refinement().or_else(|| self.hidden_dice(snapshot));
            again.unwrap_or_else(|| problem.into())
        })?;
        let fork = self.symbolic.borrow_mut().deciders.fork_for(answer);
        snapshot.known.advice = Some(fork.answer(0));
        Ok(fork.into())
    }

    /// The results and the asks that have been met.
    pub(super) fn encountered(&self) -> Encountered {
        Encountered {
            results: self.tracker.encountered.borrow().clone(),
            asks: self.symbolic.borrow().deciders.encountered.clone(),
            excused: self.excused.clone(),
        }
    }

    /// A step with its own faces or cards has no questions, so Rhai plays it whole.
    fn play_fixed(&mut self, planned: &Planned) -> Result<Pause, Problem> {
        let (run, before) = (self.runtime.lent(), self.runtime.lent().world());
        let work = self.runtime.work();
        let outcome = planned.apply(self.runtime, &before, &Stage::default());
        self.lend(&before);
        run.charge(self.runtime.work() - work);
        run.scene().read_all();
        let Outcome { world, results, .. } = outcome?;
        for slot in world.differing_slots(&before) {
            run.scene().put(slot.clone(), world.at(&slot));
        }
        Ok(Pause::Done(results))
    }

    /// A restart, if a run has failed for want of detail.
    pub(super) fn refinement(&self) -> Option<Abort> {
        let abstraction = self.symbolic.borrow_mut().refinement.take()?;
        Some(self.restart(|it| it.abstraction = abstraction))
    }

    /// For dice with too many outcomes to list.
    pub(super) fn too_much(&mut self, point: Option<ProgramPoint>) -> Abort {
        let place = point.and_then(|at| self.vm.place(at));
        Abort::TooMuch(place.map(|place| Hotspot { place, kind: ForkKind::Seed }))
    }

    /// Puts the world back as it was before the step, if the problem is a refusal, and gives its reason.
    fn refused(&mut self, problem: Problem) -> Result<Rc<str>, Abort> {
        let scene = self.runtime.lent().scene();
        let past = scene.past.take();
        let abort = match problem.cause {
            _ if let Some(abort) = self.refinement() => abort,
            Cause::Refusal if !past.is_incomplete => {
                past.of_step.into_iter().flatten().for_each(|(slot, old)| scene.put(slot, old));
                self.has_refused = true;
                return Ok(problem.message.into());
            }
            Cause::Refusal => self.restart(|it| it.keeps_old_values = true),
            Cause::Interrupt => problem.into(),
            Cause::TooMuchWork => self.too_much(self.vm.point()),
            Cause::Mistake if self.symbolic.borrow().has_open_hands => {
                let mut abstraction = self.symbolic.borrow().abstraction.clone();
                abstraction.close_hands(None);
                self.restart(|it| it.abstraction = abstraction)
            }
            _ if self.has_merged_rounds && self.runtime.take_round_read() => {
                self.restart(|it| it.counts_rounds = true)
            }
            _ => Abort::Fault(Box::new(problem)),
        };
        self.runtime.take_back();
        Err(abort)
    }
}

impl Drop for SegmentRunner<'_> {
    fn drop(&mut self) {
        if self.runtime.is_lent_to(&self.trace) {
            self.runtime.take_back();
        }
    }
}
