//! The ways that one question about dice or cards can be answered.

use std::hash::{Hash, Hasher};

use crate::dice::Stream;
use crate::residual::{fraction_of_seed, is_small};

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
    /// There are none where every answer is as likely as any other.
    running_totals: Vec<f64>,
}

/// No chance is NaN.
impl Eq for Fork {}

impl Hash for Fork {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let first = self.chances.first().map(|it| it.to_bits());
        (self.kind, self.answers.len(), self.answers.first(), first).hash(state);
    }
}

impl Fork {
    pub fn seed() -> Self {
        Self::new(ForkKind::Seed, [], 0.0)
    }

    pub fn new(kind: ForkKind, shares: impl IntoIterator<Item = (i64, f64)>, cut: f64) -> Self {
        let possible = shares.into_iter().filter(|(_, chance)| *chance > 0.0);
        let (answers, chances): (Vec<i64>, Vec<f64>) = possible.unzip();
        let add = |sum: &mut f64, chance: &f64| {
            *sum += chance;
            Some(*sum)
        };
        let is_even = chances.iter().all(|chance| *chance == chances[0]);
        let running_totals =
            if is_even { Vec::new() } else { chances.iter().scan(0.0, add).collect() };
        Self { kind, answers, chances, cut, running_totals }
    }

    /// The position of an answer at random, each as likely as it should be, or else a seed.
    #[inline]
    pub fn pick(&self, stream: &mut Stream) -> u64 {
        let bits = stream.bits();
        let Some((whole, earlier)) = self.running_totals.split_last() else {
            let scaled = (u128::from(bits) * self.answers.len() as u128) >> u64::BITS;
            return if self.answers.is_empty() { bits } else { scaled as u64 };
        };
        let point = (bits >> 11) as f64 / (1_u64 << 53) as f64 * whole;
        earlier.partition_point(|total| *total <= point) as u64
    }

    /// Whether its answer is a small number, so that one segment can serve for all.
    pub fn gives_number(&self) -> bool {
        let ends = [self.answers.first(), self.answers.last()];
        self.kind == ForkKind::Total
            && ends.into_iter().all(|it| it.is_some_and(|it| is_small(*it)))
    }

    /// The same answer as a small number. For a seed, that is a fraction.
    #[inline]
    pub fn number(&self, pick: u64) -> i32 {
        self.answers.get(pick as usize).map_or(fraction_of_seed(pick), |it| *it as i32)
    }

    /// How much greater the last answer is than this one, if they are numbers.
    #[inline]
    pub fn room_above(&self, pick: usize) -> u32 {
        let both = self.answers.last().zip(self.answers.get(pick)).filter(|_| self.gives_number());
        both.map_or(0, |(last, own)| (last - own).max(0) as u32)
    }

    /// How many of the answers that follow one are no more than so much above it.
    pub fn count_within(&self, pick: usize, slack: u32) -> usize {
        let near = self.answers[pick]..=self.answers[pick] + i64::from(slack);
        self.answers[pick + 1..].iter().take_while(|it| near.contains(*it)).count()
    }

    pub fn answer(&self, pick: u64) -> i64 {
        self.answers.get(pick as usize).copied().unwrap_or(pick.cast_signed())
    }
}
