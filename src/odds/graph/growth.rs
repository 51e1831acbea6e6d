//! Which nodes of a graph are expanded, and in what order.

use super::{Graph, NodeId, NodeRole, Vertex};
use crate::odds::deepening::Frontier;
use crate::odds::setback::Setback;

impl Graph<'_> {
    /// Expands these nodes and all that they lead to within the repeat, a question at a time.
    /// Once there are `least` edges, it stops where less than `floor` of the chance goes further.
    pub fn grow(
        &mut self,
        seeds: &[(NodeId, f64)],
        floor: f64,
        least: usize,
    ) -> Result<(), Setback> {
        (self.growth, self.queued_answers) = (self.growth + 1, 0);
        let mut next = Vec::new();
        for (node, chance) in seeds {
            self.queue(*node, *chance, &mut next);
        }
        let mut is_first = true;
        while !next.is_empty() {
            let level = std::mem::take(&mut next);
            let going: f64 = level.iter().map(|node| self.nodes[*node as usize].estimate).sum();
            let may_stop = !std::mem::take(&mut is_first) && self.edges.len() >= least;
            if may_stop && going < floor {
                break;
            }
            for node in level {
                let estimate = self.nodes[node as usize].estimate;
                if may_stop && self.has_endless_dice && estimate < floor * 1e-5 {
                    self.queued_answers -= self.ways(node);
                    continue;
                }
                self.expand(node)?;
                let Vertex { edges, chances, .. } = self.nodes[node as usize];
                for (at, edge) in (edges as usize..self.edges.len()).enumerate() {
                    let target = self.edges[edge].target;
                    if self.is_inner(target) && !self.is_expanded(target) {
                        self.queue(
                            target,
                            estimate * f64::from_bits(self.chances.get(chances)[at]),
                            &mut next,
                        );
                    }
                }
            }
        }
        Ok(())
    }

    /// Expands all that any play could reach within so many repeats, and so many questions into each.
    /// Says whether that was all that there is to reach within them.
    pub fn grow_everywhere(&mut self, repeats: u32, depth: usize) -> Result<bool, Setback> {
        (self.growth, self.queued_answers) = (self.growth + 1, 0);
        let (mut entering, mut is_whole) = (Vec::new(), true);
        self.queue(0, 0.0, &mut entering);
        for _ in 0..repeats {
            let mut level = std::mem::take(&mut entering);
            for _ in 0..depth {
                for node in std::mem::take(&mut level) {
                    match self.is_expanded(node) {
                        true => self.queued_answers -= self.ways(node),
                        false => self.expand(node)?,
                    }
                    let first = self.first_edge(node);
                    for edge in first..first + self.moves(node).0.len() {
                        let target = self.edges[edge].target;
                        match self.role(target) {
                            NodeRole::Inner => self.queue(target, 0.0, &mut level),
                            NodeRole::Again => self.queue(target, 0.0, &mut entering),
                            NodeRole::Over => {}
                        }
                    }
                }
            }
            is_whole &= level.is_empty();
            self.queued_answers -= level.iter().map(|node| self.ways(*node)).sum::<u64>();
            if entering.is_empty() {
                break;
            }
        }
        Ok(is_whole)
    }

    /// What it has left unexpanded.
    pub fn frontier(&self) -> Frontier {
        let has_waiting = |role| self.marks.contains(&(role, false));
        match self.has_endless_dice {
            false if has_waiting(NodeRole::Inner) => Frontier::InLoop,
            false if !has_waiting(NodeRole::Again) => Frontier::Closed,
            _ => Frontier::Open,
        }
    }

    #[inline]
    fn queue(&mut self, node: NodeId, chance: f64, queue: &mut Vec<NodeId>) {
        let vertex = &mut self.nodes[node as usize];
        if std::mem::replace(&mut vertex.growth, self.growth) == self.growth {
            vertex.estimate += chance;
            return;
        }
        vertex.estimate = chance;
        self.queued_answers += self.ways(node);
        queue.push(node);
    }

    #[inline]
    fn ways(&self, node: NodeId) -> u64 {
        self.automaton.fork(self.state(node).0).map_or(1, |fork| fork.answers.len() as u64)
    }
}
