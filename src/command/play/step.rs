//! Reads a step, which is what play and odds have in common.

use super::act::read_act;
use super::assignment::read_set;
use super::transfer::{read_give, read_period, read_take};
use crate::command::{NameScope, ShiftWords, Verb, Word, span_of};
use crate::problem::Problem;
use crate::ruleset::Period;
use crate::ruleset::{Table, find_character};
use crate::spelling::whole;
use crate::step::Step;
use crate::world::Values;

const MOST_PERIODS: i64 = 1_000;
const STEPS: &str = "a step is a skill line, `+=`, `-=`, `eval`, `set`, `unset`, `give`, `take`, `turn`, `round` or `next`";

/// What some words between semicolons stand for.
pub(crate) enum Steps {
    One(Step),
    /// The same step, this many times.
    Repeated(Step, usize),
    /// An act by each member of a group. One who is refused does not stop the others.
    Members(Vec<Step>),
}

/// `words` are the step's, without any `dice=` or `cards=`.
pub(crate) fn read_step(words: &[Word], scope: NameScope<'_>) -> Result<Steps, Problem> {
    let [first, rest @ ..] = words else {
        return Err(Problem::new("a step is missing").with_help(STEPS));
    };
    let step = match (scope.verb(words), rest) {
        (None, _) if let Some(sides) = ShiftWords::of(words) => sides.read(scope)?,
        (None, _) => return read_act(first, rest, scope),
        (Some(Verb::Eval), _) => {
            Step::Eval(span_of(rest).ok_or_else(|| Verb::Eval.misused(words))?, Values::new())
        }
        (Some(Verb::Roll), _) if let Some(table) = scope.table(rest) => roll_on(table)?,
        (Some(Verb::Round), []) => Step::Round,
        (Some(Verb::Round), [end]) if end.is("end") => Step::EndRounds,
        (Some(Verb::Round), [count]) if is_count(count) => return several(Period::Round, count),
        (Some(Verb::Turn), []) => Step::Turn(None),
        (Some(Verb::Turn), [end]) if end.is("end") && scope.world.find("end").is_none() => {
            let help = "`turn` ends this turn, and `round end` ends them all";
            return Err(end.fault("there is no character `end`").with_help(help));
        }
        (Some(Verb::Turn), [who]) => {
            Step::Turn(Some(who.blame(find_character(&who.text(), scope.world))?.clone()))
        }
        (Some(Verb::Unset), [target]) => {
            let (owners, settable, _) = scope.settable(target)?;
            Step::Set(owners, settable, None)
        }
        (Some(Verb::Set), _) if let Some(sides) = ShiftWords::of(rest) => sides.read(scope)?,
        (Some(Verb::Set), _) => read_set(words, scope)?,
        (Some(Verb::Give), _) => read_give(words, scope)?,
        (Some(Verb::Take), _) => read_take(words, scope)?,
        (Some(Verb::Next), [turn]) if turn.is("turn") => Step::Turn(None),
        (Some(Verb::Next), [_, ..]) => match (read_period(rest, scope), rest) {
            (Err(_), [name @ .., count] | [count, name @ ..])
                if is_count(count) && !name.is_empty() =>
            {
                return several(read_period(name, scope)?, count);
            }
            (period, _) => start_of(period?),
        },
        (Some(verb @ (Verb::Next | Verb::Round | Verb::Turn | Verb::Unset)), _) => {
            return Err(verb.misused(words));
        }
        (Some(_), _) => {
            let problem = first.fault(format!("`{}` cannot be one of several steps", first.text()));
            return Err(problem.with_help(format!("{STEPS}; give this a line of its own")));
        }
    };
    Ok(Steps::One(step))
}

fn is_count(word: &Word) -> bool {
    whole(&word.text()).is_some()
}

fn start_of(period: Period) -> Step {
    if period == Period::Round { Step::Round } else { Step::Next(period) }
}

fn several(period: Period, count: &Word) -> Result<Steps, Problem> {
    match whole(&count.text()) {
        Some(count @ 1..=MOST_PERIODS) => Ok(Steps::Repeated(start_of(period), count as usize)),
        _ => Err(count.fault(format!("from 1 to 1,000 {} can go by at once", period.plural()))),
    }
}

fn roll_on(table: &Table) -> Result<Step, Problem> {
    if table.dice.is_none() {
        let message = format!("the table `{}` does not say what to roll", table.name);
        return Err(Problem::new(message).with_help("give it a line such as `dice: 2d6`"));
    }
    let code = format!("roll_on(\"{}\")", table.name.replace('\\', "\\\\"));
    Ok(Step::Eval(Word::typed(&code).place, Values::new()))
}
