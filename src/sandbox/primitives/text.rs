//! Building text, which for a script is most often dice notation.

use std::rc::Rc;

use rhai::{Array, Dynamic, Engine};

use crate::problem::Problem;
use crate::sandbox::binding::{describe, native, to_value};
use crate::sandbox::host::Host;
use crate::sandbox::limits::too_much_memory;
use crate::script::LONGEST_TEXT;
use crate::world::Value;

pub(super) fn register(engine: &mut Engine, host: &Rc<Host>) {
    native!(engine, host, "join", |_, items: Array, separator: &str| {
        joined(items.iter().map(plain_text), separator)
    });
    native!(engine, host, "handful", |_, sides: Array, each: &str| handful(&sides, each));
}

pub(super) fn plain_text(value: &Dynamic) -> Result<String, Problem> {
    Ok(match to_value(value)? {
        Value::Text(text) => text.to_string(),
        other => other.to_string(),
    })
}

fn joined(
    items: impl Iterator<Item = Result<String, Problem>>,
    separator: &str,
) -> Result<String, Problem> {
    let mut text = String::new();
    for (index, item) in items.enumerate() {
        text.extend([if index == 0 { "" } else { separator }, &item?]);
        if text.len() > LONGEST_TEXT {
            return Err(too_much_memory());
        }
    }
    Ok(text)
}

fn handful(sides: &Array, each: &str) -> Result<String, Problem> {
    let read = |side: &Dynamic| {
        let number = side.as_int().ok().filter(|number| *number > 0);
        number.ok_or_else(|| Problem::new(format!("a die's sides cannot be {}", describe(side))))
    };
    let mut sides: Vec<i64> = sides.iter().map(read).collect::<Result<_, _>>()?;
    if sides.is_empty() {
        return Ok("0".to_owned());
    }
    sides.sort_unstable_by(|one, other| other.cmp(one));
    let terms = sides.chunk_by(i64::eq).map(|alike| {
        let count = if alike.len() > 1 { alike.len().to_string() } else { String::new() };
        Ok(format!("{count}d{}{each}", alike[0]))
    });
    joined(terms, " + ")
}
