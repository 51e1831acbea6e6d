//! Characters, shared state and the round: plain data, cheap to clone, compare and hash.

mod edit;
mod kind;
mod name;
mod value;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

pub(crate) use edit::Edit;
pub(crate) use kind::Kind;
pub use name::Name;
pub(crate) use name::{fold, quoted, script_name};
pub use value::Value;
pub(crate) use value::{Values, switch, whole};

/// Whose field something is.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Owner {
    Character(Name),
    /// The state that belongs to no one character.
    Game,
}

impl Owner {
    pub fn character(&self) -> Option<&Name> {
        match self {
            Self::Character(name) => Some(name),
            Self::Game => None,
        }
    }
}

impl fmt::Display for Owner {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.character().map_or("game", Name::as_str))
    }
}

/// Everything that a command can change, apart from the dice.
///
/// Only values that were written are stored; the ruleset supplies the rest. A value whose field
/// the ruleset lacks is simply never read, so it is still here when the field comes back.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct World {
    /// Counted from 1, and absent outside rounds.
    pub round: Option<u32>,
    characters: Arc<BTreeMap<Name, Arc<Values>>>,
    shared: Arc<Values>,
}

impl World {
    /// In name order.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &Name> {
        self.characters.keys()
    }

    /// Every character, then the game.
    pub fn owners(&self) -> impl Iterator<Item = Owner> {
        let characters = self.names().cloned().map(Owner::Character);
        characters.chain([Owner::Game])
    }

    /// The character whose name matches what was typed.
    pub fn find(&self, typed: &str) -> Option<&Name> {
        let (name, _) = self.characters.get_key_value(&Name::new(typed))?;
        Some(name)
    }

    pub fn has(&self, name: &Name) -> bool {
        self.characters.contains_key(name)
    }

    pub fn values(&self, owner: &Owner) -> Option<&Values> {
        match owner {
            Owner::Character(name) => self.characters.get(name).map(Arc::as_ref),
            Owner::Game => Some(&self.shared),
        }
    }

    pub fn get(&self, owner: &Owner, field: &str) -> Option<&Value> {
        self.values(owner)?.get(field)
    }

    /// Stores a value, or with `None` forgets it. An owner who is not here is ignored.
    pub fn put(&mut self, owner: &Owner, field: &Arc<str>, value: Option<Value>) {
        if self.get(owner, field) == value.as_ref() {
            return;
        }
        let values = match owner {
            Owner::Character(name) => Arc::make_mut(&mut self.characters).get_mut(name),
            Owner::Game => Some(&mut self.shared),
        };
        let Some(values) = values.map(Arc::make_mut) else {
            return;
        };
        match value {
            Some(value) => values.insert(Arc::clone(field), value),
            None => values.remove(field),
        };
    }

    /// Adds a character, or replaces all the values of one who is here.
    pub fn join(&mut self, name: Name, values: Values) {
        Arc::make_mut(&mut self.characters).insert(name, Arc::new(values));
    }

    /// Removes a character, and every reference to them.
    pub fn leave(&mut self, name: &Name) {
        Arc::make_mut(&mut self.characters).remove(name);
        let mut cleaned = Vec::new();
        for owner in self.owners() {
            for (field, value) in self.values(&owner).into_iter().flatten() {
                if let Some(rest) = value.without(name) {
                    cleaned.push((owner.clone(), Arc::clone(field), rest));
                }
            }
        }
        for (owner, field, rest) in cleaned {
            self.put(&owner, &field, Some(rest));
        }
    }

    /// The owners here whose values are not as they were in `earlier`, in name order.
    pub fn changed_since(&self, earlier: &Self) -> Vec<Owner> {
        let mut owners = Vec::new();
        if self.characters != earlier.characters {
            let changed = (self.characters.iter())
                .filter(|(name, values)| earlier.characters.get(name) != Some(values));
            owners.extend(changed.map(|(name, _)| Owner::Character(name.clone())));
        }
        if self.shared != earlier.shared {
            owners.push(Owner::Game);
        }
        owners
    }
}
