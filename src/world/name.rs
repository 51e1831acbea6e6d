//! Characters' names.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxBuildHasher;
use serde::{Serialize, Serializer};

use crate::spelling::{composed, fold};

/// A character's name. It keeps its spelling, and compares in any letter case.
//
// A world keeps each name once and hands out that one, so most comparisons are of pointers.
#[derive(Clone, Debug)]
pub struct Name(Arc<Interned>);

#[derive(Debug)]
struct Interned {
    shown: String,
    folded: String,
    /// The first bytes of `folded`, which settle the order of most pairs.
    start: u64,
    hash: u64,
}

impl Name {
    pub(crate) fn new(text: &str) -> Self {
        let (shown, folded) = (composed(text.trim().to_owned()), fold(text));
        let start = std::array::from_fn(|at| folded.as_bytes().get(at).copied().unwrap_or(0));
        let (start, hash) = (u64::from_be_bytes(start), FxBuildHasher.hash_one(&folded));
        Self(Arc::new(Interned { shown, folded, start, hash }))
    }

    /// The name as it was declared.
    pub fn as_str(&self) -> &str {
        &self.0.shown
    }

    /// The name less any digits that end it, and those as a number.
    pub(crate) fn numbered(&self) -> (&str, Option<u64>) {
        let folded = &self.0.folded;
        let stem = folded.trim_end_matches(|letter: char| letter.is_ascii_digit());
        (stem, folded[stem.len()..].parse().ok())
    }

    /// The order in which people count, with `thug2` before `thug10`.
    pub(crate) fn counting_order(&self, other: &Self) -> Ordering {
        self.numbered().cmp(&other.numbered()).then_with(|| self.cmp(other))
    }
}

impl AsRef<str> for Name {
    fn as_ref(&self) -> &str {
        self.as_str()
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Name {}

impl Ord for Name {
    fn cmp(&self, other: &Self) -> Ordering {
        if Arc::ptr_eq(&self.0, &other.0) {
            return Ordering::Equal;
        }
        self.0.start.cmp(&other.0.start).then_with(|| self.0.folded.cmp(&other.0.folded))
    }
}

impl PartialOrd for Name {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Name {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.hash);
    }
}

impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.as_str())
    }
}

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.as_str().serialize(serializer)
    }
}
