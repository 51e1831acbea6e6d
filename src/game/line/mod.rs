//! The command language: from a typed line to steps and questions.

mod arguments;
mod commands;
mod completion;
mod export;
mod faces;
mod notation;
mod question;
mod step;
mod sweep;
mod words;

pub(super) use arguments::join_arguments;
pub(crate) use commands::COMMAND_HELP;
pub(super) use commands::Command;
pub use commands::command_names;
pub use completion::Completions;
pub(crate) use export::Export;
pub use export::Format;
pub(super) use faces::{Faces, take_faces};
pub(super) use notation::{dice_problem, read_dice};
pub(super) use question::read_question;
pub(super) use step::{read_field, read_owner, read_step};
pub(super) use words::{Word, span_of, split_words};
