//! The sample characters, their groups, and the templates.

use crate::problem::Problem;
use crate::ruleset::{Amendment, FieldOwner, Named, Ruleset, Section, add_characters, add_groups};
use crate::spelling::fold;
use crate::world::{Name, Owner, World};
use crate::yaml::{Entries, Finding, Findings, Node};

pub(super) fn add(
    ruleset: &mut Ruleset,
    mut characters: Entries<Entries<Node>>,
    mut groups: Entries<Vec<String>>,
    mut templates: Entries<Entries<Node>>,
    findings: &mut Vec<Finding>,
) {
    drop_removed_fields(ruleset, characters.values_mut().chain(templates.values_mut()));
    drop_removed_members(ruleset, &mut groups);
    let (mut samples, mut world) = (World::default(), World::default());
    add_characters(ruleset, &characters, &Section::Characters.path(), &mut samples, findings);
    ruleset.declared_groups = add_groups(ruleset, &groups, &mut samples, findings);
    ruleset.samples = samples;
    add_characters(ruleset, &templates, &Section::Templates.path(), &mut world, findings);
    for name in templates.keys() {
        let stored = world.stored(&Owner::Character(Name::new(name))).cloned().unwrap_or_default();
        if let Some((id, _)) = stored.iter().find(|(_, value)| value.holds_character()) {
            let path = Section::Templates.entry(name).key(&ruleset.fields[id].name);
            findings.fault(&path, Problem::new("a template cannot refer to a character"));
        }
        ruleset.templates.insert(name, stored);
    }
}

/// A field that a house rule has removed goes from these characters too.
fn drop_removed_fields<'a>(ruleset: &Ruleset, all: impl Iterator<Item = &'a mut Entries<Node>>) {
    let mut removed = Named::default();
    for Amendment { path, before, .. } in ruleset.removals() {
        match (Section::split(&path.names()), before) {
            (Some((from, _)), _) if from.info().fields != Some(FieldOwner::Character) => {}
            (Some((_, [name])), _) => removed.insert(name, ()),
            (Some((from, [])), Some(Node::Map(fields))) if from != Section::Skills => {
                fields.keys().for_each(|name| removed.insert(name, ()))
            }
            _ => {}
        }
    }
    for values in all.filter(|_| !removed.is_empty()) {
        values.retain(|name, _| removed.get(name).is_none() || ruleset.fields.get(name).is_some());
    }
}

/// A sample character who is removed goes from their groups too.
fn drop_removed_members(ruleset: &Ruleset, groups: &mut Entries<Vec<String>>) {
    for removal in ruleset.removals() {
        let is_removed = |member: &String| match Section::split(&removal.path.names()) {
            Some((Section::Characters, [name])) => fold(name) == fold(member),
            Some((Section::Characters, [])) => true,
            _ => false,
        };
        groups.values_mut().for_each(|members| members.retain(|member| !is_removed(member)));
    }
}
