//! Answers `odds` and `compare` about a game as it stands.

pub(super) mod analysis;
pub(super) mod chart_title;
mod sides;
pub(super) mod sweeping;
