//! The transient solver: where chance ends up, once it has gone through one repeat of a Markov chain.

use super::components::Components;
use super::graph::{NONE, NodeId, SparseGraph};
use super::matrix::{EndsBy, RowId, Sink, SparseMatrix};
use super::meter::{Cutoff, Meter};

/// Rows are looked at in blocks, and only where some chance has arrived.
const BLOCK: usize = 64;
/// In a large matrix, chance below this is not worth carrying, and counts as lost.
const FAINTEST: f64 = 1e-20;
const LARGE: usize = 100_000;
/// A cycle that is gone round has settled once this part of the chance is left in it.
const SETTLED: f64 = 1e-16;

/// It takes in only as much of a graph as chance has reached, so the graph may grow between uses.
pub(crate) struct TransientSolver {
    components: Components,
    matrix: SparseMatrix,
    /// By node, where the chance goes that begins a repeat there.
    entries: Vec<RowId>,
    /// The chance that has arrived at each row, and whether each block has any.
    pending: Vec<f64>,
    has_pending: Vec<bool>,
}

impl TransientSolver {
    pub fn new(ends: EndsBy) -> Self {
        let (components, entries, pending, has_pending) = Default::default();
        Self { components, matrix: SparseMatrix::new(ends), entries, pending, has_pending }
    }

    pub fn into_components(self) -> Components {
        self.components
    }

    pub fn has_cycles(&self) -> bool {
        !self.components.cycles.is_empty()
    }

    /// Where chance ends up that enters at these starts. A sink may be given more than once.
    pub fn propagate(
        &mut self,
        graph: &SparseGraph,
        entering: &[(NodeId, f64)],
        meter: &mut Meter<'_>,
    ) -> Result<Vec<(Sink, f64)>, Cutoff> {
        if self.matrix.awaited.iter().any(|node| graph.is_expanded(*node)) {
            *self = Self::new(self.matrix.ends);
        }
        self.entries.resize(graph.len(), NONE);
        let mut inflow: Vec<_> =
            entering.iter().map(|(node, chance)| (self.entries[*node as usize], *chance)).collect();
        let fresh: Vec<usize> = (0..inflow.len()).filter(|at| inflow[*at].0 == NONE).collect();
        let (edge, known) =
            (|at: usize| graph.edges(entering[at].0)[0], self.components.nodes.len());
        let roots = fresh.iter().map(|at| edge(*at).target).filter(|it| graph.is_inner(*it));
        self.components.extend(graph, roots, false);
        self.matrix.extend(graph, &self.components, known, meter)?;
        for at in fresh {
            inflow[at].0 = self.matrix.row(graph, edge(at));
            self.entries[entering[at].0 as usize] = inflow[at].0;
        }
        self.pending.resize(self.matrix.rows.len(), 0.0);
        self.has_pending.resize(self.pending.len().div_ceil(BLOCK), false);
        let (mut arrivals, whole) = (Vec::new(), total_chance(entering));
        loop {
            meter.spend(self.pass(&mut inflow, &mut arrivals))?;
            let circling = total_chance(&inflow);
            if circling <= whole * SETTLED {
                arrivals.push((Sink::Lost, circling));
                return Ok(arrivals);
            }
        }
    }

    /// Goes from the last row to the first, and leaves in `inflow` what must go round again. Gives its work.
    fn pass(&mut self, inflow: &mut Vec<(RowId, f64)>, arrivals: &mut Vec<(Sink, f64)>) -> u64 {
        let SparseMatrix { rows, targets, chances, sinks, .. } = &self.matrix;
        let (pending, has_pending) = (&mut self.pending[..], &mut self.has_pending[..]);
        let least = if targets.len() > LARGE { FAINTEST } else { 1e-290 };
        let (mut work, mut lost) = (has_pending.len() / 2 + 10 * inflow.len(), 0.0);
        for (row, chance) in inflow.drain(..) {
            pending[row as usize] += chance;
            has_pending[row as usize / BLOCK] = true;
        }
        for block in (0..has_pending.len()).rev() {
            if !has_pending[block] {
                continue;
            }
            for at in (block * BLOCK..rows.len().min((block + 1) * BLOCK)).rev() {
                let chance = std::mem::take(&mut pending[at]);
                if chance <= least {
                    lost += chance;
                    continue;
                }
                let (first, count) = (rows[at].targets as usize, rows[at].count as usize);
                if count == 0 {
                    match sinks[first] {
                        Sink::Back(row) => inflow.push((row, chance)),
                        sink => arrivals.push((sink, chance)),
                    }
                    work += 10;
                    continue;
                }
                let shares = &chances[rows[at].chances as usize..];
                for (target, share) in targets[first..first + count].iter().zip(shares) {
                    pending[*target as usize] += chance * share;
                    has_pending[*target as usize / BLOCK] = true;
                }
                work += 2 + count;
            }
            has_pending[block] = false;
            work += BLOCK;
        }
        arrivals.push((Sink::Lost, lost));
        work as u64
    }
}

pub(crate) fn total_chance<T>(chances: &[(T, f64)]) -> f64 {
    chances.iter().map(|(_, chance)| chance).sum()
}
