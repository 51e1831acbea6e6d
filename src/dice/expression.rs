//! A parsed piece of notation.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::notation::{self, Count, Part, Term};
use super::{DiceError, ListedDie, NamedDice};

/// Parsed dice notation, such as `4d6kh3 + 2`. Cheap to clone, and compared by its text.
#[derive(Clone)]
pub struct Expression(Arc<ParsedNotation>);

struct ParsedNotation {
    text: Box<str>,
    root: Part,
    /// Whether any die has symbols or blanks.
    is_marked: bool,
}

impl Expression {
    /// Reads notation, refusing whatever can be seen to be wrong without rolling.
    pub fn parse(text: &str) -> Result<Self, DiceError> {
        Self::parse_with(text, &NamedDice::default())
    }

    /// As [`parse`](Self::parse), where `d{name}` may be one of these.
    pub(crate) fn parse_with(text: &str, named: &NamedDice) -> Result<Self, DiceError> {
        let trimmed = text.trim();
        let root = notation::parse(trimmed, named).map_err(|mut error| {
            let indent = text.len() - text.trim_start().len();
            error.span = error.span.start + indent..error.span.end + indent;
            error
        })?;
        Ok(Self::of(trimmed, root))
    }

    /// No dice at all.
    pub(crate) fn nothing() -> Self {
        Self::of("0", Part::Number(0))
    }

    pub(super) fn of(text: &str, root: Part) -> Self {
        let is_marked = root.terms().iter().any(|term| term.die.marked().is_some());
        Self(Arc::new(ParsedNotation { text: text.into(), root, is_marked }))
    }

    /// Each of its dice that has symbols or blanks.
    pub(super) fn marked_dice(&self) -> impl Iterator<Item = &ListedDie> {
        let terms = if self.0.is_marked { self.root().terms() } else { Vec::new() };
        terms.into_iter().filter_map(|term| term.die.marked())
    }

    /// The notation as typed, without the spaces at its ends.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// Whether this is one term of numbered dice, with any modifiers, and nothing more.
    pub fn is_pool(&self) -> bool {
        self.pool().is_some()
    }

    /// The only term and its number of dice, if this is a pool.
    pub(super) fn pool(&self) -> Option<(&Term, usize)> {
        let mut node = self.root();
        while let Part::Bracketed(inner) | Part::Labelled(inner, _) = node {
            node = inner;
        }
        let Part::Dice(term) = node else { return None };
        match term.count {
            Count::Fixed(count) if term.die.marked().is_none() => Some((term, count)),
            _ => None,
        }
    }

    /// What it adds to its dice, unless it does more to them than add and subtract.
    pub(crate) fn addend(&self) -> Option<i64> {
        self.root().addend()
    }

    pub(super) fn root(&self) -> &Part {
        &self.0.root
    }
}

impl PartialEq for Expression {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.text() == other.text()
    }
}

impl Eq for Expression {}

impl Hash for Expression {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.text().hash(state);
    }
}

impl fmt::Debug for Expression {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Expression").field(&self.text()).finish()
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.text())
    }
}
