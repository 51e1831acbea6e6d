//! A cell, which knows where it is.

use crate::problem::{Place, Problem};
use crate::spelling::{MINUS_SIGNS, is_blank};

/// Before text that would otherwise be read as something else, or as nothing.
pub(crate) const GUARD: char = '\'';

/// Never blank throughout.
pub(crate) type Row = Vec<SourceCell>;

#[derive(Clone, Debug)]
pub(crate) struct SourceCell {
    pub text: String,
    pub place: Place,
    /// As a spreadsheet counts them.
    pub row: usize,
    /// Counted from 0.
    pub column: usize,
    /// Spreadsheets put semicolons between cells where a comma starts the decimals.
    pub has_decimal_comma: bool,
}

impl SourceCell {
    pub fn trimmed(&self) -> &str {
        self.text.trim_matches(is_blank)
    }

    /// Books and sheets put a dash where there is nothing to say.
    pub fn is_empty(&self) -> bool {
        self.trimmed().trim_matches(MINUS_SIGNS).is_empty()
    }

    /// Makes a problem name this cell, and the `heading` of its column if it has one.
    pub fn blame(&self, heading: &str, problem: Problem) -> Problem {
        let heading = if heading.is_empty() { String::new() } else { format!(" ({heading:.40})") };
        let (row, column) = (self.row, letters(self.column));
        let message = format!("row {row}, column {column}{heading}: {}", problem.message);
        Problem { message, place: Some(self.place.clone()), ..problem }
    }
}

fn letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    format!("{}{last}", if column < 26 { String::new() } else { letters(column / 26 - 1) })
}
