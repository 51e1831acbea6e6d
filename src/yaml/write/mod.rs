//! Trees as YAML. Text is always quoted, so that it reads back as exactly the same text.

mod rewrite;

pub(crate) use rewrite::rewritten;

use super::node::{Entries, Node};

/// A key, `depth` levels in, with a line under it for each entry.
pub(crate) fn block(depth: usize, name: &str, entries: &Entries<Node>) -> String {
    let indent = "  ".repeat(depth);
    let opening = if entries.is_empty() { " {}" } else { "" };
    let mut text = format!("{indent}{}:{opening}\n", yaml_text(name));
    for (name, value) in entries {
        text += &format!("{indent}  {}: {}\n", yaml_text(name), flow(value));
    }
    text
}

/// A key or a name, quoted unless it is plainly safe.
pub(crate) fn yaml_text(name: &str) -> String {
    let plain = name.chars().all(|letter| letter.is_alphanumeric() || "_- ".contains(letter));
    let starts_well = name.starts_with(char::is_alphabetic) && !name.ends_with(' ');
    if plain && starts_well && !name.eq_ignore_ascii_case("null") {
        name.to_owned()
    } else {
        quote(name)
    }
}

fn quote(text: &str) -> String {
    let escape = |letter: char| match letter {
        '"' | '\\' => format!("\\{letter}"),
        '\0'..='\x1f'
        | '\x7f'..='\u{9f}'
        | '\u{2028}'..='\u{202e}'
        | '\u{2066}'..='\u{2069}'
        | '\u{feff}'
        | '\u{fffe}'
        | '\u{ffff}' => {
            format!("\\u{:04x}", u32::from(letter))
        }
        _ => letter.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

/// A value on one line.
pub(crate) fn flow(node: &Node) -> String {
    match node {
        Node::Null | Node::Bare(_) => node.to_string(),
        Node::Text(text) => quote(text),
        Node::List(items) => format!("[{}]", items.iter().map(flow).collect::<Vec<_>>().join(", ")),
        Node::Map(entries) => {
            let entries = entries.iter().map(|(name, value)| {
                // A long key has to be marked as one.
                let mark = if name.len() > 100 { "? " } else { "" };
                format!("{mark}{}: {}", yaml_text(name), flow(value))
            });
            format!("{{{}}}", entries.collect::<Vec<_>>().join(", "))
        }
    }
}
