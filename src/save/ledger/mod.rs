//! Every value that a game holds, whatever the rules in force, with where it came from.
//!
//! A change of rules moves nothing here: it only changes which values [show](Ledger::world). So
//! `undo` always finds a value where the command left it.

mod accounts;
mod edit;
mod showing;
mod writing;

pub(crate) use accounts::{Heading, Ledger, Origin};
pub(crate) use edit::Edit;
pub(crate) use showing::{Aside, Unused};
pub(crate) use writing::Deed;
