//! Roughly how often each decision comes up, so that a simple policy gets the common ones right.

use super::process::{Process, RepeatPlan, plan_of};

/// The share of answers that are taken at random, so that the ways back from a mistake count too.
const STRAY: f64 = 0.05;
/// Chance goes round a cycle until this part of it is left, or this many times.
const LEFT: f64 = 1e-2;
const MOST_TURNS: usize = 40;
const NEGLIGIBLE: f64 = 1e-7;
/// A decision that is rarer may lie at the edge of the graph, where its answer means nothing.
const RAREST: f64 = 1e-10;
const MOST_VISITS: usize = 2_000_000;

pub(super) struct Visit {
    pub choice: usize,
    pub repeat: u32,
    pub weight: f64,
}

pub(super) fn visits(process: &Process, plans: &[RepeatPlan]) -> Vec<Visit> {
    let (track, mut visits) = (&process.track, Vec::new());
    let mut held = vec![0.0; track.nodes.len()];
    held[track.start()] = 1.0;
    for repeat in 1..=if process.is_timeless { 1 } else { process.repeats } {
        let picks = &plans[plan_of(repeat, process.repeats, plans.len())].picks;
        let mut weights = vec![0.0; picks.len()];
        let mut drain = |held: &mut [f64], spot: usize| {
            let (stop, chance) = (track.stops[spot], std::mem::take(&mut held[spot]));
            let ((targets, shares), pick) = (track.ways(stop), picks.get(stop.choice as usize));
            let strays = if pick.is_some() { STRAY } else { 1.0 };
            targets
                .iter()
                .zip(shares)
                .for_each(|(spot, share)| held[*spot as usize] += strays * chance * share);
            if let Some(pick) = pick {
                held[targets[usize::from(*pick)] as usize] += (1.0 - STRAY) * chance;
                weights[stop.choice as usize] += chance;
            }
        };
        // Where the repeats are told apart, what comes to a start waits there for the next.
        let waits = |spot: &usize| !process.is_timeless && track.stops[*spot].is_start;
        let starts: Vec<(usize, f64)> = (0..track.stops.len())
            .filter(waits)
            .map(|spot| (spot, std::mem::take(&mut held[spot])))
            .collect();
        if !process.is_timeless && starts.iter().map(|(_, chance)| chance).sum::<f64>() < NEGLIGIBLE
        {
            break;
        }
        starts
            .into_iter()
            .for_each(|(spot, chance)| held[track.ways(track.stops[spot]).0[0] as usize] += chance);
        for (alone, cycle) in track.legs().rev() {
            let whole: f64 = held[cycle.clone()].iter().sum();
            for _ in 0..MOST_TURNS {
                if held[cycle.clone()].iter().sum::<f64>() <= whole * LEFT {
                    break;
                }
                cycle.clone().rev().for_each(|spot| drain(&mut held, spot));
            }
            alone.rev().filter(|spot| !waits(spot)).for_each(|spot| drain(&mut held, spot));
        }
        let met = weights.into_iter().enumerate().filter(|(_, weight)| *weight > RAREST);
        visits.extend(met.map(|(choice, weight)| Visit { choice, repeat, weight }));
        if visits.len() > MOST_VISITS {
            break;
        }
    }
    visits
}
