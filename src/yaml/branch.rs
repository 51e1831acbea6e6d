//! Part of a tree with its places, which can be grafted onto another file's tree.

use std::sync::Arc;

use super::node::{Entries, Node};
use super::parse::{BUDGET, NODE_WEIGHT, Outline};
use crate::problem::{Place, Problem, Source};

pub(crate) struct Branch {
    pub(super) node: Node,
    /// It always has its source.
    pub(super) outline: Outline,
}

impl Branch {
    /// `source` is that of whatever held it.
    pub(super) fn new(node: Node, mut outline: Outline, source: &Arc<Source>) -> Self {
        outline.source.get_or_insert_with(|| Arc::clone(source));
        Self { node, outline }
    }

    /// All of it is at one place, such as a cell.
    pub fn at(node: Node, place: &Place) -> Self {
        fn outline(node: &Node, place: &Place) -> Outline {
            let children = node.children().map(|child| outline(child, place)).collect();
            Outline { value: place.span.clone(), children, ..Outline::default() }
        }
        let outline = outline(&node, place);
        Self::new(node, outline, &place.source)
    }

    pub fn node(&self) -> &Node {
        &self.node
    }

    fn source(&self) -> &Arc<Source> {
        self.outline.source.as_ref().expect("a branch has its source")
    }

    pub fn place(&self) -> Place {
        self.outline.place(self.source(), self.node.as_text().is_none())
    }

    /// A map with nothing in it, at the same place.
    pub fn emptied(&self) -> Self {
        Self { node: Node::Map(Entries::new()), outline: self.outline.without_children() }
    }

    /// A list of just this, at the same place.
    pub fn in_list(self) -> Self {
        let outer = self.outline.without_children();
        let outline = Outline { children: vec![self.outline], ..outer };
        Self { node: Node::List(vec![self.node]), outline }
    }

    /// A map of just this, at the same place.
    pub fn under(self, key: &str) -> Self {
        let mut map = self.emptied();
        map.put(&[key], self).ok();
        map
    }

    /// What a list holds. Anything else stands for a list of one.
    pub fn into_items(self) -> Vec<Self> {
        let source = Arc::clone(self.source());
        let Node::List(items) = self.node else { return vec![self] };
        let all = items.into_iter().zip(self.outline.children);
        all.map(|(node, outline)| Self::new(node, outline, &source)).collect()
    }

    /// What a map holds.
    pub fn into_entries(self) -> Vec<(String, Self)> {
        let source = Arc::clone(self.source());
        let Node::Map(entries) = self.node else { return Vec::new() };
        let all = entries.into_iter().zip(self.outline.children);
        all.map(|((key, node), outline)| (key, Self::new(node, outline, &source))).collect()
    }

    /// Adds a value to a map, with the maps that lead to it. `Err` is where it has one already.
    pub fn put(&mut self, keys: &[impl AsRef<str>], value: Self) -> Result<(), Place> {
        let mut source = Arc::clone(self.source());
        let (mut node, mut outline) = (&mut self.node, &mut self.outline);
        for (depth, key) in keys.iter().map(AsRef::as_ref).enumerate() {
            let Node::Map(entries) = node else { break };
            let Some(position) = entries.get_index_of(key) else {
                let inner = keys[depth + 1..].iter().rev();
                let value = inner.fold(value, |value, key| value.under(key.as_ref()));
                entries.insert(key.to_owned(), value.node);
                outline.children.push(value.outline);
                return Ok(());
            };
            (node, outline) = (&mut entries[position], &mut outline.children[position]);
            source = outline.source.clone().unwrap_or(source);
        }
        Err(outline.place(&source, true))
    }
}

impl Outline {
    fn without_children(&self) -> Self {
        let (key, value, source) = (self.key.clone(), self.value.clone(), self.source.clone());
        Self { key, value, source, children: Vec::new() }
    }
}

/// Holds all that is grafted onto one file to what that file could have had in it.
#[derive(Default)]
pub(crate) struct GraftBudget(usize);

impl GraftBudget {
    /// `keys` are those that it is to go under.
    pub fn spend(&mut self, keys: &[String], branch: &Branch) -> Result<(), Problem> {
        fn of_keys<'a>(keys: impl Iterator<Item = &'a String>) -> usize {
            keys.map(|key| NODE_WEIGHT + key.len()).sum()
        }
        fn weight(node: &Node) -> usize {
            let own = match node {
                Node::Bare(text) | Node::Text(text) => text.len(),
                Node::Map(entries) => of_keys(entries.keys()),
                Node::Null | Node::List(_) => 0,
            };
            NODE_WEIGHT + own + node.children().map(weight).sum::<usize>()
        }
        self.0 += of_keys(keys.iter()) + weight(&branch.node);
        if self.0 > BUDGET {
            return Err(Problem::new("the files that this ruleset lists hold too much together")
                .with_help("they may have about 100,000 values, and fewer if those are long")
                .at(branch.place()));
        }
        Ok(())
    }
}
