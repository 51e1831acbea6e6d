//! Tries for exact odds, and starts again whenever it proves to have left something out.

use super::propagation::{MOST_UNRESOLVED, Propagation};
use crate::odds::answer::{Hotspot, Method, Odds, Subject, untouched};
use crate::odds::explore::StateSpace;
use crate::odds::generator::{Abort, Assumptions, Oversight, SegmentRunner, StateGenerator, audit};
use crate::odds::policy::{BestPlay, find_best};
use crate::odds::question::{Effort, Experiment};
use crate::problem::{Cause, Problem};
use crate::sandbox::with_stack;
use crate::symbolic::DistributionCache;
use crate::vm::Runtime;

/// A graph with more edges than this has more of its paths audited.
const WORTH_AUDITING: usize = 2_000;
/// However small the budget, the first path may take enough work to meet the limits of play.
const LEAST_AUDIT: u64 = 1_200_000_000;
/// How many budgets may go on starts that prove to have left something out.
const MOST_STARTS: u64 = 2;

pub(crate) enum ExactOutcome {
    Exact(Box<Odds>),
    /// With the question about dice that was most to blame.
    TooMuch(Option<Hotspot>),
}

pub(crate) fn of_steps(
    runtime: &Runtime,
    experiment: &Experiment,
    effort: Effort,
    oversight: Oversight<'_>,
) -> Result<ExactOutcome, Problem> {
    let (mut assumptions, start) = (Assumptions::default(), runtime.work());
    loop {
        // Each start has the whole budget, so that one which is in vain costs no answer its exactness.
        if runtime.work() - start > MOST_STARTS * effort.exact.max(LEAST_AUDIT) {
            return Ok(ExactOutcome::TooMuch(None));
        }
        let cache = DistributionCache::new(effort.for_dice(), effort.cut);
        let runner = SegmentRunner::new(runtime, experiment, cache, false, assumptions);
        let generator = StateGenerator::new(runner, oversight);
        return match with_stack(|| try_once(generator, effort)) {
            Ok(odds) => Ok(ExactOutcome::Exact(Box::new(odds))),
            Err(Abort::TooMuch(hotspot)) => Ok(ExactOutcome::TooMuch(hotspot)),
            Err(Abort::Final(problem)) if problem.cause == Cause::TooMuchWork => {
                Ok(ExactOutcome::TooMuch(None))
            }
            Err(Abort::Fault(problem) | Abort::Final(problem)) => Err(*problem),
            Err(Abort::Restart(weaker)) => {
                assumptions = *weaker;
                continue;
            }
        };
    }
}

/// One path is audited first, which finds most errors and any runaway script at once.
fn try_once(mut generator: StateGenerator<'_>, effort: Effort) -> Result<Odds, Abort> {
    generator.meter.limit = effort.exact.max(LEAST_AUDIT);
    let endless = audit(&mut generator, 0)?;
    generator.meter.limit = if endless.is_some() { effort.exact / 10 } else { effort.exact };
    let mut propagation = Propagation::new(StateSpace::new(generator, effort.states));
    match (solve(&mut propagation, effort.cut), endless) {
        (Err(Abort::TooMuch(_)), Some(problem)) => Err(problem.into()),
        (Ok(_), Some(problem)) if !propagation.has_cycles => Err(problem.into()),
        (Err(Abort::TooMuch(None)), _) => Err(Abort::TooMuch(Some(propagation.space.hotspot()))),
        (play, _) => Ok(Odds {
            play: play?,
            frontier: propagation.space.frontier(),
            ..odds(propagation, effort)?
        }),
    }
}

fn solve(propagation: &mut Propagation<'_>, cut: f64) -> Result<Option<BestPlay>, Abort> {
    let experiment = propagation.space.generator.experiment;
    let best =
        experiment.goal.as_ref().map(|goal| find_best(&mut propagation.space, goal)).transpose()?;
    let (play, answers) = best.unzip();
    propagation.solve(answers.as_ref(), cut)?;
    // What is negligible beside the whole may not be beside the part that a filter keeps.
    let is_rough = |propagation: &Propagation<'_>| {
        propagation.unresolved >= MOST_UNRESOLVED * propagation.tally.total()
    };
    if let Some(filter) = &experiment.filter
        && propagation.tally.total() > 0.0
        && is_rough(propagation)
    {
        propagation.solve(answers.as_ref(), cut * propagation.tally.total())?;
        if is_rough(propagation) && propagation.unresolved < MOST_UNRESOLVED {
            let problem = Problem::new("this happens too rarely for exact odds");
            let help = "set it up with `given`, or with `dice=`, in place of waiting for it";
            return Err(problem.with_help(help).at(filter.clone()).into());
        }
    }
    Ok(play)
}

fn odds(propagation: Propagation<'_>, effort: Effort) -> Result<Odds, Abort> {
    let Propagation { mut space, mut tally, endings, unresolved, solver, .. } = propagation;
    let generator = &mut space.generator;
    let fits = match endings.add_to(&mut tally, generator) {
        Err(Abort::TooMuch(_)) => false,
        added => added.map(|()| tally.memory <= effort.memory)?,
    };
    if !fits || unresolved >= MOST_UNRESOLVED {
        return Err(Abort::TooMuch(Some(space.hotspot())));
    }
    generator.meter.limit = u64::MAX;
    if space.graph.edge_count() > WORTH_AUDITING {
        (1..=2).try_for_each(|number| audit(generator, number).map(drop))?;
    }
    space.check_limits(solver.into_components())?;
    let StateGenerator { runtime, experiment, .. } = space.generator;
    let usual = |subject: &Subject| untouched(runtime, &experiment.world, subject);
    Ok(tally.finish(Method::Exact, unresolved, experiment.repeats(), usual)?)
}
