//! Compiling scripts, inspecting them, and explaining their errors. Nothing here runs one.

mod card_warnings;
mod chain;
mod code;
mod compile;
mod copies;
mod errors;
mod field_warnings;
mod flow;
mod formula_words;
mod formulas;
mod guards;
mod implied;
mod in_place;
mod last_lines;
mod literals;
mod messages;
mod misreadings;
mod mistakes;
mod never_matches;
mod operand;
mod parser;
mod patch_warnings;
mod patches;
mod reference;
mod runtime_errors;
mod settings;
mod switch_cases;
mod syntax_errors;
mod tokens;
mod tree;
mod usage;
mod visitor;
mod warnings;
mod withdrawn;

pub(crate) use chain::flattened;
pub(crate) use code::{Code, Compiled, Unit, place_in, place_within};
pub(crate) use compile::compile;
pub(crate) use errors::definition;
pub(crate) use formula_words::formula_in_words;
pub(crate) use guards::{CaseValues, Guard, switched_on};
pub(crate) use literals::Literals;
pub(crate) use messages::{
    ambiguous, could_be_ambiguous, endless_calls, no_position, number_too_large,
};
pub(crate) use mistakes::top_level;
pub(crate) use parser::{ACTOR, DEEPEST_CALLS, GAME, LONGEST_LIST, LONGEST_TEXT, parser};
pub(crate) use reference::{PRIMITIVES, method_usage};
pub(crate) use runtime_errors::{Circumstances, explain_failure, wrong_answer};
pub(crate) use tree::{body, is_closure};
pub(crate) use usage::Usage;
pub(crate) use warnings::warnings;
pub(crate) use withdrawn::withdrawn;
