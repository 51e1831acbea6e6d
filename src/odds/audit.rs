//! Rhai, run down a path that the machine has taken. It explains the machine's errors, and it
//! must agree with all that the machine found.

use super::automaton::{Automaton, State};
use super::reproduce::{fixed_for, with_dice};
use super::setback::{Assumptions, Setback};
use super::stretches::Stretches;
use super::tally::Ending;
use super::walk::{Finish, Route};
use crate::dice::Stream;
use crate::problem::{Cause, Problem};
use crate::sandbox::{Stage, is_too_many_rolls};
use crate::symbolic::{Knowledge, Retracing, Trail};
use crate::world::World;

/// An audit begins no further repeat after this much work.
const AUDIT_WORK: u64 = 300_000;
const AUDIT_MEMORY: usize = 32 << 20;
const AUDIT_REPEATS: u32 = 8;

fn disagreement(detail: &str) -> Problem {
    Problem::caused(Cause::Bug, format!("the odds engine and play disagree about {detail}"))
        .with_help("this is a bug in houserule and not in your rules; please report it, with this line and your ruleset")
}

impl Automaton<'_> {
    /// Takes one path at random with both executors, and may forget its controls on the way.
    /// Play's error for too many rolls is given back and not raised, since a loop that is only
    /// long can still be solved.
    pub fn audit(&mut self, number: u64) -> Result<Option<Problem>, Setback> {
        let (mut trail, experiment) = (Trail::new(), self.stretches.experiment);
        let mut state = State { control: self.start(), ..State::default() };
        let mut route = Route {
            most_repeats: experiment.repeats().min(AUDIT_REPEATS),
            most_work: self.meter.work + AUDIT_WORK,
            most_memory: AUDIT_MEMORY,
            trail: Some(&mut trail),
            peak_load: 0.0,
        };
        let finish = match self.walk(&mut state, &mut Stream::numbered(0, number), &mut route) {
            Err(Setback::Fault(fault)) if state.rolls > self.most_rolls => {
                return match self.explain(*fault, trail) {
                    Setback::Final(problem) if is_too_many_rolls(&problem) => Ok(Some(*problem)),
                    other => Err(other),
                };
            }
            Err(Setback::Fault(fault)) => return Err(self.explain(*fault, trail)),
            walked => walked?,
        };
        let repeats = finish.ending.repeats + u32::from(finish.ending.refusal.is_some());
        let (played, retracing) = self.retrace(trail, repeats);
        let ((mut world, played), found) = (played?, self.world(&state.row));
        if !self.stretches.assumptions.counts_rounds {
            world.round = world.round.and(found.round.or(world.round));
        }
        let is_whole = retracing.is_some_and(|it| !it.has_strayed && it.trail.len() == 0);
        let checks = [
            (is_whole, "the dice"),
            (played == finish, "the results"),
            (world == found, "the fields"),
        ];
        match checks.iter().find(|(holds, _)| !holds) {
            Some((_, detail)) => Err(disagreement(detail).into()),
            None => Ok(None),
        }
    }

    /// The error that play gives on a trail where the machine met a fault. Where it gives none,
    /// the machine may only have been kept from seeing a card.
    pub fn explain(&mut self, fault: Problem, trail: Trail) -> Setback {
        if let Err(setback) = self.retrace(trail, self.stretches.experiment.repeats()).0 {
            return setback;
        } else if fault.cause == Cause::Limit {
            return fault.into();
        }
        let mut detail = self.stretches.symbolic.borrow().detail.clone();
        match detail.name_cards(None) {
            true => Assumptions { detail, ..self.stretches.assumptions.clone() }.into(),
            false => disagreement(&format!("an error ({fault})")).into(),
        }
    }

    /// Plays in Rhai, with a trail's answers for as long as they last.
    pub fn retrace(
        &mut self,
        trail: Trail,
        repeats: u32,
    ) -> (Result<(World, Finish), Setback>, Option<Retracing>) {
        let Stretches { sandbox, experiment, ref symbolic, .. } = self.stretches;
        let (trail, stream) = (trail.into_iter(), Stream::new(0));
        symbolic.borrow_mut().retracing =
            Some(Retracing { trail, stream, has_strayed: false, clues: Vec::new() });
        let played = self.play(repeats);
        let retracing = symbolic.borrow_mut().retracing.take();
        let fixed = || {
            fixed_for(
                &symbolic.borrow().known.throws,
                &retracing.as_ref()?.clues,
                sandbox.ruleset(),
            )
        };
        let setback = |problem| {
            self.stretches
                .wanted()
                .unwrap_or_else(|| with_dice(problem, sandbox, experiment, fixed).into())
        };
        (played.map_err(setback), retracing)
    }

    fn play(&self, most_repeats: u32) -> Result<(World, Finish), Problem> {
        let Stretches { sandbox, experiment, ref symbolic, ref recorder, .. } = self.stretches;
        let stage = Stage::unwatched(symbolic.clone());
        let (mut world, mut results) = (experiment.world.clone(), None);
        let mut ending = Ending { repeats: 0, reached: false, refusal: None };
        while !ending.reached && ending.repeats < most_repeats {
            let first = if ending.repeats == 0 { 0 } else { experiment.given.len() };
            results = if ending.repeats == 0 { None } else { recorder.again(&results) };
            for (step, planned) in experiment.all_steps().enumerate().skip(first) {
                symbolic.borrow_mut().recall(&Knowledge::default());
                symbolic.borrow_mut().deciding.advised = planned.advised();
                let bound = sandbox
                    .read(&world, |run| planned.bound(run, recorder.named(step, &results)))?;
                match bound.apply(sandbox, &world, &stage) {
                    Ok(outcome) => {
                        (world, results) =
                            (outcome.world, recorder.after(step, &results, outcome.results).0)
                    }
                    Err(problem) if problem.is_refusal() && planned.member.is_some() => {
                        results = recorder.after(step, &results, None).0;
                    }
                    Err(problem) if problem.is_refusal() => {
                        let ending = Ending { refusal: Some(problem.message), ..ending };
                        return Ok((world, Finish { ending, results: None }));
                    }
                    Err(problem) => return Err(problem),
                }
            }
            ending.repeats += 1;
            ending.reached = match experiment.condition() {
                Some(code) => {
                    sandbox.read(&world, |run| run.holds(code, &recorder.named_at_end(&results)))?
                }
                None => experiment.until.is_none(),
            };
        }
        Ok((world, Finish { ending, results }))
    }
}
