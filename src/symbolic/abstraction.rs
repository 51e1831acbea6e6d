//! How much odds keep track of, in checks, pools and decks.
//!
//! They begin with the least. When a script asks for something that was left out, the work starts
//! again with that added, so what is kept is learnt from running and never guessed from the text.

use std::collections::BTreeMap;
use std::hash::Hash;

use indexmap::IndexSet;

use super::face_partition::FacePartition;
use super::pools::{PoolError, PoolSource};
use super::throw::ThrownDice;
use crate::dice::{Face, PoolDice};

/// Past so many, starting again for each would cost more than keeping everything.
const MOST_POOLS: usize = 12;
const MOST_FACES: usize = 3;
const MOST_SHOWN: usize = 6;

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Abstraction {
    pools: Vec<(PoolSource, PoolAbstraction)>,
    decks: BTreeMap<usize, DeckAbstraction>,
    /// The dice that are shown in full as they are thrown.
    shown: Vec<ThrownDice>,
    /// The same for pools.
    landed: Vec<(PoolDice, FacePartition)>,
    /// Whether every card is told from every other.
    pub names_cards: bool,
    /// Whether a check keeps its attempt, and each of its parts apart.
    pub keeps_whole_checks: bool,
}

/// What is kept of a pool once it has been asked about.
#[derive(Clone, Default, PartialEq)]
pub(super) struct PoolAbstraction {
    faces: Vec<Face>,
    pub everything: bool,
    /// Whether it has too many outcomes to list, and is really rolled.
    pub is_rolled: bool,
}

/// What is seen of the cards that come from a deck.
#[derive(Clone, PartialEq)]
pub(super) struct DeckAbstraction {
    /// For each card, the first that nothing has yet told it from.
    pub twins: Vec<usize>,
    /// Whether the order of a hand matters.
    pub is_ordered: bool,
    /// Whether a hand is left open, as a pool is.
    pub deals_open: bool,
}

impl PoolAbstraction {
    pub fn keeps(&self, face: &Face) -> bool {
        self.everything || self.faces.contains(face)
    }
}

impl DeckAbstraction {
    /// Whether cards that look alike lie side by side, so that a hand's order follows from its looks.
    pub fn is_grouped(&self) -> bool {
        self.twins.is_sorted()
    }

    pub fn is_named(&self) -> bool {
        self.twins.iter().enumerate().all(|(card, twin)| card == *twin)
    }
}

impl Abstraction {
    pub(super) fn of_pool(&self, source: &PoolSource) -> PoolAbstraction {
        let own =
            self.pools.iter().find(|(known, _)| known == source).map(|(_, kept)| kept.clone());
        own.unwrap_or_else(|| match self.pools.len() >= MOST_POOLS {
            true => PoolAbstraction {
                everything: true,
                is_rolled: self.pools.iter().any(|(_, it)| it.is_rolled),
                faces: Vec::new(),
            },
            false => PoolAbstraction::default(),
        })
    }

    pub(super) fn refine(&mut self, source: &PoolSource, error: PoolError) {
        let mut kept = self.of_pool(source);
        match error {
            PoolError::Odds(_) => kept.is_rolled = true,
            PoolError::NeedsFaces(faces) if kept.faces.len() + faces.len() <= MOST_FACES => {
                kept.faces.extend(faces)
            }
            PoolError::NeedsFaces(_) | PoolError::NeedsEverything => kept.everything = true,
        }
        self.pools.retain(|(known, _)| known != source);
        self.pools.push((source.clone(), kept));
    }

    pub(super) fn show(&mut self, dice: &ThrownDice) {
        self.shown.extend((!self.shows(dice)).then(|| dice.clone()));
    }

    pub(super) fn shows(&self, dice: &ThrownDice) -> bool {
        self.shown.len() > MOST_SHOWN || self.shown.contains(dice)
    }

    pub(super) fn shows_any(&self) -> bool {
        !self.shown.is_empty()
    }

    /// `None` unless the pool is shown as it lands.
    pub(super) fn looks(&self, dice: &PoolDice) -> Option<&FacePartition> {
        Some(&self.landed.iter().find(|(own, _)| own == dice)?.1)
    }

    pub(super) fn show_pool(&mut self, dice: &PoolDice, looks: FacePartition) {
        self.landed.retain(|(own, _)| own != dice);
        self.landed.push((dice.clone(), looks));
    }

    pub fn has_named_deck(&self) -> bool {
        self.decks.values().any(DeckAbstraction::is_named)
    }

    /// `size` is how many different cards the deck has.
    pub(super) fn of_deck(&mut self, deck: usize, size: usize) -> &mut DeckAbstraction {
        let twins = || (0..size).map(|card| if self.names_cards { card } else { 0 }).collect();
        self.decks.entry(deck).or_insert_with(|| DeckAbstraction {
            twins: twins(),
            is_ordered: false,
            deals_open: true,
        })
    }

    /// Tells apart the cards of a deck that look different in one respect. Says whether any were not before.
    pub(super) fn tell_apart<T: Hash + Eq>(&mut self, deck: usize, looks: Vec<T>) -> bool {
        let twins = &mut self.of_deck(deck, looks.len()).twins;
        let (mut seen, mut firsts) = (IndexSet::new(), Vec::new());
        let finer = twins.iter().zip(looks).enumerate().map(|(card, look)| {
            let (position, is_new) = seen.insert_full(look);
            firsts.extend(is_new.then_some(card));
            firsts[position]
        });
        let finer: Vec<usize> = finer.collect();
        std::mem::replace(twins, finer) != *twins
    }

    /// Those of one deck, or of all.
    fn of_decks(&mut self, only: Option<usize>) -> impl Iterator<Item = &mut DeckAbstraction> {
        let is_wanted = move |deck: usize| only.is_none_or(|only| only == deck);
        self.decks
            .iter_mut()
            .filter(move |(deck, _)| is_wanted(**deck))
            .map(|(_, deck_view)| deck_view)
    }

    /// Tells apart every card of one deck, or of all. Says whether any were not before.
    pub fn name_cards(&mut self, only: Option<usize>) -> bool {
        let mut was_abstract = false;
        for deck_view in self.of_decks(only) {
            was_abstract |= !deck_view.is_named();
            deck_view.twins = (0..deck_view.twins.len()).collect();
        }
        was_abstract
    }

    /// Has hands from one deck, or from all, dealt as cards.
    pub fn close_hands(&mut self, only: Option<usize>) {
        self.of_decks(only).for_each(|deck_view| deck_view.deals_open = false);
    }

    pub fn order_hands(&mut self, deck: usize) {
        self.decks.entry(deck).and_modify(|deck_view| deck_view.is_ordered = true);
    }
}
