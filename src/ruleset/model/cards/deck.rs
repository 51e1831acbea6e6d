//! Decks. A world stores how many of each card are out, so a deck can be edited in the middle of a game.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::card::find_among;
use crate::problem::Problem;
use crate::ruleset::{Card, Named};
use crate::world::{FieldId, Owner, Slot, Value, Values};

/// The one key of a deck's stored value. It tells a reader of a characters file what the counts are.
const DRAWN: &str = "drawn";
/// Beside it, in odds alone, marks counts that are right only in their sum.
const OPEN: &str = "open";

#[derive(Debug)]
pub(crate) struct Deck {
    pub name: Arc<str>,
    /// In the order that a hand is sorted, each with how many copies there are.
    pub cards: Named<(Arc<Card>, u32)>,
    /// Whether it is shuffled when it runs out, in place of a refusal.
    pub reshuffles: bool,
    /// By each card's name as it is stored, which is quicker than matching it loosely.
    positions: FxHashMap<Arc<str>, usize>,
}

impl Deck {
    pub(in crate::ruleset) fn new(
        name: Arc<str>,
        cards: Named<(Arc<Card>, u32)>,
        reshuffles: bool,
    ) -> Self {
        let positions = cards.iter().map(|(card, _)| Arc::clone(&card.name)).zip(0..).collect();
        Self { name, cards, reshuffles, positions }
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.positions.get(name).copied().or_else(|| self.cards.position(name))
    }

    pub fn card(&self, position: usize) -> &Card {
        &self.cards[position].0
    }

    /// How many copies of each card there are.
    pub fn whole(&self) -> Vec<u32> {
        self.cards.iter().map(|(_, copies)| *copies).collect()
    }

    /// The position of the card that a player names.
    pub fn find(&self, typed: &str) -> Result<usize, Problem> {
        let cards = self.cards.iter().map(|(card, _)| card);
        let within = format!(" in the deck `{}`", self.name);
        find_among(cards, self.cards.position(typed), typed, &within)
    }

    /// The positions of its cards in a value, which is one card or a list.
    pub fn cards_in(&self, value: &Value) -> impl Iterator<Item = usize> {
        let cards =
            if let Value::List(cards) = value { cards } else { std::slice::from_ref(value) };
        cards.iter().filter_map(|card| match card {
            Value::Text(name) if !name.is_empty() => self.position(name),
            _ => None,
        })
    }

    /// How many copies of each card some values have between them.
    pub fn count_in<'a>(&self, values: impl IntoIterator<Item = &'a Value>) -> Vec<u32> {
        let mut counts = vec![0; self.cards.len()];
        let cards = values.into_iter().flat_map(|value| self.cards_in(value));
        cards.for_each(|card| counts[card] += 1);
        counts
    }

    /// How many copies of each card are left, given what is stored and how many fields hold.
    pub fn left(&self, stored: Option<&Value>, held: &[u32]) -> Vec<u32> {
        let mut left = self.whole();
        for (name, count) in stored.and_then(drawn).into_iter().flatten() {
            if let Some((position, count)) = self.position(name).zip(count.as_number()) {
                left[position] -= count.clamp(0, left[position].into()) as u32;
            }
        }
        for ((left, (_, copies)), held) in left.iter_mut().zip(self.cards.iter()).zip(held) {
            *left = copies.saturating_sub(*held).min(*left);
        }
        left
    }

    /// Each card that is out, with how many of it.
    pub fn out<'a>(&'a self, left: &'a [u32]) -> impl Iterator<Item = (&'a Arc<str>, u32)> {
        let counts =
            self.cards.iter().zip(left).map(|((card, copies), left)| (&card.name, copies - left));
        counts.filter(|(_, count)| *count > 0)
    }

    /// For each card, where a shared field keeps how many of it are out.
    pub fn count_slots(&self, field: FieldId) -> Vec<Slot> {
        let slot = |name: &Arc<str>| {
            Slot::Part(Owner::Game, field, [DRAWN.into(), Arc::clone(name)].into())
        };
        self.cards.iter().map(|(card, _)| slot(&card.name)).collect()
    }

    /// What to store so that these are left.
    pub fn stored(&self, left: &[u32]) -> Option<Value> {
        let entry = |(name, count): (_, u32)| (Arc::clone(name), Value::Number(count.into()));
        let out: Values = self.out(left).map(entry).collect();
        (!out.is_empty())
            .then(|| Value::Map(Arc::new([(DRAWN.into(), Value::Map(Arc::new(out)))].into())))
    }

    /// What to store so that held cards count as drawn, and become discards when they are let go, unless they do already.
    pub fn counting_as_drawn(&self, stored: Option<&Value>, held: &[u32]) -> Option<Value> {
        let left = self.left(stored, held);
        self.stored(&left).filter(|_| left != self.left(stored, &[]))
    }

    /// A stored value, marked as standing for any with as many cards out.
    pub fn opened(mut stored: Value) -> Value {
        if let Value::Map(all) = &mut stored {
            Arc::make_mut(all).insert(OPEN.into(), Value::Boolean(true));
        }
        stored
    }

    pub fn is_open(stored: Option<&Value>) -> bool {
        matches!(stored, Some(Value::Map(all)) if all.contains_key(OPEN))
    }

    /// Checks what a file says of the deck. A card that it no longer has is kept, and plays no part.
    pub fn check(&self, written: &Value) -> Result<(), Problem> {
        let is_count = |count: &Value| count.as_number().is_some_and(|count| count >= 0);
        let is_sound = match (written, drawn(written)) {
            (Value::Map(all), Some(counts)) => all.len() == 1 && counts.values().all(is_count),
            (other, _) => matches!(other, Value::Map(all) if all.is_empty()),
        };
        is_sound.then_some(()).ok_or_else(|| {
            let help =
                format!("write `{{ {DRAWN}: {{ CARD: 2 }} }}`, or leave it out for a whole deck");
            let message =
                format!("`{}` is a deck, and holds only the cards that are out", self.name);
            Problem::new(message).with_help(help)
        })
    }

    /// The problem with giving it a value.
    pub fn cannot_be_set(&self) -> Problem {
        let name = &self.name;
        Problem::new(format!("`{name}` is a deck, and cannot be set"))
            .with_help(format!("`draw(\"{name}\")` takes a card, and `shuffle(\"{name}\")` or `unset game.{name}` puts them back"))
    }
}

impl Named<Arc<Deck>> {
    /// The position of a deck.
    pub fn deck(&self, typed: &str) -> Result<usize, Problem> {
        let missing = || self.unknown(format!("there is no deck `{typed:.60}`"), typed);
        let help = "list its cards under `decks:` in the ruleset";
        self.position(typed).ok_or_else(|| missing().or_help(help))
    }
}

fn drawn(stored: &Value) -> Option<&Values> {
    let Value::Map(all) = stored else { return None };
    let Value::Map(counts) = all.get(DRAWN)? else { return None };
    Some(counts)
}
