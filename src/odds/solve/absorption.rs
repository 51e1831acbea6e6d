//! Where chance ends up after any number of repeats, in one pass over the graph's components.
//!
//! It cannot say in which repeat a branch ends, so it answers only where the limit on repeats is
//! out of reach. By Chernoff's bound, the chance of lasting `n` repeats is no more than the mean of
//! `gain^repeats` divided by `gain^n`, and the same pass finds that mean.

use super::components::Components;
use super::elimination::{Elimination, Exit};
use super::graph::{NONE, NodeId, NodeKind, SparseGraph};
use super::matrix::Sink;
use super::meter::{Cutoff, Meter};

/// For each gain to try, the logarithm of `gain^n`, as a multiple of the least that could serve.
const STRENGTHS: [f64; 3] = [1.5, 1.15, 3.0];
const NODE_WORK: u64 = 150;
const EDGE_WORK: u64 = 5;
/// How many entries elimination may read, for each edge and at least.
const ENTRIES_PER_EDGE: usize = 40;
const LEAST_ENTRIES: usize = 100_000;
const ENTRY_WORK: u64 = 4;

/// Some chance, and the same with each branch weighed by `gain^repeats`.
type Chances = [f64; 2];

pub(crate) struct Absorption {
    /// The nodes here are terminal, or have not been expanded.
    pub stopped: Vec<(Sink, f64)>,
    /// The most of that chance that could have met the limit first.
    pub late: f64,
}

/// Roughly the work of one pass.
pub(crate) fn absorption_work(graph: &SparseGraph) -> u64 {
    NODE_WORK * graph.len() as u64 + EDGE_WORK * graph.edge_count() as u64
}

/// `None` unless less than `tolerance` can be shown to need more than so many repeats.
pub(crate) fn absorb(
    graph: &SparseGraph,
    entering: &[(NodeId, f64)],
    repeats: u32,
    tolerance: f64,
    meter: &mut Meter<'_>,
) -> Result<Option<Absorption>, Cutoff> {
    let mut components = Components::default();
    components.extend(graph, entering.iter().map(|(node, _)| *node), true);
    meter.spend(absorption_work(graph) / 2)?;
    // With no cycle every branch may be sure to end in time, which a bound could never say.
    if components.cycles.is_empty() {
        return Ok(None);
    }
    let mut pass = ForwardPass::new(graph, &components);
    for strength in STRENGTHS.map(|times| times * -tolerance.ln()) {
        let gain = (strength / f64::from(repeats)).exp();
        let Some(ends) = pass.run(entering, gain, meter)? else { continue };
        let late = ends.iter().map(|(_, [_, weighed])| weighed).sum::<f64>() * (-strength).exp();
        if late < tolerance {
            let stopped = ends.into_iter().map(|(sink, [chance, _])| (sink, chance)).collect();
            return Ok(Some(Absorption { stopped, late }));
        }
    }
    Ok(None)
}

struct ForwardPass<'a> {
    graph: &'a SparseGraph,
    components: &'a Components,
    /// By node, among the components' nodes.
    positions: Vec<u32>,
    /// By node, the chance that has come to it.
    pending: Vec<Chances>,
    lost: Chances,
    cycle: Cycle,
}

/// One cycle's equations, and room to solve them in.
#[derive(Default)]
struct Cycle {
    states: Vec<CycleState>,
    /// Each state's shares of the others.
    shares: Vec<(usize, f64)>,
    /// Its upper factor.
    elimination: Elimination,
    /// Its lower factor: each earlier state that was put in, with its share.
    substitutions: Vec<(usize, f64)>,
    /// How many entries elimination has read, in all cycles.
    entries_read: usize,
}

#[derive(Default)]
struct CycleState {
    is_repeat_start: bool,
    /// Its chance of leaving the cycle at once, and of not coming back through earlier states.
    exit: f64,
    pivot: f64,
    /// How many shares it has, and where its substitutions begin.
    shares: usize,
    substitutions: usize,
    /// The chance that enters there, and once it is solved, all that ever passes through.
    visits: Chances,
}

impl<'a> ForwardPass<'a> {
    fn new(graph: &'a SparseGraph, components: &'a Components) -> Self {
        let mut positions = vec![NONE; graph.len()];
        (0..).zip(&components.nodes).for_each(|(at, node)| positions[*node as usize] = at);
        let (pending, lost, cycle) = Default::default();
        Self { graph, components, positions, pending, lost, cycle }
    }

    /// `None` if weighed chance goes round some cycle for ever, or if the cycles are too much to eliminate.
    fn run(
        &mut self,
        entering: &[(NodeId, f64)],
        gain: f64,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Vec<(Sink, Chances)>>, Cutoff> {
        let (graph, components) = (self.graph, self.components);
        let allowance = LEAST_ENTRIES.max(ENTRIES_PER_EDGE * graph.edge_count());
        meter.spend(absorption_work(graph))?;
        (self.pending, self.lost) = (vec![[0.0; 2]; graph.len()], [0.0; 2]);
        entering
            .iter()
            .for_each(|(node, it)| add(&mut self.pending[*node as usize], [*it; 2], 1.0));
        for [acyclic, cycle] in components.runs(0).rev() {
            let (nodes, before) = (&components.nodes[cycle.clone()], self.cycle.entries_read);
            self.gather(nodes, cycle.start as u32);
            let is_solved =
                self.cycle.solve(1, gain, allowance) && self.cycle.solve(0, 1.0, allowance);
            meter.spend(ENTRY_WORK * (self.cycle.entries_read - before) as u64)?;
            if !is_solved {
                return Ok(None);
            }
            for (state, node) in nodes.iter().enumerate() {
                self.pass_on(*node, self.cycle.states[state].visits, gain);
            }
            for node in components.nodes[acyclic].iter().rev() {
                self.pass_on(*node, self.pending[*node as usize], gain);
            }
        }
        let ends = graph.nodes().filter(|node| !graph.is_expanded(*node));
        let ends = ends.map(|node| (Sink::Node(node), self.pending[node as usize]));
        Ok(Some(ends.filter(|(_, it)| *it != [0.0; 2]).chain([(Sink::Lost, self.lost)]).collect()))
    }

    /// What this adds within a cycle is never read, since the cycle has already been solved.
    #[inline]
    fn pass_on(&mut self, node: NodeId, mut chances: Chances, gain: f64) {
        let (edges, shares) = (self.graph.edges(node), self.graph.chances(node));
        chances[1] *= if self.graph.kind(node) == NodeKind::RepeatStart { gain } else { 1.0 };
        for (edge, share) in edges.iter().zip(shares) {
            add(&mut self.pending[edge.target as usize], chances, *share);
        }
        add(&mut self.lost, chances, shares[edges.len()]);
    }

    /// Takes up the cycle that begins at a position.
    fn gather(&mut self, nodes: &[NodeId], first: u32) {
        let Cycle { states, shares, .. } = &mut self.cycle;
        states.clear();
        shares.clear();
        for &node in nodes {
            let (edges, chances) = (self.graph.edges(node), self.graph.chances(node));
            let (mut exit, before) = (chances[edges.len()], shares.len());
            for (edge, chance) in edges.iter().zip(chances) {
                match self.positions[edge.target as usize].wrapping_sub(first) as usize {
                    state if state < nodes.len() => shares.push((state, *chance)),
                    _ => exit += chance,
                }
            }
            states.push(CycleState {
                is_repeat_start: self.graph.kind(node) == NodeKind::RepeatStart,
                exit,
                shares: shares.len() - before,
                visits: self.pending[node as usize],
                ..CycleState::default()
            });
        }
    }
}

impl Cycle {
    /// For one of each state's two chances. Says whether it could.
    fn solve(&mut self, lane: usize, gain: f64, allowance: usize) -> bool {
        let is_factored = self.factor(gain, allowance);
        if is_factored {
            self.go_round(lane);
        }
        is_factored
    }

    /// Finds the LU factors, unless chance goes round for ever or more entries are read than allowed.
    fn factor(&mut self, gain: f64, allowance: usize) -> bool {
        self.elimination.begin(self.states.len());
        self.substitutions.clear();
        let mut shares = self.shares.iter();
        self.states.iter_mut().all(|state| {
            let gain = if state.is_repeat_start { gain } else { 1.0 };
            for (to, share) in shares.by_ref().take(state.shares) {
                self.elimination.share(*to, gain * share);
            }
            let exit = Exit { chance: 1.0 - gain + gain * state.exit, reward: 0.0 };
            state.substitutions = self.substitutions.len();
            let note = |earlier, share| self.substitutions.push((earlier, share));
            let pivot = self.elimination.add_state_noting(exit, note);
            state.pivot = pivot.leaving;
            self.entries_read += pivot.substitutions + pivot.entries_read;
            state.pivot > 0.0 && self.entries_read <= allowance
        })
    }

    /// Substitutes through the upper factor, and then the lower.
    fn go_round(&mut self, lane: usize) {
        let states = &mut self.states[..];
        for from in 0..states.len() {
            let (chance, (_, onward)) = (states[from].visits[lane], self.elimination.row(from));
            onward
                .iter()
                .for_each(|(to, share)| states[*to as usize].visits[lane] += chance * share);
        }
        let mut left = &self.substitutions[..];
        for from in (0..states.len()).rev() {
            states[from].visits[lane] /= states[from].pivot;
            let (chance, (earlier, own)) =
                (states[from].visits[lane], left.split_at(states[from].substitutions));
            own.iter().for_each(|(to, share)| states[*to].visits[lane] += chance * share);
            left = earlier;
        }
    }
}

#[inline]
fn add(sum: &mut Chances, more: Chances, share: f64) {
    *sum = [sum[0] + more[0] * share, sum[1] + more[1] * share];
}
