//! Chance answered from real faces and cards: seeded, given in advance, or asked for.

use std::rc::Rc;

use super::asking::{Asker, decide_asking, roll_asking, roll_from};
use super::called::{Called, needs_faces};
use super::cards::{CardSupply, Pile};
use super::landed_pool::LandedPool;
use super::pool_question::{OpenPool, PoolQuestion, Rethrow, Showing};
use super::seam::{Chance, ChanceError, CheckDetail, Decision, Purpose};
use super::throw::{OpenRoll, OpenTotal, Throw, sole_highest};
use crate::dice::{Expression, GivenFaces, PoolDice, Roll, Stream};
use crate::problem::{Cause, Problem};
use crate::residual::Term;
use crate::world::Value;

/// Where a roller gets its faces.
pub(crate) enum Supply {
    Seeded,
    Given(GivenFaces),
    /// For the first rolls, with the next one last. Any later ones take from `rest`.
    Called {
        totals: Vec<Called>,
        rest: Box<Supply>,
    },
    Asked(Rc<dyn Asker>),
}

impl Supply {
    fn roll(
        &mut self,
        dice: &Expression,
        purpose: Purpose<'_>,
        stream: &mut Stream,
    ) -> Result<Roll, ChanceError> {
        match self {
            Self::Seeded => dice.roll(stream).map_err(ChanceError::Dice),
            Self::Given(faces) => roll_from(dice, faces, None),
            Self::Called { totals, rest } => match totals.pop() {
                Some(called) => called.roll(dice, purpose.bonus),
                None => rest.roll(dice, purpose, stream),
            },
            Self::Asked(asker) => roll_asking(dice, purpose, &**asker, stream),
        }
    }
}

pub(crate) struct Roller {
    pub stream: Stream,
    /// With nobody, each decision takes its default.
    pub decider: Option<Rc<dyn Asker>>,
    supply: Supply,
    cards: CardSupply,
    throws: Vec<Landed>,
    work: u64,
}

enum Landed {
    Dice(Roll),

    Pool(LandedPool),
}

impl Roller {
    pub fn new(stream: Stream, supply: Supply, cards: CardSupply) -> Self {
        Self { stream, decider: None, supply, cards, throws: Vec::new(), work: 0 }
    }

    /// Forgets the throws so far, and checks that no given face or card is left over.
    pub fn finish(&mut self) -> Result<(), Problem> {
        self.throws.clear();
        match &self.supply {
            Supply::Given(faces) => faces.finish()?,
            Supply::Called { totals, .. } if !totals.is_empty() => {
                return Err(Problem::caused(Cause::Faces, "there are more totals here than rolls"));
            }
            _ => {}
        }
        self.cards.finish()
    }

    fn record(&mut self, landed: Landed) -> Throw {
        self.throws.push(landed);
        Throw::numbered(self.throws.len() - 1)
    }

    fn landed(&self, throw: usize) -> Option<&Roll> {
        match &self.throws[throw] {
            Landed::Dice(roll) => Some(roll),
            Landed::Pool(_) => None,
        }
    }

    fn sum(&self, throw: usize) -> i64 {
        self.landed(throw).map_or(0, |roll| roll.total)
    }
}

fn with_faces(roll: &Roll) -> Result<&Roll, ChanceError> {
    if roll.is_called() { Err(needs_faces("each die")) } else { Ok(roll) }
}

impl Chance for Roller {
    fn throw(&mut self, dice: &Expression, purpose: Purpose<'_>) -> Result<Throw, ChanceError> {
        let roll = self.supply.roll(dice, purpose, &mut self.stream)?;
        Ok(self.record(Landed::Dice(roll)))
    }

    fn roll(&self, throw: &Throw) -> Option<&Roll> {
        self.landed(throw.number())
    }

    fn check_detail(&self) -> CheckDetail {
        CheckDetail::Faces
    }

    fn need_whole_checks(&mut self) -> ChanceError {
        needs_faces("the dice apart from those that were added to them")
    }

    fn kept(&mut self, throw: Throw) -> Result<Vec<i64>, ChanceError> {
        self.roll(&throw).map_or(Ok(Vec::new()), |roll| with_faces(roll).map(Roll::kept))
    }

    fn winner(&mut self, entrants: Vec<(Throw, i64)>) -> Result<Option<usize>, ChanceError> {
        let total = |(throw, bonus): &(Throw, i64)| self.sum(throw.number()).saturating_add(*bonus);
        let totals: Vec<i64> = entrants.iter().map(total).collect();
        Ok(sole_highest(&totals))
    }

    fn at_least(&mut self, throw: OpenTotal, total: i64) -> Result<bool, ChanceError> {
        Ok(self.sum(throw.number()) >= total)
    }

    fn total(&mut self, throw: OpenTotal) -> Result<Term, ChanceError> {
        Ok(self.sum(throw.number()).into())
    }

    fn all_ones(&mut self, throw: OpenRoll) -> Result<bool, ChanceError> {
        let known = self.landed(throw.total().number()).map_or(Some(false), Roll::known_all_ones);
        known.ok_or_else(|| needs_faces("whether every die shows 1"))
    }

    fn gather(&mut self, throw: Throw, dice: &PoolDice) -> Result<OpenPool, ChanceError> {
        let landed =
            LandedPool::new(dice, with_faces(self.roll(&throw).ok_or(ChanceError::Forgotten)?)?);
        self.throws[throw.number()] = Landed::Pool(landed);
        Ok(OpenPool { throw: throw.number(), layer: 0, part: None })
    }

    fn ask_pool(
        &mut self,
        pool: OpenPool,
        question: &PoolQuestion,
    ) -> Result<Showing, ChanceError> {
        let Landed::Pool(landed) = &self.throws[pool.throw] else {
            return Err(ChanceError::Forgotten);
        };
        self.work += landed.work(pool, Some(question));
        Ok(landed.answer(pool, question))
    }

    fn reroll(
        &mut self,
        pool: OpenPool,
        rethrow: &Rethrow,
        purpose: Purpose<'_>,
    ) -> Result<(OpenPool, Option<Roll>), ChanceError> {
        let Landed::Pool(landed) = &mut self.throws[pool.throw] else {
            return Err(ChanceError::Forgotten);
        };
        let rerolled = landed.reroll(pool, rethrow, |dice| {
            with_faces(&self.supply.roll(dice, purpose, &mut self.stream)?).cloned()
        })?;
        self.work += landed.work(rerolled.0, None);
        Ok(rerolled)
    }

    fn deal(
        &mut self,
        pile: &Pile<'_>,
        count: usize,
        purpose: Purpose<'_>,
    ) -> Result<Vec<usize>, ChanceError> {
        self.cards.deal(pile, count, purpose, &mut self.stream)
    }

    fn deal_open(&mut self, _: &Pile<'_>, _: usize) -> Option<OpenPool> {
        None
    }

    fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work)
    }

    fn decide(&mut self, decision: &dyn Decision) -> Result<Option<Value>, ChanceError> {
        self.decider.as_ref().map_or(Ok(None), |asker| decide_asking(decision, &**asker))
    }
}
