//! Strongly connected components, by Tarjan's method.

use std::ops::Range;

use super::graph::{Edge, NONE, NodeId, SparseGraph};

/// Expanded nodes in components, within which each can lead to every other. One leads only to earlier ones.
#[derive(Default)]
pub(crate) struct Components {
    pub nodes: Vec<NodeId>,
    /// The components that have a way back into themselves. Any other is one node.
    pub cycles: Vec<Range<usize>>,
    /// By node: 0 until it is met, then its position among the open ones from 1, and then `NONE`.
    depths: Vec<u32>,
}

impl Components {
    /// Adds all that is left. `crosses_repeats` is whether one repeat leads into the next.
    pub fn completed(mut self, graph: &SparseGraph, crosses_repeats: bool) -> Self {
        // The latest nodes mostly lead only to each other, so this way the path stays short.
        self.extend(graph, graph.nodes().rev(), crosses_repeats);
        Self { depths: Vec::new(), ..self }
    }

    /// Adds all that these nodes lead to. A node that it meets unexpanded is left out for good.
    pub(super) fn extend(
        &mut self,
        graph: &SparseGraph,
        roots: impl Iterator<Item = NodeId>,
        crosses_repeats: bool,
    ) {
        let (Self { nodes, cycles, depths }, mut open) = (self, Vec::new());
        depths.resize(graph.len(), 0);
        // Each node on the path, with the edges that it has left and how far back it reaches.
        let mut path: Vec<(NodeId, &[Edge], u32)> = Vec::new();
        for root in roots {
            let mut next = Some(root).filter(|_| depths[root as usize] == 0);
            loop {
                match next.take() {
                    Some(node) if graph.is_expanded(node) => {
                        open.push(node);
                        depths[node as usize] = open.len() as u32;
                        path.push((node, graph.edges(node), NONE));
                    }
                    Some(node) => depths[node as usize] = NONE,
                    None => {}
                }
                let Some((node, left, reach)) = path.last_mut() else { break };
                let (mut edges, mut least) = (left.iter(), *reach);
                for edge in edges.by_ref().filter(|it| crosses_repeats || it.repeat_end == NONE) {
                    match depths[edge.target as usize] {
                        0 => {
                            next = Some(edge.target);
                            break;
                        }
                        depth => least = depth.min(least),
                    }
                }
                (*left, *reach) = (edges.as_slice(), least);
                if next.is_some() {
                    continue;
                }
                let (depth, reach, start) = (depths[*node as usize], *reach, nodes.len());
                path.pop();
                if reach < depth {
                    path.last_mut().into_iter().for_each(|(.., own)| *own = reach.min(*own));
                    continue;
                }
                for node in open.drain(depth as usize - 1..).rev() {
                    depths[node as usize] = NONE;
                    nodes.push(node);
                }
                cycles.extend((reach == depth).then_some(start..nodes.len()));
            }
        }
    }

    /// From a position on, each run of nodes that are in no cycle, and the cycle after it. The last has none.
    pub(super) fn runs(&self, from: usize) -> impl DoubleEndedIterator<Item = [Range<usize>; 2]> {
        let (cycles, end) = (&self.cycles, self.nodes.len());
        let cycles = &cycles[cycles.partition_point(|cycle| cycle.start < from)..];
        (0..=cycles.len()).map(move |at| {
            let cycle = cycles.get(at).cloned().unwrap_or(end..end);
            [at.checked_sub(1).map_or(from, |before| cycles[before].end)..cycle.start, cycle]
        })
    }
}
