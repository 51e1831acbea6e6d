//! Whether two layers say the same, though each names files in its own pack.

use std::path::Path;

use super::Layer;
use super::describing::only_describes;
use super::merge::inherited;
use crate::files::{FileSnapshot, PackFile, has_ending};
use crate::spreadsheet::is_spreadsheet;
use crate::yaml::{Entries, KeyPath, Node};

pub(super) struct Sameness<'a> {
    layers: [&'a Layer; 2],
    /// Each file that is compared goes in it, since a change to either matters.
    snapshot: &'a mut FileSnapshot,
}

impl<'a> Sameness<'a> {
    pub fn of(layers: [&'a Layer; 2], snapshot: &'a mut FileSnapshot) -> Self {
        Self { layers, snapshot }
    }

    /// Whether they give the same rules, in the same words and the same order.
    pub fn are_copies(&mut self) -> bool {
        let [one, other] = self.layers.map(|layer| inherited(layer.tree()).collect::<Vec<_>>());
        one.len() == other.len()
            && one.into_iter().zip(other).all(|(one, other)| {
                (one.0, one.1.to_string()) == (other.0, other.1.to_string())
                    && self.agree(&KeyPath::top(one.0), [one.1, other.1])
            })
    }

    /// Whether their values at `path` make no difference to play.
    pub fn agree(&mut self, path: &KeyPath, [one, other]: [&Node; 2]) -> bool {
        match (one, other) {
            (Node::Map(one), Node::Map(other)) => {
                let is_rule = |key: &&String| !only_describes(&path.key(key));
                let count = |entries: &Entries<Node>| entries.keys().filter(is_rule).count();
                count(one) == count(other)
                    && one.keys().filter(is_rule).all(|key| {
                        other
                            .get(key)
                            .is_some_and(|other| self.agree(&path.key(key), [&one[key], other]))
                    })
            }
            (Node::List(one), Node::List(other)) => {
                let mut pairs = one.iter().zip(other).enumerate();
                one.len() == other.len()
                    && pairs.all(|(at, (one, other))| self.agree(&path.index(at), [one, other]))
            }
            _ => {
                match (self.layers[0].file_named(path, one), self.layers[1].file_named(path, other))
                {
                    (Some(one), Some(other)) => {
                        one == other || self.snapshot.text(&one) == self.snapshot.text(&other)
                    }
                    _ if one.as_whole().is_some() => one.as_whole() == other.as_whole(),
                    _ if one.as_switch().is_some() => one.as_switch() == other.as_switch(),
                    _ => one == other,
                }
            }
        }
    }
}

impl Layer {
    /// The script or the table that the value at `path` names, if it looks like the name of one.
    fn file_named(&self, path: &KeyPath, node: &Node) -> Option<PackFile> {
        let Node::Text(text) = node else { return None };
        let is_file =
            has_ending(Path::new(text), &["rhai", "md"]) || is_spreadsheet(Path::new(text));
        is_file.then(|| self.file_at(path).join(text).ok())?
    }

    /// Every script and table that it names, even one that another layer replaces.
    pub fn named_files(&self) -> Vec<PackFile> {
        let rules = inherited(&self.document.root).map(|(key, node)| (KeyPath::top(key), node));
        let (mut waiting, mut files) = (Vec::from_iter(rules), Vec::new());
        while let Some((path, node)) = waiting.pop() {
            match node {
                Node::Map(all) => waiting.extend(all.iter().map(|(key, it)| (path.key(key), it))),
                Node::List(all) => waiting.extend((0..).map(|at| path.index(at)).zip(all)),
                _ => files.extend(self.file_named(&path, node).filter(PackFile::exists)),
            }
        }
        files
    }
}
