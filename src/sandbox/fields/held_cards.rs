//! Keeps each card in one place while scripts run.
//!
//! A script may have a card in two fields as it moves it, so doubles are settled only before hooks hear of them.

use std::collections::BTreeSet;
use std::hash::Hash;
use std::sync::Arc;

use super::reading::Fields;
use crate::chance::CardNeed;
use crate::problem::Problem;
use crate::ruleset::{Deck, Field, Holding};
use crate::sandbox::event::{Event, Shuffled};
use crate::world::{FieldId, Owner, Slot, Value};

/// The work of looking in one field.
const LOOK_WORK: u64 = 100;

/// A field, as a place for the cards of one deck.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct CardPlace {
    deck: usize,
    owner: Owner,
    field: FieldId,
}

/// What scripts have done with cards since doubles were last settled.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct CardMoves {
    /// The latest last.
    receivers: Vec<CardPlace>,
    /// Those that have been read since they were last changed, and so may be where a card has come from.
    sources: BTreeSet<CardPlace>,
}

impl CardMoves {
    fn has_begun(&self, deck: usize) -> bool {
        self.receivers.iter().any(|it| it.deck == deck)
    }
}

impl<'a> Fields<'a> {
    /// What the world stores of the cards that have been drawn.
    pub fn drawn(self, deck: &Deck) -> Option<Value> {
        self.scene.stored(&Owner::Game, self.ruleset.deck_field(deck).id)
    }

    pub fn set_drawn(self, deck: &Deck, drawn: Option<Value>) {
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

    /// How many copies of each of a deck's cards are in fields. One that is being passed on counts once.
    pub fn held(self, deck: &Deck) -> Vec<u32> {
        let position = self.ruleset.decks.position(&deck.name).unwrap_or_default();
        let moves = &self.scene.past.borrow().card_moves;
        deck.held(&if moves.has_begun(position) && !moves.sources.is_empty() {
            self.settled(position, moves).0
        } else {
            self.holdings(deck)
        })
    }

    /// The fields that hold a deck's cards once each has only those that it keeps, and the positions of any that lose some.
    fn settled(self, position: usize, moves: &CardMoves) -> (Vec<Holding<'a>>, Vec<usize>) {
        let deck = &self.ruleset.decks[position];
        let place = |it: &Holding<'_>| CardPlace {
            deck: position,
            owner: it.owner.clone(),
            field: it.field.id,
        };
        let turn = |holding: &Holding<'_>| {
            let place = place(holding);
            moves.receivers.iter().position(|it| *it == place)
        };
        let mut holdings = self.holdings(deck);
        holdings.sort_by_cached_key(turn);
        let first_given = holdings.partition_point(|holding| turn(holding).is_none());
        let left = deck.left(self.drawn(deck).as_ref(), &[]);
        let drawn: Vec<u32> = deck.whole().iter().zip(left).map(|(all, left)| all - left).collect();
        let is_source = |holding: &Holding<'_>| moves.sources.contains(&place(holding));
        let mut changed = deck.settle(&mut holdings, first_given, &drawn, is_source);
        changed.extend(deck.settle(&mut holdings, first_given, &deck.whole(), |_| true));
        (holdings, changed)
    }

    /// Notes that a script has read a field. Only where there are copies is there any doubt where a card is from.
    pub fn after_looking(self, owner: &Owner, field: &Field, value: &Value) {
        for (position, deck) in self.ruleset.decks.iter().enumerate() {
            let has_copies = deck.cards_in(value).any(|card| deck.cards[card].1 > 1);
            if has_copies && field.form.holds_cards_of(deck) && !self.calls.is_in_formula() {
                let place = CardPlace { deck: position, owner: owner.clone(), field: field.id };
                self.scene.past.borrow_mut().card_moves.sources.insert(place);
            }
        }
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
                self.stage.need_cards(position, need)?;
            }
            if field.is_unseen && new.iter().zip(&old).any(|(new, old)| new < old) {
                let (id, slot) =
                    (self.ruleset.deck_field(deck).id, Slot::Field(owner.clone(), field.id));
                self.scene.traced(|trace| _ = trace.unseen_discards.entry(id).or_insert(slot));
            }
            if new == old {
                continue;
            } else if !self.scene.past.borrow().card_moves.has_begun(position) {
                self.count_as_drawn(deck, &self.held(deck));
            }
            let place = CardPlace { deck: position, owner: owner.clone(), field: field.id };
            let CardMoves { receivers, sources } = &mut self.scene.past.borrow_mut().card_moves;
            sources.remove(&place);
            if gains {
                receivers.retain(|other| *other != place);
                receivers.push(place);
            }
        }
        Ok(())
    }

    /// Takes each card that a field has been given from wherever else it was. The last to be given it keeps it.
    pub fn settle_cards(self) -> Result<(), Problem> {
        let moves = std::mem::take(&mut self.scene.past.borrow_mut().card_moves);
        for (position, deck) in
            self.ruleset.decks.iter().enumerate().filter(|(at, _)| moves.has_begun(*at))
        {
            let is_given = |it: &Holding<'_>| {
                moves
                    .receivers
                    .iter()
                    .any(|place| place.owner == it.owner && place.field == it.field.id)
            };
            self.holdings(deck)
                .into_iter()
                .filter(is_given)
                .try_for_each(|own| deck.check_copies(&[own]))?;
            let (holdings, changed) = self.settled(position, &moves);
            changed.into_iter().for_each(|at| self.store_holding(&holdings[at]));
            self.count_as_drawn(deck, &deck.held(&holdings));
        }
        Ok(())
    }

    /// Puts every card back in the deck, those in fields too.
    pub fn shuffle(self, deck: &Deck) -> Result<(), Problem> {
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
    pub fn reshuffle(self, deck: &Deck, what: Shuffled) -> Result<(), Problem> {
        self.calls.forbid_in_formula("shuffle a deck")?;
        self.stage.count_line(&deck.name)?;
        self.stage.show(|| Event::Shuffled(Arc::clone(&deck.name), what));
        self.set_drawn(deck, deck.counting_as_drawn(None, &self.held(deck)));
        Ok(())
    }
}
