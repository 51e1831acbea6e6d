//! Gives one node its edges, by following each answer to its question.

use std::ops::Range;

use super::{Edge, Graph, NONE, NodeId, Vertex};
use crate::odds::automaton::State;
use crate::odds::effort::Meter;
use crate::odds::junctions::ControlId;
use crate::odds::setback::Setback;
use crate::odds::slices::is_same;
use crate::symbolic::Inquiry;

const ANSWER_WORK: u64 = 8;
const EDGE_WORK: u64 = 60;
/// With what a flow keeps for each.
const NODE_BYTES: usize = size_of::<Vertex>() + 36;
const EDGE_BYTES: usize = 12;
/// How many answers are followed between looks at whether the rest can be paid for.
const LOOK_EVERY: u64 = 4096;
/// States are looked up this many at a time, so that the waits for memory overlap.
const LANDINGS: usize = 32;
/// Once a stretch has taken this much work, the budget is looked at after every answer.
const HEAVY: u64 = 20_000;

/// Room to expand one node in.
#[derive(Default)]
pub(super) struct Scratch {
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

impl Graph<'_> {
    pub(super) fn expand(&mut self, node: NodeId) -> Result<(), Setback> {
        let mut scratch = std::mem::take(&mut self.scratch);
        let (control, row) = self.state(node);
        row.clone_into(&mut scratch.row);
        let (fork, first) = (self.automaton.fork(control).cloned(), self.edges.len());
        let (shares, cut) =
            fork.as_ref().map_or((&[1.0][..], 0.0), |fork| (&fork.chances[..], fork.cut));
        scratch.keeps_apart =
            fork.as_ref().is_some_and(|it| matches!(it.inquiry, Inquiry::Decision(_)));
        let mut load = 0.0;
        for (pick, chance) in (0..).zip(shares.iter().copied()) {
            let Scratch { state, row, keys, landings, keeps_apart, .. } = &mut scratch;
            state.row.clear();
            state.row.extend(row.iter().copied());
            (state.control, state.work, state.rolls, state.load) = (control, 0, 0, 0.0);
            let lap = self.follow(node, pick, state)?;
            load = state.load.max(load);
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
        (self.marks[node as usize].1, self.loads[node as usize]) = (true, load);
        scratch.chances.clear();
        self.scratch = scratch;
        Ok(())
    }

    /// Gives the control at the end of the repeat, if the answer passes one.
    #[inline]
    fn follow(&mut self, node: NodeId, pick: u32, state: &mut State) -> Result<ControlId, Setback> {
        match self.automaton.follow(state, pick.into()) {
            Err(Setback::Fault(fault)) => {
                Err(self.automaton.explain(*fault, self.trail(node, pick)))
            }
            lap => Ok(lap?.unwrap_or(NONE)),
        }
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
        (self.followed, self.queued_answers) = (self.followed + 1, self.queued_answers - 1);
        self.automaton.meter.work += ANSWER_WORK;
        if !self.followed.is_multiple_of(LOOK_EVERY) && self.automaton.stretches.heaviest < HEAVY {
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
            || work.saturating_add(self.queued_answers.saturating_mul(each)) > limit
        {
            true => Err(Setback::TooMuch(None)),
            false => Ok(()),
        }
    }
}
