//! The sample characters, their groups, and the templates.

use std::collections::{HashMap, HashSet};

use crate::problem::Problem;
use crate::ruleset::{
    Amendment, FieldOwner, Form, ItemKind, LIST, Named, Ruleset, STATS, Section, add_characters,
    add_groups,
};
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
    drop_removed_items(ruleset, characters.values_mut().chain(templates.values_mut()));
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

/// The folded names of what house rules have taken from one kind of item.
#[derive(Default)]
struct KindLosses {
    items: HashSet<String>,
    stats: HashSet<String>,
}

impl KindLosses {
    /// `written` may have a count, as `torch x3` does.
    fn has_item(&self, kind: &ItemKind, written: &str) -> bool {
        let counted =
            written.rsplit_once(' ').filter(|(_, count)| count.starts_with(['x', 'X', '×']));
        let names = || [written].into_iter().chain(counted.map(|(name, _)| name));
        names().any(|name| self.items.contains(&fold(name)))
            && names().all(|name| kind.items.get(name).is_none())
    }

    /// Takes them out of a character's list, or an entry of it. Gives whether any of that is left.
    fn prune(&self, kind: &ItemKind, written: &mut Node) -> bool {
        match written {
            // An empty map stands for no item, and keeps the place of each entry after it.
            Node::List(all) => all.iter_mut().for_each(|entry| {
                if !self.prune(kind, entry) {
                    *entry = Node::Map(Entries::new());
                }
            }),
            Node::Map(copies) => copies.retain(|name, values| {
                if let Node::Map(values) = values {
                    values.retain(|it, _| {
                        !self.stats.contains(&fold(it)) || kind.stat_names.get(it).is_some()
                    });
                }
                !self.has_item(kind, name)
            }),
            name => return !self.has_item(kind, &name.to_string()),
        }
        true
    }
}

/// So does an item, from their lists and from any stat that names it; and a stat, from their copies.
fn drop_removed_items<'a>(ruleset: &Ruleset, all: impl Iterator<Item = &'a mut Entries<Node>>) {
    let mut losses: HashMap<String, KindLosses> = HashMap::new();
    for removal in ruleset.removals() {
        if let Some((kind, items)) = removal.removed_from_kind(LIST) {
            losses.entry(fold(kind)).or_default().items.extend(items);
        } else if let Some((kind, stats)) = removal.removed_from_kind(STATS) {
            losses.entry(fold(kind)).or_default().stats.extend(stats);
        }
    }
    for values in all.filter(|_| !losses.is_empty()) {
        values.retain(|name, written| match ruleset.fields.get(name).map(|field| &field.form) {
            Some(Form::Items(kind) | Form::Item(kind)) => {
                losses.get(&fold(&kind.name)).is_none_or(|lost| lost.prune(kind, written))
            }
            _ => true,
        });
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
