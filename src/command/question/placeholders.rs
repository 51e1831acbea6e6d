//! Fills each `(n)` in a question with a value from its sweep.

use super::clauses::StepWords;
use super::steps::without_label;
use crate::command::{Clauses, NameScope, Verb, Word, span_of, split_words};
use crate::problem::{Place, Problem, Source};
use crate::world::Values;

/// In notation, these need their brackets.
const FUNCTIONS: [&str; 4] = ["abs", "floor", "ceil", "round"];

fn is_rhai(words: &[Word], scope: NameScope<'_>) -> bool {
    scope.verb(without_label(words).1) == Some(Verb::Eval)
}

/// Rhai has the names as variables, so only what it has in quotes is filled.
fn fill(place: &Place, values: &Values, is_rhai: bool) -> Place {
    let (text, mut filled, mut done) = (place.text(), String::new(), 0);
    let outside: Vec<usize> = Word { place: place.clone() }.unquoted().map(|(at, _)| at).collect();
    for (at, _) in text.match_indices('(') {
        // A name in quotes can have a bracket in it, which starts no placeholder of its own.
        if at < done {
            continue;
        }
        let before = &text[..at];
        let Some((name, after)) = text[at + 1..].split_once(')') else { break };
        let is_quoted = outside.binary_search(&at).is_err() && before.matches('`').count() % 2 == 0;
        if let Some(value) = values.get(name).filter(|_| is_quoted || !is_rhai) {
            filled += &text[done..at];
            filled += &spelt_between(before, value.to_string(), after);
            done = text.len() - after.len();
        }
    }
    if done == 0 { place.clone() } else { Place::whole(&Source::typed(&(filled + &text[done..]))) }
}

/// A value, with the brackets or quotes that it needs to be read as one thing there.
fn spelt_between(before: &str, value: String, after: &str) -> String {
    let is_edge = |it: char| it.is_whitespace() || "=\"".contains(it);
    let stands_alone = (before.is_empty() || before.ends_with(is_edge))
        && (after.is_empty() || after.starts_with('"'));
    let is_sum = value.chars().skip(1).any(|it| "+-*/".contains(it))
        && value.contains(|it: char| it.is_ascii_digit());
    if FUNCTIONS.iter().any(|it| before.ends_with(it)) || is_sum && !stands_alone {
        format!("({value})")
    } else if value.contains(' ') && before.ends_with('=') {
        format!("\"{value}\"")
    } else {
        value
    }
}

/// The clauses with a value in the place of each `(n)`.
pub(crate) fn filled(
    clauses: &Clauses,
    values: &Values,
    scope: NameScope<'_>,
) -> Result<Clauses, Problem> {
    let step = |words: &StepWords| {
        let Some(place) = span_of(words) else { return Ok(StepWords::new()) };
        let filled = fill(&place, values, is_rhai(words, scope));
        let words = if filled == place { words.clone() } else { split_words(filled.text())? };
        let empty = || Problem::new("with one of its values, nothing is left of this step");
        if words.is_empty() { Err(empty().at(place)) } else { Ok(words) }
    };
    let steps = |all: &[StepWords]| all.iter().map(step).collect::<Result<_, _>>();
    let rhai = |place: &Place| fill(place, values, true);
    Ok(Clauses {
        setup: steps(&clauses.setup)?,
        given: steps(&clauses.given)?,
        steps: steps(&clauses.steps)?,
        until: clauses.until.as_ref().map(rhai),
        max: clauses.max.as_ref().map(|place| fill(place, values, false)),
        filter: clauses.filter.as_ref().map(rhai),
        ..clauses.clone()
    })
}

fn all_steps(clauses: &Clauses) -> impl Iterator<Item = &StepWords> {
    clauses.setup.iter().chain(&clauses.given).chain(&clauses.steps)
}

/// Whether the clauses cannot be read until this name is filled.
pub(super) fn has_placeholder(clauses: &Clauses, name: &str, scope: NameScope<'_>) -> bool {
    let places = all_steps(clauses).filter(|it| !is_rhai(it, scope)).filter_map(|it| span_of(it));
    places.chain(clauses.max.clone()).any(|place| place.text().contains(&format!("({name})")))
}

/// Whether any of their Rhai has this name, other than after a dot.
pub(super) fn mentions(clauses: &Clauses, name: &str, scope: NameScope<'_>) -> bool {
    let Clauses { until, filter, aim, answers, .. } = clauses;
    let bracketed = all_steps(clauses).flatten().filter(|it| it.raw().contains('('));
    let words = all_steps(clauses).filter(|it| is_rhai(it, scope)).flatten().chain(bracketed);
    let places = words.chain(answers).map(|it| &it.place).chain(until).chain(filter);
    places.chain(aim.iter().map(|(aim, _)| aim)).any(|place| {
        let paths = place.text().split(|it: char| !it.is_alphanumeric() && !"_.".contains(it));
        paths.flat_map(|it| it.split("..")).any(|it| it.split('.').next() == Some(name))
    })
}
