//! A card, or one of its traits, compared with a slip for one.
//!
//! A card is plain text, so only the two words can tell. One must be a card's, and the other a word
//! that is near to it and that nothing in the rules ever gives.

use std::cell::{OnceCell, RefCell};
use std::sync::Arc;

use indexmap::IndexSet;
use rhai::ImmutableString;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::problem::{Problem, nearest, unknown};
use crate::ruleset::Ruleset;
use crate::sandbox::run::Run;
use crate::spelling::fold;
use crate::world::Value;

/// The names of all cards, or the words that one trait can be.
struct Family {
    trait_name: Option<Arc<str>>,
    words: IndexSet<Arc<str>>,
}

#[derive(Default)]
pub(crate) struct CardWords {
    /// The names come first.
    families: OnceCell<Vec<Family>>,
    /// Whether anything gives each word that has been in doubt, and whether a comparison has it in quotes.
    verdicts: RefCell<FxHashMap<ImmutableString, WordUse>>,
    /// Each family, with a word that is nothing like its own.
    unlike: RefCell<FxHashSet<(usize, ImmutableString)>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum WordUse {
    Made,
    OnlySought,
    Unwritten,
}

fn families(ruleset: &Ruleset) -> Vec<Family> {
    let cards = || ruleset.cards.all.iter();
    let names =
        Family { trait_name: None, words: cards().map(|card| Arc::clone(&card.name)).collect() };
    let of_trait = |name: &Arc<str>| {
        let words = cards().filter_map(|card| match card.traits.get(name)? {
            Value::Text(word) => Some(Arc::clone(word)),
            _ => None,
        });
        Family { trait_name: Some(Arc::clone(name)), words: words.collect() }
    };
    [names]
        .into_iter()
        .chain(ruleset.cards.traits.entries().map(|(name, _)| of_trait(name)))
        .collect()
}

impl CardWords {
    /// Typed Rhai comes and goes, and may be what gives a word.
    pub fn forget(&self) {
        self.verdicts.take();
        self.unlike.take();
    }
}

impl<'a> Run<'a> {
    fn families(self) -> &'a [Family] {
        self.host.card_words.families.get_or_init(|| families(self.ruleset()))
    }

    fn word_use(self, word: &ImmutableString) -> WordUse {
        let find = || match self.host.store.word_use(word) {
            WordUse::Made => WordUse::Made,
            _ if self.ruleset().layers.have_word(word, "decks") => WordUse::Made,
            word_use => word_use,
        };
        *self.host.card_words.verdicts.borrow_mut().entry(word.clone()).or_insert_with(find)
    }

    /// Whether two words are the same. It is an error if one is a slip for a card's.
    pub fn is_same_word(
        self,
        one: &ImmutableString,
        other: &ImmutableString,
    ) -> Result<bool, Problem> {
        if one != other && !self.ruleset().decks.is_empty() {
            for (value, word) in [(one, other), (other, one)] {
                self.check_word(value, word, || self.word_use(word) == WordUse::OnlySought)?;
            }
        }
        Ok(one == other)
    }

    /// The same for a `switch`, whose cases are always in quotes.
    pub fn check_case(
        self,
        value: &ImmutableString,
        case: &ImmutableString,
    ) -> Result<(), Problem> {
        self.check_word(value, case, || self.word_use(case) != WordUse::Made)
    }

    /// Fails where a number is compared with what only another trait can be, as in `card.rank == "queen"`.
    pub fn check_against_number(self, word: &ImmutableString) -> Result<(), Problem> {
        let has = |family: &&Family| family.words.contains(word.as_str());
        match self.families().iter().find(has).and_then(|family| family.trait_name.as_ref()) {
            Some(name) if self.word_use(word) == WordUse::OnlySought => {
                Err(belongs_to(word, name, "a number"))
            }
            _ => Ok(()),
        }
    }

    fn check_word(
        self,
        value: &str,
        word: &ImmutableString,
        is_stray: impl Fn() -> bool,
    ) -> Result<(), Problem> {
        let families = self.families();
        let own = || families.iter().enumerate().filter(|(_, family)| family.words.contains(value));
        if word.is_empty()
            || own().next().is_none()
            || own().any(|(_, it)| it.words.contains(word.as_str()))
        {
            return Ok(());
        }
        if let Some(family) = families.iter().find(|family| family.words.contains(word.as_str())) {
            // Two traits may fairly be compared, and so may a name with a trait that names cards.
            let is_name = own().all(|(position, _)| position == 0);
            let is_apart =
                || family.words.is_disjoint(&families[0].words) || self.is_playing_card(value);
            return match &family.trait_name {
                Some(name) if is_name && is_apart() && is_stray() => {
                    Err(belongs_to(word, name, "a card's name"))
                }
                _ => Ok(()),
            };
        }
        for (position, family) in own().filter(|_| is_stray()) {
            if !self.host.card_words.unlike.borrow().contains(&(position, word.clone())) {
                self.slip_for(family, word).map_or(Ok(()), Err)?;
                self.host.card_words.unlike.borrow_mut().insert((position, word.clone()));
            }
        }
        Ok(())
    }

    fn is_playing_card(self, name: &str) -> bool {
        self.ruleset().cards.all.get(name).is_some_and(|card| card.short.is_some())
    }

    fn slip_for(self, family: &Family, word: &str) -> Option<Problem> {
        let by_short = self.ruleset().cards.find(word).ok().map(|card| &card.name);
        let alike = family.words.iter().find(|it| Some(*it) == by_short || fold(it) == fold(word));
        // Names that differ only in a number are too alike for one to be a slip for another.
        let letters = |text: &str| text.replace(|it: char| it.is_ascii_digit(), "");
        let meant = alike
            .or_else(|| nearest(word, &family.words).filter(|it| letters(it) != letters(word)))?;
        let message = match &family.trait_name {
            Some(name) => format!("no card has the {name} `{word:.64}`"),
            None => format!("no card's name is exactly `{word:.64}`"),
        };
        Some(unknown(message, meant, [meant]))
    }
}

fn belongs_to(word: &str, trait_name: &str, other: &str) -> Problem {
    Problem::new(format!("`{word:.64}` is a card's {trait_name}, and is never equal to {other}"))
        .with_help(format!("write `card.{trait_name} == \"{word:.64}\"`"))
}
