//! Rolls, attempts, checks and contests.

use rhai::{Array, Dynamic};

use super::rolling::{RollStyle, question, read_notation, throw};
use super::text::narrate;
use crate::chance::OpenTotal;
use crate::dice::Expression;
use crate::problem::Problem;
use crate::ruleset::TARGET;
use crate::sandbox::{Attempt, Check, Contest, GroupContest, Host, Margin, Run};
use crate::script::number_too_large;
use crate::spelling::title;
use crate::world::{Name, Values};

impl Margin {
    fn of(total: OpenTotal, bonus: i64, target: i64) -> Result<Self, Problem> {
        let lead = bonus.checked_sub(target).ok_or_else(number_too_large)?;
        Ok(Self { total, lead, bounds: (i64::MIN, i64::MAX) })
    }

    fn left_out(self, run: Run<'_>) -> Result<Self, Problem> {
        question(run, |chance| chance.keep_visible(self.total)).map(|()| self)
    }

    pub fn overruled(self, run: Run<'_>, bounds: (i64, i64), why: &str) -> Result<Self, Problem> {
        let verdict = if bounds.1 < 0 { "Fails" } else { "Succeeds" };
        narrate(run.host, &format!("{verdict}: {why}")).map(|()| Self { bounds, ..self })
    }

    pub fn at_least(self, run: Run<'_>, margin: i64) -> Result<bool, Problem> {
        if margin <= self.bounds.0 || margin > self.bounds.1 {
            return Ok(margin <= self.bounds.0);
        }
        let needed = margin.saturating_sub(self.lead);
        question(run, |chance| chance.at_least(self.total, needed))
    }

    pub fn value(self, run: Run<'_>) -> Result<i64, Problem> {
        Ok(self.rolled(run)?.clamp(self.bounds.0, self.bounds.1))
    }

    pub fn rolled(self, run: Run<'_>) -> Result<i64, Problem> {
        let total = question(run, |chance| chance.total(self.total))?;
        total.checked_add(self.lead).ok_or_else(number_too_large)
    }
}

pub(super) fn against(run: Run<'_>, attempt: &Attempt, target: i64) -> Result<Check, Problem> {
    let check = check(run, attempt, RollStyle::Against(target), target)?;
    check.margin.left_out(run).map(|_| check)
}

pub(super) fn versus(run: Run<'_>, own: &Attempt, other: &Attempt) -> Result<Contest, Problem> {
    let Host { calls, stage, .. } = run.host;
    let target = |given: &Values| given.get(TARGET)?.characters().next().cloned();
    let opponent = calls.frame(|frame| target(&frame.act.as_ref()?.given));
    let own = throw(run, own, calls.actor(), RollStyle::Total)?;
    let other = throw(run, other, opponent, RollStyle::Total)?;
    let total = stage.with_chance(|chance| chance.difference(own.throw, other.throw))?;
    Margin::of(total, own.bonus, other.bonus)?.left_out(run).map(Contest)
}

pub(super) fn contest(run: Run<'_>, attempts: Array) -> Result<GroupContest, Problem> {
    let mut entrants = Vec::new();
    for attempt in attempts {
        let attempt = attempt.flatten().try_cast::<Attempt>().ok_or_else(|| {
            Problem::new("a contest needs a list of attempts that have not been rolled")
                .with_help("make each with `dice(\"2d6\").plus(...)`, and no `.against`")
        })?;
        let thrown = throw(run, &attempt, None, RollStyle::Total)?;
        entrants.push((thrown.throw, thrown.bonus));
    }
    Ok(GroupContest { winner: question(run, |chance| chance.winner(entrants))? })
}

pub(super) fn as_attempt(run: Run<'_>, dice: Dynamic) -> Result<Attempt, Problem> {
    (dice.flatten().try_cast_result::<Attempt>())
        .or_else(|text| read_notation(run, &text).map(Attempt::of))
}

fn check(run: Run<'_>, attempt: &Attempt, style: RollStyle, target: i64) -> Result<Check, Problem> {
    let thrown = throw(run, attempt, run.calls().actor(), style)?;
    let roll = thrown.throw.open();
    Ok(Check { roll, margin: Margin::of(roll.total(), thrown.bonus, target)?, target })
}

/// A roll that a step makes itself, for one of its options or amounts.
pub(crate) fn roll_for(
    run: Run<'_>,
    who: Option<&Name>,
    what: &str,
    dice: &Expression,
) -> Result<i64, Problem> {
    let (who, what) = (who.cloned(), Some(title(what).into()));
    rolled_total(run, &Attempt { who, what, ..Attempt::of(dice.clone()) }, RollStyle::Total)
}

/// A roll for a place in the turn order, which is shown only as that.
pub(crate) fn roll_for_order(
    run: Run<'_>,
    who: &Name,
    dice: &Expression,
    bonus: i64,
) -> Result<i64, Problem> {
    let (who, what) = (Some(who.clone()), Some("Turn order".into()));
    let attempt = Attempt { who, what, ..Attempt::of(dice.clone()) };
    rolled_total(run, &attempt.with(|none| none.plus(bonus, "")), RollStyle::Hidden)
}

fn rolled_total(run: Run<'_>, attempt: &Attempt, style: RollStyle) -> Result<i64, Problem> {
    check(run, attempt, style, 0)?.margin.value(run)
}

/// The total of some notation or of an attempt.
pub(crate) fn roll(run: Run<'_>, dice: Dynamic) -> Result<i64, Problem> {
    rolled_total(run, &as_attempt(run, dice)?, RollStyle::Total)
}
