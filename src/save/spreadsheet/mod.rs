//! Characters in a spreadsheet: a row for each, and a column for each field.

mod cells;
mod columns;
mod reading;
mod rows;
mod unmatched;
mod writing;

pub(crate) use reading::read_spreadsheet;
pub(crate) use writing::characters_spreadsheet;
