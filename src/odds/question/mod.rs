//! What odds are asked about, and how much work may go into it.

mod copy_stat;
mod effort;
mod experiment;
mod selection;

pub(crate) use copy_stat::CopyStat;
pub(crate) use effort::{Approach, Effort};
pub(crate) use experiment::{
    Experiment, Fixed, LateValue, NamedRoll, Planned, Policy, Question, Until,
};
pub(crate) use selection::{Aim, Glob, Goal, Selector, Shown};
