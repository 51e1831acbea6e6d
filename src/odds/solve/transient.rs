//! The transient solver: where chance ends up, once it has gone through one repeat of a Markov chain.

use super::components::Components;
use super::graph::{NONE, NodeId, SparseGraph};
use super::matrix::{BLOCK, EndsBy, MatrixRow, RowId, Sink, SparseMatrix};
use super::meter::{Cutoff, Meter};

/// In a large matrix, chance below this is not worth carrying, and counts as lost.
const FAINTEST: f64 = 1e-20;
const LARGE: usize = 100_000;
/// A cycle that is gone round has settled once this part of the chance is left in it.
const SETTLED: f64 = 1e-16;
/// For each start that chance enters at.
const ENTRY_WORK: u64 = 8;

/// Where chance has ended up.
#[derive(Default)]
pub(crate) struct Destinations {
    /// At the nodes that begin another repeat. This and `stopped` may have one place more than once.
    pub going: Vec<(NodeId, f64)>,
    pub stopped: Vec<(Sink, f64)>,
}

/// It takes in only as much of a graph as chance has reached, so the graph may grow between uses.
pub(crate) struct TransientSolver {
    components: Components,
    matrix: SparseMatrix,
    /// The chance that has arrived at each row, and whether each block may have any.
    pending: Vec<f64>,
    has_pending: Vec<bool>,
}

impl TransientSolver {
    pub fn new(ends: EndsBy) -> Self {
        let (components, pending, has_pending) = Default::default();
        Self { components, matrix: SparseMatrix::new(ends), pending, has_pending }
    }

    pub fn into_components(self) -> Components {
        self.components
    }

    pub fn has_cycles(&self) -> bool {
        !self.components.cycles.is_empty()
    }

    /// Where chance ends up that enters at these starts.
    pub fn propagate(
        &mut self,
        graph: &SparseGraph,
        entering: &[(NodeId, f64)],
        meter: &mut Meter<'_>,
    ) -> Result<Destinations, Cutoff> {
        if self.matrix.awaited.iter().any(|node| graph.is_expanded(*node)) {
            *self = Self::new(self.matrix.ends);
        }
        let (mut fresh, mut whole) = (Vec::new(), 0.0);
        for &(node, chance) in entering {
            match self.matrix.entries.get(node as usize) {
                Some(&row) if row != NONE => self.add(row, chance),
                _ => fresh.push((node, chance)),
            }
            whole += chance;
        }
        // The graph has its nodes' edges in about this order.
        fresh.sort_unstable_by_key(|(node, _)| *node);
        let known = self.components.nodes.len();
        self.components.extend(graph, fresh.iter().map(|(node, _)| *node), false);
        self.matrix.extend(graph, &self.components, known, meter)?;
        self.pending.resize(self.matrix.rows.len(), 0.0);
        self.has_pending.resize(self.pending.len().div_ceil(BLOCK), false);
        for (node, chance) in fresh {
            self.add(self.matrix.entries[node as usize], chance);
        }
        meter.spend(ENTRY_WORK * entering.len() as u64)?;
        let mut found =
            Destinations { going: Vec::with_capacity(entering.len()), stopped: Vec::new() };
        let mut circling = Vec::new();
        loop {
            meter.spend(self.pass(&mut circling, &mut found))?;
            let left = total_chance(&circling);
            if left <= whole * SETTLED {
                found.stopped.push((Sink::Lost, left));
                return Ok(found);
            }
            circling.drain(..).for_each(|(row, chance)| self.add(row, chance));
        }
    }

    #[inline]
    fn add(&mut self, row: RowId, chance: f64) {
        self.pending[row as usize] += chance;
        self.has_pending[row as usize / BLOCK] = true;
    }

    /// Goes from the last row to the first, and leaves in `circling` what must go round again. Gives its work.
    #[inline(never)]
    fn pass(&mut self, circling: &mut Vec<(RowId, f64)>, found: &mut Destinations) -> u64 {
        let SparseMatrix { rows, targets, chances, sinks, onward_blocks, .. } = &self.matrix;
        let (pending, has_pending) = (&mut self.pending[..], &mut self.has_pending[..]);
        let least = if targets.len() > LARGE { FAINTEST } else { 1e-290 };
        let (mut work, mut lost) = (has_pending.len() / 2, 0.0);
        for block in (0..has_pending.len()).rev() {
            if !std::mem::take(&mut has_pending[block]) {
                continue;
            }
            let (span, before) = (block * BLOCK..rows.len().min((block + 1) * BLOCK), work);
            for (at, row) in span.clone().zip(&rows[span]).rev() {
                let chance = std::mem::take(&mut pending[at]);
                if chance <= least {
                    lost += chance;
                    continue;
                }
                match *row {
                    MatrixRow { count: 0, chances: NONE, targets: sink } => {
                        match sinks[sink as usize] {
                            Sink::Back(row) => circling.push((row, chance)),
                            sink => found.stopped.push((sink, chance)),
                        }
                        work += 10;
                    }
                    MatrixRow { count: 0, chances: node, .. } => found.going.push((node, chance)),
                    MatrixRow { count, chances: own, targets: first } => {
                        let (count, shares) = (count as usize, &chances[own as usize..]);
                        spread(chance, &targets[first as usize..][..count], shares, pending);
                        work += 2 + count;
                    }
                }
            }
            if work > before {
                onward_blocks[block].iter().for_each(|it| has_pending[*it as usize] = true);
                work += onward_blocks[block].len();
            }
            work += BLOCK;
        }
        found.stopped.push((Sink::Lost, lost));
        work as u64
    }
}

/// Adds to each target its share of some chance.
#[inline]
pub(super) fn spread(chance: f64, targets: &[u32], shares: &[f64], sums: &mut [f64]) {
    let ((targets, last_targets), (shares, last_shares)) =
        (targets.as_chunks::<4>(), shares[..targets.len()].as_chunks::<4>());
    let mut add = |(target, share): (&u32, &f64)| sums[*target as usize] += chance * share;
    // The compiler will not unroll a loop that has a bounds check.
    for (targets, shares) in targets.iter().zip(shares) {
        targets.iter().zip(shares).for_each(&mut add);
    }
    last_targets.iter().zip(last_shares).for_each(add);
}

pub(crate) fn total_chance<T>(chances: &[(T, f64)]) -> f64 {
    chances.iter().map(|(_, chance)| chance).sum()
}
