//! The kinds of die.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::ListedDie;

/// A kind of die: a run of consecutive, equally likely faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Die {
    lowest: i64,
    sides: u32,
}

impl Die {
    pub(super) const FUDGE: Self = Self { lowest: -1, sides: 3 };

    /// A die numbered from 1. The parser has already refused a die with no sides.
    pub(super) fn numbered(sides: u32) -> Self {
        Self { lowest: 1, sides }
    }

    /// Every face, lowest first.
    pub fn faces(self) -> RangeInclusive<i64> {
        self.lowest..=self.highest()
    }

    pub(super) fn sides(self) -> u32 {
        self.sides
    }

    pub(super) fn lowest(self) -> i64 {
        self.lowest
    }

    pub(super) fn highest(self) -> i64 {
        self.lowest + i64::from(self.sides) - 1
    }
}

impl fmt::Display for Die {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::FUDGE {
            formatter.write_str("dF")
        } else {
            write!(formatter, "d{}", self.sides)
        }
    }
}

/// The die of a term.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum AnyDie {
    Run(Die),
    Listed(Arc<ListedDie>),
}

impl AnyDie {
    pub fn lowest(&self) -> i64 {
        match self {
            Self::Run(die) => die.lowest(),
            Self::Listed(die) => die.values().min().unwrap_or(0),
        }
    }

    pub fn highest(&self) -> i64 {
        match self {
            Self::Run(die) => die.highest(),
            Self::Listed(die) => die.values().max().unwrap_or(0),
        }
    }

    /// Whether any face is from `lowest` to `highest`.
    pub fn shows_any(&self, lowest: i64, highest: i64) -> bool {
        match self {
            Self::Run(die) => lowest <= die.highest() && die.lowest() <= highest,
            Self::Listed(die) => die.values().any(|value| (lowest..=highest).contains(&value)),
        }
    }

    pub fn is_d20(&self) -> bool {
        *self == Self::Run(Die::numbered(20))
    }

    /// The die, if it has symbols or blank faces.
    pub fn marked(&self) -> Option<&ListedDie> {
        match self {
            Self::Listed(die) if die.is_marked() => Some(die),
            _ => None,
        }
    }
}

impl fmt::Display for AnyDie {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Run(die) => die.fmt(formatter),
            Self::Listed(die) => die.fmt(formatter),
        }
    }
}
