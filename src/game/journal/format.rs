//! Records as JSON. Saved games depend on these types, so they are kept apart from those in play.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::game::conversation::Answers;
use crate::game::history::{Entry, Record};
use crate::world::{Edit, Name, Owner, Value, Values};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Stored {
    Start {
        /// As text, since many readers of JSON round large numbers.
        seed: String,
        ruleset: String,
        edits: Vec<StoredEdit>,
    },
    Do {
        line: String,
        dice: (u64, u64),
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        edits: Vec<StoredEdit>,
        #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
        results: StoredValues,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        ruleset: Option<(String, String)>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        faces: Vec<String>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        decisions: Vec<String>,
    },
    Undo,
    Redo,
    Adjust(Vec<StoredEdit>),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum StoredEdit {
    Join(String, StoredValues),
    Leave(String, StoredValues),
    /// The character, or `null` for the game; the field; and its value before and after.
    Field(Option<String>, Arc<str>, Option<StoredValue>, Option<StoredValue>),
    Round(Option<u32>, Option<u32>),
}

type StoredValues = BTreeMap<Arc<str>, StoredValue>;

/// `null` is kept for a field that has no stored value.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub(super) enum StoredValue {
    Number(i64),
    Boolean(bool),
    Text(Arc<str>),
    List(Vec<StoredValue>),
    Character { character: String },
    Map { map: StoredValues },
    Nothing { nothing: bool },
}

impl Stored {
    pub fn start(seed: u64, ruleset: &str, edits: &[Edit]) -> Self {
        Self::Start { seed: seed.to_string(), ruleset: ruleset.to_owned(), edits: all(edits) }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("every key is text")
    }
}

fn all<A, B: From<A>, C: FromIterator<B>>(items: impl IntoIterator<Item = A>) -> C {
    items.into_iter().map(B::from).collect()
}

fn store(values: &Values) -> StoredValues {
    values.iter().map(|(name, value)| (Arc::clone(name), value.into())).collect()
}

fn restore(values: StoredValues) -> Values {
    values.into_iter().map(|(name, value)| (name, value.into())).collect()
}

impl From<&Record> for Stored {
    fn from(record: &Record) -> Self {
        match record {
            Record::Do(entry) => Self::Do {
                line: entry.line.clone(),
                dice: entry.dice,
                edits: all(&entry.edits),
                results: store(&entry.results),
                ruleset: entry.swap.clone(),
                faces: entry.answers.faces.clone(),
                decisions: entry.answers.decisions.clone(),
            },
            Record::Undo => Self::Undo,
            Record::Redo => Self::Redo,
            Record::Adjust(edits) => Self::Adjust(all(edits)),
        }
    }
}

impl From<Stored> for Record {
    fn from(stored: Stored) -> Self {
        match stored {
            Stored::Do { line, dice, edits, results, ruleset, faces, decisions } => {
                Self::Do(Box::new(Entry {
                    line,
                    edits: all(edits),
                    dice,
                    swap: ruleset,
                    results: restore(results),
                    answers: Answers { faces, decisions },
                }))
            }
            Stored::Undo => Self::Undo,
            Stored::Redo => Self::Redo,
            Stored::Start { edits, .. } | Stored::Adjust(edits) => Self::Adjust(all(edits)),
        }
    }
}

impl From<&Edit> for StoredEdit {
    fn from(edit: &Edit) -> Self {
        match edit {
            Edit::Join(name, values) => Self::Join(name.to_string(), store(values)),
            Edit::Leave(name, values) => Self::Leave(name.to_string(), store(values)),
            Edit::Field { owner, field, before, after } => Self::Field(
                owner.character().map(Name::to_string),
                Arc::clone(field),
                before.as_ref().map(Into::into),
                after.as_ref().map(Into::into),
            ),
            Edit::Round { before, after } => Self::Round(*before, *after),
        }
    }
}

impl From<StoredEdit> for Edit {
    fn from(edit: StoredEdit) -> Self {
        match edit {
            StoredEdit::Join(name, values) => Self::Join(Name::new(&name), restore(values)),
            StoredEdit::Leave(name, values) => Self::Leave(Name::new(&name), restore(values)),
            StoredEdit::Field(owner, field, before, after) => Self::Field {
                owner: owner.map_or(Owner::Game, |name| Owner::Character(Name::new(&name))),
                field,
                before: before.map(Into::into),
                after: after.map(Into::into),
            },
            StoredEdit::Round(before, after) => Self::Round { before, after },
        }
    }
}

impl From<&Value> for StoredValue {
    fn from(value: &Value) -> Self {
        match value {
            Value::Nothing => Self::Nothing { nothing: true },
            Value::Boolean(value) => Self::Boolean(*value),
            Value::Number(number) => Self::Number(*number),
            Value::Text(text) => Self::Text(Arc::clone(text)),
            Value::Character(name) => Self::Character { character: name.to_string() },
            Value::List(items) => Self::List(all(items.iter())),
            Value::Map(entries) => Self::Map { map: store(entries) },
        }
    }
}

impl From<StoredValue> for Value {
    fn from(value: StoredValue) -> Self {
        match value {
            StoredValue::Nothing { .. } => Self::Nothing,
            StoredValue::Boolean(value) => Self::Boolean(value),
            StoredValue::Number(number) => Self::Number(number),
            StoredValue::Text(text) => Self::Text(text),
            StoredValue::Character { character } => Self::Character(Name::new(&character)),
            StoredValue::List(items) => Self::List(all::<_, Self, _>(items)),
            StoredValue::Map { map } => Self::Map(Arc::new(restore(map))),
        }
    }
}
