//! Narration, and building text, which for a script is most often dice notation.

use std::rc::Rc;

use rhai::{Array, Dynamic, Engine};

use crate::problem::Problem;
use crate::sandbox::{Event, Host, describe, to_value, too_much_memory};
use crate::script::LONGEST_TEXT;
use crate::world::Value;

pub(super) fn plain_text(value: &Dynamic) -> Result<String, Problem> {
    Ok(match to_value(value)? {
        Value::Text(text) => text.to_string(),
        other => other.to_string(),
    })
}

pub(super) fn joined(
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

pub(super) fn handful(sides: &Array, each: &str) -> Result<String, Problem> {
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

pub(super) fn narrate(host: &Host, text: &str) -> Result<(), Problem> {
    host.stage.count_line(text)?;
    if !host.reads.is_recording() {
        host.budget.out_of_reach(|| host.stage.show(|| Event::Said(text.to_owned())));
    }
    Ok(())
}

/// Rhai's own would write straight to standard output.
pub(super) fn register_print(engine: &mut Engine, host: &Rc<Host>) {
    let host = Rc::clone(host);
    let print = move |text: &str| drop(narrate(&host, text).map_err(|problem| host.stop(problem)));
    engine.on_print(print.clone());
    engine.on_debug(move |text, _, _| print(text));
}
