//! A grid laid out to fit a terminal.

use comfy_table::{CellAlignment, ColumnConstraint, ContentArrangement, Width, presets};
use unicode_width::UnicodeWidthStr;

use super::{TextBuffer, Tint};
use crate::report::grid::{Cell, Grid};

const LONGEST_BAR: usize = 30;
/// A column of figures wraps past this.
const WIDEST_FIGURES: usize = 40;
/// Up to this many columns are wrapped to fit. More are split among several grids.
const FEW_COLUMNS: usize = 5;
/// Between columns.
const GAP: usize = 2;

pub(super) fn draw(out: &mut TextBuffer, grid: &Grid) {
    grid.caption.iter().for_each(|caption| out.parts(&[(Tint::Bold, caption)]));
    let widths = widths(grid);
    let parts = match out.room {
        Some(room) if widths.len() > FEW_COLUMNS => split_columns(&widths, room),
        _ => vec![(0..widths.len()).collect()],
    };
    for (index, columns) in parts.iter().enumerate() {
        if index > 0 {
            out.gap();
        }
        draw_columns(out, grid, columns, columns.iter().map(|at| widths[*at] + GAP).sum());
    }
}

fn draw_columns(out: &mut TextBuffer, grid: &Grid, columns: &[usize], width: usize) {
    let longest_bar =
        out.room.map_or(LONGEST_BAR, |room| (room + GAP).saturating_sub(width).min(LONGEST_BAR));
    let mut drawn = comfy_table::Table::new();
    drawn.load_preset(presets::NOTHING);
    let is_cramped = out.room.is_some_and(|room| width > room + GAP);
    if let Some(room) = out.room.filter(|_| is_cramped) {
        drawn
            .set_content_arrangement(ContentArrangement::Dynamic)
            .set_width((room + GAP).try_into().unwrap_or(u16::MAX));
    }
    let headings = columns.iter().filter_map(|at| grid.columns.get(*at));
    drawn.set_header(headings.map(|name| {
        let heading = comfy_table::Cell::new(Cell::text(name).shown());
        if name.contains(' ') { heading } else { heading.set_delimiter('-') }
    }));
    for row in &grid.rows {
        drawn.add_row(columns.iter().filter_map(|at| row.get(*at)).map(|cell| match cell {
            Cell::Bar(length) => bar(length * longest_bar as f64),
            _ => cell.shown(),
        }));
    }
    for (at, column) in columns.iter().zip(drawn.column_iter_mut()) {
        column.set_padding((0, GAP as u16));
        let is_text = grid.is_text_column(*at);
        if is_cramped && !is_text {
            let words = grid.columns.get(*at).into_iter().flat_map(|name| name.split([' ', '-']));
            let cells = grid.rows.iter().filter_map(|row| Some(row.get(*at)?.shown().width()));
            let width = words.map(str::width).chain(cells).max().unwrap_or(0).min(WIDEST_FIGURES);
            column.set_constraint(ColumnConstraint::Absolute(Width::Fixed((width + GAP) as u16)));
        }
        column.set_cell_alignment(if is_text { CellAlignment::Left } else { CellAlignment::Right });
    }
    for (index, line) in drawn.lines().enumerate() {
        out.parts(&[(if index == 0 { Tint::Bold } else { Tint::Plain }, line.trim_end())]);
    }
}

/// The positions of the columns in each of several grids that fit. Each repeats the first column.
fn split_columns(widths: &[usize], room: usize) -> Vec<Vec<usize>> {
    let mut parts = vec![vec![0]];
    for column in 1..widths.len() {
        let fits = |part: &&mut Vec<usize>| {
            let width: usize = part.iter().chain([&column]).map(|at| widths[*at] + GAP).sum();
            part.len() == 1 || width <= room + GAP
        };
        match parts.last_mut().filter(fits) {
            Some(part) => part.push(column),
            None => parts.push(vec![0, column]),
        }
    }
    parts
}

/// Of each column, with any bar at no length.
fn widths(grid: &Grid) -> Vec<usize> {
    let mut widths = Vec::from_iter(grid.columns.iter().map(|it| Cell::text(it).shown().width()));
    for (column, cell) in grid.rows.iter().flat_map(|row| row.iter().enumerate()) {
        widths.resize(widths.len().max(column + 1), 0);
        widths[column] = widths[column].max(cell.shown().width());
    }
    widths
}

fn bar(columns: f64) -> String {
    let eighths = (columns * 8.0).round() as usize;
    let part = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
    "█".repeat(eighths / 8) + part
}
