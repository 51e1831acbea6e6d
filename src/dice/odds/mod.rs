//! Exact odds, worked out from the notation without going through the rolls.
//!
//! Dice terms are worked out as dense histograms, by the method that `term` picks for their
//! modifiers. Arithmetic joins them as sparse distributions, since a product can leave wide gaps.

mod alike;
mod arithmetic;
mod best;
mod binomial;
mod braces;
mod distribution;
mod few;
mod handful;
mod histogram;
mod one_die;
mod pools;
mod ranking;
mod sum;
mod tails;
mod term;
mod winners;
mod work;

pub use alike::Alike;
pub use binomial::{binomial, hypergeometric};
pub use distribution::Distribution;
pub use pools::KeptOutcomes;
pub use winners::winners;
pub use work::{OddsError, Work};

use super::limits::MOST_DICE;
use super::notation::{Arithmetic, Count, Part, Term};
use super::source::Ones;
use super::{DiceError, Expression};
use tails::Tails;
use term::Plan;

/// About a second of an optimised build.
const USUAL_WORK: u64 = 1_000_000_000;

impl Expression {
    /// The chance of each total. It is an error if any roll would be, as by dividing by zero,
    /// or if it would take more than about a second.
    pub fn distribution(&self) -> Result<Distribution, OddsError> {
        self.distribution_within(&mut Work::new(USUAL_WORK))
    }

    pub(crate) fn distribution_within(&self, work: &mut Work) -> Result<Distribution, OddsError> {
        Evaluator { work, dice: 0 }.node(self.root())
    }

    /// The chance of each value of [`Roll::kept`](super::Roll::kept). It is an error unless this
    /// [is a pool](Expression::is_pool).
    pub(crate) fn pools(&self, work: &mut Work) -> Result<KeptOutcomes, OddsError> {
        let Some((term, count)) = self.pool() else {
            let error = DiceError::new("this is not a single pool of dice", 0..self.text().len());
            let help = "write one kind of dice with no arithmetic, such as `5d10` or `4d6kh3`";
            return Err(error.with_help(help).into());
        };
        Plan::new(term).pools(count, work)
    }

    /// Whether it only adds and subtracts, so that no cut tail can hold a total far from the rest.
    pub(crate) fn is_plain_sum(&self) -> bool {
        is_plain_sum(self.root())
    }

    /// The total and the chance of the roll in which every die thrown shows 1, if there is one.
    ///
    /// With hundreds of dice the chance rounds to zero.
    pub fn all_ones(&self) -> Option<(i64, f64)> {
        let mut ones = Ones::default();
        let total = self.total(&mut ones).ok()?;
        Some((total, ones.chance()?))
    }
}

fn is_plain_sum(node: &Part) -> bool {
    match node {
        Part::Number(_) => true,
        Part::Dice(term) => matches!(term.count, Count::Fixed(_)),
        Part::Negated(inner, _) | Part::Bracketed(inner) | Part::Labelled(inner, _) => {
            is_plain_sum(inner)
        }
        Part::Chain(first, steps) => {
            let adds = |operator| matches!(operator, Arithmetic::Add | Arithmetic::Subtract);
            is_plain_sum(first)
                && steps.iter().all(|it| adds(it.operator) && is_plain_sum(&it.operand))
        }
        _ => false,
    }
}

struct Evaluator<'work> {
    work: &'work mut Work,
    /// The most dice that the terms so far can start with.
    dice: usize,
}

impl Evaluator<'_> {
    fn node(&mut self, node: &Part) -> Result<Distribution, OddsError> {
        self.work.spend(150)?;
        match node {
            Part::Number(number) => Ok(Distribution::certain(*number)),
            Part::Dice(term) => self.term(term),
            Part::Negated(inner, span) => {
                let inner = self.node(inner)?;
                Distribution::certain(0).combined(Arithmetic::Subtract, &inner, span, self.work)
            }
            Part::Chain(first, steps) => steps.iter().try_fold(self.node(first)?, |left, step| {
                let right = self.node(&step.operand)?;
                left.combined(step.operator, &right, &step.span, self.work)
            }),
            Part::Bracketed(inner) | Part::Labelled(inner, _) | Part::Rounded(_, inner) => {
                self.node(inner)
            }
            Part::Absolute(inner, span) => {
                let inner = self.node(inner)?;
                let tails = inner
                    .tails
                    .and(Tails { cut: 0.0, ..inner.tails.mirrored() })
                    .keeping(false, true);
                let size = |total: i64| {
                    total.checked_abs().ok_or_else(|| DiceError::overflow(span.clone()))
                };
                inner.mapped(size, tails, self.work)
            }
            Part::Braces(group) => {
                let members = group.members.iter().map(|member| self.node(member));
                braces::total(group, members.collect::<Result<_, _>>()?, self.work)
            }
        }
    }

    fn term(&mut self, term: &Term) -> Result<Distribution, OddsError> {
        let (counts, cut) = match &term.count {
            Count::Fixed(count) => (vec![(*count, 1.0)], 0.0),
            Count::Rolled(node) => {
                let rolled = self.node(node)?;
                let checked = |(count, chance)| Ok((Count::check(count, &term.span)?, chance));
                let counts: Result<_, DiceError> = rolled.iter().map(checked).collect();
                (counts?, rolled.unresolved())
            }
        };
        self.dice += counts.last().map_or(0, |&(most, _)| most);
        if self.dice > MOST_DICE {
            return Err(DiceError::too_many_dice(term.span.clone()).into());
        }
        let mut total = Plan::new(term).total(&counts, self.work)?;
        total.tails.cut += cut;
        Distribution::of_histogram(&total.without_drift(), self.work)
    }
}
