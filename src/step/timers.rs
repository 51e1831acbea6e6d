//! Counts conditions down, and ends those whose time is up.

use crate::problem::Problem;
use crate::ruleset::{Field, Role, Start, Timer, Timers};
use crate::sandbox::Run;
use crate::world::{Owner, Value};

fn each_timed(
    run: Run<'_>,
    mut visit: impl FnMut(&Owner, Timers) -> Result<(), Problem>,
) -> Result<(), Problem> {
    if !run.ruleset().fields.iter().any(|field| field.role == Role::Condition) {
        return Ok(());
    }
    run.world().names().cloned().map(Owner::Character).try_for_each(|owner| {
        let timers = run.fields().timers(&owner)?;
        if timers.0.is_empty() { Ok(()) } else { visit(&owner, timers) }
    })
}

/// Nothing if other rules gave it. Its time then stands still, since nothing here could end it.
fn condition<'a>(run: Run<'a>, name: &str) -> Option<&'a Field> {
    run.ruleset().fields.get(name).filter(|field| field.role == Role::Condition)
}

/// As a round begins to end.
pub(super) fn count_down(run: Run<'_>) -> Result<(), Problem> {
    each_timed(run, |owner, mut timers| {
        for (_, timer) in timers.0.iter_mut().filter(|(name, _)| condition(run, name).is_some()) {
            // One that was waiting for a turn which never came waits no longer.
            *timer = match timer.rounds {
                ..=0 => Timer { rounds: 0, until: None },
                rounds => Timer { rounds: rounds - 1, until: timer.until.take() },
            };
        }
        run.fields().set_timers(owner, &timers)
    })
}

/// Ends each condition that has no rounds left, unless it `waits` for a turn.
pub(super) fn expire(
    run: Run<'_>,
    waits: impl Fn(&Timer) -> Result<bool, Problem>,
) -> Result<(), Problem> {
    each_timed(run, |owner, timers| {
        for (name, timer) in timers.0.iter().filter(|(_, timer)| timer.rounds <= 0) {
            match condition(run, name) {
                Some(_) if waits(timer)? => {}
                Some(field) if matches!(field.start, Start::Derived(_)) => {
                    run.fields().unset(owner, field)?
                }
                Some(field) => run.fields().set_base(owner, field, Value::Boolean(false))?,
                None => {}
            }
        }
        Ok(())
    })
}
