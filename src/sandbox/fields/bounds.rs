//! Keeps a number between its `min` and its `max`.
//!
//! The bounds are on what it reads as. A passing penalty never moves the value beneath it for good.

use super::reading::Fields;
use crate::problem::Problem;
use crate::residual::{Numbers, Term};
use crate::ruleset::{Field, Role};
use crate::sandbox::Possession;
use crate::world::{Owner, Slot};

/// Where they cross, the `min` wins.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub min: i64,
    pub max: i64,
}

impl Limits {
    pub fn clamp(self, numbers: &Numbers, number: Term) -> Term {
        numbers.confine(number, self.min, self.max)
    }

    /// For a base that is stored: it may be within the bounds with its penalty, or without it.
    pub fn of_base(self, penalty: i64) -> Self {
        Self {
            min: self.min.saturating_sub(penalty.max(0)),
            max: self.max.saturating_sub(penalty.min(0)),
        }
    }

    /// Clamps a base that is written: it goes no further past where its reading stops than it was already.
    pub fn clamp_new_base(self, numbers: &Numbers, penalty: i64, [old, new]: [Term; 2]) -> Term {
        let [mut min, mut max] = [self.min, self.max].map(|bound| bound.saturating_sub(penalty));
        if !numbers.differ_by(old, 0, min.into()..=max.into()) {
            let old = numbers.pin(old);
            (min, max) = (min.min(old), max.max(old));
        }
        numbers.confine(new, min, max)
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
                let stored = self.scene.tracked(&Slot::Field(owner.clone(), id));
                let free = stored.or_else(|| field.contents(None).map(Into::into));
                let Some(free) = free.filter(|it| it.term().is_some()) else { continue };
                let base = self.track_base(owner, field)?;
                if !self.numbers().are_equal(&base, &free) {
                    self.scene.store(owner, field, Some(base));
                }
            }
        }
        Ok(())
    }
}
