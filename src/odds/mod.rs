//! Odds: enumerating a script's branches, merging states, sampling, sweeps and comparison.

mod answer;
mod audit;
mod automaton;
mod comparison;
mod cycles;
mod effort;
mod exact;
mod finishes;
mod flow;
mod graph;
mod intervals;
mod junctions;
mod memo;
mod parallel;
mod question;
mod reproduce;
mod rows;
mod sampling;
mod setback;
mod slices;
mod stretches;
mod study;
mod survey;
mod tally;
mod trials;
mod walk;

pub(crate) use answer::{Busiest, Method, Subject};
pub use answer::{FieldOdds, Odds};
pub(crate) use comparison::{Comparison, same_axes};
pub(crate) use effort::Approach;
pub(crate) use intervals::{Interval, runs_within};
pub use parallel::Progress;
pub(crate) use question::{Experiment, Fixed, Planned, Question, Until};
pub(crate) use study::{Analyst, Axis, Study, Variable};
pub(crate) use survey::{Shift, Survey};
pub(crate) use trials::{acts, explore, translated, trial};
