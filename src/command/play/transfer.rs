//! Reads `give` and `take`.

use super::addition::copies;
use crate::command::{NameScope, Verb, Word, phrase, span_of};
use crate::problem::Problem;
use crate::ruleset::{Carriable, Duration, Period, Ruleset};
use crate::spelling::{whole, without_s};
use crate::step::{Step, Transfer, TransferKind};
use crate::world::{FieldId, Name, Value};

/// In a name that is typed with spaces.
pub(super) const MOST_WORDS: usize = 8;

/// What both commands say.
struct Parts {
    holders: Vec<Name>,
    what: Carriable,
    /// Which copy was named, counted from 0.
    ordinal: usize,
    copies: Option<usize>,
    rest: Vec<Word>,
}

/// `words` start with `give`.
pub(super) fn read_give(words: &[Word], scope: NameScope<'_>) -> Result<Step, Problem> {
    let Parts { holders, what, ordinal, copies, mut rest } = Parts::read(Verb::Give, words, scope)?;
    let values = rest.iter().filter_map(Word::assignment).map(|it| read_value(what, it, scope));
    let values = values.collect::<Result<_, _>>()?;
    rest.retain(|word| word.assignment().is_none());
    let how = match (&rest[..], copies) {
        _ if ordinal > 0 => return Err(Verb::Give.misused(words)),
        ([], copies) => TransferKind::Give { copies: copies.unwrap_or(1) },
        ([first, ..], Some(_)) => {
            return Err(first.fault("only one copy at a time can be given for a while"));
        }
        ([count], _) if let (Carriable::Item(_), Some(number)) = (what, whole(&count.text())) => {
            let help = format!("write `x{number}` for that many, or `{number} rounds`");
            return Err(count.fault("this could be how many, or for how long").with_help(help));
        }
        ([word, time @ ..], _) if word.is("for") && !time.is_empty() => {
            TransferKind::GiveFor(read_duration(time, scope)?)
        }
        (time, _) => TransferKind::GiveFor(read_duration(time, scope)?),
    };
    Ok(Step::Transfer(Transfer { holders, what, how, values }))
}

/// `uses=1`, for a copy that is given.
fn read_value(
    what: Carriable,
    (name, value): (Word, Word),
    scope: NameScope<'_>,
) -> Result<(FieldId, Value), Problem> {
    let Carriable::Item(id) = what else { return Err(name.fault("a condition has no stats")) };
    let stat = name.blame(scope.ruleset.item(id).find_stat(&name.text()))?;
    Ok((stat.id, value.blame(stat.read_typed(&value.text(), scope.world))?))
}

/// `words` start with `take`.
pub(super) fn read_take(words: &[Word], scope: NameScope<'_>) -> Result<Step, Problem> {
    let Parts { holders, what, ordinal, copies, rest } = Parts::read(Verb::Take, words, scope)?;
    let how = TransferKind::Take { ordinal, copies: copies.unwrap_or(1) };
    rest.is_empty()
        .then_some(Step::Transfer(Transfer { holders, what, how, values: Vec::new() }))
        .ok_or_else(|| Verb::Take.misused(words))
}

impl Parts {
    /// Who has it may come first, or after `to` or `from`. How many may be `3 torches`, or `torch x3`.
    fn read(verb: Verb, words: &[Word], scope: NameScope<'_>) -> Result<Self, Problem> {
        let (mut rest, link) =
            (words[1..].to_vec(), if verb == Verb::Give { "to" } else { "from" });
        let linked =
            rest.windows(2).position(|pair| pair[0].is(link) && scope.names_characters(&pair[1]));
        let who = match linked {
            _ if rest.len() < 2 => return Err(verb.misused(words)),
            Some(at @ 1..) if !scope.names_characters(&rest[0]) => {
                rest.drain(at..at + 2).next_back()
            }
            _ => Some(rest.remove(0)),
        };
        let holders = scope.characters(&who.ok_or_else(|| verb.misused(words))?)?;
        let is_count = |word: &Word| {
            whole(&word.text()).is_some() && thing_in(&rest[1..], scope.ruleset).is_some()
        };
        let before = (thing_in(&rest, scope.ruleset).is_none() && is_count(&rest[0]))
            .then(|| rest.remove(0));
        let (what, ordinal, length) = match thing_in(&rest, scope.ruleset) {
            Some(found) => found,
            None => (rest[0].blame(scope.ruleset.find_carriable(&rest[0].text()))?, 0, 1),
        };
        rest.drain(..length);
        let count = match (before, rest.first().and_then(copies)) {
            (Some(count), _) => {
                copies(&Word::typed(&format!("x{}", count.text()))).map(|it| (count, it))
            }
            (None, after) => after.map(|count| (rest.remove(0), count)),
        };
        let copies = count.map(|(word, count)| match what {
            Carriable::Item(_) => word.blame(count),
            Carriable::Condition(_) => {
                Err(word.fault("nobody can have a condition more than once"))
            }
        });
        Ok(Self { holders, what, ordinal, copies: copies.transpose()?, rest })
    }
}

/// The longest name that some words start with: what it names, which copy, and how many words it takes.
fn thing_in(words: &[Word], ruleset: &Ruleset) -> Option<(Carriable, usize, usize)> {
    (1..=words.len().min(MOST_WORDS)).rev().find_map(|length| {
        let typed = phrase(&words[..length]);
        let whole = [typed.as_str()]
            .into_iter()
            .chain(without_s(&typed))
            .find_map(|it| ruleset.carriable(it));
        let copy =
            || ruleset.copy_choice(&typed).map(|it| (Carriable::Item(it.item), it.ordinal, length));
        whole.map(|what| (what, 0, length)).or_else(copy)
    })
}

/// `3`, `3 rounds` or `1 long rest`. `words` is not empty.
fn read_duration(words: &[Word], scope: NameScope<'_>) -> Result<Duration, Problem> {
    let count = whole(&words[0].text()).filter(|count| *count > 0);
    let count = count
        .ok_or_else(|| words[0].fault("it lasts a whole number of rounds or periods, from 1 up"))?;
    let period = if words.len() > 1 { read_period(&words[1..], scope)? } else { Period::Round };
    Ok(Duration { count, period })
}

pub(super) fn read_period(words: &[Word], scope: NameScope<'_>) -> Result<Period, Problem> {
    scope
        .ruleset
        .periods
        .find(&phrase(words))
        .map_err(|problem| Problem { place: span_of(words), ..problem })
}
