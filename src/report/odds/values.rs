//! Grids for one question, or for one under two rulesets.

use super::bins::{bins, in_view, intervals};
use super::fields::{all_values, if_any, in_order, is_number, is_yes_or_no, likeliest};
use super::figures::{change_between, figure_cell, usual_range};
use super::layout::{Layout, MOST_GRIDS, MOST_ROWS, height};
use super::metrics::LONGEST_NAME;
use super::sweeps::{SideBySide, matrix};
use crate::command::View;
use crate::odds::{FieldOdds, Interval, Study, Subject};
use crate::report::grid::{Cell, Grid};
use crate::report::words::shortened;
use crate::world::Value;

/// The numbers that `--show` may name, and still see every value of each.
const MOST_IN_FULL: usize = 3;
const MOST_WORDS: usize = 6;
const LEAST_ROWS: usize = 4;
/// The lines for whatever `--show` names.
const MOST_LINES: usize = 200;

/// `room` is in lines.
pub(super) fn value_grids(sides: &[&Study], view: Option<View>, room: usize) -> Layout {
    let study = sides[0];
    if study.cells[0].about(&Subject::highest()).is_some() && study.is_dice && study.order.len() > 1
    {
        return Layout { grids: contest(sides, view), ..Layout::default() };
    }
    let whole = in_full(sides, view);
    let grids = &whole.grids;
    let is_short = match study.is_chosen {
        true => grids.len() <= 1 + MOST_IN_FULL,
        false => {
            grids.iter().map(height).sum::<usize>() <= room
                || study.order.len() <= 2 && grids.len() <= 2 && study.cells[0].play.is_none()
        }
    };
    match is_short || view.is_some() {
        true => whole,
        false => in_brief(sides, if study.is_chosen { MOST_LINES } else { room }),
    }
}

/// The columns after the first: one figure, or each side's and the change.
pub(super) fn figure_columns(first: &str, only: &str, sides: &[&Study]) -> Grid {
    match sides {
        [before, after] => Grid::with_columns([first, &before.ruleset, &after.ruleset, "change"]),
        _ => Grid::with_columns([first, only]),
    }
}

/// Each side's figure, and the change if there are two.
pub(super) fn figure_row(label: Cell, figures: &[Option<Interval>], is_chance: bool) -> Vec<Cell> {
    let cells = figures.iter().map(|it| figure_cell(*it, is_chance));
    let change = (figures.len() > 1).then(|| match figures {
        [Some(before), Some(after)] => change_between(*before, *after, is_chance),
        _ => Cell::Empty,
    });
    [label].into_iter().chain(cells).chain(change).collect()
}

fn chance_row(label: String, fields: &[&FieldOdds], counts: impl Fn(&Value) -> bool) -> Vec<Cell> {
    let chances: Vec<_> = fields.iter().map(|field| field.chance_interval(&counts)).collect();
    figure_row(Cell::Text(label), &chances, true)
}

fn value_row(fields: &[&FieldOdds], value: &Value, sides: &[&Study]) -> Vec<Cell> {
    let label = match (&fields[0].subject, &sides[0].filter) {
        (Subject::Holds, Some(filter)) => format!("if {}", shortened(filter, LONGEST_NAME)),
        _ if is_yes_or_no(fields) => fields[0].name.clone(),
        _ => format!("{} = {value}", fields[0].name),
    };
    chance_row(label, fields, |it| it == value)
}

/// The row for a field that a single chance describes.
fn sole_row(fields: &[&FieldOdds], sides: &[&Study]) -> Option<Vec<Cell>> {
    if is_yes_or_no(fields) {
        return Some(value_row(fields, &Value::Boolean(true), sides));
    }
    let mut values = all_values(fields).map(|(value, _)| value);
    let first = values.next()?;
    values.all(|value| value == first).then(|| value_row(fields, first, sides))
}

/// A mean or a spread, if any side has one.
fn average_row(
    label: &str,
    average: fn(&FieldOdds) -> Option<Interval>,
    fields: &[&FieldOdds],
) -> Option<Vec<Cell>> {
    let averages: Vec<_> = fields.iter().map(|field| average(field)).collect();
    let label = Cell::Text(format!("{label}{}", if_any(fields)));
    averages.iter().any(Option::is_some).then(|| figure_row(label, &averages, false))
}

/// One grid for all the fields that a single chance describes, and one for each of the rest.
fn in_full(sides: &[&Study], view: Option<View>) -> Layout {
    let (mut grids, mut left_out) = (vec![figure_columns("", "chance", sides)], Vec::new());
    for fields in in_order(sides) {
        match sole_row(&fields, sides) {
            Some(row) if grids[0].rows.len() < MOST_LINES => grids[0].rows.push(row),
            None if grids.len() < MOST_GRIDS => grids.push(histogram(&fields, sides, view)),
            _ => left_out.push(fields[0].name.clone()),
        }
    }
    Layout { grids, left_out, is_summary: false }
}

/// A line for each number and each likely word, for as many fields as there is room for.
fn in_brief(sides: &[&Study], room: usize) -> Layout {
    let mut chances = figure_columns("", "chance", sides);
    let mut means = figure_columns("", "mean", sides);
    let extras = if sides.len() == 1 { 2 } else { 0 };
    means.columns.extend(["spread", "usually"].map(str::to_owned).into_iter().take(extras));
    let (mut left_out, mut first_number, mut has_others) = (Vec::new(), None, false);
    for fields in in_order(sides) {
        let name = &fields[0].name;
        if chances.rows.len() + means.rows.len() >= room.saturating_sub(4).max(LEAST_ROWS) {
            left_out.push(name.clone());
        } else if let Some(row) = sole_row(&fields, sides) {
            chances.rows.push(row);
        } else if is_number(&fields) {
            let label = format!("{}{name}", if sides.len() > 1 { "mean " } else { "" });
            let extra = [figure_cell(fields[0].spread_interval(), false), usual_range(fields[0])];
            let row = average_row(&label, FieldOdds::mean_interval, &fields).into_iter().flatten();
            means.rows.push(row.chain(extra.into_iter().take(extras)).collect());
            first_number.get_or_insert(fields);
        } else {
            let (named, others) = likeliest(&fields, MOST_WORDS);
            chances.rows.extend(named.iter().map(|it| value_row(&fields, it, sides)));
            if others > 0 {
                let label = format!("{name}, {others} others");
                chances.rows.push(chance_row(label, &fields, |it| !named.contains(&it)));
                has_others = true;
            }
        }
    }
    let other_means = if means.rows.len() > 1 { height(&means) - 1 } else { 0 };
    let left = room.saturating_sub(height(&chances) + other_means);
    let whole = first_number.map(|fields| histogram(&fields, sides, None));
    let whole = whole.filter(|it| height(it) <= left && !sides[0].is_chosen);
    means.rows.drain(..usize::from(whole.is_some()));
    let is_summary = has_others || !means.rows.is_empty();
    Layout { grids: [chances, means].into_iter().chain(whole).collect(), left_out, is_summary }
}

fn histogram(fields: &[&FieldOdds], sides: &[&Study], view: Option<View>) -> Grid {
    let bins = bins(fields, MOST_ROWS);
    let (view, is_alone) = (view.unwrap_or(View::Exactly).of(&bins), sides.len() == 1);
    let main_view = if is_alone { View::Exactly } else { view };
    let main: Vec<_> = (0..sides.len()).map(|at| intervals(&bins, fields, at, main_view)).collect();
    let title = match main_view {
        View::Exactly => fields[0].name.clone(),
        _ => format!("{}, {}", fields[0].name, view.name()),
    };
    let mut grid = figure_columns(&title, "chance", sides);
    for (at, bin) in bins.iter().enumerate() {
        let chances: Vec<_> = main.iter().map(|side| side[at]).collect();
        grid.rows.push(figure_row(bin.label.clone(), &chances, true));
    }
    if is_alone {
        let running = if view == View::Exactly { View::AtLeast.of(&bins) } else { view };
        let (totals, bars) = (in_view(&bins, 0, running), in_view(&bins, 0, view));
        let tallest = bars.iter().flatten().copied().fold(0.0, f64::max);
        grid.columns.extend((running != View::Exactly).then(|| running.name().to_owned()));
        for ((row, total), bar) in grid.rows.iter_mut().zip(totals).zip(bars) {
            let total = figure_cell(total.map(|it| Interval::of_chance(it, fields[0].runs)), true);
            row.extend((running != View::Exactly).then_some(total));
            row.push(Cell::Bar(bar.unwrap_or(0.0) / tallest));
        }
    }
    let mean = average_row("mean", FieldOdds::mean_interval, fields);
    let spread = average_row("spread", FieldOdds::spread_interval, fields);
    for mut row in mean.into_iter().chain(spread) {
        row.resize(grid.columns.len(), Cell::Empty);
        grid.rows.push(row);
    }
    grid
}

/// Several rolls: the chance of each value, and then which is highest.
fn contest(sides: &[&Study], view: Option<View>) -> Vec<Grid> {
    let of_side = |study: &&Study| {
        let odds = &study.cells[0];
        let highest = odds.about(&Subject::highest());
        let chance = |name: &str| {
            let chance = highest.and_then(|it| it.chance_interval(|it| *it == Value::text(name)));
            figure_cell(chance, true)
        };
        let side = if sides.len() > 1 { study.ruleset.as_str() } else { "" };
        let mut grid = Grid::with_columns([side, "highest", "mean", "spread", "usually"]);
        for roll in odds.fields.iter().filter(|field| matches!(field.subject, Subject::Roll(..))) {
            grid.rows.push(vec![
                Cell::text(&roll.name),
                chance(&roll.name),
                figure_cell(roll.mean_interval(), false),
                figure_cell(roll.spread_interval(), false),
                usual_range(roll),
            ]);
        }
        let tie = [Cell::text("tie"), chance("tie"), Cell::Empty, Cell::Empty, Cell::Empty];
        grid.rows.push(tie.into());
        grid
    };
    let values =
        SideBySide::all(sides).into_iter().map(|it| matrix(&it, view.unwrap_or(View::Exactly)));
    values.take(1).chain(sides.iter().map(of_side)).collect()
}
