//! One YAML file, with any branches from others, and the way from each value back to its text.

use std::mem::take;
use std::sync::Arc;

use super::branch::Branch;
use super::node::Node;
use super::parse::{Outline, parse};
use super::path::{Key, KeyPath};
use crate::problem::{Place, Problem, Source};

#[derive(Debug)]
pub(crate) struct Document {
    pub source: Arc<Source>,
    pub root: Node,
    outline: Outline,
}

impl Document {
    pub fn parse(source: Arc<Source>) -> Result<Self, Problem> {
        Self::parse_large(source, 1)
    }

    /// For a file that may hold `scale` times as many values as others.
    pub fn parse_large(source: Arc<Source>, scale: usize) -> Result<Self, Problem> {
        let (root, outline) = parse(&source, scale)?;
        Ok(Self { source, root, outline })
    }

    pub fn node(&self, path: &KeyPath) -> Option<&Node> {
        path.keys().into_iter().try_fold(&self.root, Node::child)
    }

    /// Puts what `change` makes of the value at `path` in its place, if there is one.
    pub fn reshape(
        &mut self,
        path: &KeyPath,
        change: impl FnOnce(Branch) -> Result<Branch, Problem>,
    ) -> Result<(), Problem> {
        let (mut node, mut outline) = (&mut self.root, &mut self.outline);
        let mut source = Arc::clone(&self.source);
        for key in path.keys() {
            let position = node.numbered_child(key).map(|(position, _)| position);
            let Some((position, inner)) = position.zip(node.child_mut(key)) else { return Ok(()) };
            (node, outline) = (inner, &mut outline.children[position]);
            source = outline.source.clone().unwrap_or(source);
        }
        let changed = change(Branch::new(take(node), take(outline), &source))?;
        (*node, *outline) = (changed.node, changed.outline);
        Ok(())
    }

    /// The value at `path`, or the nearest key above it that the text spells out.
    pub fn place(&self, path: &KeyPath) -> Place {
        self.locate(path, false)
    }

    /// The key at the end of `path`.
    pub fn key_place(&self, path: &KeyPath) -> Place {
        self.locate(path, true)
    }

    /// The keys down to the last one that starts on or before the line of a byte, and its value.
    pub fn entry_at(&self, offset: usize) -> (KeyPath, &Node) {
        let here = Place::new(&self.source, offset..offset);
        let (mut path, mut node, mut outline) = (KeyPath::default(), &self.root, &self.outline);
        while let Node::Map(entries) = node {
            let starts_by = |end: usize| {
                let mut all = entries.iter().zip(&outline.children);
                all.rfind(|(_, it)| it.key.as_ref().is_some_and(|key| key.start <= end))
            };
            let found = starts_by(offset).or_else(|| starts_by(here.whole_line().span.end));
            let Some(((key, inner), place)) = found else { break };
            (path, node, outline) = (path.key(key), inner, place);
        }
        (path, node)
    }

    fn locate(&self, path: &KeyPath, mut wants_key: bool) -> Place {
        let (mut node, mut outline, mut source) = (&self.root, &self.outline, &self.source);
        for key in path.keys() {
            let Some((position, inner)) = node.numbered_child(key) else {
                wants_key = false;
                // A list may stand for a map that holds it, as a table does for its `rows`.
                if matches!((node, key), (Node::List(_), Key::Name(_))) {
                    continue;
                }
                break;
            };
            (node, outline) = (inner, &outline.children[position]);
            source = outline.source.as_ref().unwrap_or(source);
        }
        // A key reads better than the first line of a block.
        outline.place(source, wants_key || !matches!(node, Node::Bare(_) | Node::Text(_)))
    }
}

impl From<Document> for Branch {
    fn from(Document { source, root, outline }: Document) -> Self {
        Self::new(root, outline, &source)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// Split at each `|`.
    const PIECES: &str = "a|b1|é|1.10|null|~|: |:|- |-|? |\n|\n  |\n    |\t| |,|, |[|]|{|}|\"|'|\\|\\x|\\u12|#| #|\
        &a |*a|&|*|!|!a|!!str |!<|%|%TAG |%c3|>|>-|+2|<<|---|...|\r|\u{85}|\u{2028}|\u{feff}|@|`";

    fn parse(text: &str) -> Result<Document, Problem> {
        Document::parse(Source::typed(text))
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 20_000, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

        #[test]
        fn any_text_is_a_tree_or_a_problem_with_a_place(
            pieces in prop::collection::vec(select(PIECES.split('|').chain(["|"]).collect::<Vec<_>>()), 0..14),
        ) {
            if let Err(problem) = parse(&pieces.concat()) {
                prop_assert!(problem.place.is_some());
            }
        }
    }

    #[test]
    fn a_value_is_found_through_aliases_and_merges() {
        let document = parse("é: &one { x: 1.10 }\nb: { <<: *one, y: [p, qq] }").unwrap();
        let (x, y) = (KeyPath::top("b").key("x"), KeyPath::top("b").key("y"));
        assert_eq!([document.place(&x).text(), document.key_place(&x).text()], ["1.10", "x"]);
        assert_eq!([document.place(&y.index(1)).text(), document.place(&y).text()], ["qq", "y"]);
    }

    #[test]
    fn a_tag_that_a_comma_ends_is_told_like_any_other() {
        for text in ["{ unless: !prone, x: 1 }", "[&a !b, *a]", "x: !a, b"] {
            assert!(parse(text).unwrap_err().message.contains("tag"), "{text}");
        }
        assert_eq!(parse("x: \"!a, b\"").unwrap().root.to_string(), "{x: !a, b}");
        assert_eq!(parse("x: a || !b, c").unwrap().root.to_string(), "{x: a || !b, c}");
        assert_eq!(parse(r#""!a,\x7E\\x7e""#).unwrap().root.to_string(), r"!a,~\x7e");
        assert_eq!(parse("x: f(!a_b,~c)").unwrap().root.to_string(), "{x: f(!a_b,~c)}");
        assert_eq!(parse("| # ~ !a,\n é ~ !b, ~").unwrap().root.to_string(), "é ~ !b, ~");
    }

    #[test]
    fn a_block_of_text_ends_as_its_file_does() {
        for (text, value) in
            [("|\n a", "a"), ("|\n a\n", "a\n"), ("|\n a\n ", "a\n"), ("|+\n a\n\n", "a\n\n")]
        {
            assert_eq!(parse(text).unwrap().root.to_string(), value, "{text:?}");
        }
    }
}
