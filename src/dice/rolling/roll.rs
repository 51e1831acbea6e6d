//! The record of a roll.

use std::ops::Not;

use serde::Serialize;

use super::tray::{Fate, Tossed};
use crate::dice::notation::Counting;
use crate::dice::{Expression, Face, GivenFaces};

/// A rolled expression. It displays as the notation, with each term followed by its faces.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Roll {
    /// The value of the whole expression.
    pub total: i64,
    /// One group for each dice term, in the order rolled.
    pub groups: Vec<Group>,
    #[serde(skip)]
    pub(super) drawn: Vec<Face>,
    #[serde(skip)]
    pub(super) expression: Expression,
    /// Whether only its total is known.
    #[serde(skip)]
    pub(super) is_called: bool,
}

impl Roll {
    /// Whether any dice were thrown and all showed 1, dropped and rerolled dice included.
    pub fn all_ones(&self) -> bool {
        !self.drawn.is_empty() && self.drawn.iter().all(|face| face.number() == Some(1))
    }

    /// The values of the dice that were kept, highest first.
    pub fn kept(&self) -> Vec<i64> {
        let dice = self.groups.iter().flat_map(|group| &group.dice);
        let mut values: Vec<i64> = dice.filter(|die| die.is_kept()).map(|die| die.value).collect();
        values.sort_unstable_by(|left, right| right.cmp(left));
        values
    }

    /// Every face in the order drawn. Given back as faces, they repeat this roll.
    pub fn drawn(&self) -> Vec<i64> {
        self.drawn.iter().map(|face| face.number().unwrap_or(0)).collect()
    }

    /// As [`drawn`](Self::drawn), with their symbols.
    pub(crate) fn faces(&self) -> &[Face] {
        &self.drawn
    }

    pub(crate) fn expression(&self) -> &Expression {
        &self.expression
    }

    /// What its first dice came to by themselves, given their notation. `None` if it has no faces.
    pub(crate) fn of_leading(&self, dice: &Expression) -> Option<Self> {
        dice.roll(&mut GivenFaces::of(self.drawn.clone())).ok().filter(|_| !self.is_called)
    }

    /// How many faces were drawn.
    pub fn thrown(&self) -> usize {
        self.drawn.len()
    }
}

/// The dice of one term.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Group {
    /// The term as typed, without its label.
    pub notation: String,
    /// The term's own label, or else that of the nearest brackets around it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// Each die, followed by any that replaced it or that it added.
    pub dice: Vec<RolledDie>,
}

/// One die of a roll. Marks that do not apply are left out when it is serialised.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct RolledDie {
    /// The face that it showed first.
    pub face: i64,
    /// All that is on that face, if the die has symbols or blanks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shows: Option<Face>,
    /// The later faces that `!!` added to it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub compounded: Vec<i64>,
    /// What it is worth after compounding, penetration and clamps.
    pub value: i64,
    /// Whether a keep or a drop set it aside.
    #[serde(skip_serializing_if = "Not::not")]
    pub dropped: bool,
    /// Whether the next die replaced it.
    #[serde(skip_serializing_if = "Not::not")]
    pub rerolled: bool,
    /// Whether it caused another throw that adds to the roll.
    #[serde(skip_serializing_if = "Not::not")]
    pub exploded: bool,
    /// Whether it was counted as a success.
    #[serde(skip_serializing_if = "Not::not")]
    pub success: bool,
    /// Whether it was counted as a failure.
    #[serde(skip_serializing_if = "Not::not")]
    pub failure: bool,
}

impl RolledDie {
    /// Whether it is neither dropped nor rerolled.
    pub fn is_kept(&self) -> bool {
        !self.dropped && !self.rerolled
    }

    /// Turns throws into dice, joining those that were compounded.
    pub(super) fn gather(throws: &[Tossed], tally: Option<Counting>) -> Vec<Self> {
        let dice = throws.split_inclusive(|throw| throw.fate != Fate::Carried);
        dice.filter_map(|throws| {
            let ((first, later), last) = (throws.split_first()?, throws.last()?);
            let tally = tally.filter(|_| last.fate == Fate::Kept);
            Some(Self {
                face: first.face,
                shows: None,
                compounded: later.iter().map(|throw| throw.face).collect(),
                value: last.value,
                dropped: last.fate == Fate::Dropped,
                rerolled: last.fate == Fate::Rerolled,
                exploded: first.exploded,
                success: tally.is_some_and(|tally| tally.succeeds(last.value)),
                failure: tally.is_some_and(|tally| tally.fails(last.value)),
            })
        })
        .collect()
    }
}
