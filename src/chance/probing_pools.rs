//! Pools in odds, which branch only on what is asked.

use std::rc::Rc;

use super::open::{Open, PoolState};
use super::pools::{LandedPool, OpenPool, PoolQuestion, Rethrow, Showing, Snag, Sorter};
use super::prober::{Clue, Prober};
use super::seam::ChanceError;
use super::throw::Throw;
use crate::dice::{OddsError, PoolDice, Work};

impl Prober {
    pub(super) fn gather_open(&mut self, throw: Throw, dice: &PoolDice) -> Result<OpenPool, ChanceError> {
        let sorter = self.scales.sorter(dice, || self.detail.recall(dice));
        let state = match sorter {
            Some(sorter) => PoolState::Weighed { sorter, known: 0 },
            None => {
                let mut stream = self.seeded()?;
                PoolState::Landed(Rc::new(LandedPool::new(dice, &self.really_roll(dice.expression(), &mut stream)?)))
            }
        };
        let pool = OpenPool { throw: throw.number(), layer: 0, part: None };
        self.keep_pool(pool, state).map(|()| pool)
    }

    fn pool_state(&self, pool: OpenPool) -> Result<PoolState, ChanceError> {
        let open = self.known.throws.get(pool.throw).and_then(Option::as_ref);
        open.and_then(|open| open.pool.clone()).ok_or(ChanceError::Forgotten)
    }

    fn keep_pool(&mut self, pool: OpenPool, state: PoolState) -> Result<(), ChanceError> {
        let open = Open { pool: Some(state), ..self.about(pool.throw)? };
        self.keep(pool.throw, open);
        Ok(())
    }

    /// Has a sorter weigh something. If it cannot, that may be mended by starting again.
    fn sort<T>(&mut self, sorter: u32, weigh: impl FnOnce(&mut Sorter, &mut Work) -> Result<T, Snag>) -> Result<T, ChanceError> {
        self.scales.sort(sorter, weigh).map_err(|(snag, dice)| match snag {
            Snag::Odds(error) if !self.is_sampling || error != OddsError::TooMuchWork => error.into(),
            snag => self.want(|detail| detail.mend(&dice, snag)),
        })
    }

    pub(super) fn ask_open(&mut self, pool: OpenPool, question: &PoolQuestion) -> Result<Showing, ChanceError> {
        let showing = match self.pool_state(pool)? {
            PoolState::Landed(landed) => {
 self.face_work += landed.work(pool, Some(question));
 landed.answer(pool, question)
 }
            PoolState::Weighed { sorter, known } => {
                let weighed = self.sort(sorter, |sorter, work| sorter.ask(known, pool, question, work))?;
                let answer = match weighed.fork.answers[..] {
                    [only] => only,
                    _ => self.answer(Rc::clone(&weighed.fork))?,
                };
                let (showing, known) = weighed.outcomes.get(answer as usize).ok_or(ChanceError::TooMuchWork)?;
                self.keep_pool(pool, PoolState::Weighed { sorter, known: *known })?;
                showing.clone()
            }
        };
        self.note(|| Clue::Pool { pool, question: question.clone(), showing: showing.clone() });
        Ok(showing)
    }

    pub(super) fn reroll_open(&mut self, pool: OpenPool, rethrow: &Rethrow) -> Result<OpenPool, ChanceError> {
        self.new_throws += 1;
        let (state, layer) = match self.pool_state(pool)? {
            PoolState::Landed(landed) => {
                let (mut landed, mut stream) = (Rc::unwrap_or_clone(landed), self.seeded()?);
                let (rerolled, _) = landed.reroll(pool, rethrow, |dice| self.really_roll(dice, &mut stream))?;
                self.face_work += landed.work(rerolled, None) + landed.size() as u64;
                (PoolState::Landed(Rc::new(landed)), rerolled.layer)
            }
            PoolState::Weighed { sorter, known } => {
                let (known, layer) = self.sort(sorter, |sorter, work| sorter.reroll(known, pool, rethrow, work))?;
                (PoolState::Weighed { sorter, known }, layer)
            }
        };
        self.keep_pool(pool, state).map(|()| OpenPool { layer, ..pool })
    }
}
