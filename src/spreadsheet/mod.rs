//! Rows of cells, from CSV as spreadsheets save it and from markdown, and back to CSV.

mod cell;
mod markdown;
mod separated;

pub(crate) use cell::{Cell, Row};
pub(crate) use markdown::read_markdown;
pub(crate) use separated::{guarded, is_spreadsheet, read_csv, write_csv};
