//! The states that an experiment can reach, each once, and the chance of each move between them.

mod expansion;
mod growth;
mod knots;
mod overruns;

use std::collections::BTreeMap;
use std::rc::Rc;

use self::expansion::Scratch;
pub(super) use self::knots::Knots;
use super::answer::Busiest;
use super::automaton::Automaton;
use super::junctions::{ControlId, Sequel};
use super::results::Carried;
use super::setback::Setback;
use super::slices::Slices;
use crate::ruleset::Field;
use crate::symbolic::{Inquiry, Trail};
use crate::world::Owner;

/// A position among the states.
pub(super) type NodeId = u32;
pub(super) const NONE: u32 = u32::MAX;

const NODE_WORK: u64 = 200;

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
    queued_answers: u64,
    has_endless_dice: bool,
    /// By node, the most of play's limits that any one of its answers uses.
    loads: Vec<f32>,
    scratch: Scratch,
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
            queued_answers: 0,
            has_endless_dice: false,
            loads: Vec::new(),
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
    pub fn decide(&mut self, node: NodeId, edge: u32) {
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
            self.loads.push(0.0);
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

    fn trail_to(&self, node: NodeId) -> Trail {
        let Vertex { parent, pick, .. } = self.nodes[node as usize];
        if parent == NONE { Trail::new() } else { self.trail(parent, pick) }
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
