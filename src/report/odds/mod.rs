//! Chooses what to show of some odds, as grids and notes. Text, charts and screens all start here.

pub(super) mod best;
pub(super) mod bins;
pub(super) mod fields;
mod figures;
pub(super) mod layout;
mod method;
pub(super) mod metrics;
pub(super) mod notes;
pub(super) mod shifts;
pub(super) mod spreadsheet;
pub(super) mod sweeps;
mod values;

pub(super) use shifts::Summary;
