//! Fits the characters to rules other than those that they were made under, losing nothing.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::problem::Problem;
use crate::ruleset::{Field, Ruleset, Start};
use crate::sandbox::Sandbox;
use crate::step::settle;
use crate::world::{Owner, Value, World};

/// Marks a value that an `initial` formula gave, while its field is derived.
const INITIAL: &str = "initial";

/// The name under which a value is kept aside. No field's name has a space in it.
fn aside_name(field: &str, why: &str) -> Arc<str> {
    format!("{field} ({why})").into()
}

fn kind_name(value: &Value) -> &'static str {
    match value {
        Value::Boolean(_) => "boolean",
        Value::Number(_) => "number",
        Value::Text(_) => "text",
        Value::Nothing | Value::Character(_) => "character",
        Value::List(_) if value.holds_character() => "characters",
        Value::List(_) => "list",
        Value::Map(_) => "map",
    }
}

fn is_initial(field: &Field) -> bool {
    matches!(field.start, Start::Initial(_))
}

fn rename(world: &mut World, owner: &Owner, from: &Arc<str>, to: &Arc<str>) {
    world.put(owner, to, world.get(owner, from).cloned());
    world.put(owner, from, None);
}

/// Sets aside each value whose field now holds another kind, where a write would destroy it.
/// Then brings back any that fit again, and stores the initial values that are still missing.
pub(super) fn settled(sandbox: &Sandbox, world: &World) -> Result<World, Problem> {
    let mut fitted = world.clone();
    for owner in world.owners() {
        let fields = sandbox.ruleset().fields_of(&owner);
        let stored = || world.values(&owner).into_iter().flatten();
        for (name, value) in stored() {
            if fields
                .get(name)
                .is_some_and(|field| field.name == *name && !field.kind.admits(value))
            {
                rename(&mut fitted, &owner, name, &aside_name(name, kind_name(value)));
            }
        }
        for (name, value) in stored() {
            if let Some((field, why)) =
                name.strip_suffix(')').and_then(|name| name.split_once(" ("))
                && let Some(field) = fields.get(field)
                && field.kind.admits(value)
                && (why != INITIAL || is_initial(field))
                && fitted.get(&owner, &field.name).is_none()
            {
                rename(&mut fitted, &owner, name, &field.name);
            }
        }
    }
    settle(sandbox, &fitted, fitted.owners())
}

/// As [`settled`], where the earlier rules are known. A stored initial value would pass for one
/// set by hand once its field is derived, so it is set aside too.
pub(super) fn refitted(world: &World, from: &Ruleset, to: &Sandbox) -> Result<World, Problem> {
    let mut fitted = world.clone();
    for owner in world.owners() {
        for name in world.values(&owner).into_iter().flat_map(|values| values.keys()) {
            let now = to.ruleset().fields_of(&owner).get(name);
            let is_derived = now.is_some_and(|field| matches!(field.start, Start::Derived(_)));
            if is_derived && from.fields_of(&owner).get(name).is_some_and(is_initial) {
                rename(&mut fitted, &owner, name, &aside_name(name, INITIAL));
            }
        }
    }
    settled(to, &fitted)
}

/// The same characters under other rules. Those who are samples there take the sample's values
/// for the fields that are new to them.
pub(super) fn carried_over(world: &World, from: &Ruleset, to: &Sandbox) -> Result<World, Problem> {
    let (mut carried, samples) = (world.clone(), &to.ruleset().samples);
    for owner in samples.names().cloned().map(Owner::Character) {
        for (field, value) in samples.values(&owner).into_iter().flatten() {
            let is_new = from.fields.get(field).is_none() && world.get(&owner, field).is_none();
            if is_new && value.characters().all(|name| world.has(name)) {
                carried.put(&owner, field, Some(value.clone()));
            }
        }
    }
    refitted(&carried, from, to)
}

/// Brings edits to the sample characters into play, except where play has changed the same field.
pub(super) fn with_edited_samples(world: &World, old: &Ruleset, new: &Ruleset) -> World {
    let mut merged = world.clone();
    for name in new.samples.names().filter(|name| !old.samples.has(name) && !world.has(name)) {
        merged.join(name.clone(), Default::default());
    }
    for name in new.samples.names().filter(|name| old.samples.has(name) || !world.has(name)) {
        let owner = Owner::Character(name.clone());
        let written = [&old.samples, &new.samples].map(|samples| samples.values(&owner));
        let fields: BTreeSet<_> =
            written.into_iter().flatten().flat_map(|values| values.keys()).collect();
        for name in fields {
            let (now, after) = (merged.get(&owner, name), new.samples.get(&owner, name));
            // A value that its field no longer holds stays, to be kept aside.
            let fits = new
                .fields
                .get(name)
                .is_some_and(|field| now.is_none_or(|value| field.kind.admits(value)));
            let dangles =
                after.is_some_and(|value| !value.characters().all(|name| merged.has(name)));
            if fits && !dangles && now == old.samples.get(&owner, name) {
                merged.put(&owner, name, after.cloned());
            }
        }
    }
    merged
}

/// The characters as they would be had they been made under the other rules, for a comparison.
/// Whatever play has changed is kept.
pub(super) fn as_if_under(world: &World, from: &Sandbox, to: &Sandbox) -> Result<World, Problem> {
    let mut other = with_edited_samples(world, from.ruleset(), to.ruleset());
    for name in to.ruleset().samples.names().filter(|name| !world.has(name)) {
        other.leave(name);
    }
    from.read_each(world, world.owners(), |run, owner| {
        for field in run.ruleset().fields_of(&owner).iter().filter(|field| is_initial(field)) {
            run.unset(&owner, field)?;
            if run.stored(&owner, field).as_ref() == other.get(&owner, &field.name) {
                other.put(&owner, &field.name, None);
            }
        }
        Ok(())
    })?;
    carried_over(&other, from.ruleset(), to)
}
