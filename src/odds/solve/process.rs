//! A Markov decision process with a limit on its repeats, solved by backward induction.
//!
//! The plain way is a pass for each repeat, from the last to the first. Where no policy can last
//! until the limit, one pass that goes across the repeats does for them all.

use super::backward_pass::{BackwardPass, Horizon};
use super::decisions::{DecisionNode, OptimalPolicy};
use super::graph::{Edge, NONE, NodeKind, SparseGraph};
use super::meter::{Cutoff, Meter};
use super::ordered_graph::OrderedGraph;

/// A chance of lasting until the limit that can be ignored.
const NEGLIGIBLE: f64 = 1e-11;
/// Passes stop once the rest could move no value by this part.
const SETTLED: f64 = 1e-13;
const LARGEST_CYCLE: usize = 200;
/// Each is the logarithm of the weight that a bound gives to lasting until the limit.
const BOUNDS: [f64; 3] = [70.0, 35.0, 140.0];
/// The work of keeping one action's regret, which stands in for its memory.
const KEEPING: usize = 20;

/// What each way of ending is worth.
pub(crate) struct Rewards {
    /// By position, for the nodes that have no edges.
    pub terminal: Vec<f64>,
    /// By the edges in order, for those that end the last repeat. A stationary process needs none.
    pub cut_short: Vec<Option<f64>>,
    /// For each repeat that leads to another.
    pub per_repeat: f64,
}

/// The action that a decision must take in a repeat, if any, and whether the repeat matters.
#[derive(Clone, Copy)]
pub(crate) struct Pinned<'a> {
    pub to: &'a dyn Fn(usize, u32) -> Option<u8>,
    pub varies: bool,
}

impl Pinned<'_> {
    pub const NOWHERE: Self = Self { to: &|_, _| None, varies: false };
}

pub(crate) struct DecisionProcess {
    pub decisions: Vec<DecisionNode>,
    pub order: OrderedGraph,
    pub repeats: u32,
    /// Whether the limit on repeats is out of reach, so that one policy serves for them all.
    pub is_stationary: bool,
}

impl DecisionProcess {
    /// `may_end_early` is whether anything but the limit can end the repeats.
    pub fn new(
        graph: &SparseGraph,
        decisions: Vec<DecisionNode>,
        repeats: u32,
        may_end_early: bool,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Cutoff> {
        let is_stationary = may_end_early && !graph.has_unexpanded(NodeKind::RepeatStart);
        let order = OrderedGraph::of(graph, &decisions, is_stationary);
        meter.spend(8 * order.targets.len() as u64)?;
        let mut process = Self { decisions, order, repeats, is_stationary };
        if is_stationary && !process.ends_before_limit(meter)? {
            process.order = OrderedGraph::of(graph, &process.decisions, false);
            process.is_stationary = false;
        }
        Ok(process)
    }

    /// By Chernoff's bound: no policy's chance of lasting `n` repeats is more than the most that any
    /// makes of the prize `gain^repeats`, divided by `gain^n`.
    fn ends_before_limit(&self, meter: &mut Meter<'_>) -> Result<bool, Cutoff> {
        let (graph, decisions) = (&self.order, &self.decisions[..]);
        let is_small = graph.components.cycles.iter().all(|cycle| cycle.len() <= LARGEST_CYCLE);
        for bound in BOUNDS.into_iter().filter(|_| is_small) {
            let gain = (bound / f64::from(self.repeats)).exp();
            let (horizon, picks) =
                (Horizon::Stationary { gain, reward: 0.0 }, &mut self.first_picks());
            let (values, is_free) = (&mut vec![1.0; graph.len()], &vec![true; decisions.len()]);
            let mut pass = BackwardPass { graph, decisions, horizon, is_free, values, picks };
            if pass.run(meter)?
                && (0.0..NEGLIGIBLE * bound.exp()).contains(&values[graph.position(0)])
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn first_picks(&self) -> Vec<u8> {
        self.decisions.iter().map(|decision| decision.or_first_allowed(None)).collect()
    }

    /// The most that can be made of the start, and how.
    pub fn solve(
        &self,
        rewards: &Rewards,
        meter: &mut Meter<'_>,
    ) -> Result<(f64, OptimalPolicy), Cutoff> {
        let mut policy = OptimalPolicy { by_repeat: Vec::new(), repeats: self.repeats };
        Ok((self.induct(rewards, Pinned::NOWHERE, Some(&mut policy), meter)?, policy))
    }

    /// What the start is worth, with the best actions wherever none is pinned.
    pub fn value(
        &self,
        rewards: &Rewards,
        pinned: Pinned<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<f64, Cutoff> {
        self.induct(rewards, pinned, None, meter)
    }

    /// The most chance that any policy has of coming to an inner node that is not expanded.
    pub fn chance_of_leaving(
        &self,
        graph: &SparseGraph,
        meter: &mut Meter<'_>,
    ) -> Result<f64, Cutoff> {
        let mut terminal = vec![0.0; graph.len()];
        for node in graph.nodes().filter(|it| graph.is_inner(*it) && !graph.is_expanded(*it)) {
            terminal[self.order.position(node)] = 1.0;
        }
        let cut_short =
            self.edges(graph).map(|it| (it.repeat_end != NONE).then_some(0.0)).collect();
        self.value(&Rewards { terminal, cut_short, per_repeat: 0.0 }, Pinned::NOWHERE, meter)
    }

    /// In the order that rewards have them.
    pub fn edges(&self, graph: &SparseGraph) -> impl Iterator<Item = Edge> {
        self.order.components.nodes.iter().flat_map(|node| graph.edges(*node)).copied()
    }

    fn induct(
        &self,
        Rewards { terminal, cut_short, per_repeat: reward }: &Rewards,
        pinned: Pinned<'_>,
        mut policy: Option<&mut OptimalPolicy>,
        meter: &mut Meter<'_>,
    ) -> Result<f64, Cutoff> {
        let (graph, decisions) = (&self.order, &self.decisions[..]);
        let (values, picks) = (&mut terminal.clone(), &mut self.first_picks());
        let all = terminal.iter().chain(cut_short.iter().flatten());
        let scale = all.fold(1.0, |most: f64, it| most.max(it.abs()));
        let starts: Vec<usize> =
            graph.repeat_starts().take_while(|_| !self.is_stationary).collect();
        let is_free = &mut vec![true; picks.len()];
        for repeat in (1..=self.repeats).rev() {
            let is_last = repeat == self.repeats;
            for decision in (0..picks.len()).take_while(|_| pinned.varies || is_last) {
                if let Some(action) = (pinned.to)(decision, repeat) {
                    (picks[decision], is_free[decision]) = (action, false);
                }
            }
            let horizon = match is_last {
                _ if self.is_stationary => Horizon::Stationary { gain: 1.0, reward: *reward },
                true => Horizon::LastRepeat(cut_short),
                false => Horizon::NextRepeat,
            };
            let mut pass = BackwardPass { graph, decisions, horizon, is_free, values, picks };
            pass.run(meter)?;
            if let Some(policy) = &mut policy {
                meter.spend(
                    (KEEPING * decisions.last().map_or(0, |it| it.among_all().end)) as u64,
                )?;
                policy
                    .by_repeat
                    .push(pass.policy(2.0 * scale + f64::from(self.repeats) * reward.abs()));
            }
            let earlier: Vec<f64> =
                starts.iter().map(|at| reward + pass.mean(graph.nodes[*at])).collect();
            let moves = (starts.iter().zip(earlier))
                .map(|(at, value)| (std::mem::replace(&mut values[*at], value) - value).abs());
            let is_settled = moves.fold(0.0, f64::max) * f64::from(repeat) < SETTLED * scale;
            if self.is_stationary || is_settled && !is_last && !pinned.varies {
                break;
            }
        }
        // No repeat leads to the first, so its start has had one reward too many.
        Ok(values[graph.position(0)] - reward)
    }
}
