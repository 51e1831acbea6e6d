//! Finds the text of a key path.
//!
//! The parser gives positions only for errors. So this reads the file again, follows the path,
//! and fails on purpose at its end.

use std::cell::Cell;
use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::{Document, Key, KeyPath, Node};
use crate::problem::Place;

pub(super) fn locate(document: &Document, path: &KeyPath, wants_key: bool) -> Place {
    let source = &document.source;
    let all = path.keys();
    let mut node = &document.root;
    let mut keys = Vec::new();
    while let Some(child) = all.get(keys.len()).and_then(|key| node.child(key)) {
        keys.push(all[keys.len()]);
        node = child;
    }
    // A key reads better than the first line of a block.
    let mut stop_at_key = (wants_key && keys.len() == all.len()) || node.as_text().is_none();
    loop {
        let seeker = Seeker { keys: &keys, stop_at_key };
        let failure = seeker.deserialize(serde_yaml::Deserializer::from_str(&source.text));
        if let Some(location) = failure.err().and_then(|error| error.location()) {
            let written = match (stop_at_key, keys.last()) {
                (true, Some(Key::Name(name))) => Some(name.clone()),
                _ => node.as_text(),
            };
            return spanning(Place::token(source, location.index()), written);
        }
        // A merge key brought the value in, so the nearest text is further up.
        if keys.pop().is_none() {
            return Place::token(source, 0);
        }
        (node, stop_at_key) = (&Node::Null, true);
    }
}

/// Widens a place to the whole of `written`, where the file spells it that way.
fn spanning(start: Place, written: Option<String>) -> Place {
    let rest = &start.source.text[start.span.start..];
    let signed = rest.strip_prefix('+').unwrap_or(rest);
    match written {
        Some(text) if signed.starts_with(&text) => {
            start.part(0..text.len() + rest.len() - signed.len())
        }
        _ => start,
    }
}

#[derive(Clone, Copy)]
struct Seeker<'a> {
    keys: &'a [&'a Key],
    stop_at_key: bool,
}

impl<'de> DeserializeSeed<'de> for Seeker<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

/// Every scalar fails, by the default methods, which is what ends the search at a value.
impl<'de> Visitor<'de> for Seeker<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("the end of the path")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<(), A::Error> {
        let [Key::Index(index), keys @ ..] = self.keys else {
            return Err(de::Error::custom("found"));
        };
        for _ in 0..*index {
            access.next_element::<IgnoredAny>()?;
        }
        access.next_element_seed(Seeker { keys, ..self })?;
        while access.next_element::<IgnoredAny>()?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<(), A::Error> {
        let [Key::Name(name), keys @ ..] = self.keys else {
            return Err(de::Error::custom("found"));
        };
        let matched = Cell::new(false);
        let wanted = Wanted { name, fails: keys.is_empty() && self.stop_at_key, matched: &matched };
        while access.next_key_seed(wanted)?.is_some() {
            if matched.get() {
                access.next_value_seed(Seeker { keys, ..self })?;
            } else {
                access.next_value::<IgnoredAny>()?;
            }
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
struct Wanted<'a> {
    name: &'a str,
    fails: bool,
    matched: &'a Cell<bool>,
}

impl<'de> DeserializeSeed<'de> for Wanted<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl Visitor<'_> for Wanted<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a key")
    }

    fn visit_str<E: de::Error>(self, key: &str) -> Result<(), E> {
        self.matched.set(key == self.name);
        if self.matched.get() && self.fails {
            return Err(E::custom("found"));
        }
        Ok(())
    }
}
