//! Pools and hands: dice or cards that come all at once, and are asked about as often as is wanted.
//!
//! What odds know of one is a number of dice of each sort, and some facts: sums that run across
//! sorts. Faces that have had their turn are blurred together, so that a loop over faces has few states.

mod joint;
mod known;
mod ranks;
mod rerolls;
mod snag;
mod sort;
mod sorter;
mod sorts;
mod stock;
mod sums;

pub(crate) use known::KnownId;
pub(super) use snag::Snag;
pub(crate) use sorter::Move;
pub(super) use sorter::{Handling, HandlingId, Sorter};
pub(super) use stock::Stock;
