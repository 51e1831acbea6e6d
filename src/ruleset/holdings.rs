//! Cards that come with a character, and not from a draw. Each must still be in one place.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::deck::Deck;
use super::field::Field;
use super::form::Form;
use super::model::Ruleset;
use crate::problem::Problem;
use crate::world::{Owner, Value, World};

/// The copies of a deck's cards that nobody has yet been found to hold.
struct Unclaimed<'a> {
    deck: &'a Deck,
    field: &'a Field,
    left: Vec<u32>,
    discards: Vec<u32>,
}

impl Ruleset {
    /// Takes the cards that `takers` hold from the discards, the decks, or else from other holders.
    /// If they hold more copies than there are, all else is done, and that is the error.
    pub fn take_held_cards(
        &self,
        world: &mut World,
        takers: &BTreeSet<Owner>,
    ) -> Result<(), Problem> {
        let mut piles: Vec<Unclaimed<'_>> =
            self.decks.iter().filter_map(|deck| self.unclaimed(deck, world)).collect();
        if piles.is_empty() {
            return Ok(());
        }
        let mut hands = Vec::new();
        for owner in world.owners() {
            for (id, value) in world.stored(&owner).into_iter().flat_map(|it| it.iter()) {
                let field = &self.fields_of(&owner)[id];
                if matches!(field.form, Form::Cards(..)) && !field.follows_others() {
                    hands.push((owner.clone(), field, value.clone()));
                }
            }
        }
        // A field that names no deck can make do with a copy from any.
        hands.sort_by_key(|(owner, field, _)| {
            (!takers.contains(owner), matches!(field.form, Form::Cards(_, None)))
        });
        let (mut taken, mut surplus) = (BTreeSet::new(), None);
        for (owner, field, hand) in hands {
            let rest = retain_cards(&hand, |card| {
                let is_found = claim(&mut piles, field, card);
                if takers.contains(&owner) {
                    taken.insert(Arc::clone(card));
                    surplus = surplus.take().or_else(|| (!is_found).then(|| too_few(&owner, card)));
                    return true;
                }
                is_found || !taken.contains(card)
            });
            if rest != hand {
                world.put(&owner, field.id, field.stored(rest));
            }
        }
        for Unclaimed { deck, field, left, .. } in piles {
            if left != deck.left(world.get(&Owner::Game, field.id)) {
                world.put(&Owner::Game, field.id, deck.stored(&left));
            }
        }
        surplus.map_or(Ok(()), Err)
    }

    fn unclaimed<'a>(&'a self, deck: &'a Deck, world: &World) -> Option<Unclaimed<'a>> {
        let field = self.shared.get(&deck.name)?;
        let left = deck.left(world.get(&Owner::Game, field.id));
        let discards = deck.whole().iter().zip(&left).map(|(all, left)| all - left).collect();
        Some(Unclaimed { deck, field, left, discards })
    }
}

/// Whether there is a copy of a card for a field to hold. One that no deck has needs none.
fn claim(piles: &mut [Unclaimed<'_>], field: &Field, card: &str) -> bool {
    let (mut discards, mut left) = (Vec::new(), Vec::new());
    for pile in piles.iter_mut().filter(|pile| field.form.holds_cards_of(pile.deck)) {
        if let Some(position) = pile.deck.cards.position(card) {
            discards.push(&mut pile.discards[position]);
            left.push(&mut pile.left[position]);
        }
    }
    let is_unknown = left.is_empty();
    let free = discards.into_iter().chain(left).find(|copies| **copies > 0);
    free.map(|copies| *copies -= 1).is_some() || is_unknown
}

fn retain_cards(hand: &Value, mut keeps: impl FnMut(&Arc<str>) -> bool) -> Value {
    let mut stays = |card: &Value| !matches!(card, Value::Text(name) if !keeps(name));
    match hand {
        Value::List(cards) => Value::List(cards.iter().filter(|it| stays(it)).cloned().collect()),
        card if stays(card) => card.clone(),
        _ => Value::text(""),
    }
}

fn too_few(owner: &Owner, card: &str) -> Problem {
    Problem::new(format!("{owner} cannot hold the card `{card}`: each copy is held already"))
        .with_help("a card is in one place, so give it to just one of them")
}
