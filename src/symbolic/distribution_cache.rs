//! Weighs the answers to questions about dice, each question once.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::abstraction::PoolAbstraction;
use super::fork::{Fork, ForkKind};
use super::hands::{Hands, Stack};
use super::pools::{KnowledgeId, OperationId, PoolError, PoolModel, PoolSource, PoolTransition};
use super::throw::{SymbolicThrow, ThrownDice};
use crate::dice::{Distribution, Expression, KeptOutcomes, OddsError, Work, winners};

/// The work of keeping one value of a distribution, which stands in for its memory.
const KEEPING: u64 = 150;
const BYTES_PER_ANSWER: usize = 48;
const MOST_LASTING: usize = 256 << 20;
const NO_WINNER: i64 = -1;

/// The pools, and a fork whose answers are their positions.
type WeighedOutcomes = Result<(Rc<KeptOutcomes>, Rc<Fork>), OddsError>;
type Weighed<T> = Result<Rc<T>, OddsError>;

#[derive(Default)]
pub(crate) struct DistributionCache {
    /// What any one distribution may cost.
    most_work: u64,
    /// The share of the usual chance that it cuts from endless totals.
    cut: f64,
    /// The work that it has done since this was last taken.
    pub work: u64,
    /// Roughly the bytes held.
    pub memory: usize,
    totals: FxHashMap<ThrownDice, Weighed<Distribution>>,
    pools: FxHashMap<Expression, WeighedOutcomes>,
    contests: FxHashMap<Vec<(ThrownDice, i64)>, Weighed<Fork>>,
    narrowings: FxHashMap<(SymbolicThrow, ForkKind), Rc<Fork>>,
    lasting: Lasting,
}

/// What is never forgotten. States refer to a model by its position.
#[derive(Default)]
struct Lasting {
    models: IndexMap<PoolSource, PoolModel, FxBuildHasher>,
    hands: FxHashMap<(Vec<Stack>, usize), Rc<Hands>>,
    memory: usize,
}

impl DistributionCache {
    pub fn new(most_work: u64, cut: f64) -> Self {
        Self { most_work, cut, ..Self::default() }
    }

    pub fn forget(&mut self) {
        let lasting = std::mem::take(&mut self.lasting);
        *self = Self { work: self.work, lasting, ..Self::new(self.most_work, self.cut) };
    }

    /// Roughly the bytes that [`forget`](Self::forget) leaves.
    pub fn lasting_memory(&self) -> usize {
        self.lasting.memory
    }

    /// The position of the model for a pool, unless it is to be really rolled.
    pub(super) fn model(
        &mut self,
        source: &PoolSource,
        abstraction: impl FnOnce() -> PoolAbstraction,
    ) -> Option<u32> {
        if let Some(position) = self.lasting.models.get_index_of(source) {
            return Some(position as u32);
        }
        let model = PoolModel::new(
            source.clone(),
            Some(abstraction()).filter(|abstraction| !abstraction.is_rolled)?,
        );
        self.lasting.memory += size_of::<PoolModel>()
            + 100 * source.dice().map_or(50, |dice| dice.expression().text().len());
        Some(self.lasting.models.insert_full(source.clone(), model).0 as u32)
    }

    pub(super) fn model_at(&mut self, position: u32) -> &mut PoolModel {
        &mut self.lasting.models[position as usize]
    }

    /// With an error comes the pool that met it.
    #[inline]
    pub(super) fn pool_transition(
        &mut self,
        model: u32,
        known: KnowledgeId,
        operation: OperationId,
    ) -> Result<Rc<PoolTransition>, (PoolError, PoolSource)> {
        let allowance = if self.lasting.memory < MOST_LASTING { self.most_work } else { 0 };
        let model = &mut self.lasting.models[model as usize];
        if let Some(remembered) = model.remembered(known, operation) {
            return Ok(remembered);
        }
        let (mut work, memory) = (Work::new(allowance), model.memory());
        let weighed = model.weigh(known, operation, &mut work);
        self.work += allowance - work.left();
        self.lasting.memory += model.memory() - memory;
        weighed.map_err(|error| (error, model.source().clone()))
    }

    pub(super) fn hands(
        &mut self,
        stacks: Vec<Stack>,
        count: usize,
    ) -> Result<Rc<Hands>, OddsError> {
        let key = (stacks, count);
        self.work += 10 * key.0.len() as u64;
        if let Some(hands) = self.lasting.hands.get(&key) {
            return Ok(Rc::clone(hands));
        }
        let hands = self.within(|work| Hands::of(&key.0, count, work))?;
        let stacks = hands.hands.iter().chain([&key.0]);
        self.lasting.memory +=
            stacks.map(|stacks| 2 * BYTES_PER_ANSWER + size_of_val(&stacks[..])).sum::<usize>();
        self.lasting.hands.insert(key, Rc::clone(&hands));
        Ok(hands)
    }

    /// Gives `weigh` an allowance of its own, so that nothing depends on what was weighed before.
    fn within<T>(&mut self, weigh: impl FnOnce(&mut Work) -> Result<T, OddsError>) -> Weighed<T> {
        let mut work = Work::new(self.most_work).cutting(self.cut);
        let weighed = weigh(&mut work);
        self.work += self.most_work - work.left();
        weighed.map(Rc::new)
    }

    fn totals(&mut self, dice: &ThrownDice) -> Weighed<Distribution> {
        if let Some(known) = self.totals.get(dice) {
            return known.clone();
        }
        let kept = |totals: Distribution, work: &mut Work| {
            work.spend(KEEPING * totals.iter().len() as u64)?;
            Ok(totals)
        };
        let totals = match &dice.less {
            None => self.within(|work| kept(dice.first.distribution_within(work)?, work)),
            Some(second) => {
                let first = self.totals(&ThrownDice::of(&dice.first))?;
                let second = self.totals(&ThrownDice::of(second))?;
                self.within(|work| kept(first.minus(&second, work)?, work))
            }
        };
        let values = totals.as_ref().map_or(0, |totals| totals.iter().len());
        self.memory += BYTES_PER_ANSWER * (values + 8) + dice.first.text().len();
        self.totals.entry(dice.clone()).or_insert(totals).clone()
    }

    pub(super) fn pools(&mut self, dice: &Expression) -> WeighedOutcomes {
        if let Some(known) = self.pools.get(dice) {
            return known.clone();
        }
        let weighed = self.within(|work| dice.pools(work)).map(|pools| {
            let bytes = |(pool, _): &(Vec<i64>, f64)| 2 * BYTES_PER_ANSWER + size_of_val(&pool[..]);
            self.memory += pools.outcomes.iter().map(bytes).sum::<usize>();
            let shares = (0..).zip(pools.outcomes.iter().map(|(_, chance)| *chance));
            let fork = Fork::new(ForkKind::Kept, shares, pools.unresolved);
            (pools, Rc::new(fork))
        });
        self.pools.entry(dice.clone()).or_insert(weighed).clone()
    }

    pub(super) fn contest(&mut self, entrants: Vec<(ThrownDice, i64)>) -> Weighed<Fork> {
        if let Some(known) = self.contests.get(&entrants) {
            return known.clone();
        }
        let mut totals = Vec::new();
        for (dice, bonus) in &entrants {
            totals.push((self.totals(dice)?, *bonus));
        }
        let totals: Vec<_> = totals.iter().map(|(totals, bonus)| (&**totals, *bonus)).collect();
        let fork = self.within(|work| {
            let found = winners(&totals, work)?;
            let shares = (0..).zip(found.sole).chain([(NO_WINNER, found.tie)]);
            Ok(Fork::new(ForkKind::Winner, shares, found.unresolved))
        });
        self.memory += 2 * BYTES_PER_ANSWER * (entrants.len() + 2);
        self.contests.entry(entrants).or_insert(fork).clone()
    }

    /// A question about a throw's total or its ones, given what is known of it.
    pub(super) fn narrowing(&mut self, open: &SymbolicThrow, kind: ForkKind) -> Weighed<Fork> {
        let key = (open.clone(), kind);
        if let Some(known) = self.narrowings.get(&key) {
            return Ok(Rc::clone(known));
        }
        let totals = self.totals(&open.dice)?;
        let mut shares = shares(open, kind, &totals);
        let mut cut = totals.unresolved();
        if open.asked {
            let mass: f64 = shares.iter().map(|(_, chance)| chance).sum();
            shares.iter_mut().for_each(|(_, chance)| *chance /= mass);
            cut = if mass > 0.0 { 0.0 } else { 1.0 };
        }
        self.work += KEEPING + 20 * shares.len() as u64;
        self.memory += BYTES_PER_ANSWER * (shares.len() + 6);
        Ok(Rc::clone(self.narrowings.entry(key).or_insert(Fork::new(kind, shares, cut).into())))
    }
}

/// Each answer, with its chance from before any question.
fn shares(open: &SymbolicThrow, kind: ForkKind, totals: &Distribution) -> Vec<(i64, f64)> {
    let (low, high) = open.range.clone().into_inner();
    let supposing = |all_ones| {
        let open = SymbolicThrow { all_ones: Some(all_ones), ..open.clone() };
        (i64::from(all_ones), open.mass(totals, low, high))
    };
    let possible = totals.within(low, high);
    match (kind, open.all_ones) {
        (ForkKind::AtLeast(total), _) => {
            vec![(0, open.mass(totals, low, total - 1)), (1, open.mass(totals, total, high))]
        }
        (ForkKind::AllOnes, _) => vec![supposing(false), supposing(true)],
        (_, None) => possible.collect(),
        (_, Some(true)) => open.ones().into_iter().collect(),
        (_, Some(false)) => possible.map(|(it, _)| (it, open.mass(totals, it, it))).collect(),
    }
}
