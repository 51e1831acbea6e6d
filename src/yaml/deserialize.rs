//! Reads a tree into Rust types, forgivingly, and notes every mistake instead of the first.
//!
//! Two short forms hold everywhere. A lone value stands for a map with only the type's first key,
//! and a list of names stands for a map of those names with nothing under them.

use std::cell::RefCell;
use std::fmt;

use serde::de::value::{
    Error, MapAccessDeserializer, MapDeserializer, SeqAccessDeserializer, SeqDeserializer,
};
use serde::de::{
    Deserialize, DeserializeOwned, Deserializer, IntoDeserializer, MapAccess, SeqAccess, Visitor,
};

use super::finding::{Finding, Findings};
use super::node::{Entries, Node};
use super::path::KeyPath;
use crate::problem::{Problem, did_you_mean, listing};
use crate::spelling::fold;

/// Whatever is wrong is noted in `findings` and read as empty.
pub(crate) fn shape<T: DeserializeOwned + Default>(
    node: &Node,
    path: KeyPath,
    findings: &mut Vec<Finding>,
) -> T {
    let findings = &RefCell::new(findings);
    let reader = NodeReader { node, path, findings };
    T::deserialize(reader.clone()).unwrap_or_else(|error| {
        reader.note(Problem::new(error.to_string()));
        T::default()
    })
}

#[derive(Clone)]
struct NodeReader<'a, 'f> {
    node: &'a Node,
    path: KeyPath,
    findings: &'a RefCell<&'f mut Vec<Finding>>,
}

impl<'a> NodeReader<'a, '_> {
    fn within(&self, node: &'a Node, path: KeyPath) -> Self {
        Self { node, path, findings: self.findings }
    }

    fn note(&self, problem: Problem) {
        self.findings.borrow_mut().fault(&self.path, problem);
    }

    fn expect<T: Default>(&self, value: Option<T>, otherwise: impl Fn(&Node) -> Problem) -> T {
        value.unwrap_or_else(|| {
            self.note(otherwise(self.node));
            T::default()
        })
    }

    fn entries(&self) -> Vec<(String, Self)> {
        match self.node {
            Node::Null => Vec::new(),
            Node::Map(entries) => (entries.iter())
                .map(|(key, node)| (key.clone(), self.within(node, self.path.key(key))))
                .collect(),
            Node::List(items) if items.iter().all(|item| item.as_text().is_some()) => {
                let nothing = || self.within(&Node::Null, self.path.clone());
                items.iter().map(|item| (item.to_string(), nothing())).collect()
            }
            other => {
                let help = match other {
                    Node::List(items) if items.contains(&Node::Null) => {
                        "an item is empty; put `~` or `null` in quotes to keep it as a name"
                    }
                    Node::List(_) => "write each as `name: value`, with no `-` before it",
                    _ => "write `name: value`, with a space after the colon",
                };
                self.note(other.mismatch("keys with values").with_help(help));
                Vec::new()
            }
        }
    }

    fn items(&self) -> Vec<Self> {
        match self.node {
            Node::Null => Vec::new(),
            Node::List(items) => (items.iter().enumerate())
                .map(|(index, node)| self.within(node, self.path.index(index)))
                .collect(),
            _ => vec![self.clone()],
        }
    }

    fn knows(&self, key: &str, value: &Node, fields: &[&str]) -> bool {
        let known = fields.contains(&key);
        if !known && self.findings.borrow().len() <= Finding::ENOUGH {
            let all = listing(fields);
            let problem = Problem::new(format!("`{key:.60}` is not a key that belongs here"));
            let problem = problem.with_help(match (did_you_mean(key, fields), value) {
                _ if key.contains(':') => "put a space after the colon".to_owned(),
                (Some(help), _) => help,
                (None, Node::Null)
                    if !key.chars().all(char::is_alphabetic) || fields[0] == "do" =>
                {
                    "inside `{ }` a comma ends a value, so put a value that has one in quotes"
                        .to_owned()
                }
                (None, Node::Map(_)) => {
                    format!("indent it under the key that it belongs to, or use {all}")
                }
                (None, _) => format!("use {all}"),
            });
            self.findings.borrow_mut().key_fault(&self.path.key(key), problem);
        }
        known
    }
}

impl<'de> IntoDeserializer<'de> for NodeReader<'_, '_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for NodeReader<'_, '_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.node {
            Node::Null => visitor.visit_unit(),
            Node::Bare(text) => visitor.visit_newtype_struct(text.as_str().into_deserializer()),
            Node::Text(text) => visitor.visit_str(text),
            Node::List(_) => self.deserialize_seq(visitor),
            Node::Map(_) => self.deserialize_map(visitor),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_bool(self.expect(self.node.as_switch(), Node::not_a_switch))
    }

    fn deserialize_i64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_i64(self.expect(self.node.as_whole(), Node::not_a_number))
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let not_text = |node: &Node| match node {
            Node::Map(_) => node.mismatch("text").with_help("put text that has a colon in quotes"),
            Node::List(_) if self.path.last_name() == "do" => node
                .mismatch("text")
                .with_help("for several lines, write `do: |`, and then each with no `-` before it"),
            _ => node.mismatch("text"),
        };
        visitor.visit_string(self.expect(self.node.as_text(), not_text))
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.node {
            Node::Null => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_seq(SeqDeserializer::new(self.items().into_iter()))
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_map(MapDeserializer::new(self.entries().into_iter()))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let mut entries = match self.node {
            Node::Null | Node::Map(_) => self.entries(),
            _ => vec![(fields[0].to_owned(), self.clone())],
        };
        entries.retain(|(key, value)| self.knows(key, value.node, fields));
        visitor.visit_map(MapDeserializer::new(entries.into_iter()))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let word = fold(&self.node.to_string());
        let variant = variants.iter().find(|variant| **variant == word);
        let variant = variant.unwrap_or_else(|| {
            self.note(self.node.mismatch(listing(variants)));
            &variants[0]
        });
        visitor.visit_enum(variant.into_deserializer())
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 u8 u16 u32 u64 f32 f64 char str bytes byte_buf unit unit_struct
        newtype_struct tuple tuple_struct identifier ignored_any
    }
}

/// Lets a type keep part of the tree as it is, to be read once its kind is known.
impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NodeVisitor)
    }
}

/// Undoes [`NodeReader::deserialize_any`].
struct NodeVisitor;

impl<'de> Visitor<'de> for NodeVisitor {
    type Value = Node;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a value")
    }

    fn visit_unit<E>(self) -> Result<Node, E> {
        Ok(Node::Null)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, spelling: D) -> Result<Node, D::Error> {
        String::deserialize(spelling).map(Node::Bare)
    }

    fn visit_str<E>(self, text: &str) -> Result<Node, E> {
        Ok(Node::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, access: A) -> Result<Node, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(access)).map(Node::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, access: A) -> Result<Node, A::Error> {
        Entries::deserialize(MapAccessDeserializer::new(access)).map(Node::Map)
    }
}
