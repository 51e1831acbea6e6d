//! Counts down what was given for some rounds, and ends that whose time is up.

use crate::problem::Problem;
use crate::ruleset::{Carriable, Period, Timer, Timers};
use crate::sandbox::Run;
use crate::world::{Name, Owner};

fn each_timed(
    run: Run<'_>,
    mut visit: impl FnMut(&Name, Timers) -> Result<(), Problem>,
) -> Result<(), Problem> {
    if run.ruleset().items.is_empty() && run.ruleset().conditions().next().is_none() {
        return Ok(());
    }
    run.world().names().try_for_each(|holder| {
        let timers = run.fields().timers(&Owner::Character(holder.clone()))?;
        if timers.0.is_empty() { Ok(()) } else { visit(holder, timers) }
    })
}

/// Nothing if other rules gave it. Its time then stands still, since nothing here could end it.
fn timed_by_rounds(run: Run<'_>, name: &str, timer: &Timer) -> Option<Carriable> {
    run.ruleset().carriable(name).filter(|_| timer.left.period == Period::Round)
}

/// As a round begins to end.
pub(super) fn count_down(run: Run<'_>) -> Result<(), Problem> {
    each_timed(run, |holder, mut timers| {
        for (_, timer) in
            timers.0.iter_mut().filter(|(name, it)| timed_by_rounds(run, name, it).is_some())
        {
            // One that was waiting for a turn which never came waits no longer.
            timer.until.take_if(|_| timer.left.count <= 0);
            timer.left.count = timer.left.count.max(1) - 1;
        }
        run.fields().set_timers(&Owner::Character(holder.clone()), &timers)
    })
}

/// Ends each that has no rounds left, unless it `waits` for a turn.
pub(super) fn expire(
    run: Run<'_>,
    waits: impl Fn(&Timer) -> Result<bool, Problem>,
) -> Result<(), Problem> {
    each_timed(run, |holder, timers| {
        for (name, timer) in timers.0.iter().filter(|(_, timer)| timer.left.count <= 0) {
            match timed_by_rounds(run, name, timer) {
                Some(what) if !waits(timer)? => run.fields().run_out(holder, what)?,
                _ => {}
            }
        }
        Ok(())
    })
}
