//! Pours chance through one repeat of a graph.
//!
//! The graph is laid out as basins, each of which drains only into earlier ones. One pass from the
//! last to the first then carries all the chance to where the repeat ends.

use rustc_hash::FxHashMap;

use super::graph::{Edge, Graph, NONE, NodeId};
use super::junctions::ControlId;
use super::setback::Setback;

/// A position among the basins.
pub(super) type BasinId = u32;
/// The basin for chance that is cut from tails.
pub(super) const LOST: BasinId = 0;

/// Basins are looked at in blocks, and only where some chance has arrived.
const BLOCK: usize = 64;
/// In a large flow, chance below this is not worth carrying, and counts as unresolved.
const TRICKLE: f64 = 1e-20;
const LARGE: usize = 100_000;
/// A cycle that is gone round has settled once this part of the chance is left in it.
const SETTLED: f64 = 1e-16;
const LAYING_WORK: u64 = 12;

/// Where chance stops.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sink {
    Lost,
    /// One that is over, that begins another repeat, or that has not been expanded.
    Node(NodeId),
    /// The end of a repeat, in a flow that tells those apart, with the next one's node if by that too.
    Lap(ControlId, NodeId),
    /// A cycle with no way out, and one of its nodes.
    Trap(NodeId),
    /// It goes back up to this basin, for another pass.
    Back(BasinId),
}

/// How a flow tells apart the ways that a repeat can end and lead to another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Laps {
    /// Only by the node that they lead to.
    Passed,
    ByResults,
    ByState,
}

#[derive(Clone, Copy)]
struct Basin {
    /// Where its targets start, or for a sink its position among the sinks.
    targets: u32,
    chances: u32,
    /// It is 0 for a sink.
    count: u32,
}

pub(super) struct Flow {
    told: Laps,
    basins: Vec<Basin>,
    targets: Vec<BasinId>,
    chances: Vec<f64>,
    sinks: Vec<Sink>,
    /// By node.
    pub basin_of: Vec<BasinId>,
    /// By node, where the chance goes that begins a repeat there.
    entries: Vec<BasinId>,
    /// Where each of the graph's lists of chances is among its own.
    copied: Vec<u32>,
    laps: FxHashMap<(ControlId, NodeId), BasinId>,
    /// The nodes that were laid as sinks only because they had not been expanded.
    awaited: Vec<NodeId>,
    /// By node: its position, counted from 1, among those whose cycle is still being looked for.
    depths: Vec<u32>,
    held: Vec<f64>,
    is_wet: Vec<bool>,
    pub has_cycles: bool,
}

impl Flow {
    pub fn new(told: Laps) -> Self {
        let (basins, targets, chances, sinks, basin_of, entries, copied) = Default::default();
        let (laps, awaited, depths, held, is_wet, has_cycles) = Default::default();
        let mut flow = Self {
            told,
            basins,
            targets,
            chances,
            sinks,
            basin_of,
            entries,
            copied,
            laps,
            awaited,
            depths,
            held,
            is_wet,
            has_cycles,
        };
        flow.add_sink(Sink::Lost);
        flow
    }

    /// Where chance ends up that enters at these nodes. A sink may be given more than once.
    pub fn pour(
        &mut self,
        graph: &mut Graph<'_>,
        entering: &[(NodeId, f64)],
    ) -> Result<Vec<(Sink, f64)>, Setback> {
        if self.awaited.iter().any(|node| graph.is_expanded(*node)) {
            *self = Self::new(self.told);
        }
        self.basin_of.resize(graph.len(), NONE);
        self.entries.resize(graph.len(), NONE);
        self.depths.resize(graph.len(), 0);
        let mut inflow = Vec::with_capacity(entering.len());
        for (node, chance) in entering {
            if self.entries[*node as usize] == NONE {
                let edge = graph.edges[graph.first_edge(*node)];
                self.lay(graph, edge.target)?;
                self.entries[*node as usize] = self.basin(graph, edge);
            }
            inflow.push((self.entries[*node as usize], *chance));
        }
        self.held.resize(self.basins.len(), 0.0);
        self.is_wet.resize(self.basins.len().div_ceil(BLOCK), false);
        let (mut arrivals, whole) =
            (Vec::new(), entering.iter().map(|(_, chance)| chance).sum::<f64>());
        loop {
            let work = self.sweep(&mut inflow, &mut arrivals);
            graph.automaton.meter.spend(work)?;
            let circling: f64 = inflow.iter().map(|(_, chance)| chance).sum();
            if circling <= whole * SETTLED {
                arrivals.push((Sink::Lost, circling));
                return Ok(arrivals);
            }
        }
    }

    /// Empties `inflow` into the basins, and leaves there what must go round again. Gives its work.
    fn sweep(&mut self, inflow: &mut Vec<(BasinId, f64)>, arrivals: &mut Vec<(Sink, f64)>) -> u64 {
        let Self { basins, targets, chances, sinks, held, is_wet, .. } = self;
        let least = if targets.len() > LARGE { TRICKLE } else { 1e-290 };
        let (mut work, mut lost) = (is_wet.len() / 2 + 10 * inflow.len(), 0.0);
        for (basin, chance) in inflow.drain(..) {
            held[basin as usize] += chance;
            is_wet[basin as usize / BLOCK] = true;
        }
        for block in (0..is_wet.len()).rev() {
            if !is_wet[block] {
                continue;
            }
            for at in (block * BLOCK..basins.len().min((block + 1) * BLOCK)).rev() {
                let chance = std::mem::take(&mut held[at]);
                if chance <= least {
                    lost += chance;
                    continue;
                }
                let Basin { targets: first, chances: shares, count } = basins[at];
                let (first, count) = (first as usize, count as usize);
                if count == 0 {
                    match sinks[first] {
                        Sink::Back(basin) => inflow.push((basin, chance)),
                        sink => arrivals.push((sink, chance)),
                    }
                    work += 10;
                    continue;
                }
                for (target, share) in
                    targets[first..first + count].iter().zip(&chances[shares as usize..])
                {
                    held[*target as usize] += chance * share;
                    is_wet[*target as usize / BLOCK] = true;
                }
                work += 2 + count;
            }
            is_wet[block] = false;
            work += BLOCK;
        }
        arrivals.push((Sink::Lost, lost));
        work as u64
    }

    pub fn next_basin(&self) -> BasinId {
        self.basins.len() as BasinId
    }

    pub fn add_sink(&mut self, sink: Sink) -> BasinId {
        self.basins.push(Basin { targets: self.sinks.len() as u32, chances: 0, count: 0 });
        self.sinks.push(sink);
        self.next_basin() - 1
    }

    /// `outflow` is not empty.
    pub fn add_basin(&mut self, outflow: impl ExactSizeIterator<Item = (BasinId, f64)>) -> BasinId {
        let (targets, chances) = (self.targets.len() as u32, self.chances.len() as u32);
        self.basins.push(Basin { targets, chances, count: outflow.len() as u32 });
        for (target, chance) in outflow {
            self.targets.push(target);
            self.chances.push(chance);
        }
        self.next_basin() - 1
    }

    /// Where an edge drains to. A target that goes on within the repeat must have been laid.
    #[inline]
    pub fn basin(&mut self, graph: &Graph<'_>, Edge { target, lap }: Edge) -> BasinId {
        if self.told != Laps::Passed && lap != NONE {
            let key = (lap, if self.told == Laps::ByState { target } else { NONE });
            let known = self.laps.get(&key).copied();
            let basin = known.unwrap_or_else(|| self.add_sink(Sink::Lap(key.0, key.1)));
            return *self.laps.entry(key).or_insert(basin);
        }
        if self.basin_of[target as usize] == NONE {
            self.awaited.extend(graph.is_inner(target).then_some(target));
            self.basin_of[target as usize] = self.add_sink(Sink::Node(target));
        }
        self.basin_of[target as usize]
    }

    #[inline]
    pub fn is_unlaid(&self, graph: &Graph<'_>, node: NodeId) -> bool {
        self.basin_of[node as usize] == NONE && graph.is_inner(node) && graph.is_expanded(node)
    }

    /// Lays a node after all that it leads to, finding cycles by Tarjan's method.
    #[inline]
    fn lay(&mut self, graph: &mut Graph<'_>, root: NodeId) -> Result<(), Setback> {
        if !self.is_unlaid(graph, root) {
            return Ok(());
        }
        // Each node on the path, with how many of its edges are done and how far back it reaches.
        let (mut path, mut open) = (vec![(root, 0, 1)], vec![root]);
        self.depths[root as usize] = 1;
        'path: while let Some((node, done, reach)) = path.last_mut() {
            let edges = graph.moves(*node).0;
            while let Some(&Edge { target, .. }) = edges.get(*done) {
                *done += 1;
                if !self.is_unlaid(graph, target) {
                    continue;
                } else if self.depths[target as usize] == 0 {
                    open.push(target);
                    self.depths[target as usize] = open.len() as u32;
                    path.push((target, 0, open.len() as u32));
                    continue 'path;
                }
                *reach = self.depths[target as usize].min(*reach);
            }
            let (node, reach, work) = (*node, *reach, LAYING_WORK * (2 + edges.len() as u64));
            path.pop();
            if reach < self.depths[node as usize] {
                if let Some((.., earlier)) = path.last_mut() {
                    *earlier = reach.min(*earlier);
                }
            } else if open.len() == reach as usize && edges.iter().all(|edge| edge.target != node) {
                open.pop();
                self.lay_alone(graph, node);
            } else {
                self.has_cycles = true;
                self.lay_cycle(graph, open.split_off(reach as usize - 1))?;
            }
            graph.automaton.meter.spend(work)?;
        }
        Ok(())
    }

    #[inline]
    fn lay_alone(&mut self, graph: &Graph<'_>, node: NodeId) {
        let (edges, list) = graph.moves(node);
        let shares = graph.chances.get(list);
        let is_cut = shares[edges.len()] != 0 || edges.is_empty();
        if let ([only], false) = (edges, is_cut) {
            self.basin_of[node as usize] = self.basin(graph, *only);
            return;
        }
        self.copied.resize(self.copied.len().max(list as usize + 1), NONE);
        if self.copied[list as usize] == NONE {
            self.copied[list as usize] = self.chances.len() as u32;
            self.chances.extend(shares.iter().copied().map(f64::from_bits));
        }
        let targets = self.targets.len() as u32;
        for edge in edges {
            let basin = self.basin(graph, *edge);
            self.targets.push(basin);
        }
        self.targets.extend(is_cut.then_some(LOST));
        self.basin_of[node as usize] = self.next_basin();
        let (chances, count) = (self.copied[list as usize], self.targets.len() as u32 - targets);
        self.basins.push(Basin { targets, chances, count });
    }
}
