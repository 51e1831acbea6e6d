//! A card, or one of its traits, compared with a slip for one.
//!
//! A card is plain text, so only the two words can tell. One must be a card's, and the other a word
//! that is near to it and that nothing in the rules ever gives.

use std::cell::{OnceCell, RefCell};

use rhai::ImmutableString;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::problem::{Problem, nearest, unknown};
use crate::ruleset::{Ruleset, Section};
use crate::sandbox::CodeStore;
use crate::script::Vocabulary;
use crate::spelling::fold;

/// What a sandbox has found out about words, kept for the next comparison.
#[derive(Default)]
pub(crate) struct WordCache {
    /// The names come first.
    vocabularies: OnceCell<Vec<Vocabulary>>,
    /// For each word that has been in doubt.
    uses: RefCell<FxHashMap<ImmutableString, WordUse>>,
    /// Each vocabulary, with a word that is nothing like its own.
    unlike: RefCell<FxHashSet<(usize, ImmutableString)>>,
}

impl WordCache {
    /// Typed Rhai comes and goes, and may be what gives a word.
    pub fn forget_uses(&self) {
        self.uses.take();
    }
}

/// Whether anything gives a word, and if not, whether a comparison has it in quotes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum WordUse {
    Made,
    OnlySought,
    Unwritten,
}

#[derive(Clone, Copy)]
pub(crate) struct CardWords<'a> {
    pub ruleset: &'a Ruleset,
    pub store: &'a CodeStore,
    pub cache: &'a WordCache,
}

impl<'a> CardWords<'a> {
    fn vocabularies(self) -> &'a [Vocabulary] {
        let all = [None].into_iter().chain(self.ruleset.cards.traits.names().map(Some));
        self.cache
            .vocabularies
            .get_or_init(|| all.map(|it| Vocabulary::of(self.ruleset, it)).collect())
    }

    fn word_use(self, word: &ImmutableString) -> WordUse {
        let find = || match self.store.word_use(word) {
            WordUse::Made => WordUse::Made,
            _ if self.ruleset.layers.have_word(word, Section::Decks) => WordUse::Made,
            word_use => word_use,
        };
        *self.cache.uses.borrow_mut().entry(word.clone()).or_insert_with(find)
    }

    /// Whether two words are the same. It is an error if one is a slip for a card's.
    pub fn are_same(self, one: &ImmutableString, other: &ImmutableString) -> Result<bool, Problem> {
        if one != other && !self.ruleset.decks.is_empty() {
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
        let has = |known: &&Vocabulary| known.words.contains(word.as_str());
        match self.vocabularies().iter().find(has).and_then(|known| known.trait_name.as_ref()) {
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
        let all = self.vocabularies();
        let own = || all.iter().enumerate().filter(|(_, known)| known.words.contains(value));
        if word.is_empty()
            || own().next().is_none()
            || own().any(|(_, it)| it.words.contains(word.as_str()))
        {
            return Ok(());
        }
        if let Some(known) = all.iter().find(|known| known.words.contains(word.as_str())) {
            // Two traits may fairly be compared, and so may a name with a trait that names cards.
            let is_name = own().all(|(position, _)| position == 0);
            let is_standard =
                || self.ruleset.cards.all.get(value).is_some_and(|it| it.short.is_some());
            let is_apart = || known.words.is_disjoint(&all[0].words) || is_standard();
            return match &known.trait_name {
                Some(name) if is_name && is_apart() && is_stray() => {
                    Err(belongs_to(word, name, "a card's name"))
                }
                _ => Ok(()),
            };
        }
        for (position, known) in own().filter(|_| is_stray()) {
            if !self.cache.unlike.borrow().contains(&(position, word.clone())) {
                self.slip_for(known, word).map_or(Ok(()), Err)?;
                self.cache.unlike.borrow_mut().insert((position, word.clone()));
            }
        }
        Ok(())
    }

    fn slip_for(self, known: &Vocabulary, word: &str) -> Option<Problem> {
        let by_short = self.ruleset.cards.find(word).ok().map(|card| &card.name);
        let alike = known.words.iter().find(|it| Some(*it) == by_short || fold(it) == fold(word));
        // Names that differ only in a number are too alike for one to be a slip for another.
        let letters = |text: &str| text.replace(|it: char| it.is_ascii_digit(), "");
        let meant = alike
            .or_else(|| nearest(word, &known.words).filter(|it| letters(it) != letters(word)))?;
        Some(unknown(known.lacks(word), meant, [meant]))
    }
}

fn belongs_to(word: &str, trait_name: &str, other: &str) -> Problem {
    Problem::new(format!("`{word:.64}` is a card's {trait_name}, and is never equal to {other}"))
        .with_help(format!("write `card.{trait_name} == \"{word:.64}\"`"))
}
