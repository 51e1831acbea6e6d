//! The file that a game is saved in, one record after another. docs/saved-games.md has its format.

mod folder;
mod format;
mod format_1;
mod keeping;
mod reading;
mod stored_value;
mod text;

pub(crate) use folder::GameFile;
pub(crate) use keeping::Journal;
pub use keeping::Saving;
pub(crate) use text::Saved;
