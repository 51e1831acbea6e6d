//! Pools: dice that are thrown at once, and asked about as often as is wanted.

mod joint;
mod landed;
mod moves;
mod question;
mod sorts;

pub(crate) use landed::LandedPool;
pub(super) use moves::{KnownId, Sorter};
pub(crate) use question::{Showing, OpenPool, PoolQuestion, Rethrow};
pub(super) use sorts::Snag;
