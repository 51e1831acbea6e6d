//! The states that an experiment can reach, each once, and how each was first reached.

use std::rc::Rc;

use super::expansion::Scratch;
use super::growth::Growth;
use super::routes::{RouteId, Routes};
use super::traffic::Traffic;
use crate::odds::generator::{
    Abort, Carried, Continuation, Control, JunctionId, Readable, StateGenerator, VaryingStat,
};
use crate::odds::solve::{Interner, NONE, NodeId, NodeKind, SparseGraph};
use crate::symbolic::{Fork, ForkKind, Trail};

const NODE_WORK: u64 = 200;

/// What exploring keeps of a node.
pub(super) struct Discovery {
    /// How it was first reached.
    pub route: RouteId,
    /// The growth in which it was last queued, and the chance that had reached it by then.
    pub growth: u32,
    pub estimate: f64,
}

/// What is looked at for every edge to a node, kept apart so that it stays in the processor's cache.
pub(super) struct Arrivals {
    /// The position of the last edge that was made to it, among those of that edge's node.
    pub last_edge: u32,
    /// Whether it has more than one way in.
    pub is_shared: bool,
}

pub(crate) struct StateSpace<'a> {
    pub generator: StateGenerator<'a>,
    /// An edge's `repeat_end` is the control at the end of the repeat, which has its results.
    pub graph: SparseGraph,
    /// Each node's row, and then its control.
    pub(super) states: Interner<u32>,
    pub(super) discoveries: Vec<Discovery>,
    pub(super) arrivals: Vec<Arrivals>,
    pub(super) routes: Routes,
    pub(super) traffic: Traffic,
    /// By node, the most of play's limits that any one of its edges uses.
    pub(super) loads: Vec<f32>,
    pub(super) growth: Growth,
    pub(super) scratch: Scratch,
}

impl<'a> StateSpace<'a> {
    pub fn new(mut generator: StateGenerator<'a>, most_memory: usize) -> Self {
        let start = generator.start();
        let mut space = Self {
            generator,
            graph: SparseGraph::default(),
            states: Interner::default(),
            discoveries: Vec::new(),
            arrivals: Vec::new(),
            routes: Routes::default(),
            traffic: Traffic::default(),
            loads: Vec::new(),
            growth: Growth { most_memory, ..Growth::default() },
            scratch: Scratch::default(),
        };
        space.states.intern(&[start]);
        space.add_node(start, RouteId::START);
        space.traffic.count_new(start);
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
    pub(super) fn kind(&self, control: JunctionId) -> NodeKind {
        match self.generator.continuation(control) {
            Continuation::RepeatStart => NodeKind::RepeatStart,
            Continuation::Over => NodeKind::Terminal,
            _ => NodeKind::Inner,
        }
    }

    /// For the state that has just been interned.
    #[inline]
    pub(super) fn add_node(&mut self, control: JunctionId, route: RouteId) {
        self.graph.add_node(self.kind(control));
        self.loads.push(0.0);
        self.discoveries.push(Discovery { route, growth: 0, estimate: 0.0 });
        self.arrivals.push(Arrivals { last_edge: NONE, is_shared: false });
        self.generator.meter.work += NODE_WORK;
    }

    /// Roughly the bytes held.
    pub(super) fn memory(&self) -> usize {
        self.generator.memory()
            + self.generator.lasting_memory()
            + self.states.memory()
            + self.graph.memory()
            + self.routes.memory()
            + self.traffic.memory()
            + size_of_val(&self.discoveries[..])
            + size_of_val(&self.arrivals[..])
    }

    /// The answers that lead to a node, and then any that is picked there.
    pub fn trail(&self, node: NodeId, pick: Option<u32>) -> Trail {
        let mut trail = self.trail_of(self.discoveries[node as usize].route);
        trail.extend(pick.and_then(|pick| self.answer(self.state(node).0, pick)));
        trail
    }

    pub(super) fn trail_of(&self, route: RouteId) -> Trail {
        let picks = self.routes.backwards(route);
        let mut trail: Trail =
            picks.filter_map(|(control, pick)| self.answer(control, pick)).collect();
        trail.reverse();
        trail
    }

    fn answer(&self, control: JunctionId, pick: u32) -> Option<(Rc<Fork>, i64)> {
        self.generator.fork(control).map(|fork| (Rc::clone(fork), fork.answer(pick.into())))
    }
}
