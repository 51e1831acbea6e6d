//! The states that an experiment can reach, each once, and the chance of each move between them.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use super::answer::Busiest;
use super::automaton::{Automaton, State};
use super::effort::Meter;
use super::junctions::{ControlId, Sequel};
use super::results::Carried;
use super::setback::Setback;
use super::slices::{Slices, is_same};
use crate::chance::{Inquiry, Trail};
use crate::ruleset::Field;
use crate::world::Owner;

/// A position among the states.
pub(super) type NodeId = u32;
pub(super) const NONE: u32 = u32::MAX;

const ANSWER_WORK: u64 = 8;
const EDGE_WORK: u64 = 60;
const NODE_WORK: u64 = 200;
/// With what a flow keeps for each.
const NODE_BYTES: usize = size_of::<Vertex>() + 32;
const EDGE_BYTES: usize = 12;
/// How many answers are followed between looks at whether the rest can be paid for.
const LOOK_EVERY: u64 = 4096;
/// States are looked up this many at a time, so that the waits for memory overlap.
const LANDINGS: usize = 32;
/// A stretch that takes this much work is near enough to play's limits to be tried in Rhai too.
const HEAVY: u64 = 2_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum NodeRole {
    /// Chance that reaches it goes on within the same repeat.
    Inner,
    Again,
    Over,
}

struct Vertex {
    /// Where its edges start, once it has been expanded, and their chances among all such lists.
    edges: u32,
    chances: u32,
    /// How it was first reached.
    parent: NodeId,
    pick: u32,
    /// The last edge that was made to it.
    last_edge: u32,
    /// The growth in which it was last queued, and the chance that had reached it by then.
    growth: u32,
    estimate: f64,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Edge {
    pub target: NodeId,
    /// The control at the end of the repeat, if it passes one. That has the repeat's results.
    pub lap: ControlId,
}

pub(super) struct Graph<'a> {
    pub automaton: Automaton<'a>,
    /// Each node's row, and then its control.
    keys: Slices<u32>,
    nodes: Vec<Vertex>,
    /// Each node's role and whether it is expanded, kept apart so that they stay in the processor's cache.
    marks: Vec<(NodeRole, bool)>,
    pub edges: Vec<Edge>,
    /// The chances of a node's edges and then the chance that was cut, as bits.
    pub chances: Slices<u64>,
    most_memory: usize,
    growth: u32,
    /// How many answers have been followed, and how many wait in the queue.
    followed: u64,
    owed: u64,
    has_endless_dice: bool,
    /// The first answer that was heavy to follow.
    pub heavy: Option<(NodeId, u32)>,
    scratch: Scratch,
}

/// Room to expand one node in.
#[derive(Default)]
struct Scratch {
    state: State,
    row: Vec<u32>,
    /// The keys of the landings, one after another.
    keys: Vec<u32>,
    landings: Vec<Landing>,
    chances: Vec<u64>,
    /// Whether each answer has an edge of its own, as at a decision.
    keeps_apart: bool,
}

/// Where some neighbouring answers lead.
struct Landing {
    key: Range<usize>,
    edge: Edge,
    pick: u32,
    chance: f64,
}

impl<'a> Graph<'a> {
    /// Its first node is the start.
    pub fn new(automaton: Automaton<'a>, most_memory: usize) -> Self {
        let (keys, nodes, marks, edges, chances, scratch) = Default::default();
        let mut graph = Self {
            automaton,
            keys,
            nodes,
            marks,
            edges,
            chances,
            most_memory,
            growth: 0,
            followed: 0,
            owed: 0,
            has_endless_dice: false,
            heavy: None,
            scratch,
        };
        let start = graph.automaton.start();
        graph.keep(&[start], NONE, 0);
        graph
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    pub fn state(&self, node: NodeId) -> (ControlId, &[u32]) {
        self.keys.get(node).split_last().map_or((NONE, &[]), |(control, row)| (*control, row))
    }

    /// The results of a control, and the row of a node.
    pub fn outcome(&self, control: ControlId, node: NodeId) -> (Carried, Vec<u32>) {
        (self.automaton.control(control).results.clone(), self.state(node).1.to_vec())
    }

    /// What a field reads as at each of some nodes, as positions among the automaton's readings.
    pub fn read_each(
        &mut self,
        owner: &Owner,
        field: &Field,
        nodes: &[NodeId],
    ) -> Result<Vec<u32>, Setback> {
        let rows = nodes.iter().filter_map(|node| Some(self.keys.get(*node).split_last()?.1));
        self.automaton.read_each(owner, field, rows)
    }

    /// The number of the dilemma at a node, if a player decides there.
    pub fn dilemma(&self, node: NodeId) -> Option<u32> {
        match self.automaton.fork(self.state(node).0)?.inquiry {
            Inquiry::Decision(dilemma) => Some(dilemma),
            _ => None,
        }
    }

    /// Has all of the chance at a decision go along one of its edges.
    pub fn settle(&mut self, node: NodeId, edge: u32) {
        let sure = self.chances.keep(&[1_f64.to_bits(), 0]).0;
        let vertex = &mut self.nodes[node as usize];
        (vertex.edges, vertex.chances) = (edge, sure);
    }

    #[inline]
    pub fn role(&self, node: NodeId) -> NodeRole {
        self.marks[node as usize].0
    }

    #[inline]
    pub fn is_expanded(&self, node: NodeId) -> bool {
        self.marks[node as usize].1
    }

    #[inline]
    pub fn is_inner(&self, node: NodeId) -> bool {
        self.role(node) == NodeRole::Inner
    }

    #[inline]
    pub fn first_edge(&self, node: NodeId) -> usize {
        self.nodes[node as usize].edges as usize
    }

    /// An expanded node's edges, and the number of the list of their chances.
    #[inline]
    pub fn moves(&self, node: NodeId) -> (&[Edge], u32) {
        let Vertex { edges, chances, .. } = self.nodes[node as usize];
        (&self.edges[edges as usize..][..self.chances.get(chances).len() - 1], chances)
    }

    #[inline]
    fn keep(&mut self, key: &[u32], parent: NodeId, pick: u32) -> NodeId {
        let (node, is_new) = self.keys.keep(key);
        if is_new {
            let role = match self.automaton.sequel(key[key.len() - 1]) {
                Sequel::Again => NodeRole::Again,
                Sequel::Over => NodeRole::Over,
                _ => NodeRole::Inner,
            };
            let (edges, chances, last_edge) = (NONE, NONE, NONE);
            self.marks.push((role, false));
            self.nodes.push(Vertex {
                edges,
                chances,
                parent,
                pick,
                last_edge,
                growth: 0,
                estimate: 0.0,
            });
            self.automaton.meter.work += NODE_WORK;
        }
        node
    }

    #[inline]
    fn ways(&self, node: NodeId) -> u64 {
        self.automaton.fork(self.state(node).0).map_or(1, |fork| fork.answers.len() as u64)
    }

    /// Expands these nodes and all that they lead to within the repeat, a question at a time.
    /// Once there are `least` edges, it stops where less than `floor` of the chance goes further.
    pub fn grow(
        &mut self,
        seeds: &[(NodeId, f64)],
        floor: f64,
        least: usize,
    ) -> Result<(), Setback> {
        (self.growth, self.owed) = (self.growth + 1, 0);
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
                    self.owed -= self.ways(node);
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
        (self.growth, self.owed) = (self.growth + 1, 0);
        let (mut entering, mut is_whole, mut is_queued) = (Vec::new(), true, vec![true]);
        self.queue(0, 0.0, &mut entering);
        for _ in 0..repeats {
            let mut level = std::mem::take(&mut entering);
            for _ in 0..depth {
                for node in std::mem::take(&mut level) {
                    match self.is_expanded(node) {
                        true => self.owed -= self.ways(node),
                        false => self.expand(node)?,
                    }
                    let first = self.first_edge(node);
                    is_queued.resize(self.len(), false);
                    for edge in first..first + self.moves(node).0.len() {
                        let target = self.edges[edge].target;
                        match self.role(target) {
                            _ if std::mem::replace(&mut is_queued[target as usize], true) => {}
                            NodeRole::Inner => self.queue(target, 0.0, &mut level),
                            NodeRole::Again => self.queue(target, 0.0, &mut entering),
                            NodeRole::Over => {}
                        }
                    }
                }
            }
            is_whole &= level.is_empty();
            self.owed -= level.iter().map(|node| self.ways(*node)).sum::<u64>();
            if entering.is_empty() {
                break;
            }
        }
        Ok(is_whole)
    }

    #[inline]
    fn queue(&mut self, node: NodeId, chance: f64, queue: &mut Vec<NodeId>) {
        let vertex = &mut self.nodes[node as usize];
        if std::mem::replace(&mut vertex.growth, self.growth) == self.growth {
            vertex.estimate += chance;
            return;
        }
        vertex.estimate = chance;
        self.owed += self.ways(node);
        queue.push(node);
    }

    fn expand(&mut self, node: NodeId) -> Result<(), Setback> {
        let mut scratch = std::mem::take(&mut self.scratch);
        let (control, row) = self.state(node);
        row.clone_into(&mut scratch.row);
        let (fork, first) = (self.automaton.fork(control).cloned(), self.edges.len());
        let (shares, cut) =
            fork.as_ref().map_or((&[1.0][..], 0.0), |fork| (&fork.chances[..], fork.cut));
        scratch.keeps_apart =
            fork.as_ref().is_some_and(|it| matches!(it.inquiry, Inquiry::Decision(_)));
        for (pick, chance) in (0..).zip(shares.iter().copied()) {
            let Scratch { state, row, keys, landings, keeps_apart, .. } = &mut scratch;
            state.row.clear();
            state.row.extend(row.iter().copied());
            (state.control, state.work, state.rolls) = (control, 0, 0);
            let lap = self.follow(node, pick, state)?;
            let start = keys.len();
            keys.extend(state.row.iter().copied().chain([state.control]));
            match landings.last_mut() {
                Some(last)
                    if !*keeps_apart
                        && last.edge.lap == lap
                        && is_same(&keys[last.key.clone()], &keys[start..]) =>
                {
                    last.chance += chance;
                    keys.truncate(start);
                }
                _ => landings.push(Landing {
                    key: start..keys.len(),
                    edge: Edge { target: NONE, lap },
                    pick,
                    chance,
                }),
            }
            if landings.len() == LANDINGS || pick as usize + 1 == shares.len() {
                self.land(node, first, &mut scratch);
            }
            self.count_answer()?;
        }
        scratch.chances.push(cut.to_bits());
        self.has_endless_dice |= cut > 0.0;
        let vertex = &mut self.nodes[node as usize];
        (vertex.edges, vertex.chances) = (first as u32, self.chances.keep(&scratch.chances).0);
        self.marks[node as usize].1 = true;
        scratch.chances.clear();
        self.scratch = scratch;
        Ok(())
    }

    /// Gives the control at the end of the repeat, if the answer passes one.
    #[inline]
    fn follow(&mut self, node: NodeId, pick: u32, state: &mut State) -> Result<ControlId, Setback> {
        let work = self.automaton.meter.work;
        let lap = match self.automaton.follow(state, pick.into()) {
            Err(Setback::Fault(fault)) => {
                return Err(self.automaton.explain(*fault, self.trail(node, pick)));
            }
            followed => followed?,
        };
        if self.automaton.meter.work - work > HEAVY && self.automaton.stretches.heaviest > HEAVY {
            self.heavy.get_or_insert((node, pick));
        }
        Ok(lap.unwrap_or(NONE))
    }

    /// Makes edges of the landings, for a node whose edges start at `first`.
    fn land(
        &mut self,
        node: NodeId,
        first: usize,
        Scratch { keys, landings, chances, keeps_apart, .. }: &mut Scratch,
    ) {
        for landing in landings.iter_mut() {
            landing.edge.target = self.keep(&keys[landing.key.clone()], node, landing.pick);
        }
        for Landing { edge, chance, .. } in landings.drain(..) {
            let at =
                self.edge_to(edge, if *keeps_apart { self.edges.len() } else { first }) - first;
            chances.resize(self.edges.len() - first, 0);
            chances[at] = (f64::from_bits(chances[at]) + chance).to_bits();
        }
        keys.clear();
    }

    /// The position of such an edge among those from `first` on, which is added if need be.
    #[inline]
    fn edge_to(&mut self, edge: Edge, first: usize) -> usize {
        self.automaton.meter.work += EDGE_WORK;
        let last = &mut self.nodes[edge.target as usize].last_edge;
        if (*last as usize) < first || self.edges.get(*last as usize) != Some(&edge) {
            *last = self.edges.len() as u32;
            self.edges.push(edge);
        }
        *last as usize
    }

    /// Gives up as soon as what is already queued is plainly more than the budget.
    #[inline]
    fn count_answer(&mut self) -> Result<(), Setback> {
        (self.followed, self.owed) = (self.followed + 1, self.owed - 1);
        self.automaton.meter.work += ANSWER_WORK;
        if !self.followed.is_multiple_of(LOOK_EVERY)
            && self.automaton.stretches.heaviest < HEAVY / 100
        {
            return Ok(());
        }
        let Meter { work, limit, .. } = self.automaton.meter;
        let each = if self.followed < LOOK_EVERY { 0 } else { work / self.followed / 2 };
        let memory = self.automaton.memory()
            + self.automaton.lasting_memory()
            + self.keys.memory()
            + 2 * self.chances.memory()
            + NODE_BYTES * self.nodes.len()
            + EDGE_BYTES * self.edges.len();
        match memory > self.most_memory
            || work.saturating_add(self.owed.saturating_mul(each)) > limit
        {
            true => Err(Setback::TooMuch(None)),
            false => Ok(()),
        }
    }

    /// The answers that lead to a node, and then one more.
    pub fn trail(&self, node: NodeId, pick: u32) -> Trail {
        let earlier = |(node, _): &(NodeId, u32)| {
            let Vertex { parent, pick, .. } = self.nodes[*node as usize];
            (parent != NONE).then_some((parent, pick))
        };
        let steps =
            std::iter::successors(Some((node, pick)), earlier).filter_map(|(node, pick)| {
                let fork = self.automaton.fork(self.state(node).0)?;
                Some((Rc::clone(fork), fork.answer(pick.into())))
            });
        let mut trail: Trail = steps.collect();
        trail.reverse();
        trail
    }

    /// The question that has opened the most branches.
    pub fn busiest(&mut self) -> Option<Busiest> {
        let mut branches = BTreeMap::new();
        for node in 0..self.len() as NodeId {
            let (control, junctions) = (self.state(node).0, &self.automaton.junctions);
            if let Some((fork, at)) = junctions.fork(control).zip(junctions.whereabouts(control)) {
                branches.entry(at).or_insert((0, fork.inquiry)).0 +=
                    fork.answers.len().saturating_sub(1);
            }
        }
        let placed = branches.into_iter().filter_map(|(at, (count, inquiry))| {
            Some((count, Busiest { place: self.automaton.stretches.machine.place(at)?, inquiry }))
        });
        Some(placed.max_by_key(|(count, it)| (*count, it.place.span.start))?.1)
    }
}
