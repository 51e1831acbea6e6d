//! Finds where the YAML of two strangers disagrees.

use std::collections::HashMap;
use std::hash::Hash;

use indexmap::{IndexMap, IndexSet};

use super::describing::{has_no_rule, only_describes};
use super::items::{entries_of, items_in};
use super::sameness::Sameness;
use super::scripts::{SCRIPT_KEYS, drops_patches, has_script};
use super::{Layer, Layers};
use crate::files::FileSnapshot;
use crate::ruleset::{FieldOwner, Section};
use crate::spelling::fold;
use crate::yaml::{Entries, KeyPath, Node};

/// More than this many are not looked for.
pub(super) const MOST_CONFLICTS: usize = 2_000;

/// What one layer says at one path.
#[derive(Clone)]
pub(super) struct Claim {
    pub layer: usize,
    pub path: KeyPath,
}

/// Two claims that cannot both stand, the earlier layer's first.
pub(super) struct Conflict {
    pub kind: ConflictKind,
    pub claims: [Claim; 2],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ConflictKind {
    /// Both give a value, or one gives a value where the other edits what is inside.
    Value,
    /// Each adds an entry of the same name.
    Addition,
    /// One gives an entry a new script or drops its patches, and the other has a say in its script too.
    Script,
}

#[derive(Default)]
pub(super) struct Disagreements {
    pub conflicts: Vec<Conflict>,
    /// Claims that can go with no loss, since they repeat another's, or describe what it takes away.
    pub idle: Vec<Claim>,
    pub described: IndexSet<KeyPath>,
}

impl Layers {
    pub(super) fn disagreements(&self, snapshot: &mut FileSnapshot) -> Disagreements {
        let mut found = Disagreements::default();
        for later in &self.all {
            for earlier in self.all[..later.position].iter().filter(|it| it.is_stranger_to(later)) {
                let (pair, top) = ([earlier, later], KeyPath::default());
                let sameness = Sameness::of(pair, snapshot);
                let mut walk = PairWalk { layers: self, pair, sameness, found: &mut found };
                if let [Node::Map(one), Node::Map(other)] = pair.map(Layer::tree) {
                    walk.maps(&top, [one, other]);
                    walk.fields();
                    walk.items();
                }
            }
        }
        found
    }
}

struct PairWalk<'a> {
    layers: &'a Layers,
    pair: [&'a Layer; 2],
    sameness: Sameness<'a>,
    found: &'a mut Disagreements,
}

impl PairWalk<'_> {
    fn maps(&mut self, path: &KeyPath, maps @ [one, other]: [&Entries<Node>; 2]) {
        let depth = path.keys().len();
        let has_script = has_script(path);
        if has_script {
            self.scripts(path, maps);
        }
        let by_name: HashMap<String, &String> = other.keys().map(|key| (fold(key), key)).collect();
        for (key, node) in one {
            let is_apart = has_script && SCRIPT_KEYS.contains(&key.as_str())
                || depth == 0 && !Section::is_inherited(key);
            let rival =
                other.contains_key(key).then_some(key).or_else(|| by_name.get(&fold(key)).copied());
            if let Some(rival) =
                rival.filter(|_| !is_apart && self.found.conflicts.len() < MOST_CONFLICTS)
            {
                // Keys take turns: a list of named things, one of those things, a list of its own.
                // Two who each bring a kind of item of one name have only brought more of its items.
                let is_entry = depth % 2 == 1 && *path != Section::Items.path();
                self.nodes([path.key(key), path.key(rival)], [node, &other[rival]], is_entry);
            }
        }
    }

    fn nodes(&mut self, paths: [KeyPath; 2], nodes: [&Node; 2], is_entry: bool) {
        let is_spelt_alike = paths[0] == paths[1];
        let is_new = is_entry && !nodes.contains(&&Node::Null) && self.is_new(&paths[0]);
        let kind = if is_new { ConflictKind::Addition } else { ConflictKind::Value };
        let is_just_words =
            |side: usize| nodes[side].entries().is_some() && has_no_rule(&paths[side], nodes[side]);
        match nodes {
            _ if only_describes(&paths[0]) => drop(self.found.described.insert(paths[0].clone())),
            _ if paths[0] == Section::Periods.path() && !nodes.contains(&&Node::Null) => {}
            [Node::Map(one), Node::Map(other)] if !is_new && is_spelt_alike => {
                self.maps(&paths[0], [one, other]);
            }
            _ if self.sameness.agree(&paths[0], nodes) => {
                if !is_spelt_alike {
                    self.found.idle.push(self.claim(1, &paths[1]));
                }
            }
            _ if !is_new && let Some(side) = (0..2).find(|side| is_just_words(*side)) => {
                self.found.idle.push(self.claim(side, &paths[side]));
            }
            _ => self.conflict(kind, [&paths[0], &paths[1]]),
        }
    }

    fn scripts(&mut self, path: &KeyPath, maps: [&Entries<Node>; 2]) {
        let [one, other] = maps.map(|entries| -> Entries<Node> {
            let own = entries.iter().filter(|(key, _)| SCRIPT_KEYS.contains(&key.as_str()));
            own.map(|(key, node)| (key.clone(), node.clone())).collect()
        });
        let has_both = !one.is_empty() && !other.is_empty();
        let [one, other] = [Node::Map(one), Node::Map(other)];
        let functions = one.get("function").zip(other.get("function"));
        if drops_patches(&one) || drops_patches(&other) {
            if has_both && !self.sameness.agree(path, [&one, &other]) {
                self.conflict(ConflictKind::Script, [path, path]);
            }
        } else if functions.is_some_and(|(one, other)| one != other) {
            self.conflict(ConflictKind::Value, [&path.key("function"); 2]);
        }
    }

    /// A stat, a condition and a skill are all fields, so no two of them can share a name.
    fn fields(&mut self) {
        let [one, other] = self.pair.map(|layer| {
            let sections = Section::ALL.iter().filter_map(|section| {
                Some((section, section.info().fields?, layer.says(&section.path())?.entries()?))
            });
            let names = sections.flat_map(|(section, owner, entries)| {
                let given = entries.iter().filter(|(_, node)| **node != Node::Null);
                let is_shared = owner == FieldOwner::Game;
                given.map(move |(key, _)| ((is_shared, fold(key)), section.entry(key)))
            });
            names.collect::<IndexMap<_, _>>()
        });
        self.namesakes([one, other]);
    }

    /// Items and conditions are given by name, so no two of them can share one, whatever their kinds.
    fn items(&mut self) {
        let names = self.pair.map(|layer| {
            let conditions = entries_of(layer.says(&Section::Conditions.path()));
            let conditions = conditions.map(|(name, it)| (Section::Conditions.entry(name), it));
            let given = items_in(layer.tree()).chain(conditions).filter(|it| *it.1 != Node::Null);
            given.map(|(path, _)| (fold(path.last_name()), path)).collect()
        });
        self.namesakes(names);
    }

    /// Finds the names that each has added, but to different lists.
    fn namesakes<Name: Hash + Eq>(&mut self, [one, other]: [IndexMap<Name, KeyPath>; 2]) {
        for (name, path) in &one {
            if let Some(rival) = other.get(name)
                && path.above().next() != rival.above().next()
                && self.found.conflicts.len() < MOST_CONFLICTS
                && self.is_new(path)
                && self.is_new(rival)
            {
                self.conflict(ConflictKind::Addition, [path, rival]);
            }
        }
    }

    /// Whether what both extend has nothing at this path.
    fn is_new(&self, path: &KeyPath) -> bool {
        let shared =
            self.layers.all.iter().filter(|it| self.pair.iter().all(|own| own.extends(it)));
        shared.rev().find_map(|layer| layer.says(path)).is_none_or(|node| *node == Node::Null)
    }

    fn claim(&self, side: usize, path: &KeyPath) -> Claim {
        Claim { layer: self.pair[side].position, path: path.clone() }
    }

    fn conflict(&mut self, kind: ConflictKind, paths: [&KeyPath; 2]) {
        let claims = [self.claim(0, paths[0]), self.claim(1, paths[1])];
        self.found.conflicts.push(Conflict { kind, claims });
    }
}
