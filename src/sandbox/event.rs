//! What a run shows the table as it goes.

use std::fmt;
use std::hash::Hash;
use std::sync::Arc;

use serde::Serialize;

use crate::dice::Roll;
use crate::problem::Problem;
use crate::ruleset::Seat;
use crate::sandbox::PeriodStart;
use crate::script::number_too_large;
use crate::world::{Name, Owner, Value, Values};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    Rolled(Rolled),
    Dealt(Dealt),
    Adjusted(Adjusted),
    /// With the deck's name.
    Shuffled(Arc<str>, Shuffled),
    Said(String),
    /// A piece of the line in full, where it was typed in short.
    Meant(String),
    /// The round that begins, or none where rounds are over.
    Round(Option<u32>),
    /// Any other period that begins.
    Period(PeriodStart),
    /// The turn order, newly found.
    Ordered(Vec<Seat>),
    Turn(Name),
}

/// A change that a rule has made in the middle of an action.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Adjusted {
    pub who: Option<Name>,
    pub what: Arc<str>,
    pub from: Value,
    pub cause: String,
    pub to: Value,
}

/// Which cards have gone back into a deck.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Shuffled {
    /// With all who had to give some up.
    Everything {
        holders: Vec<Owner>,
    },
    Discards,
}

/// Cards that came from a deck together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Dealt {
    pub who: Option<Name>,
    pub what: Arc<str>,
    pub deck: Arc<str>,
    pub cards: Vec<Arc<str>>,
}

/// A roll with its breakdown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Rolled {
    pub who: Option<Name>,
    pub what: Arc<str>,
    pub notation: String,
    pub roll: Roll,
    pub modifiers: Vec<Modifier>,
    pub total: i64,
    pub against: Option<i64>,
    /// Whether it needs that number or less.
    pub is_under: bool,
    /// Whether the script wanted the faces, so that their total means nothing.
    pub pool: bool,
}

impl Rolled {
    /// A roll that is nobody's, with nothing added.
    pub fn plain(roll: Roll) -> Self {
        let (notation, total) = (roll.expression().to_string(), roll.total);
        let (who, what, modifiers, against, is_under, pool) = Default::default();
        Self { who, what, notation, roll, modifiers, total, against, is_under, pool }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub(crate) struct Modifier {
    pub amount: i64,
    pub why: Arc<str>,
}

impl fmt::Display for Modifier {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &*self.why {
            "" => write!(formatter, "{:+}", self.amount),
            why => write!(formatter, "{:+} {why}", self.amount),
        }
    }
}

pub(super) fn total(modifiers: &[Modifier]) -> Result<i64, Problem> {
    let add = |sum: i64, modifier: &Modifier| sum.checked_add(modifier.amount);
    modifiers.iter().try_fold(0, add).ok_or_else(number_too_large)
}

/// What plain notation gives: its total, if it has one, and how often each symbol shows.
pub(crate) fn roll_results(roll: &Roll) -> Values {
    let total = roll.expression().has_total().then(|| ("result".into(), roll.total));
    let numbers = roll.symbols().into_iter().chain(total);
    numbers.map(|(name, number)| (name, Value::Number(number))).collect()
}
