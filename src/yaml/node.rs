//! A YAML tree.

use std::borrow::Cow;
use std::fmt;

use indexmap::IndexMap;
use schemars::{JsonSchema, Schema, SchemaGenerator};

use super::numerals::{is_numeral, whole_number_help};
use super::path::{Key, KeyPath};
use crate::problem::Problem;
use crate::spelling::{switch, whole};

/// A YAML map, in the author's order.
pub(crate) type Entries<T> = IndexMap<String, T>;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Node {
    #[default]
    Null,
    /// An unquoted number, `true` or `false`, as it is spelt, since `1.10` may be wanted as text.
    Bare(String),
    Text(String),
    List(Vec<Node>),
    Map(Entries<Node>),
}

impl Node {
    /// What a value with no quotes stands for.
    pub(super) fn unquoted(text: &str) -> Self {
        match text {
            "" | "~" | "null" => Self::Null,
            "true" | "True" | "TRUE" | "false" | "False" | "FALSE" => Self::Bare(text.to_owned()),
            _ if is_numeral(text) => Self::Bare(text.to_owned()),
            _ => Self::Text(text.to_owned()),
        }
    }

    pub fn child(&self, key: &Key) -> Option<&Self> {
        Some(self.numbered_child(key)?.1)
    }

    /// A child, with its position among the others.
    pub(super) fn numbered_child(&self, key: &Key) -> Option<(usize, &Self)> {
        match (self, key) {
            (Self::Map(entries), Key::Name(name)) => {
                entries.get_full(name).map(|(position, _, node)| (position, node))
            }
            (Self::List(items), Key::Index(index)) => Some((*index, items.get(*index)?)),
            _ => None,
        }
    }

    /// The value at `path`, to be changed.
    pub fn at_mut(&mut self, path: &KeyPath) -> Option<&mut Self> {
        path.keys().into_iter().try_fold(self, Self::child_mut)
    }

    pub(super) fn child_mut(&mut self, key: &Key) -> Option<&mut Self> {
        match (self, key) {
            (Self::Map(entries), Key::Name(name)) => entries.get_mut(name),
            (Self::List(items), Key::Index(index)) => items.get_mut(*index),
            _ => None,
        }
    }

    /// The values of a map, or the items of a list.
    pub(super) fn children(&self) -> impl Iterator<Item = &Self> {
        let items = if let Self::List(items) = self { &items[..] } else { &[] };
        self.entries().into_iter().flat_map(Entries::values).chain(items)
    }

    pub fn entries(&self) -> Option<&Entries<Self>> {
        match self {
            Self::Map(entries) => Some(entries),
            _ => None,
        }
    }

    /// A lone value stands for a list of one.
    pub fn as_list(&self) -> &[Self] {
        match self {
            Self::List(items) => items,
            Self::Null => &[],
            lone => std::slice::from_ref(lone),
        }
    }

    pub fn get(&self, name: &str) -> Option<&Self> {
        self.entries()?.get(name)
    }

    /// Puts a value under these keys, and makes the maps that lead to it.
    pub fn put(&mut self, keys: &[&str], value: Self) {
        let [key, rest @ ..] = keys else { return *self = value };
        if self.entries().is_none() {
            *self = Self::Map(Entries::new());
        }
        if let Self::Map(entries) = self {
            entries.entry((*key).to_owned()).or_default().put(rest, value);
        }
    }

    pub fn as_whole(&self) -> Option<i64> {
        match self {
            Self::Bare(text) | Self::Text(text) => whole(text),
            _ => None,
        }
    }

    pub fn as_switch(&self) -> Option<bool> {
        match self {
            Self::Bare(text) | Self::Text(text) => switch(text),
            _ => None,
        }
    }

    pub fn as_text(&self) -> Option<String> {
        let scalar = !matches!(self, Self::Null | Self::List(_) | Self::Map(_));
        scalar.then(|| self.to_string())
    }

    pub fn mismatch(&self, expected: impl fmt::Display) -> Problem {
        let found = match self {
            Self::Null => "nothing".to_owned(),
            Self::List(_) => "a list".to_owned(),
            Self::Map(_) => "keys with values".to_owned(),
            scalar => format!("`{scalar:.40}`"),
        };
        Problem::new(format!("expected {expected} here, but found {found}"))
    }

    pub fn not_a_number(&self) -> Problem {
        let help = self.as_text().map(|text| whole_number_help(&text).to_owned());
        Problem { help, ..self.mismatch("a whole number") }
    }

    pub fn not_a_switch(&self) -> Problem {
        self.mismatch("true or false")
    }
}

impl fmt::Display for Node {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&match self {
            Self::Null => "null".to_owned(),
            Self::Bare(text) | Self::Text(text) => text.clone(),
            Self::List(items) => {
                let items: Vec<String> = items.iter().map(Self::to_string).collect();
                format!("[{}]", items.join(", "))
            }
            Self::Map(entries) => {
                let entry = |(key, value)| format!("{key}: {value}");
                let entries: Vec<String> = entries.iter().map(entry).collect();
                format!("{{{}}}", entries.join(", "))
            }
        })
    }
}

impl JsonSchema for Node {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Value".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        Schema::default()
    }
}
