//! The tables that a person reads.

use std::collections::BTreeSet;

use super::bins::bins;
use super::measures::{change_between, is_yes_or_no, measures, shown_fields, with_margin};
use crate::game::Analysis;
use crate::odds::{FieldOdds, Interval, Shift, Study, Survey};
use crate::report::grid::{Cell, Grid, percent};
use crate::world::Value;

const MOST_ROWS: usize = 36;
const MOST_SHIFTS: usize = 24;
const MOST_TABLES: usize = 40;

pub(super) fn tables(analysis: &Analysis) -> Vec<Grid> {
    let sides = analysis.sides();
    let mut tables = match (analysis, &sides[..]) {
        (Analysis::Survey(survey), _) => vec![shifts(survey, survey.shifts.iter())],
        (_, [first, ..]) if first.axes.is_empty() => distributions(&sides),
        (_, [study]) if study.axes.len() == 2 => grids(study),
        (_, [study]) => vec![sweep(study)],
        _ => compared_sweeps(&sides),
    };
    tables.retain(|table| !table.rows.is_empty());
    tables.truncate(MOST_TABLES);
    tables
}

/// The columns after the first: the chance, or each side's and the change.
fn chance_columns(first: &str, sides: &[&Study]) -> Grid {
    match sides {
        [before, after] => Grid::with_columns([first, &before.ruleset, &after.ruleset, "change"]),
        _ => Grid::with_columns([first, "chance"]),
    }
}

/// Each side's figure, and the change if there are two.
fn figure_row(
    label: Cell,
    figures: &[Option<Interval>],
    is_chance: bool,
    sides: &[&Study],
) -> Vec<Cell> {
    let cells = figures.iter().zip(sides).map(|(figure, study)| {
        figure.map_or(Cell::Empty, |figure| with_margin(figure, is_chance, &study.cells[0].method))
    });
    let change = match figures {
        [Some(before), Some(after)] => Some(change_between(*before, *after, is_chance)),
        _ => None,
    };
    [label].into_iter().chain(cells).chain(change).collect()
}

fn chance_row(label: Cell, chances: &[f64], sides: &[&Study]) -> Vec<Cell> {
    let interval =
        |(chance, study): (&f64, &&Study)| Some(study.cells[0].method.chance_interval(*chance));
    figure_row(label, &chances.iter().zip(sides).map(interval).collect::<Vec<_>>(), true, sides)
}

/// One table for all the fields that a single chance describes, and one for each of the rest.
fn distributions(sides: &[&Study]) -> Vec<Grid> {
    let mut tables = vec![chance_columns("", sides)];
    for position in shown_fields(sides).into_iter().take(5 * MOST_TABLES) {
        let fields: Vec<&FieldOdds> =
            sides.iter().map(|study| &study.cells[0].fields[position]).collect();
        let (name, first) = (&fields[0].name, fields[0].values().first().map(|(value, _)| value));
        let constant = first.filter(|first| {
            fields.iter().flat_map(|field| field.values()).all(|(value, _)| value == *first)
        });
        let (label, value) = match constant {
            _ if is_yes_or_no(&fields) => (name.clone(), &Value::Boolean(true)),
            Some(value) => (format!("{name} = {value}"), value),
            None => {
                tables.push(histogram(&fields, sides));
                continue;
            }
        };
        let chances: Vec<f64> = fields.iter().map(|field| field.chance(value)).collect();
        tables[0].rows.push(chance_row(Cell::Text(label), &chances, sides));
    }
    tables
}

fn histogram(fields: &[&FieldOdds], sides: &[&Study]) -> Grid {
    let mut table = chance_columns(&fields[0].name, sides);
    let bins = bins(fields, MOST_ROWS);
    table.rows =
        bins.iter().map(|bin| chance_row(bin.label.clone(), &bin.chances, sides)).collect();
    if fields.len() == 1 {
        let (numeric, method) = (bins.iter().any(|bin| bin.numeric), &sides[0].cells[0].method);
        table.columns.extend(numeric.then(|| "at least".to_owned()));
        let (tallest, mut at_least) =
            (bins.iter().map(|bin| bin.chances[0]).fold(0.0, f64::max), 0.0);
        for (row, bin) in table.rows.iter_mut().zip(&bins).rev() {
            at_least += if bin.numeric { bin.chances[0] } else { 0.0 };
            row.extend(numeric.then_some(if bin.numeric {
                with_margin(method.chance_interval(at_least), true, method)
            } else {
                Cell::Empty
            }));
            row.push(Cell::Bar(bin.chances[0] / tallest));
        }
    }
    let partial = if fields.iter().any(|field| field.absent() > 0.0) { ", if any" } else { "" };
    let mean = |(field, study): (&&FieldOdds, &&Study)| study.cells[0].method.mean_interval(field);
    let means: Vec<_> = fields.iter().zip(sides).map(mean).collect();
    let spreads: Vec<_> = fields.iter().map(|field| field.spread()).collect();
    let mut spread = vec![Cell::Text(format!("spread{partial}"))];
    spread.extend(spreads.iter().map(|figure| figure.map_or(Cell::Empty, Cell::Mean)));
    if let [Some(before), Some(after)] = spreads[..] {
        spread.push(Cell::MeanChange(after - before));
    }
    for mut row in [figure_row(Cell::Text(format!("mean{partial}")), &means, false, sides), spread]
    {
        row.resize(table.columns.len(), Cell::Empty);
        table.rows.extend(means.iter().any(Option::is_some).then_some(row));
    }
    table
}

pub(super) fn axis_names(study: &Study) -> impl Iterator<Item = String> {
    study.axes.iter().map(|axis| axis.name())
}

pub(super) fn axis_cells(study: &Study, cell: usize) -> impl Iterator<Item = Cell> {
    study.coordinates(cell).into_iter().map(Cell::value)
}

fn sweep(study: &Study) -> Grid {
    let measures = measures(&[study]);
    let mut table = Grid::with_columns(
        axis_names(study).chain(measures.iter().map(|measure| measure.label.clone())),
    );
    for (cell, odds) in study.cells.iter().enumerate() {
        table.rows.push(
            axis_cells(study, cell)
                .chain(measures.iter().map(|measure| measure.cell_with_margin(odds)))
                .collect(),
        );
    }
    table
}

fn grids(study: &Study) -> Vec<Grid> {
    let (down, across) = (&study.axes[0], &study.axes[1]);
    let grids = measures(&[study]).into_iter().map(|measure| {
        let mut table = Grid::with_columns(
            [down.name()].into_iter().chain(across.values.iter().map(Value::to_string)),
        );
        table.caption = Some(format!("{}, by {} across", measure.label, across.name()));
        for (value, cells) in down.values.iter().zip(study.cells.chunks(across.values.len())) {
            table.rows.push(
                [Cell::value(value)]
                    .into_iter()
                    .chain(cells.iter().map(|odds| measure.cell_with_margin(odds)))
                    .collect(),
            );
        }
        table
    });
    grids.collect()
}

fn compared_sweeps(sides: &[&Study]) -> Vec<Grid> {
    let (before, after) = (sides[0], sides[1]);
    let tables = measures(sides).into_iter().map(|measure| {
        let names = [&before.ruleset, &after.ruleset, "change"].map(str::to_owned);
        let mut table = Grid::with_columns(axis_names(before).chain(names));
        for (cell, (old, new)) in before.cells.iter().zip(&after.cells).enumerate() {
            let figures = [
                measure.cell_with_margin(old),
                measure.cell_with_margin(new),
                measure.change(old, new),
            ];
            table.rows.push(axis_cells(before, cell).chain(figures).collect());
        }
        Grid { caption: Some(measure.label), ..table }
    });
    tables.collect()
}

/// Where a survey has more changes than fit on a screen, the largest for each action.
pub(super) fn main_shifts(survey: &Survey) -> Option<Grid> {
    let mut seen = BTreeSet::new();
    let largest = survey.shifts.iter().filter(|shift| seen.insert(shift.action));
    (survey.shifts.len() > MOST_SHIFTS).then(|| shifts(survey, largest.take(MOST_SHIFTS / 2)))
}

fn shifts<'a>(survey: &Survey, chosen: impl Iterator<Item = &'a Shift>) -> Grid {
    let row = |shift: &Shift| {
        let (before, after) = summaries(shift);
        let caveat = match shift.margin {
            Some(_) if shift.is_noise => " (sampled, within noise)",
            Some(_) => " (sampled)",
            None => "",
        };
        let line = format!("{}{caveat}", shift.line);
        vec![
            Cell::Text(line),
            Cell::Chance(shift.distance),
            Cell::text(&shift.base.name),
            before,
            after,
        ]
    };
    let columns = ["line", "moved", "most in", &survey.base, &survey.other];
    Grid { rows: chosen.map(row).collect(), ..Grid::with_columns(columns) }
}

/// The field that moved most, in one figure for each side.
pub(crate) fn summaries(Shift { base, other, .. }: &Shift) -> (Cell, Cell) {
    let summary = |field: &FieldOdds| match field.mean() {
        _ if is_yes_or_no(&[base, other]) => Cell::Chance(field.chance(&Value::Boolean(true))),
        Some(mean) if field.absent() == 0.0 => Cell::Figures(format!("mean {mean:.2}")),
        _ => {
            let moved = |value: &Value| (base.chance(value) - other.chance(value)).abs();
            let values = base.values().iter().chain(other.values()).map(|(value, _)| value);
            let most = values.max_by(|one, two| moved(one).total_cmp(&moved(two)));
            most.map_or(Cell::Empty, |value| {
                Cell::Figures(format!("{value:.20} {}", percent(field.chance(value))))
            })
        }
    };
    (summary(base), summary(other))
}
