//! Facts about nodes that follow from those of their successors, cycles and all.

use super::graph::NodeId;

/// Calls `update`, which says whether it changed anything, on each node until none changes. It goes
/// to and fro, so that a long cycle takes few passes whichever way it leads.
pub(crate) fn fixpoint(mut nodes: Vec<NodeId>, mut update: impl FnMut(NodeId) -> bool) {
    while nodes.iter().filter(|node| update(**node)).count() > 0 {
        nodes.reverse();
    }
}
