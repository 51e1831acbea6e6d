//! Tries for exact odds, and starts again whenever it proves to have left something out.

use super::answer::{Busiest, Method, Odds, Subject};
use super::automaton::Automaton;
use super::best::{BestPlay, find_best};
use super::effort::{Effort, Meter};
use super::graph::Graph;
use super::parallel::Progress;
use super::question::Experiment;
use super::setback::{Assumptions, Setback};
use super::solver::{MOST_UNRESOLVED, Solver};
use super::stretches::Stretches;
use super::tally::untouched;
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

pub(super) enum Tried {
    Exact(Box<Odds>),
    /// With the question about dice that was most to blame.
    TooMuch(Option<Busiest>),
}

pub(super) fn of_steps(
    sandbox: &Runtime,
    experiment: &Experiment,
    effort: Effort,
    progress: Option<&Progress>,
) -> Result<Tried, Problem> {
    let (mut assumptions, start) = (Assumptions::default(), sandbox.work());
    loop {
        // Each start has the whole budget, so that one which is in vain costs no answer its exactness.
        if sandbox.work() - start > MOST_STARTS * effort.exact.max(LEAST_AUDIT) {
            return Ok(Tried::TooMuch(None));
        }
        let scales = DistributionCache::new(effort.for_dice()).cutting(effort.cut);
        let stretches = Stretches::new(sandbox, experiment, scales, false, assumptions);
        let automaton = Automaton::new(stretches, Meter::new(sandbox.interrupt(), progress));
        return match with_stack(|| try_once(automaton, effort)) {
            Ok(odds) => Ok(Tried::Exact(Box::new(odds))),
            Err(Setback::TooMuch(busiest)) => Ok(Tried::TooMuch(busiest)),
            Err(Setback::Final(problem)) if problem.cause == Cause::TooMuchWork => {
                Ok(Tried::TooMuch(None))
            }
            Err(Setback::Fault(problem) | Setback::Final(problem)) => Err(*problem),
            Err(Setback::Assumed(weaker)) => {
                assumptions = *weaker;
                continue;
            }
        };
    }
}

/// One path is audited first, which finds most errors and any runaway script at once.
fn try_once(mut automaton: Automaton<'_>, effort: Effort) -> Result<Odds, Setback> {
    automaton.meter.limit = effort.exact.max(LEAST_AUDIT);
    let endless = automaton.audit(0)?;
    automaton.meter.limit = if endless.is_some() { effort.exact / 10 } else { effort.exact };
    let mut solver = Solver::new(Graph::new(automaton, effort.states));
    match (solve(&mut solver, effort.cut), endless) {
        (Err(Setback::TooMuch(_)), Some(problem)) => Err(problem.into()),
        (Ok(_), Some(problem)) if !solver.has_cycles => Err(problem.into()),
        (Err(Setback::TooMuch(None)), _) => Err(Setback::TooMuch(solver.graph.busiest())),
        (play, _) => {
            Ok(Odds { play: play?, frontier: solver.graph.frontier(), ..odds(solver, effort)? })
        }
    }
}

fn solve(solver: &mut Solver<'_>, cut: f64) -> Result<Option<BestPlay>, Setback> {
    let experiment = solver.graph.automaton.stretches.experiment;
    let best =
        experiment.goal.as_ref().map(|goal| find_best(&mut solver.graph, goal)).transpose()?;
    let (play, schedule) = best.unzip();
    solver.solve(schedule.as_ref(), cut)?;
    // What is negligible beside the whole may not be beside the part that a filter keeps.
    let is_rough =
        |solver: &Solver<'_>| solver.unresolved >= MOST_UNRESOLVED * solver.tally.total();
    if let Some(filter) =
        experiment.filter.as_ref().filter(|_| solver.tally.total() > 0.0 && is_rough(solver))
    {
        solver.solve(schedule.as_ref(), cut * solver.tally.total())?;
        if is_rough(solver) && solver.unresolved < MOST_UNRESOLVED {
            let problem = Problem::new("this happens too rarely for exact odds");
            let help = "set it up with `given`, or with `dice=`, in place of waiting for it";
            return Err(problem.with_help(help).at(filter.clone()).into());
        }
    }
    Ok(play)
}

fn odds(solver: Solver<'_>, effort: Effort) -> Result<Odds, Setback> {
    let Solver { mut graph, mut tally, finishes, unresolved, .. } = solver;
    let automaton = &mut graph.automaton;
    let fits = match finishes.add_to(&mut tally, automaton) {
        Err(Setback::TooMuch(_)) => false,
        added => added.map(|()| tally.memory <= effort.memory)?,
    };
    if !fits || unresolved >= MOST_UNRESOLVED {
        return Err(Setback::TooMuch(graph.busiest()));
    }
    automaton.meter.limit = u64::MAX;
    for number in (1..=2).filter(|_| graph.edges.len() > WORTH_AUDITING) {
        automaton.audit(number)?;
    }
    graph.check_limits()?;
    let Stretches { sandbox, experiment, .. } = graph.automaton.stretches;
    let usual = |subject: &Subject| untouched(sandbox, &experiment.world, subject);
    Ok(tally.finish(Method::Exact, unresolved, experiment.repeats(), usual)?)
}
