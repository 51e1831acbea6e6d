//! Adds a key to someone's YAML, and leaves the rest as they wrote it.

use super::document::Document;
use super::node::{Entries, Node};
use super::path::KeyPath;
use super::write::{flow, yaml_text};
use crate::problem::Source;

/// The document with a value under these keys, unless it is written in a way that this cannot follow.
pub(crate) fn with_entry(document: &Document, keys: &[&str], value: &Node) -> Option<Document> {
    let (mut path, mut node, mut missing) = (KeyPath::default(), &document.root, keys);
    while let [key, rest @ ..] = missing
        && let Some(inner @ Node::Map(_)) = node.get(key)
    {
        (path, node, missing) = (path.key(key), inner, rest);
    }
    let (Node::Map(siblings), written) = (node, &document.source.text) else { return None };
    let start = document.key_place(&path.key(siblings.keys().next()?)).span.start;
    let before = &written[written[..start].rfind('\n').map_or(0, |at| at + 1)..start];
    let lines = |indent: &str| {
        let keys = missing
            .iter()
            .enumerate()
            .map(|(depth, key)| format!("{indent}{}{}:", "  ".repeat(depth), yaml_text(key)));
        format!("{} {}\n", keys.collect::<Vec<_>>().join("\n"), flow(value))
    };
    let (at, added) = if !before.trim().is_empty() {
        // The map is in braces, so the entry goes on the same line as its first key.
        let (key, inner) = missing.split_first()?;
        (start, format!("{}: {}, ", yaml_text(key), flow(&nested(inner, value))))
    } else if missing.len() == keys.len() {
        // A new key at the top level goes last.
        (written.len(), format!("\n{}", lines(before)))
    } else {
        (start - before.len(), lines(before))
    };
    let edited =
        Source::file(document.source.name(), [&written[..at], &added, &written[at..]].concat());
    let mut expected = document.root.clone();
    put(&mut expected, keys, value);
    Document::parse(edited).ok().filter(|edited| edited.root == expected)
}

fn nested(keys: &[&str], value: &Node) -> Node {
    keys.iter()
        .rfold(value.clone(), |inner, key| Node::Map(Entries::from([((*key).to_owned(), inner)])))
}

fn put(node: &mut Node, keys: &[&str], value: &Node) {
    match (node, keys) {
        (Node::Map(entries), [key, rest @ ..]) => {
            put(entries.entry((*key).to_owned()).or_default(), rest, value)
        }
        (node, _) => *node = nested(keys, value),
    }
}
