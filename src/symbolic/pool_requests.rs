//! Pools in odds, which branch only on what is asked.
//!
//! The machine pauses at everything that it does with a pool, and never sees what is known of one.
//! So a stretch of script is run once for each answer, and not once for each state of the pool.

use std::rc::Rc;

use super::chance::{Clue, SymbolicChance, Waiting};
use super::open::{Open, PoolState};
use super::pools::{Handling, HandlingId, KnownId, Move, Snag, Stock};
use crate::chance::{ChanceError, LandedPool, OpenPool, PoolQuestion, Rethrow, Showing, Throw};
use crate::dice::{Measure, OddsError, PoolDice};

/// Something that a paused run wants done with a pool.
#[derive(Clone, Copy)]
pub(crate) struct PoolRequest {
    pub throw: usize,
    sorter: u32,
    handling: HandlingId,
}

impl SymbolicChance {
    pub(super) fn gather_open(
        &mut self,
        throw: Throw,
        dice: &PoolDice,
    ) -> Result<OpenPool, ChanceError> {
        let stock = Stock::Dice(dice.clone());
        let is_shown = self.detail.looks(dice).is_some();
        let sorter = (!is_shown).then(|| self.scales.sorter(&stock, || self.detail.recall(&stock)));
        let state = match sorter.flatten() {
            Some(sorter) => PoolState::Weighed { sorter, known: 0 },
            None if !self.is_sampling => {
                let terms = dice.terms(None).map(|term| self.reveal_term(dice, term, None));
                PoolState::Landed(Rc::new(LandedPool::of(dice, terms.collect::<Result<_, _>>()?)))
            }
            None => {
                let mut stream = self.seeded()?;
                PoolState::Landed(Rc::new(LandedPool::new(
                    dice,
                    &self.really_roll(dice.expression(), &mut stream)?,
                )))
            }
        };
        let pool = OpenPool { throw: throw.number(), layer: 0, part: None };
        self.set_pool_state(pool, state).map(|()| pool)
    }

    fn pool_state(&self, pool: OpenPool) -> Result<PoolState, ChanceError> {
        let open = self.known.throws.get(pool.throw).and_then(Option::as_ref);
        open.and_then(|open| open.pool.clone()).ok_or(ChanceError::Forgotten)
    }

    pub(super) fn set_pool_state(
        &mut self,
        pool: OpenPool,
        state: PoolState,
    ) -> Result<(), ChanceError> {
        let open = Open { pool: Some(state), ..self.known_of(pool.throw)? };
        self.set_known(pool.throw, open);
        Ok(())
    }

    /// The ways that a request can go. Where they cannot be weighed, starting again may mend that.
    #[inline]
    pub fn pool_move(
        &mut self,
        request: PoolRequest,
        known: KnownId,
    ) -> Result<Rc<Move>, ChanceError> {
        self.scales.pool_move(request.sorter, known, request.handling).map_err(|(snag, stock)| {
            match snag {
                Snag::Odds(error) if !self.is_sampling || error != OddsError::TooMuchWork => {
                    error.into()
                }
                snag => self.want(|detail| detail.mend(&stock, snag)),
            }
        })
    }

    /// Gives the number of the outcome.
    fn handle(
        &mut self,
        pool: OpenPool,
        (sorter, known): (u32, KnownId),
        handling: impl FnOnce() -> Handling,
    ) -> Result<i64, ChanceError> {
        if let Some(answer) = self.next_answer() {
            return Ok(answer);
        }
        let handling = self.scales.sorter_at(sorter).handling(pool.layer, pool.part, handling());
        let request = PoolRequest { throw: pool.throw, sorter, handling };
        if self.retracing.is_none() {
            return Err(self.wait(Waiting::Pool(request)));
        }
        let weighed = self.pool_move(request, known)?;
        let answer = match weighed.fork.answers[..] {
            [only] => only,
            _ => self.answer(Rc::clone(&weighed.fork))?,
        };
        let &(number, known) =
            weighed.outcomes.get(answer as usize).ok_or(ChanceError::TooMuchWork)?;
        self.set_pool_state(pool, PoolState::Weighed { sorter, known }).map(|()| number)
    }

    pub(super) fn ask_open(
        &mut self,
        pool: OpenPool,
        question: &PoolQuestion,
    ) -> Result<Showing, ChanceError> {
        let showing = match self.pool_state(pool)? {
            PoolState::Landed(landed) => {
                let measure =
                    if let PoolQuestion::Measure(it) = question { Some(it) } else { None };
                self.require_looks(&landed.dice, measure)?;
                self.face_work += landed.work(pool, Some(question));
                landed.answer(pool, question)
            }
            PoolState::Weighed { sorter, known } => {
                let number =
                    self.handle(pool, (sorter, known), || Handling::Ask(question.clone()))?;
                self.scales.sorter_at(sorter).showing(question, number)
            }
        };
        self.note(|| Clue::Pool { pool, question: question.clone(), showing: showing.clone() });
        Ok(showing)
    }

    pub(super) fn reroll_open(
        &mut self,
        pool: OpenPool,
        rethrow: &Rethrow,
    ) -> Result<OpenPool, ChanceError> {
        self.new_throws += 1;
        match self.pool_state(pool)? {
            PoolState::Landed(landed) => {
                self.require_looks(&landed.dice, Some(&Measure::Count(rethrow.pick.clone())))?;
                let mut landed = Rc::unwrap_or_clone(landed);
                let rerolled = match self.is_sampling {
                    true => {
                        let mut stream = self.seeded()?;
                        landed.reroll(pool, rethrow, |dice| self.really_roll(dice, &mut stream))?.0
                    }
                    false => landed.replace(pool, rethrow, |dice, counts| {
                        (0..)
                            .zip(counts)
                            .map(|(term, count)| self.reveal_term(dice, term, Some(*count)))
                            .collect()
                    })?,
                };
                self.face_work += landed.work(rerolled, None) + landed.size() as u64;
                self.set_pool_state(pool, PoolState::Landed(Rc::new(landed))).map(|()| rerolled)
            }
            PoolState::Weighed { sorter, known } => {
                let layer =
                    self.handle(pool, (sorter, known), || Handling::Reroll(rethrow.clone()))?;
                Ok(OpenPool { layer: layer as u32, ..pool })
            }
        }
    }
}
