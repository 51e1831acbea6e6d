//! Chance with no real faces. It repeats the answers that it is given, and then pauses the run.

use std::rc::Rc;

use super::cards::Pile;
use super::deciding::Deciding;
use super::detail::Detail;
use super::fork::{Fork, Inquiry};
use super::open::{Dice, Open};
use super::pools::{OpenPool, PoolQuestion, Rethrow, Showing};
use super::probing_pools::PoolRequest;
use super::scales::Scales;
use super::seam::{Chance, ChanceError, Decision, Purpose};
use super::throw::{OpenRoll, OpenTotal, Throw, sole_highest};
use crate::dice::{Expression, OddsError, PoolDice, Roll, Stream};
use crate::world::Value;

/// Questions, each with the answer that it got.
pub(crate) type Trail = Vec<(Rc<Fork>, i64)>;

/// The throws that a script may still ask about, and the answers so far to the call in hand.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Knowledge {
    pub throws: Vec<Option<Open>>,
    pub answers: Vec<i64>,
    /// The number of the hands that it last chose among, since those depend on the world.
    pub pile: Option<u32>,
    /// The same for what a formula has answered.
    pub advice: Option<i64>,
}

/// What is known beyond each throw's total, for finding real faces that fit.
pub(crate) enum Clue {
    Difference { throw: usize, parts: (usize, usize) },
    Kept { throw: usize, faces: Vec<i64> },
    Winner { entrants: Vec<(usize, i64)>, winner: Option<usize> },
    Pool { pool: OpenPool, question: PoolQuestion, showing: Showing },
    Cards { deck: usize, cards: Vec<usize> },
}

/// A run that follows a trail, and makes up its answers from where that ends.
pub(crate) struct Retracing {
    pub trail: std::vec::IntoIter<(Rc<Fork>, i64)>,
    pub stream: Stream,
    /// Whether a question was not the one on the trail, or came after its end.
    pub has_strayed: bool,
    pub clues: Vec<Clue>,
}

/// What a paused run is waiting for.
#[derive(Clone)]
pub(crate) enum Waiting {
    Fork(Rc<Fork>),
    Pool(PoolRequest),
    /// A formula's answer to an ask, by its position among those that are advised.
    Advice(usize),
}

pub(crate) struct Prober {
    pub scales: Scales,
    /// Whether dice with too many outcomes are rolled from a seed, or end the run.
    pub(super) is_sampling: bool,
    pub detail: Detail,
    pub deciding: Deciding,
    /// Set when a run has failed for want of more detail.
    pub wanted: Option<Detail>,
    pub known: Knowledge,
    used_answers: usize,
    /// No throw before this one is vacant.
    first_vacancy: usize,
    /// How throws were before the call in hand.
    earlier: Vec<(usize, Option<Open>)>,
    pub(super) new_throws: usize,
    pub(super) face_work: u64,
    /// The question at which the run has paused.
    waiting: Option<Waiting>,
    /// Whether any hand has been left open.
    pub has_open_hands: bool,
    pub retracing: Option<Retracing>,
}

impl Prober {
    pub fn new(scales: Scales, detail: Detail, is_sampling: bool) -> Self {
        Self {
            scales,
            is_sampling,
            detail,
            deciding: Deciding::default(),
            wanted: None,
            known: Knowledge::default(),
            used_answers: 0,
            first_vacancy: 0,
            earlier: Vec::new(),
            new_throws: 0,
            face_work: 0,
            waiting: None,
            has_open_hands: false,
            retracing: None,
        }
    }

    /// Goes back to what was known at some point.
    pub fn recall(&mut self, known: &Knowledge) {
        self.known.throws.clone_from(&known.throws);
        self.known.answers.clone_from(&known.answers);
        self.earlier.clear();
        (self.used_answers, self.first_vacancy, self.new_throws) = (0, 0, 0);
    }

    /// Ends a call that had all its answers, and says how many throws it made.
    pub fn commit(&mut self) -> usize {
        self.earlier.clear();
        self.known.answers.clear();
        self.known.pile = None;
        self.used_answers = 0;
        std::mem::take(&mut self.new_throws)
    }

    /// Undoes a call that has paused, and gives the question that it waits on.
    pub fn rewind(&mut self) -> Option<Waiting> {
        for (throw, open) in self.earlier.drain(..).rev() {
            self.known.throws[throw] = open;
        }
        self.waiting.take()
    }

    pub(super) fn keep(&mut self, throw: usize, open: Open) {
        self.earlier.push((throw, self.known.throws[throw].replace(open)));
    }

    pub(super) fn open(&mut self, dice: Dice) -> Throw {
        let throws = &mut self.known.throws;
        let vacancy = (self.first_vacancy..throws.len()).find(|at| throws[*at].is_none());
        let throw = vacancy.unwrap_or(throws.len());
        throws.resize(throws.len().max(throw + 1), None);
        self.first_vacancy = throw + 1;
        self.keep(throw, Open::new(dice));
        Throw::numbered(throw)
    }

    pub(super) fn about(&self, throw: usize) -> Result<Open, ChanceError> {
        self.known.throws.get(throw).cloned().flatten().ok_or(ChanceError::Forgotten)
    }

    pub(super) fn note(&mut self, clue: impl FnOnce() -> Clue) {
        if let Some(retracing) = &mut self.retracing {
            retracing.clues.push(clue());
        }
    }

    pub(super) fn answer(&mut self, fork: Rc<Fork>) -> Result<i64, ChanceError> {
        if let Some(retracing) = &mut self.retracing {
            let next = retracing.trail.next();
            let next = next.filter(|(asked, _)| Rc::ptr_eq(asked, &fork) || *asked == fork);
            retracing.has_strayed |= next.is_none();
            return Ok(
                next.map_or_else(|| fork.answer(fork.pick(&mut retracing.stream)), |(_, it)| it)
            );
        }
        self.next_answer().ok_or_else(|| self.wait(Waiting::Fork(fork)))
    }

    pub(super) fn next_answer(&mut self) -> Option<i64> {
        self.known.answers.get(self.used_answers).copied().inspect(|_| self.used_answers += 1)
    }

    pub(super) fn wait(&mut self, waiting: Waiting) -> ChanceError {
        self.waiting = Some(waiting);
        ChanceError::Paused
    }

    /// What `weigh` gives, or else a stream from which to roll the dice. A run that has left its
    /// trail rolls any that it has not yet asked about, since that is quicker.
    fn weigh_or_roll<T>(
        &mut self,
        is_fresh: bool,
        weigh: impl FnOnce(&mut Scales) -> Result<T, OddsError>,
    ) -> Result<Result<T, Box<Stream>>, ChanceError> {
        if !is_fresh || !self.has_left_trail() {
            match weigh(&mut self.scales) {
                Err(OddsError::TooMuchWork) if self.is_sampling => {}
                weighed => return Ok(Ok(weighed?)),
            }
        }
        Ok(Err(Box::new(self.seeded()?)))
    }

    pub(super) fn has_left_trail(&self) -> bool {
        self.retracing.as_ref().is_some_and(|it| it.trail.len() == 0)
    }

    pub(super) fn seeded(&mut self) -> Result<Stream, ChanceError> {
        Ok(Stream::new(self.answer(Rc::new(Fork::new(Inquiry::Seed, [], 0.0)))?.cast_unsigned()))
    }

    /// Ends the run, to start again with more detail.
    pub fn want(&mut self, add: impl FnOnce(&mut Detail)) -> ChanceError {
        add(self.wanted.insert(self.detail.clone()));
        ChanceError::Forgotten
    }

    pub(super) fn really_roll(
        &mut self,
        dice: &Expression,
        stream: &mut Stream,
    ) -> Result<Roll, ChanceError> {
        let roll = dice.roll(stream).map_err(ChanceError::Dice)?;
        self.scales.work += 300 + 20 * roll.thrown() as u64;
        Ok(roll)
    }

    /// Gives a throw a real total.
    fn land(&mut self, throw: usize, stream: &mut Stream) -> Result<i64, ChanceError> {
        let dice = self.about(throw)?.dice;
        let roll = self.really_roll(&dice.first, stream)?;
        let less = dice.less.as_ref().map(|less| self.really_roll(less, stream)).transpose()?;
        let total = roll.total.saturating_sub(less.map_or(0, |less| less.total));
        let all_ones = Some(roll.all_ones());
        self.keep(throw, Open { dice, range: total..=total, all_ones, asked: true, pool: None });
        Ok(total)
    }

    /// Asks about a throw, unless the answer is known, and gives all that is known afterwards.
    pub(super) fn narrow(
        &mut self,
        throw: OpenTotal,
        inquiry: Inquiry,
    ) -> Result<Open, ChanceError> {
        let mut open = self.about(throw.number())?;
        let (low, high) = open.range.clone().into_inner();
        let is_known = match inquiry {
            Inquiry::AtLeast(total) => total <= low || total > high,
            Inquiry::AllOnes => open.all_ones.is_some(),
            _ => low == high,
        };
        if is_known {
            return Ok(open);
        }
        let answer =
            match self.weigh_or_roll(!open.asked, |scales| scales.narrowing(&open, inquiry))? {
                Ok(fork) => self.answer(fork)?,
                Err(mut stream) => {
                    self.land(throw.number(), &mut stream)?;
                    return self.about(throw.number());
                }
            };
        match inquiry {
            Inquiry::AtLeast(total) if answer == 1 => open.range = total..=high,
            Inquiry::AtLeast(total) => open.range = low..=total - 1,
            Inquiry::AllOnes => open.all_ones = Some(answer == 1),
            _ => open.range = answer..=answer,
        }
        open.asked = true;
        self.keep(throw.number(), open.clone());
        Ok(open)
    }
}

impl Chance for Prober {
    fn throw(&mut self, dice: &Expression, _: Purpose<'_>) -> Result<Throw, ChanceError> {
        self.new_throws += 1;
        Ok(self.open(Dice::of(dice)))
    }

    fn roll(&self, _: &Throw) -> Option<&Roll> {
        None
    }

    fn difference(&mut self, first: Throw, second: Throw) -> Result<OpenTotal, ChanceError> {
        let parts = (first.number(), second.number());
        let [first, less] = [self.about(parts.0)?.dice.first, self.about(parts.1)?.dice.first];
        let throw = self.open(Dice { first, less: Some(less) });
        self.note(|| Clue::Difference { throw: throw.number(), parts });
        Ok(throw.open().total())
    }

    fn kept(&mut self, throw: Throw) -> Result<Vec<i64>, ChanceError> {
        let dice = self.about(throw.number())?.dice.first;
        let faces = match self.weigh_or_roll(true, |scales| scales.pools(&dice))? {
            Ok((pools, fork)) => pools.outcomes[self.answer(fork)? as usize].0.clone(),
            Err(mut stream) => self.really_roll(&dice, &mut stream)?.kept(),
        };
        self.note(|| Clue::Kept { throw: throw.number(), faces: faces.clone() });
        Ok(faces)
    }

    fn winner(&mut self, entrants: Vec<(Throw, i64)>) -> Result<Option<usize>, ChanceError> {
        let entrants: Vec<_> = entrants.iter().map(|(it, bonus)| (it.number(), *bonus)).collect();
        let dice = entrants.iter().map(|(throw, bonus)| Ok((self.about(*throw)?.dice, *bonus)));
        let dice = dice.collect::<Result<_, ChanceError>>()?;
        let winner = match self.weigh_or_roll(true, |scales| scales.contest(dice))? {
            Ok(fork) => usize::try_from(self.answer(fork)?).ok(),
            Err(mut stream) => {
                let mut totals = Vec::new();
                for (throw, bonus) in &entrants {
                    totals.push(self.land(*throw, &mut stream)?.saturating_add(*bonus));
                }
                sole_highest(&totals)
            }
        };
        self.note(|| Clue::Winner { entrants, winner });
        Ok(winner)
    }

    fn at_least(&mut self, throw: OpenTotal, total: i64) -> Result<bool, ChanceError> {
        Ok(total <= *self.narrow(throw, Inquiry::AtLeast(total))?.range.start())
    }

    fn total(&mut self, throw: OpenTotal) -> Result<i64, ChanceError> {
        Ok(*self.narrow(throw, Inquiry::Total)?.range.start())
    }

    fn all_ones(&mut self, throw: OpenRoll) -> Result<bool, ChanceError> {
        Ok(self.narrow(throw.total(), Inquiry::AllOnes)?.all_ones == Some(true))
    }

    fn leave_out(&mut self, throw: OpenTotal) -> Result<(), ChanceError> {
        self.reveal(throw)
    }

    fn gather(&mut self, throw: Throw, dice: &PoolDice) -> Result<OpenPool, ChanceError> {
        self.gather_open(throw, dice)
    }

    fn ask_pool(
        &mut self,
        pool: OpenPool,
        question: &PoolQuestion,
    ) -> Result<Showing, ChanceError> {
        self.ask_open(pool, question)
    }

    fn reroll(
        &mut self,
        pool: OpenPool,
        rethrow: &Rethrow,
        _: Purpose<'_>,
    ) -> Result<(OpenPool, Option<Roll>), ChanceError> {
        Ok((self.reroll_open(pool, rethrow)?, None))
    }

    fn deal(
        &mut self,
        pile: &Pile<'_>,
        count: usize,
        _: Purpose<'_>,
    ) -> Result<Vec<usize>, ChanceError> {
        self.new_throws += 1;
        let cards = self.deal_stand_ins(pile, count)?;
        self.note(|| Clue::Cards { deck: pile.deck, cards: cards.clone() });
        Ok(cards)
    }

    fn deal_open(&mut self, pile: &Pile<'_>, count: usize) -> Option<OpenPool> {
        self.open_hand(pile, count)
    }

    fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.face_work)
    }

    fn decide(&mut self, decision: &dyn Decision) -> Result<Option<Value>, ChanceError> {
        self.decide_open(decision)
    }
}
