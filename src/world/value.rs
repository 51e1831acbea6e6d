//! What a field, an option or a result can hold.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::name::Name;
use crate::problem::Problem;

/// Values by name.
pub(crate) type Values = BTreeMap<Arc<str>, Value>;

/// Roughly the bytes of a map, whose nodes are allocated with room to spare.
pub(crate) fn weight_of(values: &Values) -> usize {
    500 + values.iter().map(|(name, value)| 48 + name.len() + value.weight()).sum::<usize>()
}

/// The value of a field, an option, a setting or a result.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Value {
    /// No value: `()` in a script, and `null` in JSON.
    #[default]
    Nothing,
    /// True or false.
    Boolean(bool),
    /// A whole number.
    Number(i64),
    /// Some text.
    Text(Arc<str>),
    /// One of the characters.
    Character(Name),
    /// Values in order.
    List(Arc<[Value]>),
    /// Values by name.
    Map(Arc<BTreeMap<Arc<str>, Value>>),
}

impl Value {
    pub(crate) fn text(text: &str) -> Self {
        Self::Text(text.into())
    }

    /// As it is shown, but with yes and no for true and false.
    pub(crate) fn as_answer(&self) -> String {
        match self {
            Self::Boolean(yes) => if *yes { "yes" } else { "no" }.to_owned(),
            other => other.to_string(),
        }
    }

    /// The number, if this is one.
    pub fn as_number(&self) -> Option<i64> {
        match self {
            Self::Number(number) => Some(*number),
            _ => None,
        }
    }

    /// What sort of value this is, for a message.
    pub(crate) fn describe(&self) -> String {
        match self {
            Self::Nothing => "nothing".to_owned(),
            Self::Boolean(value) => format!("`{value}`"),
            Self::Number(number) => format!("the number {number}"),
            Self::Text(text) => format!("the text \"{text:.40}\""),
            Self::Character(name) => format!("the character {name}"),
            Self::List(_) if self.holds_character() => "a list with characters in it".to_owned(),
            Self::List(_) => "a list".to_owned(),
            Self::Map(_) if self.holds_character() => "a map with characters in it".to_owned(),
            Self::Map(_) => "a map".to_owned(),
        }
    }

    pub(crate) fn holds_character(&self) -> bool {
        match self {
            Self::Character(_) => true,
            Self::List(items) => items.iter().any(Self::holds_character),
            Self::Map(entries) => entries.values().any(Self::holds_character),
            _ => false,
        }
    }

    /// The characters that a field with this value refers to.
    pub(crate) fn characters(&self) -> impl Iterator<Item = &Name> + Clone {
        let items = match self {
            Self::List(items) => items,
            other => std::slice::from_ref(other),
        };
        items.iter().filter_map(|item| match item {
            Self::Character(name) => Some(name),
            _ => None,
        })
    }

    /// What is left when some characters go, if this refers to any of them.
    pub(crate) fn without(&self, is_gone: impl Fn(&Name) -> bool) -> Option<Self> {
        self.characters().find(|name| is_gone(name))?;
        let Self::List(items) = self else {
            return Some(Self::Nothing);
        };
        let rest = items.iter().filter(|item| !item.characters().any(&is_gone));
        Some(Self::List(rest.cloned().collect()))
    }

    pub(crate) fn names(names: impl IntoIterator<Item = Name>) -> Self {
        Self::List(names.into_iter().map(Self::Character).collect())
    }

    /// The most that a field, a setting or an action's results may weigh.
    pub(crate) const HEAVIEST: usize = 128 << 10;

    pub(crate) fn too_heavy() -> Problem {
        Problem::new("this value is too large to keep")
            .with_help("a field, a result or a constant may hold 4,000 items, or 128 KiB of text")
    }

    /// This value, if it is light enough to keep.
    pub(crate) fn kept(self) -> Result<Self, Problem> {
        if self.weight() > Self::HEAVIEST { Err(Self::too_heavy()) } else { Ok(self) }
    }

    /// Roughly the bytes that this takes up.
    pub(crate) fn weight(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Text(text) => text.len(),
                Self::List(items) => items.iter().map(Self::weight).sum(),
                Self::Map(entries) => {
                    (entries.iter()).map(|(key, value)| key.len() + value.weight()).sum()
                }
                _ => 0,
            }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nothing => formatter.pad("none"),
            Self::Boolean(value) => value.fmt(formatter),
            Self::Number(number) => number.fmt(formatter),
            Self::Text(text) if text.is_empty() => formatter.pad("\"\""),
            Self::Text(text) => formatter.pad(text),
            Self::Character(name) => name.fmt(formatter),
            Self::List(items) => {
                let items: Vec<String> = items.iter().map(Self::to_string).collect();
                write!(formatter, "[{}]", items.join(", "))
            }
            Self::Map(entries) => {
                let entry = |(key, value)| format!("{key}: {value}");
                let entries: Vec<String> = entries.iter().map(entry).collect();
                write!(formatter, "{{{}}}", entries.join(", "))
            }
        }
    }
}

/// Plain JSON or YAML, in which a character is their name.
impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Nothing => serializer.serialize_none(),
            Self::Boolean(value) => value.serialize(serializer),
            Self::Number(number) => number.serialize(serializer),
            Self::Text(text) => text.serialize(serializer),
            Self::Character(name) => name.as_str().serialize(serializer),
            Self::List(items) => items.serialize(serializer),
            Self::Map(entries) => entries.serialize(serializer),
        }
    }
}
