//! For tools that rewrite a ruleset's text: its items as one map, apart from the files that it lists.

use super::{LIST, entries_of, names_files};
use crate::ruleset::Section;
use crate::yaml::{Entries, KeyPath, Node};

/// A kind with only the items that are written in it, and the files that it lists too.
fn divided(kind: &Node) -> (Node, Vec<Node>) {
    let (parts, is_lone) = match kind.entries().map_or(Some(kind), |keys| keys.get(LIST)) {
        Some(Node::List(parts)) => (&parts[..], false),
        Some(lone @ Node::Text(_)) => (std::slice::from_ref(lone), true),
        _ => return (kind.clone(), Vec::new()),
    };
    let (mut items, mut files) = (Entries::new(), Vec::new());
    for part in parts {
        match (part, part.as_text()) {
            (Node::Map(own), _) => items.extend(own.clone()),
            (_, Some(name)) if !is_lone && !names_files(&name) => {
                items.insert(name, Node::Map(Entries::new()));
            }
            _ => files.push(part.clone()),
        }
    }
    let mut kind = kind.clone();
    kind.put(&[LIST], Node::Map(items));
    (kind, files)
}

/// A ruleset as it is written, with each `list` as a map. It gives too what that leaves out, by kind.
/// A list of names keeps its short form unless its kind `is_merged` with another layer's.
pub(crate) fn without_item_files(
    written: &Node,
    is_merged: impl Fn(&KeyPath) -> bool,
) -> (Node, Entries<Vec<Node>>) {
    let (mut root, mut left_out) = (written.clone(), Entries::new());
    for (name, kind) in entries_of(written.get(Section::Items.key())) {
        let (kind, files) = divided(kind);
        if !files.is_empty() || is_merged(&Section::Items.entry(name)) {
            root.put(&[Section::Items.key(), name], kind);
        }
        left_out.extend((!files.is_empty()).then(|| (name.clone(), files)));
    }
    (root, left_out)
}

/// Puts back the files of `written`, once the rest has been `edited`, for each kind that has a list
/// `in_force`. A kind that has not changed keeps its form.
pub(crate) fn with_item_files(mut edited: Node, written: &Node, in_force: &Node) -> Node {
    let section = Section::Items.key();
    for (name, kind) in entries_of(written.get(section)) {
        let kind_in = |root: &Node| root.get(section)?.get(name).cloned();
        let list_in = |root: &Node| kind_in(root)?.get(LIST)?.entries().cloned();
        let (before, mut parts) = divided(kind);
        if kind_in(&edited) == Some(before) {
            edited.put(&[section, name], kind.clone());
        } else if !parts.is_empty() && list_in(in_force).is_some() {
            parts.extend(list_in(&edited).filter(|it| !it.is_empty()).map(Node::Map));
            let list = if parts.len() == 1 { parts.remove(0) } else { Node::List(parts) };
            edited.put(&[section, name, LIST], list);
        }
    }
    edited
}
