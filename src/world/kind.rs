//! The kinds of value that a field can be declared to hold.

use std::fmt;
use std::sync::Arc;

use super::value::Value;

/// The values that a field accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Number,
    Boolean,
    Text,
    List,
    Map,
    /// One character, or nobody.
    Character,
    /// A list of characters.
    Characters,
}

impl Kind {
    pub fn of(value: &Value) -> Option<Self> {
        Some(match value {
            Value::Nothing => return None,
            Value::Boolean(_) => Self::Boolean,
            Value::Number(_) => Self::Number,
            Value::Text(_) => Self::Text,
            Value::Character(_) => Self::Character,
            Value::List(_) => Self::List,
            Value::Map(_) => Self::Map,
        })
    }

    /// The kind of field that a value came from, where nothing else tells.
    pub fn holding(value: &Value) -> Self {
        match Self::of(value) {
            Some(Self::List) if value.holds_character() => Self::Characters,
            kind => kind.unwrap_or(Self::Character),
        }
    }

    /// As `type:` spells it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Number => "number",
            Self::Boolean => "boolean",
            Self::Text => "text",
            Self::List => "list",
            Self::Map => "map",
            Self::Character => "character",
            Self::Characters => "characters",
        }
    }

    /// Characters fit only the kinds made for them, so a saved name is never mistaken for text.
    pub fn admits(self, value: &Value) -> bool {
        match (self, value) {
            (Self::Character, Value::Nothing) => true,
            (Self::Characters, Value::List(items)) => value.characters().count() == items.len(),
            (Self::List | Self::Map, _) if value.holds_character() => false,
            _ => Self::of(value) == Some(self),
        }
    }

    pub fn empty(self) -> Value {
        match self {
            Self::Number => Value::Number(0),
            Self::Boolean => Value::Boolean(false),
            Self::Text => Value::text(""),
            Self::List | Self::Characters => Value::List(Arc::default()),
            Self::Map => Value::Map(Arc::default()),
            Self::Character => Value::Nothing,
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Number => "a whole number",
            Self::Boolean => "true or false",
            Self::Text => "text",
            Self::List => "a list",
            Self::Map => "a map",
            Self::Character => "a character",
            Self::Characters => "a list of characters",
        })
    }
}
