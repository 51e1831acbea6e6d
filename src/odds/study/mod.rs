//! Whole studies: a question for each cell of a sweep, under one ruleset or two.

mod analyst;
mod arranging;
mod comparison;
mod survey;
mod trials;

pub(crate) use analyst::{Analyst, Axis, Case, Study, Sweep};
pub(crate) use comparison::Comparison;
pub(crate) use survey::{Shift, Survey};
pub(crate) use trials::{acts, explore, translated, trial};
