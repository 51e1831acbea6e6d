//! Keeps a number between its `min` and its `max`.
//!
//! The bounds are on what it reads as. A passing penalty never moves the value beneath it for good.

use super::reading::Fields;
use crate::problem::Problem;
use crate::ruleset::{Field, Role};
use crate::sandbox::Possession;
use crate::world::{Owner, Value};

/// Where they cross, the `min` wins.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub min: i64,
    pub max: i64,
}

impl Limits {
    pub fn clamp(self, number: i64) -> i64 {
        number.min(self.max).max(self.min)
    }

    /// For a base that is stored: it may be within the bounds with its penalty, or without it.
    pub fn of_base(self, penalty: i64) -> Self {
        Self {
            min: self.min.saturating_sub(penalty.max(0)),
            max: self.max.saturating_sub(penalty.min(0)),
        }
    }

    /// For a base that is written: it goes no further past where its reading stops than it was already.
    pub fn of_new_base(self, penalty: i64, old: i64) -> Self {
        let [min, max] = [self.min, self.max].map(|bound| bound.saturating_sub(penalty));
        Self { min: min.min(old), max: max.max(old) }
    }
}

impl Fields<'_> {
    /// `item` is the copy whose stat it is, if it is one.
    pub(super) fn limits(
        self,
        owner: &Owner,
        item: Option<&Possession>,
        field: &Field,
    ) -> Result<Limits, Problem> {
        let bound =
            |bound: Option<_>, open| bound.map_or(Ok(open), |it| self.amount(owner, item, it));
        let min = bound(field.bounds.min, i64::MIN)?;
        Ok(Limits { min, max: bound(field.bounds.max, i64::MAX)?.max(min) })
    }

    /// Stores what is left of any field whose bound has closed in on it, lest it come back when that lifts.
    pub(super) fn keep_in_bounds(self, owner: &Owner, written: &Field) -> Result<(), Problem> {
        let is_shared = *owner == Owner::Game;
        for &(id, shared) in
            self.inputs.bounded.iter().filter(|_| written.role != Role::Bookkeeping)
        {
            let owners = match self.inputs.of((id, shared)) {
                _ if (id, shared) == (written.id, is_shared) => continue,
                Some(inputs) if shared != is_shared || !inputs.contains(&written.id) => continue,
                _ if shared => vec![Owner::Game],
                _ if is_shared => self.run.world().names().cloned().map(Owner::Character).collect(),
                _ => vec![owner.clone()],
            };
            for owner in &owners {
                let field = &self.ruleset.fields_of(owner)[id];
                let Some(free @ Value::Number(_)) = field.contents(self.scene.stored(owner, id))
                else {
                    continue;
                };
                let base = self.base(owner, field)?;
                if base != free {
                    self.scene.store(owner, field, Some(base));
                }
            }
        }
        Ok(())
    }
}
