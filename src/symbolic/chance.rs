//! Chance with no real faces. It repeats the answers that it is given, and then pauses the run.

use std::rc::Rc;

use super::abstraction::Abstraction;
use super::decisions::Deciders;
use super::distribution_cache::DistributionCache;
use super::fork::{Fork, ForkKind};
use super::pool_requests::PoolRequest;
use super::throw::{SymbolicThrow, ThrownDice};
use crate::chance::{
    CardNeed, Chance, ChanceError, CheckDetail, Decision, OpenPool, OpenRoll, OpenTotal, Pile,
    PoolQuestion, Purpose, Rethrow, Showing, Throw,
};
use crate::dice::{Expression, PoolDice, Roll, Stream};
use crate::residual::{Numbers, Symbol, Term};
use crate::world::Value;

/// Questions, each with the answer that it got.
pub(crate) type Trail = Vec<(Rc<Fork>, i64)>;

/// The throws that a script may still ask about, and the answers so far to the call in hand.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Knowledge {
    pub throws: Vec<Option<SymbolicThrow>>,
    pub answers: Vec<Term>,
}

impl Knowledge {
    pub fn replace_symbols(&mut self, replace: &mut dyn FnMut(Symbol) -> Term) {
        for throw in self.throws.iter_mut().flatten() {
            if let Some(total) = throw.total {
                throw.land_on(replace(total));
            }
        }
        self.answers.iter_mut().for_each(|answer| answer.replace_symbol(replace));
    }
}

/// What is known beyond each throw's total, for finding real faces that fit.
pub(crate) enum Constraint {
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
    pub constraints: Vec<Constraint>,
}

/// What a paused run is waiting for.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Waiting {
    Fork(Rc<Fork>),
    /// The fraction that a seed gives, as a symbol.
    Fraction,
    Pool(PoolRequest),
    /// A formula's answer to an ask, by its position among those that are advised.
    Advice(usize),
}

#[derive(Default)]
pub(crate) struct SymbolicChance {
    pub cache: DistributionCache,
    /// Whether dice with too many outcomes are rolled from a seed, or end the run.
    pub is_sampling: bool,
    pub abstraction: Abstraction,
    pub deciders: Deciders,
    /// Set when a run has failed for want of more detail.
    pub refinement: Option<Abstraction>,
    pub known: Knowledge,
    pub numbers: Numbers,
    used_answers: usize,
    /// No throw before this one is vacant.
    first_vacancy: usize,
    /// How throws were before the call in hand.
    earlier: Vec<(usize, Option<SymbolicThrow>)>,
    pub(super) new_throws: usize,
    pub(super) face_work: u64,
    /// The question at which the run has paused.
    waiting: Option<Waiting>,
    /// Whether any hand has been left open.
    pub has_open_hands: bool,
    pub retracing: Option<Retracing>,
}

impl SymbolicChance {
    pub fn new(cache: DistributionCache, abstraction: Abstraction, is_sampling: bool) -> Self {
        Self { cache, is_sampling, abstraction, ..Self::default() }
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

    /// Notes what was known before, so that the call in hand can be undone.
    pub(super) fn set_known(&mut self, throw: usize, open: SymbolicThrow) {
        self.earlier.push((throw, self.known.throws[throw].replace(open)));
    }

    /// Whether the call in hand has made a throw.
    pub(super) fn is_new(&self, throw: usize) -> bool {
        self.earlier.iter().any(|(it, before)| *it == throw && before.is_none())
    }

    pub(super) fn new_throw(&mut self, dice: ThrownDice) -> Throw {
        let throws = &mut self.known.throws;
        let vacancy = (self.first_vacancy..throws.len()).find(|at| throws[*at].is_none());
        let throw = vacancy.unwrap_or(throws.len());
        throws.resize(throws.len().max(throw + 1), None);
        self.first_vacancy = throw + 1;
        self.set_known(throw, SymbolicThrow::new(dice));
        Throw::numbered(throw)
    }

    pub(super) fn known_of(&self, throw: usize) -> Result<SymbolicThrow, ChanceError> {
        self.known.throws.get(throw).cloned().flatten().ok_or(ChanceError::Forgotten)
    }

    pub(super) fn note(&mut self, constraint: impl FnOnce() -> Constraint) {
        if let Some(retracing) = &mut self.retracing {
            retracing.constraints.push(constraint());
        }
    }

    pub(crate) fn answer(&mut self, fork: Rc<Fork>) -> Result<i64, ChanceError> {
        self.answer_term(fork).map(|answer| self.numbers.pin(answer))
    }

    pub(super) fn answer_term(&mut self, fork: Rc<Fork>) -> Result<Term, ChanceError> {
        if let Some(retracing) = &mut self.retracing {
            let next = retracing.trail.next();
            let next = next.filter(|(asked, _)| Rc::ptr_eq(asked, &fork) || *asked == fork);
            retracing.has_strayed |= next.is_none();
            return Ok(next
                .map_or_else(|| fork.answer(fork.pick(&mut retracing.stream)), |(_, it)| it)
                .into());
        }
        self.next_term().ok_or_else(|| self.wait(Waiting::Fork(fork)))
    }

    pub(super) fn next_answer(&mut self) -> Option<i64> {
        self.next_term().map(|answer| self.numbers.pin(answer))
    }

    fn next_term(&mut self) -> Option<Term> {
        self.known.answers.get(self.used_answers).copied().inspect(|_| self.used_answers += 1)
    }

    pub(super) fn wait(&mut self, waiting: Waiting) -> ChanceError {
        self.waiting = Some(waiting);
        ChanceError::Paused
    }

    pub(super) fn has_left_trail(&self) -> bool {
        self.retracing.as_ref().is_some_and(|it| it.trail.len() == 0)
    }

    pub(super) fn seed(&mut self) -> Result<u64, ChanceError> {
        self.answer(Rc::new(Fork::seed())).map(i64::cast_unsigned)
    }

    pub(super) fn seeded(&mut self) -> Result<Stream, ChanceError> {
        self.seed().map(Stream::new)
    }

    /// Ends the run, to start again with more detail.
    pub fn refine(&mut self, add: impl FnOnce(&mut Abstraction)) -> ChanceError {
        add(self.refinement.insert(self.abstraction.clone()));
        ChanceError::Forgotten
    }

    pub(super) fn really_roll(
        &mut self,
        dice: &Expression,
        stream: &mut Stream,
    ) -> Result<Roll, ChanceError> {
        let roll = dice.roll(stream).map_err(ChanceError::Dice)?;
        self.cache.work += 300 + 20 * roll.thrown() as u64;
        Ok(roll)
    }
}

impl Chance for SymbolicChance {
    fn throw(&mut self, dice: &Expression, _: Purpose<'_>) -> Result<Throw, ChanceError> {
        self.new_throws += 1;
        Ok(self.new_throw(ThrownDice::of(dice)))
    }

    fn roll(&self, _: &Throw) -> Option<&Roll> {
        None
    }

    fn check_detail(&self) -> CheckDetail {
        if self.abstraction.keeps_whole_checks { CheckDetail::Parts } else { CheckDetail::Margin }
    }

    fn need_whole_checks(&mut self) -> ChanceError {
        self.refine(|abstraction| abstraction.keeps_whole_checks = true)
    }

    fn difference(&mut self, first: Throw, second: Throw) -> Result<Throw, ChanceError> {
        self.difference_open(first, second)
    }

    fn kept(&mut self, throw: Throw) -> Result<Vec<i64>, ChanceError> {
        self.kept_open(throw)
    }

    fn winner(&mut self, entrants: Vec<(Throw, i64)>) -> Result<Option<usize>, ChanceError> {
        self.winner_open(entrants)
    }

    fn at_least(&mut self, throw: OpenTotal, total: i64) -> Result<bool, ChanceError> {
        let open = self.narrow(throw, ForkKind::AtLeast(total))?;
        Ok(self.numbers.differ_by(open.least(), total, 0..=i128::MAX))
    }

    fn total(&mut self, throw: OpenTotal) -> Result<Term, ChanceError> {
        Ok(self.narrow(throw, ForkKind::Total)?.least())
    }

    fn all_ones(&mut self, throw: OpenRoll) -> Result<bool, ChanceError> {
        Ok(self.narrow(throw.total(), ForkKind::AllOnes)?.all_ones == Some(true))
    }

    fn keep_visible(&mut self, throw: OpenTotal) -> Result<(), ChanceError> {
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
        self.note(|| Constraint::Cards { deck: pile.deck, cards: cards.clone() });
        Ok(cards)
    }

    fn card_fraction(&mut self) -> Result<Option<Term>, ChanceError> {
        self.new_throws += 1;
        self.next_term().map(Some).ok_or_else(|| self.wait(Waiting::Fraction))
    }

    fn deal_open(&mut self, pile: &Pile<'_>, count: usize) -> Option<OpenPool> {
        self.open_hand(pile, count)
    }

    fn need_cards(&mut self, deck: usize, need: CardNeed<'_>) -> Result<(), ChanceError> {
        match need {
            CardNeed::Dealt => Err(self.refine(|abstraction| abstraction.close_hands(Some(deck)))),
            CardNeed::Sorted(sorts) => self.require_apart(deck, sorts.to_vec()),
        }
    }

    fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.face_work)
    }

    fn decide(&mut self, decision: &dyn Decision) -> Result<Option<Value>, ChanceError> {
        self.decide_open(decision)
    }
}
