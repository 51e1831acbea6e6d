//! Looks for a branch on which play would pass one of its limits.
//!
//! States merge whatever it took to reach them, so no state knows what a whole branch uses. Each
//! branch is weighed by its chance times `e^(TILT * load)`, as in importance sampling. By Chernoff's
//! bound, a small total weight rules out an overrun. Otherwise the branches that overrun have most
//! of it, and a few that are drawn by weight are played in Rhai, which has the last word.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::state_space::StateSpace;
use crate::dice::Stream;
use crate::odds::generator::{Abort, State};
use crate::odds::solve::{Components, NONE, NodeId, NodeKind};
use crate::sandbox::is_too_many_rolls;
use crate::symbolic::{Fork, ForkKind};

const TILT: f64 = 40.0;
/// Below this total weight, an overrun is rarer than one in a trillion.
const HARMLESS: f64 = 2e5;
const HEAVIEST: f64 = 1e150;
const MOST_BIAS: f64 = 1e12;
const WALKS: u64 = 3;
const MOST_CYCLES: usize = 4;

fn tilted(load: f32) -> f64 {
    (TILT * f64::from(load)).exp().min(HEAVIEST)
}

/// Where one answer leads.
struct Successor {
    target: NodeId,
    load: f32,
    rolls: usize,
}

impl StateSpace<'_> {
    /// `known` are components that have already been found.
    pub fn check_limits(&mut self, known: Components) -> Result<(), Abort> {
        if !self.may_overrun() {
            return Ok(());
        }
        let components = known.completed(&self.graph, false);
        // By node, the weight of all ways from it to the end of the repeat. It misses further turns round a cycle.
        let (mut weights, mut heaviest) = (vec![1.0; self.graph.len()], (0, HARMLESS));
        for &node in &components.nodes {
            let shares = self.graph.edges(node).iter().zip(self.graph.chances(node));
            let onward: f64 =
                shares.map(|(edge, chance)| chance * weights[edge.target as usize]).sum();
            let weight = (onward * tilted(self.loads[node as usize])).min(HEAVIEST);
            match self.graph.kind(node) {
                NodeKind::RepeatStart if weight > heaviest.1 => heaviest = (node, weight),
                NodeKind::Inner => weights[node as usize] = weight,
                _ => {}
            }
        }
        let mut loops = FxHashSet::default();
        let cycles = components.cycles.iter().rev().map(|cycle| components.nodes[cycle.start]);
        let cycles = cycles.filter(|node| loops.insert(self.generator.point(self.state(*node).0)));
        let heavy = (heaviest.1 > HARMLESS).then_some(heaviest.0);
        for start in heavy.into_iter().chain(cycles.take(MOST_CYCLES)).collect::<Vec<_>>() {
            for walk in 0..WALKS {
                self.try_branch(start, &weights, &mut Stream::numbered(1, walk))?;
            }
        }
        Ok(())
    }

    /// False where all of its nodes together, each passed once, are within the limits.
    fn may_overrun(&self) -> bool {
        let goes_back = |node: NodeId| {
            let is_earlier = |target: NodeId| target <= node && self.graph.is_inner(target);
            self.graph.edges(node).iter().any(|edge| is_earlier(edge.target))
        };
        self.loads.iter().sum::<f32>() >= 1.0 || self.graph.nodes().any(goes_back)
    }

    /// Draws the rest of a repeat by weight, and has Rhai play it if it may be too much.
    fn try_branch(
        &mut self,
        start: NodeId,
        weights: &[f64],
        stream: &mut Stream,
    ) -> Result<(), Abort> {
        let (mut trail, mut node, mut passed) =
            (self.trail(start, None), start, FxHashSet::default());
        let (mut load, mut rolls, mut goes_round) = (0.0, 0, false);
        // How much likelier the weights have made this walk. Past a point it is left to chance alone.
        let mut bias = 1.0;
        loop {
            goes_round |= !passed.insert(node);
            let fork = self.fork(node).map(Rc::clone);
            let chances = fork.as_ref().map_or(&[1.0][..], |fork| &fork.chances);
            let successors = (0..chances.len() as u64).map(|pick| self.successor(node, pick));
            let successors = successors.collect::<Result<Vec<_>, _>>()?;
            let weight = |successor: &Successor| match bias < MOST_BIAS {
                true => tilted(successor.load) * weights[successor.target as usize],
                false => 1.0,
            };
            let shares = successors
                .iter()
                .zip(chances)
                .map(|(successor, chance)| chance * weight(successor));
            let by_weight = Fork::new(ForkKind::Total, (0..).zip(shares), 0.0);
            let pick = by_weight.answer(by_weight.pick(stream)) as u64;
            let Some(successor) = successors.get(pick as usize) else { break };
            bias *= weight(successor) / by_weight.chances.iter().sum::<f64>();
            trail.extend(fork.map(|fork| (Rc::clone(&fork), fork.answer(pick))));
            (node, load, rolls) =
                (successor.target, load + successor.load, rolls + successor.rolls);
            let is_endless = rolls.max(trail.len() / 10) > self.generator.most_rolls;
            if is_endless || !self.graph.is_inner(node) || !self.graph.is_expanded(node) {
                break;
            }
        }
        let before = self.ancestors(start).map(|(node, _)| node).chain([start]);
        let repeat =
            before.filter(|it| self.graph.kind(*it) == NodeKind::RepeatStart).count() as u32;
        match (load >= 1.0).then(|| self.generator.oracle().retrace(trail, repeat)) {
            // A loop that is only long is solved as if it could roll for ever.
            Some(Err(Abort::Final(problem))) if goes_round && is_too_many_rolls(&problem) => Ok(()),
            played => played.transpose().map(drop),
        }
    }

    fn successor(&mut self, node: NodeId, pick: u64) -> Result<Successor, Abort> {
        let (control, row) = self.state(node);
        let mut state = State { control, row: row.to_vec(), ..State::default() };
        self.generator.follow(&mut state, pick)?;
        state.row.push(state.control);
        Ok(Successor {
            target: self.intern(&state.row, NONE, 0),
            load: state.load,
            rolls: state.rolls,
        })
    }
}
