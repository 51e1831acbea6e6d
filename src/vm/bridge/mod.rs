//! The way out to the sandbox, for primitives and Rhai's library.

mod abstract_cards;
mod fallbacks;
mod library;

pub(crate) use abstract_cards::AbstractCard;
pub(crate) use fallbacks::Fallbacks;
pub(crate) use library::{Library, LibraryState};
