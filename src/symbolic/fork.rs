//! The ways that one question about dice or cards can be answered.

use crate::dice::Stream;

/// What a question wants to know.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ForkKind {
    AtLeast(i64),
    Total,
    AllOnes,
    Kept,
    Winner,
    /// A count or the total of a pool.
    Count,
    Cards,
    /// The dice have too many outcomes to list, so the answer is a seed to roll them from.
    Seed,
    /// A player picks, so the chances mean nothing. It has the number of its action set.
    Decision(u32),
    /// A formula has picked for them.
    Advice,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Fork {
    pub kind: ForkKind,
    pub answers: Vec<i64>,
    pub chances: Vec<f64>,
    /// The chance that was cut from endless tails.
    pub cut: f64,
    running_totals: Vec<f64>,
}

impl Fork {
    pub fn new(kind: ForkKind, shares: impl IntoIterator<Item = (i64, f64)>, cut: f64) -> Self {
        let possible = shares.into_iter().filter(|(_, chance)| *chance > 0.0);
        let (answers, chances): (Vec<i64>, Vec<f64>) = possible.unzip();
        let add = |sum: &mut f64, chance: &f64| {
            *sum += chance;
            Some(*sum)
        };
        let running_totals = chances.iter().scan(0.0, add).collect();
        Self { kind, answers, chances, cut, running_totals }
    }

    /// The position of an answer at random, each as likely as it should be, or else a seed.
    #[inline]
    pub fn pick(&self, stream: &mut Stream) -> u64 {
        let bits = stream.bits();
        let Some((whole, earlier)) = self.running_totals.split_last() else { return bits };
        let point = (bits >> 11) as f64 / (1_u64 << 53) as f64 * whole;
        earlier.partition_point(|total| *total <= point) as u64
    }

    pub fn answer(&self, pick: u64) -> i64 {
        self.answers.get(pick as usize).copied().unwrap_or(pick.cast_signed())
    }
}
