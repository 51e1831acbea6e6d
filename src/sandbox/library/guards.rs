//! The hidden functions that `script/compile/guards.rs` adds calls to.

use std::ops::RangeInclusive;
use std::rc::Rc;

use rhai::{Dynamic, Engine};

use super::operators::equal;
use crate::problem::Problem;
use crate::sandbox::ItemHandle;
use crate::sandbox::{Handle, Host, Run, misuse, native};
use crate::script::{CaseValues, Guard};

/// The work of comparing a value with one case.
const CASE_WORK: u64 = 10;

pub(super) fn register(engine: &mut Engine, host: &Rc<Host>) {
    // Rhai calls a setter after any function of the host's that could have changed its value.
    let shared = Rc::clone(host);
    engine.register_fn(Guard::WriteBack.name(), move |value: &mut Dynamic| {
        shared.update.set(None);
        value.take()
    });
    native!(engine, host, Guard::Copy.name(), |_, copy: Dynamic| {
        may_reach_character(&copy).then_some(copy).ok_or_else(|| {
            Problem::new("this changes a copy, which is thrown away").with_help(
                "change it where it is kept, as in `actor.bag[n].uses -= 1`, \
                 or put the copy back, as in `actor.bag = bag`",
            )
        })
    });
    native!(engine, host, Guard::Stored.name(), |_, whole: Dynamic| {
        (whole.is_map() || whole.is::<Handle>() || whole.is::<ItemHandle>() || whole.is_unit())
            .then_some(())
            .ok_or_else(|| {
                Problem::new("this changes a copy, which is thrown away")
                    .with_help("give the list a name first, as in `let faces = dice.faces;`")
            })
    });
    native!(engine, host, Guard::Case.name(), |run, value: Dynamic, cases: CaseValues| {
        case_for(run, value, &cases)
    });
    native!(engine, host, Guard::Found.name(), |_, position: i64| {
        (position >= 0).then_some(position).ok_or_else(|| {
            Problem::new("`index_of` found nothing, so there is no position to use")
                .with_help("look first, as in `if \"rope\" in actor.bag { ... }`")
        })
    });
    engine.register_fn(Guard::Named.name(), |value: Dynamic| match value.is_map() {
        true => value,
        false => Dynamic::UNIT,
    });
}

/// `()` may stand for one that was left out, which has an error of its own.
fn may_reach_character(value: &Dynamic) -> bool {
    value.is::<Handle>()
        || value.is::<ItemHandle>()
        || value.is_unit()
        || value.as_array_ref().is_ok_and(|items| items.iter().any(may_reach_character))
        || value.as_map_ref().is_ok_and(|entries| entries.values().any(may_reach_character))
}

fn is_word_or_number(value: &Dynamic) -> bool {
    value.is_string() || value.is_int()
}

fn is_same_word_or_number(one: &Dynamic, other: &Dynamic) -> bool {
    match (one.as_immutable_string_ref(), other.as_immutable_string_ref()) {
        (Ok(one), Ok(other)) => *one == *other,
        _ => one.as_int().is_ok_and(|number| other.as_int() == Ok(number)),
    }
}

/// For a case that is a range, its number that is nearest to what the value is, or spells.
fn nearest_in_range(case: &Dynamic, value: &Dynamic) -> Option<Dynamic> {
    let (first, last) = case.read_lock::<RangeInclusive<i64>>()?.clone().into_inner();
    let spelt = || value.as_immutable_string_ref().ok()?.parse().ok();
    Some(value.as_int().ok().or_else(spelt).unwrap_or(first).min(last).max(first).into())
}

/// What a `switch` should look for. It may have cases of several kinds, so it is an error only
/// where `==` would refuse every one, or where text spells a number that is a case.
pub(crate) fn case_for(
    run: Run<'_>,
    value: Dynamic,
    cases: &CaseValues,
) -> Result<Dynamic, Problem> {
    run.charge(CASE_WORK * cases.0.len() as u64);
    misuse(&value).map_or(Ok(()), Err)?;
    if let (false, Ok(word)) = (run.ruleset().decks.is_empty(), value.as_immutable_string_ref()) {
        let mut words = cases.0.iter().filter_map(|case| case.as_immutable_string_ref().ok());
        words.try_for_each(|case| run.card_words().check_case(&word, &case))?;
    }
    let (mut refusal, mut could_match, mut is_spelt) = (None, false, false);
    for case in cases.0.iter() {
        let case = nearest_in_range(case, &value).unwrap_or_else(|| case.clone());
        if case.type_id() == value.type_id() {
            could_match = true;
            if is_same_word_or_number(&case, &value) {
                return Ok(value);
            }
        } else {
            match equal(run, &value, &case) {
                Ok(true) => return Ok(case),
                Ok(false) => could_match = true,
                Err(problem) if is_word_or_number(&case) && is_word_or_number(&value) => {
                    (refusal, is_spelt) = (Some(problem), true)
                }
                Err(problem) if value.is_array() => {
                    refusal =
                        Some(problem.with_help("switch on one item or one face, as `[0]` gives"))
                }
                Err(problem) => refusal = refusal.or(Some(problem)),
            }
        }
    }
    refusal.filter(|_| is_spelt || !could_match).map_or(Ok(value), Err)
}
