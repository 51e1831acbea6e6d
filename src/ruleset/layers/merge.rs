//! Lays each house rule over the tree below it, noting what changes.

use std::collections::HashSet;

use super::scripts::{PATCH, SCRIPT, make_way};
use super::{Layer, Layers};
use crate::problem::{Problem, did_you_mean};
use crate::ruleset::{Merge, Section};
use crate::spelling::fold;
use crate::yaml::{Entries, Finding, Findings, KeyPath, Node};

/// One thing that a house rule adds, replaces or removes.
#[derive(Clone, Debug)]
pub(crate) struct Amendment {
    pub path: KeyPath,
    /// The position of the layer that makes it.
    pub layer: usize,
    pub before: Option<Node>,
    pub after: Option<Node>,
}

impl Amendment {
    /// The folded names that it removes from a kind of item's `list` or `stats`, with that kind.
    pub fn removed_from_kind(&self, part: &str) -> Option<(&str, HashSet<String>)> {
        let before = self.before.as_ref().filter(|_| self.after.is_none())?;
        match Section::split(&self.path.names())? {
            (Section::Items, [kind, key, name]) if *key == part => {
                Some((kind, [fold(name)].into()))
            }
            (Section::Items, [kind, key]) if *key == part => {
                Some((kind, before.entries()?.keys().map(|name| fold(name)).collect()))
            }
            _ => None,
        }
    }
}

impl Layers {
    pub fn merge(&self, findings: &mut Vec<Finding>) -> (Node, Vec<Amendment>) {
        let is_chain = self.is_chain();
        let prepare = |position: usize, overlay: &mut Entries<Node>, merged: &Entries<Node>| {
            let Layer { absent, .. } = &self.all[position];
            let earlier = self.all[..position].iter().map(|it| &it.document).filter(|_| !is_chain);
            let others = Vec::from_iter(earlier.chain(absent).map(|it| &it.root));
            drop_done_removals(overlay, Some(merged), &others);
        };
        let (mut merged, amendments) =
            merge_each(self.all.iter().map(Layer::tree), prepare, findings);
        self.combine_descriptions(&mut merged);
        self.drop_removed_stats(&mut merged, &amendments);
        (merged, amendments)
    }
}

/// Lays each tree over those before it.
pub(crate) fn merge_all<'a>(
    roots: impl IntoIterator<Item = &'a Node>,
    findings: &mut Vec<Finding>,
) -> (Node, Vec<Amendment>) {
    merge_each(roots, |_, _, _| (), findings)
}

/// `prepare` is handed each later tree with its position, and what it is about to be laid over.
fn merge_each<'a>(
    roots: impl IntoIterator<Item = &'a Node>,
    prepare: impl Fn(usize, &mut Entries<Node>, &Entries<Node>),
    findings: &mut Vec<Finding>,
) -> (Node, Vec<Amendment>) {
    let mut merger = Merger { layer: 0, amendments: Vec::new(), findings };
    let mut trees = roots.into_iter().map(|root| -> Entries<Node> {
        inherited(root).map(|(key, node)| (key.clone(), node.clone())).collect()
    });
    let mut merged = trees.next().unwrap_or_default();
    for mut overlay in trees {
        merger.layer += 1;
        prepare(merger.layer, &mut overlay, &merged);
        merger.merge(&mut merged, overlay, &KeyPath::default());
    }
    (Node::Map(merged), merger.amendments)
}

/// The sections of a ruleset that `extends` passes on.
pub(super) fn inherited(root: &Node) -> impl Iterator<Item = (&String, &Node)> {
    root.entries().into_iter().flatten().filter(|(key, _)| Section::is_inherited(key))
}

/// It is no mistake to remove what one of the `others` has, and is gone already: a stranger may have
/// removed it too, or it may have given way or been switched off.
fn drop_done_removals(
    overlay: &mut Entries<Node>,
    merged: Option<&Entries<Node>>,
    others: &[&Node],
) {
    if others.is_empty() {
        return;
    }
    overlay.retain(|key, node| {
        let others = others.iter().filter_map(|it| it.get(key)).filter(|it| **it != Node::Null);
        let (others, now) = (Vec::from_iter(others), merged.and_then(|it| it.get(key)));
        match node {
            Node::Null => now.is_some() || others.is_empty(),
            Node::Map(inner) if !inner.is_empty() => {
                drop_done_removals(inner, now.and_then(Node::entries), &others);
                !inner.is_empty()
            }
            _ => true,
        }
    });
}

/// A house rule's periods come after those that the game has.
fn with_periods(old: &Node, new: Node) -> Node {
    let mut known: HashSet<String> = old.as_list().iter().map(|it| fold(&it.to_string())).collect();
    let added = new.as_list().iter().filter(|it| known.insert(fold(&it.to_string())));
    Node::List(old.as_list().iter().chain(added).cloned().collect())
}

struct Merger<'a> {
    layer: usize,
    amendments: Vec<Amendment>,
    findings: &'a mut Vec<Finding>,
}

impl Merger<'_> {
    fn merge(&mut self, base: &mut Entries<Node>, overlay: Entries<Node>, path: &KeyPath) {
        make_way(base, &overlay, path);
        for (key, node) in overlay {
            let path = path.key(&key);
            // A lone file stands for `script`, which must outlast a `patch` or a `help` beside it.
            if let (Some(lone @ (Node::Text(_) | Node::Bare(_))), Node::Map(_)) =
                (base.get_mut(&key), &node)
                && let Some((section, [_])) = Section::split(&path.names())
                && section.info().merge == Merge::Scripts
            {
                *lone = Node::Map(Entries::from([(SCRIPT.to_owned(), lone.clone())]));
            }
            let node = match base.get(&key) {
                Some(old) if node != Node::Null && path.names() == [Section::Periods.key()] => {
                    with_periods(old, node)
                }
                _ => node,
            };
            let (before, after) = match (base.get_mut(&key), node) {
                (Some(Node::Map(inner)), Node::Map(node)) => {
                    self.merge(inner, node, &path);
                    continue;
                }
                (Some(old), node) if *old == node && node != Node::Null && key != PATCH => {
                    continue;
                }
                (Some(_), Node::Null) => (base.shift_remove(&key), None),
                (None, Node::Null) => {
                    if self.findings.len() <= Finding::ENOUGH {
                        self.nothing_to_remove(base, &key, path);
                    }
                    continue;
                }
                (_, node) => (base.insert(key, node.clone()), Some(node)),
            };
            self.amendments.push(Amendment { path, layer: self.layer, before, after });
        }
    }

    fn nothing_to_remove(&mut self, base: &Entries<Node>, key: &str, path: KeyPath) {
        let message = format!("the ruleset that this extends has no `{key}` here to remove");
        let problem = Problem { help: did_you_mean(key, base.keys()), ..Problem::new(message) };
        let help = format!("a key with no value removes; to add one, write `{key}: {{}}`");
        self.findings.key_fault(&path, problem.or_help(help));
    }
}
