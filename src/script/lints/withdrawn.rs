//! The functions that scripts cannot use, each with what to write instead.

use crate::problem::Problem;
use crate::script::advice;

/// Those that are gone whatever they are given.
const GONE: [(&str, &str); 10] = [
    ("sleep", "a rule has no clock"),
    // It would end a run as a success from any depth.
    ("exit", "use `return`, or `refuse(\"why\")`"),
    // These two do unbounded work in one call.
    ("to_json", "return the map, and run with `--json`"),
    ("parse_json", "keep data under `settings` or `tables`"),
    // Its order, and the names of closures, differ from run to run.
    ("get_fn_metadata_list", "name the functions that you call"),
    ("is_anonymous", "keep what you need to know beside the function, in a map"),
    // Every value has a tag of 0, so a misspelt name would too.
    ("tag", "keep a mark in a map, or in a field"),
    ("set_tag", "keep a mark in a map, or in a field"),
    // Numbers in a blob wrap round.
    ("to_blob", "for the letters of some text, use `to_chars`"),
    // It gives 53 for '5'.
    ("to_int", "to read a number from text, use `parse_int`"),
];

/// The problem with any call to a function of this name.
pub(crate) fn withdrawn(name: &str) -> Option<Problem> {
    let (_, help) = GONE.iter().find(|(gone, _)| *gone == name)?;
    Some(advice(format!("scripts cannot use `{name}`"), *help))
}
