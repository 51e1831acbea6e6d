//! Cells in rows and columns, and how a forum or a spreadsheet is given them.

use crate::report::words::{safe, shortened};
use crate::spreadsheet::guarded;
use crate::world::Value;

/// Below this, a chance differs from 0 or 1 only by rounding and cut tails.
const NOISE: f64 = 1e-9;
/// Longer text is cut, with a mark, in every form but CSV.
const LONGEST_CELL: usize = 400;

#[derive(Clone, Debug)]
pub(super) enum Cell {
    Empty,
    Text(String),
    /// Text that would mislead if it were cut short.
    Prose(String),
    /// Text that holds only numbers and the report's own words, such as a range.
    Figures(String),
    Whole(i64),
    Chance(f64),
    Mean(f64),
    ChanceChange(f64),
    MeanChange(f64),
    /// A length from 0 to 1, drawn only in a terminal.
    Bar(f64),
}

impl Cell {
    pub fn text(text: impl ToString) -> Self {
        Self::Text(text.to_string())
    }

    pub fn value(value: &Value) -> Self {
        value.as_number().map_or_else(|| Self::text(value), Self::Whole)
    }

    /// For a figure that rounding may have left just short of certain.
    pub fn figure(number: f64, is_chance: bool) -> Self {
        if is_chance { Self::Chance(denoised(number)) } else { Self::Mean(number) }
    }

    pub fn change(difference: f64, is_chance: bool) -> Self {
        if is_chance { Self::ChanceChange(difference) } else { Self::MeanChange(difference) }
    }

    pub fn shown(&self) -> String {
        match self {
            Self::Empty | Self::Bar(_) => String::new(),
            Self::Text(text) | Self::Figures(text) => shortened(text, LONGEST_CELL),
            Self::Prose(text) => safe(text).into_owned(),
            Self::Whole(number) => number.to_string(),
            Self::Chance(chance) => percent(*chance),
            Self::Mean(mean) => format!("{:.2}", if mean.abs() < 0.005 { 0.0 } else { *mean }),
            Self::ChanceChange(change) | Self::MeanChange(change) if change.abs() < NOISE => {
                "same".to_owned()
            }
            Self::ChanceChange(change) if change.abs() < 0.000_05 => {
                format!("{}<0.01%", if *change > 0.0 { '+' } else { '-' })
            }
            Self::ChanceChange(change) => format!("{:+.2}%", change * 100.0),
            Self::MeanChange(change) => format!("{change:+.2}"),
        }
    }

    fn is_text(&self) -> bool {
        matches!(self, Self::Text(_) | Self::Prose(_) | Self::Bar(_))
    }

    /// Full precision, and text that a spreadsheet will not take for a formula.
    fn for_spreadsheet(&self) -> String {
        match self {
            Self::Chance(number)
            | Self::Mean(number)
            | Self::ChanceChange(number)
            | Self::MeanChange(number) => {
                let rounded: f64 = format!("{number:.12e}").parse().unwrap_or(*number);
                format!("{rounded:?}")
            }
            Self::Text(text) | Self::Prose(text) | Self::Figures(text) => {
                let text = guarded(&safe(text));
                // Spreadsheets in some languages split at `;`.
                if text.contains([',', '"', ';']) {
                    format!("\"{}\"", text.replace('"', "\"\""))
                } else {
                    text
                }
            }
            Self::Empty | Self::Whole(_) | Self::Bar(_) => self.shown(),
        }
    }
}

/// A chance of which it is not known whether any other case is left.
pub(super) fn denoised(chance: f64) -> f64 {
    if chance > 1.0 - NOISE { 1.0 } else { chance }
}

pub(super) fn percent(chance: f64) -> String {
    percent_to(chance, 2)
}

/// Never shows a possible thing as 0%, or an uncertain one as 100%.
pub(super) fn percent_to(chance: f64, decimals: usize) -> String {
    let (percent, least) = (chance * 100.0, 0.1_f64.powi(decimals as i32));
    match percent {
        _ if chance > 0.0 && percent < least / 2.0 => format!("<{least:.decimals$}%"),
        _ if chance < 1.0 && percent >= 100.0 - least / 2.0 => {
            format!(">{:.decimals$}%", 100.0 - least)
        }
        _ => format!("{percent:.decimals$}%"),
    }
}

/// Text that Markdown shows as it is. An `_` inside a word is never markup.
pub(super) fn markdown(text: &str) -> String {
    let text = safe(text);
    let mut escaped = String::new();
    for (at, letter) in text.char_indices() {
        let inside_word = || {
            text[..at].ends_with(char::is_alphanumeric)
                && text[at + 1..].starts_with(char::is_alphanumeric)
        };
        match letter {
            '<' => escaped += "&lt;",
            '&' => escaped += "&amp;",
            '_' if inside_word() => escaped.push(letter),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '$' => {
                escaped.extend(['\\', letter])
            }
            _ => escaped.push(letter),
        }
    }
    escaped
}

#[derive(Clone, Debug, Default)]
pub(super) struct Grid {
    pub caption: Option<String>,
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

impl Grid {
    pub fn with_columns(columns: impl IntoIterator<Item: ToString>) -> Self {
        let columns = columns.into_iter().map(|name| name.to_string()).collect();
        Self { columns, ..Self::default() }
    }

    pub fn is_text_column(&self, column: usize) -> bool {
        let mut cells = self.rows.iter().filter_map(|row| row.get(column));
        cells.clone().any(Cell::is_text)
            && cells.all(|cell| cell.is_text() || matches!(cell, Cell::Empty))
    }

    /// Without any bars, which have no column.
    pub fn shown_rows(&self) -> impl Iterator<Item = Vec<String>> {
        self.rows.iter().map(|row| row.iter().take(self.columns.len()).map(Cell::shown).collect())
    }

    pub fn markdown(&self) -> String {
        let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
        let caption = self.caption.as_ref().map(|it| format!("**{}**\n\n", markdown(it)));
        let mut text = caption.unwrap_or_default();
        text += &line(self.columns.iter().map(|name| markdown(name)).collect());
        let rule = |column| if self.is_text_column(column) { "---" } else { "---:" }.to_owned();
        text += &line((0..self.columns.len()).map(rule).collect());
        text.extend(self.shown_rows().map(|row| line(row.iter().map(|it| markdown(it)).collect())));
        text
    }

    pub fn csv(&self, line_end: &str) -> String {
        let heading: Vec<Cell> = self.columns.iter().map(Cell::text).collect();
        let line = |row: &Vec<Cell>| {
            row.iter().map(Cell::for_spreadsheet).collect::<Vec<_>>().join(",") + line_end
        };
        [&heading].into_iter().chain(&self.rows).map(line).collect()
    }
}
