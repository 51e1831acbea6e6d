//! What an open pool is made of.

use std::sync::Arc;

use crate::dice::PoolDice;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(in crate::symbolic) enum PoolSource {
    Dice(PoolDice),
    /// A hand from so many copies of each card. It is a pool of one term whose faces are the
    /// cards' positions, but in which no card comes twice.
    Cards {
        deck: usize,
        left: Arc<[u32]>,
        count: usize,
    },
}

impl PoolSource {
    pub fn is_in(&self, term: usize, part: Option<usize>) -> bool {
        self.dice().is_none_or(|dice| dice.is_in(term, part))
    }

    pub fn dice(&self) -> Option<&PoolDice> {
        if let Self::Dice(dice) = self { Some(dice) } else { None }
    }

    pub fn is_cards(&self) -> bool {
        self.dice().is_none()
    }
}
