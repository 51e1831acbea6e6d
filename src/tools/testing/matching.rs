//! Whether a value is the one that a test wrote.

use std::sync::Arc;

use crate::spelling::fold;
use crate::world::Value;
use crate::yaml::Node;

pub(super) fn is_expected(expected: &Node, value: &Value) -> bool {
    match (value, expected) {
        (Value::Nothing, _) => *expected == Node::Null,
        (Value::Boolean(value), _) => expected.as_switch() == Some(*value),
        (Value::Number(number), _) => expected.as_whole() == Some(*number),
        (Value::Text(text), _) => expected.as_text().as_deref() == Some(text),
        (Value::Character(name), _) => {
            expected.as_text().is_some_and(|text| fold(&text) == fold(name.as_str()))
        }
        (Value::List(items), Node::List(nodes)) => {
            items.len() == nodes.len()
                && nodes.iter().zip(items.iter()).all(|(node, item)| is_expected(node, item))
        }
        (Value::Map(entries), Node::Map(nodes)) => {
            let agrees = |(key, item): (&Arc<str>, _)| {
                nodes.get(&**key).is_some_and(|node| is_expected(node, item))
            };
            entries.len() == nodes.len() && entries.iter().all(agrees)
        }
        (Value::List(_) | Value::Map(_), _) => false,
    }
}
