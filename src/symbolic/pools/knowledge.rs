//! All that is known of an open pool, in its simplest form.

use super::die_classes::{ClassId, Levelled};
use super::error::PoolError;
use super::joint::Lot;
use super::model::PoolModel;
use super::source::PoolSource;
use crate::dice::{Alike, Face, Work};

/// A position among a model's states. What is known before any question is number 0.
pub(crate) type KnowledgeId = u32;

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct PoolKnowledge {
    /// Where faces are merged, a lot with no dice is kept, so that all ways through a script merge the same ones.
    pub lots: Vec<Lot>,
    pub facts: Vec<Option<Fact>>,
    pub last_layer: u32,
    /// Whether a single face is counted class by class. That branches more, and leaves no fact.
    pub is_in_loop: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Fact {
    /// Of every die's mark for it.
    pub sum: i64,
    pub is_of_one_face: bool,
}

impl PoolKnowledge {
    /// A position for a new fact.
    pub fn vacancy(&self) -> usize {
        self.facts.iter().position(Option::is_none).unwrap_or(self.facts.len())
    }

    pub fn sum(&self, fact: usize) -> i64 {
        self.facts.get(fact).copied().flatten().map_or(0, |fact| fact.sum)
    }

    /// Some dice of a class, whose marks the facts no longer count as far as they have been levelled.
    pub fn lot(&mut self, Levelled { class, taken }: &Levelled, dice: usize) -> Lot {
        for (fact, taken) in self.facts.iter_mut().zip(taken.iter()) {
            fact.iter_mut().for_each(|fact| fact.sum -= taken * dice as i64);
        }
        Lot { class: *class, dice }
    }
}

impl PoolModel {
    pub(super) fn known_at(
        &mut self,
        id: KnowledgeId,
        work: &mut Work,
    ) -> Result<PoolKnowledge, PoolError> {
        if self.known.is_empty() {
            let lots = self.first_lots(work)?;
            self.intern(PoolKnowledge { lots, ..PoolKnowledge::default() }, work)?;
        }
        Ok(self.known[id as usize].clone())
    }

    fn first_lots(&mut self, work: &mut Work) -> Result<Vec<Lot>, PoolError> {
        let mut all = Vec::new();
        match self.classes.source.clone() {
            PoolSource::Dice(dice) => {
                for term in dice.terms(None) {
                    all.extend(dice.lots(term, work)?.into_iter().map(|alike| (term, alike)));
                }
            }
            PoolSource::Cards { left, count, .. } => {
                let cards = (0..).zip(left.iter()).filter(|(_, copies)| **copies > 0);
                let ways =
                    cards.map(|(card, copies)| (vec![Face::Number(card)], f64::from(*copies)));
                all.push((0, Alike { copies: count, ways: ways.collect(), cut: 0.0 }));
            }
        }
        let lot = |(term, alike): (usize, Alike)| {
            Ok(Lot { dice: alike.copies, class: self.classes.thrown(term, alike, work)? })
        };
        all.into_iter().map(lot).collect()
    }

    /// Puts what is known in its simplest form, so that states which are alike get one number.
    pub(super) fn intern(
        &mut self,
        mut known: PoolKnowledge,
        work: &mut Work,
    ) -> Result<KnowledgeId, PoolError> {
        known.lots.retain(|lot| lot.dice > 0 || !self.classes.abstraction.everything);
        self.merge(&mut known.lots, work)?;
        known.lots.sort_unstable();
        known.lots.dedup_by(|later, earlier| {
            earlier.dice += if later.class == earlier.class { later.dice } else { 0 };
            later.class == earlier.class
        });
        for (at, fact) in known.facts.iter_mut().enumerate() {
            fact.take_if(|_| !known.lots.iter().any(|lot| self.classes.bears_on(lot.class, at)));
        }
        while known.facts.pop_if(|last| last.is_none()).is_some() {}
        let bytes = 100 + size_of_val(&known.lots[..]) + size_of_val(&known.facts[..]);
        let (id, is_new) = self.known.insert_full(known);
        if is_new {
            self.classes.hold(bytes, work)?
        } else {
            work.spend(bytes as u64)?
        }
        Ok(id as KnowledgeId)
    }

    /// Joins the lots of each term that have had their turn.
    fn merge(&mut self, lots: &mut Vec<Lot>, work: &mut Work) -> Result<(), PoolError> {
        let mut at = 0;
        while let Some(&Lot { class, dice }) = lots.get(at) {
            work.spend(5 * at as u64)?;
            let may_join = |other: ClassId| self.classes.may_merge(class, other);
            match lots[..at].iter().position(|earlier| may_join(earlier.class)) {
                Some(earlier) => {
                    let Lot { class: other, dice: more } = lots[earlier];
                    lots[earlier] =
                        Lot { class: self.classes.merged(other, class, work)?, dice: dice + more };
                    lots.swap_remove(at);
                }
                None => at += 1,
            }
        }
        Ok(())
    }
}
