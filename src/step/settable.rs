//! What a line can set, add to or take away from.

use crate::problem::Problem;
use crate::ruleset::{CopyChoice, Field, Ruleset};
use crate::sandbox::{Adjusted, Event, Run};
use crate::script::number_too_large;
use crate::world::{FieldId, Owner, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Settable {
    Field(FieldId),
    /// One of its stats, in a copy of an item.
    ItemStat(CopyChoice, FieldId),
}

impl Settable {
    pub fn field<'a>(self, ruleset: &'a Ruleset, owner: &Owner) -> &'a Field {
        match self {
            Self::Field(id) => &ruleset.fields_of(owner)[id],
            Self::ItemStat(choice, id) => ruleset.item(choice.item).stat_at(id),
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
        let wanted = value.as_ref().and_then(Value::as_number).filter(|_| run.is_watched());
        match (self, owner.character(), value) {
            (Self::ItemStat(choice, _), Some(holder), value) => {
                let at = fields.needed_copy(holder, choice)?;
                let copy = fields.copy(&at);
                copy.set(field, value)?;
                // Whoever has typed its number expects it to keep that.
                if copy.ordinal()? != choice.ordinal {
                    copy.pin(choice.ordinal)?;
                }
                let Some(wanted) = wanted else { return Ok(()) };
                let name = format!("{}.{}", copy.label()?, field.name);
                tell_if_stopped(run, owner, &name, wanted, copy.get(field)?);
                Ok(())
            }
            (_, Some(holder), Some(Value::List(copies))) if field.item_kind().is_some() => {
                fields.list(holder, field.id).replace(&copies)
            }
            (.., Some(value)) => {
                fields.set_base(owner, field, value)?;
                if let Some(wanted) = wanted.filter(|_| !field.bounds.is_empty()) {
                    tell_if_stopped(run, owner, &field.name, wanted, fields.base(owner, field)?);
                }
                Ok(())
            }
            (.., None) => fields.unset(owner, field),
        }
    }

    pub(super) fn add(self, run: Run<'_>, owner: &Owner, amount: i128) -> Result<(), Problem> {
        let sum = i128::from(self.base(run, owner)?.as_number().unwrap_or(0)) + amount;
        self.set(run, owner, Some(Value::Number(sum.try_into().map_err(|_| number_too_large())?)))
    }
}

/// A line that a bound has stopped would otherwise seem to have done less than it said, or nothing.
fn tell_if_stopped(run: Run<'_>, owner: &Owner, name: &str, wanted: i64, to: Value) {
    let Some(kept) = to.as_number().filter(|kept| *kept != wanted) else { return };
    let cause = format!("stopped by its {}", if kept < wanted { "max" } else { "min" });
    let (who, from) = (owner.character().cloned(), Value::Number(wanted));
    run.show(|| Event::Adjusted(Adjusted { who, what: name.into(), from, cause, to }));
}
