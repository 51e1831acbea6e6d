//! What a character has that brings rules with it: a condition or an item.

use std::sync::Arc;

use super::{Amount, Field, FormulaId, ItemId, Role, Ruleset};
use crate::problem::{Problem, unknown};
use crate::world::FieldId;

/// A position in [`Ruleset::effects`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct EffectsId(pub usize);

/// The rules that come with a condition, with an item, or with every item of a kind.
#[derive(Clone, Debug, Default)]
pub(crate) struct Effects {
    pub penalties: Vec<Penalty>,
    /// The conditions that the holder cannot have.
    pub immunities: Vec<FieldId>,
    /// By their positions in the ruleset.
    pub hooks: Vec<usize>,
    /// While this holds, none of them counts.
    pub unless: Option<FormulaId>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Penalty {
    pub field: FieldId,
    pub amount: Amount,
}

/// Something that can be given and taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Carriable {
    Condition(FieldId),
    Item(ItemId),
}

impl Carriable {
    pub fn name(self, ruleset: &Ruleset) -> &Arc<str> {
        match self {
            Self::Condition(field) => &ruleset.fields[field].name,
            Self::Item(id) => &ruleset.item(id).name,
        }
    }
}

impl Ruleset {
    pub fn conditions(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|field| field.role == Role::Condition)
    }

    pub fn carriable(&self, typed: &str) -> Option<Carriable> {
        let condition = self.fields.get(typed).filter(|field| field.role == Role::Condition);
        let condition = condition.map(|field| Carriable::Condition(field.id));
        condition.or_else(|| self.items.get(typed).copied().map(Carriable::Item))
    }

    pub fn find_carriable(&self, typed: &str) -> Result<Carriable, Problem> {
        self.carriable(typed).ok_or_else(|| {
            let what = if self.items.is_empty() { "condition" } else { "item or condition" };
            let known = self.conditions().map(|field| &*field.name).chain(self.items.names());
            unknown(format!("there is no {what} `{typed:.60}`"), typed, known)
        })
    }
}
