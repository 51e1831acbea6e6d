//! An order in which a graph's states can be gone through backwards.

use super::{Edge, Graph, NONE, NodeId};

/// The expanded nodes in knots, within which each can lead to every other. A knot leads only to earlier ones.
#[derive(Default)]
pub(in crate::odds) struct Knots {
    pub nodes: Vec<NodeId>,
    /// Where each knot that has a way back into itself starts and ends. Any other is one node.
    pub cycles: Vec<(u32, u32)>,
}

impl Knots {
    /// By Tarjan's method. `crosses_laps` is whether one repeat leads into the next.
    pub fn of(graph: &Graph<'_>, crosses_laps: bool) -> Self {
        let (mut knots, mut open) = (Self::default(), Vec::new());
        // By node: 0 until it is met, then its position among the open ones from 1, and then `NONE`.
        let mut depths: Vec<u32> = (0..graph.len() as NodeId)
            .map(|it| if graph.is_expanded(it) { 0 } else { NONE })
            .collect();
        // Each node on the path, with the edges that it has left and how far back it reaches.
        let mut path: Vec<(NodeId, &[Edge], u32)> = Vec::new();
        // The latest nodes mostly lead only to each other, so this way the path stays short.
        for root in (0..graph.len() as NodeId).rev() {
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
                let (depth, reach, start) =
                    (depths[*node as usize], *reach, knots.nodes.len() as u32);
                path.pop();
                if reach < depth {
                    if let Some((.., earlier)) = path.last_mut() {
                        *earlier = reach.min(*earlier);
                    }
                    continue;
                }
                for node in open.drain(depth as usize - 1..).rev() {
                    depths[node as usize] = NONE;
                    knots.nodes.push(node);
                }
                knots.cycles.extend((reach == depth).then_some((start, knots.nodes.len() as u32)));
            }
        }
        knots
    }
}
