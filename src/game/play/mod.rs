//! Plays one line on a world. It keeps nothing, so replay and rule tests use it too.

pub(super) mod adding;
pub(super) mod conversation;
pub(super) mod executor;
pub(super) mod manual;
pub(super) mod played;
pub(super) mod query;
