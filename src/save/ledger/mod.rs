//! Every value that a game holds, whatever the rules in force, with where it came from.
//!
//! A change of rules moves nothing here: it only changes which values [show](Ledger::world). So
//! `undo` always finds a value where the command left it.

mod accounts;
mod delta;
pub(super) mod mutation;
pub(super) mod view;

pub(crate) use accounts::{Ledger, Origin, ValueKey};
pub(crate) use delta::{Delta, apply, diff, revert};
pub(crate) use mutation::Mutation;
pub(crate) use view::{UnusedReason, UnusedValue};
