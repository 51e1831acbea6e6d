//! Named groups of characters.

use std::collections::BTreeMap;

use crate::problem::{Problem, unknown};
use crate::ruleset::model::Ruleset;
use crate::ruleset::names::unfit_name;
use crate::spelling::fold;
use crate::world::{Name, Owner, Value, World};

/// The group that everyone is in.
const ALL: &str = "all";

impl Ruleset {
    pub fn groups_of(&self, world: &World, member: &Name) -> Vec<Name> {
        match world.get(&Owner::Character(member.clone()), self.groups_field().id) {
            Some(Value::List(names)) => names.iter().map(|it| Name::new(&it.to_string())).collect(),
            _ => Vec::new(),
        }
    }

    /// Each named group, with its members in counting order.
    pub fn groups(&self, world: &World) -> BTreeMap<Name, Vec<Name>> {
        let mut groups: BTreeMap<Name, Vec<Name>> =
            self.declared_groups.iter().map(|name| (name.clone(), Vec::new())).collect();
        for member in world.holders(self.groups_field().id) {
            for group in self.groups_of(world, member) {
                groups.entry(group).or_default().push(member.clone());
            }
        }
        groups.values_mut().for_each(|members| members.sort_by(Name::counting_order));
        groups
    }

    pub fn members(&self, world: &World, typed: &str) -> Option<Vec<Name>> {
        match fold(typed) == ALL {
            true => Some(world.in_counting_order()),
            false => self.groups(world).remove(&Name::new(typed)),
        }
    }

    pub fn find_group(&self, world: &World, typed: &str) -> Result<Vec<Name>, Problem> {
        self.members(world, typed).ok_or_else(|| {
            let names = self.groups(world).into_keys().chain([Name::new(ALL)]);
            unknown(format!("there is no group `{typed:.64}`"), typed, names)
        })
    }

    /// What a character's groups become as they join one or leave it, if that is any change.
    pub fn regrouped(
        &self,
        world: &World,
        member: &Name,
        group: &Name,
        is_in: bool,
    ) -> Option<Value> {
        let mut groups = self.groups_of(world, member);
        if groups.contains(group) == is_in {
            return None;
        }
        groups.retain(|other| other != group);
        groups.extend(is_in.then(|| group.clone()));
        groups.sort();
        Some(Value::List(groups.iter().map(|name| Value::text(name.as_str())).collect()))
    }

    pub fn group_name(&self, world: &World, text: &str) -> Result<Name, Problem> {
        let folded = fold(text);
        let reason = match unfit_name(text, &self.reserved) {
            Some(reason) => reason,
            None if world.find(text).is_some() => "a character has that name",
            None if folded == ALL => "that is everyone",
            None if text.contains(',') => "a comma goes between names",
            None => return Ok(Name::new(text)),
        };
        let message = format!("a group cannot be called `{text:.70}`: {reason}");
        Err(Problem::new(message).with_help("choose another name"))
    }
}
