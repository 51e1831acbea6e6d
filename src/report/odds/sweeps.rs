//! Grids for a sweep.

use super::best::policy_grid;
use super::bins::{bins, viewed};
use super::layout::{Layout, MOST_GRIDS, MOST_ROWS, SCREEN, height};
use super::measures::{Measure, in_every_cell, is_yes_or_no, measures, with_margin};
use super::values::usual_range;
use crate::command::View;
use crate::odds::{FieldOdds, Odds, Study, Subject};
use crate::report::grid::{Cell, Grid};
use crate::world::Value;

/// What the columns of figures may take, where the line has not said what to show.
const WIDTH: usize = 70;
const LEAST_WIDTH: usize = 8;
const MOST_COLUMNS: usize = 60;

pub(super) fn axis_names(study: &Study) -> impl Iterator<Item = String> {
    study.axes.iter().map(|axis| axis.name.clone())
}

pub(super) fn axis_cells(study: &Study, cell: usize) -> impl Iterator<Item = Cell> {
    study.coordinates(cell).into_iter().map(Cell::value)
}

pub(super) fn sweep_grids(sides: &[&Study], view: Option<View>) -> Layout {
    let study = sides[0];
    let columns = view.map(|_| Columns::all(sides)).unwrap_or_default();
    if let Some(view) = view.filter(|_| !columns.is_empty()) {
        let grids = columns.iter().take(MOST_GRIDS).map(|it| matrix(it, view));
        return Layout { grids: grids.collect(), ..Layout::default() };
    }
    let mut measures = measures(sides);
    let is_one_grid = sides.len() == 1 && study.axes.len() == 1;
    let grid = |measure: &Measure| {
        if sides.len() == 1 { crossed(study, measure) } else { compared(sides, measure) }
    };
    measures.retain(|measure| is_one_grid || !measure.is_spread());
    let mut left =
        if is_one_grid { WIDTH.saturating_sub(study.axes[0].name.len()) } else { SCREEN };
    let fits = |measure: &&Measure| {
        let width = || {
            study
                .cells
                .iter()
                .map(|odds| measure.cell_with_margin(odds).shown().len())
                .fold(measure.label.len().max(LEAST_WIDTH), usize::max)
        };
        let needed = if is_one_grid { width() + 2 } else { height(&grid(measure)) };
        left.checked_sub(needed).map(|rest| left = rest).is_some()
    };
    let count = if study.is_chosen || study.is_dice {
        MOST_COLUMNS
    } else {
        measures.iter().take_while(fits).count().max(1)
    };
    let rest = measures.split_off(count.min(measures.len()));
    let mut left_out: Vec<String> = rest.into_iter().filter_map(|measure| measure.source).collect();
    left_out.dedup();
    let mut grids = if is_one_grid {
        vec![listed(study, &measures)]
    } else {
        measures.iter().map(grid).collect()
    };
    grids.extend(policy_grid(sides));
    Layout { grids, left_out, is_summary: study.is_dice }
}

/// A row for each cell.
fn listed(study: &Study, measures: &[Measure]) -> Grid {
    let mut grid =
        Grid::with_columns(axis_names(study).chain(measures.iter().map(|it| it.label.clone())));
    let roll = study.order.first().filter(|_| measures.iter().any(Measure::is_spread));
    grid.columns.extend(roll.map(|_| "usually".to_owned()));
    for (cell, odds) in study.cells.iter().enumerate() {
        let figures = measures.iter().map(|measure| measure.cell_with_margin(odds));
        grid.rows.push(
            axis_cells(study, cell)
                .chain(figures)
                .chain(roll.map(|at| usual_range(&odds.fields[*at])))
                .collect(),
        );
    }
    grid
}

/// One axis down, and the other across.
fn crossed(study: &Study, measure: &Measure) -> Grid {
    let (down, across) = (&study.axes[0], &study.axes[1]);
    let mut grid = Grid::with_columns(
        [down.name.clone()].into_iter().chain(across.values.iter().map(Value::to_string)),
    );
    grid.caption = Some(format!("{}, by {} across", measure.label, across.name));
    for (value, cells) in down.values.iter().zip(study.cells.chunks(across.values.len())) {
        let figures = cells.iter().map(|odds| measure.cell_with_margin(odds));
        grid.rows.push([Cell::value(value)].into_iter().chain(figures).collect());
    }
    grid
}

fn compared(sides: &[&Study], measure: &Measure) -> Grid {
    let (before, after) = (sides[0], sides[1]);
    let names = [&before.ruleset, &after.ruleset, "change"].map(str::to_owned);
    let mut grid = Grid::with_columns(axis_names(before).chain(names));
    for (cell, (old, new)) in before.cells.iter().zip(&after.cells).enumerate() {
        let figures = [
            measure.cell_with_margin(old),
            measure.cell_with_margin(new),
            measure.change(old, new),
        ];
        grid.rows.push(axis_cells(before, cell).chain(figures).collect());
    }
    Grid { caption: Some(measure.label.clone()), ..grid }
}

/// One field in each cell, or several rolls, to set side by side value for value.
pub(super) struct Columns<'a> {
    pub name: String,
    pub labels: Vec<String>,
    pub fields: Vec<&'a FieldOdds>,
    pub odds: Vec<&'a Odds>,
}

impl<'a> Columns<'a> {
    /// One for all the rolls, or else for each field that is more than true or false.
    pub fn all(sides: &[&'a Study]) -> Vec<Self> {
        let is_roll =
            |at: &usize| matches!(sides[0].cells[0].fields[*at].subject, Subject::Roll(..));
        let (rolls, others): (Vec<usize>, Vec<usize>) =
            sides[0].order.iter().partition(|at| is_roll(at));
        let others = others
            .into_iter()
            .filter(|at| rolls.is_empty() && !is_yes_or_no(&in_every_cell(sides, *at)));
        let others = others.map(|at| Self::of(sides, &sides[0].cells[0].fields[at].name, &[at]));
        others.chain((!rolls.is_empty()).then(|| Self::of(sides, "total", &rolls))).collect()
    }

    fn of(sides: &[&'a Study], name: &str, positions: &[usize]) -> Self {
        let mut columns = Self {
            name: name.to_owned(),
            labels: Vec::new(),
            fields: Vec::new(),
            odds: Vec::new(),
        };
        for study in sides {
            for (cell, odds) in study.cells.iter().enumerate() {
                for field in positions.iter().map(|at| &odds.fields[*at]) {
                    let at = study
                        .axes
                        .iter()
                        .zip(study.coordinates(cell))
                        .map(|(axis, value)| format!("{}={value}", axis.name));
                    let own = [
                        (sides.len() > 1).then(|| study.ruleset.clone()),
                        (positions.len() > 1).then(|| field.name.clone()),
                    ];
                    columns
                        .labels
                        .push(own.into_iter().flatten().chain(at).collect::<Vec<_>>().join(", "));
                    columns.fields.push(field);
                    columns.odds.push(odds);
                }
            }
        }
        columns
    }
}

/// A row for each value.
pub(super) fn matrix(columns: &Columns<'_>, view: View) -> Grid {
    let bins = bins(&columns.fields, MOST_ROWS);
    let view = view.of(&bins);
    let mut grid = Grid::with_columns([&columns.name].into_iter().chain(&columns.labels));
    grid.caption = (view != View::Exactly).then(|| view.name().to_owned());
    grid.rows = bins.iter().map(|bin| vec![bin.label.clone()]).collect();
    for (column, odds) in columns.odds.iter().enumerate() {
        for (row, chance) in grid.rows.iter_mut().zip(viewed(&bins, column, view)) {
            row.push(match chance {
                Some(chance) if chance > 0.0 => {
                    with_margin(odds.method.chance_interval(chance), true, &odds.method)
                }
                _ => Cell::Empty,
            });
        }
    }
    grid
}
