//! The command language: from a typed line to a command, and what can come next in one.

mod act;
mod addition;
mod approach;
mod arguments;
mod completion;
mod export;
mod faces;
mod fields;
mod line;
mod notation;
mod piece;
mod question;
mod shorthand;
mod step;
mod sweep;
mod topic;
mod verbs;
mod whom;
mod words;

pub(crate) use approach::take_approach;
pub(crate) use arguments::join_arguments;
pub use completion::Completions;
pub(crate) use export::Export;
pub use export::Format;
pub(crate) use faces::{Real, Told};
pub(crate) use fields::{SignedSet, read_field};
pub(crate) use line::{Command, PREVIOUS, Request, Rival, Template, TestChoice, read_command};
pub(crate) use notation::dice_problem;
pub(crate) use piece::{Piece, pieces, read_piece};
pub(crate) use question::read_question;
pub(crate) use step::Steps;
pub(crate) use topic::Topic;
pub use verbs::command_names;
pub(crate) use verbs::{COMMAND_HELP, Verb, reserved_words};
pub(crate) use words::{Word, comment_of, span_of, split_words};
