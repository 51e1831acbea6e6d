//! What users keep: the journal of a game, and the characters file.

mod characters_file;
mod history;
mod journal;
mod ledger;
mod spreadsheet;

pub(crate) use characters_file::{Loaded, characters_file, read_characters};
pub(crate) use history::{Answers, Entry, History, Record};
pub use journal::Saving;
pub(crate) use journal::{GameFile, Journal, Saved};
pub(crate) use ledger::{Aside, Deed, Edit, Heading, Ledger, Origin};
pub(crate) use spreadsheet::{characters_spreadsheet, read_spreadsheet};
