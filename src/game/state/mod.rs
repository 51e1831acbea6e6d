//! What a game holds at one moment, and how that looks under some rules.

pub(super) mod files;
pub(super) mod fitting;
pub(super) mod inventory;
pub(super) mod remaking;
pub(super) mod sheets;
