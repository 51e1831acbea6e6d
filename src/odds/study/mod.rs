//! Whole studies: a question for each cell of a sweep, under one ruleset or two.

mod analyst;
mod arranging;
mod comparison;
mod item_changes;
mod setbacks;
mod survey;
mod trials;

pub(crate) use analyst::{Analyst, Axis, Study, Sweep, SweepCell};
pub(crate) use comparison::Comparison;
pub(crate) use survey::{OddsShift, Survey};
pub(crate) use trials::{acts, explore, option_values, translated, trial, typical};
