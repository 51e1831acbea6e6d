//! Checks the VM against Rhai, on one path of each answer.

use super::abort::Abort;
use super::oracle::disagreement;
use super::states::{State, StateGenerator};
use super::walk::Route;
use crate::dice::Stream;
use crate::problem::Problem;
use crate::sandbox::is_too_many_rolls;
use crate::symbolic::Trail;

/// An audit begins no further repeat after this much work.
const AUDIT_WORK: u64 = 300_000;
const AUDIT_MEMORY: usize = 32 << 20;
const AUDIT_REPEATS: u32 = 8;

/// Takes one path at random with both executors, and the generator may forget its controls on the way.
/// Play's error for too many rolls is given back and not raised, since a loop that is only long can still be solved.
pub(crate) fn audit(
    generator: &mut StateGenerator<'_>,
    number: u64,
) -> Result<Option<Problem>, Abort> {
    let most_work = generator.meter.work + AUDIT_WORK;
    audit_within(generator, number, AUDIT_REPEATS, most_work)
}

pub(super) fn audit_within(
    generator: &mut StateGenerator<'_>,
    number: u64,
    most_repeats: u32,
    most_work: u64,
) -> Result<Option<Problem>, Abort> {
    let (mut trail, mut state) = (Trail::new(), State::at(generator.start()));
    let mut route = Route {
        most_repeats: generator.experiment.repeats().min(most_repeats),
        most_work,
        most_memory: AUDIT_MEMORY,
        trail: Some(&mut trail),
        peak_load: 0.0,
    };
    let finish = match generator.walk(&mut state, &mut Stream::numbered(0, number), &mut route) {
        Err(Abort::Fault(fault)) => {
            let is_long = state.rolls > generator.most_rolls;
            return match generator.oracle().explain(*fault, trail) {
                Abort::Final(problem) if is_long && is_too_many_rolls(&problem) => {
                    Ok(Some(*problem))
                }
                other => Err(other),
            };
        }
        walked => walked?,
    };
    let repeats = finish.ending.repeats + u32::from(finish.ending.refusal.is_some());
    let (mut world, played, is_whole) = generator.oracle().retrace(trail, repeats)?;
    let found = generator.world(&state.row);
    if !generator.runner.assumptions.counts_rounds {
        world.round = world.round.and(found.round.or(world.round));
    }
    let checks =
        [(is_whole, "the dice"), (played == finish, "the results"), (world == found, "the fields")];
    match checks.iter().find(|(holds, _)| !holds) {
        Some((_, detail)) => Err(disagreement(detail).into()),
        None => Ok(None),
    }
}
