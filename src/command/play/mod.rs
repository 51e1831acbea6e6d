//! Reads a line of play: its statements, and the steps that a question can have too.

pub(super) mod act;
pub(super) mod addition;
pub(super) mod assignment;
pub(super) mod manual;
pub(super) mod shorthand;
pub(super) mod statement;
pub(super) mod step;
pub(super) mod transfer;
