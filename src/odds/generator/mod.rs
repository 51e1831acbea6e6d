//! The state generator: from one state of an experiment to the next, by running its scripts.

mod abort;
mod audit;
mod control;
mod item_stats;
mod junctions;
mod oracle;
mod producers;
mod readings;
mod reproduce;
mod results;
mod segments;
mod states;
#[cfg(test)]
mod tests;
mod walk;

pub(crate) use abort::{Abort, Assumptions};
pub(crate) use audit::audit;
pub(crate) use control::{Control, Phase};
pub(crate) use item_stats::VaryingStat;
pub(crate) use junctions::{Continuation, JunctionId};
pub(crate) use readings::{Readable, read_subject};
pub(crate) use results::{Carried, CarriedResults, REFUSED};
pub(crate) use segments::SegmentRunner;
pub(crate) use states::{Followed, Oversight, State, StateGenerator};
pub(crate) use walk::Route;
