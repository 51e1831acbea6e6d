//! The state generator: from one state of an experiment to the next, by running its scripts.

mod abort;
mod audit;
mod control;
mod item_stats;
mod junctions;
mod memo;
mod oracle;
mod producers;
mod readings;
mod reproduce;
mod results;
mod rows;
mod segments;
mod states;
mod walk;

pub(crate) use abort::{Abort, Assumptions};
pub(crate) use audit::audit;
pub(crate) use control::{Control, Phase};
pub(crate) use item_stats::VaryingStat;
pub(crate) use junctions::{Continuation, JunctionId};
pub(crate) use producers::Producers;
pub(crate) use readings::{Readable, read_subject};

pub(crate) use results::{Carried, CarriedResults, REFUSED};
pub(crate) use segments::SegmentRunner;
pub(crate) use states::{State, StateGenerator};
pub(crate) use walk::Route;
