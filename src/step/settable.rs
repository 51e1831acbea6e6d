//! What a line can set, add to or take away from.

use crate::problem::Problem;
use crate::ruleset::{CopyChoice, Field, Ruleset};
use crate::sandbox::Run;
use crate::script::number_too_large;
use crate::world::{FieldId, Owner, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Settable {
    Field(FieldId),
    /// One of its kind's stats, in a copy of an item.
    ItemStat(CopyChoice, FieldId),
}

impl Settable {
    pub fn field<'a>(self, ruleset: &'a Ruleset, owner: &Owner) -> &'a Field {
        match self {
            Self::Field(id) => &ruleset.fields_of(owner)[id],
            Self::ItemStat(choice, id) => &ruleset.kind_in(choice.item.field).stats[id],
        }
    }

    /// Its value before penalties.
    pub fn base(self, run: Run<'_>, owner: &Owner) -> Result<Value, Problem> {
        let (fields, field) = (run.fields(), self.field(run.ruleset(), owner));
        match (self, owner.character()) {
            (Self::ItemStat(choice, _), Some(holder)) => {
                fields.copy(&fields.needed_copy(holder, choice)?).get(field)
            }
            _ => fields.base(owner, field),
        }
    }

    /// With no value, it goes back to its default or its formula.
    pub(super) fn set(
        self,
        run: Run<'_>,
        owner: &Owner,
        value: Option<Value>,
    ) -> Result<(), Problem> {
        let (fields, field) = (run.fields(), self.field(run.ruleset(), owner));
        match (self, owner.character(), value) {
            (Self::ItemStat(choice, _), Some(holder), value) => {
                fields.copy(&fields.needed_copy(holder, choice)?).set(field, value)
            }
            (_, Some(holder), Some(Value::List(copies))) if field.item_kind().is_some() => {
                fields.list(holder, field.id).replace(&copies)
            }
            (.., Some(value)) => fields.set_base(owner, field, value),
            (.., None) => fields.unset(owner, field),
        }
    }

    pub(super) fn add(self, run: Run<'_>, owner: &Owner, amount: i128) -> Result<(), Problem> {
        let sum = i128::from(self.base(run, owner)?.as_number().unwrap_or(0)) + amount;
        self.set(run, owner, Some(Value::Number(sum.try_into().map_err(|_| number_too_large())?)))
    }
}
