//! Pools in odds, which branch only on what is asked.
//!
//! The VM pauses at everything that it does with a pool, and never sees what is known of one.
//! So a segment of script is run once for each answer, and not once for each state of the pool.

use std::rc::Rc;

use super::chance::{Constraint, SymbolicChance, Waiting};
use super::pools::{
    KnowledgeId, OperationId, PoolError, PoolOperation, PoolSource, PoolTransition,
};
use super::throw::{PoolState, SymbolicThrow};
use crate::chance::{ChanceError, LandedPool, OpenPool, PoolQuestion, Rethrow, Showing, Throw};
use crate::dice::{Measure, OddsError, PoolDice};

/// Something that a paused run wants done with a pool.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct PoolRequest {
    pub throw: usize,
    model: u32,
    operation: OperationId,
}

impl SymbolicChance {
    pub(super) fn gather_open(
        &mut self,
        throw: Throw,
        dice: &PoolDice,
    ) -> Result<OpenPool, ChanceError> {
        let source = PoolSource::Dice(dice.clone());
        let is_shown = self.abstraction.looks(dice).is_some();
        let model =
            (!is_shown).then(|| self.cache.model(&source, || self.abstraction.of_pool(&source)));
        let state = match model.flatten() {
            Some(model) => PoolState::Weighed { model, known: 0 },
            None if !self.is_sampling => {
                let terms = dice.terms(None).map(|term| self.reveal_term(dice, term, None));
                PoolState::Landed(Rc::new(LandedPool::of(dice, terms.collect::<Result<_, _>>()?)))
            }
            None => {
                let mut stream = self.seeded()?;
                let roll = self.really_roll(dice.expression(), &mut stream)?;
                PoolState::Landed(Rc::new(LandedPool::new(dice, &roll)))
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
        let open = SymbolicThrow { pool: Some(state), ..self.known_of(pool.throw)? };
        self.set_known(pool.throw, open);
        Ok(())
    }

    /// The ways that a request can go. Where they cannot be weighed, starting again may mend that.
    #[inline]
    pub fn pool_transition(
        &mut self,
        request: PoolRequest,
        known: KnowledgeId,
    ) -> Result<Rc<PoolTransition>, ChanceError> {
        self.cache.pool_transition(request.model, known, request.operation).map_err(
            |(error, source)| match error {
                PoolError::Odds(error) if !self.is_sampling || error != OddsError::TooMuchWork => {
                    error.into()
                }
                error => self.refine(|abstraction| abstraction.refine(&source, error)),
            },
        )
    }

    /// Gives the number of the outcome.
    fn handle(
        &mut self,
        pool: OpenPool,
        (model, known): (u32, KnowledgeId),
        operation: impl FnOnce() -> PoolOperation,
    ) -> Result<i64, ChanceError> {
        // A pause would take back a throw that this same call has made, so that one is weighed here.
        let is_deferred = self.retracing.is_none() && !self.is_new(pool.throw);
        if is_deferred && let Some(answer) = self.next_answer() {
            return Ok(answer);
        }
        let operation = self.cache.model_at(model).operation(pool.layer, pool.part, operation());
        let request = PoolRequest { throw: pool.throw, model, operation };
        if is_deferred {
            return Err(self.wait(Waiting::Pool(request)));
        }
        let weighed = self.pool_transition(request, known)?;
        let answer = match weighed.fork.answers[..] {
            [only] => only,
            _ => self.answer(Rc::clone(&weighed.fork))?,
        };
        let &(number, known) =
            weighed.outcomes.get(answer as usize).ok_or(ChanceError::TooMuchWork)?;
        self.set_pool_state(pool, PoolState::Weighed { model, known }).map(|()| number)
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
                self.require_partition(&landed.dice, measure)?;
                self.face_work += landed.work(pool, Some(question));
                landed.answer(pool, question)
            }
            PoolState::Weighed { model, known } => {
                let number =
                    self.handle(pool, (model, known), || PoolOperation::Ask(question.clone()))?;
                self.cache.model_at(model).showing(question, number)
            }
        };
        self.note(|| Constraint::Pool {
            pool,
            question: question.clone(),
            showing: showing.clone(),
        });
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
                self.require_partition(&landed.dice, Some(&Measure::Count(rethrow.pick.clone())))?;
                let mut landed = Rc::unwrap_or_clone(landed);
                let rerolled = match self.is_sampling {
                    true => {
                        let mut stream = self.seeded()?;
                        landed.reroll(pool, rethrow, |dice| self.really_roll(dice, &mut stream))?.0
                    }
                    false => landed.replace(pool, rethrow, |dice, counts| {
                        let terms = counts.iter().enumerate();
                        terms.map(|(at, count)| self.reveal_term(dice, at, Some(*count))).collect()
                    })?,
                };
                self.face_work += landed.work(rerolled, None) + landed.size() as u64;
                self.set_pool_state(pool, PoolState::Landed(Rc::new(landed))).map(|()| rerolled)
            }
            PoolState::Weighed { model, known } => {
                let layer =
                    self.handle(pool, (model, known), || PoolOperation::Reroll(rethrow.clone()))?;
                Ok(OpenPool { layer: layer as u32, ..pool })
            }
        }
    }
}
