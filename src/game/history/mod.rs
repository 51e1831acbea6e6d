//! A game through time: its commands, the file that they are saved in, and replay.

pub(super) mod log;
pub(super) mod replay;
pub(super) mod saved_games;
pub(super) mod timeline;
