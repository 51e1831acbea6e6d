//! Replies for a person to read.

pub(super) mod changes;
pub(super) mod diagnostic;
pub(super) mod games;
pub(super) mod greeting;
pub(super) mod grid;
pub(super) mod help;
pub(super) mod history;
pub(super) mod notices;
pub(super) mod played;
pub(super) mod printer;
mod reply;
pub(super) mod roster;
pub(super) mod sheet;
pub(super) mod tools;
