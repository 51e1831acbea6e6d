//! Carries the chance of each state through the graph, a repeat at a time, to where branches end.

use super::best::Schedule;
use super::finishes::Finishes;
use super::flow::{Flow, Laps, Sink};
use super::graph::{Graph, NONE, NodeId, NodeRole};
use super::setback::Setback;
use super::tally::{Ending, Tally};
use crate::problem::Problem;

/// Repeats stop once less than this is still going, and so does the growth of one repeat.
const NEGLIGIBLE: f64 = 1e-13;
/// The most chance that an exact answer may leave unresolved.
pub(super) const MOST_UNRESOLVED: f64 = 1e-9;

pub(super) struct Solver<'a> {
    pub graph: Graph<'a>,
    pub tally: Tally,
    pub finishes: Finishes,
    pub unresolved: f64,
    pub has_cycles: bool,
    flow: Flow,
    /// By node, whether a branch that ends there counts, once that is known.
    verdicts: Vec<Option<bool>>,
}

impl<'a> Solver<'a> {
    pub fn new(graph: Graph<'a>) -> Self {
        let (tally, finishes, unresolved, has_cycles, verdicts) = Default::default();
        Self {
            graph,
            tally,
            finishes,
            unresolved,
            has_cycles,
            flow: Flow::new(Laps::Passed),
            verdicts,
        }
    }

    /// Starts afresh, with the graph as far as it has grown. What is negligible is so beside `scale`.
    pub fn solve(&mut self, schedule: Option<&Schedule>, scale: f64) -> Result<(), Setback> {
        let experiment = self.graph.automaton.stretches.experiment;
        (self.tally, self.finishes, self.unresolved) = Default::default();
        self.tally.passed_over = experiment.filter.as_ref().map(|_| 0.0);
        self.flow = Flow::new(Laps::Passed);
        let tolerance =
            scale * NEGLIGIBLE.min(MOST_UNRESOLVED / 100.0 / f64::from(experiment.repeats()));
        let (mut entering, mut ended) = (vec![(0, 1.0)], Vec::new());
        for repeat in 1..=experiment.repeats() {
            if schedule.is_some_and(|schedule| schedule.decide(&mut self.graph, repeat)) {
                self.flow = Flow::new(Laps::Passed);
            }
            let arrivals = self.repeat(&entering, tolerance)?;
            self.has_cycles |= self.flow.has_cycles;
            ended.resize(self.graph.len(), 0.0);
            let going = self.sort_out(arrivals, repeat, &mut ended)?;
            let left: f64 = going.iter().map(|(_, chance)| chance).sum();
            if repeat == experiment.repeats() && !going.is_empty() {
                self.cut_short(&entering, &going)?;
            } else if left < scale * NEGLIGIBLE {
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

    /// Counts the branches that end in a repeat, and gives those that go on.
    fn sort_out(
        &mut self,
        arrivals: Vec<(Sink, f64)>,
        repeat: u32,
        ended: &mut [f64],
    ) -> Result<Vec<(NodeId, f64)>, Setback> {
        let experiment = self.graph.automaton.stretches.experiment;
        let (mut going, mut reached) = (Vec::new(), 0.0);
        for (sink, chance) in arrivals {
            match sink {
                Sink::Node(node) if self.graph.role(node) == NodeRole::Again => {
                    going.push((node, chance))
                }
                Sink::Node(node) if self.graph.role(node) == NodeRole::Over => {
                    let ending = self.graph.automaton.ending(self.graph.state(node).0, repeat);
                    if experiment.filter.is_some() && !self.counts(node, &ending)? {
                        self.tally.pass_over(chance);
                        continue;
                    }
                    ended[node as usize] += chance;
                    match ending {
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
        Ok(going)
    }

    fn counts(&mut self, node: NodeId, ending: &Ending) -> Result<bool, Setback> {
        self.verdicts.resize(self.graph.len(), None);
        if let Some(verdict) = self.verdicts[node as usize] {
            return Ok(verdict);
        }
        let (results, row) = self.graph.outcome(self.graph.state(node).0, node);
        let verdict = self.graph.automaton.passes(ending, &results, &row)?;
        Ok(*self.verdicts[node as usize].insert(verdict))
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
        let experiment = self.graph.automaton.stretches.experiment;
        let ending = Ending { repeats: experiment.repeats(), reached: false, refusal: None };
        let laps = if experiment.filter.is_some() { Laps::ByState } else { Laps::ByResults };
        let (mut rows, mut left) =
            (if laps == Laps::ByState { Vec::new() } else { going.to_vec() }, 0.0);
        for (sink, chance) in Flow::new(laps).pour(&mut self.graph, entering)? {
            let Sink::Lap(control, node) = sink else { continue };
            if node != NONE {
                let (results, row) = self.graph.outcome(control, node);
                if !self.graph.automaton.passes(&ending, &results, &row)? {
                    self.tally.pass_over(chance);
                    continue;
                }
                rows.push((node, chance));
            }
            self.finishes.add_results(&self.graph.automaton.control(control).results, chance);
        }
        for (node, chance) in rows {
            self.finishes.add_row(self.graph.state(node).1, chance);
            left += chance;
        }
        if left > 0.0 {
            self.tally.add_ending(experiment, ending, left);
        }
        Ok(())
    }
}
