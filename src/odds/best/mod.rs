//! Best play: answering asks so as to give something its highest or lowest mean.
//!
//! The whole graph is grown, and each state's worth is worked out backwards from where branches end.

mod ask;
mod backwards;
mod board;
mod fitting;
mod fixpoint;
mod linear;
mod process;
mod refusals;
mod scoring;
mod sights;
mod solution;
mod track;
mod unseen;
mod visits;
mod wording;

pub(crate) use ask::AskPolicy;
pub(crate) use solution::BestPlay;
pub(super) use solution::{Schedule, find_best};
