//! Numbered nodes, and the chance of each edge between them. Node 0 is the start.

use std::ops::Range;

use super::interner::Interner;

pub(crate) type NodeId = u32;
pub(crate) const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NodeKind {
    /// Chance that reaches it goes on within the same repeat.
    Inner,
    /// Every edge to it ends a repeat.
    RepeatStart,
    Terminal,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Edge {
    pub target: NodeId,
    /// A number for how the repeat has ended, or `NONE` unless it leads to a repeat's start.
    pub repeat_end: u32,
}

#[derive(Clone, Copy, Default)]
struct Adjacency {
    first_edge: u32,
    edges: u32,
    distribution: u32,
}

#[derive(Default)]
pub(crate) struct SparseGraph {
    /// Each node's kind and whether it has its edges, kept apart so that they stay in the processor's cache.
    marks: Vec<(NodeKind, bool)>,
    adjacency: Vec<Adjacency>,
    edges: Vec<Edge>,
    /// Most nodes share their list of chances with many others.
    pub(super) distributions: Interner<f64>,
}

impl SparseGraph {
    #[inline]
    pub fn add_node(&mut self, kind: NodeKind) {
        self.marks.push((kind, false));
        self.adjacency.push(Adjacency::default());
    }

    /// Gives a node its edges. After their `chances` comes the chance that was cut from endless tails.
    #[inline]
    pub fn expand(&mut self, node: NodeId, edges: &[Edge], chances: &[f64]) {
        self.marks[node as usize].1 = true;
        self.adjacency[node as usize] = Adjacency {
            first_edge: self.edges.len() as u32,
            edges: edges.len() as u32,
            distribution: self.distributions.intern(chances).0,
        };
        self.edges.extend_from_slice(edges);
    }

    /// Has all of a node's chance go along one of the edges that it was expanded with.
    pub(super) fn restrict(&mut self, node: NodeId, edge: u32) {
        let distribution = self.distributions.intern(&[1.0, 0.0]).0;
        self.adjacency[node as usize] = Adjacency { first_edge: edge, edges: 1, distribution };
    }

    pub fn len(&self) -> usize {
        self.marks.len()
    }

    pub fn edge_count(&self) -> usize {
        self.edges.len()
    }

    /// Roughly the bytes that it holds, and that a solver would.
    pub fn memory(&self) -> usize {
        64 * self.len() + 12 * self.edges.len() + 2 * self.distributions.memory()
    }

    pub fn nodes(&self) -> Range<NodeId> {
        0..self.len() as NodeId
    }

    pub fn expanded(&self) -> impl DoubleEndedIterator<Item = NodeId> {
        self.nodes().filter(|node| self.is_expanded(*node))
    }

    pub fn has_unexpanded(&self, kind: NodeKind) -> bool {
        self.marks.contains(&(kind, false))
    }

    #[inline]
    pub fn kind(&self, node: NodeId) -> NodeKind {
        self.marks[node as usize].0
    }

    #[inline]
    pub fn is_inner(&self, node: NodeId) -> bool {
        self.kind(node) == NodeKind::Inner
    }

    #[inline]
    pub fn is_expanded(&self, node: NodeId) -> bool {
        self.marks[node as usize].1
    }

    #[inline]
    pub fn edges(&self, node: NodeId) -> &[Edge] {
        let Adjacency { first_edge, edges, .. } = self.adjacency[node as usize];
        &self.edges[first_edge as usize..][..edges as usize]
    }

    /// One for each of an expanded node's edges, and then the chance that was cut.
    #[inline]
    pub fn chances(&self, node: NodeId) -> &[f64] {
        self.distributions.get(self.distribution(node))
    }

    #[inline]
    pub(super) fn distribution(&self, node: NodeId) -> u32 {
        self.adjacency[node as usize].distribution
    }

    pub(super) fn first_edge(&self, node: NodeId) -> u32 {
        self.adjacency[node as usize].first_edge
    }
}
