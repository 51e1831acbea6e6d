//! Grids for a sweep.

use std::collections::BTreeSet;

use unicode_width::UnicodeWidthStr;

use super::best::policy_grid;
use super::bins::{bins, intervals};
use super::fields::{all_cells, in_every_cell, is_yes_or_no};
use super::figures::{figure_cell, usual_range};
use super::layout::{Layout, MOST_GRIDS, MOST_ROWS, SCREEN, height};
use super::metrics::{Metric, metrics};
use crate::command::View;
use crate::odds::{FieldOdds, Odds, Study, Subject};
use crate::report::grid::{Cell, Grid};
use crate::world::Value;

const MOST_COLUMNS: usize = 60;
/// Between columns.
const GAP: usize = 2;

pub(in crate::report) fn axis_names(study: &Study) -> impl Iterator<Item = String> {
    study.axes.iter().map(|axis| axis.name.clone())
}

pub(super) fn axis_cells(study: &Study, cell: usize) -> impl Iterator<Item = Cell> {
    study.coordinates(cell).into_iter().map(Cell::value)
}

/// What tells one cell of one side from the rest, or one of several rolls in it.
pub(in crate::report) fn case_name(
    sides: &[&Study],
    study: &Study,
    cell: usize,
    roll: Option<String>,
) -> String {
    let at =
        axis_names(study).zip(study.coordinates(cell)).map(|(axis, it)| format!("{axis}={it}"));
    let side = (sides.len() > 1).then(|| study.ruleset.clone());
    side.into_iter().chain(roll).chain(at).collect::<Vec<_>>().join(", ")
}

/// `width` is that of a terminal, if they are for one.
pub(super) fn sweep_grids(sides: &[&Study], view: Option<View>, width: Option<usize>) -> Layout {
    let (study, mut metrics, mut layout) = (sides[0], metrics(sides), Layout::default());
    let is_one_grid = sides.len() == 1 && study.axes.len() == 1;
    metrics.retain(|metric| is_one_grid || !metric.is_spread());
    if let Some(view) = view {
        let mut all = SideBySide::all(sides);
        let in_full: BTreeSet<_> =
            all.iter().flat_map(|it| &it.fields).map(|it| &it.name).collect();
        metrics.retain(|it| it.source.as_ref().is_none_or(|name| !in_full.contains(name)));
        layout.left_out.extend(all.drain(all.len().min(MOST_GRIDS)..).map(|it| it.name));
        layout.grids.extend(all.iter().map(|it| matrix(it, view)));
    }
    let grid = |metric: &Metric| {
        if sides.len() == 1 { crossed(study, metric) } else { compared(sides, metric) }
    };
    let most = if is_one_grid { MOST_COLUMNS } else { MOST_GRIDS };
    let count = match (study.is_chosen || study.is_dice, is_one_grid, width) {
        (false, false, _) => fitting(&metrics, SCREEN, |it| height(&grid(it))),
        (false, true, Some(width)) => {
            let first = widest(&study.axes[0].name, study.axes[0].values.iter().map(Cell::value));
            let cells = |it: &Metric| {
                widest(&it.label, study.cells.iter().map(|odds| it.cell_with_margin(odds)))
            };
            fitting(&metrics, width.saturating_sub(first), |it| GAP + cells(it))
        }
        _ => fitting(&metrics, most, |_| 1),
    };
    layout.left_out.extend(metrics.drain(count..).filter_map(|metric| metric.source));
    layout.left_out.dedup();
    layout.is_summary = study.is_dice && view.is_none() || metrics.iter().any(Metric::is_others);
    match is_one_grid {
        true => layout.grids.extend((!metrics.is_empty()).then(|| listed(study, &metrics))),
        false => layout.grids.extend(metrics.iter().map(grid)),
    }
    layout.grids.extend(policy_grid(sides));
    layout
}

/// How many of the first metrics fit. A field has all of its own or none, and the first field has all.
fn fitting(metrics: &[Metric], room: usize, size: impl Fn(&Metric) -> usize) -> usize {
    let (mut count, mut used) = (0, 0);
    for field in metrics.chunk_by(|one, next| one.source == next.source) {
        used += field.iter().map(&size).sum::<usize>();
        if used > room && count > 0 {
            break;
        }
        count += field.len();
    }
    count
}

fn widest(heading: &str, cells: impl Iterator<Item = Cell>) -> usize {
    cells.map(|cell| cell.shown().width()).fold(heading.width(), usize::max)
}

/// A row for each cell.
fn listed(study: &Study, metrics: &[Metric]) -> Grid {
    let mut grid =
        Grid::with_columns(axis_names(study).chain(metrics.iter().map(|it| it.label.clone())));
    let roll = study.order.first().filter(|_| metrics.iter().any(Metric::is_spread));
    grid.columns.extend(roll.map(|_| "usually".to_owned()));
    for (cell, odds) in study.cells.iter().enumerate() {
        let figures = metrics.iter().map(|metric| metric.cell_with_margin(odds));
        let usually = roll.map(|at| usual_range(&odds.fields[*at]));
        grid.rows.push(axis_cells(study, cell).chain(figures).chain(usually).collect());
    }
    grid
}

/// One axis down, and the other across.
fn crossed(study: &Study, metric: &Metric) -> Grid {
    let (down, across) = (&study.axes[0], &study.axes[1]);
    let mut grid = Grid::with_columns([&down.name]);
    grid.columns.extend(across.values.iter().map(Value::to_string));
    grid.caption = Some(format!("{}, by {} across", metric.label, across.name));
    for (value, cells) in down.values.iter().zip(study.cells.chunks(across.values.len())) {
        let figures = cells.iter().map(|odds| metric.cell_with_margin(odds));
        grid.rows.push([Cell::value(value)].into_iter().chain(figures).collect());
    }
    grid
}

fn compared(sides: &[&Study], metric: &Metric) -> Grid {
    let (before, after) = (sides[0], sides[1]);
    let names = [&before.ruleset, &after.ruleset, "change"].map(str::to_owned);
    let mut grid = Grid::with_columns(axis_names(before).chain(names));
    for (cell, (old, new)) in before.cells.iter().zip(&after.cells).enumerate() {
        let figures = [old, new].map(|odds| metric.cell_with_margin(odds));
        let row = axis_cells(before, cell).chain(figures).chain([metric.change(old, new)]);
        grid.rows.push(row.collect());
    }
    Grid { caption: Some(metric.label.clone()), ..grid }
}

/// One field in each cell, or several rolls, to set side by side value for value.
#[derive(Default)]
pub(in crate::report) struct SideBySide<'a> {
    pub name: String,
    pub labels: Vec<String>,
    pub fields: Vec<&'a FieldOdds>,
    pub odds: Vec<&'a Odds>,
}

impl<'a> SideBySide<'a> {
    /// One for all the rolls, or else for each field that is more than true or false.
    pub fn all(sides: &[&'a Study]) -> Vec<Self> {
        let (rolls, others) = Self::rolls_and_others(sides);
        let is_wanted = |at: &usize| rolls.is_none() && !is_yes_or_no(&in_every_cell(sides, *at));
        let others: Vec<_> =
            others.into_iter().filter(is_wanted).map(|at| Self::of_field(sides, at)).collect();
        others.into_iter().chain(rolls).collect()
    }

    /// One for all the rolls, and one for each other field.
    pub fn of_everything(sides: &[&'a Study]) -> Vec<Self> {
        let (rolls, others) = Self::rolls_and_others(sides);
        rolls.into_iter().chain(others.into_iter().map(|at| Self::of_field(sides, at))).collect()
    }

    fn rolls_and_others(sides: &[&'a Study]) -> (Option<Self>, Vec<usize>) {
        let is_roll =
            |at: &usize| matches!(sides[0].cells[0].fields[*at].subject, Subject::Roll(..));
        let (rolls, others): (Vec<usize>, _) = sides[0].order.iter().partition(|at| is_roll(at));
        ((!rolls.is_empty()).then(|| Self::of(sides, "total", &rolls)), others)
    }

    fn of_field(sides: &[&'a Study], position: usize) -> Self {
        Self::of(sides, &sides[0].cells[0].fields[position].name, &[position])
    }

    fn of(sides: &[&'a Study], name: &str, positions: &[usize]) -> Self {
        let mut columns = Self { name: name.to_owned(), ..Self::default() };
        for (study, cell, odds) in all_cells(sides) {
            for field in positions.iter().map(|at| &odds.fields[*at]) {
                let roll = (positions.len() > 1).then(|| field.name.clone());
                columns.labels.push(case_name(sides, study, cell, roll));
                columns.fields.push(field);
                columns.odds.push(odds);
            }
        }
        columns
    }
}

/// A row for each value.
pub(super) fn matrix(columns: &SideBySide<'_>, view: View) -> Grid {
    let bins = bins(&columns.fields, MOST_ROWS);
    let view = view.of(&bins);
    let mut grid = Grid::with_columns([&columns.name].into_iter().chain(&columns.labels));
    grid.caption = (view != View::Exactly).then(|| view.name().to_owned());
    grid.rows = bins.iter().map(|bin| vec![bin.label.clone()]).collect();
    for column in 0..columns.fields.len() {
        let chances = intervals(&bins, &columns.fields, column, view);
        for (row, chance) in grid.rows.iter_mut().zip(chances) {
            // A blank is for what cannot happen, which no sample can tell.
            row.push(figure_cell(chance.filter(|it| it.high > 0.0), true));
        }
    }
    grid
}
