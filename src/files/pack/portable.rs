//! Names that every system can unpack. What one cannot hold is spelt as in a web address, so `:` is `%3A`.

use super::DECLARATION_FILE;
use crate::files::is_clutter;
use crate::spelling::composed;

pub(crate) const SCHEMA_FILE: &str = "ruleset.schema.json";

/// The same path, unless some system would refuse it, drop it or change it.
pub(crate) fn escaped(path: &str) -> String {
    path.split('/').map(escaped_name).collect::<Vec<_>>().join("/")
}

fn escaped_name(name: &str) -> String {
    if [".", ".."].contains(&name) {
        return name.to_owned();
    }
    let is_taken =
        is_clutter(name) || is_device(name) || [SCHEMA_FILE, DECLARATION_FILE].contains(&name);
    let is_composed = composed(name.to_owned()) == name;
    let spell = |(at, letter): (usize, char)| {
        let is_odd = match letter {
            '%' => byte_of(&name.as_bytes()[at..]).is_some(),
            '.' | ' ' if at + 1 == name.len() => true,
            '<' | '>' | ':' | '"' | '\\' | '|' | '?' | '*' => true,
            _ if at == 0 && (is_taken || letter.is_whitespace()) => true,
            _ => letter.is_control() || !(is_composed || letter.is_ascii()),
        };
        match is_odd {
            true => letter.to_string().bytes().map(|byte| format!("%{byte:02X}")).collect(),
            false => letter.to_string(),
        }
    };
    name.char_indices().map(spell).collect()
}

pub(crate) fn unescaped(path: &str) -> String {
    let (mut rest, mut bytes) = (path.as_bytes(), Vec::new());
    while let Some(first) = rest.first() {
        let (byte, length) = byte_of(rest).map_or((*first, 1), |byte| (byte, 3));
        bytes.push(byte);
        rest = &rest[length..];
    }
    String::from_utf8(bytes).unwrap_or_else(|_| path.to_owned())
}

/// The byte that a `%` at the start stands for.
fn byte_of(text: &[u8]) -> Option<u8> {
    let [b'%', high, low, ..] = text else { return None };
    let digit = |byte: &u8| char::from(*byte).to_digit(16);
    u8::try_from(digit(high)? * 16 + digit(low)?).ok()
}

/// Windows keeps these names for itself, whatever their ending.
fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_lowercase();
    let is_port =
        |kind| stem.strip_prefix(kind).is_some_and(|it| matches!(it.as_bytes(), [b'0'..=b'9']));
    ["con", "prn", "aux", "nul"].contains(&stem.as_str()) || is_port("com") || is_port("lpt")
}
