//! The start and the end of rounds.

use crate::problem::Problem;
use crate::ruleset::{Period, Role};
use crate::sandbox::{Event, Run};
use crate::world::{Owner, Slot};

/// Starts the next round or leaves rounds. It refills `per_round` amounts and shared stats, and leaves the rest to its caller.
pub(super) fn change_round(run: Run<'_>, goes_on: bool) -> Result<(), Problem> {
    let world = run.world();
    for field in run.ruleset().fields.iter().filter(|field| field.role == Role::PerRound) {
        for name in world.names() {
            run.fields().unset(&Owner::Character(name.clone()), field)?;
        }
    }
    let next = goes_on.then(|| run.scene().next_round());
    if !goes_on {
        run.scene().put(Slot::Round, None);
    }
    run.show(|| Event::Round(next.map(|it| run.numbers().pin(it) as u32)));
    run.fields().refill_shared(&Period::Round)
}
