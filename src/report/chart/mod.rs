//! Odds as pictures.

pub(super) mod choice;
pub(super) mod drawing;
pub(super) mod histogram;
pub(super) mod panel;
#[cfg(feature = "png")]
pub(super) mod png;

pub(crate) use choice::{chart, sweep_panels};
pub(crate) use drawing::draw;
