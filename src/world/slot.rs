//! The smallest parts of a world that a script can read or write.

use std::sync::Arc;

use super::owner::Owner;
use super::state::World;
use super::stored::{FieldId, StoredFields};
use super::value::Value;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Slot {
    Round,
    Field(Owner, FieldId),
    /// What lies at some keys in a field's nested maps, as a timer or the count of one card does. No map is left empty.
    Part(Owner, FieldId, Arc<[Arc<str>]>),
}

impl Slot {
    /// The one that it is a part of, or else itself.
    pub fn whole(&self) -> Self {
        match self {
            Self::Part(owner, field, _) => Self::Field(owner.clone(), *field),
            whole => whole.clone(),
        }
    }
}

/// What lies at some keys in nested maps.
pub(crate) fn entry_at<'a>(value: Option<&'a Value>, keys: &[Arc<str>]) -> Option<&'a Value> {
    keys.iter().try_fold(
        value?,
        |value, key| if let Value::Map(map) = value { map.get(key) } else { None },
    )
}

fn with_entry(value: Option<Value>, keys: &[Arc<str>], new: Option<Value>) -> Option<Value> {
    let [key, inner @ ..] = keys else { return new };
    let mut map = if let Some(Value::Map(map)) = value { map } else { Arc::default() };
    let entries = Arc::make_mut(&mut map);
    let own = with_entry(entries.remove(key), inner, new);
    entries.extend(own.map(|own| (Arc::clone(key), own)));
    (!map.is_empty()).then_some(Value::Map(map))
}

impl World {
    pub fn at(&self, slot: &Slot) -> Option<Value> {
        match slot {
            Slot::Round => self.round.map(|round| Value::Number(round.into())),
            Slot::Field(owner, field) => self.get(owner, *field).cloned(),
            Slot::Part(owner, field, keys) => entry_at(self.get(owner, *field), keys).cloned(),
        }
    }

    pub fn put_at(&mut self, slot: &Slot, value: Option<Value>) {
        match slot {
            Slot::Round => self.round = value.and_then(|value| value.as_number()?.try_into().ok()),
            Slot::Field(owner, field) => self.put(owner, *field, value),
            Slot::Part(owner, field, keys) => {
                let whole = with_entry(self.get(owner, *field).cloned(), keys, value);
                self.put(owner, *field, whole);
            }
        }
    }

    /// Where two worlds with the same characters differ.
    pub fn differing_slots(&self, other: &Self) -> Vec<Slot> {
        let mut slots = vec![Slot::Round];
        for owner in self.differences(other) {
            let both = self.stored(&owner).into_iter().chain(other.stored(&owner));
            let fields = both.flat_map(StoredFields::iter);
            slots.extend(fields.map(|(field, _)| Slot::Field(owner.clone(), field)));
        }
        slots.retain(|slot| self.at(slot) != other.at(slot));
        slots
    }
}
