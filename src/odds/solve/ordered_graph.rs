//! A graph copied in the order of its components, so that a pass reads memory from end to end.

use super::components::Components;
use super::decisions::DecisionNode;
use super::graph::{NONE, NodeId, NodeKind, SparseGraph};

#[derive(Clone, Copy)]
pub(super) struct OrderedNode {
    /// Where its targets and their chances start.
    pub targets: u32,
    chances: u32,
    count: u32,
    /// Its position among the decisions, or `NONE`.
    pub decision: u32,
    pub is_repeat_start: bool,
}

/// Nodes are known by their positions here. Those that have no edges come last.
pub(crate) struct OrderedGraph {
    pub components: Components,
    /// By the graph's own numbers.
    positions: Vec<u32>,
    /// The expanded ones.
    pub(super) nodes: Vec<OrderedNode>,
    pub(super) targets: Vec<u32>,
    chances: Vec<f64>,
}

impl OrderedGraph {
    pub(super) fn of(
        graph: &SparseGraph,
        decisions: &[DecisionNode],
        crosses_repeats: bool,
    ) -> Self {
        let components = Components::default().completed(graph, crosses_repeats);
        let unexpanded = graph.nodes().filter(|node| !graph.is_expanded(*node));
        let mut positions = vec![NONE; graph.len()];
        for (position, node) in (0..).zip(components.nodes.iter().copied().chain(unexpanded)) {
            positions[node as usize] = position;
        }
        let mut targets = Vec::with_capacity(graph.edge_count());
        let ordered = |node: &NodeId| {
            let (edges, first) = (graph.edges(*node), targets.len() as u32);
            targets.extend(edges.iter().map(|edge| positions[edge.target as usize]));
            OrderedNode {
                targets: first,
                chances: graph.distributions.start(graph.distribution(*node)),
                count: edges.len() as u32,
                decision: NONE,
                is_repeat_start: graph.kind(*node) == NodeKind::RepeatStart,
            }
        };
        let mut nodes: Vec<OrderedNode> = components.nodes.iter().map(ordered).collect();
        for (number, decision) in (0..).zip(decisions) {
            nodes[positions[decision.node as usize] as usize].decision = number;
        }
        Self { components, positions, nodes, targets, chances: graph.distributions.all().to_vec() }
    }

    pub fn len(&self) -> usize {
        self.positions.len()
    }

    pub fn position(&self, node: NodeId) -> usize {
        self.positions[node as usize] as usize
    }

    /// The position among the decisions of an expanded node. It is past them all unless it is one.
    pub fn decision_at(&self, node: NodeId) -> usize {
        self.nodes[self.position(node)].decision as usize
    }

    #[inline]
    pub(super) fn edges(&self, node: OrderedNode) -> (&[u32], &[f64]) {
        let (targets, count) = (&self.targets[node.targets as usize..], node.count as usize);
        (&targets[..count], &self.chances[node.chances as usize..][..count])
    }

    pub(super) fn cut(&self, node: OrderedNode) -> f64 {
        self.chances[(node.chances + node.count) as usize]
    }

    /// The positions at which a repeat begins.
    pub(super) fn repeat_starts(&self) -> impl Iterator<Item = usize> {
        (0..self.nodes.len()).filter(|at| self.nodes[*at].is_repeat_start)
    }
}
