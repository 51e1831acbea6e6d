//! Cards in odds. One card stands for all that nothing has told it from, so a deck asked only
//! about suits has four kinds of card. The VM keeps scripts from seeing the difference.

use std::hash::Hash;
use std::rc::Rc;

use super::chance::SymbolicChance;
use super::hands::Stack;
use super::pools::PoolSource;
use super::throw::{PoolState, ThrownDice};
use crate::chance::{ChanceError, Exposure, OpenPool, Pile, deal_from};
use crate::dice::Expression;
use crate::residual::{fraction_of_seed, place_among};

impl SymbolicChance {
    pub(super) fn deal_stand_ins(
        &mut self,
        pile: &Pile<'_>,
        count: usize,
    ) -> Result<Vec<usize>, ChanceError> {
        if pile.exposure == Exposure::AfterOpenHand {
            return Err(self.refine(|abstraction| abstraction.close_hands(Some(pile.deck))));
        } else if self.is_sampling && count == 1 {
            let left = pile.left.iter().copied().map(i64::from);
            return Ok(vec![place_among(left, fraction_of_seed(self.seed()?).into())]);
        } else if self.is_sampling || self.has_left_trail() {
            return Ok(deal_from(pile, count, &mut self.seeded()?));
        }
        let deck_view = self.abstraction.of_deck(pile.deck, pile.left.len()).clone();
        let in_order = deck_view.is_ordered && pile.exposure != Exposure::Card;
        // Where a stand-in lay in the deck says nothing of where the real card did.
        let needs_names = pile.exposure == Exposure::Names
            || in_order && pile.exposure == Exposure::LaterHand && !deck_view.is_grouped();
        if needs_names && !deck_view.is_named() {
            return Err(self.refine(|abstraction| _ = abstraction.name_cards(Some(pile.deck))));
        }
        let mut stacks: Vec<Stack> =
            deck_view.twins.iter().copied().zip(pile.left.iter().map(|it| *it as usize)).collect();
        stacks.retain(|(_, size)| *size > 0);
        if !in_order {
            stacks.sort_by_key(|(look, _)| *look);
        }
        stacks.dedup_by(|later, earlier| {
            earlier.1 += if later.0 == earlier.0 { later.1 } else { 0 };
            later.0 == earlier.0
        });
        let hands = self.cache.hands(stacks, count)?;
        let hand = &hands.hands[self.answer(Rc::clone(&hands.fork))? as usize];
        let (mut left, mut cards) = (pile.left.to_vec(), Vec::with_capacity(count));
        for &(look, size) in hand {
            let mut wanted = size;
            for card in (look..left.len()).filter(|card| deck_view.twins[*card] == look) {
                let taken = wanted.min(left[card] as usize);
                cards.extend(std::iter::repeat_n(card, taken));
                (left[card], wanted) = (left[card] - taken as u32, wanted - taken);
            }
        }
        Ok(cards)
    }

    /// A hand that is only counted, and that nothing is drawn after, need never be given cards at all.
    pub(super) fn open_hand(&mut self, pile: &Pile<'_>, count: usize) -> Option<OpenPool> {
        let is_open = !self.abstraction.names_cards
            && self.abstraction.of_deck(pile.deck, pile.left.len()).deals_open;
        let source = is_open.then(|| PoolSource::Cards {
            deck: pile.deck,
            left: pile.left.into(),
            count,
        })?;
        let model = self.cache.model(&source, || self.abstraction.of_pool(&source))?;
        self.new_throws += 1;
        self.has_open_hands = true;
        let throw = self.new_throw(ThrownDice::of(&Expression::nothing()));
        let pool = OpenPool { throw: throw.number(), layer: 0, part: None };
        self.set_pool_state(pool, PoolState::Weighed { model, known: 0 }).ok().map(|()| pool)
    }

    /// For each card that was dealt, the one that stands for it if others look the same. Says too
    /// whether their order is the true one.
    pub fn stand_ins(
        &mut self,
        deck: usize,
        size: usize,
        cards: &[usize],
    ) -> (Vec<Option<usize>>, bool) {
        let deck_view = self.abstraction.of_deck(deck, size);
        let stand_in = |card: &usize| {
            let twin = deck_view.twins[*card];
            deck_view.twins[twin + 1..].contains(&twin).then_some(twin)
        };
        (
            cards.iter().map(stand_in).collect(),
            cards.len() < 2 || deck_view.is_ordered || deck_view.is_grouped(),
        )
    }

    /// Fails unless all cards that stand for each other look the same in one respect.
    pub fn require_apart<T: Hash + Eq>(
        &mut self,
        deck: usize,
        looks: Vec<T>,
    ) -> Result<(), ChanceError> {
        if self.abstraction.of_deck(deck, looks.len()).is_named() {
            return Ok(());
        }
        let mut finer = self.abstraction.clone();
        match finer.tell_apart(deck, looks) {
            true => Err(self.refine(|abstraction| *abstraction = finer)),
            false => Ok(()),
        }
    }
}
