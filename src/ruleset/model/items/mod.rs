//! Items, their kinds, and the copies of them that a character's list holds.

mod copies;
mod kind;
mod merging;
mod secrecy;
mod written;

pub(crate) use copies::{MOST_COPIES, Mark, StoredCopy, copies_in, outline, too_many_copies};
pub(crate) use kind::{CopyChoice, Item, ItemId, ItemKind};
