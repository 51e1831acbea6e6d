//! Cards, the decks that they come from, and the fields that hold them.

mod card;
mod deck;
mod holdings;

pub(crate) use card::{Card, CardMatcher, CardQuery, Cards};
pub(crate) use deck::Deck;
pub(crate) use holdings::{Holding, find_holdings, take_held_cards};
