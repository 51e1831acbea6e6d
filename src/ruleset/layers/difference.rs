//! The reverse of a merge: what a house rule must say to turn one tree into another.

use indexmap::IndexSet;

use super::scripts::{INLINE, PATCH, SCRIPT};
use crate::yaml::{Entries, KeyPath, Node};

/// A new script drops the patches below it, and a new patch piles on them.
const SCRIPT_KEYS: [&str; 3] = [SCRIPT, INLINE, PATCH];

/// An edit to merged rules, at one key. `None` is a key that is absent.
#[derive(Clone, Copy)]
pub(crate) struct Difference<'a> {
    /// What the layers below give.
    pub base: Option<&'a Node>,
    pub before: Option<&'a Node>,
    pub after: Option<&'a Node>,
}

impl<'a> Difference<'a> {
    /// The edit from `base` itself.
    pub fn between(base: &'a Node, after: &'a Node) -> Self {
        Self { base: Some(base), before: Some(base), after: Some(after) }
    }

    pub fn at(self, key: &str) -> Self {
        let child = |node: Option<&'a Node>| node?.get(key);
        Self { base: child(self.base), before: child(self.before), after: child(self.after) }
    }

    /// What a layer that says `own` must say once the edit is made. It keeps all that the edit
    /// does not touch, and repeats nothing that the base says.
    pub fn apply(self, own: Option<&Node>) -> Option<Node> {
        match (self.base, self.after) {
            _ if self.before == self.after => own.cloned(),
            // A heading whose lines have all been deleted is empty.
            (Some(Node::Map(_)), Some(Node::Map(_) | Node::Null)) => {
                let entries = match own {
                    Some(own @ Node::Map(_)) => self.entries(own),
                    _ => Self { before: self.base, ..self }.entries(&Node::Null),
                };
                (!entries.is_empty()).then_some(Node::Map(entries))
            }
            (base, after) if base == after => None,
            (_, after) => Some(after.cloned().unwrap_or(Node::Null)),
        }
    }

    fn entries(self, own: &Node) -> Entries<Node> {
        let all = [Some(own), self.after, self.base].into_iter().flatten();
        let keys: IndexSet<&String> = all.flat_map(keys).collect();
        let scripts = SCRIPT_KEYS.map(|key| self.at(key));
        let is_repatched = self.at(PATCH).base.is_some()
            && scripts.iter().any(|script| script.before != script.after);
        let is_as_base = scripts.iter().all(|script| script.base == script.after);
        let entry = |key: &String| match is_repatched && SCRIPT_KEYS.contains(&key.as_str()) {
            true if is_as_base => None,
            true => self.at(key).after.cloned().or(self.at(key).base.map(|_| Node::Null)),
            false => self.at(key).apply(own.get(key)),
        };
        keys.into_iter().filter_map(|key| Some((key.clone(), entry(key)?))).collect()
    }

    /// Each value that the edit changes, adds or removes.
    pub fn changes(self, path: &KeyPath) -> Vec<(KeyPath, Self)> {
        match (self.before, self.after) {
            (before, after) if before == after => Vec::new(),
            (Some(before @ Node::Map(_)), Some(after @ (Node::Map(_) | Node::Null))) => {
                let keys: IndexSet<&String> = keys(after).chain(keys(before)).collect();
                keys.into_iter().flat_map(|key| self.at(key).changes(&path.key(key))).collect()
            }
            _ => vec![(path.clone(), self)],
        }
    }
}

fn keys(node: &Node) -> impl Iterator<Item = &String> {
    node.entries().into_iter().flat_map(Entries::keys)
}
