//! From text to the tree that runs: parsing, patches, implied actions and options, and guards.

mod code;
mod guards;
mod implied;
mod inline;
mod last_lines;
mod patches;
mod pipeline;

pub(crate) use code::{
    Code, Compiled, MOST_PROBLEMS, Mistake, Unit, each_once, place_in, place_within,
};
pub(crate) use guards::{CaseValues, Guard, switched_on};
pub(crate) use patches::{alias, named_functions, unpatched_name, uses_this};
pub(crate) use pipeline::compile;
