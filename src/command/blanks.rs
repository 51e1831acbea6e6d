//! Fills each `(n)` in a question with a value from its sweep.

use super::clauses::{Clauses, StepWords};
use super::planning::without_label;
use super::verbs::Verb;
use super::words::{Word, span_of, split_words};
use crate::problem::{Place, Problem, Source};
use crate::world::Values;

/// In notation, these need their brackets.
const FUNCTIONS: [&str; 4] = ["abs", "floor", "ceil", "round"];

fn is_rhai(piece: &[Word]) -> bool {
    without_label(piece).1.first().and_then(Verb::of) == Some(Verb::Eval)
}

/// Rhai has the names as variables, so only what it has in quotes is filled.
fn fill(place: &Place, values: &Values, is_rhai: bool) -> Place {
    let (text, mut filled, mut done) = (place.text(), String::new(), 0);
    let outside: Vec<usize> = Word { place: place.clone() }.unquoted().map(|(at, _)| at).collect();
    for (at, _) in text.match_indices('(') {
        // A name in quotes can have a bracket in it, which starts no blank of its own.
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

fn fill_piece(piece: &StepWords, values: &Values) -> Result<StepWords, Problem> {
    let Some(place) = span_of(piece) else { return Ok(StepWords::new()) };
    let filled = fill(&place, values, is_rhai(piece));
    let words = if filled == place { piece.clone() } else { split_words(filled.text())? };
    match words.is_empty() {
        true => Err(Problem::new("with one of its values, nothing is left of this step").at(place)),
        false => Ok(words),
    }
}

impl Clauses {
    pub fn filled(&self, values: &Values) -> Result<Self, Problem> {
        let pieces = |all: &[StepWords]| {
            all.iter().map(|it| fill_piece(it, values)).collect::<Result<_, _>>()
        };
        let rhai = |place: &Place| fill(place, values, true);
        Ok(Self {
            setup: pieces(&self.setup)?,
            given: pieces(&self.given)?,
            steps: pieces(&self.steps)?,
            until: self.until.as_ref().map(rhai),
            max: self.max.as_ref().map(|place| fill(place, values, false)),
            filter: self.filter.as_ref().map(rhai),
            ..self.clone()
        })
    }

    fn pieces(&self) -> impl Iterator<Item = &StepWords> {
        self.setup.iter().chain(&self.given).chain(&self.steps)
    }

    /// Whether it cannot be read until this name is filled.
    pub(super) fn has_blank(&self, name: &str) -> bool {
        let places = self.pieces().filter(|it| !is_rhai(it)).filter_map(|it| span_of(it));
        places.chain(self.max.clone()).any(|place| place.text().contains(&format!("({name})")))
    }

    /// Whether any of its Rhai has this name, other than after a dot.
    pub(super) fn mentions(&self, name: &str) -> bool {
        let words = self.pieces().flatten().filter(|it| it.place.text().contains('('));
        let rhai = self
            .pieces()
            .filter(|it| is_rhai(it))
            .flatten()
            .chain(words)
            .chain(&self.answers)
            .map(|it| &it.place);
        let mut rhai =
            rhai.chain(&self.until).chain(&self.filter).chain(self.aim.iter().map(|(aim, _)| aim));
        rhai.any(|place| {
            place
                .text()
                .split(|it: char| !it.is_alphanumeric() && !"_.".contains(it))
                .any(|it| it.split("..").any(|it| it.split('.').next() == Some(name)))
        })
    }
}
