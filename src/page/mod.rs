//! What the web page is built on, for any program that draws its own screen.
//!
//! A [`Session`] is the whole of it. `web/src/engine/bindings.ts` is generated from these types.
#![allow(missing_docs, reason = "most fields need only their names")]

mod protocol;
mod session;
#[cfg(test)]
mod tests;

pub use self::protocol::*;
pub use self::session::Session;
pub use crate::command::View;
use crate::game::Game;
use crate::problem::Problems;
use crate::report::Reply;
pub use crate::report::screen::*;
pub use crate::tools::{Bundle, Synced, WorkingCopy};

/// As `edit`, for a place in one of the built-in files that [`outline()`] lists. It copies that
/// script, or that one value of the YAML, into a house rule. The `offset` is in UTF-16 units.
pub fn edit_at(game: &mut Game, file: &str, offset: usize) -> Result<Reply, Problems> {
    game.edit_at(file, offset)
}
