//! Looks for a branch on which play would pass one of its limits.
//!
//! States merge whatever it took to reach them, so no state knows what a whole branch uses. Each
//! branch is weighed by its chance times `e^(TILT * load)`, as in importance sampling. By Chernoff's
//! bound, a small total weight rules out an overrun. Otherwise the branches that overrun have most
//! of it, and a few that are drawn by weight are played in Rhai, which has the last word.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::{Graph, Knots, NONE, NodeId, NodeRole};
use crate::dice::Stream;
use crate::odds::automaton::State;
use crate::odds::setback::Setback;
use crate::sandbox::is_too_many_rolls;
use crate::symbolic::{Fork, Inquiry};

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
struct Way {
    target: NodeId,
    load: f32,
    rolls: usize,
}

impl Graph<'_> {
    pub fn check_limits(&mut self) -> Result<(), Setback> {
        if !self.may_overrun() {
            return Ok(());
        }
        let knots = Knots::of(self, false);
        // By node, the weight of all ways from it to the end of the repeat. It misses further turns round a cycle.
        let (mut weights, mut heaviest) = (vec![1.0; self.len()], (0, HARMLESS));
        for &node in &knots.nodes {
            let (edges, list) = self.moves(node);
            let shares = edges.iter().zip(self.chances.get(list));
            let onward: f64 = shares
                .map(|(edge, chance)| f64::from_bits(*chance) * weights[edge.target as usize])
                .sum();
            let weight = (onward * tilted(self.loads[node as usize])).min(HEAVIEST);
            match self.role(node) {
                NodeRole::Again if weight > heaviest.1 => heaviest = (node, weight),
                NodeRole::Inner => weights[node as usize] = weight,
                _ => {}
            }
        }
        let mut loops = FxHashSet::default();
        let cycles = knots.cycles.iter().rev().map(|(start, _)| knots.nodes[*start as usize]);
        let cycles = cycles
            .filter(|node| loops.insert(self.automaton.junctions.whereabouts(self.state(*node).0)));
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
            let is_earlier = |target: NodeId| target <= node && self.is_inner(target);
            self.is_expanded(node) && self.moves(node).0.iter().any(|edge| is_earlier(edge.target))
        };
        self.loads.iter().sum::<f32>() >= 1.0 || (0..self.len() as NodeId).any(goes_back)
    }

    /// Draws the rest of a repeat by weight, and has Rhai play it if it may be too much.
    fn try_branch(
        &mut self,
        start: NodeId,
        weights: &[f64],
        stream: &mut Stream,
    ) -> Result<(), Setback> {
        let (mut trail, mut node, mut passed) = (self.trail_to(start), start, FxHashSet::default());
        let (mut load, mut rolls, mut goes_round) = (0.0, 0, false);
        // How much likelier the weights have made this walk. Past a point it is left to chance alone.
        let mut bias = 1.0;
        loop {
            goes_round |= !passed.insert(node);
            let fork = self.automaton.fork(self.state(node).0).map(Rc::clone);
            let chances = fork.as_ref().map_or(&[1.0][..], |fork| &fork.chances);
            let ways = (0..chances.len() as u64).map(|pick| self.way(node, pick));
            let ways = ways.collect::<Result<Vec<_>, _>>()?;
            let weight = |way: &Way| match bias < MOST_BIAS {
                true => tilted(way.load) * weights[way.target as usize],
                false => 1.0,
            };
            let shares = ways.iter().zip(chances).map(|(way, chance)| chance * weight(way));
            let by_weight = Fork::new(Inquiry::Total, (0..).zip(shares), 0.0);
            let pick = by_weight.answer(by_weight.pick(stream)) as u64;
            let Some(way) = ways.get(pick as usize) else { break };
            bias *= weight(way) / by_weight.chances.iter().sum::<f64>();
            trail.extend(fork.map(|fork| (Rc::clone(&fork), fork.answer(pick))));
            (node, load, rolls) = (way.target, load + way.load, rolls + way.rolls);
            let is_endless = rolls.max(trail.len() / 10) > self.automaton.most_rolls;
            if is_endless || !self.is_inner(node) || !self.is_expanded(node) {
                break;
            }
        }
        match (load >= 1.0).then(|| self.automaton.retrace(trail, self.repeat_of(start)).0) {
            // A loop that is only long is solved as if it could roll for ever.
            Some(Err(Setback::Final(problem))) if goes_round && is_too_many_rolls(&problem) => {
                Ok(())
            }
            played => played.transpose().map(drop),
        }
    }

    fn way(&mut self, node: NodeId, pick: u64) -> Result<Way, Setback> {
        let (control, row) = self.state(node);
        let mut state = State { control, row: row.to_vec(), ..State::default() };
        self.automaton.follow(&mut state, pick)?;
        state.row.push(state.control);
        Ok(Way { target: self.keep(&state.row, NONE, 0), load: state.load, rolls: state.rolls })
    }

    /// The repeat in which a node was first reached, counted from 1.
    fn repeat_of(&self, node: NodeId) -> u32 {
        let parent =
            |node: &NodeId| Some(self.nodes[*node as usize].parent).filter(|it| *it != NONE);
        let path = std::iter::successors(Some(node), parent);
        path.filter(|node| self.role(*node) == NodeRole::Again).count() as u32
    }
}
