//! Decks, their cards, and the cards' traits.

mod standard;

use std::sync::Arc;

use self::standard::standard_cards;
use super::context::Builder;
use crate::problem::{Problem, nearest};
use crate::ruleset::{AsValue, Card, Cards, Deck, DeckSpec, Named, Section, StandardSpec};
use crate::spelling::{composed, fold, script_name, whole};
use crate::world::Values;
use crate::yaml::{Entries, KeyPath, Node, shape};

const MOST_DECKS: usize = 100;
const MOST_DIFFERENT_CARDS: usize = 1_000;
const MOST_CARDS: i64 = 10_000;
const MOST_TRAITS: usize = 100;
const LONGEST_NAME: usize = 64;
/// The key among a card's traits that gives its number of copies.
pub(super) const COPIES: &str = "count";
/// What any text, or any card, already has.
const TAKEN: [&str; 6] = ["name", "len", "bytes", "chars", "is_empty", "tag"];

/// A card as one deck has it, with where that is written.
struct Listing {
    card: Card,
    copies: i64,
    path: KeyPath,
}

impl Builder<'_> {
    pub(super) fn decks(&mut self, written: &Entries<DeckSpec>) {
        if written.len() > MOST_DECKS {
            return self
                .key_fault(&Section::Decks.path(), Problem::new("a ruleset may have 100 decks"));
        }
        let (mut decks, mut all) = (Named::default(), Cards::default());
        for (key, spec) in written {
            let path = Section::Decks.entry(key);
            let Some(name) = self.declare(&path, "a deck", &decks) else { continue };
            let (mut cards, faults) = (Named::default(), self.findings.len());
            let mut listings = self.standard(&path.key("standard"), spec.standard.as_ref());
            self.listed(&path.key("cards"), &spec.cards, &mut listings);
            let size = listings.iter().map(|listing| listing.copies).sum::<i64>();
            if size == 0 && self.findings.len() == faults {
                let problem = Problem::new("this deck has no cards");
                self.key_fault(
                    &path,
                    problem.with_help(
                        "add `cards: { gold: 12, junk: 48 }`, or `standard: { jokers: 2 }`",
                    ),
                );
            } else if size > MOST_CARDS || listings.len() > MOST_DIFFERENT_CARDS {
                self.key_fault(
                    &path,
                    Problem::new("a deck may have 10,000 cards, of which 1,000 may be different"),
                );
                listings = Named::default();
            }
            for Listing { card, copies, path } in listings.into_items() {
                let card = Arc::new(card);
                if let Err(problem) = check_namesake(&card, &all) {
                    self.key_fault(&path, problem);
                }
                all.add(&card);
                cards.insert(&Arc::clone(&card.name), (card, copies as u32));
            }
            decks.insert(&Arc::clone(&name), Arc::new(Deck::new(name, cards, spec.reshuffle)));
        }
        self.twin_decks = twins(&decks);
        (self.ruleset.decks, self.ruleset.cards) = (decks, Arc::new(all));
    }

    /// The deck that a field of cards names. It must name one if a reshuffle could not tell otherwise.
    pub(super) fn own_deck(&mut self, field: &KeyPath, written: Option<&str>) -> Option<Arc<Deck>> {
        let decks = &self.ruleset.decks;
        if let Some(name) = written {
            let deck = self.ruleset.deck(name).map(|position| Arc::clone(&decks[position]));
            return self.checked(&field.key("deck"), deck);
        }
        let (one, other) = self.twin_decks.clone()?;
        let problem = Problem::new(format!(
            "a card here could come from `{one}` or from `{other}`"
        ))
        .with_help(format!(
            "add `deck: {one}` or `deck: {other}`, so that a reshuffle knows which cards are held"
        ));
        self.key_fault(field, problem);
        None
    }

    fn standard(&mut self, path: &KeyPath, written: Option<&Node>) -> Named<Listing> {
        let mut listings = Named::default();
        let StandardSpec { jokers, ace } = match written {
            Some(node) if node.as_switch().is_none() => {
                shape(node, path.clone(), &mut self.findings)
            }
            Some(node) if node.as_switch() == Some(true) => StandardSpec::default(),
            _ => return listings,
        };
        let jokers = self.checked(&path.key("jokers"), copies(Some(jokers))).unwrap_or(0);
        for (card, copies) in standard_cards(jokers, ace) {
            listings.insert(&Arc::clone(&card.name), Listing { card, copies, path: path.clone() });
        }
        listings
    }

    /// A card that the standard deck has too takes its place there, and keeps its traits.
    fn listed(&mut self, path: &KeyPath, written: &Node, listings: &mut Named<Listing>) {
        let entries: Vec<(Option<String>, &Node, KeyPath)> = match written {
            Node::Null => Vec::new(),
            Node::Map(cards) => cards
                .iter()
                .map(|(name, node)| (Some(name.clone()), node, path.key(name)))
                .collect(),
            Node::List(names) => (0..)
                .zip(names)
                .map(|(index, name)| (name.as_text(), &Node::Null, path.index(index)))
                .collect(),
            other => {
                return self.fault(
                    path,
                    other.mismatch("the deck's cards").with_help("write `{ gold: 12, junk: 48 }`"),
                );
            }
        };
        let mut seen = Named::default();
        for (name, node, path) in entries {
            if self.has_enough_faults() {
                return;
            }
            let name = card_name(name).and_then(|name| match seen.get(&name) {
                Some(()) if matches!(written, Node::Map(_)) => {
                    Err(Problem::new(format!("`{name}` is declared twice")))
                }
                _ => Ok(name),
            });
            let name = match name {
                Ok(name) => name,
                Err(problem) => {
                    self.key_fault(&path, problem);
                    continue;
                }
            };
            let (mut copies, mut traits) = self.card(&path, node);
            let earlier = listings.get(&name);
            if let Some(earlier) = earlier {
                copies += seen.get(&name).map_or(0, |()| earlier.copies);
                traits = earlier.card.traits.clone().into_iter().chain(traits).collect();
            }
            let card = Card::new(
                earlier.map_or(&name, |it| &it.card.name),
                earlier.and_then(|it| it.card.short.as_deref()),
                traits,
            );
            seen.insert(&name, ());
            listings.insert(&name, Listing { card, copies, path });
        }
    }

    /// Its number of copies, and its traits.
    fn card(&mut self, path: &KeyPath, node: &Node) -> (i64, Values) {
        let Node::Map(entries) = node else {
            let count = if *node == Node::Null { Some(1) } else { node.as_whole() };
            return (self.checked(path, copies(count)).unwrap_or(0), Values::new());
        };
        let (mut count, mut traits) = (1, Values::new());
        let has_count = entries.keys().any(|key| fold(key) == COPIES);
        for (key, node) in entries {
            let (path, name) = (path.key(key), script_name(key));
            let is_word = name.starts_with(char::is_alphabetic)
                && name.chars().all(|it| it.is_alphanumeric() || it == '_');
            if fold(key) == COPIES {
                count = self.checked(&path, copies(node.as_whole())).unwrap_or(0);
            } else if !has_count && node.as_whole().is_some() && is_like_count(key) {
                let problem =
                    Problem::new(format!("`{key}` could be a trait, or a slip for `count`"));
                let help =
                    "write `count` for the number of copies; to keep this trait, add `count: 1`";
                self.key_fault(&path, problem.with_help(help));
            } else if !is_word || TAKEN.contains(&name.as_str()) {
                let problem = Problem::new(format!("a trait cannot be called `{key:.64}`"));
                self.key_fault(
                    &path,
                    problem.with_help("choose another word, of letters, digits and `_`"),
                );
            } else {
                let value = node
                    .as_text()
                    .ok_or_else(|| node.mismatch("a number, some text, or true or false"));
                traits.extend(
                    self.checked(&path, value.and_then(|_| node.guess()))
                        .map(|value| (name.into(), value)),
                );
            }
        }
        (count, traits)
    }
}

/// Two decks with a card in common, of which one or both are reshuffled.
fn twins(decks: &Named<Arc<Deck>>) -> Option<(Arc<str>, Arc<str>)> {
    let mut homes = Named::<&Deck>::default();
    for (deck, card) in decks.iter().flat_map(|it| it.cards.names().map(move |card| (it, card))) {
        match homes.get(card) {
            Some(first) if first.reshuffles || deck.reshuffles => {
                return Some((Arc::clone(&first.name), Arc::clone(&deck.name)));
            }
            _ => homes.insert(card, deck),
        }
    }
    None
}

fn copies(count: Option<i64>) -> Result<i64, Problem> {
    count.filter(|count| (0..=MOST_CARDS).contains(count)).ok_or_else(|| {
        Problem::new("expected how many of this card there are, from 0 to 10,000")
            .with_help("write `gold: 12`, or `gold: { count: 12, worth: 5 }` to give it traits")
    })
}

fn is_like_count(key: &str) -> bool {
    key.len() > "cou".len() && nearest(key, [COPIES]).is_some()
        || ["copies", "quantity", "qty"].contains(&fold(key).as_str())
}

fn card_name(written: Option<String>) -> Result<String, Problem> {
    let name = composed(written.unwrap_or_default().trim().to_owned());
    let is_awkward = |letter: char| letter.is_control() || ",\"“”".contains(letter);
    match (1..=LONGEST_NAME).contains(&name.chars().count()) && !name.contains(is_awkward) {
        true if fold(&name) == "ask" => Err(Problem::new(
            "a card cannot be called `ask`: `cards=` gives the word a meaning of its own",
        )),
        // In a script it would be text that looks like a number, so `card + 1` would join the two.
        true if let Some(number) = whole(&name) => Err(Problem::new("a card's name cannot be a number")
            .with_help(format!("give it a name and a trait, as in `bonus {number}: {{ count: 1, worth: {number} }}`, and use `card.worth`"))),
        true => Ok(name),
        false => Err(Problem::new("a card's name has 1 to 64 letters, with no comma or quote")),
    }
}

/// A card is known by its name alone, and a trait by its spelling.
fn check_namesake(card: &Card, all: &Cards) -> Result<(), Problem> {
    if all
        .all
        .get(&card.name)
        .is_some_and(|other| (&other.name, &other.traits) != (&card.name, &card.traits))
    {
        return Err(Problem::new(format!(
            "another deck has a different card called `{}`",
            card.name
        ))
        .with_help("give both the same spelling and traits, or rename one"));
    }
    let known = |name: &str| all.traits.position(name).and_then(|at| all.traits.names().nth(at));
    match card
        .traits
        .keys()
        .find_map(|name| Some((name, known(name).filter(|known| *known != &**name)?)))
    {
        Some((name, known)) => {
            Err(Problem::new(format!("the trait `{name}` is spelt `{known}` on another card")))
        }
        None if all.traits.len()
            + card.traits.keys().filter(|name| known(name).is_none()).count()
            > MOST_TRAITS =>
        {
            Err(Problem::new("the cards of a ruleset may have 100 different traits"))
        }
        None => Ok(()),
    }
}
