//! What of items the players' book may not show.

use super::{Item, ItemKind};
use crate::ruleset::{Field, Ruleset};
use crate::world::Value;

impl Ruleset {
    /// Whether it or its kind is marked `secret`.
    pub fn is_secret_item(&self, item: &Item) -> bool {
        self.secrets.cover_path(&item.path)
    }

    /// Whether words name such an item, or a copy of it.
    pub fn names_secret_item(&self, words: &str) -> bool {
        self.copy_choice(words).is_some_and(|copy| self.is_secret_item(self.item(copy.item)))
    }

    /// The same for any words in a value.
    pub fn holds_secret_item(&self, value: &Value) -> bool {
        match value {
            Value::Text(text) => self.names_secret_item(text),
            Value::List(all) => all.iter().any(|it| self.holds_secret_item(it)),
            Value::Map(all) => all
                .iter()
                .any(|(key, it)| self.names_secret_item(key) || self.holds_secret_item(it)),
            _ => false,
        }
    }

    /// Whether one of an item's stats is marked `secret`, there or in its kind.
    pub fn is_secret_stat(&self, item: &Item, stat: &Field) -> bool {
        let (own, declared) = (item.stat_at(stat.id), item.usual(stat).unwrap_or(stat));
        self.secrets.cover_path(&declared.path) || own.is_unseen && !declared.is_unseen
    }

    pub fn is_stat_for_players(&self, item: &Item, stat: &Field) -> bool {
        !item.stat_at(stat.id).hidden && !self.is_secret_stat(item, stat)
    }

    pub fn open_items<'a>(&'a self, kind: &'a ItemKind) -> impl Iterator<Item = &'a Item> + Clone {
        kind.items.iter().filter(|item| !self.is_secret_item(item))
    }
}
