//! One repeat of a graph as a triangular sparse matrix, in which each row leads only to earlier ones.
//!
//! Cycles are eliminated. Where that would cost too much, they are left to go round until they settle.

use rustc_hash::FxHashMap;

use super::components::Components;
use super::elimination::{Elimination, Exit};
use super::graph::{Edge, NONE, NodeId, NodeKind, SparseGraph};
use super::meter::{Cutoff, Meter};

pub(super) type RowId = u32;
/// The row for chance that is cut from tails.
const LOST: RowId = 0;

/// Rows are looked at in blocks, and only where some chance may have arrived.
pub(super) const BLOCK: usize = 64;

const ROW_WORK: u64 = 6;
const ENTRY_WORK: u64 = 25;
/// How many entries elimination may read, for each edge and at least.
const ENTRIES_PER_EDGE: usize = 60;
const LEAST_ENTRIES: usize = 1_000_000;

/// Where chance stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sink {
    Lost,
    /// One that is terminal, or that has not been expanded.
    Node(NodeId),
    /// An edge's `repeat_end` and its target. The target is `NONE` unless ends go by `Both`.
    RepeatEnd(u32, NodeId),
    /// A cycle with no way out, and one of its nodes.
    Trap(NodeId),
    /// It goes back up to this row, for another pass.
    Back(RowId),
}

/// How the edges that end a repeat are told apart.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum EndsBy {
    #[default]
    Target,
    Number,
    Both,
}

#[derive(Clone, Copy)]
pub(super) struct MatrixRow {
    /// Where its targets start, or for a sink its position among the sinks.
    pub targets: u32,
    /// Where its chances start. A sink has here the node that begins another repeat, or else `NONE`.
    pub chances: u32,
    /// It is 0 for a sink.
    pub count: u32,
}

#[derive(Default)]
pub(super) struct SparseMatrix {
    pub rows: Vec<MatrixRow>,
    pub targets: Vec<RowId>,
    pub chances: Vec<f64>,
    pub sinks: Vec<Sink>,
    pub ends: EndsBy,
    /// The nodes that are sinks only because they had not been expanded.
    pub awaited: Vec<NodeId>,
    /// By node, where the chance goes that begins a repeat there.
    pub entries: Vec<RowId>,
    /// By block, the other blocks that its rows lead to.
    pub onward_blocks: Vec<Vec<u32>>,
    /// By block, the last that was found to lead to it.
    led_from: Vec<u32>,
    /// By node, where the chance goes that comes to it.
    row_of: Vec<RowId>,
    end_rows: FxHashMap<(u32, NodeId), RowId>,
    /// Where each of the graph's distributions is among its own chances.
    copied: Vec<u32>,
    elimination: Elimination,
}

/// Where a state of a cycle leads. The columns after the cycle's own stand for the matrix's rows.
type Outflow = Vec<(usize, f64)>;

impl SparseMatrix {
    pub fn new(ends: EndsBy) -> Self {
        let mut matrix = Self { ends, ..Self::default() };
        matrix.add_sink(Sink::Lost);
        matrix
    }

    /// Adds the components from a position on.
    pub fn extend(
        &mut self,
        graph: &SparseGraph,
        components: &Components,
        from: usize,
        meter: &mut Meter<'_>,
    ) -> Result<(), Cutoff> {
        self.row_of.resize(graph.len(), NONE);
        self.entries.resize(graph.len(), NONE);
        let work = |node: &NodeId| ROW_WORK * (6 + graph.edges(*node).len() as u64);
        for [acyclic, cycle] in components.runs(from) {
            for node in &components.nodes[acyclic] {
                self.add_node(graph, *node);
                meter.spend(work(node))?;
            }
            if let cycle @ [_, ..] = &components.nodes[cycle] {
                meter.spend(cycle.iter().map(work).sum())?;
                self.add_cycle(graph, cycle.to_vec(), meter)?;
            }
        }
        Ok(())
    }

    /// Where an edge leads. A target that goes on within the repeat must have been added.
    #[inline]
    fn row(&mut self, graph: &SparseGraph, Edge { target, repeat_end }: Edge) -> RowId {
        if self.ends != EndsBy::Target && repeat_end != NONE {
            return self.end_row(repeat_end, if self.ends == EndsBy::Both { target } else { NONE });
        }
        if self.row_of[target as usize] == NONE {
            self.add_node_sink(graph, target);
        }
        self.row_of[target as usize]
    }

    #[inline(never)]
    fn end_row(&mut self, repeat_end: u32, target: NodeId) -> RowId {
        let known = self.end_rows.get(&(repeat_end, target)).copied();
        let row = known.unwrap_or_else(|| self.add_sink(Sink::RepeatEnd(repeat_end, target)));
        *self.end_rows.entry((repeat_end, target)).or_insert(row)
    }

    #[inline(never)]
    fn add_node_sink(&mut self, graph: &SparseGraph, node: NodeId) {
        self.awaited.extend(graph.is_inner(node).then_some(node));
        self.row_of[node as usize] = match graph.kind(node) {
            NodeKind::RepeatStart => self.push(MatrixRow { targets: 0, chances: node, count: 0 }),
            _ => self.add_sink(Sink::Node(node)),
        };
    }

    fn add_sink(&mut self, sink: Sink) -> RowId {
        self.sinks.push(sink);
        self.push(MatrixRow { targets: self.sinks.len() as u32 - 1, chances: NONE, count: 0 })
    }

    fn push(&mut self, row: MatrixRow) -> RowId {
        if self.rows.len().is_multiple_of(BLOCK) {
            self.led_from.push(NONE);
            self.onward_blocks.push(Vec::new());
        }
        self.rows.push(row);
        self.rows.len() as RowId - 1
    }

    /// A row of the targets from `first` on.
    fn add_row(&mut self, first: usize, chances: u32) -> RowId {
        let count = (self.targets.len() - first) as u32;
        let row = self.push(MatrixRow { targets: first as u32, chances, count });
        let own = row / BLOCK as u32;
        for block in self.targets[first..].iter().map(|target| target / BLOCK as u32) {
            if std::mem::replace(&mut self.led_from[block as usize], own) != own && block != own {
                self.onward_blocks[own as usize].push(block);
            }
        }
        row
    }

    #[inline]
    fn add_node(&mut self, graph: &SparseGraph, node: NodeId) {
        let (edges, chances) = (graph.edges(node), graph.chances(node));
        let is_cut = chances[edges.len()] != 0.0 || edges.is_empty();
        let row = if let ([only], false) = (edges, is_cut) {
            self.row(graph, *only)
        } else {
            let (distribution, first) = (graph.distribution(node) as usize, self.targets.len());
            self.copied.resize(self.copied.len().max(distribution + 1), NONE);
            if self.copied[distribution] == NONE {
                self.copied[distribution] = self.chances.len() as u32;
                self.chances.extend(chances);
            }
            for edge in edges {
                let row = self.row(graph, *edge);
                self.targets.push(row);
            }
            self.targets.extend(is_cut.then_some(LOST));
            self.add_row(first, self.copied[distribution])
        };
        let rows = if graph.is_inner(node) { &mut self.row_of } else { &mut self.entries };
        rows[node as usize] = row;
    }

    fn add_cycle(
        &mut self,
        graph: &SparseGraph,
        mut nodes: Vec<NodeId>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Cutoff> {
        // The order of discovery keeps neighbours together, so that there is little fill-in.
        nodes.sort_unstable();
        let size = nodes.len();
        let all: Vec<Outflow> = nodes.iter().map(|it| self.outflow(graph, &nodes, *it)).collect();
        if all.iter().flatten().all(|(column, _)| *column <= size + LOST as usize) {
            let trap = self.add_sink(Sink::Trap(nodes[0]));
            nodes.iter().for_each(|node| self.row_of[*node as usize] = trap);
            return Ok(());
        }
        let all = self.eliminated(&all, meter)?.unwrap_or(all);
        let mut is_led_back_to = vec![false; size];
        for (from, outflow) in all.iter().enumerate() {
            outflow.iter().filter(|it| it.0 <= from).for_each(|it| is_led_back_to[it.0] = true);
        }
        // A sink for each state that is led back to comes first, and then the states, last first.
        let last = self.rows.len() + is_led_back_to.iter().filter(|it| **it).count() + size - 1;
        let row = |state: usize| (last - state) as RowId;
        let back =
            |state: usize| is_led_back_to[state].then(|| self.add_sink(Sink::Back(row(state))));
        let backs: Vec<Option<RowId>> = (0..size).map(back).collect();
        for (from, outflow) in all.iter().enumerate().rev() {
            let (first, chances) = (self.targets.len(), self.chances.len() as u32);
            for &(to, chance) in outflow {
                self.chances.push(chance);
                self.targets.push(match backs.get(to) {
                    Some(back) => back.filter(|_| to <= from).unwrap_or(row(to)),
                    None => (to - size) as RowId,
                });
            }
            self.row_of[nodes[from] as usize] = self.add_row(first, chances);
        }
        Ok(())
    }

    fn outflow(&mut self, graph: &SparseGraph, cycle: &[NodeId], node: NodeId) -> Outflow {
        let out = |row: RowId| cycle.len() + row as usize;
        let column = |edge: &Edge| {
            cycle.binary_search(&edge.target).unwrap_or_else(|_| out(self.row(graph, *edge)))
        };
        let columns = graph.edges(node).iter().map(column).chain([out(LOST)]);
        columns.zip(graph.chances(node).iter().copied()).filter(|(_, it)| *it > 0.0).collect()
    }

    /// The same cycle with no way back, unless that takes more entries than are allowed.
    fn eliminated(
        &mut self,
        all: &[Outflow],
        meter: &mut Meter<'_>,
    ) -> Result<Option<Vec<Outflow>>, Cutoff> {
        let edges: usize = all.iter().map(Vec::len).sum();
        let mut allowance = LEAST_ENTRIES.max(ENTRIES_PER_EDGE * edges);
        self.elimination.begin(all.len() + self.rows.len());
        for outflow in all {
            outflow.iter().for_each(|(column, chance)| self.elimination.share(*column, *chance));
            let pivot = self.elimination.add_state(Exit::default());
            meter.spend(ENTRY_WORK * (pivot.substitutions + pivot.entries_read) as u64)?;
            let Some(left) = allowance.checked_sub(pivot.entries_read) else { return Ok(None) };
            allowance = left;
        }
        let outflow = |state| {
            let (exit, entries) = self.elimination.row(state);
            let lost = (exit.chance > 0.0).then_some((all.len() + LOST as usize, exit.chance));
            entries.iter().map(|(column, chance)| (*column as usize, *chance)).chain(lost).collect()
        };
        Ok(Some((0..all.len()).map(outflow).collect()))
    }
}
