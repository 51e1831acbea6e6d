//! The values that YAML's nodes stand for, and back.

use std::sync::Arc;

use crate::problem::Problem;
use crate::spelling::{switch, whole};
use crate::world::{Kind, Name, Value};
use crate::yaml::{Node, unpadded, whole_number_help};

pub(crate) trait AsValue {
    /// The value meant where no kind is declared: `"4"` is a number, and `yes` is true.
    fn guess(&self) -> Result<Value, Problem>;

    /// As [`guess`](Self::guess), but `yes` and `007` stay text, as they would in a table.
    fn cell(&self) -> Result<Value, Problem>;

    /// The value for a field of this kind. A character is taken on trust, by name.
    fn to_kind(&self, kind: Kind) -> Result<Value, Problem>;

    /// The value just as YAML reads it.
    fn exact(&self) -> Result<Value, Problem>;
}

impl AsValue for Node {
    fn guess(&self) -> Result<Value, Problem> {
        match (self, self.as_switch(), self.as_whole()) {
            (_, Some(value), _) => Ok(Value::Boolean(value)),
            (Self::Bare(_), _, Some(number)) => Ok(Value::Number(number)),
            _ => self.cell(),
        }
    }

    fn cell(&self) -> Result<Value, Problem> {
        convert(self, &|text| unpadded(text).map_or_else(|| Value::text(text), Value::Number))?
            .kept()
    }

    fn to_kind(&self, kind: Kind) -> Result<Value, Problem> {
        let character = |node: &Self| Some(Value::Character(Name::new(&node.as_text()?)));
        let value = match (kind, self) {
            (Kind::Number, _) => self.as_whole().map(Value::Number),
            (Kind::Boolean, _) => self.as_switch().map(Value::Boolean),
            (Kind::Text, _) => self.as_text().map(|text| Value::text(&text)),
            (Kind::List, Self::List(_)) | (Kind::Map, Self::Map(_)) => Some(self.exact()?),
            (Kind::Character, Self::Null) => Some(Value::Nothing),
            (Kind::Character, _) => character(self),
            (Kind::Characters, Self::List(items)) => {
                items.iter().map(character).collect::<Option<_>>().map(Value::List)
            }
            _ => None,
        };
        let help = || match (kind, self) {
            (Kind::Number, Self::Bare(text) | Self::Text(text)) => {
                let help = whole_number_help(text);
                Some(format!("{help}; a stat with `type: text` keeps it as written"))
            }
            (Kind::Text, Self::Null) => {
                Some("write `\"\"` for no text, and put `~` or `null` in quotes to keep it".into())
            }
            (Kind::Text, _) => Some("put text that has brackets or a colon in quotes".into()),
            _ => None,
        };
        value.ok_or_else(|| Problem { help: help(), ..self.mismatch(kind) })?.kept()
    }

    fn exact(&self) -> Result<Value, Problem> {
        convert(self, &Value::text)
    }
}

fn convert(node: &Node, read_text: &impl Fn(&str) -> Value) -> Result<Value, Problem> {
    Ok(match node {
        Node::Null => Value::Nothing,
        Node::Bare(text) => match (switch(text), unpadded(text)) {
            (Some(value), _) => Value::Boolean(value),
            (_, Some(number)) => Value::Number(number),
            _ if whole(text).is_some() => Value::text(text),
            _ => {
                let help = format!("{}; for text, put it in quotes", whole_number_help(text));
                return Err(node.not_a_number().with_help(help));
            }
        },
        Node::Text(text) => read_text(text),
        Node::List(items) => {
            let items = items.iter().map(|item| convert(item, read_text));
            Value::List(items.collect::<Result<_, _>>()?)
        }
        Node::Map(entries) => {
            let entry = |(key, node): (&String, _)| Ok((key[..].into(), convert(node, read_text)?));
            Value::Map(Arc::new(entries.iter().map(entry).collect::<Result<_, Problem>>()?))
        }
    })
}

pub(crate) fn to_node(value: &Value) -> Node {
    match value {
        Value::Nothing => Node::Null,
        Value::Boolean(_) | Value::Number(_) => Node::Bare(value.to_string()),
        Value::Text(text) => Node::Text(text.to_string()),
        Value::Character(name) => Node::Text(name.to_string()),
        Value::List(items) => Node::List(items.iter().map(to_node).collect()),
        Value::Map(entries) => {
            Node::Map(entries.iter().map(|(key, item)| (key.to_string(), to_node(item))).collect())
        }
    }
}
