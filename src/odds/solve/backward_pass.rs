//! One pass backwards through a graph, which gives each node its value and each decision its action.
//! A cycle is solved by policy iteration.

use std::ops::Range;

use super::decisions::{DecisionNode, RepeatPolicy};
use super::elimination::{Elimination, Exit};
use super::graph::NONE;
use super::meter::{Cutoff, Meter};
use super::ordered_graph::{OrderedGraph, OrderedNode};

/// An action must be better by this much to replace another, so that rounding decides no tie.
fn tolerance(best: f64) -> f64 {
    1e-13 * best.abs().max(1.0)
}

/// What it is worth to end a repeat and come to the start of another.
#[derive(Clone, Copy)]
pub(super) enum Horizon<'a> {
    /// That start's value in this same pass, times `gain`.
    Stationary { gain: f64, reward: f64 },
    /// What `values` has for that start as the pass begins, which it leaves alone.
    NextRepeat,
    /// There is no next repeat. It has a reward for each target that is a start.
    LastRepeat(&'a [Option<f64>]),
}

pub(super) struct BackwardPass<'a> {
    pub graph: &'a OrderedGraph,
    pub decisions: &'a [DecisionNode],
    pub horizon: Horizon<'a>,
    /// By decision, whether its pick may change.
    pub is_free: &'a [bool],
    /// By position. Nodes that have no edges come with theirs.
    pub values: &'a mut [f64],
    /// By decision. Each stays as it comes unless another is better.
    pub picks: &'a mut [u8],
}

impl BackwardPass<'_> {
    /// Says whether every value is bounded, as one may not be with a gain above 1.
    pub fn run(&mut self, meter: &mut Meter<'_>) -> Result<bool, Cutoff> {
        let (graph, mut elimination) = (self.graph, Elimination::default());
        for [acyclic, cycle] in graph.components.runs(0) {
            for position in acyclic {
                let node = graph.nodes[position];
                self.improve(node);
                match self.horizon {
                    _ if !node.is_repeat_start => self.values[position] = self.mean(node),
                    Horizon::Stationary { gain, reward } => {
                        self.values[position] = reward + gain * self.mean(node)
                    }
                    Horizon::NextRepeat | Horizon::LastRepeat(_) => {}
                }
            }
            while !cycle.is_empty() {
                if !self.evaluate(&cycle, &mut elimination, meter)? {
                    return Ok(false);
                }
                if graph.nodes[cycle.clone()].iter().filter(|it| self.improve(**it)).count() == 0 {
                    break;
                }
            }
        }
        meter.spend((graph.targets.len() + 6 * graph.len()) as u64).map(|()| true)
    }

    /// By its position among the graph's targets.
    #[inline]
    fn value_of(&self, at: usize) -> f64 {
        let onward = self.values[self.graph.targets[at] as usize];
        if let Horizon::LastRepeat(ends) = self.horizon {
            ends[at].unwrap_or(onward)
        } else {
            onward
        }
    }

    /// What a node leads to.
    #[inline]
    pub fn mean(&self, node: OrderedNode) -> f64 {
        let (first, (targets, chances)) = (node.targets as usize, self.graph.edges(node));
        match (self.picks.get(node.decision as usize), self.horizon) {
            (Some(pick), _) => self.value_of(first + usize::from(*pick)),
            (_, Horizon::LastRepeat(_)) => {
                (first..).zip(chances).map(|(at, chance)| chance * self.value_of(at)).sum()
            }
            _ => targets.iter().zip(chances).map(|(to, it)| it * self.values[*to as usize]).sum(),
        }
    }

    /// Says whether the node is a decision that has found a better action.
    #[inline]
    fn improve(&mut self, node: OrderedNode) -> bool {
        let (decision, first) = (node.decision as usize, node.targets as usize);
        if node.decision == NONE || !self.is_free[decision] {
            return false;
        }
        let earlier = self.picks[decision];
        let mut best = self.value_of(first + usize::from(earlier));
        for action in self.decisions[decision].allowed() {
            let value = self.value_of(first + usize::from(action));
            if value - best > tolerance(best) {
                (best, self.picks[decision]) = (value, action);
            }
        }
        self.picks[decision] != earlier
    }

    /// Works out a cycle's values under the picks so far, and says whether they are bounded.
    #[inline]
    fn evaluate(
        &mut self,
        cycle: &Range<usize>,
        elimination: &mut Elimination,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Cutoff> {
        elimination.begin(cycle.len());
        for (state, node) in self.graph.nodes[cycle.clone()].iter().enumerate() {
            let exit = self.equation(*node, cycle, elimination);
            let pivot = elimination.add_state(exit);
            // What is kept costs memory too.
            let kept = 60 * elimination.row(state).1.len();
            meter.spend((20 + cycle.len() + 2 * pivot.entries_read + kept) as u64)?;
            if pivot.is_unbounded {
                return Ok(false);
            }
        }
        let values = &mut self.values[cycle.clone()];
        for state in (0..cycle.len()).rev() {
            let (exit, later) = elimination.row(state);
            let onward: f64 = later.iter().map(|(to, share)| share * values[*to as usize]).sum();
            values[state] = exit.reward + onward;
        }
        Ok(true)
    }

    /// Shares out what stays within the cycle, and gives the rest.
    #[inline]
    fn equation(&self, node: OrderedNode, cycle: &Range<usize>, within: &mut Elimination) -> Exit {
        let (gain, reward) = match self.horizon {
            Horizon::Stationary { gain, reward } if node.is_repeat_start => (gain, reward),
            _ => (1.0, 0.0),
        };
        let (first, chances) = match self.picks.get(node.decision as usize) {
            Some(pick) => (node.targets as usize + usize::from(*pick), &[1.0][..]),
            None => (node.targets as usize, self.graph.edges(node).1),
        };
        let (onward, staying) = self.ways_out(first, chances, cycle);
        let edges = self.graph.targets[first..].iter().map(|it| *it as usize).zip(chances);
        for (target, chance) in edges.filter(|(target, _)| cycle.contains(target)).take(staying) {
            within.share(target - cycle.start, gain * chance);
        }
        let leaving = onward.chance + self.graph.cut(node);
        Exit { reward: reward + gain * onward.reward, chance: 1.0 - gain + gain * leaving }
    }

    /// Adds up the edges from `first` on that leave a cycle, and counts the others.
    /// Once inlined, its sums are kept in memory and not in registers.
    #[inline(never)]
    fn ways_out(&self, first: usize, chances: &[f64], cycle: &Range<usize>) -> (Exit, usize) {
        let (mut exit, mut staying) = (Exit::default(), 0);
        for ((at, target), chance) in (first..).zip(&self.graph.targets[first..]).zip(chances) {
            if (*target as usize).wrapping_sub(cycle.start) < cycle.len() {
                staying += 1;
            } else {
                exit.reward += chance * self.value_of(at);
                exit.chance += chance;
            }
        }
        (exit, staying)
    }

    /// The picks, with regrets of no more than `most`.
    pub fn policy(&self, most: f64) -> RepeatPolicy {
        let mut regrets = Vec::new();
        for (decision, pick) in self.decisions.iter().zip(&*self.picks) {
            let first = self.graph.nodes[self.graph.position(decision.node)].targets as usize;
            let best = self.value_of(first + usize::from(*pick));
            regrets.extend((first..first + usize::from(decision.actions)).map(|at| {
                let regret = best - self.value_of(at);
                if regret > tolerance(best) { regret.min(most) as f32 } else { 0.0 }
            }));
        }
        RepeatPolicy { picks: self.picks.to_vec(), regrets }
    }
}
