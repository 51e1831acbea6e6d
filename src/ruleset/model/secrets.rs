//! What a ruleset keeps from its players.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::ruleset::{Deck, Named, Secrecy, Section, Table};
use crate::spelling::{fold, switch};
use crate::world::{Value, Values};
use crate::yaml::KeyPath;

const SECRET: &str = "secret";

/// The folded keys of each thing that is marked `secret`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Secrets(BTreeSet<Vec<String>>);

impl Secrets {
    pub(in crate::ruleset) fn add(&mut self, path: &KeyPath) {
        debug_assert!(Section::of(path).is_some_and(|it| it.info().secrecy != Secrecy::Open));
        self.0.insert(folded(path));
    }

    /// Cards and rows are marked among their own values, which are read after the rest.
    pub(in crate::ruleset) fn add_cards_and_rows(
        &mut self,
        decks: &Named<Arc<Deck>>,
        tables: &Named<Table>,
    ) {
        for deck in decks.iter() {
            for (card, _) in deck.cards.iter().filter(|(card, _)| Self::is_marked(&card.traits)) {
                self.add(&Section::Decks.entry(&deck.name).key("cards").key(&card.name));
            }
        }
        for table in tables.iter() {
            let mut rows = table.numbered.iter().map(|(_, row)| row).chain(table.worded.iter());
            if rows.any(Self::is_marked_row) {
                self.add(&Section::Tables.entry(&table.name).key("rows").key(SECRET));
            }
        }
    }

    pub fn is_marked(values: &Values) -> bool {
        values.get(SECRET).is_some_and(|it| switch(&it.to_string()) == Some(true))
    }

    pub fn is_marked_row(row: &Value) -> bool {
        matches!(row, Value::Map(values) if Self::is_marked(values))
    }

    /// Whether a path leads to a secret, or into one.
    pub fn cover_path(&self, path: &KeyPath) -> bool {
        let keys = folded(path);
        (1..=keys.len()).any(|length| self.0.contains(&keys[..length]))
    }

    /// Whether any secret, of any kind, has this name.
    pub fn include_name(&self, name: &str) -> bool {
        let name = fold(name);
        self.0.iter().any(|keys| keys.last() == Some(&name))
    }

    /// Whether a script could come by secret words, from a table or a card.
    pub fn include_words(&self) -> bool {
        let mut sections = self.0.iter().filter_map(|keys| Section::from_key(&keys[0]));
        sections.any(|section| section.info().secrecy == Secrecy::Words)
    }
}

fn folded(path: &KeyPath) -> Vec<String> {
    path.names().into_iter().map(fold).collect()
}
