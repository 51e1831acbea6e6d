//! Characters as YAML writes them, in a ruleset, a test or a characters file.

use std::collections::BTreeSet;

use crate::problem::Problem;
use crate::ruleset::{AsValue, Ruleset, Section, among_characters, character_name, find_character};
use crate::world::{Name, Owner, World};
use crate::yaml::{Entries, Finding, Findings, KeyPath, Node};

pub(crate) const MOST_CHARACTERS: usize = 10_000;

/// Fails unless there is room for this many more characters.
pub(crate) fn check_room(world: &World, more: usize) -> Result<(), Problem> {
    if world.size().saturating_add(more) > MOST_CHARACTERS {
        return Err(Problem::new("a game may have at most 10,000 characters"));
    }
    Ok(())
}

/// Adds the characters that `world` lacks, with no values yet, so that they can refer to each other.
pub(crate) fn introduce<'a>(
    ruleset: &Ruleset,
    written: &'a Entries<Entries<Node>>,
    path: &KeyPath,
    world: &mut World,
    findings: &mut Vec<Finding>,
) -> Vec<(Name, KeyPath, &'a Entries<Node>)> {
    let mut seen = BTreeSet::new();
    let mut introduced = Vec::new();
    for (key, values) in written {
        let path = path.key(key);
        let name = character_name(key, &ruleset.reserved).and_then(|name| {
            match seen.replace(name.clone()) {
                Some(twin) => Err(Problem::new(format!("`{key}` and `{twin}` are the same name"))
                    .with_help("names match in any letter case, so rename one")),
                None if world.has(&name) => Ok(name),
                None => check_room(world, 1).map(|()| name),
            }
        });
        let Some(name) = findings.key_checked(&path, name) else { continue };
        if !world.has(&name) {
            world.join(name.clone());
        }
        introduced.push((name, path, values));
    }
    introduced
}

pub(crate) fn fill(
    ruleset: &Ruleset,
    (owner, path, written): (Owner, &KeyPath, &Entries<Node>),
    world: &mut World,
    findings: &mut Vec<Finding>,
) {
    let mut seen = BTreeSet::new();
    for (key, node) in written {
        if findings.len() > Finding::ENOUGH {
            return;
        }
        let path = path.key(key);
        let field = ruleset.field(&owner, key).and_then(|field| match seen.insert(&field.name) {
            true => Ok(field),
            false => Err(Problem::new(format!("`{}` is given twice", field.name))),
        });
        let Some(field) = findings.key_checked(&path, field) else { continue };
        if let Some(kind) = field.item_kind() {
            match kind.read_list(node, &path) {
                Ok(list) => world.put(&owner, field.id, Some(list)),
                Err(finding) => findings.push(*finding),
            }
            continue;
        }
        let value = node.to_kind(field.kind).and_then(|value| field.form.admit(value));
        if let Some(value) =
            findings.checked(&path, value.and_then(|it| among_characters(it, world)))
        {
            world.put(&owner, field.id, Some(value));
        }
    }
}

/// Adds characters to `world`, or changes the listed fields of those who are there.
pub(crate) fn add_characters(
    ruleset: &Ruleset,
    written: &Entries<Entries<Node>>,
    path: &KeyPath,
    world: &mut World,
    findings: &mut Vec<Finding>,
) {
    for (name, path, values) in introduce(ruleset, written, path, world, findings) {
        fill(ruleset, (Owner::Character(name), &path, values), world, findings);
    }
}

/// Puts characters in the groups that are written under `groups`, and gives those groups' names.
pub(crate) fn add_groups(
    ruleset: &Ruleset,
    written: &Entries<Vec<String>>,
    world: &mut World,
    findings: &mut Vec<Finding>,
) -> Vec<Name> {
    let mut names = Vec::new();
    for (key, members) in written {
        let path = Section::Groups.entry(key);
        let group = ruleset.group_name(world, key);
        let Some(group) = findings.key_checked(&path, group) else { continue };
        for (index, member) in members.iter().enumerate() {
            if findings.len() > Finding::ENOUGH {
                return names;
            }
            let member = find_character(member, world).cloned();
            if let Some(member) = findings.checked(&path.index(index), member)
                && let Some(groups) = ruleset.regrouped(world, &member, &group, true)
            {
                world.put(&Owner::Character(member), ruleset.groups_field().id, Some(groups));
            }
        }
        names.push(group);
    }
    names
}
