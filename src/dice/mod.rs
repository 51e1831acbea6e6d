//! Dice notation: reading it, rolling it, and working out its odds.
//!
//! An [`Expression`] is parsed once. Rolling it takes faces from a [`FaceSource`], so the same
//! code serves seeded play and dice typed in from the table.

mod die;
mod error;
mod expression;
mod face;
mod limits;
mod listed;
mod measure;
mod notation;
mod odds;
mod pool;
mod rolling;
mod search;
mod source;
mod symbols;
#[cfg(test)]
mod tests;
mod words;

pub use die::Die;
pub use error::DiceError;
pub use expression::Expression;
pub(crate) use face::BLANK;
pub use face::{Face, Marks};
pub(crate) use limits::{MOST_LISTED, MOST_SIDES};
pub use listed::ListedDie;
pub(crate) use listed::NamedDice;
pub(crate) use measure::{Measure, Pick};
pub(crate) use notation::End;
pub(crate) use odds::{Alike, KeptOutcomes, Work, binomial, hypergeometric, winners};
pub use odds::{Distribution, OddsError};
pub(crate) use pool::PoolDice;
pub use rolling::{Group, Roll, RolledDie};

pub(crate) use search::find_rolls;
pub use source::{FaceSource, GivenFaces, NoFace, Stream};
