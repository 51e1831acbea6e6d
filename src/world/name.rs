//! Names, and the loose way in which typed names match them.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

/// A declared name as scripts spell it, with `_` for each space or hyphen.
pub(crate) fn script_name(text: &str) -> String {
    composed(text.trim().replace([' ', '-'], "_"))
}

/// An accent can be typed as part of its letter or after it.
fn composed(text: String) -> String {
    if text.is_ascii() { text } else { text.nfc().collect() }
}

/// The form in which two names are equal if they match.
pub(crate) fn fold(text: &str) -> String {
    script_name(text).to_lowercase()
}

/// Text as one word of a typed line.
pub(crate) fn quoted(text: &str) -> String {
    let plain = |letter: char| letter.is_alphanumeric() || "_-+./".contains(letter);
    match !text.is_empty() && text.chars().all(plain) {
        true => text.to_owned(),
        false => format!("\"{}\"", text.replace('"', "\\\"")),
    }
}

/// A character's name. It keeps its spelling, and compares in any letter case.
#[derive(Clone, Debug)]
pub struct Name(Arc<Spellings>);

#[derive(Debug)]
struct Spellings {
    shown: String,
    folded: String,
}

impl Name {
    pub(crate) fn new(text: &str) -> Self {
        Self(Arc::new(Spellings { shown: composed(text.trim().to_owned()), folded: fold(text) }))
    }

    /// The name as it was declared.
    pub fn as_str(&self) -> &str {
        &self.0.shown
    }
}

impl AsRef<str> for Name {
    fn as_ref(&self) -> &str {
        self.as_str()
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.0.folded == other.0.folded
    }
}

impl Eq for Name {}

impl Ord for Name {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.folded.cmp(&other.0.folded)
    }
}

impl PartialOrd for Name {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Name {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.folded.hash(state);
    }
}

impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.as_str())
    }
}
