//! What one question may cost.

/// However great the effort.
const MOST_STATE_MEMORY: usize = 2 << 30;

/// How whoever asks would have a question answered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Approach {
    #[default]
    Usual,
    /// With this many times the usual budget.
    Effort(u64),
    /// By sampling this many runs.
    Runs(u64),
}

/// Work is in the units of `Sandbox::work`, and memory in bytes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Effort {
    pub exact: u64,
    pub sampling: u64,
    pub states: usize,
    /// The most that its answer may keep.
    pub memory: usize,
    /// The share of the usual chance that may be cut from endless tails.
    pub cut: f64,
}

impl Effort {
    const WHOLE: Self = Self {
        exact: 1_500_000_000,
        sampling: 2_000_000_000,
        states: 256 << 20,
        memory: 48 << 20,
        cut: 1.0,
    };

    /// The part for each of `count` questions that are asked together.
    pub fn shared_by(count: usize) -> Self {
        let (whole, count) = (Self::WHOLE, count.max(1));
        Self {
            exact: whole.exact.min(whole.exact * 10 / count as u64),
            sampling: whole.sampling.min(whole.sampling * 10 / count as u64),
            memory: whole.memory / count,
            ..whole
        }
    }

    pub fn times(self, factor: u64) -> Self {
        let states = (self.states as u64 * factor).min(MOST_STATE_MEMORY as u64) as usize;
        Self { exact: self.exact * factor, states, ..self }
    }

    /// What the chances of one piece of notation may cost.
    pub fn for_dice(self) -> u64 {
        self.exact / 2
    }
}
