//! The command language: from a typed line to a command, and what can come next in one.

mod input;
mod line;
mod play;
mod question;
mod rules;
mod scope;
mod syntax;
mod topic;

pub(crate) use input::arguments::join_arguments;
pub use input::completion::Completions;
pub(crate) use line::{
    Command, OtherRules, PREVIOUS, PackOrigin, ReplayRules, SheetPiece, TestChoice, read_command,
};
pub(crate) use play::addition::check_setup;
pub(crate) use play::assignment::{ShiftWords, SignedSet};
pub(crate) use play::manual::{ManualInput, ManualList};
pub(crate) use play::statement::{Statement, read_statement, statements};
pub(crate) use play::step::Steps;
pub(crate) use question::request::{Export, Request};
pub use question::request::{Format, View};
pub(crate) use question::sweep::{Factor, all_axes, early_axes};
pub(crate) use question::{clauses::Clauses, placeholders::filled, resolve::read_question};
pub(crate) use scope::{NameScope, dice_problem, read_field, read_owner};
pub(crate) use syntax::flags::{ArgKind, FLAGS, FlagRow};
pub use syntax::verbs::command_names;
pub(crate) use syntax::verbs::{COMMANDS, Verb, reserved_words};
pub(crate) use syntax::words::{Word, as_typed, comment_of, phrase, span_of, split_words};
pub(crate) use topic::Topic;
