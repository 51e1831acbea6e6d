//! Roughly how often each decision comes up, so that a simple policy gets the common ones right.

use super::game::{Game, Stage, stage_of};
use crate::odds::graph::{Graph, NONE, NodeId};

/// The share of answers that are taken at random, so that the ways back from a mistake count too.
const STRAY: f64 = 0.05;
/// Chance goes round a cycle until this part of it is left, or this many times.
const LEFT: f64 = 1e-2;
const MOST_TURNS: usize = 40;
const NEGLIGIBLE: f64 = 1e-7;
const MOST_VISITS: usize = 2_000_000;

pub(super) struct Visit {
    pub choice: usize,
    pub repeat: u32,
    pub weight: f64,
}

pub(super) fn visits(graph: &Graph<'_>, game: &Game, stages: &[Stage]) -> Vec<Visit> {
    let (mut held, mut next, mut visits) =
        (vec![0.0; graph.len()], vec![0.0; graph.len()], Vec::new());
    held[0] = 1.0;
    for repeat in 1..=if game.is_timeless { 1 } else { game.repeats } {
        let picks = &stages[stage_of(repeat, game.repeats, stages.len())].picks;
        let mut weights = vec![0.0; picks.len()];
        for (nodes, is_cycle) in game.knots.iter().rev() {
            let within = |held: &[f64]| nodes.iter().map(|node| held[*node as usize]).sum::<f64>();
            let whole = within(&held);
            for _ in 0..if is_cycle { MOST_TURNS } else { 1 } {
                if within(&held) <= whole * LEFT {
                    break;
                }
                for node in nodes.iter().rev() {
                    let chance = std::mem::take(&mut held[*node as usize]);
                    let choice = game.board.choice_at[*node as usize] as usize;
                    weights.get_mut(choice).into_iter().for_each(|weight| *weight += chance);
                    for (edge, share) in
                        graph.moves(*node).0.iter().zip(shares(graph, *node, picks.get(choice)))
                    {
                        let onto = if edge.lap == NONE || game.is_timeless {
                            &mut held
                        } else {
                            &mut next
                        };
                        onto[edge.target as usize] += chance * share;
                    }
                }
            }
        }
        let met = weights.into_iter().enumerate().filter(|(_, weight)| *weight > 0.0);
        visits.extend(met.map(|(choice, weight)| Visit { choice, repeat, weight }));
        if next.iter().sum::<f64>() < NEGLIGIBLE || visits.len() > MOST_VISITS {
            break;
        }
        held = std::mem::replace(&mut next, vec![0.0; graph.len()]);
    }
    visits
}

fn shares(graph: &Graph<'_>, node: NodeId, pick: Option<&u8>) -> impl Iterator<Item = f64> {
    let chances = graph.chances.get(graph.moves(node).1).iter().copied().map(f64::from_bits);
    chances.enumerate().map(move |(at, chance)| match pick {
        Some(pick) => STRAY * chance + if at == usize::from(*pick) { 1.0 - STRAY } else { 0.0 },
        None => chance,
    })
}
