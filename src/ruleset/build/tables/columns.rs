//! What a column of a table holds. Among numbers, a cell that stayed text would be joined to them
//! where a script means to add it.

use crate::dice::{Expression, NamedDice};
use crate::problem::Problem;
use crate::spreadsheet::{GUARD, SourceCell};
use crate::yaml::{Node, unpadded, whole_number_help};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ColumnKind {
    /// Mostly numbers, and what looks like them.
    Numbers,
    /// Mostly words, with some plain numbers.
    Mixed,
    Words,
}

impl ColumnKind {
    pub fn of<'a>(cells: impl Iterator<Item = &'a SourceCell>, named: &NamedDice) -> Self {
        let (mut has_number, mut has_plain, mut lead) = (false, false, 0_i64);
        for cell in cells.filter(|cell| !cell.is_empty() && !is_dice(cell, named)) {
            let is_number = !matches!(cell.number(), Ok(None)) && !is_padded(cell);
            has_number |= is_number;
            has_plain |= unpadded(cell.trimmed()).is_some();
            lead += if is_number || is_nearly_number(cell) { 1 } else { -1 };
        }
        match () {
            () if has_number && lead >= 0 => Self::Numbers,
            () if has_plain => Self::Mixed,
            () => Self::Words,
        }
    }

    pub fn read(self, cell: &SourceCell, named: &NamedDice) -> Result<Node, Problem> {
        let text = cell.trimmed();
        if let Some(rest) = text.strip_prefix(GUARD)
            && is_nearly_number(&SourceCell { text: rest.to_owned(), ..cell.clone() })
        {
            return Ok(Node::Text(rest.to_owned()));
        } else if ["true", "false"].contains(&text.to_lowercase().as_str()) {
            return Ok(Node::Bare(text.to_owned()));
        } else if self != Self::Words
            && !is_padded(cell)
            && let Some(number) = cell.number()?
        {
            return Ok(Node::Bare(number.to_string()));
        } else if self == Self::Numbers && is_nearly_number(cell) && !is_dice(cell, named) {
            let message = format!("this column has numbers, but `{text:.40}` is not one");
            let help =
                if is_padded(cell) { "leave out the zeros" } else { whole_number_help(text) };
            return Err(Problem::new(message)
                .with_help(format!("{help}; to keep it as text, write `{GUARD}{text:.40}`")));
        }
        Ok(Node::Text(text.to_owned()))
    }
}

fn is_dice(cell: &SourceCell, named: &NamedDice) -> bool {
    let text = cell.trimmed();
    let could_be = text.contains(['d', 'D']) && cell.starts_with_figure();
    could_be && Expression::parse_with(text, named).is_ok()
}

/// Such as `007`.
fn is_padded(cell: &SourceCell) -> bool {
    matches!(cell.trimmed().as_bytes(), [b'0', b'0'..=b'9', ..])
}

/// Figures with at most a unit after them, such as `1.5`, `1/2`, `50%`, `$3` or `15 gp`, or what
/// a spreadsheet puts in the place of a number, such as `1E+09` or `#REF!`.
fn is_nearly_number(cell: &SourceCell) -> bool {
    let is_figure = |letter: char| letter.is_numeric() || letter.is_whitespace();
    let rest = cell.trimmed().trim_start_matches(|letter: char| !letter.is_numeric());
    let unit = rest.trim_start_matches(|letter| is_figure(letter) || ",.'’_/⁄".contains(letter));
    let is_unit = |letter: char| letter.is_alphabetic() || "%$€£¥*†.".contains(letter);
    let is_failure = cell.trimmed().starts_with('#')
        && (cell.trimmed().ends_with(['!', '?']) || cell.trimmed() == "#N/A");
    is_failure || cell.starts_with_figure() && (unit.chars().all(is_unit) || unit.starts_with("E+"))
}
