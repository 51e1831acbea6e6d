//! An answer as the one grid that a CSV file can hold, with nothing folded or rounded away.

use std::collections::BTreeSet;

use super::best::{aim_text, all_ways};
use super::bins::{bins, viewed};
use super::measures::measures;
use super::sweeps::{Columns, axis_cells, axis_names};
use crate::command::View;
use crate::game::Analysis;
use crate::odds::{Odds, Study, Survey};
use crate::report::grid::{Cell, Grid};

pub(super) fn grid(analysis: &Analysis, view: Option<View>) -> Grid {
    let sides = analysis.sides();
    let mut grid = match (analysis, &sides[..]) {
        (Analysis::Survey(survey), _) => return survey_grid(survey),
        (_, [study]) if study.axes.is_empty() => values(&study.cells[0], view),
        _ if let Some(view) = view => each_value(&sides, view),
        (_, [before, after]) if before.axes.is_empty() => compared_values(before, after),
        _ => sweep(&sides),
    };
    grid.columns.extend(["method", "margin"].map(str::to_owned));
    grid
}

fn method_cells(margin: Option<f64>) -> [Cell; 2] {
    margin.map_or([Cell::text("exact"), Cell::Empty], |margin| {
        [Cell::text("sampled"), Cell::Chance(margin)]
    })
}

fn values(odds: &Odds, view: Option<View>) -> Grid {
    let running = view.filter(|view| *view == View::AtMost).unwrap_or(View::AtLeast);
    let mut grid = Grid::with_columns(["field", "value", "chance", running.name()]);
    for field in &odds.fields {
        let (bins, method) = (bins(&[field], usize::MAX), odds.method_of(field));
        for (bin, total) in bins.iter().zip(viewed(&bins, 0, running)) {
            let row = [
                Cell::text(&field.name),
                bin.label.clone(),
                Cell::Chance(bin.chances[0]),
                total.map_or(Cell::Empty, Cell::Chance),
            ];
            let own = method_cells(
                method.margin().map(|_| method.chance_interval(bin.chances[0]).margin()),
            );
            grid.rows.push(row.into_iter().chain(own).collect());
        }
    }
    if let Some(play) = &odds.play {
        let mut add = |field: &str, value, figure: Option<f64>| {
            let row = [
                Cell::text(field),
                Cell::Prose(value),
                figure.map_or(Cell::Empty, Cell::Mean),
                Cell::Empty,
            ];
            grid.rows.push(row.into_iter().chain(method_cells(None)).collect());
        };
        all_ways(play).into_iter().for_each(|(label, value)| add(&aim_text(play), label, value));
        play.policy_lines().for_each(|line| add("policy", line, None));
    }
    grid
}

/// A row for each value in each cell.
fn each_value(sides: &[&Study], view: View) -> Grid {
    let mut grid = Grid::with_columns(["field", "case", "value", view.name()]);
    for Columns { name, labels, fields, odds } in Columns::all(sides) {
        for ((label, field), odds) in labels.iter().zip(fields).zip(odds) {
            let bins = bins(&[field], usize::MAX);
            for (bin, chance) in bins.iter().zip(viewed(&bins, 0, view)) {
                let row = [
                    Cell::text(&name),
                    Cell::text(label),
                    bin.label.clone(),
                    chance.map_or(Cell::Empty, Cell::Chance),
                ];
                grid.rows.push(row.into_iter().chain(method_cells(odds.method.margin())).collect());
            }
        }
    }
    grid
}

fn compared_values(before: &Study, after: &Study) -> Grid {
    let mut grid =
        Grid::with_columns(["field", "value", &before.ruleset, &after.ruleset, "change"]);
    let cells = [&before.cells[0], &after.cells[0]];
    for (old, new) in cells[0].fields.iter().zip(&cells[1].fields) {
        let values: BTreeSet<_> = old
            .values()
            .iter()
            .chain(new.values())
            .map(|(value, _)| (old.ladder.as_ref().map(|it| it.rung(value)), value))
            .collect();
        for (_, value) in values {
            let (from, to) = (old.chance(value), new.chance(value));
            let row = [
                Cell::text(&old.name),
                Cell::value(value),
                Cell::Chance(from),
                Cell::Chance(to),
                Cell::ChanceChange(to - from),
            ];
            let margins = [(cells[0], from), (cells[1], to)]
                .map(|(odds, it)| odds.method.chance_interval(it).margin());
            let own =
                method_cells(Some(margins[0].hypot(margins[1])).filter(|margin| *margin > 0.0));
            grid.rows.push(row.into_iter().chain(own).collect());
        }
    }
    grid
}

fn sweep(sides: &[&Study]) -> Grid {
    let (measures, compared) = (measures(sides), sides.len() > 1);
    let first = compared.then(|| "ruleset".to_owned()).into_iter().chain(axis_names(sides[0]));
    let mut grid =
        Grid::with_columns(first.chain(measures.iter().map(|measure| measure.label.clone())));
    for study in sides {
        for (cell, odds) in study.cells.iter().enumerate() {
            let first = compared
                .then(|| Cell::text(&study.ruleset))
                .into_iter()
                .chain(axis_cells(study, cell));
            grid.rows.push(
                first
                    .chain(measures.iter().map(|measure| measure.cell(odds)))
                    .chain(method_cells(odds.method.margin()))
                    .collect(),
            );
        }
    }
    grid
}

fn survey_grid(survey: &Survey) -> Grid {
    let mut grid =
        Grid::with_columns(["line", "moved", "most in", "method", "margin", "not tried because"]);
    let mut add = |line: &String, moved, field, [method, margin]: [Cell; 2], why| {
        grid.rows.push(vec![Cell::text(line), moved, field, method, margin, why]);
    };
    for shift in &survey.shifts {
        add(
            &shift.line,
            Cell::Chance(shift.distance),
            Cell::text(&shift.base.name),
            method_cells(shift.margin),
            Cell::Empty,
        );
    }
    for (line, margin) in &survey.unchanged {
        add(line, Cell::Chance(0.0), Cell::Empty, method_cells(*margin), Cell::Empty);
    }
    for (line, why) in survey.one_sided.iter().chain(&survey.skipped) {
        add(line, Cell::Empty, Cell::Empty, [Cell::Empty, Cell::Empty], Cell::text(why));
    }
    grid
}
