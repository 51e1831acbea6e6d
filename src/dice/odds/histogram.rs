//! The chances of a run of consecutive values: the form in which dice terms are worked out.

use std::iter;

use super::tails::Tails;
use super::work::check_length;
use super::{OddsError, Work};
use crate::dice::die::AnyDie;

/// The chance of each value from `lowest` up. The default is empty, ready to mix others into.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Histogram {
    pub lowest: i64,
    pub chances: Vec<f64>,
    pub tails: Tails,
}

/// One way that a value can turn out: its chance, and the histogram given that it does.
pub struct Conditional {
    pub chance: f64,
    pub histogram: Histogram,
}

impl Histogram {
    pub fn certain(value: i64) -> Self {
        Self { lowest: value, chances: vec![1.0], tails: Tails::default() }
    }

    pub fn of_die(die: &AnyDie, work: &mut Work) -> Result<Self, OddsError> {
        let lowest = die.lowest();
        let length = (die.highest() - lowest) as usize + 1;
        work.histogram(length)?;
        let chances = match die {
            AnyDie::Run(_) => vec![1.0 / length as f64; length],
            AnyDie::Listed(die) => {
                let mut sides = vec![0.0; length];
                die.values().for_each(|value| sides[(value - lowest) as usize] += 1.0);
                sides.into_iter().map(|count| count / die.sides().len() as f64).collect()
            }
        };
        Ok(Self { lowest, chances, tails: Tails::default() })
    }

    pub fn len(&self) -> usize {
        self.chances.len()
    }

    pub fn is_empty(&self) -> bool {
        self.chances.is_empty()
    }

    pub fn highest(&self) -> i64 {
        self.lowest + self.len() as i64 - 1
    }

    pub fn mass(&self) -> f64 {
        accurate_sum(&self.chances)
    }

    /// The values that can occur, lowest first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (i64, f64)> {
        let places = self.chances.iter().enumerate();
        places
            .filter(|&(_, &chance)| chance > 0.0)
            .map(|(place, &chance)| (self.lowest + place as i64, chance))
    }

    pub fn chance_of(&self, value: i64) -> f64 {
        let place = usize::try_from(value - self.lowest).ok();
        *place.and_then(|at| self.chances.get(at)).unwrap_or(&0.0)
    }

    pub fn shifted(mut self, shift: i64) -> Self {
        self.lowest += shift;
        self
    }

    /// Adds in another histogram, at a weight.
    pub fn mix(&mut self, other: &Self, weight: f64, work: &mut Work) -> Result<(), OddsError> {
        self.mix_shifted(other, 0, weight, work)
    }

    pub fn mix_shifted(
        &mut self,
        other: &Self,
        shift: i64,
        weight: f64,
        work: &mut Work,
    ) -> Result<(), OddsError> {
        self.tails = self.tails.and(other.tails.scaled(weight));
        if other.is_empty() {
            return Ok(());
        }
        work.steps(other.len() / 2 + 10, 1)?;
        self.cover(other.lowest + shift, other.highest() + shift, work)?;
        let start = (other.lowest + shift - self.lowest) as usize;
        add_scaled(&mut self.chances[start..], &other.chances, weight);
        Ok(())
    }

    /// Grows to hold a range of values.
    fn cover(&mut self, lowest: i64, highest: i64, work: &mut Work) -> Result<(), OddsError> {
        if self.is_empty() {
            self.lowest = lowest;
        }
        let below = (self.lowest - lowest).max(0) as usize;
        let above = (highest - self.highest()).max(0) as usize;
        if below + above == 0 {
            return Ok(());
        }
        check_length(self.len() + below + above)?;
        work.histogram(below + above)?;
        self.chances.resize(self.len() + above, 0.0);
        if below > 0 {
            // Spare room keeps a histogram that grows downwards a value at a time from being quadratic.
            let room = below.max(self.len() / 32);
            work.steps(self.len() / 4, 1)?;
            self.chances.splice(..0, iter::repeat_n(0.0, room));
            self.lowest -= room as i64;
        }
        Ok(())
    }

    /// Drops empty ends, and the negligible part of an endless one.
    pub fn trimmed(mut self, work: &Work) -> Self {
        let Tails { endless_above, endless_below, .. } = self.tails;
        let allowance = |endless| {
            if endless { work.negligible * accurate_sum(&self.chances) } else { 0.0 }
        };
        let (above, below) = (allowance(endless_above), allowance(endless_below));
        let spare = self.tails.cut_off(self.chances.iter().rev(), above);
        self.chances.truncate(self.len() - spare);
        let spare = self.tails.cut_off(self.chances.iter(), below);
        if spare > 0 {
            self.chances.drain(..spare);
            self.lowest += spare as i64;
        }
        self
    }

    /// Scales a whole histogram to the sum that it should have. A sixth is not a double, and its
    /// rounding is repeated in the same direction for every die.
    pub fn without_drift(mut self) -> Self {
        let drift = self.mass() / (1.0 - self.tails.cut);
        debug_assert!((drift - 1.0).abs() < 1e-9, "chances add up to {drift}");
        self.chances.iter_mut().for_each(|chance| *chance /= drift);
        self
    }

    /// The case in which the value is one of those wanted, unless none can be.
    pub fn given(
        &self,
        wanted: impl Fn(i64) -> bool,
        work: &mut Work,
    ) -> Result<Option<Conditional>, OddsError> {
        work.steps(self.len(), 4)?;
        let mut values = self.iter().map(|(value, _)| value);
        let Some(lowest) = values.find(|&value| wanted(value)) else {
            return Ok(None);
        };
        let highest = values.rfind(|&value| wanted(value)).unwrap_or(lowest);
        work.histogram((highest - lowest) as usize + 1)?;
        let mut chances: Vec<f64> = (lowest..=highest)
            .map(|value| f64::from(wanted(value)) * self.chance_of(value))
            .collect();
        let chance = accurate_sum(&chances);
        chances.iter_mut().for_each(|each| *each /= chance);
        let histogram = Self {
            lowest,
            chances,
            tails: (self.tails).keeping(lowest == self.lowest, highest == self.highest()),
        };
        Ok(Some(Conditional { chance, histogram }))
    }

    /// The histogram of a function of the value.
    pub fn map(&self, change: impl Fn(i64) -> i64, work: &mut Work) -> Result<Self, OddsError> {
        work.steps(self.len(), 8)?;
        let changed = self.iter().map(|(value, _)| change(value));
        let Some((lowest, highest)) = bounds(changed) else {
            return Ok(self.clone());
        };
        let length = (highest - lowest) as usize + 1;
        work.histogram(length)?;
        let mut chances = vec![0.0; length];
        // Neighbours often change to one value, and a long run must be summed with care.
        let mut start = 0;
        while start < self.len() {
            let at = |place| change(self.lowest + place as i64);
            let value = at(start);
            let end = (start..self.len()).find(|&place| at(place) != value);
            let end = end.unwrap_or(self.len());
            if (lowest..=highest).contains(&value) {
                chances[(value - lowest) as usize] += accurate_sum(&self.chances[start..end]);
            }
            start = end;
        }
        Ok(Self {
            lowest,
            chances,
            tails: (self.tails).keeping(lowest == self.lowest, highest == self.highest()),
        })
    }
}

/// The least and the greatest.
pub fn bounds(values: impl Iterator<Item = i64>) -> Option<(i64, i64)> {
    values
        .map(|value| (value, value))
        .reduce(|(lowest, highest), (value, _)| (lowest.min(value), highest.max(value)))
}

#[inline]
pub fn add_scaled(sums: &mut [f64], chances: &[f64], weight: f64) {
    for (sum, chance) in sums.iter_mut().zip(chances) {
        *sum += chance * weight;
    }
}

/// Sums by halves, so that rounding does not build up over a million faces.
pub fn accurate_sum(chances: &[f64]) -> f64 {
    if chances.len() <= 16 {
        return chances.iter().fold(0.0, |sum, chance| sum + chance);
    }
    let (left, right) = chances.split_at(chances.len() / 2);
    accurate_sum(left) + accurate_sum(right)
}
