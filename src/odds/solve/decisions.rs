//! The nodes of a graph at which a player picks an edge, and the edges that are picked.

use std::ops::Range;

use super::graph::{NodeId, SparseGraph};

/// Its edges are its actions, in order.
pub(crate) struct DecisionNode {
    pub node: NodeId,
    /// A number that it shares with the decisions whose actions mean the same.
    pub action_set: u32,
    pub actions: u8,
    /// A bit for each action that may be picked.
    allowed: u128,
    first_edge: u32,
    /// Where its actions start among those of all decisions.
    first_action: usize,
}

impl DecisionNode {
    pub fn allowed(&self) -> impl Iterator<Item = u8> {
        (0..self.actions).filter(|action| self.allows(*action))
    }

    fn allows(&self, action: u8) -> bool {
        self.allowed >> action & 1 == 1
    }

    /// This action if there is one and it is allowed, or else the first that is.
    pub fn or_first_allowed(&self, action: Option<u8>) -> u8 {
        action.filter(|it| self.allows(*it)).unwrap_or(self.allowed.trailing_zeros() as u8)
    }

    pub(super) fn among_all(&self) -> Range<usize> {
        self.first_action..self.first_action + usize::from(self.actions)
    }
}

/// Each of `nodes` comes with its action set, and a bit for each action that is allowed. If none is, all are.
pub(crate) fn decision_nodes(
    graph: &SparseGraph,
    nodes: impl Iterator<Item = (NodeId, u32, u128)>,
) -> Vec<DecisionNode> {
    let mut count = 0;
    let decision = |(node, action_set, allowed)| {
        let (actions, first_edge) = (graph.edges(node).len() as u8, graph.first_edge(node));
        let allowed = if allowed == 0 { (1 << actions) - 1 } else { allowed };
        let first_action = count;
        count += usize::from(actions);
        DecisionNode { node, action_set, actions, allowed, first_edge, first_action }
    };
    nodes.map(decision).collect()
}

/// The best actions in one repeat.
pub(crate) struct RepeatPolicy {
    /// By decision.
    pub picks: Vec<u8>,
    pub(super) regrets: Vec<f32>,
}

impl RepeatPolicy {
    /// How much less each action is worth than the best.
    pub fn regrets(&self, decision: &DecisionNode) -> &[f32] {
        &self.regrets[decision.among_all()]
    }

    /// Gives some decisions of one action set the same action, if any is as good as the best for them all.
    pub fn agree(&mut self, decisions: &[DecisionNode], alike: &[usize]) -> bool {
        let serves = |action: &u8| {
            let is_best = |it| self.regrets(it)[usize::from(*action)] == 0.0;
            alike.iter().map(|at| &decisions[*at]).all(|it| it.allows(*action) && is_best(it))
        };
        let (first, actions) = (self.picks[alike[0]], decisions[alike[0]].actions);
        let common = [first].into_iter().chain(0..actions).find(serves);
        common.inspect(|action| alike.iter().for_each(|at| self.picks[*at] = *action)).is_some()
    }
}

pub(crate) struct OptimalPolicy {
    /// From the last repeat back, until they stay the same.
    pub by_repeat: Vec<RepeatPolicy>,
    pub(super) repeats: u32,
}

impl OptimalPolicy {
    /// Repeats are counted from 1.
    pub fn at(&self, repeat: u32) -> &RepeatPolicy {
        &self.by_repeat[((self.repeats - repeat) as usize).min(self.by_repeat.len() - 1)]
    }

    /// Makes the graph the Markov chain of one repeat, and says whether that differs from the repeat before.
    pub fn apply(&self, decisions: &[DecisionNode], graph: &mut SparseGraph, repeat: u32) -> bool {
        let picks = &self.at(repeat).picks;
        let is_new = repeat == 1 || *picks != self.at(repeat - 1).picks;
        for (decision, pick) in decisions.iter().zip(picks).take_while(|_| is_new) {
            graph.restrict(decision.node, decision.first_edge + u32::from(*pick));
        }
        is_new
    }
}
