//! Text that is safe to show, and small phrases.

use std::borrow::Cow;

use crate::world::Name;

const MOST_NAMES: usize = 12;

/// Control characters, and those that reorder text or break lines unseen.
pub(in crate::report) fn is_unsafe(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Text as one harmless line.
pub(in crate::report) fn safe(text: &str) -> Cow<'_, str> {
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
pub(in crate::report) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Text between two others, or nothing at all if it is empty.
pub(in crate::report) fn framed(before: &str, text: &str, after: &str) -> String {
    if text.is_empty() { String::new() } else { [before, text, after].concat() }
}

/// Names in a few words, with a numbered run as "thug1 to thug9".
pub(in crate::report) fn names_text(names: &[Name]) -> String {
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
