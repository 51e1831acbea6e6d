//! The 52 playing cards, and jokers.

use crate::ruleset::Card;
use crate::world::{Value, Values};

const SUITS: [&str; 4] = ["spades", "hearts", "diamonds", "clubs"];
const COURT: [(&str, i64); 3] = [("king", 13), ("queen", 12), ("jack", 11)];
const HIGH_ACE: i64 = 14;
const JOKER: i64 = 15;

/// Highest first, each with its number of copies. `ace` is an ace's rank, if it is not the usual one.
pub(super) fn standard_cards(jokers: i64, ace: Option<i64>) -> Vec<(Card, i64)> {
    let named = [("ace", ace.unwrap_or(HIGH_ACE))].into_iter().chain(COURT);
    let named = named.map(|(kind, rank)| (kind.to_owned(), kind[..1].to_owned(), rank));
    let numbered = (2..=10).map(|rank| (rank.to_string(), rank.to_string(), rank));
    let mut kinds: Vec<_> = named.chain(numbered).collect();
    kinds.sort_by_key(|(.., rank)| std::cmp::Reverse(*rank));
    let joker = Card::new("joker", None, traits("joker", JOKER, "none"));
    let cards = kinds.iter().flat_map(|(kind, letter, rank)| {
        SUITS.map(|suit| {
            let short = format!("{letter}{}", &suit[..1]).to_uppercase();
            (Card::new(&format!("{kind} of {suit}"), Some(&short), traits(kind, *rank, suit)), 1)
        })
    });
    (jokers > 0).then_some((joker, jokers)).into_iter().chain(cards).collect()
}

fn traits(kind: &str, rank: i64, suit: &str) -> Values {
    let values = [Value::text(kind), Value::Number(rank), Value::text(suit)];
    ["kind", "rank", "suit"].map(Into::into).into_iter().zip(values).collect()
}
