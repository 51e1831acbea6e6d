//! The penalties, the immunities and the hooks that conditions and items bring.

use std::sync::Arc;

use super::context::BuildContext;
use crate::problem::{Problem, unknown};
use crate::ruleset::{
    Effects, EffectsId, Field, FormulaId, FormulaScope, HookSpec, Named, Penalty, Role, Section,
};
use crate::world::{FieldId, Kind};
use crate::yaml::{Entries, Findings, KeyPath, Node};

/// Effects as they are written. They are built once every field is known.
pub(super) struct WrittenEffects {
    /// That of the condition, the item or the kind.
    pub path: KeyPath,
    /// The name of the field that says who has them.
    pub carrier: Arc<str>,
    pub penalties: Entries<Node>,
    pub immune: Vec<String>,
    pub hooks: Vec<(KeyPath, HookSpec)>,
    pub unless: Option<String>,
}

impl WrittenEffects {
    pub fn has_item(&self) -> bool {
        Section::of(&self.path) == Some(Section::Items)
    }

    /// Adds them to `all`, unless there are none.
    pub fn keep(self, all: &mut Vec<Self>) -> Option<EffectsId> {
        let changes_fields = !(self.penalties.is_empty() && self.immune.is_empty());
        if !changes_fields && self.hooks.is_empty() && self.unless.is_none() {
            return None;
        }
        all.push(self);
        Some(EffectsId(all.len() - 1))
    }

    /// With no hooks yet. Each field that they penalise is told so.
    pub fn build(&self, cx: &mut BuildContext, fields: &mut Named<Field>) -> Effects {
        let scope = FormulaScope { has_item: self.has_item(), ..FormulaScope::default() };
        let unless = cx.formula_in(scope, &self.path, "unless", &self.unless);
        let mut effects = Effects { unless, ..Effects::default() };
        let Some(carrier) = fields.get(&self.carrier).map(|field| field.id) else { return effects };
        let list = self.path.key("penalties");
        for (name, node) in &self.penalties {
            if cx.has_enough_faults() {
                break;
            }
            let Some(amount) = cx.amount(scope, &list, name, node) else { continue };
            if let Some(field) = cx.key_checked(&list.key(name), penalised(fields, name)) {
                effects.penalties.push(Penalty { field: field.id, amount });
                note_penalty(field, carrier, amount.formula(), &effects);
            }
        }
        for (index, name) in self.immune.iter().enumerate() {
            let path = self.path.key("immune").index(index);
            if let Some(field) = cx.checked(&path, condition(fields, name)) {
                effects.immunities.push(field.id);
                note_penalty(field, carrier, None, &effects);
            }
        }
        effects
    }
}

fn penalised<'a>(fields: &'a mut Named<Field>, name: &str) -> Result<&'a mut Field, Problem> {
    let kind = fields.find(name, "field")?.kind;
    fields
        .get_mut(name)
        .filter(|_| kind == Kind::Number)
        .ok_or_else(|| Problem::new(format!("a penalty needs a number, but `{name}` holds {kind}")))
}

fn condition<'a>(fields: &'a mut Named<Field>, name: &str) -> Result<&'a mut Field, Problem> {
    let is_condition = |field: &Field| field.role == Role::Condition;
    if !fields.get(name).is_some_and(is_condition) {
        let all = fields.iter().filter(|it| is_condition(it)).map(|it| &it.name);
        return Err(unknown(format!("there is no condition `{name:.60}`"), name, all));
    }
    Ok(fields.get_mut(name).expect("it has just been found"))
}

fn note_penalty(field: &mut Field, carrier: FieldId, amount: Option<FormulaId>, effects: &Effects) {
    if let Err(at) = field.penalised_by.binary_search(&carrier) {
        field.penalised_by.insert(at, carrier);
    }
    field.penalty_formulas.extend(effects.unless.into_iter().chain(amount));
}

/// A kind's `unless` holds back its items' penalties too, so the fields that they change depend on it.
pub(super) fn note_exceptions_of_kinds(fields: &mut Named<Field>, effects: &[Effects]) {
    let kinds = fields.iter().filter(|field| field.item_kind().is_some());
    let exceptions = kinds.filter_map(|list| Some((list.id, effects[list.effects?.0].unless?)));
    for (list, unless) in exceptions.collect::<Vec<_>>() {
        let penalised = fields.iter_mut().filter(|field| field.penalised_by.contains(&list));
        penalised.for_each(|field| field.penalty_formulas.push(unless));
    }
}
