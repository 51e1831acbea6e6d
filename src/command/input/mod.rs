//! Help with putting a line together: completion, and a program's arguments.

pub(super) mod arguments;
pub(super) mod candidates;
pub(super) mod completion;
mod holdings;
