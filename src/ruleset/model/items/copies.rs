//! How a list stores copies of items: as `torch`, or as `{ torch: { uses: 1 } }`.
//!
//! A copy stores only the values in which it differs from its item, and between steps a list is in
//! order. So two lists with equal copies are equal. What the rules have no item or stat for is kept, and plays no part.

use std::sync::Arc;

use super::{Item, ItemKind};
use crate::problem::Problem;
use crate::ruleset::Field;
use crate::world::{Value, Values};

/// In one list.
pub(crate) const MOST_COPIES: usize = 1_000;
/// Marks a copy that was taken in this step, and that a script may still hold. No item's name has a space.
const TAKEN: &str = "taken away";

#[derive(Clone, Copy)]
pub(crate) struct StoredCopy<'a> {
    pub name: &'a Arc<str>,
    /// By stat.
    pub own: Option<&'a Values>,
    pub is_held: bool,
}

/// The entries of a stored list.
pub(crate) fn copies_in(list: Option<&Value>) -> &[Value] {
    if let Some(Value::List(entries)) = list { entries } else { &[] }
}

pub(crate) fn too_many_copies(kind: &ItemKind) -> Problem {
    Problem::new(format!("a character may have 1,000 items in `{}`", kind.name))
        .with_help("for coins or arrows, give one item a stat that counts them")
}

impl<'a> StoredCopy<'a> {
    pub fn read(entry: &'a Value) -> Option<Self> {
        let (name, inner) = match entry {
            Value::Text(name) => return Some(Self { name, own: None, is_held: true }),
            Value::Map(only) if only.len() == 1 => only.first_key_value()?,
            _ => return None,
        };
        match inner {
            _ if &**name == TAKEN => Some(Self { is_held: false, ..Self::read(inner)? }),
            Value::Map(own) => Some(Self { name, own: Some(own), is_held: true }),
            _ => None,
        }
    }

    pub fn of(item: &'a Item, own: &'a Values) -> Self {
        Self { name: &item.name, own: Some(own), is_held: true }
    }

    /// Its own value for a stat, unless that was stored under rules in which the stat held another kind.
    pub fn get(self, stat: &Field) -> Option<&'a Value> {
        self.own?.get(&stat.name).filter(|value| stat.kind.admits(value))
    }

    pub fn entry(self) -> Value {
        let keyed = |key: Arc<str>, value| Value::Map(Arc::new([(key, value)].into()));
        let held = match self.own.filter(|own| !own.is_empty()) {
            Some(own) => keyed(Arc::clone(self.name), Value::Map(Arc::new(own.clone()))),
            None => Value::Text(Arc::clone(self.name)),
        };
        if self.is_held { held } else { keyed(TAKEN.into(), held) }
    }
}

impl ItemKind {
    /// The copies that a list holds, each with its index there and its item's position.
    pub fn held<'a>(
        &'a self,
        entries: &'a [Value],
    ) -> impl Iterator<Item = (usize, usize, StoredCopy<'a>)> {
        entries.iter().enumerate().filter_map(|(index, entry)| {
            let copy = StoredCopy::read(entry).filter(|copy| copy.is_held)?;
            Some((index, self.items.position(copy.name)?, copy))
        })
    }

    /// The same in the order of the rules. Copies of one item go by each stat in turn: those in which it
    /// has been changed come first, from the lowest up.
    pub fn in_order<'a>(&'a self, entries: &'a [Value]) -> Vec<(usize, usize, StoredCopy<'a>)> {
        let mut held = Vec::from_iter(self.held(entries));
        let by_stats = |one: StoredCopy<'a>, other: StoredCopy<'a>| {
            let keys = |copy: StoredCopy<'a>| {
                self.stats.iter().map(move |stat| (copy.get(stat).is_none(), copy.get(stat)))
            };
            keys(one).cmp(keys(other)).then_with(|| one.own.cmp(&other.own))
        };
        held.sort_by(|one, other| one.1.cmp(&other.1).then_with(|| by_stats(one.2, other.2)));
        held
    }

    /// The entries that stand for no item of these rules.
    pub fn strays<'a>(&self, entries: &'a [Value]) -> impl Iterator<Item = &'a Value> {
        let is_known = |copy: StoredCopy<'_>| !copy.is_held || self.items.get(copy.name).is_some();
        entries.iter().filter(move |entry| !StoredCopy::read(entry).is_some_and(is_known))
    }

    /// A list as it is stored between steps.
    pub fn tidied(&self, entries: &[Value]) -> Value {
        let held = self.in_order(entries).into_iter().map(|(index, ..)| &entries[index]);
        Value::List(held.chain(self.strays(entries)).cloned().collect())
    }

    /// The name of each copy's item.
    pub fn names_in(&self, entries: &[Value]) -> Value {
        let name = |(_, position, _): (_, usize, _)| Value::Text(self.items[position].name.clone());
        Value::List(self.in_order(entries).into_iter().map(name).collect())
    }
}
