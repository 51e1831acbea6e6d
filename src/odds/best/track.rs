//! A graph copied in the order of its knots, so that a pass reads memory from end to end.

use std::ops::Range;

use super::board::Board;
use crate::odds::graph::{Graph, Knots, NONE, NodeId, NodeRole};

/// A position on the track. Nodes with no edges come last.
pub(super) type Spot = u32;

#[derive(Clone, Copy)]
pub(super) struct Stop {
    /// Where its targets and their chances start.
    pub targets: u32,
    chances: u32,
    count: u32,
    /// Its position on the board, or `NONE`.
    pub choice: u32,
    /// Whether a repeat begins with it, so that every way to it ends one.
    pub is_start: bool,
}

pub(super) struct Track {
    pub stops: Vec<Stop>,
    pub targets: Vec<Spot>,
    /// After each stop's comes the chance that was cut.
    chances: Vec<f64>,
    /// The node at each spot, and the spot of each node.
    pub nodes: Vec<NodeId>,
    pub spots: Vec<Spot>,
    pub cycles: Vec<(Spot, Spot)>,
}

impl Track {
    pub fn of(graph: &Graph<'_>, board: &Board, Knots { mut nodes, cycles }: Knots) -> Self {
        let expanded = nodes.len();
        nodes.extend((0..graph.len() as NodeId).filter(|node| !graph.is_expanded(*node)));
        let mut spots = vec![NONE; nodes.len()];
        (0..).zip(&nodes).for_each(|(spot, node)| spots[*node as usize] = spot);
        let (mut targets, mut chances, mut copied) =
            (Vec::with_capacity(graph.edges.len()), Vec::new(), Vec::new());
        let stop = |node: &NodeId| {
            let ((edges, list), first) = (graph.moves(*node), targets.len() as u32);
            targets.extend(edges.iter().map(|edge| spots[edge.target as usize]));
            copied.resize(copied.len().max(list as usize + 1), NONE);
            if copied[list as usize] == NONE {
                copied[list as usize] = chances.len() as u32;
                chances.extend(graph.chances.get(list).iter().copied().map(f64::from_bits));
            }
            let (choice, is_start) =
                (board.choice_at[*node as usize], graph.role(*node) == NodeRole::Again);
            Stop {
                targets: first,
                chances: copied[list as usize],
                count: edges.len() as u32,
                choice,
                is_start,
            }
        };
        Self {
            stops: nodes[..expanded].iter().map(stop).collect(),
            targets,
            chances,
            nodes,
            spots,
            cycles,
        }
    }

    #[inline]
    pub fn ways(&self, stop: Stop) -> (&[Spot], &[f64]) {
        let count = stop.count as usize;
        (
            &self.targets[stop.targets as usize..][..count],
            &self.chances[stop.chances as usize..][..count],
        )
    }

    pub fn cut(&self, stop: Stop) -> f64 {
        self.chances[(stop.chances + stop.count) as usize]
    }

    pub fn start(&self) -> usize {
        self.spots[0] as usize
    }

    /// Each run of stops that are knots of their own, and the cycle after it. The last has none.
    pub fn legs(&self) -> impl DoubleEndedIterator<Item = (Range<usize>, Range<usize>)> {
        (0..=self.cycles.len()).map(|at| {
            let end = self.stops.len() as Spot;
            let (before, (start, end)) = (
                at.checked_sub(1).map_or(0, |it| self.cycles[it].1),
                self.cycles.get(at).copied().unwrap_or((end, end)),
            );
            (before as usize..start as usize, start as usize..end as usize)
        })
    }
}
