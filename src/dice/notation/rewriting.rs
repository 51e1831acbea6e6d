//! New notation made from old, for rules that change a roll which another rule has built.

use std::ops::RangeInclusive;

use super::cursor::Cursor;
use super::{FaceRange, Part, Suffix, Term, modifiers};
use crate::dice::Expression;

impl Expression {
    /// Notation in which each die that lands on one of these faces is thrown again, before anything
    /// else is done with it. Where it already starts with such a reroll, the two become one.
    pub(crate) fn text_rerolling(&self, faces: &[RangeInclusive<i64>]) -> String {
        let (mut text, mut terms) = (self.text().to_owned(), self.root().terms());
        terms.sort_by_key(|term| term.die_start);
        for term in terms.into_iter().rev() {
            let start = term.die_start + term.die_length;
            let mut cursor = Cursor::new(&self.text()[start..term.span.end]);
            let (mut runs, length) = match modifiers::modifier(&mut cursor, &term.die) {
                Ok(Some(Suffix::RerollOnce(runs))) => (runs, cursor.position()),
                _ => (Vec::new(), 0),
            };
            let own = reroll_suffix(term, runs.clone());
            runs.extend(
                faces.iter().map(|it| FaceRange { lowest: *it.start(), highest: *it.end() }),
            );
            let suffix = reroll_suffix(term, runs);
            if suffix != own {
                // Two in a row would be refused as a likely slip.
                let is_followed = matches!(term.modifiers[..], [_, Suffix::RerollOnce(_), ..]);
                let gap = if length > 0 && is_followed { "dl0" } else { "" };
                text.replace_range(start..start + length, &(suffix + gap));
            }
        }
        text
    }

    /// Notation in which each die that is kept explodes on its top face, unless it explodes already or never could.
    pub(crate) fn text_exploding(&self) -> String {
        let (mut text, mut terms) = (self.text().to_owned(), self.root().terms());
        terms.retain(|Term { die, modifiers, .. }| {
            let rules_it_out = |modifier: &Suffix| match *modifier {
                Suffix::Clamp { lowest, highest } => !(lowest..=highest).contains(&die.highest()),
                _ => matches!(modifier, Suffix::Explode(..)),
            };
            let has_top = die.marked().is_none() && die.lowest() < die.highest();
            has_top && !modifiers.iter().any(rules_it_out)
        });
        terms.sort_by_key(|term| term.span.end);
        terms.iter().rev().for_each(|term| text.insert(term.span.end, '!'));
        text
    }

    /// The same dice under a label, if that is not empty, written so that they can follow a `+`.
    pub(crate) fn text_labelled(&self, label: &str) -> String {
        let label = label.replace(|it: char| it.is_control() || "[]".contains(it), " ");
        let text = match self.root() {
            Part::Negated(inner, _) if matches!(**inner, Part::Dice(_)) => self.text().to_owned(),
            Part::Dice(_) | Part::Number(_) | Part::Bracketed(_) => self.text().to_owned(),
            Part::Labelled(..) => return self.text().to_owned(),
            _ => format!("({self})"),
        };
        if label.trim().is_empty() { text } else { format!("{text}[{label}]") }
    }

    /// Notation for the sum of this and what [`text_labelled`](Self::text_labelled) gave.
    pub(crate) fn text_plus(&self, more: &str) -> String {
        match more.strip_prefix('-') {
            Some(taken) => format!("{self} - {taken}"),
            None => format!("{self} + {more}"),
        }
    }
}

/// The shortest `ro` for those of some faces that a term's die has, or nothing if it has none.
fn reroll_suffix(term: &Term, mut runs: Vec<FaceRange>) -> String {
    let (least, most) = (term.die.lowest(), term.die.highest());
    runs.retain(|run| run.lowest <= run.highest && term.die.shows_any(run.lowest, run.highest));
    runs.sort_by_key(|run| run.lowest);
    let mut joined: Vec<(i64, i64)> = Vec::new();
    for (lowest, highest) in runs.iter().map(|it| (it.lowest.max(least), it.highest.min(most))) {
        match joined.last_mut() {
            Some((_, end)) if lowest <= *end + 1 => *end = highest.max(*end),
            _ => joined.push((lowest, highest)),
        }
    }
    let run = |&(lowest, highest): &(i64, i64)| match lowest == highest {
        true => lowest.to_string(),
        false => format!("{lowest}..{highest}"),
    };
    match joined[..] {
        [] => String::new(),
        [(face @ 0.., highest)] if face == highest => format!("ro{face}"),
        [(lowest, highest)] if lowest == least => format!("ro<={highest}"),
        [(lowest, highest)] if highest == most => format!("ro>={lowest}"),
        _ => format!("ro{{{}}}", Vec::from_iter(joined.iter().map(run)).join(",")),
    }
}
