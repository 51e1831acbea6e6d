//! Words that only describe. Strangers never clash over them: their words are put together.

use indexmap::IndexSet;

use super::items::LIST;
use super::{Layer, Layers};
use crate::ruleset::Section;
use crate::yaml::{KeyPath, Node};

pub(super) fn only_describes(path: &KeyPath) -> bool {
    use Section::*;
    match Section::split(&path.names()) {
        Some((Description | HowToRoll | Credit | Examples | Ranks, []) | (Turns, ["help"])) => true,
        // Under these, any word may be the name of a field, a face or a row.
        Some((Settings | Dice | Characters | Templates, _) | (_, [_, "rows" | "cards", ..])) => {
            false
        }
        Some((Items, [_, LIST, _, "example"])) => false,
        Some((_, [.., "settings" | "choices" | "penalties" | "cost", _])) => false,
        Some((_, keys @ [.., "help" | "example"])) => keys.len() % 2 == 0,
        _ => false,
    }
}

/// Whether all that a map has is such words.
pub(super) fn has_no_rule(path: &KeyPath, node: &Node) -> bool {
    only_describes(path)
        || node
            .entries()
            .is_some_and(|all| all.iter().all(|(key, it)| has_no_rule(&path.key(key), it)))
}

impl Layers {
    /// Gives the merged tree the words of all those who have a say in them.
    pub(super) fn combine_descriptions(&self, merged: &mut Node) {
        let credit = Some(Section::Credit.path()).filter(|_| !self.is_chain());
        for path in self.described.iter().chain(&credit) {
            let keys = path.names();
            let has_place = keys[..keys.len() - 1]
                .iter()
                .try_fold(&*merged, |node, key| node.get(key))
                .is_some_and(|owner| owner.entries().is_some());
            if let Some(words) = self.combined(path).filter(|_| has_place) {
                merged.put(&keys, words);
            }
        }
    }

    fn combined(&self, path: &KeyPath) -> Option<Node> {
        let section = Section::of(path)?;
        let speakers = || self.all.iter().filter(|layer| layer.says(path).is_some());
        // A layer's words replace those that it extends, but nobody's credit is lost.
        let stands = |layer: &&Layer| {
            section == Section::Credit || !speakers().any(|other| other.extends(layer))
        };
        let said = speakers().filter(stands).filter_map(|layer| layer.says(path));
        let items = said.filter(|node| **node != Node::Null).flat_map(|node| match node {
            Node::List(items) if section == Section::Examples => items.iter().collect(),
            lone => vec![lone],
        });
        if section == Section::Ranks || path.last_name() == "example" {
            return items.last().cloned();
        }
        let texts: IndexSet<String> = items.map(Node::as_text).collect::<Option<_>>()?;
        let is_quoted = |text: &String| texts.iter().any(|it| it != text && it.contains(text));
        let kept = || Vec::from_iter(texts.iter().filter(|it| !is_quoted(it)).map(|it| it.trim()));
        Some(match section {
            _ if texts.is_empty() => return None,
            Section::Examples => Node::List(texts.iter().cloned().map(Node::Text).collect()),
            Section::HowToRoll => Node::Text(kept().join("\n")),
            _ => Node::Text(kept().join(" ")),
        })
    }
}
