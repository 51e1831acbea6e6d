//! An answer as the one grid that a CSV file can hold, with nothing folded or rounded away.

use std::collections::BTreeSet;

use indexmap::IndexMap;

use super::best::{aim_text, all_ways};
use super::bins::{bins, in_view};
use super::fields::{all_cells, all_values};
use super::metrics::{Metric, metrics_of_up_to};
use super::sweeps::{SideBySide, axis_cells, axis_names, case_name};
use crate::command::View;
use crate::game::Analysis;
use crate::odds::{Interval, Odds, Study, Survey};
use crate::report::grid::{Cell, Grid};

/// How many values of one field get a column each, before the rest share one.
const MOST_VALUES: usize = 1_000;

pub(in crate::report) fn grid(analysis: &Analysis, view: Option<View>) -> Grid {
    let sides = analysis.sides();
    let mut grid = match (analysis, &sides[..]) {
        (Analysis::Survey(survey), _) => return survey_grid(survey),
        (_, [study]) if study.axes.is_empty() => values(&study.cells[0], view),
        _ if let Some(view) = view => each_value(&sides, view),
        (_, [before, after]) if before.axes.is_empty() => compared_values(before, after),
        _ => sweep(&sides),
    };
    drop_unused_caveats(&mut grid);
    grid
}

/// Some columns, and then those that say how each row was worked out.
fn with_method(columns: impl IntoIterator<Item: ToString>) -> Grid {
    let mut grid = Grid::with_columns(columns);
    grid.columns.extend(["method", "margin", "cut short by max"].map(str::to_owned));
    grid
}

/// The columns after `margin` are there only if they have something to say.
fn drop_unused_caveats(grid: &mut Grid) {
    let width = grid.columns.len();
    grid.rows.iter_mut().for_each(|row| row.resize(width, Cell::Empty));
    let last = grid.columns.iter().rposition(|name| name == "margin").unwrap_or(width);
    for at in (last + 1..width).rev() {
        if grid.rows.iter().all(|row| matches!(row[at], Cell::Empty)) {
            grid.columns.remove(at);
            grid.rows.iter_mut().for_each(|row| drop(row.remove(at)));
        }
    }
}

fn method_cells(margin: Option<f64>) -> [Cell; 2] {
    margin.map_or([Cell::text("exact"), Cell::Empty], |margin| {
        [Cell::text("sampled"), Cell::Chance(margin)]
    })
}

/// The cells for [`with_method`], where a row is about these odds. Its margin is 0 if it is exact.
fn worked_out(margin: f64, odds: &[&Odds]) -> [Cell; 3] {
    let [method, margin] = method_cells(Some(margin).filter(|margin| *margin > 0.0));
    let cut = odds.iter().filter_map(|odds| Some(odds.cut_short?.1)).reduce(f64::max);
    [method, margin, cut.map_or(Cell::Empty, Cell::Chance)]
}

/// What each way to play is worth, and the policy: each as a field, a value and any figure.
fn best_play(odds: &Odds) -> Vec<(String, String, Option<f64>)> {
    let Some(play) = &odds.play else { return Vec::new() };
    let ways = all_ways(play).into_iter().map(|(label, worth)| (aim_text(play), label, worth));
    ways.chain(play.policy_lines().map(|line| ("policy".to_owned(), line, None))).collect()
}

fn values(odds: &Odds, view: Option<View>) -> Grid {
    let running = view.filter(|view| *view == View::AtMost).unwrap_or(View::AtLeast);
    let mut grid = with_method(["field", "value", "chance", running.name()]);
    let mut add = |row: [Cell; 4], margin| {
        grid.rows.push(row.into_iter().chain(worked_out(margin, &[odds])).collect());
    };
    for field in &odds.fields {
        let bins = bins(&[field], usize::MAX);
        for (bin, total) in bins.iter().zip(in_view(&bins, 0, running)) {
            let (chance, total) = (bin.chances[0], total.map_or(Cell::Empty, Cell::Chance));
            let row = [Cell::text(&field.name), bin.label.clone(), Cell::Chance(chance), total];
            add(row, Interval::of_chance(chance, field.runs).margin());
        }
    }
    for (field, value, worth) in best_play(odds) {
        let worth = worth.map_or(Cell::Empty, Cell::Mean);
        add([Cell::Text(field), Cell::Text(value), worth, Cell::Empty], 0.0);
    }
    grid
}

/// A row for each value in each cell. A value with no order has its own chance in any view.
fn each_value(sides: &[&Study], view: View) -> Grid {
    let mut grid = with_method(["field", "case", "value", view.name()]);
    let mut add = |row: [Cell; 4], odds: &Odds| {
        let how = worked_out(odds.method.margin().unwrap_or(0.0), &[odds]);
        grid.rows.push(row.into_iter().chain(how).collect());
    };
    for SideBySide { name, labels, fields, odds } in SideBySide::of_everything(sides) {
        for ((label, field), odds) in labels.iter().zip(fields).zip(odds) {
            let bins = bins(&[field], usize::MAX);
            for (bin, chance) in bins.iter().zip(in_view(&bins, 0, view)) {
                let chance = Cell::Chance(chance.unwrap_or(bin.chances[0]));
                add([Cell::text(&name), Cell::text(label), bin.label.clone(), chance], odds);
            }
        }
    }
    for (study, cell, odds) in all_cells(sides) {
        for (field, value, worth) in best_play(odds) {
            let case = Cell::Text(case_name(sides, study, cell, None));
            let worth = worth.map_or(Cell::Empty, Cell::Mean);
            add([Cell::Text(field), case, Cell::Text(value), worth], odds);
        }
    }
    grid
}

fn compared_values(before: &Study, after: &Study) -> Grid {
    let mut grid = with_method(["field", "value", &before.ruleset, &after.ruleset, "change"]);
    let cells = [&before.cells[0], &after.cells[0]];
    let mut add = |field: &str, value: Cell, [from, to]: [Option<Interval>; 2]| {
        let figures = [from, to].map(|it| it.map_or(Cell::Empty, |it| Cell::Mean(it.figure)));
        let change = from.zip(to).map(|(from, to)| Cell::MeanChange(to.figure - from.figure));
        let margin = [from, to].into_iter().flatten().map(Interval::margin).fold(0.0, f64::hypot);
        let row = [Cell::text(field), value]
            .into_iter()
            .chain(figures)
            .chain([change.unwrap_or(Cell::Empty)]);
        grid.rows.push(row.chain(worked_out(margin, &cells)).collect());
    };
    for (old, new) in cells[0].fields.iter().zip(&cells[1].fields) {
        let rung = |value| old.ladder.as_ref().map(|it| it.rung(value));
        let values: BTreeSet<_> = all_values(&[old, new]).map(|(it, _)| (rung(it), it)).collect();
        for (_, value) in values {
            let chances = [old, new].map(|field| {
                (!field.values().is_empty())
                    .then(|| Interval::of_chance(field.chance(value), field.runs))
            });
            add(&old.name, Cell::value(value), chances);
        }
    }
    let mut ways = IndexMap::<_, [Option<Interval>; 2]>::new();
    for (side, study) in [before, after].into_iter().enumerate() {
        for (field, value, worth) in best_play(&study.cells[0]) {
            let field =
                if field == "policy" { format!("policy, {}", study.ruleset) } else { field };
            ways.entry((field, value)).or_default()[side] = worth.map(Interval::exactly);
        }
    }
    ways.into_iter().for_each(|((field, value), worths)| add(&field, Cell::Text(value), worths));
    grid
}

fn sweep(sides: &[&Study]) -> Grid {
    let (metrics, compared) = (metrics_of_up_to(MOST_VALUES, sides), sides.len() > 1);
    let means = || metrics.iter().filter(|metric| !metric.is_chance);
    let first = compared.then(|| "ruleset".to_owned()).into_iter().chain(axis_names(sides[0]));
    let mut grid = with_method(first.chain(metrics.iter().map(|metric| metric.label.clone())));
    let caveats = |it: &Metric| ["margin", "bound"].map(|of| format!("{of} of {}", it.label));
    grid.columns.extend(means().flat_map(caveats).chain(["policy".to_owned()]));
    for (study, cell, odds) in all_cells(sides) {
        let mut row = Vec::from_iter(compared.then(|| Cell::text(&study.ruleset)));
        row.extend(axis_cells(study, cell));
        row.extend(metrics.iter().map(|it| it.of(odds).map_or(Cell::Empty, Cell::Mean)));
        let mut how = worked_out(odds.method.margin().unwrap_or(0.0), &[odds]);
        if odds.is_exact() && means().any(|it| it.bound_in_full(odds).is_some()) {
            how[0] = Cell::text("bounded");
        }
        row.extend(how);
        for mean in means() {
            let margin = mean.interval(odds).map(Interval::margin).filter(|it| *it > 0.0);
            row.push(margin.map_or(Cell::Empty, Cell::Mean));
            row.push(mean.bound_in_full(odds).map_or(Cell::Empty, |it| Cell::text(it.in_words())));
        }
        let policy = odds.play.as_ref().map(|play| Vec::from_iter(play.policy_lines()).join("; "));
        row.extend(policy.map(Cell::Text));
        grid.rows.push(row);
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
        let (moved, field) = (Cell::Chance(shift.distance), Cell::text(&shift.base.name));
        add(&shift.line, moved, field, method_cells(shift.margin), Cell::Empty);
    }
    for (line, margin) in &survey.unchanged {
        add(line, Cell::Chance(0.0), Cell::Empty, method_cells(*margin), Cell::Empty);
    }
    for (line, why) in survey.one_sided.iter().chain(&survey.skipped) {
        add(line, Cell::Empty, Cell::Empty, [Cell::Empty, Cell::Empty], Cell::text(why));
    }
    grid
}
