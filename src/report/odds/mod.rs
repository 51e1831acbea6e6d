//! Odds as grids and charts.

mod best;
mod bins;
mod chart;
mod drawing;
mod figures;
mod formats;
mod histogram;
mod layout;
mod measures;
mod method;
mod notes;
mod panel;
mod shifts;
mod spreadsheet;
mod sweeps;
mod values;
mod viewed;

pub(crate) use chart::{chart, sweep_panels};
pub(crate) use drawing::draw;
pub(crate) use shifts::Summary;
pub use viewed::Viewed;
