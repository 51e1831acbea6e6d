//! Runs an experiment in the machine, one stretch at a time. A stretch ends at a question about
//! dice, at the end of a step, or where the machine yields.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use super::answer::Busiest;
use super::question::{Experiment, Planned, Until};
use super::rows::Rows;
use super::setback::{Assumptions, Setback};
use crate::chance::{Inquiry, Prober, Scales, Waiting};
use crate::machine::{Machine, Pause, Still, Whereabouts};
use crate::problem::{Cause, Problem};
use crate::sandbox::{OldValues, Past, Run, Sandbox, Stage, Trace};
use crate::step::{Outcome, Step};
use crate::world::{Values, World};

/// All of a state but its world.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Control {
    /// Among the given steps and then the others. The condition comes after the last.
    pub step: usize,
    pub results: Option<Rc<Values>>,
    pub phase: Phase,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Phase {
    Before,
    Within(Box<Still>),
    /// A repeat is over, and the condition does not hold.
    Lap,
    /// A repeat is about to begin.
    Again,
    /// With the reason, if a step was refused.
    Over(Option<Rc<str>>),
}

/// What a run has paused for, and where.
#[derive(Clone)]
pub(super) struct Asking {
    pub waiting: Waiting,
    pub whereabouts: Option<Whereabouts>,
}

pub(super) struct Stretches<'a> {
    pub sandbox: &'a Sandbox,
    pub experiment: &'a Experiment,
    pub machine: Machine<'a>,
    pub prober: Rc<RefCell<Prober>>,
    pub trace: Rc<RefCell<Trace>>,
    pub assumptions: Assumptions,
    /// The most work that any one stretch has taken.
    pub heaviest: u64,
    /// The row of the world that the sandbox has.
    loaded: Vec<u32>,
    has_read_round: bool,
    has_merged_rounds: bool,
    /// The positions of the last step that gives results, or of all its members if it is a group's.
    last_with_results: Range<usize>,
}

impl<'a> Stretches<'a> {
    pub fn new(
        sandbox: &'a Sandbox,
        experiment: &'a Experiment,
        scales: Scales,
        is_sampling: bool,
        assumptions: Assumptions,
    ) -> Self {
        let mut detail = assumptions.detail.clone();
        detail.names_cards = is_sampling || experiment.names_card_after_chance();
        let prober = Rc::new(RefCell::new(Prober::new(scales, detail, is_sampling)));
        let evals = experiment.all_steps().filter_map(|planned| match &planned.step {
            Step::Eval(code) => Some(code),
            _ => None,
        });
        let giving = experiment.all_steps().enumerate().filter(|(_, it)| it.step.gives_results());
        sandbox.take_round_read();
        Self {
            sandbox,
            experiment,
            machine: Machine::new(sandbox, Rc::clone(&prober), evals.chain(experiment.condition())),
            prober,
            trace: Rc::default(),
            assumptions,
            heaviest: 0,
            loaded: Vec::new(),
            has_read_round: false,
            has_merged_rounds: false,
            last_with_results: giving
                .last()
                .map_or(0..0, |(at, last)| at - last.member.unwrap_or(0)..at + 1),
        }
    }

    /// Whether each repeat gives results of its own, so that the last one's can be dropped.
    pub fn renews_results(&self) -> bool {
        self.last_with_results.end > self.experiment.given.len()
    }

    /// The control that follows one at the end of a repeat.
    pub fn again(&self, lap: &Control) -> Control {
        let results = lap.results.clone().filter(|_| !self.renews_results());
        Control { step: self.experiment.given.len(), results, phase: Phase::Again }
    }

    fn lend(&self, world: &World) {
        let (chance, trace) = (Rc::clone(&self.prober), Some(Rc::clone(&self.trace)));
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
            Phase::Within(still) => self.machine.thaw(still, answer),
            _ => {
                self.machine.reset();
                let of_step = self.assumptions.keeps_old_values.then(OldValues::new);
                run.scene().past.replace(Past { of_step, ..Past::default() });
            }
        }
        let (planned, wants_results) =
            (self.experiment.step(step), self.last_with_results.contains(&step));
        let pause = match (planned, self.experiment.condition()) {
            (Some(planned), _) if planned.fixed.is_some() => self.play_fixed(planned),
            (Some(planned), _) => self.machine.run_step(&planned.step, wants_results),
            (None, Some(code)) => {
                self.machine.run_condition(code, results.as_deref().unwrap_or(&Values::new()))
            }
            (None, None) => Ok(Pause::Verdict(true)),
        };
        let pause = match pause {
            Err(problem) => match self.refused(problem)? {
                _ if planned.is_some_and(|it| it.member.is_some()) => Pause::Done(None),
                over => return Ok((over, None)),
            },
            Ok(pause) => pause,
        };
        let mut within = || onward(Phase::Within(Box::new(self.machine.freeze())));
        Ok(match pause {
            Pause::Asked(waiting) => {
                (within(), Some(Asking { waiting, whereabouts: self.machine.whereabouts() }))
            }
            Pause::Yielded => (within(), None),
            Pause::Verdict(holds) => {
                (onward(if holds { Phase::Over(None) } else { Phase::Lap }), None)
            }
            Pause::Done(own) => {
                let results = match planned.filter(|_| wants_results) {
                    Some(planned) => planned.results(results.clone(), own),
                    None => results.clone(),
                };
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

    /// A step with its own faces or cards has no questions, so Rhai plays it whole.
    fn play_fixed(&mut self, planned: &Planned) -> Result<Pause, Problem> {
        let (run, before) = (self.sandbox.lent(), self.sandbox.lent().world());
        let work = self.sandbox.work();
        let outcome = planned.apply(self.sandbox, &before, &Stage::default());
        self.lend(&before);
        run.handle(self.sandbox.work() - work);
        run.scene().read_all();
        let Outcome { world, results, .. } = outcome?;
        for slot in world.differing_slots(&before) {
            run.scene().put(slot.clone(), world.at(&slot));
        }
        Ok(Pause::Done(results))
    }

    /// The setback of starting again, if a run has failed for want of detail.
    pub fn wanted(&self) -> Option<Setback> {
        let detail = self.prober.borrow_mut().wanted.take()?;
        Some(Assumptions { detail, ..self.assumptions.clone() }.into())
    }

    /// For dice with too many outcomes to list.
    pub fn too_much(&mut self, whereabouts: Option<Whereabouts>) -> Setback {
        let place = whereabouts.and_then(|at| self.machine.place(at));
        Setback::TooMuch(place.map(|place| Busiest { place, inquiry: Inquiry::Seed }))
    }

    /// Puts the world back as it was before the step, if the problem is a refusal.
    fn refused(&mut self, problem: Problem) -> Result<Control, Setback> {
        let scene = self.sandbox.lent().scene();
        let past = scene.past.take();
        let setback = match problem.cause {
            _ if let Some(setback) = self.wanted() => setback,
            Cause::Refusal if !past.is_incomplete => {
                past.of_step.into_iter().flatten().for_each(|(slot, old)| scene.put(slot, old));
                return Ok(Control {
                    step: 0,
                    results: None,
                    phase: Phase::Over(Some(problem.message.into())),
                });
            }
            Cause::Refusal => {
                Assumptions { keeps_old_values: true, ..self.assumptions.clone() }.into()
            }
            Cause::Interrupt => problem.into(),
            Cause::TooMuchWork => self.too_much(self.machine.whereabouts()),
            Cause::Mistake if self.prober.borrow().has_open_hands => {
                let mut detail = self.prober.borrow().detail.clone();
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
