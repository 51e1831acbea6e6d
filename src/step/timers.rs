//! Counts down what was given for some rounds, and ends that whose time is up.

use std::sync::Arc;

use super::turns::is_still_to_come;
use crate::problem::Problem;
use crate::residual::BuiltinQuery;
use crate::ruleset::{Period, Ruleset};
use crate::sandbox::Run;
use crate::world::{Name, Owner};

/// What is done to each timer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum TimerJob {
    /// As a round begins to end.
    CountDown,
    /// Ends what has no rounds left. Where there are turns, that waits for the one in which it began.
    RoundEnd {
        has_turns: bool,
    },
    TurnStart,
}

pub(super) fn can_be_timed(ruleset: &Ruleset) -> bool {
    !ruleset.items.is_empty() || ruleset.conditions().next().is_some()
}

impl TimerJob {
    /// The timers that it may have to do with.
    pub fn timers_of(self, run: Run<'_>, holder: &Name) -> Vec<Arc<str>> {
        let owner = &Owner::Character(holder.clone());
        let names = run.fields().timer_names(owner).into_iter();
        names.filter(|name| self == Self::CountDown || run.fields().is_due(owner, name)).collect()
    }

    /// The position of the first character from this one on who has any, or else a position past the last.
    pub fn next_holder(self, run: Run<'_>, from: usize) -> Result<usize, Problem> {
        let find = || {
            let world = run.world();
            let names = (from..).map_while(|at| world.nth_name(at));
            Ok((from + names.take_while(|name| self.timers_of(run, name).is_empty()).count())
                as u32)
        };
        let query = BuiltinQuery::NextWithTimers { from, are_due: self != Self::CountDown };
        run.numbers().query(query, find).map(|at| at as usize)
    }

    pub fn apply(self, run: Run<'_>, holder: &Name, name: &Arc<str>) -> Result<(), Problem> {
        let (fields, owner) = (run.fields(), &Owner::Character(holder.clone()));
        let timer = fields.timer(owner, name).filter(|it| it.left.period == Period::Round);
        // The time stands still for what other rules gave, since nothing here could end it.
        let Some((mut timer, what)) = timer.zip(run.ruleset().carriable(name)) else {
            return Ok(());
        };
        let waits = match (self, &timer.until) {
            (Self::CountDown, _) => {
                // One that was waiting for a turn which never came waits no longer.
                timer.until.take_if(|_| timer.left.count <= 0);
                timer.left.count = timer.left.count.max(1) - 1;
                return fields.set_timer(owner, name, Some(&timer));
            }
            (_, None) => false,
            (Self::RoundEnd { has_turns }, Some(_)) => has_turns,
            (Self::TurnStart, Some(until)) => {
                run.world().has(until) && is_still_to_come(run, until)?
            }
        };
        if waits { Ok(()) } else { fields.run_out(holder, what) }
    }
}
