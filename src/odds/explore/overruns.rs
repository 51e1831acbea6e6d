//! Looks for a branch on which play would pass one of its limits.
//!
//! States merge whatever it took to reach them, so no state knows what a whole branch uses. Each
//! branch is weighed by its chance times `e^(TILT * load)`, as in importance sampling. By Chernoff's
//! bound, a small total weight rules out an overrun. Otherwise the branches that overrun have most
//! of it, and a few that are drawn by weight are played in Rhai, which has the last word.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::state_space::StateSpace;
use crate::dice::Stream;
use crate::odds::generator::{Abort, State};
use crate::odds::solve::{Components, NodeId, NodeKind};
use crate::residual::Slopes;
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

/// The weight of all ways from a state to the end of the repeat. It misses further turns round a cycle.
struct Weights {
    by_node: Vec<f64>,
    by_waypoint: FxHashMap<Vec<u32>, f64>,
}

fn key(state: &State) -> Vec<u32> {
    [&state.row[..], &[state.control]].concat()
}

impl StateSpace<'_> {
    /// `known` are components that have already been found.
    pub fn check_limits(&mut self, known: Components) -> Result<(), Abort> {
        if !self.traffic.may_overrun() {
            return Ok(());
        }
        let components = known.completed(&self.graph, false);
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
        let mut weights = Weights { by_node: weights, by_waypoint: FxHashMap::default() };
        let mut loops = FxHashSet::default();
        let cycles = components.cycles.iter().rev().map(|cycle| components.nodes[cycle.start]);
        let cycles = cycles.filter(|node| loops.insert(self.generator.point(self.state(*node).0)));
        let heavy = (heaviest.1 > HARMLESS).then_some(heaviest.0);
        for start in heavy.into_iter().chain(cycles.take(MOST_CYCLES)).collect::<Vec<_>>() {
            for walk in 0..WALKS {
                self.try_branch(start, &mut weights, &mut Stream::numbered(1, walk))?;
            }
        }
        Ok(())
    }

    /// Draws the rest of a repeat by weight, and has Rhai play it if it may be too much.
    fn try_branch(
        &mut self,
        start: NodeId,
        weights: &mut Weights,
        stream: &mut Stream,
    ) -> Result<(), Abort> {
        let (mut trail, mut passed) = (self.trail(start, None), FxHashSet::from_iter([start]));
        let (control, row) = self.state(start);
        let mut state = State { control, row: row.to_vec(), ..State::default() };
        let (mut load, mut rolls, mut goes_round) = (0.0, 0, false);
        // How much likelier the weights have made this walk. Past a point it is left to chance alone.
        let mut bias = 1.0;
        loop {
            let fork = self.generator.fork(state.control).map(Rc::clone);
            let (mut successors, mut shares) = (Vec::new(), Vec::new());
            for (successor, chance) in self.successors(&state)? {
                let weight = if bias < MOST_BIAS { self.weight(&successor, weights)? } else { 1.0 };
                successors.push((successor, weight));
                shares.push(chance * weight);
            }
            let by_weight = Fork::new(ForkKind::Total, (0..).zip(shares), 0.0);
            let pick = by_weight.answer(by_weight.pick(stream)) as u64;
            let Some((successor, weight)) = successors.into_iter().nth(pick as usize) else {
                break;
            };
            bias *= weight / by_weight.chances.iter().sum::<f64>();
            trail.extend(fork.map(|fork| (Rc::clone(&fork), fork.answer(pick))));
            (load, rolls, state) = (load + successor.load, rolls + successor.rolls, successor);
            let is_endless = rolls.max(trail.len() / 10) > self.generator.most_rolls;
            let node = self.states.find(&key(&state));
            if is_endless
                || node.is_some_and(|it| !self.graph.is_inner(it) || !self.graph.is_expanded(it))
            {
                break;
            }
            goes_round |= node.is_some_and(|it| !passed.insert(it));
        }
        let before = self.routes.backwards(self.discoveries[start as usize].route);
        let controls = before.map(|(control, _)| control).chain([control]);
        let repeat = controls.filter(|it| self.kind(*it) == NodeKind::RepeatStart).count() as u32;
        match (load >= 1.0).then(|| self.generator.oracle().retrace(trail, repeat)) {
            // A loop that is only long is solved as if it could roll for ever.
            Some(Err(Abort::Final(problem))) if goes_round && is_too_many_rolls(&problem) => Ok(()),
            played => played.transpose().map(drop),
        }
    }

    /// Where each answer leads, and its chance.
    fn successors(&mut self, from: &State) -> Result<Vec<(State, f64)>, Abort> {
        let fork = self.generator.fork(from.control).map(Rc::clone);
        let chances = fork.as_ref().map_or(&[1.0][..], |fork| &fork.chances);
        let successor = |(pick, chance): (u64, &f64)| {
            let mut state = State::at(from.control);
            self.generator
                .follow(&from.row, &mut state, pick, &mut Slopes::default())
                .map(|_| (state, *chance))
        };
        (0..).zip(chances).map(successor).collect()
    }

    /// That of an answer that has led to a state, and of all ways on from there.
    fn weight(&mut self, state: &State, weights: &mut Weights) -> Result<f64, Abort> {
        let key = key(state);
        let of_node = self.states.find(&key).map(|node| weights.by_node[node as usize]);
        let onward = match of_node.or_else(|| weights.by_waypoint.get(&key).copied()) {
            Some(known) => known,
            None => {
                let mut sum = 0.0;
                for (successor, chance) in self.successors(state)? {
                    sum += chance * self.weight(&successor, weights)?;
                }
                *weights.by_waypoint.entry(key).or_insert(sum.min(HEAVIEST))
            }
        };
        Ok(tilted(state.load) * onward)
    }
}
