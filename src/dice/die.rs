//! The kinds of die.

use std::fmt;
use std::ops::RangeInclusive;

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
