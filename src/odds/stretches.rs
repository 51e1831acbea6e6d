//! Runs an experiment in the machine, one stretch at a time. A stretch ends at a question about
//! dice, at the end of a step, or where the machine yields.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use super::answer::{Busiest, Heard};
use super::control::{Asking, Control, Phase};
use super::question::{Experiment, Planned, Until};
use super::results::Recorder;
use super::rows::Rows;
use super::setback::{Assumptions, Setback};
use crate::problem::{Cause, Place, Problem};
use crate::sandbox::{OldValues, Past, Run, Stage, Trace};
use crate::spelling::fold;
use crate::step::{Outcome, Step};
use crate::symbolic::{DistributionCache, Fork, Inquiry, SymbolicChance, Waiting};
use crate::vm::Runtime;
use crate::vm::{Pause, Snapshot, Vm, Whereabouts};
use crate::world::{Name, Values, World};

pub(super) struct Stretches<'a> {
    pub sandbox: &'a Runtime,
    pub experiment: &'a Experiment,
    pub machine: Vm<'a>,
    pub symbolic: Rc<RefCell<SymbolicChance>>,
    pub trace: Rc<RefCell<Trace>>,
    pub assumptions: Assumptions,
    pub recorder: Recorder<'a>,
    /// The most work that any one stretch has taken.
    pub heaviest: u64,
    pub has_refused: bool,
    /// Each member of a group who has been refused, with the reason.
    excused: BTreeSet<(Name, String)>,
    /// The row of the world that the sandbox has.
    loaded: Vec<u32>,
    has_read_round: bool,
    has_merged_rounds: bool,
}

impl<'a> Stretches<'a> {
    pub fn new(
        sandbox: &'a Runtime,
        experiment: &'a Experiment,
        scales: DistributionCache,
        is_sampling: bool,
        assumptions: Assumptions,
    ) -> Self {
        let mut detail = assumptions.detail.clone();
        detail.names_cards = is_sampling || experiment.names_card_after_chance(sandbox.ruleset());
        let symbolic = Rc::new(RefCell::new(SymbolicChance::new(scales, detail, is_sampling)));
        let asks = experiment.goal.iter().flat_map(|goal| &goal.asks);
        symbolic.borrow_mut().deciding.solved = asks.map(|ask| fold(ask.text())).collect();
        let evals = experiment.all_steps().filter_map(|planned| match &planned.step {
            Step::Eval(code, _) => Some(code),
            _ => None,
        });
        let (typed, run) = (evals.chain(experiment.condition()), sandbox.lent());
        let policies = experiment.all_steps().flat_map(|planned| &planned.policies);
        let policies = policies.filter_map(|policy| run.compile_typed(&policy.code).ok());
        let watched: BTreeSet<String> = policies
            .flat_map(|it| it.usage.free_names().map(str::to_owned).collect::<Vec<_>>())
            .collect();
        sandbox.take_round_read();
        Self {
            sandbox,
            experiment,
            machine: Vm::new(sandbox, Rc::clone(&symbolic), typed, watched.into_iter().collect()),
            recorder: Recorder::new(experiment, run, assumptions.givers.clone()),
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

    /// The control that follows one at the end of a repeat.
    pub fn again(&self, lap: &Control) -> Control {
        let results = self.recorder.again(&lap.results);
        Control { step: self.experiment.given.len(), results, phase: Phase::Again }
    }

    fn lend(&self, world: &World) {
        let (chance, trace) = (Rc::clone(&self.symbolic), Some(Rc::clone(&self.trace)));
        self.sandbox.lend(world, &Stage { trace, ..Stage::unwatched(chance) });
    }

    /// Gives the sandbox the world of this row, for a new stretch.
    pub fn begin(&mut self, rows: &Rows, row: &[u32]) -> Run<'a> {
        if !self.sandbox.is_lent_to(&self.trace) {
            self.lend(&self.experiment.world);
            self.loaded.clear();
        }
        let run = self.sandbox.lent();
        run.edit(|world| rows.shift(world, &self.loaded, row));
        row.clone_into(&mut self.loaded);
        run.begin_stretch();
        run
    }

    /// Ends a stretch, and gives each slot that it wrote with its value's number.
    pub fn end(&mut self, rows: &mut Rows) -> Result<Vec<(u32, u32)>, Setback> {
        let (start, trace, mut writes) = (&self.experiment.world, self.trace.borrow(), Vec::new());
        self.sandbox.lent().edit(|world| {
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
        self.has_read_round |= self.sandbox.take_round_read();
        match self.has_read_round && self.has_merged_rounds {
            true => Err(Assumptions { counts_rounds: true, ..self.assumptions.clone() }.into()),
            false => Ok(writes),
        }
    }

    /// Runs the stretch that has begun.
    pub fn run(
        &mut self,
        from: &Control,
        answer: Option<i64>,
    ) -> Result<(Control, Option<Asking>), Setback> {
        let Control { step, results, phase } = from;
        let (step, run) = (*step, self.sandbox.lent());
        let onward = |phase| Control { step, results: results.clone(), phase };
        match phase {
            Phase::Within(snapshot) => self.machine.thaw(snapshot, answer),
            _ => {
                self.machine.reset();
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
                    false => planned.bound(run, self.recorder.named(step, results))?,
                };
                self.symbolic.borrow_mut().deciding.advised = planned.advised();
                match bound.fixed {
                    Some(_) => self.play_fixed(&bound),
                    None => self.machine.run_step(&bound.step, self.recorder.wants(step)),
                }
            }
            (None, Some(code)) => {
                self.machine.run_condition(code, || self.recorder.named(step, results))
            }
            // Only an experiment with no steps comes here, and it is over at once.
            (None, None) => Ok(Pause::Verdict(true)),
        };
        let pause = match pause {
            Err(problem) => {
                let reason = self.refused(problem)?;
                let Some(act) =
                    planned.filter(|it| it.member.is_some()).and_then(|it| it.step.act())
                else {
                    return Ok((
                        Control { step, results: None, phase: Phase::Over(Some(reason)) },
                        None,
                    ));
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
                let (whereabouts, mut snapshot) =
                    (self.machine.whereabouts(), self.machine.freeze());
                let waiting = match (waiting, planned) {
                    (Waiting::Advice(policy), Some(planned)) => {
                        let named = self.recorder.named(step, results);
                        Waiting::Fork(self.advise(
                            &mut snapshot,
                            &planned.policies[policy].code,
                            &named,
                        )?)
                    }
                    (Waiting::Fork(fork), _) if matches!(fork.inquiry, Inquiry::Decision(_)) => {
                        self.hidden_dice(&snapshot).map_or(Ok(Waiting::Fork(fork)), Err)?
                    }
                    (waiting, _) => waiting,
                };
                (within(snapshot), Some(Asking { waiting, whereabouts }))
            }
            Pause::Yielded => (within(self.machine.freeze()), None),
            Pause::Verdict(holds) => {
                (onward(if holds { Phase::Over(None) } else { Phase::Lap }), None)
            }
            Pause::Done(own) => {
                let (results, changes_meaning) = self.recorder.after(step, results, own);
                if changes_meaning {
                    let givers = self.recorder.givers.borrow().clone();
                    return Err(Assumptions { givers, ..self.assumptions.clone() }.into());
                }
                let is_last = self.experiment.step(step + 1).is_none();
                let phase = match &self.experiment.until {
                    None if is_last => Phase::Over(None),
                    Some(Until { condition: None, .. }) if is_last => Phase::Lap,
                    _ => Phase::Before,
                };
                (Control { step: step + 1, results, phase }, None)
            }
        })
    }

    /// The setback of starting again, if a script still holds dice that nobody has seen in full.
    fn hidden_dice(&self, snapshot: &Snapshot) -> Option<Setback> {
        Some(match self.symbolic.borrow_mut().detail_to_see(&snapshot.known).transpose()? {
            Ok(detail) => Assumptions { detail, ..self.assumptions.clone() }.into(),
            Err(error) => Problem::from(error).into(),
        })
    }

    /// Works out a policy for a script that has paused at an ask.
    fn advise(
        &mut self,
        snapshot: &mut Snapshot,
        policy: &Place,
        named: &Values,
    ) -> Result<Rc<Fork>, Setback> {
        self.machine.thaw(snapshot, None);
        let answer = self.machine.advise(policy, named).map_err(|problem| {
            let again = self.wanted().or_else(|| self.hidden_dice(snapshot));
            again.unwrap_or_else(|| problem.into())
        })?;
        let fork = self.symbolic.borrow_mut().deciding.fork_for(answer);
        snapshot.known.advice = Some(fork.answer(0));
        Ok(fork.into())
    }

    /// The results and the asks that have been met.
    pub fn heard(&self) -> Heard {
        Heard {
            results: self.recorder.heard.borrow().clone(),
            asks: self.symbolic.borrow().deciding.heard.clone(),
            excused: self.excused.clone(),
        }
    }

    /// A step with its own faces or cards has no questions, so Rhai plays it whole.
    fn play_fixed(&mut self, planned: &Planned) -> Result<Pause, Problem> {
        let (run, before) = (self.sandbox.lent(), self.sandbox.lent().world());
        let work = self.sandbox.work();
        let outcome = planned.apply(self.sandbox, &before, &Stage::default());
        self.lend(&before);
        run.charge(self.sandbox.work() - work);
        run.scene().read_all();
        let Outcome { world, results, .. } = outcome?;
        for slot in world.differing_slots(&before) {
            run.scene().put(slot.clone(), world.at(&slot));
        }
        Ok(Pause::Done(results))
    }

    /// The setback of starting again, if a run has failed for want of detail.
    pub fn wanted(&self) -> Option<Setback> {
        let detail = self.symbolic.borrow_mut().wanted.take()?;
        Some(Assumptions { detail, ..self.assumptions.clone() }.into())
    }

    /// For dice with too many outcomes to list.
    pub fn too_much(&mut self, whereabouts: Option<Whereabouts>) -> Setback {
        let place = whereabouts.and_then(|at| self.machine.place(at));
        Setback::TooMuch(place.map(|place| Busiest { place, inquiry: Inquiry::Seed }))
    }

    /// Puts the world back as it was before the step, if the problem is a refusal, and gives its reason.
    fn refused(&mut self, problem: Problem) -> Result<Rc<str>, Setback> {
        let scene = self.sandbox.lent().scene();
        let past = scene.past.take();
        let setback = match problem.cause {
            _ if let Some(setback) = self.wanted() => setback,
            Cause::Refusal if !past.is_incomplete => {
                past.of_step.into_iter().flatten().for_each(|(slot, old)| scene.put(slot, old));
                self.has_refused = true;
                return Ok(problem.message.into());
            }
            Cause::Refusal => {
                Assumptions { keeps_old_values: true, ..self.assumptions.clone() }.into()
            }
            Cause::Interrupt => problem.into(),
            Cause::TooMuchWork => self.too_much(self.machine.whereabouts()),
            Cause::Mistake if self.symbolic.borrow().has_open_hands => {
                let mut detail = self.symbolic.borrow().detail.clone();
                detail.close_hands(None);
                Assumptions { detail, ..self.assumptions.clone() }.into()
            }
            _ if self.has_merged_rounds && self.sandbox.take_round_read() => {
                Assumptions { counts_rounds: true, ..self.assumptions.clone() }.into()
            }
            _ => Setback::Fault(Box::new(problem)),
        };
        self.sandbox.take_back();
        Err(setback)
    }
}

impl Drop for Stretches<'_> {
    fn drop(&mut self) {
        if self.sandbox.is_lent_to(&self.trace) {
            self.sandbox.take_back();
        }
    }
}
