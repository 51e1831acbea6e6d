//! Gives one node its edges, by following each answer to its question.

use std::ops::Range;

use super::state_space::StateSpace;
use crate::odds::generator::{Abort, JunctionId, State};
use crate::odds::solve::{Edge, Meter, NONE, NodeId, is_same};
use crate::symbolic::ForkKind;

const ANSWER_WORK: u64 = 8;
const EDGE_WORK: u64 = 60;
/// How many answers are followed between looks at whether the rest can be paid for.
const LOOK_EVERY: u64 = 4096;
/// States are looked up this many at a time, so that the waits for memory overlap.
const LANDINGS: usize = 32;
/// Once a segment has taken this much work, the budget is looked at after every answer.
const HEAVY: u64 = 20_000;

/// Room to expand one node in.
#[derive(Default)]
pub(super) struct Scratch {
    state: State,
    row: Vec<u32>,
    /// The keys of the landings, one after another.
    keys: Vec<u32>,
    landings: Vec<Landing>,
    edges: Vec<Edge>,
    chances: Vec<f64>,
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

impl StateSpace<'_> {
    pub(super) fn expand(&mut self, node: NodeId) -> Result<(), Abort> {
        let mut scratch = std::mem::take(&mut self.scratch);
        let (control, row) = self.state(node);
        row.clone_into(&mut scratch.row);
        let fork = self.generator.fork(control).cloned();
        let (shares, cut) =
            fork.as_ref().map_or((&[1.0][..], 0.0), |fork| (&fork.chances[..], fork.cut));
        scratch.keeps_apart =
            fork.as_ref().is_some_and(|it| matches!(it.kind, ForkKind::Decision(_)));
        let mut load = 0.0;
        for (pick, chance) in (0..).zip(shares.iter().copied()) {
            let Scratch { state, row, keys, landings, keeps_apart, .. } = &mut scratch;
            state.row.clear();
            state.row.extend(row.iter().copied());
            (state.control, state.work, state.rolls, state.load) = (control, 0, 0, 0.0);
            let repeat_end = self.follow(node, pick, state)?;
            load = state.load.max(load);
            let start = keys.len();
            keys.extend(state.row.iter().copied().chain([state.control]));
            match landings.last_mut() {
                Some(last)
                    if !*keeps_apart
                        && last.edge.repeat_end == repeat_end
                        && is_same(&keys[last.key.clone()], &keys[start..]) =>
                {
                    last.chance += chance;
                    keys.truncate(start);
                }
                _ => landings.push(Landing {
                    key: start..keys.len(),
                    edge: Edge { target: NONE, repeat_end },
                    pick,
                    chance,
                }),
            }
            if landings.len() == LANDINGS || pick as usize + 1 == shares.len() {
                self.land(node, &mut scratch);
            }
            self.count_answer(scratch.edges.len())?;
        }
        scratch.chances.push(cut);
        self.graph.expand(node, &scratch.edges, &scratch.chances);
        self.growth.has_endless_dice |= cut > 0.0;
        self.loads[node as usize] = load;
        scratch.edges.clear();
        scratch.chances.clear();
        self.scratch = scratch;
        Ok(())
    }

    /// Gives the control at the end of the repeat, if the answer passes one.
    #[inline]
    fn follow(&mut self, node: NodeId, pick: u32, state: &mut State) -> Result<JunctionId, Abort> {
        match self.generator.follow(state, pick.into()) {
            Err(Abort::Fault(fault)) => {
                Err(self.generator.oracle().explain(*fault, self.trail(node, Some(pick))))
            }
            end => Ok(end?.unwrap_or(NONE)),
        }
    }

    /// Makes edges of the landings, one for all that lead the same way.
    fn land(&mut self, node: NodeId, scratch: &mut Scratch) {
        let Scratch { keys, landings, edges, chances, keeps_apart, .. } = scratch;
        for landing in landings.iter_mut() {
            landing.edge.target = self.intern(&keys[landing.key.clone()], node, landing.pick);
        }
        self.generator.meter.work += EDGE_WORK * landings.len() as u64;
        for Landing { edge, chance, .. } in landings.drain(..) {
            let last = &mut self.discoveries[edge.target as usize].last_edge;
            if *keeps_apart || edges.get(*last as usize) != Some(&edge) {
                *last = edges.len() as u32;
                edges.push(edge);
                chances.push(0.0);
            }
            chances[*last as usize] += chance;
        }
        keys.clear();
    }

    /// Gives up as soon as what is already queued is plainly more than the budget.
    #[inline]
    fn count_answer(&mut self, new_edges: usize) -> Result<(), Abort> {
        let Self { generator, growth, graph, states, discoveries, .. } = self;
        (growth.followed, growth.queued) = (growth.followed + 1, growth.queued - 1);
        generator.meter.work += ANSWER_WORK;
        if !growth.followed.is_multiple_of(LOOK_EVERY) && generator.heaviest_segment() < HEAVY {
            return Ok(());
        }
        let Meter { work, limit, .. } = generator.meter;
        let each = if growth.followed < LOOK_EVERY { 0 } else { work / growth.followed / 2 };
        let memory = generator.memory()
            + generator.lasting_memory()
            + states.memory()
            + graph.memory()
            + size_of_val(&discoveries[..])
            + 12 * new_edges;
        match memory > growth.most_memory
            || work.saturating_add(growth.queued.saturating_mul(each)) > limit
        {
            true => Err(Abort::TooMuch(None)),
            false => Ok(()),
        }
    }
}
