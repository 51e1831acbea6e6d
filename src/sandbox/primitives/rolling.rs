//! Throwing dice through `Chance`, and asking about them.

use std::sync::Arc;

use rhai::{Dynamic, ImmutableString};

use crate::chance::{Chance, ChanceError, Purpose, Throw};
use crate::dice::Expression;
use crate::problem::Problem;
use crate::ruleset::{Section, bad_dice, totalled};
use crate::sandbox::{Attempt, Event, Rolled, Run, describe, misuse, total};
use crate::script::number_too_large;
use crate::world::{Name, Value};

const LARGEST_BONUS: u64 = 1 << 62;

/// An attempt once thrown.
pub(super) struct ThrownAttempt {
    pub throw: Throw,
    pub bonus: i64,
}

/// How a throw is shown.
#[derive(Clone, Copy)]
pub(super) enum RollStyle {
    Total,
    Against(i64),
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
        if !matches!(style, RollStyle::Pool) {
            totalled(&attempt.dice)?;
        }
        let (who, what) = (attempt.who.clone().or(usual), roll_title(run, attempt.what.as_ref()));
        let watched = run.is_watched() && !matches!(style, RollStyle::Hidden);
        let purpose = Purpose { who: who.as_ref().map(Name::as_str), what: &what, bonus };
        let (throw, roll) = run.host.stage.with_chance(|chance| {
            let throw = chance.throw(&attempt.dice, purpose)?;
            let roll = chance.roll(&throw).filter(|_| watched).cloned();
            Ok((throw, roll))
        })?;
        if let Some(roll) = roll {
            let total = roll.total.checked_add(bonus).ok_or_else(number_too_large)?;
            let against = if let RollStyle::Against(target) = style { Some(target) } else { None };
            let (notation, modifiers) = (attempt.dice.to_string(), attempt.modifiers.0.clone());
            let pool = matches!(style, RollStyle::Pool);
            run.show(|| {
                Event::Rolled(Rolled { who, what, notation, roll, modifiers, total, against, pool })
            });
        }
        Ok(ThrownAttempt { throw, bonus })
    })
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

/// What a roll or a draw is called, if it has no `own` name. Where nobody is watching, it is blank.
pub(super) fn roll_title(run: Run<'_>, own: Option<&Arc<str>>) -> Arc<str> {
    let watched = run.is_watched();
    let title = || run.calls().frame(|frame| watched.then(|| frame.title(run.ruleset())));
    own.cloned().or_else(title).unwrap_or_default()
}
