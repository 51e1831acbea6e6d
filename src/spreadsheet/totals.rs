//! A last row that only adds up the others.

use super::cell::{Row, SourceCell};
use crate::spelling::fold;

const WORDS: [&str; 4] = ["total", "totals", "grand_total", "sum"];

pub(crate) fn is_word_for_totals(text: &str) -> bool {
    WORDS.contains(&fold(text).trim_end_matches(':'))
}

/// A last row is one of totals if it says so, and its numbers bear that out.
pub(crate) fn without_totals(rows: &[Row]) -> &[Row] {
    let [above @ .., last] = rows else { return rows };
    let number = |cell: &SourceCell| cell.number().unwrap_or_default().map(i128::from);
    let is_sum = |cell: &&SourceCell| {
        let column = above.iter().filter_map(|row| row.get(cell.column));
        number(cell) == Some(column.filter_map(number).sum())
    };
    let filled: Vec<&SourceCell> = last.iter().filter(|cell| !cell.is_empty()).collect();
    match &filled[..] {
        [label, sums @ ..] if is_word_for_totals(label.trimmed()) && above.len() > 1 => {
            if !sums.is_empty() && sums.iter().all(is_sum) { above } else { rows }
        }
        _ => rows,
    }
}
