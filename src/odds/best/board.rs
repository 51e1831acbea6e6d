//! A graph's decisions.

use super::refusals::Prospects;
use crate::odds::graph::{Graph, NONE, NodeId};
use crate::symbolic::ActionSet;

/// A node at which a player decides. Its edges are its answers, in order.
pub(super) struct Choice {
    pub node: NodeId,
    pub first_edge: u32,
    pub dilemma: u32,
    /// Where its answers start among those of all choices.
    pub first_answer: usize,
    pub answers: u8,
    /// A bit for each answer whose step the rules are not sure to refuse, or for all if they refuse all.
    allowed: u128,
    /// Whether one of those leaves it to chance if a member of a group is refused.
    pub risks_excuse: bool,
}

impl Choice {
    pub fn allows(&self, answer: u8) -> bool {
        self.allowed >> answer & 1 == 1
    }

    /// This answer if there is one and it is allowed, or else the first that is.
    pub fn or_usual(&self, answer: Option<u8>) -> u8 {
        answer.filter(|it| self.allows(*it)).unwrap_or(self.allowed.trailing_zeros() as u8)
    }
}

pub(super) struct Board {
    pub choices: Vec<Choice>,
    /// By node.
    pub choice_at: Vec<u32>,
    pub dilemmas: Vec<ActionSet>,
}

impl Board {
    pub fn of(graph: &Graph<'_>) -> Self {
        let (mut choices, mut choice_at, mut first_answer) =
            (Vec::new(), vec![NONE; graph.len()], 0);
        let prospects = Prospects::of(graph);
        for node in (0..graph.len() as NodeId).filter(|node| graph.is_expanded(*node)) {
            let Some(dilemma) = graph.dilemma(node) else { continue };
            let (edges, first_edge) = (graph.moves(node).0, graph.first_edge(node) as u32);
            let after = || edges.iter().rev().map(|edge| prospects.after(graph, node, edge));
            let allowed = after().fold(0, |bits, next| bits << 1 | u128::from(next.may_stand));
            let allowed = if allowed == 0 { (1 << edges.len()) - 1 } else { allowed };
            choice_at[node as usize] = choices.len() as u32;
            choices.push(Choice {
                node,
                first_edge,
                dilemma,
                first_answer,
                answers: edges.len() as u8,
                allowed,
                risks_excuse: after().any(|next| next.may_stand && next.may_excuse),
            });
            first_answer += edges.len();
        }
        let deciding = &graph.automaton.stretches.symbolic.borrow().deciding;
        Self {
            choices,
            choice_at,
            dilemmas: (0..).map_while(|at| deciding.dilemma(at).cloned()).collect(),
        }
    }

    pub fn dilemma(&self, choice: usize) -> &ActionSet {
        &self.dilemmas[self.choices[choice].dilemma as usize]
    }

    pub fn answers(&self) -> usize {
        self.choices.last().map_or(0, |last| last.first_answer + usize::from(last.answers))
    }
}
