//! The file that a game is saved in, one record after another. docs/saved-games.md has its format.

pub(super) mod file;
mod folder;
mod format;
mod format_1;
mod reading;
mod stored_value;
mod text;

pub(crate) use file::Journal;
pub use file::Saving;
pub(crate) use folder::GameFile;
pub(crate) use text::Saved;
