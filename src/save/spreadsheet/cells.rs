//! Values as cells, and back.

use crate::problem::{Problem, Source};
use crate::ruleset::{AsValue, Field, Form, to_node};
use crate::spelling::{MINUS_SIGNS, is_blank};
use crate::spreadsheet::is_word_for_totals;
use crate::spreadsheet::{GUARD, SourceCell, guarded};
use crate::world::{Kind, Value, World};
use crate::yaml::{Document, Node, flow, unpadded};

/// No character, or no card.
const NONE: &str = "none";

/// `None` for a value that would not be read back as it is.
pub(super) fn as_cell(value: &Value, field: Option<&Field>) -> Option<String> {
    let holds_cards = field.is_some_and(|field| matches!(field.form, Form::Cards(..)));
    Some(match value {
        Value::Nothing => field.map(|_| NONE.to_owned())?,
        Value::Number(_) | Value::Boolean(_) => value.to_string(),
        Value::Text(text) if holds_cards && text.eq_ignore_ascii_case(NONE) => return None,
        Value::Text(text) if text.contains(|it: char| it.is_control() && it != '\n') => {
            return None;
        }
        Value::Text(text) => as_text(text),
        Value::Character(name) => as_text(name.as_str()),
        Value::List(_) | Value::Map(_) => flow(&to_node(value)),
    })
}

/// Text that neither a spreadsheet nor `load` will take for anything else.
pub(super) fn as_text(text: &str) -> String {
    let is_lost = text.trim_matches(MINUS_SIGNS).is_empty() || text.trim_matches(is_blank) != text;
    let is_figures = text.contains(char::is_numeric) && !text.contains(char::is_alphabetic);
    let is_switch = ["true", "false"].iter().any(|word| word.eq_ignore_ascii_case(text));
    let is_marked = text.starts_with([GUARD, '[', '{']) || is_word_for_totals(text);
    match is_lost || is_figures || is_switch || is_marked {
        true => format!("{GUARD}{text}"),
        false => guarded(text),
    }
}

fn guarded_text(cell: &SourceCell) -> Option<&str> {
    let written = cell.text.trim_start();
    written.strip_prefix(GUARD).filter(|text| as_text(text) == written)
}

pub(super) fn text_of(cell: &SourceCell) -> &str {
    guarded_text(cell).unwrap_or(cell.trimmed())
}

/// A cell that holds YAML. Its problems have no place, since that would not be in the file.
pub(super) fn yaml_in(cell: &SourceCell) -> Result<Node, Problem> {
    let parsed = Document::parse(Source::typed(cell.trimmed()));
    Ok(parsed.map_err(|problem| Problem { place: None, ..problem })?.root)
}

pub(super) fn value_of(cell: &SourceCell, field: &Field, world: &World) -> Result<Value, Problem> {
    let text = text_of(cell);
    match (field.kind, text.to_lowercase().as_str()) {
        _ if matches!(field.form, Form::Deck(_)) => field.form.admit(yaml_in(cell)?.exact()?),
        (Kind::Number, _) if let Some(number) = cell.number()? => Ok(Value::Number(number)),
        (Kind::Boolean, "x" | "y" | "1") => Ok(Value::Boolean(true)),
        (Kind::Boolean, "n" | "0") => Ok(Value::Boolean(false)),
        (Kind::List | Kind::Characters, _) if !text.starts_with('[') => {
            field.read_typed(&format!("[{}]", text.replace(';', ",")), world)
        }
        _ => field.read_typed(text, world),
    }
}

/// For a column that has no field to say what it holds.
pub(super) fn loose_value(cell: &SourceCell, is_saved: bool) -> Result<Value, Problem> {
    let text = text_of(cell);
    let written = || yaml_in(cell).ok()?.exact().ok().filter(|it| flow(&to_node(it)) == text);
    let value = match text {
        _ if guarded_text(cell).is_some() => None,
        _ if let Some(number) = unpadded(text) => Some(Value::Number(number)),
        "true" | "TRUE" if is_saved => Some(Value::Boolean(true)),
        "false" | "FALSE" if is_saved => Some(Value::Boolean(false)),
        _ if is_saved => text.starts_with(['[', '{']).then(written).flatten(),
        _ if text.starts_with('0') => None,
        _ => cell.number().unwrap_or_default().map(Value::Number),
    };
    value.unwrap_or_else(|| Value::text(text)).kept()
}
