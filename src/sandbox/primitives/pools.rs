//! Pools, and the questions that they answer.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use rhai::{Array, Dynamic};

use super::rolling::{RollStyle, question, shown_title, throw};

use crate::chance::{OpenPool, PoolQuestion, Purpose, Rethrow, Showing};
use crate::dice::{BLANK, End, Face, Measure, Pick};
use crate::problem::{Problem, unknown};
use crate::ruleset::bad_dice;
use crate::sandbox::{Attempt, Event, Host, Modifier, Pool, Rolled, Run, describe};
use crate::spelling::{fold, whole};
use crate::world::Name;

const MOST_PICKS: usize = 100;

pub(crate) fn faces(run: Run<'_>, attempt: &Attempt) -> Result<Array, Problem> {
    if !attempt.whole(run)?.is_pool() || !attempt.modifiers.0.is_empty() {
        return Pool::thrown(run, attempt)?.faces(run);
    }
    let thrown = throw(run, attempt, run.calls().actor(), RollStyle::Pool)?;
    let kept = question(run, |chance| chance.kept(thrown.throw))?;
    Ok(kept.into_iter().map(Dynamic::from).collect())
}

impl Pool {
    pub fn thrown(run: Run<'_>, attempt: &Attempt) -> Result<Self, Problem> {
        if !attempt.modifiers.0.is_empty() {
            let has_hook = |it: &&Modifier| {
                run.ruleset().hooks.iter().any(|hook| fold(&hook.name) == fold(&it.why))
                    || run.ruleset().items.get(&it.why).is_some()
            };
            let help = match attempt.modifiers.0.iter().find(has_hook) {
                Some(it) => format!(
                    "a hook adds `{it}`: have it add dice, as in `value.plus(dice(\"d6\"))`, or give it `if: event.kind != \"pool\"`"
                ),
                None => "add them to what the pool gives, or change its number of dice".to_owned(),
            };
            return Err(
                Problem::new("a pool is only dice, and this attempt has modifiers").with_help(help)
            );
        }
        let whole = attempt.whole(run)?;
        let dice = run.host.notation.pool(&whole).map_err(|error| bad_dice(whole.text(), error))?;
        let thrown = throw(run, attempt, run.calls().actor(), RollStyle::Pool)?;
        let open = run.host.stage.with_chance(|chance| chance.gather(thrown.throw, &dice))?;
        Ok(Self { open, dice, what: attempt.what.clone(), who: attempt.who.clone() })
    }

    pub fn count(&self, run: Run<'_>, wanted: &Dynamic) -> Result<i64, Problem> {
        self.measure(run, Measure::Count(self.pick(run, wanted)?))
    }

    /// Highest first.
    pub fn faces(&self, run: Run<'_>) -> Result<Array, Problem> {
        self.ranked(run, End::Highest, usize::MAX)
    }

    pub fn total(&self, run: Run<'_>) -> Result<i64, Problem> {
        self.require_numbers().and_then(|()| self.measure(run, Measure::Total))
    }

    /// The faces at one end, which a message calls `name`.
    pub fn end(&self, run: Run<'_>, end: End, name: &str, count: i64) -> Result<Array, Problem> {
        self.require_numbers()?;
        let wrong = |_| Problem::new(format!("a pool has no {name} {count} dice"));
        self.ranked(run, end, usize::try_from(count).map_err(wrong)?)
    }

    pub fn only(self, label: &str) -> Result<Self, Problem> {
        Ok(Self { open: OpenPool { part: Some(self.part(label)?), ..self.open }, ..self })
    }

    fn ask(&self, run: Run<'_>, asked: &PoolQuestion) -> Result<Showing, Problem> {
        question(run, |chance| chance.ask_pool(self.open, asked))
    }

    fn measure(&self, run: Run<'_>, measure: Measure) -> Result<i64, Problem> {
        Ok(self.ask(run, &PoolQuestion::Measure(measure))?.number())
    }

    fn ranked(&self, run: Run<'_>, end: End, count: usize) -> Result<Array, Problem> {
        let shown = |face: Face| match face {
            Face::Number(number) => Dynamic::from(number),
            marked => marked.to_string().into(),
        };
        let showing = self.ask(run, &PoolQuestion::Ranked(end, count))?;
        Ok(showing.faces().into_iter().map(shown).collect())
    }

    /// The part with this label.
    fn part(&self, label: &str) -> Result<usize, Problem> {
        let parts = || self.dice.parts().filter(|(_, part)| self.dice.is_in(*part, self.open.part));
        let found = parts()
            .find(|(known, _)| *known == label)
            .or_else(|| parts().find(|(known, _)| fold(known) == fold(label)));
        found.map(|(_, part)| part).ok_or_else(|| {
            let message = format!("this pool has no dice labelled `{label:.60}`");
            let problem = unknown(message, label, parts().map(|(known, _)| known));
            let help = format!("label them as in `2d10[{label:.60}]`, which works with 0 dice too");
            Problem { help: problem.help.or(Some(help)), ..problem }
        })
    }

    fn require_numbers(&self) -> Result<(), Problem> {
        let mut terms = self.dice.terms(self.open.part).peekable();
        match terms.peek().is_none() || terms.any(|term| self.dice.has_numbers(term)) {
            true => Ok(()),
            false => Err(Problem::new("these dice have symbols, and no numbers")
                .with_help("ask about a symbol by its name, as in `.count(\"hit\")`")),
        }
    }

    fn pick(&self, run: Run<'_>, wanted: &Dynamic) -> Result<Pick, Problem> {
        if let Some(numbers) = numbers(wanted) {
            return self.require_numbers().map(|()| Pick::Numbers(numbers));
        } else if let Ok(word) = wanted.as_immutable_string_ref() {
            return symbol(run, &word);
        }
        match wanted.as_array_ref() {
            Ok(items) if items.len() <= MOST_PICKS && !items.iter().any(Dynamic::is_array) => {
                let mut picks = Vec::new();
                for pick in items.iter().map(|item| self.pick(run, item)) {
                    let pick = pick?;
                    picks.extend((!picks.contains(&pick)).then_some(pick));
                }
                Ok(Pick::AnyOf(picks.into()))
            }
            _ => Err(Problem::new(format!("expected the faces to look for, but got {}", describe(wanted)))
                .with_help("give a number, a range such as `6..=10`, a symbol's name, or a list of up to 100 of those")),
        }
    }

    pub fn reroll(
        &self,
        run: Run<'_>,
        wanted: &Dynamic,
        label: Option<&str>,
    ) -> Result<Self, Problem> {
        let (Host { calls, stage, .. }, part) =
            (run.host, label.map(|it| self.part(it)).transpose()?);
        calls.forbid_in_formula("roll dice")?;
        if self.dice.terms(part.or(self.open.part)).any(|term| self.dice.selects(term)) {
            return Err(Problem::new(
                "dice that the notation keeps or drops cannot be thrown again",
            )
            .with_help(
                "leave the keep out, and ask the new pool for its `.highest` or `.lowest`",
            ));
        }
        stage.count_roll()?;
        run.tick()?;
        let rethrow = Rethrow { pick: self.pick(run, wanted)?, part };
        let who = self.who.clone().or_else(|| calls.actor());
        let what: Arc<str> = format!("{} again", shown_title(run, self.what.as_ref())).into();
        let purpose = Purpose { who: who.as_ref().map(Name::as_str), what: &what, bonus: 0 };
        let (open, roll) = question(run, |chance| chance.reroll(self.open, &rethrow, purpose))?;
        if let Some(roll) = roll {
            stage.show(|| Event::Rolled(Rolled { who, what, pool: true, ..Rolled::plain(roll) }));
        }
        Ok(Self { open, ..self.clone() })
    }
}

/// A number or a range, with both ends included.
pub(super) fn numbers(wanted: &Dynamic) -> Option<RangeInclusive<i64>> {
    let single = wanted.as_int().ok().map(|number| number..=number);
    let exclusive =
        || wanted.read_lock::<Range<i64>>().map(|range| range.start..=range.end.saturating_sub(1));
    single
        .or_else(|| wanted.read_lock::<RangeInclusive<i64>>().map(|range| range.clone()))
        .or_else(exclusive)
}

/// Any symbol of the ruleset will do, since a pool may have none of the dice that show it.
fn symbol(run: Run<'_>, word: &str) -> Result<Pick, Problem> {
    let dice = &run.ruleset().dice;
    match dice.symbol(word) {
        Some(symbol) => Ok(Pick::Symbol(Arc::clone(symbol))),
        None if fold(word) == BLANK => Ok(Pick::Blank),
        None => {
            let problem =
                unknown(format!("no die has a symbol `{word:.60}`"), word, dice.symbols());
            Err(match whole(word) {
                Some(number) => {
                    problem.with_help(format!("for the number, write {number} with no quotes"))
                }
                None if problem.help.is_none() => {
                    problem.with_help("a die with symbols is listed under `dice:` in the ruleset")
                }
                None => problem,
            })
        }
    }
}
