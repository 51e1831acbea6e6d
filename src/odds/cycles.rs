//! Lays out states that can lead back to each other.
//!
//! Taking the states in turn, each is made to lead only to later ones and to the ways out, by
//! putting in where the earlier ones lead. That is Gaussian elimination with nothing subtracted,
//! so it loses no precision. Where it would cost too much, chance goes round until it settles.

use std::collections::BTreeMap;

use super::effort::Meter;
use super::flow::{BasinId, Flow, LOST, Sink};
use super::graph::{Edge, Graph, NONE, NodeId};
use super::setback::Setback;

/// How many entries elimination may work on, for each edge and at least.
const ENTRIES_PER_EDGE: usize = 60;
const LEAST_ENTRIES: usize = 1_000_000;
const ENTRY_WORK: u64 = 25;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Way {
    /// To a state of the cycle, by its position there.
    Round(usize),
    Out(BasinId),
}

type Ways = Vec<(Way, f64)>;

impl Flow {
    pub fn lay_cycle(
        &mut self,
        graph: &mut Graph<'_>,
        mut nodes: Vec<NodeId>,
    ) -> Result<(), Setback> {
        // The order of discovery keeps neighbours together, so that little is put in.
        nodes.sort_unstable();
        let all: Vec<Ways> = nodes.iter().map(|node| self.ways(graph, &nodes, *node)).collect();
        if !all.iter().flatten().any(|(way, _)| matches!(way, Way::Out(basin) if *basin != LOST)) {
            let trap = self.add_sink(Sink::Trap(nodes[0]));
            nodes.iter().for_each(|node| self.basin_of[*node as usize] = trap);
            return Ok(());
        }
        let allowance =
            LEAST_ENTRIES.max(ENTRIES_PER_EDGE * all.iter().map(Vec::len).sum::<usize>());
        let all = eliminated(&all, allowance, &mut graph.automaton.meter)?.unwrap_or(all);

        let mut backs = vec![NONE; nodes.len()];
        for (from, ways) in all.iter().enumerate() {
            for (way, _) in ways {
                match *way {
                    Way::Round(to) if to <= from => backs[to] = 0,
                    _ => {}
                }
            }
        }
        // A sink for each state that is led back to comes first, and then the states, last first.
        let sinks = backs.iter().filter(|it| **it == 0).count();
        let last = self.next_basin() as usize + sinks + nodes.len() - 1;
        let basin = |position: usize| (last - position) as BasinId;
        for (position, back) in backs.iter_mut().enumerate().filter(|(_, back)| **back == 0) {
            *back = self.add_sink(Sink::Back(basin(position)));
        }
        for (from, ways) in all.iter().enumerate().rev() {
            let outflow = ways.iter().map(|(way, chance)| match *way {
                Way::Round(to) if to <= from => (backs[to], *chance),
                Way::Round(to) => (basin(to), *chance),
                Way::Out(basin) => (basin, *chance),
            });
            self.basin_of[nodes[from] as usize] = self.add_basin(outflow);
        }
        Ok(())
    }

    fn ways(&mut self, graph: &Graph<'_>, cycle: &[NodeId], node: NodeId) -> Ways {
        let (edges, list) = graph.moves(node);
        let way = |edge: &Edge| match cycle.binary_search(&edge.target) {
            Ok(position) => Way::Round(position),
            Err(_) => Way::Out(self.basin(graph, *edge)),
        };
        let chances = graph.chances.get(list).iter().copied().map(f64::from_bits);
        edges
            .iter()
            .map(way)
            .chain([Way::Out(LOST)])
            .zip(chances)
            .filter(|(_, it)| *it > 0.0)
            .collect()
    }
}

/// The same cycle with no way back, unless that takes more entries than are allowed.
fn eliminated(
    all: &[Ways],
    mut allowance: usize,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<Ways>>, Setback> {
    let mut done: Vec<Ways> = Vec::with_capacity(all.len());
    for (own, ways) in all.iter().enumerate() {
        let mut row = BTreeMap::<Way, f64>::new();
        ways.iter().for_each(|(way, chance)| *row.entry(*way).or_default() += chance);
        while let Some(entry) = row.first_entry().filter(|entry| *entry.key() <= Way::Round(own)) {
            let (Way::Round(earlier), chance) = entry.remove_entry() else { break };
            let onward = done.get(earlier).map_or(&[][..], Vec::as_slice);
            onward.iter().for_each(|(way, share)| *row.entry(*way).or_default() += chance * share);
            meter.spend(ENTRY_WORK * (1 + onward.len() as u64))?;
            let Some(left) = allowance.checked_sub(onward.len()) else { return Ok(None) };
            allowance = left;
        }
        // What led back to this state is shared out over the rest.
        let rest: f64 = row.values().sum();
        done.push(match rest > 0.0 {
            true => row.into_iter().map(|(way, chance)| (way, chance / rest)).collect(),
            false => vec![(Way::Out(LOST), 1.0)],
        });
    }
    Ok(Some(done))
}
