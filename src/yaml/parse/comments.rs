//! Tells a comment from the rest of a text such as `A voice from well #3`, which YAML would drop.

use std::sync::Arc;

use crate::problem::{Place, Problem, Source};
use crate::spelling::looks_like_dice;
use crate::yaml::Node;

/// Keys that hold a name or a formula, where a `#` and a word can only be a comment.
const CODE_KEYS: [&str; 13] = [
    "extends", "type", "when", "field", "skill", "result", "function", "initial", "derived",
    "unless", "if", "do", "named",
];
const REMINDERS: [&str; 2] = ["todo", "fixme"];

/// Whether a value is a number, a switch or a file's name, which no more text could belong to.
pub(super) fn is_complete(text: &str) -> bool {
    let node = Node::unquoted(text);
    let is_file = [".rhai", ".yaml", ".yml"].iter().any(|ending| text.ends_with(ending));
    !text.is_empty() && (is_file || node.as_switch().is_some() || !matches!(node, Node::Text(_)))
}

/// Checks what follows the unquoted `text`, which ends at `end` and is the value of any `key`.
pub(super) fn check(
    source: &Arc<Source>,
    key: Option<&str>,
    text: &str,
    end: usize,
) -> Result<(), Problem> {
    let rest = source.text.get(end..).unwrap_or_default();
    let from_hash = rest.trim_start_matches([' ', '\t']);
    let gap = rest.len() - from_hash.len();
    let Some(comment) = from_hash.strip_prefix('#') else { return Ok(()) };
    let word = comment.split(|letter: char| !letter.is_alphabetic()).next().unwrap_or_default();
    let is_text = match comment.chars().next() {
        _ if is_complete(text) => false,
        // `#{` opens a map in Rhai.
        Some('0'..='9' | '{') => true,
        _ if word.is_empty() => false,
        _ => {
            let is_set_apart = gap > 1 || rest.starts_with('\t');
            !(is_set_apart
                || REMINDERS.iter().any(|reminder| reminder.eq_ignore_ascii_case(word))
                || key.is_some_and(|key| CODE_KEYS.contains(&key))
                || looks_like_dice(text))
        }
    };
    if is_text { Err(dropped(source, end + gap)) } else { Ok(()) }
}

/// A `#` on the line at `offset` that has hidden a key's colon or a closing bracket.
pub(super) fn hiding_syntax(source: &Arc<Source>, offset: usize) -> Option<Problem> {
    let line = Place::token(source, offset).whole_line();
    let (before, after) = line.text().split_once(" #")?;
    let is_unclosed = before.matches(['[', '{']).count() > before.matches([']', '}']).count();
    let hides = if is_unclosed {
        after.contains([']', '}'])
    } else {
        !before.contains(':') && after.contains(':')
    };
    let is_unquoted = before.matches('"').count() % 2 == 0 && !before.trim().is_empty();
    (hides && is_unquoted && after.starts_with(char::is_alphanumeric))
        .then(|| dropped(source, line.span.start + before.len() + 1))
}

fn dropped(source: &Arc<Source>, hash: usize) -> Problem {
    let comment = source.text[hash..].lines().next().unwrap_or_default().trim_end();
    let help = "put the whole text in quotes to keep it, or put a space after `#` for a comment";
    Problem::new(format!("YAML takes `{comment:.40}` for a comment, and would drop it"))
        .with_help(help)
        .at(Place::new(source, hash..hash + comment.len()))
}
