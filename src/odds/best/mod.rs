//! Best play: answering asks so as to give something its highest or lowest mean.
//!
//! The whole graph is grown, and each state's worth is worked out backwards from where branches end.

mod backwards;
mod board;
mod fitting;
mod game;
mod linear;
mod sights;
mod solution;
mod visits;
mod wording;

pub(crate) use solution::{AskPolicy, BestPlay};
pub(super) use solution::{Schedule, find_best};
