//! Text to a tree, within a budget that aliases cannot multiply.

use std::cell::Cell;
use std::fmt;
use std::sync::Arc;

use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::{Entries, Node, syntax};
use crate::problem::{Place, Problem, Source};

/// What a file may weigh once its aliases are copied out.
const BUDGET: usize = 24 << 20;
const NODE_WEIGHT: usize = 100;
const MERGE_KEY: &str = "<<";

pub(super) fn parse(source: &Arc<Source>) -> Result<Node, Problem> {
    syntax::check_before_parsing(source)?;
    let reader = Reader::new(&source.text, BUDGET);
    let parsed = (&reader).deserialize(serde_yaml::Deserializer::from_str(&source.text));
    parsed.map_err(|error| {
        let offset = error.location().map_or(0, |location| location.index());
        match reader.complaint.take() {
            Some(problem) => problem.at(Place::token(source, offset)),
            None => syntax::explain(source, &error.to_string(), offset),
        }
    })
}

struct Reader<'a> {
    text: &'a str,
    budget: Cell<usize>,
    /// Kept here whole, since the parser's error can carry only a message.
    complaint: Cell<Option<Problem>>,
}

impl<'a> Reader<'a> {
    fn new(text: &'a str, budget: usize) -> Self {
        Self { text, budget: Cell::new(budget), complaint: Cell::new(None) }
    }

    fn fail<T, E: de::Error>(&self, problem: Problem) -> Result<T, E> {
        let error = E::custom(&problem.message);
        self.complaint.set(Some(problem));
        Err(error)
    }

    fn spend<E: de::Error>(&self, bytes: usize) -> Result<(), E> {
        let Some(left) = self.budget.get().checked_sub(NODE_WEIGHT + bytes) else {
            return self.fail(syntax::too_large());
        };
        self.budget.set(left);
        Ok(())
    }

    /// The parser does not say, but it lends a plain scalar straight from the text.
    fn is_unquoted(&self, scalar: &str) -> bool {
        let offset = scalar.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        self.text.get(..offset).is_some_and(|before| !before.ends_with(['"', '\'']))
    }

    /// Refuses text that its author meant to quote, but with a word processor's quotes.
    fn check_quotes<E: de::Error>(&self, scalar: &str) -> Result<(), E> {
        let curly = ['“', '”', '‘', '’', '„'];
        let Some(rest) = scalar.strip_prefix(curly) else {
            return Ok(());
        };
        if self.is_unquoted(scalar) && (rest.ends_with(curly) || !rest.contains(curly)) {
            return self.fail(syntax::curly_quotes());
        }
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for &Reader<'_> {
    type Value = Node;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Node, D::Error> {
        self.spend(0)?;
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &Reader<'_> {
    type Value = Node;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a value")
    }

    fn visit_unit<E>(self) -> Result<Node, E> {
        Ok(Node::Null)
    }

    fn visit_none<E>(self) -> Result<Node, E> {
        Ok(Node::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Node, E> {
        Ok(Node::Boolean(value))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Node, E> {
        Ok(Node::Whole(number))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Node, E> {
        self.visit_i128(number.into())
    }

    fn visit_i128<E>(self, number: i128) -> Result<Node, E> {
        Ok(i64::try_from(number).map_or(Node::Decimal(number as f64), Node::Whole))
    }

    fn visit_u128<E>(self, number: u128) -> Result<Node, E> {
        Ok(Node::Decimal(number as f64))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Node, E> {
        Ok(Node::Decimal(number))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Node, E> {
        self.spend(text.len())?;
        self.check_quotes(text)?;
        Ok(Node::Text(text.to_owned()))
    }

    fn visit_enum<A: de::EnumAccess<'de>>(self, _: A) -> Result<Node, A::Error> {
        self.fail(
            Problem::new("YAML reads a value that starts with `!` as a tag")
                .with_help("put the whole value in quotes, as in \"!grappled\""),
        )
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Node, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = access.next_element_seed(self)? {
            items.push(item);
        }
        Ok(Node::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Node, A::Error> {
        let mut entries = Entries::new();
        let mut merged = Vec::new();
        while let Some(key) = access.next_key_seed(NewKey(self, &entries))? {
            match (key, access.next_value_seed(self)?) {
                (Some(key), Node::Null) if key.matches(')').count() > key.matches('(').count() => {
                    return self.fail(syntax::split_at_comma());
                }
                (Some(key), value) => drop(entries.insert(key, value)),
                (None, Node::List(maps)) => merged.extend(maps),
                (None, map) => merged.push(map),
            }
        }
        if merged.is_empty() {
            return Ok(Node::Map(entries));
        }
        let mut all = Entries::new();
        for map in merged {
            let Node::Map(map) = map else {
                return self.fail(map.mismatch("a map to merge with `<<`"));
            };
            for (key, value) in map {
                all.entry(key).or_insert(value);
            }
        }
        all.extend(entries);
        Ok(Node::Map(all))
    }
}

/// A key that must not be among these already. It is `None` for the merge key.
struct NewKey<'a>(&'a Reader<'a>, &'a Entries<Node>);

impl<'de> DeserializeSeed<'de> for NewKey<'_> {
    type Value = Option<String>;

    fn deserialize<D: Deserializer<'de>>(
        self,
        deserializer: D,
    ) -> Result<Option<String>, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl Visitor<'_> for NewKey<'_> {
    type Value = Option<String>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a name as the key")
    }

    fn visit_str<E: de::Error>(self, key: &str) -> Result<Option<String>, E> {
        let Self(reader, entries) = self;
        reader.spend(key.len())?;
        reader.check_quotes(key)?;
        if entries.contains_key(key) {
            return reader.fail(
                Problem::new(format!("duplicate key: `{key:.60}` appears twice"))
                    .with_help("keep one of them, or join the two under one key"),
            );
        }
        Ok((key != MERGE_KEY || !reader.is_unquoted(key)).then(|| key.to_owned()))
    }
}

/// Lets a type keep part of the tree as it is, to be read once its kind is known.
impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        (&Reader::new("", usize::MAX)).deserialize(deserializer)
    }
}
