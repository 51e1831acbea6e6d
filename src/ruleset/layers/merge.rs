//! Lays a house rule over the tree below it, noting what changes.

use super::scripts::{PATCH, SCRIPT, make_way};
use crate::problem::{Problem, did_you_mean};
use crate::ruleset::{Merge, Section};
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

pub(super) struct Merger<'a> {
    pub layer: usize,
    pub amendments: Vec<Amendment>,
    pub findings: &'a mut Vec<Finding>,
}

impl Merger<'_> {
    pub fn merge(&mut self, base: &mut Entries<Node>, overlay: Entries<Node>, path: &KeyPath) {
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
