//! Brings new characters into a world, and puts characters in groups.

use std::collections::BTreeSet;

use crate::game::state::sheets::check_sheets;
use crate::problem::Problem;
use crate::ruleset::{Form, Model, Newcomers, Role, Ruleset, implied_maxima, take_held_cards};
use crate::sandbox::{Sandbox, Write};
use crate::save::Mutation;
use crate::step::initial_values;
use crate::world::{FieldId, Name, Owner, Slot, StoredFields, Value, World};

pub(super) fn add(
    sandbox: &Sandbox,
    world: &mut World,
    new: Newcomers,
) -> Result<Vec<Mutation>, Problem> {
    let (ruleset, mut mutations) = (sandbox.ruleset(), Vec::new());
    let copied = match &new.model {
        None => Vec::new(),
        Some(Model::Template(at)) => {
            ruleset.templates[*at].iter().map(|(id, it)| (id, it.clone())).collect()
        }
        Some(Model::Character(name)) => to_copy(sandbox, world, &Owner::Character(name.clone()))?,
    };
    let model = StoredFields::from_iter(copied);
    let mut given = implied_maxima(ruleset, &new.fields, Some(&model));
    given.extend(new.fields);
    let is_given = |id: FieldId| given.iter().any(|(other, _)| *other == id);
    let owners = || new.names.iter().cloned().map(Owner::Character);
    for (name, owner) in new.names.iter().zip(owners()) {
        world.join(name.clone());
        mutations.push(Mutation::Join(name.clone()));
        for (id, value) in model.iter().filter(|(id, _)| !is_given(*id)) {
            let copy = write(ruleset, world, owner.clone(), id, value.clone());
            mutations.push(match &new.model {
                Some(Model::Character(name)) => {
                    Mutation::Copy(copy, Owner::Character(name.clone()))
                }
                _ => Mutation::Write(copy),
            });
        }
        for (id, value) in given.iter().cloned() {
            mutations.push(Mutation::Write(write(ruleset, world, owner.clone(), id, value)));
        }
    }
    let mut ids = model.iter().map(|(id, _)| id).chain(given.iter().map(|(id, _)| *id));
    if ids.any(|id| matches!(ruleset.fields[id].form, Form::Cards(..))) {
        mutations.extend(take_cards(ruleset, world, &owners().collect())?);
    }
    if let Some(group) = &new.group {
        mutations
            .extend(new.names.iter().filter_map(|it| regroup(ruleset, world, it, group, true)));
    }
    let values;
    (*world, values) = initial_values(sandbox, world, owners())?;
    mutations.extend(values.into_iter().map(Mutation::Begin));
    check_sheets(sandbox, world, owners()).map(|()| mutations)
}

fn take_cards(
    ruleset: &Ruleset,
    world: &mut World,
    holders: &BTreeSet<Owner>,
) -> Result<Vec<Mutation>, Problem> {
    let before = world.clone();
    take_held_cards(ruleset, world, holders)?;
    let write = |slot: Slot| match (world.at(&slot), slot) {
        (value, Slot::Field(owner, field)) => Some(Mutation::Write(Write { owner, field, value })),
        (_, Slot::Round | Slot::Part(..)) => None,
    };
    Ok(world.differing_slots(&before).into_iter().filter_map(write).collect())
}

/// What a copy takes from a character. It has none of their cards, ties to others, groups or
/// place in the round, and works out for itself any `initial` value that they have not changed.
fn to_copy(
    sandbox: &Sandbox,
    world: &World,
    model: &Owner,
) -> Result<Vec<(FieldId, Value)>, Problem> {
    sandbox.read(world, |run| {
        let mut values = Vec::new();
        for (id, value) in world.stored(model).into_iter().flat_map(|stored| stored.iter()) {
            let field = &run.ruleset().fields[id];
            let is_own = match field.role {
                Role::Bookkeeping => id != run.ruleset().timers_field().id,
                Role::PerRound => true,
                _ => value.holds_character() || matches!(field.form, Form::Cards(..)),
            };
            if !(is_own || field.is_initial() && run.fields().start(model, field)? == *value) {
                values.push((id, value.clone()));
            }
        }
        Ok(values)
    })
}

/// Makes these characters, and no others, a group's members.
pub(super) fn set_group(
    ruleset: &Ruleset,
    world: &mut World,
    group: &Name,
    members: &[Name],
) -> Vec<Mutation> {
    let staying: BTreeSet<&Name> = members.iter().collect();
    let earlier = ruleset.members(world, group.as_str()).unwrap_or_default();
    let concerned = earlier.iter().chain(members);
    concerned
        .filter_map(|name| regroup(ruleset, world, name, group, staying.contains(name)))
        .collect()
}

fn regroup(
    ruleset: &Ruleset,
    world: &mut World,
    member: &Name,
    group: &Name,
    is_in: bool,
) -> Option<Mutation> {
    let groups = ruleset.regrouped(world, member, group, is_in)?;
    let owner = Owner::Character(member.clone());
    Some(Mutation::Write(write(ruleset, world, owner, ruleset.groups_field().id, groups)))
}

fn write(
    ruleset: &Ruleset,
    world: &mut World,
    owner: Owner,
    field: FieldId,
    value: Value,
) -> Write {
    world.put(&owner, field, ruleset.fields[field].stored(value.clone()));
    Write { owner, field, value: Some(value) }
}
