//! An answer as the one table that a CSV file can hold, with nothing folded or rounded away.

use std::collections::BTreeSet;

use super::best::{aim_text, rivals};
use super::bins::{bins, viewed};
use super::measures::measures;
use super::sweeps::{Columns, axis_cells, axis_names};
use crate::command::View;
use crate::game::Analysis;
use crate::odds::{Odds, Study, Survey};
use crate::report::grid::{Cell, Grid};

pub(super) fn table(analysis: &Analysis, view: Option<View>) -> Grid {
    let sides = analysis.sides();
    let mut table = match (analysis, &sides[..]) {
        (Analysis::Survey(survey), _) => return lines(survey),
        (_, [study]) if study.axes.is_empty() => values(&study.cells[0], view),
        _ if let Some(view) = view => each_value(&sides, view),
        (_, [before, after]) if before.axes.is_empty() => compared_values(before, after),
        _ => sweep(&sides),
    };
    table.columns.extend(["method", "margin"].map(str::to_owned));
    table
}

fn labelled(margin: Option<f64>) -> [Cell; 2] {
    margin.map_or([Cell::text("exact"), Cell::Empty], |margin| {
        [Cell::text("sampled"), Cell::Chance(margin)]
    })
}

fn values(odds: &Odds, view: Option<View>) -> Grid {
    let running = view.filter(|view| *view == View::AtMost).unwrap_or(View::AtLeast);
    let mut table = Grid::with_columns(["field", "value", "chance", running.name()]);
    for field in &odds.fields {
        let (bins, method) = (bins(&[field], usize::MAX), odds.method_of(field));
        for (bin, total) in bins.iter().zip(viewed(&bins, 0, running)) {
            let row = [
                Cell::text(&field.name),
                bin.label.clone(),
                Cell::Chance(bin.chances[0]),
                total.map_or(Cell::Empty, Cell::Chance),
            ];
            let own =
                labelled(method.margin().map(|_| method.chance_interval(bin.chances[0]).margin()));
            table.rows.push(row.into_iter().chain(own).collect());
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
            table.rows.push(row.into_iter().chain(labelled(None)).collect());
        };
        for (label, value) in
            [("best play".to_owned(), Some(play.value))].into_iter().chain(rivals(play))
        {
            add(&aim_text(play), label, value);
        }
        play.asks.iter().for_each(|ask| {
            ask.lines.iter().for_each(|line| add("policy", format!("{}: {line}", ask.name), None))
        });
    }
    table
}

/// A row for each value in each cell.
fn each_value(sides: &[&Study], view: View) -> Grid {
    let mut table = Grid::with_columns(["field", "case", "value", view.name()]);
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
                table.rows.push(row.into_iter().chain(labelled(odds.method.margin())).collect());
            }
        }
    }
    table
}

fn compared_values(before: &Study, after: &Study) -> Grid {
    let mut table =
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
            let own = labelled(Some(margins[0].hypot(margins[1])).filter(|margin| *margin > 0.0));
            table.rows.push(row.into_iter().chain(own).collect());
        }
    }
    table
}

fn sweep(sides: &[&Study]) -> Grid {
    let (measures, compared) = (measures(sides), sides.len() > 1);
    let first = compared.then(|| "ruleset".to_owned()).into_iter().chain(axis_names(sides[0]));
    let mut table =
        Grid::with_columns(first.chain(measures.iter().map(|measure| measure.label.clone())));
    for study in sides {
        for (cell, odds) in study.cells.iter().enumerate() {
            let first = compared
                .then(|| Cell::text(&study.ruleset))
                .into_iter()
                .chain(axis_cells(study, cell));
            table.rows.push(
                first
                    .chain(measures.iter().map(|measure| measure.cell(odds)))
                    .chain(labelled(odds.method.margin()))
                    .collect(),
            );
        }
    }
    table
}

fn lines(survey: &Survey) -> Grid {
    let mut table =
        Grid::with_columns(["line", "moved", "most in", "method", "margin", "not tried because"]);
    let mut add = |line: &String, moved, field, [method, margin]: [Cell; 2], why| {
        table.rows.push(vec![Cell::text(line), moved, field, method, margin, why]);
    };
    for shift in &survey.shifts {
        add(
            &shift.line,
            Cell::Chance(shift.distance),
            Cell::text(&shift.base.name),
            labelled(shift.margin),
            Cell::Empty,
        );
    }
    for (line, margin) in &survey.unchanged {
        add(line, Cell::Chance(0.0), Cell::Empty, labelled(*margin), Cell::Empty);
    }
    for (line, why) in survey.one_sided.iter().chain(&survey.skipped) {
        add(line, Cell::Empty, Cell::Empty, [Cell::Empty, Cell::Empty], Cell::text(why));
    }
    table
}
