//! Carries the chance of each state through the graph, a repeat at a time, to where branches end.

use crate::odds::answer::{Ending, Endings, Tally};
use crate::odds::explore::StateSpace;
use crate::odds::generator::Abort;
use crate::odds::policy::BestAnswers;
use crate::odds::solve::{EndsBy, NONE, NodeId, NodeKind, Sink, TransientSolver, total_chance};
use crate::problem::Problem;

/// Repeats stop once less than this is still going, and so does the growth of one repeat.
const NEGLIGIBLE: f64 = 1e-13;
/// The most chance that an exact answer may leave unresolved.
pub(super) const MOST_UNRESOLVED: f64 = 1e-9;

pub(super) struct Propagation<'a> {
    pub space: StateSpace<'a>,
    pub tally: Tally,
    pub endings: Endings,
    pub unresolved: f64,
    pub has_cycles: bool,
    pub solver: TransientSolver,
    /// By node, whether a branch that ends there counts, once that is known.
    verdicts: Vec<Option<bool>>,
}

impl<'a> Propagation<'a> {
    pub fn new(space: StateSpace<'a>) -> Self {
        let (tally, endings, unresolved, has_cycles, verdicts) = Default::default();
        let solver = TransientSolver::new(EndsBy::Target);
        Self { space, tally, endings, unresolved, has_cycles, solver, verdicts }
    }

    /// Starts afresh, with the graph as far as it has grown. What is negligible is so beside `scale`.
    pub fn solve(&mut self, best: Option<&BestAnswers>, scale: f64) -> Result<(), Abort> {
        let experiment = self.space.generator.experiment;
        (self.tally, self.endings, self.unresolved) =
            (Tally::of(experiment), Endings::default(), 0.0);
        self.solver = TransientSolver::new(EndsBy::Target);
        let tolerance =
            scale * NEGLIGIBLE.min(MOST_UNRESOLVED / 100.0 / f64::from(experiment.repeats()));
        let (mut entering, mut ended) = (vec![(0, 1.0)], Vec::new());
        for repeat in 1..=experiment.repeats() {
            if best.is_some_and(|best| best.apply(&mut self.space.graph, repeat)) {
                self.solver = TransientSolver::new(EndsBy::Target);
            }
            let arrivals = self.repeat(&entering, tolerance)?;
            self.has_cycles |= self.solver.has_cycles();
            ended.resize(self.space.graph.len(), 0.0);
            let going = self.sort_out(arrivals, repeat, &mut ended)?;
            let left = total_chance(&going);
            if repeat == experiment.repeats() && !going.is_empty() {
                self.cut_short(&entering, &going)?;
            } else if left < scale * NEGLIGIBLE {
                self.unresolved += left;
                break;
            }
            entering = going;
        }
        for (node, chance) in (0..).zip(ended).filter(|(_, chance)| *chance > 0.0) {
            self.endings.add_row(self.space.state(node).1, chance);
            self.endings.add_results(&self.space.control(node).results, chance);
        }
        Ok(())
    }

    /// Counts the branches that end in a repeat, and gives those that go on.
    fn sort_out(
        &mut self,
        arrivals: Vec<(Sink, f64)>,
        repeat: u32,
        ended: &mut [f64],
    ) -> Result<Vec<(NodeId, f64)>, Abort> {
        let experiment = self.space.generator.experiment;
        let (mut going, mut reached) = (Vec::new(), 0.0);
        for (sink, chance) in arrivals {
            match sink {
                Sink::Node(node) if self.space.graph.kind(node) == NodeKind::RepeatStart => {
                    going.push((node, chance))
                }
                Sink::Node(node) if self.space.graph.kind(node) == NodeKind::Terminal => {
                    let ending = self.space.control(node).ending(repeat);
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
                        (Problem::new("this loop never ends"), self.space.trail(node, Some(0)));
                    return Err(self.space.generator.oracle().explain(fault, trail));
                }
                _ => self.unresolved += chance,
            }
        }
        if reached > 0.0 {
            let ending = Ending { repeats: repeat, reached: true, refusal: None };
            self.tally.add_ending(experiment, ending, reached);
        }
        Ok(going)
    }

    fn counts(&mut self, node: NodeId, ending: &Ending) -> Result<bool, Abort> {
        self.verdicts.resize(self.space.graph.len(), None);
        if let Some(verdict) = self.verdicts[node as usize] {
            return Ok(verdict);
        }
        let (results, row) = self.space.outcome(self.space.state(node).0, node);
        let verdict = self.space.generator.passes(ending, &results, &row)?;
        Ok(*self.verdicts[node as usize].insert(verdict))
    }

    /// Solves one repeat, growing the graph until no more than `tolerance` is stuck at its edge.
    fn repeat(
        &mut self,
        entering: &[(NodeId, f64)],
        tolerance: f64,
    ) -> Result<Vec<(Sink, f64)>, Abort> {
        let mut seeds: Vec<_> =
            entering.iter().copied().filter(|(it, _)| !self.space.graph.is_expanded(*it)).collect();
        let (mut floor, mut least) = (tolerance * total_chance(&seeds), 0);
        loop {
            self.space.grow(&seeds, floor, least)?;
            let arrivals = self.solver.propagate(
                &self.space.graph,
                entering,
                &mut self.space.generator.meter,
            )?;
            let stuck = arrivals.iter().filter_map(|(sink, chance)| match sink {
                Sink::Node(node) if self.space.graph.is_inner(*node) => Some((*node, *chance)),
                _ => None,
            });
            seeds = stuck.collect();
            if total_chance(&seeds) <= 10.0 * tolerance {
                return Ok(arrivals);
            }
            // A cycle carries chance further than growth can tell, so growth is forced for a while.
            let slight = tolerance / seeds.len() as f64;
            seeds.retain(|(_, chance)| *chance > slight);
            (floor, least) = (tolerance, self.space.graph.edge_count() * 3 / 2);
        }
    }

    /// Ends the branches that are still going after the last repeat. States between repeats have
    /// forgotten their results, so that repeat is solved once more to find them.
    fn cut_short(
        &mut self,
        entering: &[(NodeId, f64)],
        going: &[(NodeId, f64)],
    ) -> Result<(), Abort> {
        let experiment = self.space.generator.experiment;
        let ending = Ending { repeats: experiment.repeats(), reached: false, refusal: None };
        let ends = if experiment.filter.is_some() { EndsBy::Both } else { EndsBy::Number };
        let (mut rows, mut left) =
            (if ends == EndsBy::Both { Vec::new() } else { going.to_vec() }, 0.0);
        let StateSpace { graph, generator, .. } = &mut self.space;
        for (sink, chance) in
            TransientSolver::new(ends).propagate(graph, entering, &mut generator.meter)?
        {
            let Sink::RepeatEnd(control, node) = sink else { continue };
            if node != NONE {
                let (results, row) = self.space.outcome(control, node);
                if !self.space.generator.passes(&ending, &results, &row)? {
                    self.tally.pass_over(chance);
                    continue;
                }
                rows.push((node, chance));
            }
            self.endings.add_results(&self.space.generator.control(control).results, chance);
        }
        for (node, chance) in rows {
            self.endings.add_row(self.space.state(node).1, chance);
            left += chance;
        }
        if left > 0.0 {
            self.tally.add_ending(experiment, ending, left);
        }
        Ok(())
    }
}
