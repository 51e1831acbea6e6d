//! Cards. A script holds one as its name, and any card of that name has the same traits.

use std::ops::RangeInclusive;
use std::sync::Arc;

use indexmap::IndexSet;

use crate::problem::{Problem, listing, nearest, unknown};
use crate::ruleset::Named;
use crate::spelling::fold;
use crate::world::{Value, Values};

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Card {
    pub name: Arc<str>,
    /// A quick way to type it, such as `QH`.
    pub short: Option<Arc<str>>,
    pub traits: Values,
    /// Its name, its traits' texts and the names of those that are true, all folded.
    words: Vec<String>,
}

/// Every card in a ruleset's decks.
#[derive(Debug, Default)]
pub(crate) struct Cards {
    pub all: Named<Arc<Card>>,
    /// Each trait that any card has, with what it is on a card that lacks it.
    pub traits: Named<Value>,
    words: Named<()>,
}

/// What `.count` looks for in a list of cards, or of anything else.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct CardQuery {
    /// The one trait to look at, if it is named.
    pub among: Option<Arc<str>>,
    pub any_of: Vec<CardMatcher>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum CardMatcher {
    /// Folded.
    Word(String),
    Numbers(RangeInclusive<i64>),
    Switch(bool),
}

impl Card {
    pub(in crate::ruleset) fn new(name: &str, short: Option<&str>, traits: Values) -> Self {
        let words = traits.iter().filter_map(|(name, value)| match value {
            Value::Text(text) => Some(fold(text)),
            Value::Boolean(true) => Some(fold(name)),
            _ => None,
        });
        let words = [fold(name)].into_iter().chain(words).collect();
        Self { name: name.into(), short: short.map(Arc::from), traits, words }
    }

    /// The number that it is counted by when no trait is named.
    fn number(&self) -> Result<Option<i64>, Problem> {
        let numbered = || self.traits.iter().filter(|(_, value)| value.as_number().is_some());
        let mut numbers = numbered();
        match (numbers.next(), numbers.next()) {
            (None, _) => Ok(None),
            (Some((_, only)), None) => Ok(only.as_number()),
            (Some((first, _)), Some(_)) => Err(Problem::new(format!(
                "a number here could mean the {} of `{}`",
                listing(numbered().map(|(name, _)| name)),
                self.name
            ))
            .with_help(format!("name the trait first, as in `.count(\"{first}\", 3)`"))),
        }
    }
}

impl Cards {
    pub(in crate::ruleset) fn add(&mut self, card: &Arc<Card>) {
        for (name, value) in &card.traits {
            let is_switch = matches!(value, Value::Boolean(_));
            self.traits
                .insert(name, if is_switch { Value::Boolean(false) } else { Value::Nothing });
        }
        let texts = card.traits.values().filter(|value| matches!(value, Value::Text(_)));
        let words = texts.map(Value::to_string).chain([card.name.to_string()]);
        words.for_each(|word| self.words.insert(&word, ()));
        self.all.insert(&card.name, Arc::clone(card));
    }

    pub fn find(&self, typed: &str) -> Result<&Card, Problem> {
        find_among(self.all.iter(), self.all.position(typed), typed, "").map(|at| &*self.all[at])
    }

    /// `name` is one of the traits.
    pub fn trait_of<'a>(&'a self, card: &'a Card, name: &str) -> &'a Value {
        card.traits.get(name).or(self.traits.get(name)).unwrap_or(&Value::Nothing)
    }

    /// Fails if no card could ever be what is sought, as after a slip in spelling.
    pub fn check(&self, sought: &CardQuery) -> Result<(), Problem> {
        for likeness in &sought.any_of {
            let CardMatcher::Word(word) = likeness else { continue };
            if let Some(name) = &sought.among {
                let values = || self.all.iter().filter_map(|card| card.traits.get(name));
                if !values().any(|it| matches!(it, Value::Text(text) if fold(text) == *word)) {
                    let known: IndexSet<_> = values().map(Value::to_string).collect();
                    return Err(unknown(
                        format!("no card has the {name} `{word:.64}`"),
                        word,
                        known,
                    ));
                }
            } else if self.words.get(word).is_none()
                && self.traits.get(word) != Some(&Value::Boolean(false))
            {
                let message =
                    format!("no card is called `{word:.64}`, or has a trait with that value");
                return Err(self.words.unknown(message, word));
            }
        }
        Ok(())
    }

    pub fn matches(&self, card: &Card, sought: &CardQuery) -> Result<bool, Problem> {
        if let Some(name) = &sought.among {
            return Ok(sought.is(self.trait_of(card, name)));
        }
        let mut found = false;
        for likeness in &sought.any_of {
            found |= match likeness {
                CardMatcher::Word(word) => card.words.contains(word),
                CardMatcher::Numbers(range) => card.number()?.is_some_and(|it| range.contains(&it)),
                CardMatcher::Switch(_) => false,
            };
        }
        Ok(found)
    }
}

/// The position of a card, which is `by_name` unless it was typed in short. `within` ends the message.
pub(super) fn find_among<'a>(
    cards: impl Iterator<Item = &'a Arc<Card>> + Clone,
    by_name: Option<usize>,
    typed: &str,
    within: &str,
) -> Result<usize, Problem> {
    let is_short = |card: &Arc<Card>| {
        card.short.as_ref().is_some_and(|short| short.eq_ignore_ascii_case(typed.trim()))
    };
    by_name.or_else(|| cards.clone().position(is_short)).ok_or_else(|| {
        if typed.is_empty() {
            return Problem::new("there is no card here")
                .with_help("an empty `card` field is `\"\"`, so look for that first");
        }
        let (spaced, names) = (typed.replace('_', " "), cards.clone().map(|card| &*card.name));
        let problem =
            unknown(format!("there is no card `{typed:.64}`{within}"), &spaced, names.clone());
        match nearest(&spaced, names).is_none() && { cards }.any(|card| card.short.is_some()) {
            true => problem.with_help("name a playing card as `QH`, `10S` or `queen of hearts`"),
            false => problem,
        }
    })
}

impl CardQuery {
    /// Whether a plain value is what is sought.
    pub fn is(&self, value: &Value) -> bool {
        self.any_of.iter().any(|likeness| match (likeness, value) {
            (CardMatcher::Word(word), Value::Text(text)) => *word == fold(text),
            (CardMatcher::Numbers(range), Value::Number(number)) => range.contains(number),
            (CardMatcher::Switch(wanted), Value::Boolean(value)) => wanted == value,
            _ => false,
        })
    }
}
