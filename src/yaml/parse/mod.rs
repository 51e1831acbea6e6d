//! Text to a tree and its outline, within a budget that aliases cannot multiply.
//!
//! serde_yaml reads the values. It would turn `1.10` into `1.1` and knows no places, so the tokens
//! say what to ask it for next, and where that is.

mod comments;
mod pitfalls;
mod syntax;
pub(super) mod tokens;

use std::cell::Cell;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use indexmap::IndexMap;
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use self::tokens::{DEEPEST, Token, TokenKind, read_tokens};
use super::node::Node;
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
    // The two passes read a byte order mark differently. A file has lost its own by now.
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
    let budget = Cell::new(BUDGET * scale);
    let parsing = Parsing { source, tokens: &tokens, budget, fault: Cell::new(None) };
    let root = ValueSeed { parsing: &parsing, next: &Cell::new(0), depth: 0 };
    root.deserialize(serde_yaml::Deserializer::from_str(&source.text)).map_err(|error| {
        // Its own only complaint about sound YAML is of aliases that repeat too much.
        let (problem, offset) = match error.location() {
            Some(at) => (Problem::new(format!("this is not valid YAML: {error}")), at.index()),
            None => (syntax::too_large(), 0),
        };
        parsing.fault.take().unwrap_or(problem.at(Place::token(source, offset)))
    })
}

struct Parsing<'a> {
    source: &'a Arc<Source>,
    tokens: &'a [Token],
    budget: Cell<usize>,
    /// serde's errors carry only text.
    fault: Cell<Option<Problem>>,
}

impl Parsing<'_> {
    fn fail<E: de::Error>(&self, start: usize, problem: Problem) -> E {
        let error = E::custom(&problem);
        self.fault.set(Some(problem.at(Place::token(self.source, start))));
        error
    }
}

/// The value whose token is at `next`. Reading it moves `next` past all of it.
#[derive(Clone, Copy)]
struct ValueSeed<'a> {
    parsing: &'a Parsing<'a>,
    next: &'a Cell<usize>,
    depth: usize,
}

impl<'de> DeserializeSeed<'de> for ValueSeed<'_> {
    type Value = Placed;

    fn deserialize<D: Deserializer<'de>>(self, reader: D) -> Result<Placed, D::Error> {
        let (parsing, at) = (self.parsing, self.next.replace(self.next.get() + 1));
        let token = parsing.tokens.get(at).ok_or_else(|| de::Error::custom("it ends too soon"))?;
        let (start, inside) = (token.span.start, ValueVisitor { token, values: self });
        let bytes = if let TokenKind::Scalar { text, .. } = &token.kind { text.len() } else { 0 };
        let left = parsing.budget.get().checked_sub(NODE_WEIGHT + bytes);
        parsing.budget.set(left.ok_or_else(|| parsing.fail(start, syntax::too_large()))?);
        match token.kind {
            TokenKind::Alias(target) => {
                ValueSeed { next: &Cell::new(target), ..self }.deserialize(reader)
            }
            TokenKind::Scalar { .. } => reader.deserialize_str(inside),
            // An alias can nest what the text does not, and can even hold itself.
            _ if self.depth == DEEPEST => Err(parsing.fail(start, syntax::too_deep())),
            TokenKind::Map => reader.deserialize_map(inside),
            TokenKind::List | TokenKind::End => reader.deserialize_seq(inside),
        }
    }
}

/// The value that `token` opens.
struct ValueVisitor<'a> {
    token: &'a Token,
    values: ValueSeed<'a>,
}

impl<'a> ValueVisitor<'a> {
    fn deeper(&self) -> ValueSeed<'a> {
        ValueSeed { depth: self.values.depth + 1, ..self.values }
    }

    /// Moves past the end of a list or a map.
    fn close(self, node: Node, children: Vec<Outline>) -> Placed {
        self.values.next.update(|end| end + 1);
        let value = self.token.span.start..self.token.span.start;
        (node, Outline { value, children, ..Outline::default() })
    }
}

impl<'de> Visitor<'de> for ValueVisitor<'_> {
    type Value = Placed;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a value")
    }

    fn visit_str<E>(self, text: &str) -> Result<Placed, E> {
        let Token { kind, span, tag, .. } = self.token;
        let is_quoted = matches!(kind, TokenKind::Scalar { quoted: true, .. });
        let node = match tag.as_ref().map_or(is_quoted, |tag| tag.ends_with(":str")) {
            true => Node::Text(text.to_owned()),
            false => Node::unquoted(text),
        };
        let written = self.values.parsing.source.text.get(span.clone()).filter(|it| *it == text);
        let value = span.start..span.start + written.map_or(0, str::len);
        Ok((node, Outline { value, ..Outline::default() }))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Placed, A::Error> {
        let items = std::iter::from_fn(|| access.next_element_seed(self.deeper()).transpose());
        let (nodes, children) = items.collect::<Result<_, _>>()?;
        Ok(self.close(Node::List(nodes), children))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Placed, A::Error> {
        let (mut own, mut merged) = (IndexMap::new(), IndexMap::new());
        let ValueSeed { parsing, next, .. } = self.values;
        while let Some(written) = parsing.tokens.get(next.get())
            && let Some((key, spot)) = access.next_key_seed(self.deeper())?
        {
            let fail = |problem| parsing.fail(written.span.start, problem);
            let key = key_text(key, written).map_err(fail)?;
            let (node, outline) = access.next_value_seed(self.deeper())?;
            if key == MERGE_KEY && !matches!(written.kind, TokenKind::Scalar { quoted: true, .. }) {
                let fail = |problem| parsing.fail(self.token.span.start, problem);
                merge((node, outline), &mut merged).map_err(fail)?;
            } else if own.contains_key(&key) {
                return Err(fail(duplicate(&key)));
            } else {
                own.insert(key, (node, Outline { key: Some(spot.value), ..outline }));
            }
        }
        merged.extend(own);
        let entries = merged.into_iter().map(|(key, (node, outline))| ((key, node), outline));
        let (entries, children) = entries.unzip();
        Ok(self.close(Node::Map(entries), children))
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
