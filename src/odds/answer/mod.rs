//! The odds of each result and field: adding them up, and saying how far they may be out.

mod endings;
mod intervals;
mod odds;
mod tally;
mod truncation;

pub(crate) use endings::Endings;
pub(crate) use intervals::{Interval, missable, runs_within, share};
pub(crate) use odds::{Encountered, Hotspot, Method, Remedy, SAME, Subject};
pub use odds::{FieldOdds, Odds};
pub(crate) use tally::{Ending, Tally, group_total, untouched};
pub use truncation::Bound;
