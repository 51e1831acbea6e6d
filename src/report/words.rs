//! Text that is safe to show, and small phrases.

use std::borrow::Cow;
use std::fmt;

use crate::world::Name;

const MOST_NAMES: usize = 12;

/// Control characters, and those that reorder text or break lines unseen.
pub(super) fn is_unsafe(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Text as one harmless line.
pub(super) fn safe(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unsafe) {
        return Cow::Borrowed(text);
    }
    let replace = |letter| match letter {
        '\n' | '\t' => ' ',
        _ if is_unsafe(letter) => char::REPLACEMENT_CHARACTER,
        _ => letter,
    };
    Cow::Owned(text.chars().map(replace).collect())
}

/// "1 test", "2 tests".
pub(super) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// "torch", "torch x2".
pub(super) fn times(name: impl fmt::Display, copies: usize) -> String {
    if copies == 1 { name.to_string() } else { format!("{name} x{copies}") }
}

/// The first of some words, and then how many more there are.
pub(super) fn at_most(most: usize, words: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut words = Vec::from_iter(words);
    if words.len() > most + 1 {
        let rest = words.drain(most..).count();
        words.push(format!("and {rest} more"));
    }
    words
}

/// Text between two others, or nothing at all if it is empty.
pub(super) fn framed(before: &str, text: &str, after: &str) -> String {
    if text.is_empty() { String::new() } else { [before, text, after].concat() }
}

/// Names in a few words, with a numbered run as "thug1 to thug9".
pub(super) fn names_text(names: &[Name]) -> String {
    let follows = |one: &Name, next: &Name| {
        let ((stem, number), (next_stem, next_number)) = (one.numbered(), next.numbered());
        stem == next_stem
            && number.is_some()
            && number.and_then(|it| it.checked_add(1)) == next_number
    };
    let runs = names.chunk_by(follows).flat_map(|run| match run {
        [first, _, .., last] => vec![format!("{first} to {last}")],
        few => few.iter().map(Name::to_string).collect(),
    });
    let mut runs: Vec<String> = runs.take(MOST_NAMES + 1).collect();
    if runs.len() > MOST_NAMES {
        runs[MOST_NAMES] = "and more".to_owned();
    }
    runs.join(", ")
}

/// The start of some text, made safe, with `…` where it is cut.
pub(super) fn first_letters(text: &str, letters: usize) -> String {
    let mut clipped: String =
        safe(&text.chars().take(letters).collect::<String>().replace('\t', "    ")).into_owned();
    clipped.extend(text.chars().nth(letters).map(|_| '…'));
    clipped
}

/// The same for anything that can be shown.
pub(super) fn shortened(text: impl ToString, letters: usize) -> String {
    first_letters(&safe(&text.to_string()), letters)
}

pub(super) fn last_letters(text: &str, letters: usize) -> String {
    match text.char_indices().rev().nth(letters) {
        Some((start, _)) => format!("…{}", first_letters(&text[start..], letters + 1)),
        None => first_letters(text, letters),
    }
}
