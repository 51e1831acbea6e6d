//! Exact odds: the chance of each state is carried through the graph of states, a repeat at a time.

use super::answer::{Busiest, FieldOdds, Method, Odds, Subject};
use super::automaton::Automaton;
use super::effort::{Effort, Meter};
use super::finishes::Finishes;
use super::flow::{Flow, Sink};
use super::graph::{Graph, NodeId, NodeRole};
use super::parallel::Progress;
use super::question::Experiment;
use super::setback::{Assumptions, Setback};
use super::stretches::Stretches;
use super::tally::{Ending, Tally, untouched};
use crate::chance::{ChanceError, Scales};
use crate::dice::{Expression, OddsError, Work};
use crate::problem::{Cause, Problem};
use crate::sandbox::{Sandbox, with_stack};
use crate::world::Value;

/// Repeats stop once less than this is still going, and so does the growth of one repeat.
const NEGLIGIBLE: f64 = 1e-13;
/// The most chance that an exact answer may leave unresolved.
const MOST_UNRESOLVED: f64 = 1e-9;
/// A graph with more edges than this has more of its paths audited.
const WORTH_AUDITING: usize = 2_000;
/// However small the budget, the first path may take enough work to meet the limits of play.
const LEAST_AUDIT: u64 = 1_200_000_000;
/// How many budgets may go on starts that prove to have left something out.
const MOST_STARTS: u64 = 2;

pub(super) enum Attempt {
    Exact(Odds),
    /// With the question about dice that was most to blame.
    TooMuch(Option<Busiest>),
}

/// The total, and how often each symbol shows.
pub(super) fn of_dice(dice: &Expression, effort: Effort) -> Result<Attempt, Problem> {
    let (mut work, mut fields, mut unresolved) =
        (Work::new(effort.for_dice()), Vec::new(), 0.0_f64);
    let total = dice.has_total().then(|| ("result".into(), dice.clone()));
    let symbols = dice.symbols().into_iter().map(|symbol| (symbol.clone(), dice.counting(&symbol)));
    for (name, dice) in total.into_iter().chain(symbols) {
        let totals = match dice.distribution(&mut work) {
            Err(OddsError::TooMuchWork) => return Ok(Attempt::TooMuch(None)),
            totals => totals.map_err(ChanceError::from)?,
        };
        let values = totals.iter().map(|(total, chance)| (Value::Number(total), chance));
        if values.len() * size_of::<(Value, f64)>() > effort.memory {
            return Ok(Attempt::TooMuch(None));
        }
        let subject = Subject::Result(name);
        fields.push(FieldOdds {
            name: subject.to_string(),
            subject,
            minor: false,
            values: values.collect(),
        });
        unresolved = unresolved.max(totals.unresolved());
    }
    fields.sort_by(|one, other| one.subject.cmp(&other.subject));
    Ok(Attempt::Exact(Odds {
        method: Method::Exact,
        unresolved,
        fields,
        refusals: Vec::new(),
        cut_short: None,
    }))
}

pub(super) fn of_steps(
    sandbox: &Sandbox,
    experiment: &Experiment,
    effort: Effort,
    progress: Option<&Progress>,
) -> Result<Attempt, Problem> {
    let (mut assumptions, start) = (Assumptions::default(), sandbox.work());
    loop {
        // Each start has the whole budget, so that one which is in vain costs no answer its exactness.
        if sandbox.work() - start > MOST_STARTS * effort.exact.max(LEAST_AUDIT) {
            return Ok(Attempt::TooMuch(None));
        }
        let stretches =
            Stretches::new(sandbox, experiment, Scales::new(effort.for_dice()), false, assumptions);
        let automaton = Automaton::new(stretches, Meter::new(sandbox.interrupt(), progress));
        return match with_stack(|| attempt(automaton, effort)) {
            Ok(odds) => Ok(Attempt::Exact(odds)),
            Err(Setback::TooMuch(busiest)) => Ok(Attempt::TooMuch(busiest)),
            Err(Setback::Final(problem)) if problem.cause == Cause::TooMuchWork => {
                Ok(Attempt::TooMuch(None))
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
fn attempt(mut automaton: Automaton<'_>, effort: Effort) -> Result<Odds, Setback> {
    automaton.meter.limit = effort.exact.max(LEAST_AUDIT);
    let endless = automaton.audit(0)?;
    automaton.meter.limit = if endless.is_some() { effort.exact / 10 } else { effort.exact };
    let (graph, (tally, finishes)) = (Graph::new(automaton, effort.states), Default::default());
    let mut solver = Solver { graph, flow: Flow::new(false), tally, finishes, unresolved: 0.0 };
    match (solver.solve(), endless) {
        (Err(Setback::TooMuch(_)), Some(problem)) => Err(problem.into()),
        (Ok(()), Some(problem)) if !solver.flow.has_cycles => Err(problem.into()),
        (Err(Setback::TooMuch(None)), _) => Err(Setback::TooMuch(solver.graph.busiest())),
        (solved, _) => solved.and_then(|()| solver.odds(effort)),
    }
}

struct Solver<'a> {
    graph: Graph<'a>,
    flow: Flow,
    tally: Tally,
    finishes: Finishes,
    unresolved: f64,
}

impl Solver<'_> {
    fn odds(mut self, effort: Effort) -> Result<Odds, Setback> {
        let heavy = self.graph.heavy.map(|(node, pick)| self.graph.trail(node, pick));
        let automaton = &mut self.graph.automaton;
        let fits = match self.finishes.add_to(&mut self.tally, automaton) {
            Err(Setback::TooMuch(_)) => false,
            added => added.map(|()| self.tally.memory <= effort.memory)?,
        };
        if !fits || self.unresolved >= MOST_UNRESOLVED {
            return Err(Setback::TooMuch(self.graph.busiest()));
        }
        automaton.meter.limit = u64::MAX;
        for number in (1..=2).filter(|_| self.graph.edges.len() > WORTH_AUDITING) {
            automaton.audit(number)?;
        }
        if let Some(trail) = heavy {
            automaton.retrace(trail, 1).0?;
        }
        let Stretches { sandbox, experiment, .. } = automaton.stretches;
        let usual = |subject: &Subject| untouched(sandbox, &experiment.world, subject);
        Ok(self.tally.finish(Method::Exact, self.unresolved, experiment.repeats(), usual)?)
    }

    fn solve(&mut self) -> Result<(), Setback> {
        let experiment = self.graph.automaton.stretches.experiment;
        let tolerance = NEGLIGIBLE.min(MOST_UNRESOLVED / 100.0 / f64::from(experiment.repeats()));
        let (mut entering, mut ended) = (vec![(0, 1.0)], Vec::new());
        for repeat in 1..=experiment.repeats() {
            let (mut going, mut reached) = (Vec::new(), 0.0);
            let arrivals = self.repeat(&entering, tolerance)?;
            ended.resize(self.graph.len(), 0.0);
            for (sink, chance) in arrivals {
                match sink {
                    Sink::Node(node) if self.graph.role(node) == NodeRole::Again => {
                        going.push((node, chance))
                    }
                    Sink::Node(node) if self.graph.role(node) == NodeRole::Over => {
                        ended[node as usize] += chance;
                        match self.graph.automaton.ending(self.graph.state(node).0, repeat) {
                            Ending { reached: true, .. } => reached += chance,
                            refused => self.tally.add_ending(experiment, refused, chance),
                        }
                    }
                    Sink::Trap(node) => {
                        let (fault, trail) =
                            (Problem::new("this loop never ends"), self.graph.trail(node, 0));
                        return Err(self.graph.automaton.explain(fault, trail));
                    }
                    _ => self.unresolved += chance,
                }
            }
            if reached > 0.0 {
                self.tally.add_ending(
                    experiment,
                    Ending { repeats: repeat, reached: true, refusal: None },
                    reached,
                );
            }
            let left: f64 = going.iter().map(|(_, chance)| chance).sum();
            if repeat == experiment.repeats() && !going.is_empty() {
                self.tally.add_ending(
                    experiment,
                    Ending { repeats: repeat, reached: false, refusal: None },
                    left,
                );
                self.cut_short(&entering, &going)?;
            } else if left < NEGLIGIBLE {
                self.unresolved += left;
                break;
            }
            entering = going;
        }
        for (node, chance) in (0..).zip(ended).filter(|(_, chance)| *chance > 0.0) {
            let (control, row) = self.graph.state(node);
            self.finishes.add_row(row, chance);
            self.finishes.add_results(&self.graph.automaton.control(control).results, chance);
        }
        Ok(())
    }

    /// Pours one repeat, growing the graph until no more than `tolerance` is stuck at its edge.
    fn repeat(
        &mut self,
        entering: &[(NodeId, f64)],
        tolerance: f64,
    ) -> Result<Vec<(Sink, f64)>, Setback> {
        let mut seeds: Vec<_> =
            entering.iter().copied().filter(|(it, _)| !self.graph.is_expanded(*it)).collect();
        let total =
            |chances: &[(NodeId, f64)]| chances.iter().map(|(_, chance)| chance).sum::<f64>();
        let (mut floor, mut least) = (tolerance * total(&seeds), 0);
        loop {
            self.graph.grow(&seeds, floor, least)?;
            let arrivals = self.flow.pour(&mut self.graph, entering)?;
            let stuck = arrivals.iter().filter_map(|(sink, chance)| match sink {
                Sink::Node(node) if self.graph.is_inner(*node) => Some((*node, *chance)),
                _ => None,
            });
            seeds = stuck.collect();
            if total(&seeds) <= 10.0 * tolerance {
                return Ok(arrivals);
            }
            // A cycle carries chance further than growth can tell, so growth is forced for a while.
            let slight = tolerance / seeds.len() as f64;
            seeds.retain(|(_, chance)| *chance > slight);
            (floor, least) = (tolerance, self.graph.edges.len() * 3 / 2);
        }
    }

    /// Ends the branches that are still going after the last repeat. States between repeats have
    /// forgotten their results, so that repeat is poured once more to find them.
    fn cut_short(
        &mut self,
        entering: &[(NodeId, f64)],
        going: &[(NodeId, f64)],
    ) -> Result<(), Setback> {
        for (node, chance) in going {
            self.finishes.add_row(self.graph.state(*node).1, *chance);
        }
        let has_cycles = self.flow.has_cycles;
        self.flow = Flow::new(true);
        for (sink, chance) in self.flow.pour(&mut self.graph, entering)? {
            if let Sink::Lap(control) = sink {
                self.finishes.add_results(&self.graph.automaton.control(control).results, chance);
            }
        }
        self.flow.has_cycles |= has_cycles;
        Ok(())
    }
}
