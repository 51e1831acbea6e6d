//! The fields that a field's reading depends on, where reading its formulas can tell.

use std::collections::BTreeSet;

use crate::ruleset::{Field, Form, FormulaId, Named, Start};
use crate::script::{Call, Code, ITEM, Primitive, TAKING_NAMES};
use crate::world::{FieldId, Kind};

/// The primitives that read no field.
const BLIND: [Primitive; 7] = {
    use Primitive::*;
    [Setting, Lookup, DivDown, DivUp, Join, Count, Handful]
};

/// A field itself and all that can move it, or `None` if any of that may be another owner's.
pub(crate) fn field_inputs(
    fields: &Named<Field>,
    code: &Code,
    field: &Field,
) -> Option<Vec<FieldId>> {
    let mut search = InputSearch {
        fields,
        code,
        found: BTreeSet::new(),
        pending: vec![field.id],
        has_items: false,
    };
    while let Some(id) = search.pending.pop() {
        if search.found.insert(id) {
            search.field(&fields[id])?;
        }
    }
    Some(search.found.into_iter().collect())
}

struct InputSearch<'a> {
    fields: &'a Named<Field>,
    code: &'a Code,
    found: BTreeSet<FieldId>,
    pending: Vec<FieldId>,
    /// Whether some formula can reach an item.
    has_items: bool,
}

impl InputSearch<'_> {
    fn field(&mut self, field: &Field) -> Option<()> {
        if matches!(field.form, Form::Deck(_)) {
            return None;
        }
        self.pending.extend(&field.penalised_by);
        // What an `initial` formula gave is stored.
        let is_used = |formula: &FormulaId| field.start != Start::Initial(*formula);
        field.formulas().filter(is_used).try_for_each(|formula| self.formula(formula))
    }

    fn formula(&mut self, FormulaId(formula): FormulaId) -> Option<()> {
        let usage = &self.code.formulas[formula].usage;
        let mut reaches_item = false;
        for name in usage.free_names() {
            let Some(field) = self.fields.get(name) else {
                reaches_item |= (name == ITEM).then_some(true)?;
                continue;
            };
            (!matches!(field.kind, Kind::Character | Kind::Characters)).then_some(())?;
            reaches_item |= matches!(field.form, Form::Items(_) | Form::Item(_));
            self.pending.push(field.id);
        }
        let is_blind = |call: &Call| {
            call.module.is_none()
                && !TAKING_NAMES.contains(&call.name.as_str())
                && call.primitive.is_none_or(|it| BLIND.contains(&it))
        };
        (usage.calls().all(is_blind) && !(reaches_item && usage.may_read_holder)).then_some(())?;
        if reaches_item && !std::mem::replace(&mut self.has_items, true) {
            self.items()?;
        }
        Some(())
    }

    /// Any item's stat may be the one that is read.
    fn items(&mut self) -> Option<()> {
        for (list, kind) in self.fields.iter().filter_map(|field| Some((field, field.item_kind()?)))
        {
            self.pending.push(list.id);
            let own = kind.items.iter().flat_map(|item| &item.own_stats);
            kind.stats.iter().chain(own).try_for_each(|stat| self.field(stat))?;
        }
        Some(())
    }
}
