//! What can move the fields that something must keep up with: a `change` hook, or their bounds.

use rustc_hash::FxHashMap;

use crate::ruleset::{Field, Ruleset};
use crate::script::{Code, field_inputs};
use crate::world::FieldId;

/// A field, and whether it is the game's.
type AnyField = (FieldId, bool);

pub(crate) struct FieldInputs {
    /// With its owner's fields that it depends on, unless it may depend on anything.
    of: FxHashMap<AnyField, Option<Vec<FieldId>>>,
    /// Those with a formula for a bound.
    pub bounded: Vec<AnyField>,
}

impl FieldInputs {
    pub fn new(ruleset: &Ruleset, code: &Code) -> Self {
        let fields = |shared: bool| if shared { &ruleset.shared } else { &ruleset.fields };
        let is_bounded = |field: &&Field| field.bounds.formulas().next().is_some();
        let bounded =
            |shared| fields(shared).iter().filter(is_bounded).map(move |it| (it.id, shared));
        let bounded: Vec<AnyField> = bounded(false).chain(bounded(true)).collect();
        let inputs = |&(id, shared): &AnyField| {
            ((id, shared), field_inputs(fields(shared), code, &fields(shared)[id]))
        };
        Self {
            of: bounded.iter().chain(&ruleset.hook_index.watched).map(inputs).collect(),
            bounded,
        }
    }

    pub fn of(&self, field: AnyField) -> Option<&[FieldId]> {
        self.of.get(&field)?.as_deref()
    }
}
