//! Throws in odds: their totals, their kept faces, and which of several is highest.

use super::chance::{Constraint, SymbolicChance};
use super::distribution_cache::DistributionCache;
use super::fork::ForkKind;
use super::throw::{SymbolicThrow, ThrownDice};
use crate::chance::{ChanceError, OpenTotal, Throw, sole_highest};
use crate::dice::{OddsError, Stream};
use crate::residual::Term;

/// How a question about some dice is to be answered.
enum Resolution<T> {
    /// From the chance of each answer.
    Weighed(T),
    /// By really rolling them from this stream.
    Rolled(Box<Stream>),
}

impl SymbolicChance {
    /// What `weigh` gives, or else a stream from which to roll the dice. A run that has left its
    /// trail rolls any that it has not yet asked about, since that is quicker.
    fn weigh_or_roll<T>(
        &mut self,
        is_fresh: bool,
        weigh: impl FnOnce(&mut DistributionCache) -> Result<T, OddsError>,
    ) -> Result<Resolution<T>, ChanceError> {
        if !is_fresh || !self.has_left_trail() {
            match weigh(&mut self.cache) {
                Err(OddsError::TooMuchWork) if self.is_sampling => {}
                weighed => return Ok(Resolution::Weighed(weighed?)),
            }
        }
        Ok(Resolution::Rolled(Box::new(self.seeded()?)))
    }

    /// Gives a throw a real total.
    fn land(&mut self, throw: usize, stream: &mut Stream) -> Result<i64, ChanceError> {
        let dice = self.known_of(throw)?.dice;
        let roll = self.really_roll(&dice.first, stream)?;
        let less = dice.less.as_ref().map(|less| self.really_roll(less, stream)).transpose()?;
        let total = roll.total.saturating_sub(less.map_or(0, |less| less.total));
        let all_ones = Some(roll.all_ones());
        self.set_known(
            throw,
            SymbolicThrow {
                dice,
                range: total..=total,
                total: None,
                all_ones,
                asked: true,
                pool: None,
            },
        );
        Ok(total)
    }

    /// Asks about a throw, unless the answer is known, and gives all that is known afterwards.
    pub(super) fn narrow(
        &mut self,
        throw: OpenTotal,
        kind: ForkKind,
    ) -> Result<SymbolicThrow, ChanceError> {
        let mut open = self.known_of(throw.number())?;
        match open.total {
            Some(total) if kind == ForkKind::AllOnes && open.all_ones.is_none() => {
                open.land_on(self.numbers.pin(total).into())
            }
            Some(_) => return Ok(open),
            None => {}
        }
        let (low, high) = open.range.clone().into_inner();
        let is_known = match kind {
            ForkKind::AtLeast(total) => total <= low || total > high,
            ForkKind::AllOnes => open.all_ones.is_some(),
            _ => low == high,
        };
        if is_known {
            return Ok(open);
        }
        let answer = match self.weigh_or_roll(!open.asked, |cache| cache.narrowing(&open, kind))? {
            Resolution::Weighed(fork) => self.answer_term(fork)?,
            Resolution::Rolled(mut stream) => {
                self.land(throw.number(), &mut stream)?;
                return self.known_of(throw.number());
            }
        };
        let is_yes = answer == Term::Known(1);
        match kind {
            ForkKind::AtLeast(total) if is_yes => open.range = total..=high,
            ForkKind::AtLeast(total) => open.range = low..=total - 1,
            ForkKind::AllOnes => open.all_ones = Some(is_yes),
            _ => open.land_on(answer),
        }
        open.asked = true;
        self.set_known(throw.number(), open.clone());
        Ok(open)
    }

    pub(super) fn difference_open(
        &mut self,
        first: Throw,
        second: Throw,
    ) -> Result<Throw, ChanceError> {
        let parts = (first.number(), second.number());
        let [first, less] =
            [self.known_of(parts.0)?.dice.first, self.known_of(parts.1)?.dice.first];
        let throw = self.new_throw(ThrownDice { first, less: Some(less) });
        self.note(|| Constraint::Difference { throw: throw.number(), parts });
        Ok(throw)
    }

    pub(super) fn kept_open(&mut self, throw: Throw) -> Result<Vec<i64>, ChanceError> {
        let dice = self.known_of(throw.number())?.dice.first;
        let faces = match self.weigh_or_roll(true, |cache| cache.pools(&dice))? {
            Resolution::Weighed((pools, fork)) => {
                pools.outcomes[self.answer(fork)? as usize].0.clone()
            }
            Resolution::Rolled(mut stream) => self.really_roll(&dice, &mut stream)?.kept(),
        };
        self.note(|| Constraint::Kept { throw: throw.number(), faces: faces.clone() });
        Ok(faces)
    }

    pub(super) fn winner_open(
        &mut self,
        entrants: Vec<(Throw, i64)>,
    ) -> Result<Option<usize>, ChanceError> {
        let entrants: Vec<_> = entrants.iter().map(|(it, bonus)| (it.number(), *bonus)).collect();
        let dice = entrants.iter().map(|(throw, bonus)| Ok((self.known_of(*throw)?.dice, *bonus)));
        let dice = dice.collect::<Result<_, ChanceError>>()?;
        let winner = match self.weigh_or_roll(true, |cache| cache.contest(dice))? {
            Resolution::Weighed(fork) => usize::try_from(self.answer(fork)?).ok(),
            Resolution::Rolled(mut stream) => {
                let mut totals = Vec::new();
                for (throw, bonus) in &entrants {
                    totals.push(self.land(*throw, &mut stream)?.saturating_add(*bonus));
                }
                sole_highest(&totals)
            }
        };
        self.note(|| Constraint::Winner { entrants, winner });
        Ok(winner)
    }
}
