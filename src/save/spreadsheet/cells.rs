//! Values as cells, and back.

use crate::problem::Problem;
use crate::ruleset::{Field, to_node};
use crate::spelling::{MINUS_SIGNS, is_blank, whole};
use crate::spreadsheet::{Cell, guarded};
use crate::world::{Kind, Value, World};
use crate::yaml::{flow, unpadded};

/// Before text that would otherwise be read as something else, or as nothing.
const GUARD: char = '\'';

pub(super) fn as_cell(value: &Value) -> String {
    match value {
        Value::Nothing => String::new(),
        Value::Number(_) | Value::Boolean(_) => value.to_string(),
        Value::Text(text) => as_text(text),
        Value::Character(name) => as_text(name.as_str()),
        Value::List(_) | Value::Map(_) => flow(&to_node(value)),
    }
}

pub(super) fn as_text(text: &str) -> String {
    let is_lost = text.trim_matches(MINUS_SIGNS).is_empty() || text.trim_matches(is_blank) != text;
    if is_lost || text.starts_with(GUARD) { format!("{GUARD}{text}") } else { guarded(text) }
}

pub(super) fn text_of(cell: &Cell) -> &str {
    let guarded = cell.text.strip_prefix(GUARD).filter(|text| as_text(text) == cell.text);
    guarded.unwrap_or(cell.trimmed())
}

/// A spreadsheet may show a whole number as `3.0` or `3,00`.
pub(super) fn number_text(cell: &Cell) -> &str {
    let text = text_of(cell);
    let digits = [".0", ".00", ",0", ",00"].into_iter().find_map(|zeros| text.strip_suffix(zeros));
    digits.filter(|digits| whole(digits).is_some()).unwrap_or(text)
}

pub(super) fn value_of(cell: &Cell, field: &Field, world: &World) -> Result<Value, Problem> {
    let text = text_of(cell);
    match (field.kind, text.to_lowercase().as_str()) {
        (Kind::Number, _) => field.read_typed(number_text(cell), world),
        (Kind::Boolean, "x" | "y" | "1") => Ok(Value::Boolean(true)),
        (Kind::Boolean, "n" | "0") => Ok(Value::Boolean(false)),
        (Kind::List | Kind::Characters, _) if !text.starts_with('[') => {
            field.read_typed(&format!("[{}]", text.replace(';', ",")), world)
        }
        _ => field.read_typed(text, world),
    }
}

/// For a column that has no field to say what it holds.
pub(super) fn loose_value(cell: &Cell) -> Result<Value, Problem> {
    unpadded(number_text(cell)).map_or_else(|| Value::text(text_of(cell)), Value::Number).kept()
}
