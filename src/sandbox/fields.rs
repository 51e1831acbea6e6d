//! Reading and writing fields, with their formulas and penalties.

use std::sync::Arc;

use rhai::Scope;

use super::code::Unit;
use super::convert::{Handle, to_dynamic, to_value};
use super::event::Modifier;
use super::run::Run;
use crate::problem::Problem;
use crate::ruleset::{Amount, Field, FormulaId, Start};
use crate::world::{Kind, Owner, Value, World};

/// The name by which a formula knows its character.
pub(super) const ACTOR: &str = "actor";

impl Run<'_> {
    /// A field's value, with its penalties.
    pub fn read(self, owner: &Owner, field: &Field) -> Result<Value, Problem> {
        Ok(self.read_parts(owner, field)?.0)
    }

    /// As [`read`](Self::read), but in another world.
    pub fn read_in(self, world: &World, owner: &Owner, field: &Field) -> Result<Value, Problem> {
        let current = self.edit(|current| std::mem::replace(current, world.clone()));
        let value = self.read(owner, field);
        self.edit(|world| *world = current);
        value
    }

    /// The stored value, unless it dates from when the field was of another kind.
    pub fn stored(self, owner: &Owner, field: &Field) -> Option<Value> {
        let state = self.host.state.borrow();
        let stored = state.world.get(owner, &field.name);
        stored.filter(|value| field.kind.admits(value)).cloned()
    }

    /// A field's value before penalties.
    pub fn base(self, owner: &Owner, field: &Field) -> Result<Value, Problem> {
        match (self.stored(owner, field), &field.start) {
            (Some(value), _) => Ok(value),
            (None, Start::Default(value)) => Ok(value.clone()),
            (None, Start::Derived(formula)) => self.formula(owner, *formula, field.kind),
            (None, Start::Initial(formula)) => {
                // The value is kept for good, so no passing condition may count in it.
                let earlier =
                    std::mem::replace(&mut self.host.state.borrow_mut().ignores_penalties, true);
                let value = self.formula(owner, *formula, field.kind);
                self.host.state.borrow_mut().ignores_penalties = earlier;
                value
            }
        }
    }

    /// What the conditions that now hold add to a field.
    pub fn penalties(self, owner: &Owner, field: &Field) -> Result<Vec<Modifier>, Problem> {
        let mut modifiers = Vec::new();
        let counted = !self.host.state.borrow().ignores_penalties;
        for penalty in field.penalties.iter().filter(|_| counted) {
            self.tick()?;
            let condition = &self.ruleset().fields[penalty.condition];
            let is_true = |value| value == Value::Boolean(true);
            let spared = |formula| self.formula(owner, formula, Kind::Boolean).map(is_true);
            if !is_true(self.base(owner, condition)?) || penalty.unless.map_or(Ok(false), spared)? {
                continue;
            }
            let amount = match penalty.amount {
                Amount::Fixed(amount) => Some(amount),
                Amount::Formula(formula) => self.formula(owner, formula, Kind::Number)?.as_number(),
            };
            let why = condition.name.replace('_', " ").into();
            modifiers.extend(amount.map(|amount| Modifier { amount, why }));
        }
        Ok(modifiers)
    }

    /// The value, and how much of it is penalties.
    fn read_parts(self, owner: &Owner, field: &Field) -> Result<(Value, i64), Problem> {
        let base = self.base(owner, field)?;
        let Some(number) = base.as_number().filter(|_| !field.penalties.is_empty()) else {
            return Ok((base, 0));
        };
        let penalty = total(&self.penalties(owner, field)?)?;
        let number = number.checked_add(penalty).ok_or_else(too_large)?;
        Ok((Value::Number(number), penalty))
    }

    pub(super) fn read_for_script(self, owner: &Owner, field: &Field) -> Result<Value, Problem> {
        let (value, penalty) = self.read_parts(owner, field)?;
        let mut state = self.host.state.borrow_mut();
        if !field.penalties.is_empty() && state.formulas == 0 {
            state.penalties_read.insert((owner.clone(), Arc::clone(&field.name)), penalty);
        }
        Ok(value)
    }

    /// A script's write. A number made from a read loses the penalty that the read included.
    pub(super) fn write(self, owner: &Owner, field: &Field, value: Value) -> Result<(), Problem> {
        if !field.kind.admits(&value) {
            return Err(wrong_kind(field, &value));
        }
        let key = (owner.clone(), Arc::clone(&field.name));
        let penalty = self.host.state.borrow().penalties_read.get(&key).copied();
        let value = match (value.as_number(), penalty) {
            (Some(number), Some(penalty)) => {
                Value::Number(number.checked_sub(penalty).ok_or_else(too_large)?)
            }
            _ => value,
        };
        // Rhai writes a list back after any method call on it, even `len()`.
        if value == self.base(owner, field)? {
            return Ok(());
        }
        self.forbid_in_formula("change a field")?;
        self.edit(|world| world.put(owner, &field.name, field.stored(value)));
        Ok(())
    }

    /// Gives a field back to its default or its formula.
    pub fn unset(self, owner: &Owner, field: &Field) -> Result<(), Problem> {
        self.edit(|world| world.put(owner, &field.name, None));
        self.settle(owner, field)
    }

    /// Stores an initial value that is missing, so that it no longer follows its formula.
    pub fn settle(self, owner: &Owner, field: &Field) -> Result<(), Problem> {
        self.tick()?;
        let absent = || self.edit(|world| world.get(owner, &field.name).is_none());
        if matches!(field.start, Start::Initial(_)) && absent() {
            let value = self.base(owner, field)?;
            self.edit(|world| world.put(owner, &field.name, Some(value)));
        }
        Ok(())
    }

    fn formula(
        self,
        owner: &Owner,
        FormulaId(index): FormulaId,
        kind: Kind,
    ) -> Result<Value, Problem> {
        let (ruleset, compiled) = (self.ruleset(), &self.host.code.formulas[index]);
        let value = self.in_formula(|| {
            let mut scope = Scope::new();
            for name in compiled.usage.free_names() {
                if name == ACTOR {
                    scope.push(name, Handle(owner.clone()));
                } else if let Some(field) = ruleset.fields_of(owner).get(name) {
                    scope.push_dynamic(name, to_dynamic(&self.read(owner, field)?));
                }
            }
            let result = self.engine.eval_ast_with_scope(&mut scope, &compiled.ast);
            let value = to_value(&self.finish(Unit::Formula(index), result)?)?;
            if !kind.admits(&value) {
                let found = value.describe();
                return Err(Problem::new(format!(
                    "this formula should give {kind}, but gives {found}"
                ))
                .with_help("a stat that is not a number needs a `type`, such as `type: boolean`"));
            }
            Ok(value)
        });
        value.map_err(|problem| {
            problem.or_at(|| ruleset.layers.place(&ruleset.formulas[index].path))
        })
    }
}

pub(super) fn total(modifiers: &[Modifier]) -> Result<i64, Problem> {
    let add = |sum: i64, modifier: &Modifier| sum.checked_add(modifier.amount);
    modifiers.iter().try_fold(0, add).ok_or_else(too_large)
}

pub(super) fn too_large() -> Problem {
    Problem::new("this number is too large to work with")
        .with_help("keep every number within 18 digits")
}

fn wrong_kind(field: &Field, value: &Value) -> Problem {
    let (name, kind, found) = (&field.name, field.kind, value.describe());
    let problem = Problem::new(format!("`{name}` holds {kind}, and cannot be set to {found}"));
    match value {
        Value::Nothing => {
            problem.with_help("an option that was left out is `()`; give it a default")
        }
        _ if value.holds_character() => {
            problem.with_help("to hold characters, declare `type: character` or `type: characters`")
        }
        _ => problem,
    }
}
