//! Gives each layer's items one form: `items.KIND.list` is a map of them, wherever they are written.
//!
//! What a spreadsheet or a folder holds is grafted onto the layer's tree as that is read, with places
//! that lead into the real file. So merging, clashes and building know nothing of those files.

mod cells;
mod files;
mod folder;
mod inline;
mod removals;
mod sheet;

use std::collections::HashMap;

pub(super) use files::ItemFiles;
pub(crate) use inline::{with_item_files, without_item_files};

use self::cells::StatKinds;
use self::files::ListReader;
use super::Layer;
use crate::files::{FileSnapshot, PackFile};
use crate::problem::Problem;
use crate::ruleset::Section;
use crate::spelling::fold;
use crate::yaml::{Branch, Document, Entries, KeyPath, Node};

pub(crate) const LIST: &str = "list";
pub(crate) const STATS: &str = "stats";
pub(super) const HOOKS: &str = "hooks";

/// The entries of a map that may not be there.
pub(super) fn entries_of(node: Option<&Node>) -> impl Iterator<Item = (&String, &Node)> {
    node.and_then(Node::entries).into_iter().flatten()
}

/// Each item that a tree names, with its path.
pub(super) fn items_in(root: &Node) -> impl Iterator<Item = (KeyPath, &Node)> {
    entries_of(root.get(Section::Items.key())).flat_map(|(kind, keys)| {
        let list = Section::Items.entry(kind).key(LIST);
        entries_of(keys.get(LIST)).map(move |(name, item)| (list.key(name), item))
    })
}

/// `below` is what the ruleset in `file` extends, the lowest first.
pub(super) fn graft(
    document: &mut Document,
    file: &PackFile,
    below: &[&Layer],
    snapshot: &mut FileSnapshot,
) -> Result<ItemFiles, Problem> {
    let mut reader = ListReader::new(file, snapshot);
    let kinds = entries_of(document.node(&Section::Items.path()));
    let kinds = Vec::from_iter(kinds.map(|(name, _)| Section::Items.entry(name)));
    for kind in kinds {
        if matches!(document.node(&kind), Some(Node::Text(_) | Node::List(_))) {
            document.reshape(&kind, |lone| Ok(lone.under(LIST)))?;
        }
        let (list, stats) = (kind.key(LIST), kind.key(STATS));
        let declared = below.iter().filter_map(|layer| layer.says(&stats));
        let stats = StatKinds::of(declared.chain(document.node(&stats)));
        let known = below.iter().flat_map(|layer| entries_of(layer.says(&list)));
        let known = HashMap::from_iter(known.map(|(name, _)| (fold(name), name)));
        document.reshape(&list, |written| gathered(written, &stats, &known, &mut reader))?;
    }
    list_lone_hooks(document)?;
    Ok(reader.finish())
}

/// A `list` as one map. An item that is `known` from below takes the spelling that it has there.
fn gathered(
    written: Branch,
    stats: &StatKinds,
    known: &HashMap<String, &String>,
    reader: &mut ListReader,
) -> Result<Branch, Problem> {
    if matches!(written.node(), Node::Null | Node::Bare(_)) {
        return Ok(written);
    }
    let (mut list, is_lone) = (written.emptied(), !matches!(written.node(), Node::List(_)));
    for part in written.into_items() {
        let items = match (part.node(), part.node().as_text()) {
            (Node::Map(_), _) => part.into_entries(),
            (_, Some(text)) if is_lone || names_files(&text) => {
                reader.read(&text, &part.place(), stats).map_err(|it| it.at(part.place()))?
            }
            (_, Some(name)) => vec![(name, part.emptied())],
            (other, None) => return Err(other.mismatch("an item or a file").at(part.place())),
        };
        for (name, item) in items {
            let (spelling, place) = (known.get(&fold(&name)).copied(), item.place());
            list.put(&[spelling.unwrap_or(&name)], item).map_err(|first| {
                Problem::clash(format!("`{name:.60}` is listed twice"), [place, first])
                    .with_help("rename one, or keep just one")
            })?;
        }
    }
    Ok(list)
}

/// Whether one of several entries in a `list` is more than an item's name.
fn names_files(text: &str) -> bool {
    text.contains(['.', '/', '\\', '|'])
}

/// A lone hook stands for a list of one. As a map, it would be blended with the hook that it replaces.
fn list_lone_hooks(document: &mut Document) -> Result<(), Problem> {
    let owners = [Section::Conditions, Section::Items].into_iter().flat_map(|section| {
        let all = entries_of(document.root.get(section.key()));
        all.map(move |(name, owner)| (section.entry(name), owner))
    });
    let is_hook = |keys: &Entries<Node>| {
        ["when", "do", "script", "patch", "if"].iter().any(|key| keys.contains_key(*key))
    };
    let lone = (owners.chain(items_in(&document.root)))
        .filter(|(_, owner)| owner.get(HOOKS).and_then(Node::entries).is_some_and(is_hook));
    let lone = Vec::from_iter(lone.map(|(owner, _)| owner.key(HOOKS)));
    lone.iter().try_for_each(|hooks| document.reshape(hooks, |hook| Ok(hook.in_list())))
}
