//! Pools, and the questions that they answer.

use std::ops::{Range, RangeInclusive};
use std::rc::Rc;
use std::sync::Arc;

use rhai::{Array, Dynamic, Engine};

use super::checks::as_attempt;
use super::rolling::{RollStyle, question, throw};
use crate::chance::{OpenPool, PoolQuestion, Purpose, Rethrow, Showing};
use crate::dice::{BLANK, End, Face, Measure, Pick};
use crate::problem::{Problem, unknown};
use crate::ruleset::bad_dice;
use crate::sandbox::binding::{Attempt, Pool, describe, native};
use crate::sandbox::event::{Event, Rolled};
use crate::sandbox::host::Host;
use crate::sandbox::run::Run;
use crate::spelling::{fold, whole};
use crate::world::Name;

const MOST_PICKS: usize = 100;

pub(super) fn register(engine: &mut Engine, host: &Rc<Host>) {
    native!(engine, host, "pool", |run, dice: Dynamic| Pool::thrown(run, &as_attempt(run, dice)?));
    native!(engine, host, "count", |run, pool: Pool, wanted: Dynamic| pool.count(run, &wanted));
    native!(engine, host, "part", |_, pool: Pool, label: &str| {
        Ok(Pool { open: OpenPool { part: Some(pool.part(label)?), ..pool.open }, ..pool })
    });
    native!(engine, host, "get$total", |run, pool: Pool| {
        pool.require_numbers()?;
        pool.measure(run, Measure::Total)
    });
    native!(engine, host, "get$faces", |run, pool: Pool| pool.faces(run));
    for (name, end) in [("highest", End::Highest), ("lowest", End::Lowest)] {
        native!(engine, host, name, |run, pool: Pool, count: i64| {
            pool.require_numbers()?;
            let count = usize::try_from(count)
                .map_err(|_| Problem::new(format!("a pool has no {name} {count} dice")))?;
            pool.ranked(run, end, count)
        });
    }
    native!(engine, host, "reroll", |run, pool: Pool, wanted: Dynamic| pool
        .reroll(run, &wanted, None));
    native!(engine, host, "reroll", |run, pool: Pool, wanted: Dynamic, label: &str| {
        pool.reroll(run, &wanted, Some(pool.part(label)?))
    });
}

impl Pool {
    pub(super) fn thrown(run: Run<'_>, attempt: &Attempt) -> Result<Self, Problem> {
        if !attempt.modifiers.0.is_empty() {
            return Err(Problem::new("a pool is only dice, and this attempt has modifiers")
                .with_help("add them to what the pool gives, or change its number of dice"));
        }
        let dice = run
            .host
            .notation
            .pool(&attempt.dice)
            .map_err(|error| bad_dice(attempt.dice.text(), error))?;
        let thrown = throw(run, attempt, run.host.calls.actor(), RollStyle::Pool)?;
        let open = run.host.stage.with_chance(|chance| chance.gather(thrown.throw, &dice))?;
        Ok(Self { open, dice, what: attempt.what.clone(), who: attempt.who.clone() })
    }

    pub fn count(&self, run: Run<'_>, wanted: &Dynamic) -> Result<i64, Problem> {
        self.measure(run, Measure::Count(self.pick(run, wanted)?))
    }

    /// Highest first.
    pub(super) fn faces(&self, run: Run<'_>) -> Result<Array, Problem> {
        self.ranked(run, End::Highest, usize::MAX)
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
        Ok(self
            .ask(run, &PoolQuestion::Ranked(end, count))?
            .faces()
            .into_iter()
            .map(shown)
            .collect())
    }

    /// The part with this label.
    fn part(&self, label: &str) -> Result<usize, Problem> {
        let parts = || self.dice.parts().filter(|(_, part)| self.dice.is_in(*part, self.open.part));
        let found = parts()
            .find(|(known, _)| *known == label)
            .or_else(|| parts().find(|(known, _)| fold(known) == fold(label)));
        found.map(|(_, part)| part).ok_or_else(|| {
            let problem = unknown(
                format!("this pool has no dice labelled `{label:.60}`"),
                label,
                parts().map(|(known, _)| known),
            );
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

    fn reroll(&self, run: Run<'_>, wanted: &Dynamic, part: Option<usize>) -> Result<Self, Problem> {
        run.host.calls.forbid_in_formula("roll dice")?;
        if self.dice.terms(part.or(self.open.part)).any(|term| self.dice.selects(term)) {
            return Err(Problem::new(
                "dice that the notation keeps or drops cannot be thrown again",
            )
            .with_help(
                "leave the keep out, and ask the new pool for its `.highest` or `.lowest`",
            ));
        }
        run.host.stage.count_roll()?;
        run.tick()?;
        let rethrow = Rethrow { pick: self.pick(run, wanted)?, part };
        let (who, what) = (
            self.who.clone().or_else(|| run.host.calls.actor()),
            run.roll_title(self.what.as_ref()),
        );
        let what: Arc<str> = format!("{what} again").into();
        let purpose = Purpose { who: who.as_ref().map(Name::as_str), what: &what, bonus: 0 };
        let (open, roll) = question(run, |chance| chance.reroll(self.open, &rethrow, purpose))?;
        if let Some(roll) = roll {
            run.host
                .stage
                .show(|| Event::Rolled(Rolled { who, what, pool: true, ..Rolled::plain(roll) }));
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
