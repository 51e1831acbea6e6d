//! From a place in a scalar's value to its place in the file, which may quote, escape, indent or fold it.

use std::ops::Range;

use crate::problem::Place;

/// Where `span` of `value` is written, for a scalar that starts at `start`. Only spaces and
/// escapes differ between the two, so their other letters are paired off in order.
pub(crate) fn place_in_scalar(start: &Place, value: &str, span: Range<usize>) -> Option<Place> {
    let (opening, is_escaped) = opening(&start.source.text[start.span.start..]);
    let from = start.span.start + opening;
    let mut written = written_letters(&start.source.text[from..], is_escaped);
    let (mut first, mut end) = (None, from);
    for (at, letter) in value.char_indices().filter(|(_, letter)| !letter.is_whitespace()) {
        if at >= span.end {
            break;
        }
        // Inside single quotes, one of them is written twice.
        let (own, _) = written.by_ref().take(2).find(|(_, it)| it.is_none_or(|it| it == letter))?;
        first = first.or((at >= span.start).then_some(from + own.start));
        end = from + own.end;
    }
    // What is missing at the end is pointed at by the last letter.
    Some(Place::new(&start.source, first.unwrap_or(end.saturating_sub(1))..end))
}

/// The length of any anchor, tag, quote or block's heading, and whether backslashes are escapes.
fn opening(text: &str) -> (usize, bool) {
    let mut rest = text;
    while rest.starts_with(['&', '!']) {
        rest = rest.trim_start_matches(|it: char| !it.is_whitespace()).trim_start();
    }
    let length = match rest.chars().next() {
        Some('|' | '>') => rest.find('\n').unwrap_or(rest.len()),
        Some('"' | '\'') => 1,
        _ => 0,
    };
    (text.len() - rest.len() + length, rest.starts_with('"'))
}

/// Each letter that is no space, with its bytes. One that is given by its number could be any.
fn written_letters(
    text: &str,
    is_escaped: bool,
) -> impl Iterator<Item = (Range<usize>, Option<char>)> {
    let mut letters = text.char_indices();
    let next = move || {
        let (start, first) = letters.next()?;
        let letter = match (first == '\\' && is_escaped).then(|| letters.next()).flatten() {
            None => Some(first),
            Some((_, 'n' | 't' | 'r' | '_')) => Some(' '),
            Some((_, 'x')) => letters.nth(1).and(None),
            Some((_, 'u')) => letters.nth(3).and(None),
            Some((_, 'U')) => letters.nth(7).and(None),
            Some((_, itself)) => Some(itself),
        };
        Some((start..letters.offset(), letter))
    };
    std::iter::from_fn(next).filter(|(_, letter)| !letter.is_some_and(char::is_whitespace))
}
