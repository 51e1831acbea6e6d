//! The one seam through which randomness reaches a script.

use super::{DiceError, Expression, NoFace, OddsError, Roll};

/// Dice that have been thrown. What they show is learnt only by asking a [`Chance`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Throw(pub usize);

/// Whose roll this is and what it is for, to tell someone who is asked for its faces.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Purpose<'a> {
    pub who: Option<&'a str>,
    pub what: &'a str,
}

#[derive(Debug)]
pub(crate) enum ChanceError {
    Dice(DiceError),
    Faces(NoFace),
    Interrupted,
    TooMuchWork,
}

impl From<OddsError> for ChanceError {
    fn from(error: OddsError) -> Self {
        match error {
            OddsError::TooMuchWork => Self::TooMuchWork,
            OddsError::Dice(error) => Self::Dice(error),
        }
    }
}

/// Throws dice and answers questions about them.
///
/// Play answers from real faces. Odds answer each question every way that it can go, so a caller
/// asks the coarsest question that serves: `at_least` has two answers where `total` has many.
pub(crate) trait Chance {
    fn throw(&mut self, dice: &Expression, purpose: Purpose<'_>) -> Result<Throw, ChanceError>;

    /// The first total less the second. Neither throw may be asked about in any other way.
    fn difference(&mut self, first: Throw, second: Throw) -> Throw;

    fn at_least(&mut self, throw: Throw, total: i64) -> Result<bool, ChanceError>;

    fn total(&mut self, throw: Throw) -> Result<i64, ChanceError>;

    fn all_ones(&mut self, throw: Throw) -> Result<bool, ChanceError>;

    /// The kept faces, highest first. The throw may not be asked about in any other way.
    fn kept(&mut self, throw: Throw) -> Result<Vec<i64>, ChanceError>;

    /// Which throw, with its bonus, is the sole highest. None may be asked about in any other way.
    fn winner(&mut self, entrants: &[(Throw, i64)]) -> Result<Option<usize>, ChanceError>;

    /// The faces, where there are real ones to show.
    fn roll(&self, throw: Throw) -> Option<&Roll>;

    /// Into how many ways the latest question split, which is 1 where nothing is enumerated.
    fn ways(&self) -> usize;
}

/// The index of the one highest total.
pub(crate) fn sole_highest<T: Ord + Copy>(totals: &[T]) -> Option<usize> {
    let highest = *totals.iter().max()?;
    let mut leaders = (0..totals.len()).filter(|&index| totals[index] == highest);
    leaders.next().filter(|_| leaders.next().is_none())
}
