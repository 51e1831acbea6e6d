//! Reads the steps that change a field: `set`, `unset`, `+=` and `-=`.

use crate::command::{NameScope, Verb, Word, as_typed, span_of, split_words};
use crate::problem::Problem;
use crate::ruleset::totalled;
use crate::spelling::{MINUS_SIGNS, whole};
use crate::step::{Quantity, Shift, Step};
use crate::world::Kind;

/// `words` start with `set`.
pub(super) fn read_set(words: &[Word], scope: NameScope<'_>) -> Result<Step, Problem> {
    let (target, value) = match &words[1..] {
        [both] if let Some(both) = both.assignment() => both,
        [target, value] if target.assignment().is_none() => (target.clone(), value.clone()),
        [target, equals, value] if equals.is("=") => (target.clone(), value.clone()),
        [target, _, _, ..] if target.assignment().is_none() => {
            let help = "write `set WHO.FIELD VALUE`, and put a value with spaces in quotes";
            return Err(Verb::Set.misused(words).with_help(help));
        }
        _ => return Err(Verb::Set.misused(words)),
    };
    let (owners, settable, field) = scope.settable(&target)?;
    let value = value.blame(field.read_typed(&value.text(), scope.world))?;
    Ok(Step::Set(owners, settable, Some(value)))
}

/// The line to write, where one starts with a field, as `mira.hp = 5` does.
pub(super) fn set_help(first: &Word, rest: &[Word], scope: NameScope<'_>) -> Option<String> {
    let (target, joined) = first.assignment().unzip();
    let target = target.as_ref().unwrap_or(first);
    let is_owner = |who: &Word| who.is("game") || scope.names_characters(who);
    target
        .dotted()
        .filter(|(who, _)| is_owner(who) || who.dotted().is_some_and(|(who, _)| is_owner(&who)))?;
    let value = format!("{} {}", joined.as_ref().map_or("", Word::raw), as_typed(rest));
    let (target, value) = (target.raw(), value.trim_start_matches([' ', '=']).trim_end());
    let line = format!("set {target} = {value}");
    Some(match split_words(&line).and_then(|words| read_set(&words, scope)) {
        Ok(_) if !value.is_empty() => format!("to give it that value, write `{line}`"),
        _ => format!("write `set {target} = VALUE` to change it, or `show {target}` to see it"),
    })
}

/// The two sides of `+=` or `-=`, with or without spaces round it.
pub(crate) struct ShiftWords {
    target: Word,
    takes_away: bool,
    pub amount: Word,
}

impl ShiftWords {
    pub fn of(words: &[Word]) -> Option<Self> {
        let whole = span_of(words)?;
        let (before, after) = words.iter().take(2).find_map(Word::assignment)?;
        let left = &whole.text()[..before.place.span.end - whole.span.start];
        let target = left.strip_suffix('+').or(left.strip_suffix(MINUS_SIGNS))?.trim_end();
        let sides = Self {
            target: Word { place: whole.part(0..target.len()) },
            takes_away: !left.ends_with('+'),
            amount: Word { place: after.place.through(&whole) }.trimmed(),
        };
        (target.len() <= words[0].place.span.len() && sides.target.dotted().is_some())
            .then_some(sides)
    }

    /// With an amount of 0, for someone else to fill in.
    pub fn read_open(self, scope: NameScope<'_>) -> Result<Step, Problem> {
        Self { amount: Word::typed("0"), ..self }.read(scope)
    }

    pub fn read(self, scope: NameScope<'_>) -> Result<Step, Problem> {
        let Self { target, takes_away, amount: Word { place: amount } } = self;
        let (owners, settable, field) = scope.settable(&target)?;
        if field.kind != Kind::Number {
            let message =
                format!("`{}` holds {}, so nothing can be added to it", field.name, field.kind);
            return Err(target.fault(message).with_help("use `set`, or `eval`"));
        } else if amount.span.is_empty() {
            let problem = Problem::new("this needs a number or dice after it");
            return Err(problem.at(target.place.through(&amount)));
        }
        let amount = match whole(amount.text()) {
            Some(number) => Quantity::Fixed(number),
            None => {
                let dice = scope.dice(&amount)?;
                totalled(&dice).map_err(|problem| problem.at(amount))?;
                Quantity::Rolled(dice)
            }
        };
        Ok(Step::Shift(Shift { owners, target: settable, amount, takes_away }))
    }
}

/// A `set` whose number has a sign, and so could be meant as a change.
pub(crate) struct SignedSet {
    pub number: i64,
    /// The line in full, for each meaning.
    pub as_change: String,
    pub as_value: String,
}

impl SignedSet {
    /// `words` start with `set`.
    pub fn of(words: &[Word]) -> Option<Self> {
        let [_, target, value] = words else { return None };
        let typed = value.raw();
        let is_signed = typed.starts_with('+') || typed.starts_with(MINUS_SIGNS);
        let number = whole(typed).filter(|_| is_signed)?;
        let (target, sign) = (target.raw(), if typed.starts_with('+') { '+' } else { '-' });
        let as_change = format!("{target} {sign}= {}", number.unsigned_abs());
        Some(Self { number, as_change, as_value: format!("set {target} = {number}") })
    }
}
