//! Reads the steps that change a field: `set`, `unset`, `give`, `+=` and `-=`.

use super::notation::read_dice;
use super::verbs::Verb;
use super::whom::read_whom;
use super::words::{Word, span_of};
use crate::problem::{Place, Problem, Source, unknown};
use crate::ruleset::{Field, Role, Ruleset, find_character, totalled};
use crate::spelling::{MINUS_SIGNS, whole};
use crate::step::{Quantity, Shift, Step};
use crate::world::{Kind, Owner, World};

pub(crate) fn read_owner(word: &Word, world: &World) -> Result<Owner, Problem> {
    match word.is("game") {
        true => Ok(Owner::Game),
        false => word.blame(find_character(&word.text(), world)).cloned().map(Owner::Character),
    }
}

fn read_owners(word: &Word, ruleset: &Ruleset, world: &World) -> Result<Vec<Owner>, Problem> {
    match word.is("game") {
        true => Ok(vec![Owner::Game]),
        false => {
            Ok(read_whom(word, ruleset, world)?.names().into_iter().map(Owner::Character).collect())
        }
    }
}

fn dotted(word: &Word) -> Result<(Word, Word), Problem> {
    word.blame(word.dotted().ok_or_else(|| {
        Problem::new("expected a character and a field").with_help("write `WHO.FIELD`, with a dot")
    }))
}

/// Reads `who.field`.
pub(crate) fn read_field<'a>(
    word: &Word,
    ruleset: &'a Ruleset,
    world: &World,
) -> Result<(Owner, &'a Field), Problem> {
    let (who, name) = dotted(word)?;
    let owner = read_owner(&who, world)?;
    let field = name.blame(ruleset.field(&owner, &name.text()))?;
    Ok((owner, field))
}

/// The same, where `who` may be a group.
pub(super) fn read_fields<'a>(
    word: &Word,
    ruleset: &'a Ruleset,
    world: &World,
) -> Result<(Vec<Owner>, &'a Field), Problem> {
    let (who, name) = dotted(word)?;
    let owners = read_owners(&who, ruleset, world)?;
    let field = name.blame(ruleset.field(&owners[0], &name.text()))?;
    Ok((owners, field))
}

/// `words` start with `set`.
pub(super) fn read_set(words: &[Word], ruleset: &Ruleset, world: &World) -> Result<Step, Problem> {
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
    let (owners, field) = read_fields(&target, ruleset, world)?;
    let value = value.blame(field.read_typed(&value.text(), world))?;
    Ok(Step::Set(owners, field.id, Some(value)))
}

/// The two sides of `+=` or `-=`, with or without spaces round it.
pub(super) struct ShiftWords {
    target: Word,
    takes_away: bool,
    amount: Place,
}

impl ShiftWords {
    pub fn of(words: &[Word]) -> Option<Self> {
        let whole = span_of(words)?;
        let (before, after) = words.iter().take(2).find_map(Word::assignment)?;
        let left = whole.text()[..before.place.span.end - whole.span.start].to_owned();
        let target = left.strip_suffix('+').or(left.strip_suffix(MINUS_SIGNS))?.trim_end();
        let amount = after.place.through(&whole);
        let padding = amount.text().len() - amount.text().trim_start().len();
        let sides = Self {
            target: Word { place: whole.part(0..target.len()) },
            takes_away: !left.ends_with('+'),
            amount: amount.part(padding..amount.span.len()),
        };
        (target.len() <= words[0].place.span.len() && sides.target.dotted().is_some())
            .then_some(sides)
    }

    pub fn amount(&self) -> Word {
        Word { place: self.amount.clone() }
    }

    /// With an amount of 0, for someone else to fill in.
    pub fn read_open(self, ruleset: &Ruleset, world: &World) -> Result<Step, Problem> {
        Self { amount: Place::whole(&Source::typed("0")), ..self }.read(ruleset, world)
    }

    pub fn read(self, ruleset: &Ruleset, world: &World) -> Result<Step, Problem> {
        let Self { target, takes_away, amount } = self;
        let (owners, field) = read_fields(&target, ruleset, world)?;
        if field.kind != Kind::Number {
            let message =
                format!("`{}` holds {}, so nothing can be added to it", field.name, field.kind);
            return target.blame(Err(Problem::new(message).with_help("use `set`, or `eval`")));
        } else if amount.span.is_empty() {
            let problem = Problem::new("this needs a number or dice after it");
            return Err(problem.at(target.place.through(&amount)));
        }
        let amount = match whole(amount.text()) {
            Some(number) => Quantity::Fixed(number),
            None => {
                let dice = read_dice(&amount, ruleset)?;
                totalled(&dice).map_err(|problem| problem.at(amount))?;
                Quantity::Rolled(dice)
            }
        };
        Ok(Step::Shift(Shift { owners, field: field.id, amount, takes_away }))
    }
}

/// `words` start with `give`.
pub(super) fn read_give(words: &[Word], ruleset: &Ruleset, world: &World) -> Result<Step, Problem> {
    let [_, who, name, rest @ ..] = words else { return Err(Verb::Give.misused(words)) };
    let rounds =
        rest.iter().filter(|word| !["for", "round", "rounds"].iter().any(|it| word.is(it)));
    let rounds = match rounds.collect::<Vec<_>>()[..] {
        [] if rest.is_empty() => None,
        [count] => {
            Some(count.blame(whole(&count.text()).filter(|count| *count > 0).ok_or_else(|| {
                Problem::new("a condition lasts a whole number of rounds, from 1 up")
            }))?)
        }
        _ => return Err(Verb::Give.misused(words)),
    };
    let owners =
        read_whom(who, ruleset, world)?.names().into_iter().map(Owner::Character).collect();
    let (typed, is_condition) = (name.text(), |field: &&Field| field.role == Role::Condition);
    let condition = ruleset.fields.get(&typed).filter(is_condition).ok_or_else(|| {
        let conditions = ruleset.fields.iter().filter(is_condition).map(|field| &field.name);
        unknown(format!("there is no condition `{typed:.60}`"), &typed, conditions)
    });
    Ok(Step::Give(owners, name.blame(condition)?.id, rounds))
}

/// A `set` whose number has a sign, and so could be meant as a change.
pub(crate) struct SignedSet {
    pub number: i64,
    /// The line in full, for each meaning.
    pub as_change: String,
    pub as_value: String,
}

impl SignedSet {
    pub fn of(words: &[Word]) -> Option<Self> {
        let [verb, target, value] = words else { return None };
        let typed = value.place.text();
        let is_signed = typed.starts_with('+') || typed.starts_with(MINUS_SIGNS);
        let number = whole(typed).filter(|_| is_signed && Verb::of(verb) == Some(Verb::Set))?;
        let (target, sign) = (target.place.text(), if typed.starts_with('+') { '+' } else { '-' });
        let as_change = format!("{target} {sign}= {}", number.unsigned_abs());
        Some(Self { number, as_change, as_value: format!("set {target} = {number}") })
    }
}
