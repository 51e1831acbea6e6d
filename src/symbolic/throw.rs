//! What is known so far about a throw that has no real faces.

use std::ops::RangeInclusive;
use std::rc::Rc;

use super::pools::KnowledgeId;
use crate::chance::LandedPool;
use crate::dice::{Distribution, Expression};
use crate::residual::{Symbol, Term};

/// What is left of a total's chance once its all-ones roll is taken out is noise below this part.
const ROUNDING: f64 = 1e-9;

/// The dice behind a throw: one roll, or one less another.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ThrownDice {
    pub first: Expression,
    pub less: Option<Expression>,
}

impl ThrownDice {
    pub fn of(dice: &Expression) -> Self {
        Self { first: dice.clone(), less: None }
    }
}

/// A throw that questions have narrowed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SymbolicThrow {
    pub dice: ThrownDice,
    pub range: RangeInclusive<i64>,
    /// Where its total has been given, and may differ from state to state. The range then says nothing.
    pub total: Option<Symbol>,
    pub all_ones: Option<bool>,
    pub asked: bool,
    /// For a pool, which is never asked about in any other way.
    pub(super) pool: Option<PoolState>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum PoolState {
    /// By the position of its model, and of what is known there. In the VM that stays 0, and
    /// the odds keep it apart.
    Weighed {
        model: u32,
        known: KnowledgeId,
    },
    Landed(Rc<LandedPool>),
}

impl SymbolicThrow {
    pub fn new(dice: ThrownDice) -> Self {
        Self {
            dice,
            range: i64::MIN..=i64::MAX,
            total: None,
            all_ones: None,
            asked: false,
            pool: None,
        }
    }

    /// The least that its total can be.
    pub(super) fn least(&self) -> Term {
        self.total.map_or(Term::Known(*self.range.start()), Term::Symbol)
    }

    pub(super) fn land_on(&mut self, total: Term) {
        (self.range, self.total) = match total {
            Term::Known(total) => (total..=total, None),
            Term::Symbol(symbol) => (i64::MIN..=i64::MAX, Some(symbol)),
        };
    }

    /// Whether it is a pool with no real faces.
    pub fn is_weighed_pool(&self) -> bool {
        matches!(self.pool, Some(PoolState::Weighed { .. }))
    }

    /// Whether nothing is left to learn of it.
    pub(super) fn is_seen(&self) -> bool {
        match self.pool {
            Some(_) => !self.is_weighed_pool(),
            None => self.range.start() == self.range.end() && self.all_ones.is_some(),
        }
    }

    /// Roughly the bytes that it takes up.
    pub fn weight(&self) -> usize {
        match &self.pool {
            Some(PoolState::Landed(landed)) => 180 + 16 * landed.size(),
            _ => 80,
        }
    }

    /// The total and the chance of the all-ones roll, if it is still possible.
    pub fn ones(&self) -> Option<(i64, f64)> {
        self.dice.first.all_ones().filter(|(total, _)| self.range.contains(total))
    }

    /// The chance, before any question, of a total from `low` to `high` that fits what is known.
    pub fn mass(&self, totals: &Distribution, low: i64, high: i64) -> f64 {
        let (low, high) = (low.max(*self.range.start()), high.min(*self.range.end()));
        if low > high {
            return 0.0;
        }
        let ones = self.all_ones.and_then(|_| self.ones());
        match (self.all_ones, ones.filter(|(total, _)| (low..=high).contains(total))) {
            (Some(true), ones) => ones.map_or(0.0, |(_, chance)| chance),
            (Some(false), Some((total, chance))) => {
                let rest = totals.between(total, total) - chance;
                let below = if total > low { totals.between(low, total - 1) } else { 0.0 };
                let above = if total < high { totals.between(total + 1, high) } else { 0.0 };
                below + above + if rest > chance * ROUNDING { rest } else { 0.0 }
            }
            _ => totals.between(low, high),
        }
    }
}
