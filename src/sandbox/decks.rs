//! Taking cards from a deck, and putting them back.

use std::sync::Arc;

use super::calls::TYPED_TITLE;
use super::event::{Dealt, Event};
use super::opaque::OpenHand;
use super::run::Run;
use crate::chance::{Exposure, Pile, Purpose};
use crate::problem::Problem;
use crate::ruleset::{Deck, Field};
use crate::world::{Name, Owner, Value};

impl<'a> Run<'a> {
    fn deck(self, position: usize) -> (&'a Deck, &'a Field) {
        let deck = &self.ruleset().decks[position];
        (
            deck,
            self.ruleset()
                .shared
                .get(&deck.name)
                .expect("a deck that has loaded is a shared field"),
        )
    }

    /// A hand whose cards are left open, if odds are being worked out and can make do with that.
    pub(super) fn deal_open(
        self,
        position: usize,
        count: i64,
    ) -> Result<Option<OpenHand>, Problem> {
        let (deck, field) = self.deck(position);
        let stored = self.scene().stored(&Owner::Game, field.id);
        let mut left = deck.left(stored.as_ref());
        let is_enough = (2..=left.iter().sum::<u32>().into()).contains(&count);
        if !is_enough || Deck::is_open(stored.as_ref()) || self.host.calls.is_in_formula() {
            return Ok(None);
        }
        let pile = Pile {
            deck: position,
            name: &deck.name,
            left: &left,
            find: &|typed| deck.find(typed),
            exposure: Exposure::FirstHand,
        };
        let Some(open) =
            self.host.staging.with_chance(|chance| Ok(chance.deal_open(&pile, count as usize)))?
        else {
            return Ok(None);
        };
        self.host.staging.count_roll()?;
        let mut wanted = count as u32;
        for copies in &mut left {
            (*copies, wanted) = (copies.saturating_sub(wanted), wanted.saturating_sub(*copies));
        }
        self.scene().store(&Owner::Game, field, deck.stored(&left).map(Deck::opened));
        Ok(Some(OpenHand { open, deck: position, size: count }))
    }

    /// Takes cards from the deck at this position, and gives their own positions in it, in order.
    pub fn deal(self, position: usize, count: i64) -> Result<Vec<usize>, Problem> {
        self.host.calls.forbid_in_formula("draw cards")?;
        self.tick()?;
        self.host.staging.count_roll()?;
        let (deck, field) = self.deck(position);
        let count = usize::try_from(count)
            .map_err(|_| Problem::new(format!("cannot deal {count} cards")))?;
        let stored = self.scene().stored(&Owner::Game, field.id);
        let mut left = deck.left(stored.as_ref());
        let (size, whole) = (left.iter().sum::<u32>() as usize, deck.whole());
        self.charge(100 + 20 * (left.len() * count.clamp(1, 100)) as u64);
        // What a shuffle would bring back: all that is out, but for the cards that fields hold.
        let held = if count > size && deck.reshuffles { self.held(deck)? } else { whole.clone() };
        let discards = whole
            .iter()
            .zip(&left)
            .zip(&held)
            .map(|((all, left), held)| (all - left).saturating_sub(*held));
        let discards: Vec<u32> = discards.collect();
        let available = size + discards.iter().sum::<u32>() as usize;
        if count > available && !(Deck::is_open(stored.as_ref()) && deck.reshuffles) {
            return Err(Problem::refusal(match available {
                0 => format!("The deck {} is empty.", deck.name),
                1 => format!("The deck {} has only 1 card left.", deck.name),
                _ => format!("The deck {} has only {available} cards left.", deck.name),
            }));
        }
        let exposure = match count {
            _ if Deck::is_open(stored.as_ref()) => Exposure::AfterOpenHand,
            _ if count > size && held.iter().any(|held| *held > 0) => Exposure::Names,
            0 | 1 => Exposure::Card,
            _ if left == whole => Exposure::FirstHand,
            _ => Exposure::LaterHand,
        };
        let (who, what) = (self.host.calls.actor(), self.roll_title(None));
        let what = if &*what == TYPED_TITLE { "Draw".into() } else { what };
        let purpose = Purpose { who: who.as_ref().map(Name::as_str), what: &what, bonus: 0 };
        let take = |left: &[u32], count| {
            let pile = Pile {
                deck: position,
                name: &deck.name,
                left,
                find: &|typed| deck.find(typed),
                exposure,
            };
            self.host.staging.with_chance(|chance| match count {
                0 => Ok(Vec::new()),
                _ => self.host.budget.excused(|| chance.deal(&pile, count, purpose)),
            })
        };
        let mut cards = take(&left, count.min(size))?;
        if count > size {
            left = discards;
            let rest = take(&left, count - size)?;
            rest.iter().for_each(|card| left[*card] -= 1);
            cards.extend(rest);
            cards.sort_unstable();
            self.host.staging.show(|| Event::Shuffled(Arc::clone(&deck.name)));
        } else {
            cards.iter().for_each(|card| left[*card] -= 1);
        }
        if count > 0 {
            self.scene().store(&Owner::Game, field, deck.stored(&left));
            let names = || cards.iter().map(|card| Arc::clone(&deck.card(*card).name)).collect();
            self.host.staging.show(|| {
                Event::Dealt(Dealt { who, what, deck: Arc::clone(&deck.name), cards: names() })
            });
        }
        Ok(cards)
    }

    /// How many copies of each of a deck's cards are in fields whose type is `card` or `cards`.
    fn held(self, deck: &Deck) -> Result<Vec<u32>, Problem> {
        let mut held = vec![0; deck.cards.len()];
        for owner in self.world().owners() {
            self.tick()?;
            for field in self
                .ruleset()
                .fields_of(&owner)
                .iter()
                .filter(|field| field.form.holds_cards_of(deck))
            {
                let value = if field.follows_others() {
                    Value::Nothing
                } else {
                    self.fields().base(&owner, field)?
                };
                let cards = if let Value::List(cards) = &value {
                    cards
                } else {
                    std::slice::from_ref(&value)
                };
                let positions = cards.iter().filter_map(|card| {
                    if let Value::Text(name) = card { deck.cards.position(name) } else { None }
                });
                positions.for_each(|position| held[position] += 1);
            }
        }
        Ok(held)
    }

    pub(super) fn shuffle(self, position: usize) -> Result<(), Problem> {
        self.host.calls.forbid_in_formula("shuffle a deck")?;
        let (deck, field) = self.deck(position);
        self.host.staging.count_line(&deck.name)?;
        self.host.staging.show(|| Event::Shuffled(Arc::clone(&deck.name)));
        self.fields().unset(&Owner::Game, field)
    }
}
