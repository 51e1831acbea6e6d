//! Rows of cells, from CSV as spreadsheets save it and from markdown, and back to CSV.

mod cell;
mod markdown;
mod numbers;
mod separated;
mod totals;

pub(crate) use cell::{GUARD, Row, SourceCell};
pub(crate) use markdown::read_markdown;
pub(crate) use separated::{MOST_CELLS, guarded, is_spreadsheet, read_csv, write_csv};
pub(crate) use totals::{is_word_for_totals, without_totals};
