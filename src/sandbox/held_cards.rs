//! Keeps each card in one place while scripts run.
//!
//! A script may have a card in two fields as it moves it, so doubles are settled only before hooks hear of them.

use std::sync::Arc;

use super::event::{Event, Shuffled};
use super::fields::Fields;
use crate::chance::CardNeed;
use crate::problem::Problem;
use crate::ruleset::{Deck, Field, Holding};
use crate::world::{FieldId, Owner, Value};

/// The work of looking in one field.
const LOOK_WORK: u64 = 100;

/// A field that has been given cards since doubles were last settled.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Receiver {
    deck: usize,
    owner: Owner,
    field: FieldId,
}

impl<'a> Fields<'a> {
    /// What the world stores of the cards that have been drawn.
    pub(super) fn drawn(self, deck: &Deck) -> Option<Value> {
        self.scene.stored(&Owner::Game, self.ruleset.deck_field(deck).id)
    }

    pub(super) fn set_drawn(self, deck: &Deck, drawn: Option<Value>) {
        self.scene.store(&Owner::Game, self.ruleset.deck_field(deck), drawn);
    }

    fn holdings(self, deck: &Deck) -> Vec<Holding<'a>> {
        self.ruleset.holdings(deck, &self.scene.world.borrow(), |owner, field| {
            self.budget.charge(LOOK_WORK);
            self.scene.stored(owner, field.id)
        })
    }

    fn store_holding(self, Holding { owner, field, value }: &Holding<'_>) {
        self.scene.store(owner, field, Some(value.clone()));
    }

    /// How many copies of each of a deck's cards are in fields.
    pub(super) fn held(self, deck: &Deck) -> Vec<u32> {
        deck.held(&self.holdings(deck))
    }

    /// How many copies of each card can still be drawn.
    pub fn cards_left(self, deck: &Deck) -> Vec<u32> {
        deck.left(self.drawn(deck).as_ref(), &self.held(deck))
    }

    fn count_as_drawn(self, deck: &Deck, held: &[u32]) {
        if let Some(drawn) = deck.counting_as_drawn(self.drawn(deck).as_ref(), held) {
            self.set_drawn(deck, Some(drawn));
        }
    }

    /// Readies the decks for a write to a field that holds cards.
    pub(super) fn before_holding(
        self,
        owner: &Owner,
        field: &Field,
        value: Option<&Value>,
    ) -> Result<(), Problem> {
        let values =
            [self.scene.stored(owner, field.id), value.cloned()].map(|it| field.contents(it));
        let decks = self.ruleset.decks.iter().enumerate();
        for (position, deck) in decks.filter(|(_, deck)| field.form.holds_cards_of(deck)) {
            let [old, new] = values.each_ref().map(|value| deck.count_in(value));
            let gains = new.iter().zip(&old).any(|(new, old)| new > old);
            if gains && let Some(drawn) = self.drawn(deck) {
                // Whether a new card is a discard depends on whether that very card is out.
                let sort = |card: usize| if new[card] > old[card] { card + 1 } else { 0 };
                let sorts: Vec<usize> = (0..new.len()).map(sort).collect();
                let need = if Deck::is_open(Some(&drawn)) {
                    CardNeed::Dealt
                } else {
                    CardNeed::Sorted(&sorts)
                };
                self.staging.need_cards(position, need)?;
            }
            let is_moving = self.scene.past.borrow().receivers.iter().any(|it| it.deck == position);
            if !is_moving && new != old {
                self.count_as_drawn(deck, &self.held(deck));
            }
            if gains {
                let receiver = Receiver { deck: position, owner: owner.clone(), field: field.id };
                let receivers = &mut self.scene.past.borrow_mut().receivers;
                receivers.retain(|other| *other != receiver);
                receivers.push(receiver);
            }
        }
        Ok(())
    }

    /// Takes each card that a field has been given from wherever else it was. The last to be given it keeps it.
    pub fn settle_cards(self) -> Result<(), Problem> {
        let receivers = std::mem::take(&mut self.scene.past.borrow_mut().receivers);
        let decks = self.ruleset.decks.iter().enumerate();
        for (position, deck) in decks.filter(|(at, _)| receivers.iter().any(|it| it.deck == *at)) {
            let turn = |holding: &Holding<'_>| {
                receivers.iter().position(|it| {
                    (it.deck, it.field) == (position, holding.field.id) && it.owner == holding.owner
                })
            };
            let mut holdings = self.holdings(deck);
            holdings.sort_by_cached_key(turn);
            let first_given = holdings.partition_point(|holding| turn(holding).is_none());
            holdings[first_given..].chunks(1).try_for_each(|own| deck.check_copies(own))?;
            for at in deck.settle(&mut holdings, first_given) {
                self.store_holding(&holdings[at]);
            }
            self.count_as_drawn(deck, &deck.held(&holdings));
        }
        Ok(())
    }

    /// Puts every card back in the deck, those in fields too.
    pub(super) fn shuffle(self, deck: &Deck) -> Result<(), Problem> {
        self.calls.forbid_in_formula("shuffle a deck")?;
        let mut holders = Vec::new();
        for mut holding in self.holdings(deck) {
            holding.give_up(deck, |_| true);
            self.store_holding(&holding);
            holders.push(holding.owner);
        }
        holders.sort();
        holders.dedup();
        self.reshuffle(deck, Shuffled::Everything { holders })
    }

    /// Puts back the cards that no field holds.
    pub(super) fn reshuffle(self, deck: &Deck, what: Shuffled) -> Result<(), Problem> {
        self.calls.forbid_in_formula("shuffle a deck")?;
        self.staging.count_line(&deck.name)?;
        self.staging.show(|| Event::Shuffled(Arc::clone(&deck.name), what));
        self.set_drawn(deck, deck.counting_as_drawn(None, &self.held(deck)));
        Ok(())
    }
}
