//! The words of a line, and the tables of commands and flags. Nothing here knows a game.

pub(super) mod flags;
pub(super) mod verbs;
pub(super) mod words;
