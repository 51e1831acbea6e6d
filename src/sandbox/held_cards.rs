//! Cards in fields. A card is in one place: in its deck, in a field, or else among the discards.
//!
//! A card that a field holds is out of its deck however it came there, so samples, templates and
//! loaded files need no bookkeeping. A script may have a card in two fields while it moves it, and
//! such doubles are settled before any hook hears of them.

use std::sync::Arc;

use super::event::{Event, Shuffled};
use super::fields::Fields;
use crate::chance::CardNeed;
use crate::problem::Problem;
use crate::ruleset::{Deck, Field, Start};
use crate::world::{FieldId, Kind, Owner, Value};

/// The work of looking in one field.
const LOOK_WORK: u64 = 100;

/// A field that has been given cards since doubles were last settled.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Receiver {
    deck: usize,
    owner: Owner,
    field: FieldId,
}

/// A field with some of a deck's cards in it.
struct Holding<'a> {
    owner: Owner,
    field: &'a Field,
    value: Value,
}

impl<'a> Fields<'a> {
    fn deck_field(self, deck: &Deck) -> &'a Field {
        self.ruleset.shared.get(&deck.name).expect("a deck that has loaded is a shared field")
    }

    /// What the world stores of the cards that have been drawn.
    pub(super) fn drawn(self, deck: &Deck) -> Option<Value> {
        self.scene.stored(&Owner::Game, self.deck_field(deck).id)
    }

    pub(super) fn set_drawn(self, deck: &Deck, drawn: Option<Value>) {
        self.scene.store(&Owner::Game, self.deck_field(deck), drawn);
    }

    /// A derived field only shows cards that are somewhere else.
    fn contents(self, owner: &Owner, field: &Field) -> Option<Value> {
        self.budget.charge(LOOK_WORK);
        match &field.start {
            Start::Derived(_) => None,
            Start::Initial(_) => self.scene.stored(owner, field.id),
            Start::Default(usual) => self.scene.stored(owner, field.id).or(Some(usual.clone())),
        }
    }

    fn holdings(self, deck: &Deck) -> Vec<Holding<'a>> {
        let mut holdings = Vec::new();
        for (fields, is_shared) in [(&self.ruleset.fields, false), (&self.ruleset.shared, true)] {
            for field in fields.iter().filter(|field| field.form.holds_cards_of(deck)) {
                let world = self.scene.world.borrow().clone();
                for owner in world.owners().filter(|owner| (*owner == Owner::Game) == is_shared) {
                    let value = self.contents(&owner, field);
                    let value = value.filter(|value| deck.cards_in(value).next().is_some());
                    holdings.extend(value.map(|value| Holding { owner, field, value }));
                }
            }
        }
        holdings
    }

    /// How many copies of each of a deck's cards are in fields.
    pub(super) fn held(self, deck: &Deck) -> Vec<u32> {
        deck.count_in(self.holdings(deck).iter().map(|holding| &holding.value))
    }

    /// How many copies of each card can still be drawn.
    pub fn cards_left(self, deck: &Deck) -> Vec<u32> {
        deck.left(self.drawn(deck).as_ref(), &self.held(deck))
    }

    /// Has the cards in fields count as drawn, so that one which is let go becomes a discard.
    fn count_as_drawn(self, deck: &Deck) {
        let (drawn, left) = (self.drawn(deck), self.cards_left(deck));
        if left != deck.left(drawn.as_ref(), &[]) {
            self.set_drawn(deck, deck.stored(&left));
        }
    }

    /// Readies the decks for a write to a field that holds cards.
    pub(super) fn before_holding(
        self,
        owner: &Owner,
        field: &Field,
        value: Option<&Value>,
    ) -> Result<(), Problem> {
        let usual = if let Start::Default(usual) = &field.start { Some(usual) } else { None };
        let decks = self.ruleset.decks.iter().enumerate();
        for (position, deck) in decks.filter(|(_, deck)| field.form.holds_cards_of(deck)) {
            let [old, new] = [self.contents(owner, field).as_ref(), value.or(usual)]
                .map(|value| deck.count_in(value));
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
                self.count_as_drawn(deck);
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

    /// Takes each card that a field has been given from wherever else it was.
    pub fn settle_cards(self) -> Result<(), Problem> {
        let receivers = std::mem::take(&mut self.scene.past.borrow_mut().receivers);
        let decks = self.ruleset.decks.iter().enumerate();
        for (position, deck) in decks.filter(|(at, _)| receivers.iter().any(|it| it.deck == *at)) {
            let turn = |holding: &Holding<'_>| {
                receivers.iter().position(|it| {
                    (it.deck, it.field) == (position, holding.field.id) && it.owner == holding.owner
                })
            };
            // Whoever was given a card last keeps it.
            let mut holdings = self.holdings(deck);
            holdings.sort_by_cached_key(turn);
            let given = holdings.iter().filter(|it| turn(it).is_some()).map(|it| &it.value);
            let (given, held) = (deck.count_in(given), self.held(deck));
            let mut spare: Vec<u32> = (deck.whole().into_iter().zip(held).zip(given))
                .map(|((copies, held), given)| held.saturating_sub(copies).min(given))
                .collect();
            for holding in &holdings {
                if turn(holding).is_some() {
                    holding.check_copies(deck)?;
                }
                let is_spare = |card: usize| {
                    spare[card].checked_sub(1).inspect(|fewer| spare[card] = *fewer).is_some()
                };
                self.take_from(holding, deck, is_spare);
            }
            self.count_as_drawn(deck);
        }
        Ok(())
    }

    fn take_from(self, holding: &Holding<'_>, deck: &Deck, mut goes: impl FnMut(usize) -> bool) {
        let mut stays = |card: &Value| !deck.cards_in(card).any(&mut goes);
        let rest = match &holding.value {
            Value::List(cards) => {
                Value::List(cards.iter().filter(|it| stays(it)).cloned().collect())
            }
            card if stays(card) => return,
            _ => Kind::Text.empty(),
        };
        if rest != holding.value {
            self.scene.store(&holding.owner, holding.field, Some(rest));
        }
    }

    /// Puts every card back in the deck, those in fields too.
    pub(super) fn shuffle(self, deck: &Deck) -> Result<(), Problem> {
        let holdings = self.holdings(deck);
        holdings.iter().for_each(|holding| self.take_from(holding, deck, |_| true));
        let mut holders: Vec<Owner> = holdings.into_iter().map(|holding| holding.owner).collect();
        holders.sort();
        holders.dedup();
        self.reshuffle(deck, Shuffled::Everything { holders })
    }

    /// Puts back the cards that no field holds.
    pub(super) fn reshuffle(self, deck: &Deck, what: Shuffled) -> Result<(), Problem> {
        self.calls.forbid_in_formula("shuffle a deck")?;
        self.staging.count_line(&deck.name)?;
        self.staging.show(|| Event::Shuffled(Arc::clone(&deck.name), what));
        self.set_drawn(deck, deck.stored(&deck.left(None, &self.held(deck))));
        Ok(())
    }
}

impl Holding<'_> {
    fn check_copies(&self, deck: &Deck) -> Result<(), Problem> {
        let counts = deck.count_in([&self.value]).into_iter().zip(deck.cards.iter());
        match { counts }.find(|(count, (_, copies))| count > copies) {
            Some((count, (card, copies))) => Err(Problem::new(format!(
                "`{}.{}` would hold {count} of `{}`, and the deck `{}` has {copies}",
                self.owner, self.field.name, card.name, deck.name
            ))
            .with_help(
                "a card is in one place; to keep only a note of it, use a `list` or `text` field",
            )),
            None => Ok(()),
        }
    }
}
