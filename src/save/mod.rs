//! What users keep: the journal of a game, and files of characters.

mod characters_file;
mod history;
mod journal;
mod ledger;
mod loader;
mod sheet;
mod size;
mod spreadsheet;

pub(crate) use characters_file::{characters_file, read_characters};
pub(crate) use history::{Answers, History, HistoryEntry, Record};
pub use journal::Saving;
pub(crate) use journal::{GameFile, Journal, Saved};
pub(crate) use ledger::{Delta, Ledger, Mutation, Origin, ValueKey, apply, diff, revert};
pub(crate) use loader::Loaded;
pub(crate) use size::{LARGEST_CHARACTERS_FILE, check_size};
pub(crate) use spreadsheet::{characters_spreadsheet, read_spreadsheet};
