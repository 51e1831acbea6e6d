//! Odds as pictures. `choice` makes panels of them, which `drawing` turns into SVG.

pub(super) mod choice;
mod drawing;
mod histogram;
pub(super) mod panel;
#[cfg(feature = "png")]
pub(super) mod png;

pub(super) use choice::{chart, sweep_panels};
pub(super) use drawing::draw;
