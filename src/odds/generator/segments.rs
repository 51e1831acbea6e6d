//! Runs an experiment in the VM, one segment at a time. A segment ends at a question about
//! dice, at the end of a step, or where the VM yields.

use std::borrow::Cow;
use std::cell::{RefCell, RefMut};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use super::abort::{Abort, Assumptions, Undoing};
use super::control::{Completion, Control, PendingQuestion, Phase};
use super::results::ResultTracker;
use crate::odds::answer::{Encountered, Hotspot, Remedy};
use crate::odds::question::{Experiment, Planned};
use crate::problem::{Cause, Place, Problem};
use crate::residual::{Cost, Miss, Recorder, SegmentEnd, SharedRecorder, Term, is_small};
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
    pub(super) recorder: SharedRecorder,
    pub(super) assumptions: Assumptions,
    pub(super) tracker: ResultTracker<'a>,
    pub(super) has_refused: bool,
    /// Each member of a group who has been refused, with the reason.
    excused: BTreeSet<(Name, String)>,
    pub(super) lacking: BTreeMap<Arc<str>, Problem>,
    /// The row of the world that the sandbox has.
    loaded: Vec<i32>,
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
        let round = experiment.world.round.unwrap_or(1);
        let merged = (!assumptions.counts_rounds && is_small(round.into())).then_some(round);
        let recorder = Rc::new(RefCell::new(Recorder::new(merged)));
        symbolic.borrow().numbers.record_to(Some(Rc::clone(&recorder)));
        Self {
            runtime,
            experiment,
            vm: Vm::new(
                runtime,
                Rc::clone(&symbolic),
                Rc::clone(&recorder),
                typed,
                watched.into_iter().collect(),
            ),
            tracker: ResultTracker::new(experiment, run, assumptions.producers.clone()),
            symbolic,
            trace: Rc::default(),
            assumptions,
            has_refused: false,
            excused: BTreeSet::new(),
            lacking: BTreeMap::new(),
            loaded: Vec::new(),
            recorder,
        }
    }

    pub(super) fn cache(&self) -> RefMut<'_, DistributionCache> {
        RefMut::map(self.symbolic.borrow_mut(), |it| &mut it.cache)
    }

    fn lend(&self, world: &World) {
        let (chance, trace) = (Rc::clone(&self.symbolic), Some(Rc::clone(&self.trace)));
        let (recorder, evaluator) = (Some(Rc::clone(&self.recorder)), Some(self.vm.evaluator()));
        let minds_writes = self.assumptions.undoing != Undoing::Nothing;
        let is_sampling = self.symbolic.borrow().is_sampling;
        self.runtime.lend(
            world,
            &Stage {
                trace,
                recorder,
                evaluator,
                is_sampling,
                minds_writes,
                ..Stage::unwatched(chance)
            },
        );
    }

    /// Gives the sandbox the world of the recorder's row, for a new segment. One with no miss is not kept.
    pub(super) fn begin(&mut self, miss: Option<Miss>) -> Run<'a> {
        if !self.runtime.is_lent_to(&self.trace) {
            self.lend(&self.experiment.world);
            self.loaded.clear();
        }
        let (run, recorder) = (self.runtime.lent(), &mut *self.recorder.borrow_mut());
        run.edit(|world| recorder.columns.load(world, &self.loaded, recorder.row()));
        recorder.row().clone_into(&mut self.loaded);
        recorder.begin(miss);
        run.begin_segment();
        self.vm.queries().script_work = 0;
        run
    }

    /// Ends a segment that has had so many numbers carried into it. Gives its cost, and the work of learning it.
    pub(super) fn end(&mut self, end: SegmentEnd, inherited: usize) -> Result<(Cost, u64), Abort> {
        let own = self.vm.take_cost();
        let cost = self.recorder.borrow_mut().end(end, inherited, own);
        self.recorder.borrow().row().clone_into(&mut self.loaded);
        let work = u64::from(own.work) + std::mem::take(&mut self.vm.queries().work);
        self.miscounted_rounds().map_or(Ok((cost, work)), Err)
    }

    /// A restart, if a round's number has been needed and may have been wrong.
    pub(super) fn miscounted_rounds(&self) -> Option<Abort> {
        let recorder = &mut *self.recorder.borrow_mut();
        recorder.has_read_round |= self.runtime.take_round_read();
        let is_wrong = recorder.has_read_round && recorder.has_merged_rounds;
        is_wrong.then(|| self.restart(|it| it.counts_rounds = true))
    }

    /// Runs the segment that has begun.
    pub(super) fn run(
        &mut self,
        from: &Control,
        answer: Option<Term>,
    ) -> Result<(Control, Option<PendingQuestion>), Abort> {
        let Control { step, results, phase } = from;
        let (step, run) = (*step, self.runtime.lent());
        let onward = |phase| Control { step, results: results.clone(), phase };
        match phase {
            Phase::Within(snapshot) => self.vm.thaw(snapshot, answer),
            _ => {
                self.vm.reset();
                let of_step = (self.assumptions.undoing == Undoing::OldValues).then(OldValues::new);
                run.scene().set_past(Past { of_step, ..Past::default() });
            }
        }
        run.scene().may_have_written.set(matches!(phase, Phase::Within(_)));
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
                    None => {
                        let is_wanted: &dyn Fn(&Arc<str>) -> bool =
                            &|name| self.tracker.wants_value(step, name);
                        self.vm.run_step(&bound.step, self.tracker.wants(step).then_some(is_wanted))
                    }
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
                    self.vm.clear_shelves();
                    return Ok((onward(Phase::Excused), None));
                }
                Pause::Done(None)
            }
            Ok(pause) => pause,
        };
        let within = |snapshot| onward(Phase::Within(Box::new(snapshot)));
        Ok(match pause {
            Pause::Asked(waiting) => {
                let is_for_player = match &waiting {
                    Waiting::Fork(fork) => matches!(fork.kind, ForkKind::Decision(_)),
                    other => matches!(other, Waiting::Advice(_)),
                };
                let (point, snapshot) = (self.vm.point(), self.vm.freeze(is_for_player));
                let waiting = match (waiting, planned) {
                    (Waiting::Advice(policy), Some(planned)) => {
                        let named = self.tracker.named(step, results);
                        let code = &planned.policies[policy].code;
                        Waiting::Fork(self.advise(&snapshot, code, &named)?)
                    }
                    (Waiting::Fork(fork), _) if is_for_player => {
                        self.hidden_dice(&snapshot).map_or(Ok(Waiting::Fork(fork)), Err)?
                    }
                    (waiting, _) => waiting,
                };
                (within(snapshot), Some(PendingQuestion { waiting, point }))
            }
            Pause::Yielded => (within(self.vm.freeze(false)), None),
            Pause::Verdict(holds) => self.complete(from, Completion::Condition(holds))?,
            Pause::Done(own) => self.complete(from, Completion::Step(own))?,
        })
    }

    fn complete(
        &mut self,
        from: &Control,
        how: Completion,
    ) -> Result<(Control, Option<PendingQuestion>), Abort> {
        self.vm.clear_shelves();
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
        snapshot: &Snapshot,
        policy: &Place,
        named: &Values,
    ) -> Result<Rc<Fork>, Abort> {
        self.vm.thaw(snapshot, None);
        let answer = self.vm.advise(policy, named).map_err(|problem| {
            let again = self.refinement().or_else(|| self.hidden_dice(snapshot));
            again.unwrap_or_else(|| problem.into())
        })?;
        let fork = self.symbolic.borrow_mut().deciders.fork_for(answer);
        Ok(fork.into())
    }

    /// The results and the asks that have been met.
    pub(super) fn encountered(&self) -> Encountered {
        Encountered {
            results: self.tracker.encountered.borrow().clone(),
            lacking: self.lacking.clone(),
            asks: self.symbolic.borrow().deciders.encountered.clone(),
            excused: self.excused.clone(),
        }
    }

    /// A step with its own faces or cards has no questions, so Rhai plays it whole.
    fn play_fixed(&mut self, planned: &Planned) -> Result<Pause, Problem> {
        self.runtime.lent().scene().read_all();
        let (run, before) = (self.runtime.lent(), self.runtime.lent().world());
        let work = self.runtime.work();
        let outcome = planned.apply(self.runtime, &before, &Stage::default());
        self.lend(&before);
        run.charge(self.runtime.work() - work);
        let Outcome { world, results, .. } = outcome?;
        for slot in world.differing_slots(&before) {
            run.scene().put(slot.clone(), world.at(&slot).map(Into::into));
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
        Abort::TooMuch(place.map(|place| Hotspot {
            place: Some(place),
            remedy: Some(Remedy::FewerDice),
            may_fit: false,
        }))
    }

    /// Puts the world back as it was before the step, if the problem is a refusal, and gives its reason.
    fn refused(&mut self, problem: Problem) -> Result<Rc<str>, Abort> {
        let scene = self.runtime.lent().scene();
        let past = std::mem::take(&mut *scene.past());
        let abort = match problem.cause {
            _ if let Some(abort) = self.refinement() => abort,
            Cause::Refusal
                if self.assumptions.undoing == Undoing::Nothing && scene.may_have_written.get() =>
            {
                self.restart(|it| it.undoing = Undoing::Flag)
            }
            Cause::Refusal if !past.is_incomplete => {
                past.of_step.into_iter().flatten().for_each(|(slot, old)| scene.put(slot, old));
                self.has_refused = true;
                return Ok(problem.message.into());
            }
            Cause::Refusal => self.restart(|it| it.undoing = Undoing::OldValues),
            Cause::Interrupt => problem.into(),
            Cause::TooMuchWork => self.too_much(self.vm.point()),
            Cause::Mistake if self.symbolic.borrow().has_open_hands => {
                let mut abstraction = self.symbolic.borrow().abstraction.clone();
                abstraction.close_hands(None);
                self.restart(|it| it.abstraction = abstraction)
            }
            _ if let Some(abort) = self.miscounted_rounds() => abort,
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
