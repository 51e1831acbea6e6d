//! What a ruleset keeps from its players.

use std::collections::BTreeSet;

use crate::ruleset::{OptionSpec, Ruleset, RulesetSpec};
use crate::spelling::{fold, switch};
use crate::world::{Value, Values};
use crate::yaml::{Entries, KeyPath};

const SECRET: &str = "secret";

/// The keys of each thing that is marked `secret`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Secrets(BTreeSet<Vec<String>>);

impl Secrets {
    pub(in crate::ruleset) fn of(spec: &RulesetSpec) -> Self {
        let mut secrets = Self::default();
        secrets.note(&["stats"], &spec.stats, |it| it.secret == Some(true));
        secrets.note(&["shared"], &spec.shared, |it| it.secret == Some(true));
        secrets.note(&["conditions"], &spec.conditions, |it| it.secret);
        secrets.note(&["decks"], &spec.decks, |it| it.secret);
        secrets.note(&["hooks"], &spec.hooks, |it| it.secret);
        secrets.note(&["tables"], &spec.tables, |it| it.secret);
        secrets.note(&["skills"], &spec.skills, |it| it.secret);
        let is_secret = |option: &OptionSpec| option.secret;
        secrets.note(&["options"], &spec.options, is_secret);
        for (name, skill) in &spec.skills {
            secrets.note(&["skills", name, "options"], &skill.options, is_secret);
            secrets.note(&["skills", name, "actions"], &skill.actions, |it| it.secret);
            for (own, action) in &skill.actions {
                let list = ["skills", name, "actions", own, "options"];
                secrets.note(&list, &action.options, is_secret);
            }
        }
        secrets
    }

    /// Cards and rows are marked among their own values, which are read after the rest.
    pub(in crate::ruleset) fn with_cards_and_rows(ruleset: &Ruleset) -> Self {
        let mut secrets = ruleset.secrets.clone();
        for deck in ruleset.decks.iter() {
            let marked = deck.cards.iter().filter(|(card, _)| Self::is_marked(&card.traits));
            secrets
                .0
                .extend(marked.map(|(card, _)| keys(&["decks", &deck.name, "cards", &card.name])));
        }
        for table in ruleset.tables.iter() {
            let mut rows = table.numbered.iter().map(|(_, row)| row).chain(table.worded.iter());
            if rows.any(Self::is_marked_row) {
                secrets.0.insert(keys(&["tables", &table.name, "rows", SECRET]));
            }
        }
        secrets
    }

    pub fn is_marked(values: &Values) -> bool {
        values.get(SECRET).is_some_and(|it| switch(&it.to_string()) == Some(true))
    }

    pub fn is_marked_row(row: &Value) -> bool {
        matches!(row, Value::Map(values) if Self::is_marked(values))
    }

    fn note<T>(&mut self, list: &[&str], entries: &Entries<T>, is_secret: impl Fn(&T) -> bool) {
        for (name, _) in entries.iter().filter(|(_, entry)| is_secret(entry)) {
            self.0.insert(keys(&[list, &[name]].concat()));
        }
    }

    /// Whether these keys lead to a secret, or into one.
    pub fn cover(&self, written: &[&str]) -> bool {
        let keys = keys(written);
        (1..=keys.len()).any(|length| self.0.contains(&keys[..length]))
    }

    pub fn cover_path(&self, path: &KeyPath) -> bool {
        self.cover(&path.names())
    }

    /// Whether any secret, of any kind, has this name.
    pub fn include_name(&self, name: &str) -> bool {
        let name = fold(name);
        self.0.iter().any(|keys| keys.last() == Some(&name))
    }

    /// Whether a script could come by secret words, from a table or a card.
    pub fn include_words(&self) -> bool {
        self.0.iter().any(|keys| ["tables", "decks"].contains(&keys[0].as_str()))
    }
}

fn keys(written: &[&str]) -> Vec<String> {
    written.iter().copied().map(fold).collect()
}
