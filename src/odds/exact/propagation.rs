//! Carries the chance of each state through the graph, a repeat at a time, to where branches end.
//! Where nobody asks how many repeats that takes, the rest is done in one pass once the graph has stopped growing.

use crate::odds::answer::{Ending, Endings, Subject, Tally};
use crate::odds::explore::StateSpace;
use crate::odds::generator::Abort;
use crate::odds::policy::BestAnswers;
use crate::odds::question::{Aim, Experiment};
use crate::odds::solve::{
    Absorption, Destinations, EndsBy, NONE, NodeId, NodeKind, Sink, TransientSolver, absorb,
    absorption_work, total_chance,
};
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
    /// By node, what becomes of a branch that ends there, once that is known.
    fates: Vec<Option<Fate>>,
}

#[derive(Clone, Copy)]
enum Fate {
    Reached,
    Refused,
    /// A filter leaves it out.
    PassedOver,
}

/// Whether it matters in which repeat a branch ends. A formula that names `repeats` has it in the state.
fn needs_repeats(experiment: &Experiment) -> bool {
    let Experiment { shown, goal, .. } = experiment;
    experiment.condition().is_none()
        || shown.as_ref().is_none_or(|shown| shown.position(&Subject::Repeats).is_some())
        || goal.as_ref().is_some_and(|goal| matches!(goal.aim, Aim::Subject(Subject::Repeats)))
}

impl<'a> Propagation<'a> {
    pub fn new(space: StateSpace<'a>) -> Self {
        let (tally, endings, unresolved, has_cycles, fates) = Default::default();
        let solver = TransientSolver::new(EndsBy::Target);
        Self { space, tally, endings, unresolved, has_cycles, solver, fates }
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
        let may_skip = !needs_repeats(experiment) && !best.is_some_and(BestAnswers::vary_by_repeat);
        // The work of repeats that added nothing to the graph, less four times that of any skip that failed.
        let mut carried = 0;
        for repeat in 1..=experiment.repeats() {
            let (edges, work) = (self.space.graph.edge_count(), self.space.generator.meter.work);
            if best.is_some_and(|best| best.apply(&mut self.space.graph, repeat)) {
                self.solver = TransientSolver::new(EndsBy::Target);
            }
            let Destinations { going, stopped } = self.repeat(&entering, tolerance)?;
            self.has_cycles |= self.solver.has_cycles();
            ended.resize(self.space.graph.len(), 0.0);
            self.count_endings(stopped, repeat, &mut ended)?;
            let left = total_chance(&going);
            if repeat == experiment.repeats() && !going.is_empty() {
                self.cut_short(&entering, &going)?;
            } else if left < scale * NEGLIGIBLE {
                self.unresolved += left;
                break;
            }
            entering = going;
            if may_skip && repeat < experiment.repeats() && edges == self.space.graph.edge_count() {
                carried += (self.space.generator.meter.work - work) as i64;
                if carried > absorption_work(&self.space.graph) as i64 / 2 {
                    let work = self.space.generator.meter.work;
                    if self.skip_to_end(&entering, repeat, scale, &mut ended)? {
                        break;
                    }
                    carried -= 4 * (self.space.generator.meter.work - work) as i64;
                }
            }
        }
        for (node, chance) in (0..).zip(ended).filter(|(_, chance)| *chance > 0.0) {
            self.endings.add_row(self.space.state(node).1, chance);
            self.endings.add_results(&self.space.control(node).results, chance);
        }
        Ok(())
    }

    /// Ends all that is still going after a repeat, and says whether it could without losing more than the plain way.
    fn skip_to_end(
        &mut self,
        going: &[(NodeId, f64)],
        repeat: u32,
        scale: f64,
        ended: &mut [f64],
    ) -> Result<bool, Abort> {
        let StateSpace { graph, generator, .. } = &mut self.space;
        let (left, tolerance) = (generator.experiment.repeats() - repeat, scale * NEGLIGIBLE);
        let Some(Absorption { stopped, late }) =
            absorb(graph, going, left, tolerance, &mut generator.meter)?
        else {
            return Ok(false);
        };
        let is_unexplored = |sink: &Sink| matches!(sink, Sink::Node(node) if graph.kind(*node) != NodeKind::Terminal);
        if stopped.iter().filter(|it| is_unexplored(&it.0)).map(|it| it.1).sum::<f64>()
            > 10.0 * tolerance
        {
            return Ok(false);
        }
        self.unresolved += late;
        self.count_endings(stopped, repeat + 1, ended)?;
        self.tally.forget_repeats();
        Ok(true)
    }

    fn count_endings(
        &mut self,
        stopped: Vec<(Sink, f64)>,
        repeat: u32,
        ended: &mut [f64],
    ) -> Result<(), Abort> {
        let (experiment, mut reached) = (self.space.generator.experiment, 0.0);
        self.fates.resize(self.space.graph.len(), None);
        for (sink, chance) in stopped {
            match sink {
                Sink::Node(node) if self.space.graph.kind(node) == NodeKind::Terminal => {
                    match self.fate(node, repeat)? {
                        Fate::Reached => reached += chance,
                        Fate::Refused => {
                            let ending = self.space.control(node).ending(repeat);
                            self.tally.add_ending(experiment, ending, chance);
                        }
                        Fate::PassedOver => {
                            self.tally.pass_over(chance);
                            continue;
                        }
                    }
                    ended[node as usize] += chance;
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
        Ok(())
    }

    #[inline]
    fn fate(&mut self, node: NodeId, repeat: u32) -> Result<Fate, Abort> {
        if let Some(fate) = self.fates[node as usize] {
            return Ok(fate);
        }
        let ending = self.space.control(node).ending(repeat);
        let mut fate = if ending.reached { Fate::Reached } else { Fate::Refused };
        if self.space.generator.experiment.filter.is_some() {
            let (results, row) = self.space.outcome(self.space.state(node).0, node);
            if !self.space.generator.passes(&ending, &results, &row)? {
                fate = Fate::PassedOver;
            }
        }
        Ok(*self.fates[node as usize].insert(fate))
    }

    /// Solves one repeat, growing the graph until no more than `tolerance` is stuck at its edge.
    fn repeat(
        &mut self,
        entering: &[(NodeId, f64)],
        tolerance: f64,
    ) -> Result<Destinations, Abort> {
        let mut seeds: Vec<_> =
            entering.iter().copied().filter(|(it, _)| !self.space.graph.is_expanded(*it)).collect();
        let (mut floor, mut least) = (tolerance * total_chance(&seeds), 0);
        loop {
            self.space.grow(&seeds, floor, least)?;
            let found = self.solver.propagate(
                &self.space.graph,
                entering,
                &mut self.space.generator.meter,
            )?;
            let stuck = found.stopped.iter().filter_map(|(sink, chance)| match sink {
                Sink::Node(node) if self.space.graph.is_inner(*node) => Some((*node, *chance)),
                _ => None,
            });
            seeds = stuck.collect();
            if total_chance(&seeds) <= 10.0 * tolerance {
                return Ok(found);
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
            TransientSolver::new(ends).propagate(graph, entering, &mut generator.meter)?.stopped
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
