//! Rhai, run down a path that the VM has taken. It has the last word, and explains the VM's errors.

use super::abort::Abort;
use super::control::{Completion, Control, Finish, Phase};
use super::producers::unknown_name;
use super::reproduce::{fixed_for, with_dice};
use super::segments::SegmentRunner;
use crate::dice::Stream;
use crate::problem::{Cause, Place, Problem, did_you_mean, nearest};
use crate::sandbox::{Run, Stage};
use crate::symbolic::{Knowledge, Retracing, Trail};
use crate::world::{Name, Values, World};

pub(super) fn disagreement(detail: &str) -> Problem {
    Problem::caused(Cause::Bug, format!("the odds engine and play disagree about {detail}"))
        .with_help("this is a bug in houserule and not in your rules; please report it, with this line and your ruleset")
}

pub(crate) struct Oracle<'a>(pub(super) &'a SegmentRunner<'a>);

impl Oracle<'_> {
    /// The error that play gives on a trail where the VM met a fault. Where it gives none,
    /// the VM may only have been kept from seeing a card.
    pub fn explain(&self, fault: Problem, trail: Trail) -> Abort {
        let Self(runner) = self;
        if let Err(abort) = self.retrace(trail, runner.experiment.repeats()) {
            return abort;
        } else if fault.cause == Cause::Limit {
            return fault.into();
        }
        let mut abstraction = runner.symbolic.borrow().abstraction.clone();
        match abstraction.name_cards(None) {
            true => runner.restart(|it| it.abstraction = abstraction),
            false => disagreement(&format!("an error ({fault})")).into(),
        }
    }

    /// Plays with a trail's answers for as long as they last. Says too whether it asked just its questions.
    pub fn retrace(&self, trail: Trail, repeats: u32) -> Result<(World, Finish, bool), Abort> {
        let SegmentRunner { runtime, experiment, symbolic, .. } = self.0;
        let (trail, stream) = (trail.into_iter(), Stream::new(0));
        symbolic.borrow_mut().retracing =
            Some(Retracing { trail, stream, has_strayed: false, constraints: Vec::new() });
        let played = self.play(repeats);
        let retracing = symbolic.borrow_mut().retracing.take();
        let fixed = || {
            let constraints = &retracing.as_ref()?.constraints;
            fixed_for(&symbolic.borrow().known.throws, constraints, runtime.ruleset())
        };
        let (world, finish) = played.map_err(|problem| {
            let restart = self.0.refinement();
            restart.unwrap_or_else(|| with_dice(problem, runtime, experiment, fixed).into())
        })?;
        Ok((world, finish, retracing.is_some_and(|it| !it.has_strayed && it.trail.len() == 0)))
    }

    fn play(&self, most_repeats: u32) -> Result<(World, Finish), Problem> {
        let SegmentRunner { experiment, tracker, .. } = self.0;
        let (mut world, mut control, mut repeat) = (experiment.world.clone(), Control::START, 1);
        loop {
            control = match control.phase {
                Phase::RepeatEnd if repeat < most_repeats => {
                    repeat += 1;
                    control.next_repeat(tracker)
                }
                Phase::RepeatEnd | Phase::Over(_) => return Ok((world, control.finish(repeat))),
                _ => control.after(self.play_step(&control, &mut world)?, tracker).0,
            };
        }
    }

    /// A name that is unknown there may be a result which has yet to be given.
    fn is_finished(&self, run: Run<'_>, code: &Place, named: &Values) -> Result<bool, Problem> {
        run.holds(code, named).map_err(|problem| {
            let given = self.0.tracker.encountered.borrow();
            let Some(name) = unknown_name(run, code, &problem).filter(|_| !given.is_empty()) else {
                return problem;
            };
            match did_you_mean(&name, given.iter().filter(|it| **it != name)) {
                Some(help) => problem.with_help(help),
                None if nearest(&name, run.world().names().map(Name::as_str)).is_some() => problem,
                None => problem.with_help(format!(
                    "for a result that is given only sometimes, write `results.get(\"{name}\")`"
                )),
            }
        })
    }

    fn play_step(&self, control: &Control, world: &mut World) -> Result<Completion, Problem> {
        let SegmentRunner { runtime, experiment, symbolic, tracker, .. } = self.0;
        let named = tracker.named(control.step, &control.results);
        let Some(planned) = experiment.step(control.step) else {
            let holds = |code| runtime.read(world, |run| self.is_finished(run, code, &named));
            return experiment.condition().map_or(Ok(true), holds).map(Completion::Condition);
        };
        symbolic.borrow_mut().recall(&Knowledge::default());
        symbolic.borrow_mut().deciders.advised = planned.advised();
        let bound = runtime.read(world, |run| planned.bound(run, named))?;
        match bound.apply(runtime, world, &Stage::unwatched(symbolic.clone())) {
            Ok(outcome) => {
                *world = outcome.world;
                Ok(Completion::Step(outcome.results))
            }
            Err(problem) if !problem.is_refusal() => Err(problem),
            Err(_) if planned.member.is_some() => Ok(Completion::Step(None)),
            Err(problem) => Ok(Completion::Refused(problem.message.into())),
        }
    }
}
