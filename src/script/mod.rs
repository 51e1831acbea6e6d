//! Compiling scripts, inspecting them, and explaining their errors. Nothing here runs one.

mod analysis;
mod compile;
mod errors;
mod formula_words;
mod lints;
mod primitives;
mod syntax;

use analysis::*;
use compile::*;
use errors::*;
use lints::*;
use primitives::CallEffect;
use syntax::*;

pub(crate) use analysis::field_inputs;
pub(crate) use analysis::{HookUsage, Literals, TAKING_NAMES, Usage};
pub(crate) use compile::{
    CaseValues, Code, Compiled, Guard, Unit, alias, compile, place_in, place_within, switched_on,
};
pub(crate) use errors::{
    FailureContext, advice, built_in_moment, endless_calls, explain_failure, no_position,
    number_too_large, wrong_answer,
};
pub(crate) use formula_words::formula_in_words;
pub(crate) use lints::{
    SeenRoll, Sightings, Vocabulary, cautions, definition, hidden_patches, patch_clashes,
    top_level, warnings, withdrawn,
};
pub(crate) use primitives::{PRIMITIVES, Primitive, ScriptType, method_usage};
pub(crate) use syntax::{
    ACTOR, DEEPEST_CALLS, EVENT, GAME, HOLDER, ITEM, LONGEST_LIST, LONGEST_TEXT, VALUE, body,
    flattened, is_closure, parser, range_cases,
};
