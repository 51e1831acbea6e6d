//! Which nodes of a graph are expanded, and in what order.

use super::state_space::StateSpace;
use crate::odds::exact::Frontier;
use crate::odds::generator::Abort;
use crate::odds::solve::{NodeId, NodeKind};

#[derive(Default)]
pub(super) struct Growth {
    pub most_memory: usize,
    /// How many times the graph has been grown.
    pub number: u32,
    /// How many answers have been followed, and how many wait in the queue.
    pub followed: u64,
    pub queued: u64,
    pub has_endless_dice: bool,
    /// What the census has found, once it has been taken.
    pub may_fit: Option<bool>,
}

impl StateSpace<'_> {
    /// Expands these nodes and all that they lead to within the repeat, a question at a time.
    /// Once there are `least` edges, it stops where less than `floor` of the chance goes further.
    pub fn grow(&mut self, seeds: &[(NodeId, f64)], floor: f64, least: usize) -> Result<(), Abort> {
        (self.growth.number, self.growth.queued) = (self.growth.number + 1, 0);
        let mut next = Vec::new();
        for (node, chance) in seeds {
            self.queue(*node, *chance, &mut next);
        }
        let mut is_first = true;
        while !next.is_empty() {
            let level = std::mem::take(&mut next);
            let going: f64 =
                level.iter().map(|node| self.discoveries[*node as usize].estimate).sum();
            let may_stop = !std::mem::take(&mut is_first) && self.graph.edge_count() >= least;
            if may_stop && going < floor {
                break;
            }
            for node in level {
                let estimate = self.discoveries[node as usize].estimate;
                if may_stop && self.growth.has_endless_dice && estimate < floor * 1e-5 {
                    self.growth.queued -= self.ways(node);
                    continue;
                }
                self.expand(node)?;
                for at in 0..self.graph.edges(node).len() {
                    let target = self.graph.edges(node)[at].target;
                    if self.graph.is_inner(target) && !self.graph.is_expanded(target) {
                        self.queue(target, estimate * self.graph.chances(node)[at], &mut next);
                    }
                }
            }
        }
        Ok(())
    }

    /// Expands all that any play could reach within so many repeats, and so many questions into each.
    /// Says whether that was all that there is to reach within them.
    pub fn grow_everywhere(&mut self, repeats: u32, depth: usize) -> Result<bool, Abort> {
        (self.growth.number, self.growth.queued) = (self.growth.number + 1, 0);
        let (mut entering, mut is_whole) = (Vec::new(), true);
        self.queue(0, 0.0, &mut entering);
        for _ in 0..repeats {
            let mut level = std::mem::take(&mut entering);
            for _ in 0..depth {
                for node in std::mem::take(&mut level) {
                    match self.graph.is_expanded(node) {
                        true => self.growth.queued -= self.ways(node),
                        false => self.expand(node)?,
                    }
                    for at in 0..self.graph.edges(node).len() {
                        let target = self.graph.edges(node)[at].target;
                        match self.graph.kind(target) {
                            NodeKind::Inner => self.queue(target, 0.0, &mut level),
                            NodeKind::RepeatStart => self.queue(target, 0.0, &mut entering),
                            NodeKind::Terminal => {}
                        }
                    }
                }
            }
            is_whole &= level.is_empty();
            self.growth.queued -= level.iter().map(|node| self.ways(*node)).sum::<u64>();
            if entering.is_empty() {
                break;
            }
        }
        Ok(is_whole)
    }

    /// What it has left unexpanded.
    pub fn frontier(&self) -> Frontier {
        match self.growth.has_endless_dice {
            false if self.graph.has_unexpanded(NodeKind::Inner) => Frontier::InLoop,
            false if !self.graph.has_unexpanded(NodeKind::RepeatStart) => Frontier::Closed,
            _ => Frontier::Open,
        }
    }

    #[inline]
    fn queue(&mut self, node: NodeId, chance: f64, queue: &mut Vec<NodeId>) {
        let discovery = &mut self.discoveries[node as usize];
        if std::mem::replace(&mut discovery.growth, self.growth.number) == self.growth.number {
            discovery.estimate += chance;
            return;
        }
        discovery.estimate = chance;
        self.growth.queued += self.ways(node);
        queue.push(node);
    }

    #[inline]
    fn ways(&self, node: NodeId) -> u64 {
        self.fork(node).map_or(1, |fork| fork.answers.len() as u64)
    }
}
