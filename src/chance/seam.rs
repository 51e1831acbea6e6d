//! All that a script can ask of luck or of a player.

use std::fmt;

use super::asking::Wording;
use super::cards::{CardNeed, Pile};
use super::pool_question::{OpenPool, PoolQuestion, Rethrow, Showing};
use super::throw::{OpenRoll, OpenTotal, Throw};
use crate::dice::{DiceError, Expression, NoFace, OddsError, PoolDice, Roll};
use crate::problem::{Cause, Problem};
use crate::residual::Term;
use crate::world::Value;

/// Throws dice, answers questions about them, deals cards, and takes decisions.
///
/// Play answers from real faces. Odds answer each question every way that it can go, so a caller
/// asks the coarsest question that serves: `at_least` has two answers where `total` has many.
pub(crate) trait Chance {
    fn throw(&mut self, dice: &Expression, purpose: Purpose<'_>) -> Result<Throw, ChanceError>;

    /// The faces, where there are real ones to show.
    fn roll(&self, throw: &Throw) -> Option<&Roll>;

    fn check_detail(&self) -> CheckDetail;

    /// Ends the run, since a check has kept too little for what is asked of it.
    fn need_whole_checks(&mut self) -> ChanceError;

    /// The first total less the second, where only margins are kept.
    fn difference(&mut self, _first: Throw, _second: Throw) -> Result<Throw, ChanceError> {
        Err(self.need_whole_checks())
    }

    /// The kept faces, highest first.
    fn kept(&mut self, throw: Throw) -> Result<Vec<i64>, ChanceError>;

    /// Which throw, with its bonus, is the sole highest.
    fn winner(&mut self, entrants: Vec<(Throw, i64)>) -> Result<Option<usize>, ChanceError>;

    fn at_least(&mut self, throw: OpenTotal, total: i64) -> Result<bool, ChanceError>;

    fn total(&mut self, throw: OpenTotal) -> Result<Term, ChanceError>;

    fn all_ones(&mut self, throw: OpenRoll) -> Result<bool, ChanceError>;

    /// Tells it that a script will keep this throw, which lies on the table for anyone to see.
    fn keep_visible(&mut self, _: OpenTotal) -> Result<(), ChanceError> {
        Ok(())
    }

    /// `dice` are those that were thrown.
    fn gather(&mut self, throw: Throw, dice: &PoolDice) -> Result<OpenPool, ChanceError>;

    fn ask_pool(&mut self, pool: OpenPool, question: &PoolQuestion)
    -> Result<Showing, ChanceError>;

    /// The new pool, and the dice that were thrown again, where there are real ones to show.
    fn reroll(
        &mut self,
        pool: OpenPool,
        rethrow: &Rethrow,
        purpose: Purpose<'_>,
    ) -> Result<(OpenPool, Option<Roll>), ChanceError>;

    /// One or more cards, in the deck's order. The pile has enough.
    fn deal(
        &mut self,
        pile: &Pile<'_>,
        count: usize,
        purpose: Purpose<'_>,
    ) -> Result<Vec<usize>, ChanceError>;

    /// How far through a deck the next card lies, where cards are drawn so.
    fn card_fraction(&mut self) -> Result<Option<Term>, ChanceError> {
        Ok(None)
    }

    /// A hand that has no cards yet, where odds can make do with that. It is asked about as a pool
    /// is, whose faces are the cards' positions.
    fn deal_open(&mut self, pile: &Pile<'_>, count: usize) -> Option<OpenPool>;

    /// Fails, for odds to start again, if they have kept too little of a deck.
    fn need_cards(&mut self, _deck: usize, _: CardNeed<'_>) -> Result<(), ChanceError> {
        Ok(())
    }

    /// The work of going through real faces, since this was last asked.
    fn take_work(&mut self) -> u64;

    /// An answer that the decision accepts, or `None` for its default.
    fn decide(&mut self, decision: &dyn Decision) -> Result<Option<Value>, ChanceError>;
}

/// How much of a check or a contest is kept, once it has been rolled.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum CheckDetail {
    /// All of its dice are one throw, and its attempt is let go, so that more states merge.
    Margin,
    /// Each side is a throw of its own, and so are any dice that were added to it.
    Parts,
    /// Each side has real faces, which tell all.
    Faces,
}

/// Whose roll this is and what it is for, to tell someone who is asked for its faces.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Purpose<'a> {
    pub who: Option<&'a str>,
    pub what: &'a str,
    /// What will be added to the dice.
    pub bonus: i64,
}

impl fmt::Display for Purpose<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.who.map_or(Ok(()), |who| write!(formatter, "{who}, "))?;
        formatter.write_str(self.what)
    }
}

/// Something for a player to decide.
pub(crate) trait Decision {
    fn name(&self) -> &str;

    fn question(&self) -> Wording;

    fn read(&self, typed: &str) -> Result<Value, Problem>;

    fn admit(&self, answer: Value) -> Result<Value, Problem>;

    /// Every answer, the default first, where they can be listed.
    fn answers(&self) -> Option<Vec<Value>>;
}

#[derive(Debug)]
pub(crate) enum ChanceError {
    Dice(DiceError),
    Faces(NoFace),
    Other(Box<Problem>),
    Abandoned,
    TooMuchWork,
    /// The odds engine has let go of something that is still needed.
    Forgotten,
    /// There is no answer yet. The run ends here, and is made again from its start once there is.
    Paused,
}

impl ChanceError {
    pub(crate) fn of(problem: Problem) -> Self {
        Self::Other(Box::new(problem))
    }
}

impl From<OddsError> for ChanceError {
    fn from(error: OddsError) -> Self {
        match error {
            OddsError::TooMuchWork => Self::TooMuchWork,
            OddsError::Dice(error) => Self::Dice(error),
        }
    }
}

impl From<ChanceError> for Problem {
    fn from(error: ChanceError) -> Self {
        match error {
            ChanceError::Dice(error) => error.into(),
            ChanceError::Faces(error) => error.into(),
            ChanceError::Other(problem) => *problem,
            ChanceError::Abandoned => Self::interrupted(),
            ChanceError::TooMuchWork => {
                Self::caused(Cause::TooMuchWork, "this has too many outcomes")
            }
            ChanceError::Forgotten => Self::new("this roll has been forgotten"),
            ChanceError::Paused => Self::caused(Cause::Paused, "this is waiting for an answer"),
        }
    }
}
