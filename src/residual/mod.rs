//! What is left of the scripts once they are specialised to one question: guards and arithmetic on an array of numbers.
//!
//! Scripts run on real values, while a [`Recorder`] notes each thing that they learn of the numbers that vary.
//! Any other state that passes those guards would go the same way, so it needs no script.

mod arithmetic;
mod builtin_queries;
mod calls;
mod cases;
mod code;
mod columns;
mod cost;
mod drawing;
mod instruction;
mod memo;
mod numbers;
mod order;
mod recorder;
mod recording;
mod shelf;
mod sites;
mod slopes;
mod term;
mod walker;

pub(crate) use builtin_queries::BuiltinQuery;
pub(crate) use code::{NodeId, QueryId, ResidualCode};
pub(crate) use columns::{Columns, Facet, Location};
pub(crate) use cost::Cost;
pub(crate) use drawing::{fraction_of_seed, place_among};
pub(crate) use instruction::Operator;
pub(crate) use numbers::{Numbers, SharedRecorder};
pub(crate) use recorder::{Recorder, SegmentEnd};
pub(crate) use shelf::{Shelf, Shelvable};
pub(crate) use sites::{Site, Sites};
pub(crate) use slopes::{Onlooker, Slopes};
pub(crate) use term::{ANSWER, DEEPEST_QUERIES, Symbol, Term, Tracked, is_small};
pub(crate) use walker::{MOST_STEP_WORK, Miss};
