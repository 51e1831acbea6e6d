//! The states that an experiment can reach, each once, and how each was first reached.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::expansion::Scratch;
use super::growth::Growth;
use crate::odds::answer::Hotspot;
use crate::odds::generator::{
    Abort, Carried, Continuation, Control, JunctionId, Readable, StateGenerator, VaryingStat,
};
use crate::odds::solve::{Interner, NONE, NodeId, NodeKind, SparseGraph};

use crate::symbolic::{Fork, ForkKind, Trail};

const NODE_WORK: u64 = 200;

/// What exploring keeps of a node.
pub(super) struct Discovery {
    /// How it was first reached.
    parent: NodeId,
    pick: u32,
    /// The position of the last edge that was made to it, among those of that edge's node.
    pub last_edge: u32,
    /// The growth in which it was last queued, and the chance that had reached it by then.
    pub growth: u32,
    pub estimate: f64,
}

pub(crate) struct StateSpace<'a> {
    pub generator: StateGenerator<'a>,
    /// An edge's `repeat_end` is the control at the end of the repeat, which has its results.
    pub graph: SparseGraph,
    /// Each node's row, and then its control.
    pub(super) states: Interner<u32>,
    pub(super) discoveries: Vec<Discovery>,
    /// By node, the most of play's limits that any one of its answers uses.
    pub(super) loads: Vec<f32>,
    pub(super) growth: Growth,
    pub(super) scratch: Scratch,
}

impl<'a> StateSpace<'a> {
    pub fn new(mut generator: StateGenerator<'a>, most_memory: usize) -> Self {
        let (graph, states, discoveries, loads, scratch) = Default::default();
        let (start, growth) = (generator.start(), Growth { most_memory, ..Growth::default() });
        let mut space = Self { generator, graph, states, discoveries, loads, growth, scratch };
        space.intern(&[start], NONE, 0);
        space
    }

    #[inline]
    pub fn state(&self, node: NodeId) -> (JunctionId, &[u32]) {
        self.states.get(node).split_last().map_or((NONE, &[]), |(control, row)| (*control, row))
    }

    pub fn control(&self, node: NodeId) -> &Control {
        self.generator.control(self.state(node).0)
    }

    #[inline]
    pub(super) fn fork(&self, node: NodeId) -> Option<&Rc<Fork>> {
        self.generator.fork(self.state(node).0)
    }

    /// The results of a control, and the row of a node.
    pub fn outcome(&self, control: JunctionId, node: NodeId) -> (Carried, Vec<u32>) {
        (self.generator.control(control).results.clone(), self.state(node).1.to_vec())
    }

    /// What a field reads as at each of some nodes, as positions among the generator's readings.
    pub fn read_each(&mut self, what: &Readable, nodes: &[NodeId]) -> Result<Vec<u32>, Abort> {
        let rows = nodes.iter().filter_map(|node| Some(self.states.get(*node).split_last()?.1));
        self.generator.read_each(what, rows)
    }

    /// The stats of items that may read differently at some of these nodes than at the start.
    pub fn varying_item_stats(&mut self, nodes: &[NodeId]) -> Result<Vec<VaryingStat<'a>>, Abort> {
        let rows = nodes.iter().filter_map(|node| Some(self.states.get(*node).split_last()?.1));
        self.generator.varying_item_stats(rows)
    }

    /// The number of a node's action set, if a player decides there.
    pub fn action_set(&self, node: NodeId) -> Option<u32> {
        if let ForkKind::Decision(set) = self.fork(node)?.kind { Some(set) } else { None }
    }

    #[inline]
    pub(super) fn intern(&mut self, state: &[u32], parent: NodeId, pick: u32) -> NodeId {
        let (node, is_new) = self.states.intern(state);
        if is_new {
            self.graph.add_node(match self.generator.continuation(state[state.len() - 1]) {
                Continuation::RepeatStart => NodeKind::RepeatStart,
                Continuation::Over => NodeKind::Terminal,
                _ => NodeKind::Inner,
            });
            self.loads.push(0.0);
            self.discoveries.push(Discovery {
                parent,
                pick,
                last_edge: NONE,
                growth: 0,
                estimate: 0.0,
            });
            self.generator.meter.work += NODE_WORK;
        }
        node
    }

    /// The nodes on the way to one, from the last back, each with the answer that was picked there.
    pub(super) fn ancestors(&self, node: NodeId) -> impl Iterator<Item = (NodeId, u32)> {
        let earlier = |(node, _): &(NodeId, u32)| {
            let Discovery { parent, pick, .. } = self.discoveries[*node as usize];
            (parent != NONE).then_some((parent, pick))
        };
        std::iter::successors(earlier(&(node, 0)), earlier)
    }

    /// The answers that lead to a node, and then any that is picked there.
    pub fn trail(&self, node: NodeId, pick: Option<u32>) -> Trail {
        let picks = pick.map(|pick| (node, pick)).into_iter().chain(self.ancestors(node));
        let answer =
            |(node, pick)| self.fork(node).map(|it| (Rc::clone(it), it.answer(u64::from(pick))));
        let mut trail: Trail = picks.filter_map(answer).collect();
        trail.reverse();
        trail
    }

    /// The question that has opened the most branches.
    pub fn hotspot(&mut self) -> Option<Hotspot> {
        let mut branches = BTreeMap::new();
        for node in self.graph.nodes() {
            if let Some((fork, at)) = self.fork(node).zip(self.generator.point(self.state(node).0))
            {
                branches.entry(at).or_insert((0, fork.kind)).0 +=
                    fork.answers.len().saturating_sub(1);
            }
        }
        let placed = branches.into_iter().filter_map(|(at, (count, kind))| {
            Some((count, Hotspot { place: self.generator.place(at)?, kind }))
        });
        Some(placed.max_by_key(|(count, it)| (*count, it.place.span.start))?.1)
    }
}
