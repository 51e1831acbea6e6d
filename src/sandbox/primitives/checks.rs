//! Rolls, attempts, checks and contests.

use std::rc::Rc;

use rhai::{Array, Dynamic, Engine};

use super::rolling::{RollStyle, question, read_notation, throw};
use super::talk::narrate;
use crate::dice::Expression;
use crate::problem::Problem;
use crate::ruleset::TARGET;
use crate::sandbox::binding::{
    Attempt, Check, Contest, GroupContest, Handle, Margin, Modifiers, Pool, native,
};
use crate::sandbox::host::Host;
use crate::sandbox::run::Run;
use crate::script::number_too_large;
use crate::spelling::title;
use crate::world::{Name, Values};

impl Margin {
    const UNBOUNDED: (i64, i64) = (i64::MIN, i64::MAX);

    fn left_out(self, run: Run<'_>) -> Result<Self, Problem> {
        question(run, |chance| chance.leave_out(self.total)).map(|()| self)
    }

    fn overruled(self, run: Run<'_>, bounds: (i64, i64), why: &str) -> Result<Self, Problem> {
        let verdict = if bounds.1 < 0 { "Fails" } else { "Succeeds" };
        narrate(run.host, &format!("{verdict}: {why}")).map(|()| Self { bounds, ..self })
    }

    fn at_least(self, run: Run<'_>, margin: i64) -> Result<bool, Problem> {
        if margin <= self.bounds.0 || margin > self.bounds.1 {
            return Ok(margin <= self.bounds.0);
        }
        let needed = margin.saturating_sub(self.lead);
        question(run, |chance| chance.at_least(self.total, needed))
    }

    fn value(self, run: Run<'_>) -> Result<i64, Problem> {
        Ok(self.rolled(run)?.clamp(self.bounds.0, self.bounds.1))
    }

    fn rolled(self, run: Run<'_>) -> Result<i64, Problem> {
        let total = question(run, |chance| chance.total(self.total))?;
        total.checked_add(self.lead).ok_or_else(number_too_large)
    }
}

pub(super) fn register(engine: &mut Engine, host: &Rc<Host>) {
    register_attempts(engine, host);
    register_rolls(engine, host);
    register_questions(engine, host);
    register_rulings(engine, host);
}

/// A check succeeds with a margin of 0, and a contest is won with 1.
fn register_rulings(engine: &mut Engine, host: &Rc<Host>) {
    const FAILED: (i64, i64) = (i64::MIN, -1);
    for (name, of_check, of_contest) in
        [("failed", FAILED, FAILED), ("passed", (0, i64::MAX), (1, i64::MAX))]
    {
        native!(engine, host, name, |run, check: Check, why: &str| {
            Ok(Check { margin: check.margin.overruled(run, of_check, why)?, ..check })
        });
        native!(engine, host, name, |run, contest: Contest, why: &str| {
            contest.0.overruled(run, of_contest, why).map(Contest)
        });
    }
}

fn register_attempts(engine: &mut Engine, host: &Rc<Host>) {
    native!(engine, host, "dice", |run, dice: Dynamic| read_notation(run, &dice).map(Attempt::of));
    engine.register_fn("plus", |attempt: Attempt, amount: i64, why: &str| Attempt {
        modifiers: attempt.modifiers.plus(amount, why),
        ..attempt
    });
    engine.register_fn("plus", |attempt: Attempt, amount: i64| Attempt {
        modifiers: attempt.modifiers.plus(amount, ""),
        ..attempt
    });
    engine.register_fn("plus", |attempt: Attempt, more: Modifiers| Attempt {
        modifiers: attempt.modifiers.and(more),
        ..attempt
    });
    engine.register_fn("named", |attempt: Attempt, what: &str| Attempt {
        what: Some(title(what).into()),
        ..attempt
    });
    engine.register_fn("rolled_by", |attempt: Attempt, who: Handle| Attempt {
        who: who.owner.character().cloned(),
        ..attempt
    });
}

fn register_rolls(engine: &mut Engine, host: &Rc<Host>) {
    native!(engine, host, "roll", |run, dice: Dynamic| run.roll(dice));
    native!(engine, host, "faces", |run, dice: Dynamic| {
        let attempt = as_attempt(run, dice)?;
        if !attempt.dice.is_pool() || !attempt.modifiers.0.is_empty() {
            return Pool::thrown(run, &attempt)?.faces(run);
        }
        let thrown = throw(run, &attempt, run.host.calls.actor(), RollStyle::Pool)?;
        let kept = question(run, |chance| chance.kept(thrown.throw))?;
        Ok(kept.into_iter().map(Dynamic::from).collect::<Array>())
    });
    native!(engine, host, "against", |run, attempt: Attempt, target: i64| {
        let check = check(run, &attempt, RollStyle::Against(target), target)?;
        check.margin.left_out(run).map(|_| check)
    });
    native!(engine, host, "versus", |run, own: Attempt, other: Attempt| {
        let target = |given: &Values| given.get(TARGET)?.characters().next().cloned();
        let opponent = run.host.calls.frame(|frame| target(&frame.act.as_ref()?.given));
        let own = throw(run, &own, run.host.calls.actor(), RollStyle::Total)?;
        let other = throw(run, &other, opponent, RollStyle::Total)?;
        let margin = Margin {
            total: run
                .host
                .stage
                .with_chance(|chance| chance.difference(own.throw, other.throw))?,
            lead: own.bonus.checked_sub(other.bonus).ok_or_else(number_too_large)?,
            bounds: Margin::UNBOUNDED,
        };
        margin.left_out(run).map(Contest)
    });
    native!(engine, host, "contest", |run, attempts: Array| {
        let mut entrants = Vec::new();
        for attempt in attempts {
            let attempt = attempt.flatten().try_cast::<Attempt>().ok_or_else(|| {
                Problem::new("a contest needs a list of attempts that have not been rolled")
                    .with_help("make each with `dice(\"2d6\").plus(...)`, and no `.against`")
            })?;
            let thrown = throw(run, &attempt, None, RollStyle::Total)?;
            entrants.push((thrown.throw, thrown.bonus));
        }
        let winner = question(run, |chance| chance.winner(entrants))?;
        Ok(GroupContest { winner })
    });
}

fn register_questions(engine: &mut Engine, host: &Rc<Host>) {
    native!(engine, host, "get$success", |run, check: Check| { check.margin.at_least(run, 0) });
    native!(engine, host, "by", |run, check: Check, margin: i64| {
        check.margin.at_least(run, margin)
    });
    native!(engine, host, "get$margin", |run, check: Check| { check.margin.value(run) });
    native!(engine, host, "get$total", |run, check: Check| {
        check.margin.rolled(run)?.checked_add(check.target).ok_or_else(number_too_large)
    });
    native!(engine, host, "get$natural", |run, check: Check| {
        question(run, |chance| chance.total(check.margin.total))
    });
    native!(engine, host, "get$all_ones", |run, check: Check| {
        question(run, |chance| chance.all_ones(check.roll))
    });

    native!(engine, host, "get$won", |run, contest: Contest| { contest.0.at_least(run, 1) });
    native!(engine, host, "get$lost", |run, contest: Contest| { Ok(!contest.0.at_least(run, 0)?) });
    native!(engine, host, "get$tied", |run, contest: Contest| {
        Ok(contest.0.at_least(run, 0)? && !contest.0.at_least(run, 1)?)
    });
    native!(engine, host, "by", |run, contest: Contest, margin: i64| {
        contest.0.at_least(run, margin)
    });
    native!(engine, host, "get$margin", |run, contest: Contest| { contest.0.value(run) });
    engine.register_get("winner", |contest: &mut GroupContest| {
        contest.winner.map_or(Dynamic::UNIT, |index| (index as i64).into())
    });
}

impl Run<'_> {
    /// A roll that a step makes itself, for one of its options or amounts.
    pub fn roll_for(
        self,
        who: Option<&Name>,
        what: &str,
        dice: &Expression,
    ) -> Result<i64, Problem> {
        let attempt = Attempt {
            who: who.cloned(),
            what: Some(title(what).into()),
            ..Attempt::of(dice.clone())
        };
        check(self, &attempt, RollStyle::Total, 0)?.margin.value(self)
    }

    /// A roll for a place in the turn order, which is shown only as that.
    pub fn roll_for_order(self, who: &Name, dice: &Expression, bonus: i64) -> Result<i64, Problem> {
        let (who, what) = (Some(who.clone()), Some("Turn order".into()));
        let attempt = Attempt {
            who,
            what,
            modifiers: Modifiers::default().plus(bonus, ""),
            ..Attempt::of(dice.clone())
        };
        check(self, &attempt, RollStyle::Hidden, 0)?.margin.value(self)
    }

    /// The total of some notation or of an attempt.
    pub fn roll(self, dice: Dynamic) -> Result<i64, Problem> {
        check(self, &as_attempt(self, dice)?, RollStyle::Total, 0)?.margin.value(self)
    }
}

pub(super) fn as_attempt(run: Run<'_>, dice: Dynamic) -> Result<Attempt, Problem> {
    (dice.flatten().try_cast_result::<Attempt>())
        .or_else(|text| read_notation(run, &text).map(Attempt::of))
}

fn check(run: Run<'_>, attempt: &Attempt, style: RollStyle, target: i64) -> Result<Check, Problem> {
    let thrown = throw(run, attempt, run.host.calls.actor(), style)?;
    let (roll, lead) = (thrown.throw.open(), thrown.bonus.checked_sub(target));
    let margin = Margin {
        total: roll.total(),
        lead: lead.ok_or_else(number_too_large)?,
        bounds: Margin::UNBOUNDED,
    };
    Ok(Check { roll, margin, target })
}
