//! How far a figure may be from the truth: 19 times in 20 if it is sampled, and which way if it is cut.

use super::odds::FieldOdds;
use super::truncation::Bound;
use crate::world::Value;

/// The standard deviations that hold 95% of a normal distribution.
const Z: f64 = 1.96;
/// How far a mean or a spread may be out, with no sign of it in two decimals.
const UNSEEN: f64 = 1e-3;
/// The same for a mean that is given in full, as a share of its size.
const UNSEEN_IN_FULL: f64 = 1e-6;

/// A figure, and where the true one is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Interval {
    pub figure: f64,
    pub low: f64,
    pub high: f64,
    /// Where the cases that were left out could show in two decimals.
    pub bound: Option<Bound>,
}

/// That of a chance near a half, which no other chance exceeds.
pub(super) fn widest_margin(samples: u64) -> f64 {
    Z * (0.25 / samples as f64).sqrt()
}

/// How many runs bring every chance within a margin.
pub(crate) fn runs_within(margin: f64) -> u64 {
    (0.25 * (Z / margin).powi(2) - 1e-6).ceil() as u64
}

/// The greatest chance that something can have, and yet be missing from 1 in 20 samples of this size.
pub(crate) fn missable(samples: u64) -> f64 {
    1.0 - 0.05_f64.powf(1.0 / samples as f64)
}

/// A sum of chances, which is 1 if and only if no other case is left, however it has been rounded.
pub(crate) fn share(sum: f64, has_rest: bool) -> f64 {
    if has_rest { sum.min(1.0_f64.next_down()) } else { 1.0 }
}

impl Interval {
    pub fn exactly(figure: f64) -> Self {
        Self { figure, low: figure, high: figure, bound: None }
    }

    /// A chance that was counted in these runs, if any, by Wilson's method, which stays honest at 0% and at 100%.
    pub fn of_chance(chance: f64, runs: Option<u64>) -> Self {
        let Some(runs) = runs.map(|runs| runs as f64) else { return Self::exactly(chance) };
        let (figure, pull) = (chance.clamp(0.0, 1.0), Z * Z / runs);
        let middle = (figure + pull / 2.0) / (1.0 + pull);
        let half = (pull * figure * (1.0 - figure) + pull * pull / 4.0).sqrt() / (1.0 + pull);
        let (low, high) = ((middle - half).clamp(0.0, figure), (middle + half).clamp(figure, 1.0));
        Self { figure, low, high, bound: None }
    }

    /// How far its further end is.
    pub fn margin(self) -> f64 {
        (self.figure - self.low).max(self.high - self.figure)
    }

    /// Whether sampling alone could explain the gap between two figures, by Newcombe's method.
    pub fn is_near(self, other: Self) -> bool {
        let (lower, higher) =
            if self.figure < other.figure { (self, other) } else { (other, self) };
        higher.figure - lower.figure
            <= (lower.high - lower.figure).hypot(higher.figure - higher.low)
    }
}

impl FieldOdds {
    /// That of the values that count. It is `None` where there are no cases at all.
    pub(crate) fn chance_interval(&self, counts: impl Fn(&Value) -> bool) -> Option<Interval> {
        let counted = self.values.iter().filter(|(value, _)| counts(value));
        let (sum, count) = counted.fold((0.0, 0), |(sum, count), (_, it)| (sum + it, count + 1));
        let chance = Interval::of_chance(share(sum, count < self.values.len()), self.runs);
        (!self.values.is_empty()).then_some(chance)
    }

    pub(crate) fn mean_interval(&self) -> Option<Interval> {
        let (figure, bound) = (self.mean()?, self.cut_tail.and(self.past_max).on_mean(UNSEEN));
        Some(match self.numbers().next() {
            Some(_) => Interval { bound, ..self.average_interval(|number| number)? },
            None => Interval::of_chance(figure, self.counted()),
        })
    }

    pub(crate) fn spread_interval(&self) -> Option<Interval> {
        let mean = self.mean()?;
        let variance = self.average_interval(|number| (number - mean).powi(2))?;
        let [figure, low, high] =
            [variance.figure, variance.low, variance.high].map(|it| it.max(0.0).sqrt());
        Some(Interval { figure, low, high, bound: self.spread_bound() })
    }

    /// `None` unless cases that were too rare to count, or that came after `max`, could move the
    /// [mean](Self::mean) by a millionth of its size.
    pub fn mean_bound(&self) -> Option<Bound> {
        let tolerance = (UNSEEN_IN_FULL * self.mean()?.abs()).clamp(UNSEEN_IN_FULL, UNSEEN);
        self.cut_tail.and(self.past_max).on_mean(tolerance)
    }

    pub(crate) fn spread_bound(&self) -> Option<Bound> {
        self.cut_tail.and(self.past_max).on_spread(self.spread()?, UNSEEN)
    }

    /// How many of its runs gave it a value.
    fn counted(&self) -> Option<u64> {
        self.runs.map(|runs| (runs as f64 * (1.0 - self.absent())).round() as u64)
    }

    /// The normal interval, widened as Wilson's is by some more runs at each end of what came up.
    /// So a sample that has met a large value only a few times does not claim to know its worth.
    fn average_interval(&self, measure: impl Fn(f64) -> f64) -> Option<Interval> {
        let figure = self.average(&measure)?;
        let Some(runs) = self.counted().map(|runs| runs as f64) else {
            return Some(Interval::exactly(figure));
        };
        let variance = self.average(|number| (measure(number) - figure).powi(2))?;
        let gaps = self.numbers().map(|(number, _)| measure(number as f64) - figure);
        let (below, above) = match variance > 0.0 {
            true => {
                gaps.fold((0.0, 0.0), |(below, above), gap| ((-gap).max(below), gap.max(above)))
            }
            // Whole numbers that differ do so by at least 1.
            false => (1.0, 1.0),
        };
        let pull = Z * Z / runs / 2.0;
        let middle = figure + pull * (above - below);
        let half = (Z * (variance / (runs - 1.0).max(1.0)).sqrt()).hypot(pull * (above + below));
        Some(Interval { figure, low: middle - half, high: middle + half, bound: None })
    }
}
