//! Characters as YAML writes them, in a ruleset, a test or a characters file.

use std::collections::BTreeSet;

use super::field::among_characters;
use super::model::Ruleset;
use super::names::character_name;
use super::values::AsValue;
use crate::problem::{Problem, Problems};
use crate::world::{Name, Owner, World};
use crate::yaml::{Document, Entries, Finding, KeyPath, Node, placed};

const MOST_CHARACTERS: usize = 10_000;

pub(crate) fn check_room(world: &World) -> Result<(), Problem> {
    if world.size() >= MOST_CHARACTERS {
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
                None => check_room(world).map(|()| name),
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
pub(super) fn add_characters(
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
