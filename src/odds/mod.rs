//! Odds: enumerating a script's branches, merging states, sampling, sweeps and comparison.

mod answer;
mod branches;
mod comparison;
mod exact;
mod explorer;
mod parallel;
mod question;
mod reproduce;
mod sampling;
mod states;
mod study;
mod survey;
mod tally;
mod throws;
mod trials;

pub use answer::{FieldOdds, Odds};
pub(crate) use answer::{Method, Subject};
pub(crate) use comparison::{Comparison, same_axes};
pub use parallel::Progress;
pub(crate) use question::{Experiment, Planned, Question, Until};
pub(crate) use study::{Analyst, Axis, Study, Variable};
pub(crate) use survey::{Shift, Survey};
pub(crate) use trials::{acts, explore, translated, trial};

/// What one question may cost. Work is in the units of `Sandbox::work`.
#[derive(Clone, Copy, Debug)]
struct Allowance {
    exact: u64,
    sampling: u64,
    /// The most bytes that its answer may keep.
    memory: usize,
}

impl Allowance {
    const WHOLE: Self = Self { exact: 700_000_000, sampling: 1_500_000_000, memory: 48 << 20 };

    /// The part for each of `count` questions that are asked together.
    fn shared_by(count: usize) -> Self {
        let (whole, count) = (Self::WHOLE, count.max(1));
        Self {
            exact: whole.exact.min(whole.exact * 20 / count as u64),
            sampling: whole.sampling.min(whole.sampling * 10 / count as u64),
            memory: whole.memory / count,
        }
    }
}
