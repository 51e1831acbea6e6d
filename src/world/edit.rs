//! The difference between two worlds, which can be made and unmade.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Name, Owner, Value, Values, World};

/// One reversible change to a world.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Edit {
    Join(Name, Values),
    Leave(Name, Values),
    /// `None` is a field left to its default.
    Field {
        owner: Owner,
        field: Arc<str>,
        before: Option<Value>,
        after: Option<Value>,
    },
    Round {
        before: Option<u32>,
        after: Option<u32>,
    },
}

impl World {
    /// The edits that turn `earlier` into this world.
    pub fn edits_since(&self, earlier: &Self) -> Vec<Edit> {
        let mut edits = Vec::new();
        if self.round != earlier.round {
            let (before, after) = (earlier.round, self.round);
            edits.push(Edit::Round { before, after });
        }
        for owner in self.changed_since(earlier) {
            match (earlier.values(&owner), self.values(&owner), &owner) {
                (Some(before), Some(after), _) => edits.extend(field_edits(&owner, before, after)),
                (None, Some(values), Owner::Character(name)) => {
                    edits.push(Edit::Join(name.clone(), values.clone()));
                }
                _ => {}
            }
        }
        if !Arc::ptr_eq(&self.characters, &earlier.characters) {
            let gone = (earlier.characters.iter()).filter(|(name, _)| !self.has(name));
            edits.extend(gone.map(|(name, values)| Edit::Leave(name.clone(), (**values).clone())));
        }
        edits
    }

    pub fn make(&mut self, edits: &[Edit]) {
        for edit in edits {
            match edit {
                Edit::Join(name, values) => self.join(name.clone(), values.clone()),
                Edit::Leave(name, _) => self.leave(name),
                Edit::Field { owner, field, after, .. } => self.put(owner, field, after.clone()),
                Edit::Round { after, .. } => self.round = *after,
            }
        }
    }

    pub fn unmake(&mut self, edits: &[Edit]) {
        for edit in edits.iter().rev() {
            match edit {
                Edit::Join(name, _) => self.leave(name),
                Edit::Leave(name, values) => self.join(name.clone(), values.clone()),
                Edit::Field { owner, field, before, .. } => self.put(owner, field, before.clone()),
                Edit::Round { before, .. } => self.round = *before,
            }
        }
    }
}

fn field_edits(owner: &Owner, before: &Values, after: &Values) -> Vec<Edit> {
    let fields: BTreeSet<_> = before.keys().chain(after.keys()).collect();
    let changed = (fields.into_iter()).filter(|field| before.get(*field) != after.get(*field));
    let edit = |field: &Arc<str>| Edit::Field {
        owner: owner.clone(),
        field: Arc::clone(field),
        before: before.get(field).cloned(),
        after: after.get(field).cloned(),
    };
    changed.map(edit).collect()
}
