//! What a screen lays out for itself: blocks, forms, sheets and charts, as data.

pub(super) mod blocks;
pub(super) mod outline;
pub(super) mod viewed;
