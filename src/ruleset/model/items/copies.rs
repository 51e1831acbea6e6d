//! How a list stores copies of items: as `torch`, or as `{ torch: { uses: 1 } }`.
//!
//! A copy stores only the values in which it differs from its item, and between steps a list is in
//! order. So two lists with equal copies are equal. What the rules have no item or stat for is kept, and plays no part.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Item, ItemKind};
use crate::problem::Problem;
use crate::ruleset::Field;
use crate::world::{Value, Values};

/// In one list.
pub(crate) const MOST_COPIES: usize = 1_000;
/// Marks a copy that was taken in this step, and that a script may still hold. No item's name has a space.
const TAKEN: &str = "taken away";

/// What is stored among a copy's values, and is no stat.
#[derive(Clone, Copy)]
pub(crate) enum Mark {
    /// Which of its item's copies it stays, from 1, where its values would put it elsewhere.
    Number,
    /// It goes when its item's timer runs out.
    Timed,
}

impl Mark {
    /// No stat's name has a space.
    pub fn key(self) -> &'static str {
        match self {
            Self::Number => "copy number",
            Self::Timed => "for a time",
        }
    }

    pub fn named(key: &str) -> Option<Self> {
        [Self::Number, Self::Timed].into_iter().find(|mark| mark.key() == key)
    }
}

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

    pub fn is_timed(self) -> bool {
        self.own.and_then(|own| own.get(Mark::Timed.key())) == Some(&Value::Boolean(true))
    }

    fn pinned_ordinal(self) -> Option<usize> {
        usize::try_from(self.own?.get(Mark::Number.key())?.as_number()?).ok()?.checked_sub(1)
    }

    /// Whether one of its numbers has come to 0. That is stored only where its item starts with another.
    fn is_spent(self) -> bool {
        self.own.is_some_and(|own| own.values().any(|value| *value == Value::Number(0)))
    }

    /// All that it stores, apart from its place.
    fn values(self) -> impl Iterator<Item = (&'a Arc<str>, &'a Value)> {
        self.own.into_iter().flatten().filter(|(key, _)| ***key != *Mark::Number.key())
    }

    /// Whether two copies of an item differ in their places at most.
    pub fn is_like(self, other: Self) -> bool {
        self.values().eq(other.values())
    }

    /// Its entry, with or without a value of its own under `key`.
    pub fn entry_with(self, key: &str, value: Option<Value>) -> Value {
        let mut own = self.own.cloned().unwrap_or_default();
        match value {
            Some(value) => own.insert(key.into(), value),
            None => own.remove(key),
        };
        StoredCopy { own: Some(&own), ..self }.entry()
    }

    /// Its entry, pinned to an ordinal or not.
    pub fn pinned_to(self, ordinal: Option<usize>) -> Value {
        self.entry_with(Mark::Number.key(), ordinal.map(|it| Value::Number(it as i64 + 1)))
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

    /// The same in the order of the rules. Of one item's copies, those that have been changed come first, from the
    /// lowest value up. One that is timed or spent comes last, and one that is pinned stays put. No edit to the item moves any.
    pub fn in_order<'a>(&'a self, entries: &'a [Value]) -> Vec<(usize, usize, StoredCopy<'a>)> {
        let mut held = Vec::from_iter(self.held(entries));
        let place = |&(_, item, it): &(usize, usize, StoredCopy<'_>)| {
            (item, it.pinned_ordinal(), it.is_spent(), it.is_timed())
        };
        // `Ok` is less than `Err`, so the copy that has run out of values is the later.
        let values = |copy: StoredCopy<'a>| copy.values().map(Ok).chain([Err(())]);
        held.sort_by(|one, other| {
            place(one).cmp(&place(other)).then_with(|| values(one.2).cmp(values(other.2)))
        });
        for of_item in held.chunk_by_mut(|one, next| one.1 == next.1) {
            let mut first_free = 0;
            for at in 0..of_item.len() {
                if let Some(ordinal) = of_item[at].2.pinned_ordinal() {
                    let to = ordinal.clamp(first_free, at);
                    of_item[to..=at].rotate_right(1);
                    first_free = to + 1;
                }
            }
        }
        held
    }

    /// The entries that stand for no item of these rules.
    pub fn strays<'a>(&self, entries: &'a [Value]) -> impl Iterator<Item = &'a Value> {
        let is_known = |copy: StoredCopy<'_>| !copy.is_held || self.items.get(copy.name).is_some();
        entries.iter().filter(move |entry| !StoredCopy::read(entry).is_some_and(is_known))
    }

    /// Pins any copies that would otherwise leave the order that they are in.
    pub(super) fn pin_as_listed(&self, entries: &[Value]) -> Vec<Value> {
        let mut pinned = entries.to_vec();
        for sorted in self.in_order(entries).chunk_by(|one, next| one.1 == next.1) {
            let mut listed = sorted.to_vec();
            listed.sort_by_key(|(index, ..)| *index);
            if sorted.iter().zip(&listed).any(|(one, other)| one.2.own != other.2.own) {
                for (ordinal, (index, _, copy)) in listed.into_iter().enumerate() {
                    pinned[index] = copy.pinned_to(copy.own.map(|_| ordinal));
                }
            }
        }
        pinned
    }

    /// A list as it is stored between steps.
    pub fn tidied(&self, entries: &[Value]) -> Value {
        let (held, mut tidied) = (self.in_order(entries), Vec::with_capacity(entries.len()));
        for of_item in held.chunk_by(|one, next| one.1 == next.1) {
            tidied.extend(of_item.iter().enumerate().map(|(ordinal, &(index, _, copy))| {
                let stands_out = of_item.len() > 1 && copy.own.is_some_and(|own| own.len() > 1);
                match copy.pinned_ordinal() {
                    Some(_) => copy.pinned_to(stands_out.then_some(ordinal)),
                    None => entries[index].clone(),
                }
            }));
        }
        Value::List(tidied.into_iter().chain(self.strays(entries).cloned()).collect())
    }

    /// The name of each copy's item.
    pub fn names_in(&self, entries: &[Value]) -> Value {
        let name = |(_, position, _): (_, usize, _)| Value::Text(self.items[position].name.clone());
        Value::List(self.in_order(entries).into_iter().map(name).collect())
    }
}

/// Enough of a list to tell which items it has, where each is, and how they are ordered.
pub(crate) fn outline(entries: &[Value]) -> Value {
    let mut names = BTreeSet::new();
    let bare = |entry| {
        let copy = StoredCopy::read(entry).filter(|copy| names.insert(copy.name))?;
        Some(StoredCopy { own: None, ..copy }.entry())
    };
    // Copies of one item are ordered by their values.
    Value::List(entries.iter().map(bare).collect::<Option<_>>().unwrap_or_else(|| entries.into()))
}
