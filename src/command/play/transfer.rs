//! Reads `give` and `take`.

use super::addition::copies;
use crate::command::{NameScope, Verb, Word, phrase, span_of};
use crate::problem::Problem;
use crate::ruleset::{Carriable, Duration, Period};
use crate::spelling::{quoted, whole};
use crate::step::{Step, Transfer, TransferKind};

/// `words` start with `give`.
pub(super) fn read_give(words: &[Word], scope: NameScope<'_>) -> Result<Step, Problem> {
    let [_, who, rest @ ..] = words else { return Err(Verb::Give.misused(words)) };
    let holders = scope.characters(who)?;
    let (name, rest) = name_in(rest, |name| scope.ruleset.carriable(name).is_some())
        .ok_or_else(|| Verb::Give.misused(words))?;
    let what = name.blame(scope.ruleset.find_carriable(&name.text()))?;
    let is_item = matches!(what, Carriable::Item(_));
    let how = match rest {
        [] => TransferKind::Give { copies: 1 },
        [count] if is_item && let Some(copies) = copies(count) => {
            TransferKind::Give { copies: count.blame(copies)? }
        }
        [count] if is_item && let Some(number) = whole(&count.text()) => {
            let help = format!("write `x{number}` for that many, or `{number} rounds`");
            return Err(count.fault("this could be how many, or for how long").with_help(help));
        }
        [word, time @ ..] if word.is("for") && !time.is_empty() => {
            TransferKind::GiveFor(read_duration(time, scope)?)
        }
        time => TransferKind::GiveFor(read_duration(time, scope)?),
    };
    Ok(Step::Transfer(Transfer { holders, what, how }))
}

/// `words` start with `take`.
pub(super) fn read_take(words: &[Word], scope: NameScope<'_>) -> Result<Step, Problem> {
    let (ruleset, misused) = (scope.ruleset, || Verb::Take.misused(words));
    let [_, who, rest @ ..] = words else { return Err(misused()) };
    let holders = scope.characters(who)?;
    let is_known =
        |name: &str| ruleset.carriable(name).is_some() || ruleset.copy_choice(name).is_some();
    let (name, rest) = name_in(rest, is_known).ok_or_else(misused)?;
    let (what, ordinal) =
        match (ruleset.find_carriable(&name.text()), ruleset.copy_choice(&name.text())) {
            (Err(_), Some(choice)) => (Carriable::Item(choice.item), choice.ordinal),
            (what, _) => (name.blame(what)?, 0),
        };
    let copies = match (rest, what) {
        ([], _) => 1,
        ([count], Carriable::Item(_)) => count.blame(copies(count).ok_or_else(misused)?)?,
        _ => return Err(misused()),
    };
    Ok(Step::Transfer(Transfer { holders, what, how: TransferKind::Take { ordinal, copies } }))
}

/// The longest name that some words start with, as one word, or else the first of them; and the rest.
fn name_in(words: &[Word], is_known: impl Fn(&str) -> bool) -> Option<(Word, &[Word])> {
    const MOST_WORDS: usize = 8;
    match (2..=words.len().min(MOST_WORDS))
        .rev()
        .find(|length| is_known(&phrase(&words[..*length])))
    {
        Some(length) => Some((Word::typed(&quoted(&phrase(&words[..length]))), &words[length..])),
        None => words.split_first().map(|(first, rest)| (first.clone(), rest)),
    }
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
