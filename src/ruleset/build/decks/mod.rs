//! Decks, their cards, and the cards' traits.

mod standard;

use std::sync::Arc;

use self::standard::standard_cards;
use super::context::BuildContext;
use crate::problem::{Problem, nearest};
use crate::ruleset::{AsValue, Card, Cards, Deck, DeckSpec, Named, Section, StandardSpec};
use crate::spelling::{composed, fold, script_name, whole};
use crate::world::Values;
use crate::yaml::{Entries, Findings, KeyPath, Node, shape};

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
struct DeckEntry {
    card: Card,
    copies: i64,
    path: KeyPath,
}

#[derive(Default)]
pub(super) struct BuiltDecks {
    pub all: Named<Arc<Deck>>,
    pub cards: Arc<Cards>,
    /// Two decks whose cards a field could not tell apart.
    twins: Option<(Arc<str>, Arc<str>)>,
}

pub(super) fn build(cx: &mut BuildContext, written: &Entries<DeckSpec>) -> BuiltDecks {
    if cx.is_over(Section::Decks, written.len(), MOST_DECKS, "decks") {
        return BuiltDecks::default();
    }
    let mut every_card = Cards::default();
    let all = cx.entries(Section::Decks, written, |cx, name, path, spec| {
        let (name, mut cards) = (name?, Named::default());
        for DeckEntry { card, copies, path } in listings(cx, &path, spec).into_items() {
            let card = Arc::new(card);
            cx.key_checked(&path, check_namesake(&card, &every_card));
            every_card.add(&card);
            cards.insert(&Arc::clone(&card.name), (card, copies as u32));
        }
        Some(Arc::new(Deck::new(name, cards, spec.reshuffle)))
    });
    BuiltDecks { twins: twins(&all), all, cards: Arc::new(every_card) }
}

impl BuiltDecks {
    /// The deck that a field of cards names. It must name one if a reshuffle could not tell otherwise.
    pub fn own(
        &self,
        cx: &mut BuildContext,
        field: &KeyPath,
        name: &Option<String>,
    ) -> Option<Arc<Deck>> {
        if let Some(name) = name {
            let position = cx.checked(&field.key("deck"), self.all.deck(name))?;
            return Some(Arc::clone(&self.all[position]));
        }
        let (one, other) = self.twins.as_ref()?;
        let message = format!("a card here could come from `{one}` or from `{other}`");
        let help = format!(
            "add `deck: {one}` or `deck: {other}`, so that a reshuffle knows which cards are held"
        );
        cx.key_fault(field, Problem::new(message).with_help(help));
        None
    }
}

fn listings(cx: &mut BuildContext, path: &KeyPath, spec: &DeckSpec) -> Named<DeckEntry> {
    let faults = cx.findings.len();
    let mut listings = standard(cx, &path.key("standard"), spec.standard.as_ref());
    listed(cx, &path.key("cards"), &spec.cards, &mut listings);
    let size = listings.iter().map(|listing| listing.copies).sum::<i64>();
    if size == 0 && cx.findings.len() == faults {
        let help = "add `cards: { gold: 12, junk: 48 }`, or `standard: { jokers: 2 }`";
        cx.key_fault(path, Problem::new("this deck has no cards").with_help(help));
    } else if size > MOST_CARDS || listings.len() > MOST_DIFFERENT_CARDS {
        let message = "a deck may have 10,000 cards, of which 1,000 may be different";
        cx.key_fault(path, Problem::new(message));
        return Named::default();
    }
    listings
}

fn standard(cx: &mut BuildContext, path: &KeyPath, written: Option<&Node>) -> Named<DeckEntry> {
    let mut listings = Named::default();
    let StandardSpec { jokers, ace } = match written {
        Some(node) if node.as_switch().is_none() => shape(node, path.clone(), &mut cx.findings),
        Some(node) if node.as_switch() == Some(true) => StandardSpec::default(),
        _ => return listings,
    };
    let jokers = cx.checked(&path.key("jokers"), copies(Some(jokers))).unwrap_or(0);
    for (card, copies) in standard_cards(jokers, ace) {
        listings.insert(&Arc::clone(&card.name), DeckEntry { card, copies, path: path.clone() });
    }
    listings
}

/// A card that the standard deck has too takes its place there, and keeps its traits.
fn listed(cx: &mut BuildContext, path: &KeyPath, written: &Node, listings: &mut Named<DeckEntry>) {
    let entries: Vec<(Option<String>, &Node, KeyPath)> = match written {
        Node::Null => Vec::new(),
        Node::Map(cards) => {
            cards.iter().map(|(name, node)| (Some(name.clone()), node, path.key(name))).collect()
        }
        Node::List(names) => (0..)
            .zip(names)
            .map(|(index, name)| (name.as_text(), &Node::Null, path.index(index)))
            .collect(),
        other => {
            let problem = other.mismatch("the deck's cards");
            return cx.fault(path, problem.with_help("write `{ gold: 12, junk: 48 }`"));
        }
    };
    let mut seen = Named::default();
    for (name, node, path) in entries {
        if cx.has_enough_faults() {
            return;
        }
        let name = card_name(name).and_then(|name| match seen.get(&name) {
            Some(()) if matches!(written, Node::Map(_)) => {
                Err(Problem::new(format!("`{name}` is declared twice")))
            }
            _ => Ok(name),
        });
        let Some(name) = cx.key_checked(&path, name) else { continue };
        let (mut copies, mut traits) = card(cx, &path, node);
        let earlier = listings.get(&name);
        if let Some(earlier) = earlier {
            copies += seen.get(&name).map_or(0, |()| earlier.copies);
            traits = earlier.card.traits.clone().into_iter().chain(traits).collect();
        }
        let short = earlier.and_then(|it| it.card.short.as_deref());
        let card = Card::new(earlier.map_or(&name, |it| &it.card.name), short, traits);
        seen.insert(&name, ());
        listings.insert(&name, DeckEntry { card, copies, path });
    }
}

/// Its number of copies, and its traits.
fn card(cx: &mut BuildContext, path: &KeyPath, node: &Node) -> (i64, Values) {
    let Node::Map(entries) = node else {
        let count = if *node == Node::Null { Some(1) } else { node.as_whole() };
        return (cx.checked(path, copies(count)).unwrap_or(0), Values::new());
    };
    let (mut count, mut traits) = (1, Values::new());
    let has_count = entries.keys().any(|key| fold(key) == COPIES);
    for (key, node) in entries {
        let (path, name) = (path.key(key), script_name(key));
        let is_word = name.starts_with(char::is_alphabetic)
            && name.chars().all(|it| it.is_alphanumeric() || it == '_');
        if fold(key) == COPIES {
            count = cx.checked(&path, copies(node.as_whole())).unwrap_or(0);
        } else if !has_count && node.as_whole().is_some() && is_like_count(key) {
            let problem = Problem::new(format!("`{key}` could be a trait, or a slip for `count`"));
            let help = "write `count` for the number of copies; to keep this trait, add `count: 1`";
            cx.key_fault(&path, problem.with_help(help));
        } else if !is_word || TAKEN.contains(&name.as_str()) {
            let help = "choose another word, of letters, digits and `_`";
            let problem = Problem::new(format!("a trait cannot be called `{key:.64}`"));
            cx.key_fault(&path, problem.with_help(help));
        } else if node.as_text().is_none() {
            cx.fault(&path, node.mismatch("a number, some text, or true or false"));
        } else {
            traits.extend(cx.checked(&path, node.guess()).map(|value| (name.into(), value)));
        }
    }
    (count, traits)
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
fn check_namesake(card: &Card, cards: &Cards) -> Result<(), Problem> {
    let Cards { all, traits, .. } = cards;
    if all.get(&card.name).is_some_and(|it| (&it.name, &it.traits) != (&card.name, &card.traits)) {
        let message = format!("another deck has a different card called `{}`", card.name);
        let help = "give both the same spelling and traits, or rename one";
        return Err(Problem::new(message).with_help(help));
    }
    let mut count = traits.len();
    for name in card.traits.keys() {
        match traits.position(name).and_then(|at| traits.names().nth(at)) {
            Some(known) if known != &**name => {
                let message = format!("the trait `{name}` is spelt `{known}` on another card");
                return Err(Problem::new(message));
            }
            known => count += usize::from(known.is_none()),
        }
    }
    match count > MOST_TRAITS {
        true => Err(Problem::new("the cards of a ruleset may have 100 different traits")),
        false => Ok(()),
    }
}
