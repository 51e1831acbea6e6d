//! Cards in fields. A card is in one place: in its deck, in a field, or else among the discards.
//!
//! A card that a field holds is out of its deck however it came there, so a sample needs no bookkeeping.

use std::collections::BTreeSet;

use crate::problem::Problem;
use crate::ruleset::{Deck, Field, Ruleset, Start};
use crate::world::{Kind, Owner, Value, World};

/// A field with some of a deck's cards in it.
pub(crate) struct Holding<'a> {
    pub owner: Owner,
    pub field: &'a Field,
    pub value: Value,
}

impl Field {
    /// The cards that it holds, given what is stored. A derived field only shows cards that are somewhere else.
    pub fn contents(&self, stored: Option<Value>) -> Option<Value> {
        match &self.start {
            Start::Derived(_) => None,
            Start::Initial(_) => stored,
            Start::Default(usual) => stored.or_else(|| Some(usual.clone())),
        }
    }
}

impl Holding<'_> {
    /// Takes out the deck's cards for which `goes` is true, and says whether there were any.
    pub fn give_up(&mut self, deck: &Deck, mut goes: impl FnMut(usize) -> bool) -> bool {
        let mut stays = |card: &Value| !deck.cards_in(card).any(&mut goes);
        let rest = match &self.value {
            Value::List(cards) => {
                Value::List(cards.iter().filter(|it| stays(it)).cloned().collect())
            }
            card if stays(card) => return false,
            _ => Kind::Text.empty(),
        };
        std::mem::replace(&mut self.value, rest) != self.value
    }
}

impl Deck {
    /// How many copies of each card some fields have between them.
    pub fn held(&self, holdings: &[Holding<'_>]) -> Vec<u32> {
        self.count_in(holdings.iter().map(|holding| &holding.value))
    }

    /// Fails if these fields hold more copies of a card than there are.
    pub fn check_copies(&self, holdings: &[Holding<'_>]) -> Result<(), Problem> {
        let mut left = self.whole();
        for Holding { owner, field, value } in holdings {
            for card in self.cards_in(value) {
                left[card] = left[card].checked_sub(1).ok_or_else(|| {
                    let (name, card) = (&field.name, &self.card(card).name);
                    Problem::new(format!("`{owner}.{name}` cannot hold the card `{card}`: each copy is held already"))
                        .with_help("a card is in one place; to keep only a note of it, use a `text` or `list` field")
                })?;
            }
        }
        Ok(())
    }

    /// Where the holdings from `first_given` on have a card of which more than `most` are held, takes
    /// it from the earliest that `may_lose` it. Gives the positions of those that have changed.
    pub fn settle(
        &self,
        holdings: &mut [Holding<'_>],
        first_given: usize,
        most: &[u32],
        may_lose: impl Fn(&Holding<'_>) -> bool,
    ) -> Vec<usize> {
        let counts = self.held(holdings).into_iter().zip(self.held(&holdings[first_given..]));
        let mut spare: Vec<u32> = (counts.zip(most))
            .map(|((held, given), most)| held.saturating_sub(*most).min(given))
            .collect();
        let mut is_spare =
            |card: usize| spare[card].checked_sub(1).inspect(|it| spare[card] = *it).is_some();
        (0..holdings.len())
            .filter(|at| may_lose(&holdings[*at]) && holdings[*at].give_up(self, &mut is_spare))
            .collect()
    }
}

/// `stored` reads a field of the world.
pub(crate) fn find_holdings<'a>(
    ruleset: &'a Ruleset,
    deck: &Deck,
    world: &World,
    stored: impl Fn(&Owner, &Field) -> Option<Value>,
) -> Vec<Holding<'a>> {
    let mut holdings = Vec::new();
    for (fields, is_shared) in [(&ruleset.fields, false), (&ruleset.shared, true)] {
        for field in fields.iter().filter(|field| field.form.holds_cards_of(deck)) {
            for owner in world.owners().filter(|owner| (*owner == Owner::Game) == is_shared) {
                let value = field.contents(stored(&owner, field));
                let value = value.filter(|value| deck.cards_in(value).next().is_some());
                holdings.extend(value.map(|value| Holding { owner, field, value }));
            }
        }
    }
    holdings
}

/// Takes the cards that some newcomers hold from wherever else they are. If they hold more
/// copies than there are, they keep them, and that is the error.
pub(crate) fn take_held_cards(
    ruleset: &Ruleset,
    world: &mut World,
    takers: &BTreeSet<Owner>,
) -> Result<(), Problem> {
    let mut checked = Ok(());
    for deck in ruleset.decks.iter() {
        let mut holdings =
            find_holdings(ruleset, deck, world, |owner, field| world.get(owner, field.id).cloned());
        holdings.sort_by_key(|holding| takers.contains(&holding.owner));
        let first_given = holdings.partition_point(|holding| !takers.contains(&holding.owner));
        checked = checked.and(deck.check_copies(&holdings[first_given..]));
        let changed = deck.settle(&mut holdings, first_given, &deck.whole(), |_| true);
        for at in changed.into_iter().filter(|at| *at < first_given) {
            let Holding { owner, field, value } = &holdings[at];
            world.put(owner, field.id, field.stored(value.clone()));
        }
        let (id, held) = (ruleset.deck_field(deck).id, deck.held(&holdings));
        if let Some(drawn) = deck.counting_as_drawn(world.get(&Owner::Game, id), &held) {
            world.put(&Owner::Game, id, Some(drawn));
        }
    }
    checked
}
