//! Truncation error: how far the cases that were cut from an exact answer could move its figures.
//!
//! The chance that is cut is always tiny, but a mean multiplies it by values that need not be.

use serde::Serialize;

use super::odds::{FieldOdds, Odds, Subject};
use crate::odds::exact::Frontier;

/// A value is near the cut if it is less than this many times as likely as all that was cut.
const NEAR_THE_CUT: f64 = 1e7;
/// Best play can keep clear of its cut, which then leaves nothing unresolved but may hide this chance.
const STEERED_CLEAR: f64 = 1e-13;
/// How many more terms like the last one a tail is taken to hold.
const TERMS: f64 = 20.0;
/// No two values are further apart.
const WIDEST: f64 = u64::MAX as f64;
/// A value this many spreads from the mean is no ordinary end of its field.
const OUTLYING: f64 = 10.0;

/// What is known of a true figure, where the one that was worked out leaves out cases that matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Bound {
    /// It is this or more, and may have no limit.
    AtLeast,
    /// It is this or less, and may have no limit.
    AtMost,
    /// It could be anything.
    Unknown,
}

/// Estimates of how far a mean could fall and rise, and of how far its variance could rise.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Slack {
    pub below: f64,
    pub above: f64,
    variance: f64,
}

/// The lowest or the highest number of a field.
struct TailEnd {
    is_above: bool,
    chance: f64,
    /// From the mean.
    distance: f64,
    /// How many times further out it is than its neighbour.
    growth: f64,
}

impl Slack {
    /// Allows for more chance, at this distance from the mean.
    fn add(&mut self, is_above: bool, chance: f64, distance: f64) {
        *(if is_above { &mut self.above } else { &mut self.below }) += TERMS * chance * distance;
        self.variance += TERMS * chance * distance * distance;
    }

    pub(crate) fn and(self, other: Self) -> Self {
        Self {
            below: self.below + other.below,
            above: self.above + other.above,
            variance: self.variance + other.variance,
        }
    }

    /// `None` if the mean is right to within the tolerance.
    pub fn on_mean(self, tolerance: f64) -> Option<Bound> {
        match (self.below > tolerance, self.above > tolerance) {
            (false, false) => None,
            (false, true) => Some(Bound::AtLeast),
            (true, false) => Some(Bound::AtMost),
            (true, true) => Some(Bound::Unknown),
        }
    }

    /// What lies further out can only add to a spread.
    pub(super) fn on_spread(self, spread: f64, tolerance: f64) -> Option<Bound> {
        (self.variance > tolerance * (2.0 * spread + tolerance)).then_some(Bound::AtLeast)
    }
}

impl FieldOdds {
    fn ends(&self) -> Vec<TailEnd> {
        let Some(mean) = self.mean() else { return Vec::new() };
        let end = |is_above, inwards: &mut dyn Iterator<Item = (i64, f64)>| {
            let mut away = inwards.map(|(number, chance)| ((number as f64 - mean).abs(), chance));
            let (distance, chance) = away.next()?;
            let growth = distance / away.next().map_or(distance, |(it, _)| it).max(1.0);
            Some(TailEnd { is_above, chance, distance, growth: growth.max(1.0) })
        };
        let ends = [end(false, &mut self.numbers()), end(true, &mut self.numbers().rev())];
        ends.into_iter().flatten().collect()
    }
}

impl Odds {
    /// Takes the values that were cut to go on as those nearest to the cut do.
    pub(crate) fn weigh_cut_tails(&mut self) {
        let is_steered = self.play.is_some() && !matches!(self.frontier, Frontier::Closed);
        let cut = self.unresolved.max(if is_steered { STEERED_CLEAR } else { 0.0 });
        for field in self.fields.iter_mut().filter(|_| cut > 0.0) {
            let share = cut / field.numbers().map(|(_, chance)| chance).sum::<f64>();
            for end in field.ends().iter().filter(|end| end.chance < NEAR_THE_CUT * cut) {
                field.cut_tail.add(end.is_above, share, WIDEST.min(end.distance * end.growth));
            }
        }
    }

    /// The branches that `max` stopped would have added repeats, and raised any runaway value.
    pub(crate) fn weigh_max(&mut self) {
        let Some((max, cut)) = self.cut_short else { return };
        for field in &mut self.fields {
            if field.subject == Subject::Repeats {
                field.past_max.add(true, cut, max.into());
                continue;
            }
            let usual = OUTLYING * field.spread().unwrap_or(0.0);
            for end in field.ends() {
                if end.distance > usual && (cut / TERMS..cut * TERMS).contains(&end.chance) {
                    field.past_max.add(end.is_above, cut / TERMS, end.distance);
                }
            }
        }
    }
}
