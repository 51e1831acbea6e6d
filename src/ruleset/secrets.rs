//! What a ruleset keeps from its players.

use std::collections::BTreeSet;

use super::spec::{OptionSpec, RulesetSpec};
use crate::spelling::fold;
use crate::yaml::{Entries, KeyPath};

/// The keys of each thing that is marked `secret`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Secrets(BTreeSet<Vec<String>>);

impl Secrets {
    pub(super) fn of(spec: &RulesetSpec) -> Self {
        let mut secrets = Self::default();
        secrets.note(&["stats"], &spec.stats, |it| it.secret);
        secrets.note(&["shared"], &spec.shared, |it| it.secret);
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

    fn note<T>(&mut self, list: &[&str], entries: &Entries<T>, is_secret: impl Fn(&T) -> bool) {
        for (name, _) in entries.iter().filter(|(_, entry)| is_secret(entry)) {
            self.0.insert(list.iter().copied().chain([name.as_str()]).map(fold).collect());
        }
    }

    /// Whether these keys lead to a secret, or into one.
    pub fn cover(&self, keys: &[&str]) -> bool {
        let keys: Vec<String> = keys.iter().copied().map(fold).collect();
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
