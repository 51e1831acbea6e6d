//! Text to a tree and its outline, within a budget that aliases cannot multiply.

mod comments;
mod pitfalls;
mod syntax;
pub(super) mod tokens;

use std::ops::Range;
use std::sync::Arc;

use indexmap::IndexMap;
use indexmap::map::Entry;

use self::tokens::{DEEPEST, Token, TokenKind, read_tokens};
use super::node::{Entries, Node};
use crate::problem::{Place, Problem, Source};

/// What a file may weigh once its aliases are copied out.
pub(super) const BUDGET: usize = 24 << 20;
pub(super) const NODE_WEIGHT: usize = 100;
const MERGE_KEY: &str = "<<";

/// The places of a node and of all that it holds, in the node's own order.
#[derive(Debug, Default)]
pub(super) struct Outline {
    pub key: Option<Range<usize>>,
    /// Empty unless the text is there letter for letter, and then only its first word is pointed at.
    pub value: Range<usize>,
    pub children: Vec<Outline>,
    /// The file that it is in, where that is not the same as for whatever holds it.
    pub source: Option<Arc<Source>>,
}

impl Outline {
    pub fn place(&self, source: &Arc<Source>, prefers_key: bool) -> Place {
        match self.key.as_ref().filter(|_| prefers_key).unwrap_or(&self.value) {
            span if span.is_empty() => Place::token(source, span.start),
            span => Place::new(source, span.clone()),
        }
    }
}

type Placed = (Node, Outline);

pub(super) fn parse(source: &Arc<Source>, scale: usize) -> Result<Placed, Problem> {
    // The parser would skip a byte order mark, and misplace all that follows.
    // A file has lost its own by now.
    if source.text.starts_with('\u{feff}') {
        let problem = Problem::new("this starts with an invisible character");
        return Err(problem.at(Place::token(source, 0)));
    }
    syntax::check_before_parsing(source)?;
    let tokens = read_tokens(source, scale)?;
    if tokens.is_empty() {
        return Ok(Placed::default());
    }
    pitfalls::check(source, &tokens)?;
    TreeBuilder { source, tokens: &tokens, budget: BUDGET * scale }.value(&mut 0, 0)
}

struct TreeBuilder<'a> {
    source: &'a Arc<Source>,
    tokens: &'a [Token],
    budget: usize,
}

impl TreeBuilder<'_> {
    /// The value whose token is at `next`, which is moved past all of it.
    fn value(&mut self, next: &mut usize, depth: usize) -> Result<Placed, Problem> {
        let token = &self.tokens[*next];
        *next += 1;
        let bytes = if let TokenKind::Scalar { text, .. } = &token.kind { text.len() } else { 0 };
        let left = self.budget.checked_sub(NODE_WEIGHT + bytes);
        self.budget = left.ok_or_else(|| self.blame(token, syntax::too_large()))?;
        let (node, children) = match token.kind {
            TokenKind::Alias(mut target) => return self.value(&mut target, depth),
            TokenKind::Scalar { ref text, quoted } => return Ok(self.scalar(token, text, quoted)),
            // An alias can nest what the text does not, and can even hold itself.
            _ if depth == DEEPEST => return Err(self.blame(token, syntax::too_deep())),
            TokenKind::Map => self.map(token, next, depth + 1)?,
            TokenKind::List | TokenKind::End => self.list(next, depth + 1)?,
        };
        *next += 1;
        let value = token.span.start..token.span.start;
        Ok((node, Outline { value, children, ..Outline::default() }))
    }

    fn scalar(&self, Token { span, tag, .. }: &Token, text: &str, is_quoted: bool) -> Placed {
        let node = match tag.as_ref().map_or(is_quoted, |tag| tag.ends_with(":str")) {
            true => Node::Text(text.to_owned()),
            false => Node::unquoted(text),
        };
        let written = self.source.text.get(span.clone()).filter(|it| *it == text);
        let value = span.start..span.start + written.map_or(0, str::len);
        (node, Outline { value, ..Outline::default() })
    }

    fn list(&mut self, next: &mut usize, depth: usize) -> Result<(Node, Vec<Outline>), Problem> {
        let items = std::iter::from_fn(|| self.has_more(*next).then(|| self.value(next, depth)));
        let (nodes, children) = items.collect::<Result<_, _>>()?;
        Ok((Node::List(nodes), children))
    }

    fn map(
        &mut self,
        opening: &Token,
        next: &mut usize,
        depth: usize,
    ) -> Result<(Node, Vec<Outline>), Problem> {
        let (mut entries, mut children, mut merged) = (Entries::new(), Vec::new(), IndexMap::new());
        while self.has_more(*next) {
            let written = &self.tokens[*next];
            let (key, spot) = self.value(next, depth)?;
            let key = key_text(key, written).map_err(|problem| self.blame(written, problem))?;
            let (node, outline) = self.value(next, depth)?;
            if key == MERGE_KEY && !matches!(written.kind, TokenKind::Scalar { quoted: true, .. }) {
                merge((node, outline), &mut merged).map_err(|it| self.blame(opening, it))?;
                continue;
            }
            match entries.entry(key) {
                Entry::Occupied(it) => return Err(self.blame(written, duplicate(it.key()))),
                Entry::Vacant(it) => it.insert(node),
            };
            children.push(Outline { key: Some(spot.value), ..outline });
        }
        if !merged.is_empty() {
            let own = entries.into_iter().zip(children);
            merged.extend(own.map(|((key, node), outline)| (key, (node, outline))));
            let all = merged.into_iter().map(|(key, (node, outline))| ((key, node), outline));
            (entries, children) = all.unzip();
        }
        Ok((Node::Map(entries), children))
    }

    fn has_more(&self, next: usize) -> bool {
        !matches!(self.tokens[next].kind, TokenKind::End)
    }

    fn blame(&self, token: &Token, problem: Problem) -> Problem {
        problem.at(Place::token(self.source, token.span.start))
    }
}

/// A key is text as it is spelt, even `null`.
fn key_text(key: Node, written: &Token) -> Result<String, Problem> {
    match (key, &written.kind) {
        (Node::Bare(text) | Node::Text(text), _) => Ok(text),
        (Node::Null, TokenKind::Scalar { text, .. }) => Ok(text.clone()),
        _ => Err(Problem::new("a key must be a name")
            .with_help("put text that starts with `{`, `[` or `?` in quotes")),
    }
}

fn duplicate(key: &str) -> Problem {
    Problem::new(format!("duplicate key: `{key:.60}` appears twice"))
        .with_help("keep one of them, or join the two under one key")
}

/// Adds what `<<` brings in: a map, or a list of them. The first with a key has its way.
fn merge(given: Placed, merged: &mut IndexMap<String, Placed>) -> Result<(), Problem> {
    let maps = match given {
        (Node::List(maps), outline) => maps.into_iter().zip(outline.children).collect(),
        map => vec![map],
    };
    for (map, outline) in maps {
        let Node::Map(entries) = map else {
            return Err(map.mismatch("a map to merge with `<<`"));
        };
        for ((key, node), outline) in entries.into_iter().zip(outline.children) {
            merged.entry(key).or_insert((node, outline));
        }
    }
    Ok(())
}
