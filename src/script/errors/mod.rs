//! Rhai's errors, put in an author's words.

mod messages;
mod runtime;
mod syntax;

pub(crate) use messages::{
    RENAME, advice, built_in_moment, endless_calls, no_module, no_position, no_variable,
    not_built_in, number_too_large, wrong_argument_count,
};
pub(crate) use runtime::{FailureContext, explain_failure, wrong_answer};
pub(crate) use syntax::explain_syntax;
