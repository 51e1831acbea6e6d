//! Characters as YAML writes them, in a ruleset, a test or a characters file.

use std::collections::BTreeSet;

use crate::problem::{Problem, Problems};
use crate::ruleset::{
    AsValue, Named, Ruleset, Section, among_characters, character_name, find_character,
};
use crate::world::{Name, Owner, StoredFields, World};
use crate::yaml::{Document, Entries, Finding, KeyPath, Node, placed};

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
        match name {
            Ok(name) => {
                if !world.has(&name) {
                    world.join(name.clone());
                }
                introduced.push((name, path, values));
            }
            Err(problem) => findings.push(Finding::key(path, problem)),
        }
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
        let field = match ruleset.field(&owner, key) {
            Ok(field) if seen.insert(&field.name) => field,
            Ok(field) => {
                let problem = Problem::new(format!("`{}` is given twice", field.name));
                findings.push(Finding::key(path, problem));
                continue;
            }
            Err(problem) => {
                findings.push(Finding::key(path, problem));
                continue;
            }
        };
        let value = node.to_kind(field.kind).and_then(|value| field.form.admit(value));
        match value.and_then(|value| among_characters(value, world)) {
            Ok(value) => world.put(&owner, field.id, Some(value)),
            Err(problem) => findings.push(Finding::value(path, problem)),
        }
    }
}

/// Adds characters to `world`, or changes the listed fields of those who are there.
pub(in crate::ruleset) fn add_characters(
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
        let group = match ruleset.group_name(world, key) {
            Ok(group) => group,
            Err(problem) => {
                findings.push(Finding::key(path, problem));
                continue;
            }
        };
        for (index, member) in members.iter().enumerate() {
            match find_character(member, world).cloned() {
                _ if findings.len() > Finding::ENOUGH => return names,
                Ok(member) => {
                    if let Some(groups) = ruleset.regrouped(world, &member, &group, true) {
                        world.put(
                            &Owner::Character(member),
                            ruleset.groups_field().id,
                            Some(groups),
                        );
                    }
                }
                Err(problem) => findings.push(Finding::value(path.index(index), problem)),
            }
        }
        names.push(group);
    }
    names
}

pub(in crate::ruleset) fn templates(
    ruleset: &Ruleset,
    written: &Entries<Entries<Node>>,
    findings: &mut Vec<Finding>,
) -> Named<StoredFields> {
    let (mut world, mut templates) = (World::default(), Named::default());
    add_characters(ruleset, written, &Section::Templates.path(), &mut world, findings);
    for key in written.keys() {
        let stored = world.stored(&Owner::Character(Name::new(key))).cloned().unwrap_or_default();
        if let Some((id, _)) = stored.iter().find(|(_, value)| value.holds_character()) {
            let path = Section::Templates.entry(key).key(&ruleset.fields[id].name);
            findings
                .push(Finding::value(path, Problem::new("a template cannot refer to a character")));
        }
        templates.insert(key, stored);
    }
    templates
}

/// The sample characters, with those written at `path` in `document`.
pub(crate) fn characters_in(
    ruleset: &Ruleset,
    written: &Entries<Entries<Node>>,
    (document, path): (&Document, &KeyPath),
) -> Result<World, Problems> {
    let (mut world, mut findings) = (ruleset.samples.clone(), Vec::new());
    add_characters(ruleset, written, path, &mut world, &mut findings);
    Problems::check(placed(findings, |_| document))?;
    Ok(world)
}
