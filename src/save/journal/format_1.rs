//! Migrates a game in format 1, which does not say where its values came from.
//!
//! Those in a command are play's, and the rest are the rules'. Which fields were `initial` is taken
//! from today's copy of the rules, and from what the game later kept aside as such.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::Deserialize;

use super::stored_value::{StoredValue, StoredValues, owner, restore};
use super::text::{JournalText, Saved};
use crate::files::{Edition, Reference};
use crate::ruleset::Ruleset;
use crate::save::history::{Answers, HistoryEntry, Record};
use crate::save::ledger::{Delta, Ledger, Origin, UnusedValue, ValueKey, diff};
use crate::spelling::fold;
use crate::world::{Name, Owner, Value, Values};

/// Gives the rules that a game refers to, if they can be read.
pub(crate) type RulesOf<'a> = &'a dyn Fn(&Edition) -> Option<Arc<Ruleset>>;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Stored1 {
    Start {
        seed: String,
        ruleset: String,
        edits: Vec<StoredEdit1>,
    },
    Do {
        line: String,
        dice: (u64, u64),
        #[serde(default)]
        edits: Vec<StoredEdit1>,
        #[serde(default)]
        results: StoredValues,
        ruleset: Option<(String, String)>,
        #[serde(default)]
        faces: Vec<String>,
        #[serde(default)]
        decisions: Vec<String>,
    },
    Undo,
    Redo,
    Adjust(Vec<StoredEdit1>),
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum StoredEdit1 {
    Join(String, StoredValues),
    Leave(String, serde::de::IgnoredAny),
    /// The owner, the field or its label while it is kept aside, and its value before and after.
    Field(Option<String>, Arc<str>, Option<StoredValue>, Option<StoredValue>),
    Round(serde::de::IgnoredAny, Option<u32>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Author<'a> {
    /// With the line.
    Play(&'a str),
    Rules,
}

pub(super) struct Migration<'a> {
    rules_of: RulesOf<'a>,
    rulesets: BTreeMap<Reference, Option<Arc<Ruleset>>>,
    saved: Saved,
    text: Option<JournalText>,
    /// Fields whose `initial` values a later record puts aside, and so are `initial` until then.
    initial: BTreeSet<Name>,
    /// The characters that a command made, whatever samples have their names.
    added: BTreeSet<Name>,
}

impl Stored1 {
    /// The fields that it puts an `initial` value aside for.
    pub fn initial_fields(&self) -> Vec<Name> {
        let (Self::Do { edits, ruleset: Some(_), .. } | Self::Adjust(edits)) = self else {
            return Vec::new();
        };
        let fields = edits.iter().filter_map(|edit| match edit {
            StoredEdit1::Field(_, label, _, Some(_)) => Some(UnusedValue::parts(label)),
            _ => None,
        });
        fields.filter(|(_, why)| *why == Some("initial")).map(|(name, _)| Name::new(name)).collect()
    }
}

/// Whether a line is an `add` that gives no value for this field, so that its formula gave one.
fn leaves_to_formula(line: &str, field: &Name) -> bool {
    let (line, field) = (fold(line), fold(field.as_str()));
    line.starts_with("add_") && !line.contains(';') && !line.contains(&format!("_{field}="))
}

impl<'a> Migration<'a> {
    pub fn new(rules_of: RulesOf<'a>, initial: BTreeSet<Name>) -> Self {
        let (rulesets, added) = Default::default();
        Self { rules_of, rulesets, saved: Saved::default(), text: None, initial, added }
    }

    /// Gives `None` for a record that makes no sense where it is.
    pub fn follow(&mut self, stored: Stored1) -> Option<()> {
        for field in stored.initial_fields() {
            self.initial.remove(&field);
        }
        let record = match stored {
            Stored1::Start { .. } if self.text.is_some() => return None,
            Stored1::Start { seed, ruleset, edits } => {
                let edits = self.deltas(Some(ruleset), edits, Author::Rules);
                self.saved.seed = seed.parse().ok()?;
                self.text = Some(JournalText::start(self.saved.seed, &edits));
                return self.saved.follow(Record::Adjust(edits));
            }
            Stored1::Do { line, dice, edits, results, ruleset, faces, decisions } => {
                let author = if ruleset.is_some() { Author::Rules } else { Author::Play(&line) };
                let edits = self.deltas(ruleset.map(|(_, after)| after), edits, author);
                let (results, answers) = (restore(results), Answers { faces, decisions });
                Record::Do(
                    HistoryEntry { line, edits, dice, results, steps: vec![], answers }.into(),
                )
            }
            Stored1::Undo => Record::Undo,
            Stored1::Redo => Record::Redo,
            Stored1::Adjust(edits) => Record::Adjust(self.deltas(None, edits, Author::Rules)),
        };
        self.text.as_mut()?.add(&(&record).into());
        self.saved.follow(record)
    }

    /// Notes the samples as the game last read them, so that edits made since then reach it.
    pub fn finish(mut self) -> Option<(Saved, JournalText)> {
        let (mut ledger, mut text) = (self.saved.ledger.clone(), self.text.take()?);
        let has_swapped = self.saved.history.in_force().iter().any(HistoryEntry::is_swap);
        let (reference, ruleset) = (ledger.rules.reference.clone(), self.ruleset(&ledger.rules));
        let samples = ruleset.iter().flat_map(|ruleset| {
            ruleset.samples.names().map(move |name| (ruleset, name, Owner::Character(name.clone())))
        });
        for (ruleset, name, owner) in samples {
            let today = ruleset.sample(name).unwrap_or_default();
            let held = ruleset.fields.iter().filter_map(|field| {
                let key = ValueKey::new(&field.name, field.kind, Origin::Sample);
                Some((Arc::clone(&field.name), ledger.get(&owner, &key)?.clone()))
            });
            let held: Values = held.collect();
            // A swap neither brings in a ruleset's samples nor gives their values to namesakes.
            let is_namesake = has_swapped || self.added.contains(name);
            ledger.put_sample(name, &reference, Some(if is_namesake { &today } else { &held }));
        }
        let record = Record::Adjust(diff(&self.saved.ledger, &ledger));
        text.add(&(&record).into());
        self.saved.follow(record)?;
        Some((self.saved, text))
    }

    fn ruleset(&mut self, rules: &Edition) -> Option<Arc<Ruleset>> {
        let known = self.rulesets.entry(rules.reference.clone());
        known.or_insert_with(|| (self.rules_of)(rules)).clone()
    }

    fn deltas(
        &mut self,
        swap: Option<String>,
        edits: Vec<StoredEdit1>,
        author: Author<'_>,
    ) -> Vec<Delta> {
        let mut ledger = self.saved.ledger.clone();
        let is_swap = swap.is_some() && self.text.is_some();
        if let Some(reference) = swap {
            ledger.rules = Edition { reference: reference.as_str().into(), checksum: None };
        }
        let ruleset = self.ruleset(&ledger.rules);
        for name in ruleset.iter().filter(|_| is_swap).flat_map(|ruleset| ruleset.samples.names()) {
            ledger.meet(name);
        }
        let key = |owner: &Owner, label: &str, value: &Value| {
            let fields = ruleset.as_ref().map(|ruleset| ruleset.fields_of(owner));
            let field = fields.and_then(|all| all.get(UnusedValue::parts(label).0));
            let key = UnusedValue::key_for(label, value, field);
            match author {
                Author::Play(line) if leaves_to_formula(line, &key.field) => {
                    key.with_origin(Origin::Initial)
                }
                _ if self.initial.contains(&key.field) => key.with_origin(Origin::PlayOverInitial),
                _ => key,
            }
        };
        // A value that was set aside or brought back was taken from one name and put under another.
        let mut values = BTreeMap::<(Owner, ValueKey), Option<(Origin, Value)>>::new();
        let mut note = |owner: &Owner, label: &str, value: Value, is_put: bool| {
            let key = key(owner, label, &value);
            let known = values.entry((owner.clone(), key.with_origin(Origin::Play))).or_default();
            if is_put {
                *known = Some((key.origin, value));
            }
        };
        let mut gone = Vec::new();
        for edit in edits {
            match edit {
                StoredEdit1::Join(name, values) => {
                    let name = Name::new(&name);
                    ledger.join(name.clone());
                    match author {
                        Author::Rules => ledger.meet(&name),
                        Author::Play(_) => self.added.insert(name.clone()),
                    };
                    let owner = Owner::Character(name);
                    values
                        .into_iter()
                        .for_each(|(label, it)| note(&owner, &label, it.into(), true));
                }
                StoredEdit1::Leave(name, _) => gone.push(Name::new(&name)),
                StoredEdit1::Field(name, label, before, after) => {
                    let owner = owner(name);
                    before.into_iter().for_each(|value| note(&owner, &label, value.into(), false));
                    after.into_iter().for_each(|value| note(&owner, &label, value.into(), true));
                }
                StoredEdit1::Round(_, after) => ledger.round = after,
            }
        }
        for ((owner, key), value) in values {
            let is_sampled = ruleset.as_ref().is_some_and(|ruleset| {
                let field = ruleset.fields.get(key.field.as_str());
                field.is_some_and(|field| ruleset.samples.get(&owner, field.id).is_some())
            });
            enter(&mut ledger, (&owner, &key), value, author, is_sampled);
        }
        ledger.leave(&gone);
        diff(&self.saved.ledger, &ledger)
    }
}

/// A value comes with the origin that it has if it is play's.
fn enter(
    ledger: &mut Ledger,
    (owner, key): (&Owner, &ValueKey),
    value: Option<(Origin, Value)>,
    author: Author<'_>,
    is_sampled: bool,
) {
    let Some((origin, value)) = value else {
        return match author {
            Author::Play(_) => {
                let top = ledger.top(owner, key).map(|(origin, _)| origin);
                ledger.clear(owner, key, |origin| {
                    top != Some(Origin::Play) || origin != Origin::PlayOverInitial
                });
            }
            Author::Rules => ledger.put(owner, key.with_origin(Origin::Sample), None),
        };
    };
    if author == Author::Rules && ledger.top(owner, key).is_some_and(|(_, top)| *top == value) {
        return;
    }
    let origin = match (author, origin) {
        (Author::Play(_), origin) => origin,
        (Author::Rules, Origin::PlayOverInitial) if !is_sampled => Origin::Initial,
        (Author::Rules, _) => Origin::Sample,
    };
    let covering = [Origin::Play, Origin::PlayOverInitial, Origin::Unset, Origin::Sample];
    for above in covering.into_iter().filter(|above| *above < origin) {
        ledger.put(owner, key.with_origin(above), None);
    }
    ledger.put(owner, key.with_origin(origin), Some(value));
}
