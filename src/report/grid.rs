//! One table, written for a terminal, a forum or a spreadsheet.

use comfy_table::{CellAlignment, ColumnConstraint, ContentArrangement, Width, presets};
use unicode_width::UnicodeWidthStr;

use super::blocks::Block;
use super::page::{Page, Tint, safe};
use crate::spreadsheet::guarded;
use crate::world::Value;

/// Below this, a chance differs from 0 or 1 only by rounding and cut tails.
const NOISE: f64 = 1e-9;
const LONGEST_CELL: usize = 80;
const LONGEST_BAR: usize = 30;
const FEW_COLUMNS: usize = 5;
/// Between columns.
const GAP: usize = 2;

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

    pub fn shown(&self) -> String {
        match self {
            Self::Empty | Self::Bar(_) => String::new(),
            Self::Text(text) | Self::Figures(text) => format!("{:.LONGEST_CELL$}", safe(text)),
            Self::Prose(text) => safe(text).into_owned(),
            Self::Whole(number) => number.to_string(),
            Self::Chance(chance) => percent(*chance),
            Self::Mean(mean) => format!("{:.2}", if mean.abs() < 0.005 { 0.0 } else { *mean }),
            Self::ChanceChange(change) | Self::MeanChange(change) if change.abs() < NOISE => {
                "same".to_owned()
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

/// Never shows a possible thing as 0%, or an uncertain one as 100%.
pub(super) fn percent(chance: f64) -> String {
    match chance {
        _ if chance > 0.0 && chance < 0.000_05 => "<0.01%".to_owned(),
        _ if (0.999_95..1.0 - NOISE).contains(&chance) => ">99.99%".to_owned(),
        _ => format!("{:.2}%", chance * 100.0),
    }
}

fn bar(columns: f64) -> String {
    let eighths = (columns * 8.0).round() as usize;
    let part = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
    "█".repeat(eighths / 8) + part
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
    pub fn with_columns<S: ToString>(columns: impl IntoIterator<Item = S>) -> Self {
        Self {
            columns: columns.into_iter().map(|name| name.to_string()).collect(),
            ..Self::default()
        }
    }

    /// Of each column, with any bar at no length.
    fn widths(&self) -> Vec<usize> {
        let mut widths: Vec<usize> =
            self.columns.iter().map(|name| Cell::text(name).shown().width()).collect();
        for (column, cell) in self.rows.iter().flat_map(|row| row.iter().enumerate()) {
            widths.resize(widths.len().max(column + 1), 0);
            widths[column] = widths[column].max(cell.shown().width());
        }
        widths
    }

    pub fn is_text_column(&self, column: usize) -> bool {
        let mut cells = self.rows.iter().filter_map(|row| row.get(column));
        cells.clone().any(Cell::is_text)
            && cells.all(|cell| cell.is_text() || matches!(cell, Cell::Empty))
    }

    pub fn markdown(&self) -> String {
        let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
        let mut text = self
            .caption
            .as_ref()
            .map(|caption| format!("**{}**\n\n", markdown(caption)))
            .unwrap_or_default();
        text += &line(self.columns.iter().map(|name| markdown(name)).collect());
        let rule = |column| if self.is_text_column(column) { "---" } else { "---:" }.to_owned();
        text += &line((0..self.columns.len()).map(rule).collect());
        for row in &self.rows {
            text += &line(
                row.iter().take(self.columns.len()).map(|cell| markdown(&cell.shown())).collect(),
            );
        }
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

impl Page {
    pub(super) fn table(&mut self, table: &Grid) {
        if let Some(blocks) = &mut self.blocks {
            return blocks.push(Block::grid(table));
        }
        table.caption.iter().for_each(|caption| self.tinted(Tint::Bold, caption));
        let widths = table.widths();
        let mut parts: Vec<Vec<usize>> = vec![(0..widths.len()).collect()];
        // Many columns are dealt among several tables, each with the first. A few are wrapped.
        if let Some(room) = self.room.filter(|_| widths.len() > FEW_COLUMNS) {
            parts = vec![vec![0]];
            for column in 1..widths.len() {
                let fits = |part: &&mut Vec<usize>| {
                    part.len() == 1
                        || part.iter().chain([&column]).map(|at| widths[*at] + GAP).sum::<usize>()
                            <= room + GAP
                };
                match parts.last_mut().filter(fits) {
                    Some(part) => part.push(column),
                    None => parts.push(vec![0, column]),
                }
            }
        }
        for (index, columns) in parts.iter().enumerate() {
            if index > 0 {
                self.gap();
            }
            self.columns_of(table, columns, columns.iter().map(|at| widths[*at] + GAP).sum());
        }
    }

    fn columns_of(&mut self, table: &Grid, columns: &[usize], width: usize) {
        let longest_bar = self
            .room
            .map_or(LONGEST_BAR, |room| (room + GAP).saturating_sub(width).min(LONGEST_BAR));
        let mut drawn = comfy_table::Table::new();
        drawn.load_preset(presets::NOTHING);
        let is_cramped = self.room.is_some_and(|room| width > room + GAP);
        if let Some(room) = self.room.filter(|_| is_cramped) {
            drawn
                .set_content_arrangement(ContentArrangement::Dynamic)
                .set_width((room + GAP).try_into().unwrap_or(u16::MAX));
        }
        let headings = columns.iter().filter_map(|at| table.columns.get(*at));
        drawn.set_header(headings.map(|name| {
            let heading = comfy_table::Cell::new(Cell::text(name).shown());
            if name.contains(' ') { heading } else { heading.set_delimiter('-') }
        }));
        for row in &table.rows {
            drawn.add_row(columns.iter().filter_map(|at| row.get(*at)).map(|cell| match cell {
                Cell::Bar(length) => bar(length * longest_bar as f64),
                _ => cell.shown(),
            }));
        }
        for (at, column) in columns.iter().zip(drawn.column_iter_mut()) {
            column.set_padding((0, GAP as u16));
            if is_cramped && !table.is_text_column(*at) {
                let words = table
                    .columns
                    .get(*at)
                    .into_iter()
                    .flat_map(|name| name.split([' ', '-']).map(str::to_owned));
                let cells = table.rows.iter().filter_map(|row| row.get(*at)).map(Cell::shown);
                let width = words
                    .chain(cells)
                    .map(|text| text.width().min(LONGEST_CELL))
                    .max()
                    .unwrap_or(0);
                column
                    .set_constraint(ColumnConstraint::Absolute(Width::Fixed((width + GAP) as u16)));
            }
            column.set_cell_alignment(if table.is_text_column(*at) {
                CellAlignment::Left
            } else {
                CellAlignment::Right
            });
        }
        for (index, line) in drawn.lines().enumerate() {
            self.tinted(if index == 0 { Tint::Bold } else { Tint::Plain }, line.trim_end());
        }
    }
}
