//! Throwing dice through `Chance`, and asking about them.

use std::sync::Arc;

use rhai::{Dynamic, ImmutableString};

use super::attempts::bare;
use super::checks::Natural;
use crate::chance::{Chance, ChanceError, Purpose, Throw};
use crate::dice::Expression;
use crate::problem::Problem;
use crate::residual::Term;
use crate::ruleset::{Section, bad_dice, totalled};
use crate::sandbox::{Attempt, Event, Rolled, Run, describe, misuse, total};
use crate::script::number_too_large;
use crate::spelling::title;
use crate::world::{Name, Value};

const LARGEST_BONUS: u64 = 1 << 62;

/// An attempt once thrown.
pub(super) struct ThrownAttempt {
    pub throw: Throw,
    pub bonus: i64,
    pub natural: Natural,
}

/// How a throw is shown.
#[derive(Clone, Copy)]
pub(super) enum RollStyle {
    Total,
    Against { target: i64, is_under: bool },
    Pool,
    Hidden,
}

/// Reads dice notation. A plain number is notation too.
pub(super) fn read_notation(run: Run<'_>, value: &Dynamic) -> Result<Expression, Problem> {
    let text: ImmutableString = match (value.as_immutable_string_ref(), value.as_int()) {
        (Ok(text), _) => text.clone(),
        (_, Ok(number)) => number.to_string().into(),
        _ => {
            let message = format!("expected dice such as \"2d6\", but got {}", describe(value));
            return Err(misuse(value).unwrap_or(Problem::new(message)));
        }
    };
    let dice = run.host.notation.parse(&text, run.ruleset());
    dice.map_err(|error| blame_setting(run, &text, bad_dice(&text, error)))
}

/// Points at the setting that `text` came from, if it came from one.
pub(super) fn blame_setting(run: Run<'_>, text: &str, problem: Problem) -> Problem {
    let (ruleset, text) = (run.ruleset(), Value::text(text));
    match ruleset.settings.entries().find(|(_, value)| **value == text) {
        Some((name, _)) => problem.at(ruleset.layers.place(&Section::Settings.entry(name))),
        None => problem,
    }
}

/// Throws an attempt's dice, as `usual`'s roll unless the attempt says whose it is.
pub(super) fn throw(
    run: Run<'_>,
    attempt: &Attempt,
    usual: Option<Name>,
    style: RollStyle,
) -> Result<ThrownAttempt, Problem> {
    run.host.budget.out_of_reach(|| {
        run.calls().forbid_in_formula("roll dice")?;
        // One call to `contest` can make thousands of rolls.
        run.tick()?;
        run.host.stage.count_roll()?;
        let bonus = total(&attempt.modifiers.0)?;
        // Only play adds it to the dice at once, and odds must fail where play would.
        if bonus.unsigned_abs() > LARGEST_BONUS {
            return Err(number_too_large());
        }
        let dice = &attempt.whole(run)?;
        if !matches!(style, RollStyle::Pool) {
            totalled(dice)?;
        }
        let (who, what) = (attempt.who.clone().or(usual), shown_title(run, attempt.what.as_ref()));
        let watched = run.is_watched() && !matches!(style, RollStyle::Hidden);
        let purpose = Purpose { who: who.as_ref().map(Name::as_str), what: &what, bonus };
        let (throw, natural, roll) = run.host.stage.with_chance(|chance| {
            let throw = chance.throw(dice, purpose)?;
            let roll = chance.roll(&throw);
            let natural = match attempt.extra.as_ref().map(|_| roll?.of_leading(&attempt.dice)) {
                None => Natural::Thrown,
                Some(Some(own)) => Natural::Seen { total: own.total, all_ones: own.all_ones() },
                Some(None) => Natural::Merged,
            };
            let roll = roll.filter(|_| watched).cloned();
            Ok((throw, natural, roll))
        })?;
        if let Some(roll) = roll {
            let total = roll.total.checked_add(bonus).ok_or_else(number_too_large)?;
            let (against, is_under) = match style {
                RollStyle::Against { target, is_under } => (Some(target), is_under),
                _ => (None, false),
            };
            let (notation, modifiers) = (dice.to_string(), attempt.modifiers.0.clone());
            let pool = matches!(style, RollStyle::Pool);
            run.show(|| {
                Event::Rolled(Rolled {
                    who,
                    what,
                    notation,
                    roll,
                    modifiers,
                    total,
                    against,
                    is_under,
                    pool,
                })
            });
        }
        Ok(ThrownAttempt { throw, bonus, natural })
    })
}

/// The same for odds, with any dice that were added as a throw of their own, whose total joins the bonus.
pub(super) fn throw_apart(
    run: Run<'_>,
    attempt: &Attempt,
    usual: Option<Name>,
    style: RollStyle,
) -> Result<ThrownAttempt, Problem> {
    let Some(extra) = &attempt.extra else { return throw(run, attempt, usual, style) };
    totalled(&attempt.whole(run)?)?;
    let own = throw(run, &Attempt { extra: None, ..attempt.clone() }, usual, style)?;
    let added = run.numbers().pin(rolled_total(run, &Attempt::of(extra.clone()))?);
    Ok(ThrownAttempt { bonus: own.bonus.checked_add(added).ok_or_else(number_too_large)?, ..own })
}

fn total_in(run: Run<'_>, attempt: &Attempt, style: RollStyle) -> Result<Term, Problem> {
    let ThrownAttempt { throw, bonus, .. } = throw(run, attempt, run.calls().actor(), style)?;
    let dice = question(run, |chance| chance.total(throw.open().total()))?;
    run.numbers().shift(dice, bonus.into()).ok_or_else(number_too_large)
}

pub(crate) fn rolled_total(run: Run<'_>, attempt: &Attempt) -> Result<Term, Problem> {
    total_in(run, attempt, RollStyle::Total)
}

/// The total of some notation, which is no attempt, and so sets off no hook.
pub(crate) fn roll(run: Run<'_>, notation: &Dynamic) -> Result<Term, Problem> {
    rolled_total(run, &bare(run, notation)?)
}

/// A roll that a step makes itself, for one of its options or amounts.
pub(crate) fn roll_for(
    run: Run<'_>,
    who: Option<&Name>,
    what: &str,
    dice: &Expression,
) -> Result<Term, Problem> {
    let (who, what) = (who.cloned(), Some(title(what).into()));
    rolled_total(run, &Attempt { who, what, ..Attempt::of(dice.clone()) })
}

/// A roll for a place in the turn order, which is shown only as that.
pub(crate) fn roll_for_order(
    run: Run<'_>,
    who: &Name,
    dice: &Expression,
    bonus: i64,
) -> Result<Term, Problem> {
    let (who, what) = (Some(who.clone()), Some("Turn order".into()));
    let attempt = Attempt { who, what, ..Attempt::of(dice.clone()) };
    total_in(run, &attempt.with(|none| none.plus(bonus, "")), RollStyle::Hidden)
}

/// Rolls each attempt, and gives the position of the sole highest.
pub(crate) fn group_winner(run: Run<'_>, attempts: &[Attempt]) -> Result<Option<usize>, Problem> {
    let entrant = |it| throw(run, it, None, RollStyle::Total).map(|it| (it.throw, it.bonus));
    let entrants = attempts.iter().map(entrant).collect::<Result<_, _>>()?;
    question(run, |chance| chance.winner(entrants))
}

/// Asks about thrown dice.
pub(super) fn question<T>(
    run: Run<'_>,
    ask: impl FnOnce(&mut dyn Chance) -> Result<T, ChanceError>,
) -> Result<T, Problem> {
    run.host.stage.with_chance(|chance| {
        let answer = run.host.budget.uncounted(|| ask(chance));
        run.charge(chance.take_work());
        answer
    })
}

/// What a roll or a draw is called, if it has no `own` name.
pub(crate) fn roll_title(run: Run<'_>, own: Option<&Arc<str>>) -> Arc<str> {
    let title = || run.calls().frame(|frame| Some(frame.title(run.ruleset())));
    own.cloned().or_else(title).unwrap_or_default()
}

/// The same where it is only for show, and so is blank if nobody is watching.
pub(super) fn shown_title(run: Run<'_>, own: Option<&Arc<str>>) -> Arc<str> {
    if run.is_watched() { roll_title(run, own) } else { own.cloned().unwrap_or_default() }
}
