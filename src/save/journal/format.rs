//! Records as JSON. Saved games depend on these types, so they are kept apart from those in play.

use serde::{Deserialize, Serialize};

use super::stored_value::{StoredValue, StoredValues, all, owner, restore, store};
use crate::files::{Edition, Reference};
use crate::save::history::{Answers, HistoryEntry, Record};
use crate::save::ledger::{Delta, Origin, ValueKey};
use crate::world::{Kind, Name};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Stored {
    Start {
        /// As text, since many readers of JSON round large numbers.
        seed: String,
        edits: Vec<StoredEdit>,
    },
    Do {
        line: String,
        dice: (u64, u64),
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        edits: Vec<StoredEdit>,
        #[serde(default, skip_serializing_if = "StoredValues::is_empty")]
        results: StoredValues,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        steps: Vec<(String, StoredValues)>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        faces: Vec<String>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        decisions: Vec<String>,
    },
    Undo,
    Redo,
    Adjust(Vec<StoredEdit>),
    Note(String),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum StoredEdit {
    Rules([(StoredReference, Option<u32>); 2]),
    Round([Option<u32>; 2]),
    Meet(String),
    Character([Option<String>; 2]),
    Value(
        Option<String>,
        String,
        #[serde(with = "StoredKind")] Kind,
        #[serde(with = "StoredOrigin")] Origin,
        Option<StoredValue>,
        Option<StoredValue>,
    ),
    Sample(String, StoredReference, Option<StoredValues>, Option<StoredValues>),
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub(super) enum StoredReference {
    One(String),
    /// Each with whether it is switched on. It is all that format 3 adds.
    Stack(Vec<(String, bool)>),
}

impl From<&Reference> for StoredReference {
    fn from(reference: &Reference) -> Self {
        match reference {
            Reference::Stack(all) => {
                Self::Stack(all.iter().map(|(it, is_on)| (it.to_string(), *is_on)).collect())
            }
            one => Self::One(one.to_string()),
        }
    }
}

impl From<StoredReference> for Reference {
    fn from(stored: StoredReference) -> Self {
        match stored {
            StoredReference::One(text) => text.as_str().into(),
            StoredReference::Stack(all) => {
                Self::Stack(all.iter().map(|(it, is_on)| (it.as_str().into(), *is_on)).collect())
            }
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Kind", rename_all = "snake_case")]
enum StoredKind {
    Number,
    Boolean,
    Text,
    List,
    Map,
    Character,
    Characters,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Origin", rename_all = "snake_case")]
enum StoredOrigin {
    Play,
    PlayOverInitial,
    Unset,
    Sample,
    Initial,
}

impl Stored {
    pub fn start(seed: u64, edits: &[Delta]) -> Self {
        Self::Start { seed: seed.to_string(), edits: all(edits) }
    }
}

impl From<&Record> for Stored {
    fn from(record: &Record) -> Self {
        match record {
            Record::Do(entry) => Self::Do {
                line: entry.line.clone(),
                dice: entry.dice,
                edits: all(&entry.edits),
                results: store(&entry.results),
                steps: entry.steps.iter().map(|(line, it)| (line.clone(), store(it))).collect(),
                faces: entry.answers.faces.clone(),
                decisions: entry.answers.decisions.clone(),
            },
            Record::Undo => Self::Undo,
            Record::Redo => Self::Redo,
            Record::Note(text) => Self::Note(text.clone()),
            Record::Adjust(edits) => Self::Adjust(all(edits)),
        }
    }
}

impl From<Stored> for Record {
    fn from(stored: Stored) -> Self {
        match stored {
            Stored::Do { line, dice, edits, results, steps, faces, decisions } => {
                let steps = steps.into_iter().map(|(line, it)| (line, restore(it))).collect();
                let (results, answers) = (restore(results), Answers { faces, decisions });
                Self::Do(
                    HistoryEntry { line, edits: all(edits), dice, results, steps, answers }.into(),
                )
            }
            Stored::Undo => Self::Undo,
            Stored::Redo => Self::Redo,
            Stored::Note(text) => Self::Note(text),
            Stored::Start { edits, .. } | Stored::Adjust(edits) => Self::Adjust(all(edits)),
        }
    }
}

impl From<&Delta> for StoredEdit {
    fn from(edit: &Delta) -> Self {
        match edit {
            Delta::Rules(rules) => Self::Rules(
                rules.each_ref().map(|rules| ((&rules.reference).into(), rules.checksum)),
            ),
            Delta::Round(rounds) => Self::Round(*rounds),
            Delta::Meet(name) => Self::Meet(name.to_string()),
            Delta::Character(names) => {
                Self::Character(names.each_ref().map(|name| name.as_ref().map(Name::to_string)))
            }
            Delta::Value(owner, key, [before, after]) => Self::Value(
                owner.character().map(Name::to_string),
                key.field.to_string(),
                key.kind,
                key.origin,
                before.as_ref().map(Into::into),
                after.as_ref().map(Into::into),
            ),
            Delta::Sample(name, sample) => {
                let [before, after] = sample.1.each_ref().map(|values| values.as_ref().map(store));
                Self::Sample(name.to_string(), (&sample.0).into(), before, after)
            }
        }
    }
}

impl From<StoredEdit> for Delta {
    fn from(edit: StoredEdit) -> Self {
        match edit {
            StoredEdit::Rules(rules) => Self::Rules(Box::new(
                rules.map(|(stored, checksum)| Edition { reference: stored.into(), checksum }),
            )),
            StoredEdit::Round(rounds) => Self::Round(rounds),
            StoredEdit::Meet(name) => Self::Meet(Name::new(&name)),
            StoredEdit::Character(names) => {
                Self::Character(names.map(|name| name.as_deref().map(Name::new)))
            }
            StoredEdit::Value(name, field, kind, origin, before, after) => Self::Value(
                owner(name),
                ValueKey::new(&field, kind, origin),
                [before, after].map(|value| value.map(Into::into)),
            ),
            StoredEdit::Sample(name, ruleset, before, after) => {
                let values = [before, after].map(|values| values.map(restore));
                Self::Sample(Name::new(&name), Box::new((ruleset.into(), values)))
            }
        }
    }
}
