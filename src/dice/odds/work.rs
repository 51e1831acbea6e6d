//! The budget for working out odds.

use super::tails::NEGLIGIBLE;
use crate::dice::DiceError;

/// The most memory that one histogram may take.
const MOST_BYTES: usize = 50 << 20;

/// What one value takes in a finished distribution: itself, its chance and a partial sum.
const BYTES_PER_VALUE: usize = 24;

/// Why there are no exact odds.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OddsError {
    /// The answer needs more work or memory than is allowed.
    #[error("these odds are too much work to find exactly")]
    TooMuchWork,
    /// Some roll of the expression would fail, as by dividing by zero.
    #[error(transparent)]
    Dice(#[from] DiceError),
}

/// A budget, in units of about a nanosecond of an optimised build.
///
/// It is counted and not timed, so a question gets the same answer on every machine.
#[derive(Clone, Debug)]
pub struct Work {
    left: u64,
    /// The share of a histogram that one cut may take from an endless tail.
    pub(super) negligible: f64,
}

impl Work {
    /// A budget of this many units.
    pub fn new(units: u64) -> Self {
        Self { left: units, negligible: NEGLIGIBLE }
    }

    /// The same budget, for totals whose endless tails lose only this share of the usual chance.
    pub(crate) fn cutting(self, share: f64) -> Self {
        Self { negligible: NEGLIGIBLE * share, ..self }
    }

    /// Pays for work that is about to be done. A refusal costs nothing.
    #[inline]
    pub fn spend(&mut self, units: u64) -> Result<(), OddsError> {
        let Some(left) = self.left.checked_sub(units) else {
            return Err(OddsError::TooMuchWork);
        };
        self.left = left;
        Ok(())
    }

    /// The units not yet spent.
    pub fn left(&self) -> u64 {
        self.left
    }

    /// Pays for a number of steps that each cost the same.
    #[inline]
    pub(super) fn steps(&mut self, steps: usize, cost: usize) -> Result<(), OddsError> {
        self.spend((steps as u64).saturating_mul(cost as u64))
    }

    /// Pays for a new histogram of this many values, if one so long is allowed.
    #[inline]
    pub(super) fn histogram(&mut self, values: usize) -> Result<(), OddsError> {
        check_length(values)?;
        // The allocator reuses short histograms, but long ones fault in fresh pages.
        self.steps(values + 30, if values < 16_000 { 1 } else { 4 })
    }
}

#[inline]
pub fn check_length(values: usize) -> Result<(), OddsError> {
    check_bytes(values.saturating_mul(BYTES_PER_VALUE))
}

#[inline]
pub fn check_bytes(bytes: usize) -> Result<(), OddsError> {
    if bytes > MOST_BYTES {
        return Err(OddsError::TooMuchWork);
    }
    Ok(())
}
