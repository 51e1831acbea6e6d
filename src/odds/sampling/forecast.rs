//! How many runs a budget will pay for, going by those so far.

use crate::odds::question::Effort;

/// These put every chance within 1%, which is worth more time than any further runs are.
const ENOUGH_RUNS: u64 = 10_000;
pub(super) const MOST_USUAL_RUNS: u64 = 100_000;
/// Fewer runs than this tell too little of how many different values there are.
const TELLING_RUNS: u64 = 1_000;

/// What some runs have taken in all.
pub(super) struct Spent {
    pub walking: u64,
    pub learning: u64,
    /// The bytes of their tally.
    pub memory: usize,
}

/// A sum over the runs.
#[derive(Clone, Copy, Default)]
struct Trend {
    total: f64,
    /// What one of the latest runs added.
    each: f64,
    /// What that was multiplied by, from one round number of runs to the next.
    decay: f64,
}

impl Trend {
    fn observe(self, total: f64, runs: f64) -> Self {
        let each = (total - self.total).max(0.0) / runs;
        Self { total, each, decay: if each < self.each { each / self.each } else { 1.0 } }
    }

    fn extend(self, runs: f64) -> Self {
        let each = self.each * self.decay;
        Self { total: self.total + each * runs, each, ..self }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Forecast {
    pub runs: u64,
    walking: Trend,
    learning: Trend,
    memory: Trend,
}

impl Forecast {
    pub fn observe(self, runs: u64, spent: &Spent) -> Self {
        let more = (runs - self.runs) as f64;
        Self {
            runs,
            walking: Trend { decay: 1.0, ..self.walking.observe(spent.walking as f64, more) },
            learning: self.learning.observe(spent.learning as f64, more),
            memory: self.memory.observe(spent.memory as f64, more),
        }
    }

    /// For the next round number of runs, if there is the budget for that.
    pub fn next(self, effort: Effort) -> Option<Self> {
        let mut goals = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
        let runs = goals.find(|goal| *goal > self.runs).filter(|it| *it <= MOST_USUAL_RUNS)?;
        let [walking, learning, memory] = [self.walking, self.learning, self.memory]
            .map(|trend| trend.extend((runs - self.runs) as f64));
        let most_work = if runs <= ENOUGH_RUNS { effort.sampling } else { effort.sampling / 4 };
        let kept = if self.runs < TELLING_RUNS { self.memory } else { memory };
        (walking.total + learning.total <= most_work as f64 && kept.total <= effort.memory as f64)
            .then_some(Self { runs, walking, learning, memory })
    }
}
