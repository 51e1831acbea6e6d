//! Odds: enumerating a script's branches, merging states, sampling, sweeps and comparison.

mod answer;
mod exact;
mod explore;
mod generator;
mod parallel;
mod policy;
mod question;
mod sampling;
mod solve;
mod study;

pub use answer::{Bound, FieldOdds, Odds};
pub(crate) use answer::{Hotspot, Interval, Method, Remedy, Subject, missable, runs_within, share};
pub use parallel::Progress;
pub(crate) use policy::{AskPolicy, BestPlay};
pub(crate) use question::{
    Aim, Approach, CopyStat, Experiment, Fixed, Glob, Goal, LateValue, NamedRoll, Planned, Policy,
    Question, Selector, Shown, Until,
};
pub(crate) use study::{
    Analyst, Axis, Comparison, OddsShift, Study, Survey, Sweep, SweepCell, acts, explore,
    option_values, translated, trial, typical,
};
