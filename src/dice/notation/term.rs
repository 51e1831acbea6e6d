//! A dice term, and what its modifiers mean.

use std::borrow::Borrow;
use std::ops::Range;

use super::Part;
use crate::dice::DiceError;
use crate::dice::die::AnyDie;
use crate::dice::limits::MOST_DICE;

/// Some dice of one kind and what is done with them, such as `5d10!kh3>=7`.
#[derive(Clone, Debug)]
pub struct Term {
    pub count: Count,
    pub die: AnyDie,
    pub modifiers: Vec<Suffix>,
    /// Present when the kept dice are counted, not added.
    pub tally: Option<Counting>,
    pub span: Range<usize>,
    /// Where the `d` is, after the count.
    pub die_start: usize,
    /// The bytes from there to its modifiers.
    pub die_length: usize,
}

impl Term {
    /// What a kept die of this value adds to the total.
    #[inline]
    pub fn score(&self, value: i64) -> i64 {
        self.tally.map_or(value, |tally| tally.score(value))
    }
}

/// How many dice a term starts with.
#[derive(Clone, Debug)]
pub enum Count {
    Fixed(usize),
    Rolled(Part),
}

impl Count {
    /// Accepts a number of dice, or gives an error that points at `span`.
    pub fn check(count: i64, span: &Range<usize>) -> Result<usize, DiceError> {
        match usize::try_from(count) {
            Ok(count) if count <= MOST_DICE => Ok(count),
            _ if count < 0 => Err(DiceError::negative_count(count, span.clone())),
            _ => Err(DiceError::too_many_dice(span.clone())),
        }
    }
}

/// A change to the dice still kept. It sees each die's value as earlier modifiers left it.
#[derive(Clone, Debug)]
pub enum Suffix {
    Select(Selection),
    /// Rerolls a die that meets any of these, and keeps the new face.
    RerollOnce(Vec<FaceRange>),
    /// Rerolls until the die meets none of these.
    RerollAlways(Vec<FaceRange>),
    Explode(Explosion, FaceRange),
    Clamp {
        lowest: i64,
        highest: i64,
    },
}

impl Suffix {
    /// Whether it keeps or drops dice.
    pub fn selects(&self) -> bool {
        matches!(self, Self::Select(_))
    }

    /// Its style and trigger, if it puts more dice in the pool.
    pub fn adds_dice(&self) -> Option<(Explosion, FaceRange)> {
        match *self {
            Self::Explode(style, trigger) if style != Explosion::Compounding => {
                Some((style, trigger))
            }
            _ => None,
        }
    }
}

/// Keeping or dropping by rank.
#[derive(Clone, Copy, Debug)]
pub enum Selection {
    Keep(End, usize),
    Drop(End, usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum End {
    Lowest,
    Highest,
}

impl Selection {
    /// The places that survive when `size` dice are sorted lowest first.
    pub fn survivors(self, size: usize) -> Range<usize> {
        match self {
            Self::Keep(End::Lowest, count) => 0..count.min(size),
            Self::Keep(End::Highest, count) => size.saturating_sub(count)..size,
            Self::Drop(End::Lowest, count) => count.min(size)..size,
            Self::Drop(End::Highest, count) => 0..size.saturating_sub(count),
        }
    }
}

/// The places, lowest first, that come through a run of keeps and drops.
pub fn survivors(selections: &[impl Borrow<Suffix>], size: usize) -> Range<usize> {
    selections.iter().fold(0..size, |places, modifier| {
        let Suffix::Select(selection) = modifier.borrow() else {
            return places;
        };
        let inner = selection.survivors(places.len());
        places.start + inner.start..places.start + inner.end
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Explosion {
    /// `!` adds a die, which may explode in turn.
    Plain,
    /// `!!` adds each new face to the die that exploded.
    Compounding,
    /// `!p` is `!` with each added die worth 1 less than its face.
    Penetrating,
    /// `xo` adds a die that does not explode.
    Once,
}

impl Explosion {
    /// How much less than its face an added die is worth.
    pub fn penalty(self) -> i64 {
        i64::from(self == Self::Penetrating)
    }
}

/// The values that meet a comparison, both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FaceRange {
    pub lowest: i64,
    pub highest: i64,
}

impl FaceRange {
    pub fn equal_to(value: i64) -> Self {
        Self { lowest: value, highest: value }
    }

    #[inline]
    pub fn accepts(self, value: i64) -> bool {
        self.lowest <= value && value <= self.highest
    }

    pub fn any_accepts(comparisons: &[Self], value: i64) -> bool {
        comparisons.iter().any(|comparison| comparison.accepts(value))
    }
}

/// Counting successes, less failures.
#[derive(Clone, Copy, Debug)]
pub struct Counting {
    pub success: FaceRange,
    pub failure: Option<FaceRange>,
}

impl Counting {
    #[inline]
    pub fn score(self, value: i64) -> i64 {
        i64::from(self.succeeds(value)) - i64::from(self.fails(value))
    }

    pub fn succeeds(self, value: i64) -> bool {
        self.success.accepts(value)
    }

    pub fn fails(self, value: i64) -> bool {
        self.failure.is_some_and(|failure| failure.accepts(value))
    }
}
