//! Roughly how often each decision comes up, so that a simple policy gets the common ones right.

use super::decisions::OptimalPolicy;
use super::process::DecisionProcess;
use super::transient::total_chance;

/// The share of actions that are taken at random, so that the ways back from a mistake count too.
const STRAY: f64 = 0.05;
/// Chance goes round a cycle until this part of it is left, or this many times.
const LEFT: f64 = 1e-2;
const MOST_TURNS: usize = 40;
const NEGLIGIBLE: f64 = 1e-7;
/// A decision that is rarer may lie at the edge of the graph, where its action means nothing.
const RAREST: f64 = 1e-10;
const MOST_VISITS: usize = 2_000_000;

pub(crate) struct DecisionVisit {
    pub decision: usize,
    pub repeat: u32,
    pub weight: f64,
}

pub(crate) fn visits(process: &DecisionProcess, policy: &OptimalPolicy) -> Vec<DecisionVisit> {
    let (graph, mut visits) = (&process.order, Vec::new());
    let mut pending = vec![0.0; graph.len()];
    pending[graph.position(0)] = 1.0;
    for repeat in 1..=if process.is_stationary { 1 } else { process.repeats } {
        let picks = &policy.at(repeat).picks;
        let mut weights = vec![0.0; picks.len()];
        let mut pass_on = |pending: &mut [f64], at: usize| {
            let (node, chance) = (graph.nodes[at], std::mem::take(&mut pending[at]));
            let ((targets, shares), pick) = (graph.edges(node), picks.get(node.decision as usize));
            let strays = if pick.is_some() { STRAY } else { 1.0 };
            for (target, share) in targets.iter().zip(shares) {
                pending[*target as usize] += strays * chance * share;
            }
            if let Some(pick) = pick {
                pending[targets[usize::from(*pick)] as usize] += (1.0 - STRAY) * chance;
                weights[node.decision as usize] += chance;
            }
        };
        // Where the repeats are told apart, what comes to a start waits there for the next.
        let waits = |at: &usize| !process.is_stationary && graph.nodes[*at].is_repeat_start;
        let starts = graph.repeat_starts().filter(waits);
        let starts: Vec<_> = starts.map(|at| (at, std::mem::take(&mut pending[at]))).collect();
        if !process.is_stationary && total_chance(&starts) < NEGLIGIBLE {
            break;
        }
        for (at, chance) in starts {
            let (targets, shares) = graph.edges(graph.nodes[at]);
            for (target, share) in targets.iter().zip(shares) {
                pending[*target as usize] += chance * share;
            }
        }
        for [acyclic, cycle] in graph.components.runs(0).rev() {
            let whole: f64 = pending[cycle.clone()].iter().sum();
            for _ in 0..MOST_TURNS {
                if pending[cycle.clone()].iter().sum::<f64>() <= whole * LEFT {
                    break;
                }
                cycle.clone().rev().for_each(|at| pass_on(&mut pending, at));
            }
            acyclic.rev().filter(|at| !waits(at)).for_each(|at| pass_on(&mut pending, at));
        }
        let met = weights.into_iter().enumerate().filter(|(_, weight)| *weight > RAREST);
        visits.extend(met.map(|(decision, weight)| DecisionVisit { decision, repeat, weight }));
        if visits.len() > MOST_VISITS {
            break;
        }
    }
    visits
}
