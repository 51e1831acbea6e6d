//! The start and the end of rounds.

use crate::problem::Problem;
use crate::ruleset::{Period, Role};
use crate::sandbox::{Event, PeriodStart, Run};
use crate::world::Owner;

/// Refills what everyone may spend, and starts the next round or leaves rounds.
pub(super) fn change_round(run: Run<'_>, goes_on: bool) -> Result<(), Problem> {
    let world = run.world();
    for field in run.ruleset().fields.iter().filter(|field| field.role == Role::PerRound) {
        for name in world.names() {
            run.fields().unset(&Owner::Character(name.clone()), field)?;
        }
    }
    let next = run.scene().round().unwrap_or(0).saturating_add(1);
    run.scene().set_round(goes_on.then_some(next));
    run.show(|| Event::Round(goes_on.then_some(next)));
    run.fields().refill(&PeriodStart { period: Period::Round, only: None })
}
