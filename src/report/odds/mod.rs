//! Odds as grids.

pub(super) mod best;
pub(super) mod bins;
mod figures;
mod formats;
mod layout;
pub(super) mod measures;
mod method;
pub(super) mod notes;
pub(super) mod shifts;
pub(super) mod spreadsheet;
pub(super) mod sweeps;
mod values;

pub(crate) use shifts::Summary;
