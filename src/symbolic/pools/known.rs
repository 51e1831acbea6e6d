//! All that is known of an open pool, in its simplest form.

use super::joint::Lot;
use super::snag::Snag;
use super::sorter::Sorter;
use super::sorts::{Levelled, SortId};
use super::stock::Stock;
use crate::dice::{Alike, Face, Work};

/// A position among a sorter's states. What is known before any question is number 0.
pub(crate) type KnownId = u32;

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Known {
    /// Where faces are blurred, a lot with no dice is kept, so that all ways through a script blur the same ones.
    pub lots: Vec<Lot>,
    pub facts: Vec<Option<Fact>>,
    pub last_layer: u32,
    /// Whether a single face is counted sort by sort. That branches more, and leaves no fact.
    pub is_in_loop: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Fact {
    /// Of every die's mark for it.
    pub sum: i64,
    pub is_of_one_face: bool,
}

impl Known {
    /// A position for a new fact.
    pub fn vacancy(&self) -> usize {
        self.facts.iter().position(Option::is_none).unwrap_or(self.facts.len())
    }

    pub fn sum(&self, fact: usize) -> i64 {
        self.facts.get(fact).copied().flatten().map_or(0, |fact| fact.sum)
    }

    /// Some dice of a sort, whose marks the facts no longer count as far as they have been levelled.
    pub fn lot(&mut self, Levelled { sort, taken }: &Levelled, dice: usize) -> Lot {
        for (fact, taken) in self.facts.iter_mut().zip(taken.iter()) {
            fact.iter_mut().for_each(|fact| fact.sum -= taken * dice as i64);
        }
        Lot { sort: *sort, dice }
    }
}

impl Sorter {
    pub(super) fn known_at(&mut self, id: KnownId, work: &mut Work) -> Result<Known, Snag> {
        if self.known.is_empty() {
            let lots = self.first_lots(work)?;
            self.intern(Known { lots, ..Known::default() }, work)?;
        }
        Ok(self.known[id as usize].clone())
    }

    fn first_lots(&mut self, work: &mut Work) -> Result<Vec<Lot>, Snag> {
        let mut all = Vec::new();
        match self.sorts.stock.clone() {
            Stock::Dice(dice) => {
                for term in dice.terms(None) {
                    all.extend(dice.lots(term, work)?.into_iter().map(|alike| (term, alike)));
                }
            }
            Stock::Cards { left, count, .. } => {
                let cards = (0..).zip(left.iter()).filter(|(_, copies)| **copies > 0);
                let ways =
                    cards.map(|(card, copies)| (vec![Face::Number(card)], f64::from(*copies)));
                all.push((0, Alike { copies: count, ways: ways.collect(), cut: 0.0 }));
            }
        }
        let lot = |(term, alike): (usize, Alike)| {
            Ok(Lot { dice: alike.copies, sort: self.sorts.thrown(term, alike, work)? })
        };
        all.into_iter().map(lot).collect()
    }

    /// Puts what is known in its simplest form, so that states which are alike get one number.
    pub(super) fn intern(&mut self, mut known: Known, work: &mut Work) -> Result<KnownId, Snag> {
        known.lots.retain(|lot| lot.dice > 0 || !self.sorts.recall.everything);
        self.blur(&mut known.lots, work)?;
        known.lots.sort_unstable();
        known.lots.dedup_by(|later, earlier| {
            earlier.dice += if later.sort == earlier.sort { later.dice } else { 0 };
            later.sort == earlier.sort
        });
        for (at, fact) in known.facts.iter_mut().enumerate() {
            fact.take_if(|_| !known.lots.iter().any(|lot| self.sorts.bears_on(lot.sort, at)));
        }
        while known.facts.pop_if(|last| last.is_none()).is_some() {}
        let bytes = 100 + size_of_val(&known.lots[..]) + size_of_val(&known.facts[..]);
        let (id, is_new) = self.known.insert_full(known);
        if is_new {
            self.sorts.hold(bytes, work)?
        } else {
            work.spend(bytes as u64)?
        }
        Ok(id as KnownId)
    }

    /// Joins the lots of each term that have had their turn.
    fn blur(&mut self, lots: &mut Vec<Lot>, work: &mut Work) -> Result<(), Snag> {
        let mut at = 0;
        while let Some(&Lot { sort, dice }) = lots.get(at) {
            work.spend(5 * at as u64)?;
            let may_join = |other: SortId| self.sorts.may_blur(sort, other);
            match lots[..at].iter().position(|earlier| may_join(earlier.sort)) {
                Some(earlier) => {
                    let Lot { sort: other, dice: more } = lots[earlier];
                    lots[earlier] =
                        Lot { sort: self.sorts.blurred(other, sort, work)?, dice: dice + more };
                    lots.swap_remove(at);
                }
                None => at += 1,
            }
        }
        Ok(())
    }
}
