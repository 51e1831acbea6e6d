//! A graph's decisions, and an order in which its states' worths can be worked out.

use crate::chance::Dilemma;
use crate::odds::graph::{Edge, Graph, NONE, NodeId, NodeRole};
use crate::odds::stretches::Phase;

/// A node at which a player decides. Its edges are its answers, in order.
pub(super) struct Choice {
    pub node: NodeId,
    pub first_edge: u32,
    pub dilemma: u32,
    /// Where its answers start among those of all choices.
    pub first_answer: usize,
    pub answers: u8,
    /// A bit for each answer that the rules do not refuse at once, or for all if they refuse all.
    allowed: u128,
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
    pub dilemmas: Vec<Dilemma>,
}

impl Board {
    pub fn of(graph: &Graph<'_>) -> Self {
        let (mut choices, mut choice_at, mut first_answer) =
            (Vec::new(), vec![NONE; graph.len()], 0);
        let is_refused = |edge: &Edge| {
            graph.role(edge.target) == NodeRole::Over
                && matches!(
                    graph.automaton.control(graph.state(edge.target).0).phase,
                    Phase::Over(Some(_))
                )
        };
        for node in (0..graph.len() as NodeId).filter(|node| graph.is_expanded(*node)) {
            let Some(dilemma) = graph.dilemma(node) else { continue };
            let (edges, first_edge) = (graph.moves(node).0, graph.first_edge(node) as u32);
            let allowed =
                edges.iter().rev().fold(0, |bits, edge| bits << 1 | u128::from(!is_refused(edge)));
            let allowed = if allowed == 0 { (1 << edges.len()) - 1 } else { allowed };
            choice_at[node as usize] = choices.len() as u32;
            choices.push(Choice {
                node,
                first_edge,
                dilemma,
                first_answer,
                answers: edges.len() as u8,
                allowed,
            });
            first_answer += edges.len();
        }
        let deciding = &graph.automaton.stretches.prober.borrow().deciding;
        Self {
            choices,
            choice_at,
            dilemmas: (0..).map_while(|at| deciding.dilemma(at).cloned()).collect(),
        }
    }

    pub fn dilemma(&self, choice: usize) -> &Dilemma {
        &self.dilemmas[self.choices[choice].dilemma as usize]
    }

    pub fn answers(&self) -> usize {
        self.choices.last().map_or(0, |last| last.first_answer + usize::from(last.answers))
    }
}

/// The expanded nodes in knots, within which each can lead to every other. A knot leads only to earlier ones.
pub(super) struct Knots {
    nodes: Vec<NodeId>,
    /// Where each knot ends, and whether it has a way back into itself.
    ends: Vec<(u32, bool)>,
}

impl Knots {
    /// By Tarjan's method. `crosses_laps` is whether one repeat leads into the next.
    pub fn of(graph: &Graph<'_>, crosses_laps: bool) -> Self {
        let (mut knots, mut open) = (Self { nodes: Vec::new(), ends: Vec::new() }, Vec::new());
        // By node: 0 until it is met, then its position among the open ones from 1, and then `NONE`.
        let mut depths: Vec<u32> = (0..graph.len() as NodeId)
            .map(|it| if graph.is_expanded(it) { 0 } else { NONE })
            .collect();
        // Each node on the path, with the edges that it has left and how far back it reaches.
        let mut path: Vec<(NodeId, &[Edge], u32)> = Vec::new();
        for root in 0..graph.len() as NodeId {
            let mut next = Some(root).filter(|_| depths[root as usize] == 0);
            loop {
                if let Some(node) = next.take() {
                    open.push(node);
                    depths[node as usize] = open.len() as u32;
                    path.push((node, graph.moves(node).0, NONE));
                }
                let Some((node, left, reach)) = path.last_mut() else { break };
                while let (Some((edge, rest)), None) = (left.split_first(), next) {
                    *left = rest;
                    match depths[edge.target as usize] {
                        _ if edge.lap != NONE && !crosses_laps => {}
                        0 => next = Some(edge.target),
                        depth => *reach = depth.min(*reach),
                    }
                }
                if next.is_some() {
                    continue;
                }
                let (depth, reach) = (depths[*node as usize], *reach);
                path.pop();
                if reach < depth {
                    path.last_mut()
                        .into_iter()
                        .for_each(|(.., earlier)| *earlier = reach.min(*earlier));
                    continue;
                }
                for node in open.drain(depth as usize - 1..).rev() {
                    depths[node as usize] = NONE;
                    knots.nodes.push(node);
                }
                knots.ends.push((knots.nodes.len() as u32, reach == depth));
            }
        }
        knots
    }

    /// Each knot's nodes, and whether it is a cycle.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&[NodeId], bool)> {
        self.ends.iter().enumerate().map(|(at, (end, is_cycle))| {
            let start = at.checked_sub(1).map_or(0, |before| self.ends[before].0);
            (&self.nodes[start as usize..*end as usize], *is_cycle)
        })
    }
}
