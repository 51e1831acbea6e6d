//! A YAML tree, and the values that its nodes can stand for.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use indexmap::IndexMap;
use schemars::{JsonSchema, Schema, SchemaGenerator};

use super::Key;
use crate::problem::Problem;
use crate::world::{Kind, Name, Value, Values, switch, whole};

/// A YAML map, in the author's order.
pub(crate) type Entries<T> = IndexMap<String, T>;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Node {
    #[default]
    Null,
    Boolean(bool),
    Whole(i64),
    Decimal(f64),
    Text(String),
    List(Vec<Node>),
    Map(Entries<Node>),
}

impl Node {
    pub fn child(&self, key: &Key) -> Option<&Self> {
        match (self, key) {
            (Self::Map(entries), Key::Name(name)) => entries.get(name),
            (Self::List(items), Key::Index(index)) => items.get(*index),
            _ => None,
        }
    }

    pub fn get(&self, name: &str) -> Option<&Self> {
        match self {
            Self::Map(entries) => entries.get(name),
            _ => None,
        }
    }

    pub fn as_whole(&self) -> Option<i64> {
        match self {
            Self::Whole(number) => Some(*number),
            Self::Text(text) => whole(text),
            _ => None,
        }
    }

    pub fn as_switch(&self) -> Option<bool> {
        match self {
            Self::Boolean(value) => Some(*value),
            Self::Text(text) => switch(text),
            _ => None,
        }
    }

    pub fn as_text(&self) -> Option<String> {
        let scalar = !matches!(self, Self::Null | Self::List(_) | Self::Map(_));
        scalar.then(|| self.to_string())
    }

    /// The value meant where no kind is declared: `"4"` is a number, and `yes` is true.
    pub fn guess(&self) -> Result<Value, Problem> {
        match self.as_switch() {
            Some(value) => Ok(Value::Boolean(value)),
            None => self.cell(),
        }
    }

    /// As [`guess`](Self::guess), but `yes` stays a word, as it would in a table of answers.
    pub fn cell(&self) -> Result<Value, Problem> {
        self.convert(&|text| whole(text).map_or_else(|| Value::text(text), Value::Number))?.kept()
    }

    /// The value for a field of this kind. A character is taken on trust, by name.
    pub fn to_kind(&self, kind: Kind) -> Result<Value, Problem> {
        let character = |node: &Self| Some(Value::Character(Name::new(&node.as_text()?)));
        let value = match (kind, self) {
            (Kind::Number, _) => self.as_whole().map(Value::Number),
            (Kind::Boolean, _) => self.as_switch().map(Value::Boolean),
            (Kind::Text, _) => self.as_text().map(|text| Value::text(&text)),
            (Kind::List, Self::List(_)) | (Kind::Map, Self::Map(_)) => Some(self.exact()?),
            (Kind::Character, Self::Null) => Some(Value::Nothing),
            (Kind::Character, _) => character(self),
            (Kind::Characters, Self::List(items)) => {
                let names: Option<_> = items.iter().map(character).collect();
                names.map(Value::List)
            }
            _ => None,
        };
        value.ok_or_else(|| self.mismatch(kind))?.kept()
    }

    /// The value just as YAML reads it.
    pub fn exact(&self) -> Result<Value, Problem> {
        self.convert(&Value::text)
    }

    fn convert(&self, read_text: &impl Fn(&str) -> Value) -> Result<Value, Problem> {
        Ok(match self {
            Self::Null => Value::Nothing,
            Self::Boolean(value) => Value::Boolean(*value),
            Self::Whole(number) => Value::Number(*number),
            Self::Decimal(_) => return Err(self.mismatch(Kind::Number)),
            Self::Text(text) => read_text(text),
            Self::List(items) => {
                let items = items.iter().map(|item| item.convert(read_text));
                Value::List(items.collect::<Result<_, _>>()?)
            }
            Self::Map(entries) => {
                let mut values = Values::new();
                for (key, node) in entries {
                    values.insert(key.as_str().into(), node.convert(read_text)?);
                }
                Value::Map(Arc::new(values))
            }
        })
    }

    pub fn mismatch(&self, expected: impl fmt::Display) -> Problem {
        let found = match self {
            Self::Null => "nothing".to_owned(),
            Self::List(_) => "a list".to_owned(),
            Self::Map(_) => "keys with values".to_owned(),
            scalar => format!("`{scalar:.40}`"),
        };
        let problem = Problem::new(format!("expected {expected} here, but found {found}"));
        match self {
            Self::Decimal(number) if number.abs() < 1e18 => problem
                .with_help("rules use whole numbers; count in halves or tenths, and divide last"),
            Self::Decimal(_) => problem.with_help("keep every number within 18 digits"),
            _ => problem,
        }
    }
}

impl fmt::Display for Node {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&match self {
            Self::Null => "null".to_owned(),
            Self::Boolean(value) => value.to_string(),
            Self::Whole(number) => number.to_string(),
            Self::Decimal(number) => format!("{number:?}"),
            Self::Text(text) => text.clone(),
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
