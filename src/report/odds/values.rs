//! Grids for one question, or for one under two rulesets.

use super::bins::{bins, viewed};
use super::layout::{Layout, MOST_GRIDS, MOST_ROWS, height};
use super::measures::{
    change_between, if_any, in_every_cell, is_number, is_yes_or_no, likeliest, with_margin,
};
use super::sweeps::{Columns, matrix};
use crate::command::View;
use crate::odds::{FieldOdds, Interval, Study, Subject};
use crate::report::grid::{Cell, Grid};
use crate::world::Value;

/// The numbers that `--show` may name, and still see every value of each.
const MOST_IN_FULL: usize = 3;
const MOST_WORDS: usize = 6;
const LEAST_ROWS: usize = 4;
/// The chance that lies beyond what is usual, at each end.
const UNUSUAL: f64 = 0.05;

/// `room` is in lines.
pub(super) fn value_grids(sides: &[&Study], view: Option<View>, room: usize) -> Layout {
    let study = sides[0];
    if study.cells[0].about(&Subject::highest()).is_some() && study.is_dice && study.order.len() > 1
    {
        return Layout { grids: contest(sides, view), ..Layout::default() };
    }
    let grids = in_full(sides, view);
    let is_short = match study.is_chosen {
        true => grids.len() <= 1 + MOST_IN_FULL,
        false => {
            grids.iter().map(height).sum::<usize>() <= room
                || study.order.len() <= 2 && grids.len() <= 2 && study.cells[0].play.is_none()
        }
    };
    match is_short || view.is_some() {
        true => Layout { grids, ..Layout::default() },
        false => in_brief(sides, if study.is_chosen { 5 * MOST_GRIDS } else { room }),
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
pub(super) fn figure_row(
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

/// `chance` is given the position of a side.
fn chance_row(
    label: Cell,
    fields: &[&FieldOdds],
    sides: &[&Study],
    chance: impl Fn(usize) -> Option<f64>,
) -> Vec<Cell> {
    let interval = |side: usize| {
        let chance = chance(side).filter(|_| !fields[side].values().is_empty())?;
        Some(sides[side].cells[0].method_of(fields[side]).chance_interval(chance))
    };
    figure_row(label, &(0..sides.len()).map(interval).collect::<Vec<_>>(), true, sides)
}

fn value_row(fields: &[&FieldOdds], value: &Value, sides: &[&Study]) -> Vec<Cell> {
    let label = match (&fields[0].subject, &sides[0].filter) {
        (Subject::Holds, Some(filter)) => format!("if {filter:.50}"),
        _ if is_yes_or_no(fields) => fields[0].name.clone(),
        _ => format!("{} = {value}", fields[0].name),
    };
    chance_row(Cell::Text(label), fields, sides, |side| Some(fields[side].chance(value)))
}

/// The row for a field that a single chance describes.
fn sole_row(fields: &[&FieldOdds], sides: &[&Study]) -> Option<Vec<Cell>> {
    match likeliest(fields, 2)[..] {
        _ if is_yes_or_no(fields) => Some(value_row(fields, &Value::Boolean(true), sides)),
        [only] => Some(value_row(fields, only, sides)),
        _ => None,
    }
}

fn mean_row(label: String, fields: &[&FieldOdds], sides: &[&Study]) -> Option<Vec<Cell>> {
    let mean = |(field, study): (&&FieldOdds, &&Study)| study.cells[0].method.mean_interval(field);
    let means: Vec<_> = fields.iter().zip(sides).map(mean).collect();
    means
        .iter()
        .any(Option::is_some)
        .then(|| figure_row(Cell::Text(label + if_any(fields)), &means, false, sides))
}

/// One grid for all the fields that a single chance describes, and one for each of the rest.
fn in_full(sides: &[&Study], view: Option<View>) -> Vec<Grid> {
    let mut grids = vec![figure_columns("", "chance", sides)];
    for fields in sides[0].order.iter().take(5 * MOST_GRIDS).map(|at| in_every_cell(sides, *at)) {
        match sole_row(&fields, sides) {
            Some(row) => grids[0].rows.push(row),
            None => grids.push(histogram(&fields, sides, view)),
        }
    }
    grids
}

/// A line for each number and each likely word, for as many fields as there is room for.
fn in_brief(sides: &[&Study], room: usize) -> Layout {
    let (mut chances, mut means) =
        (figure_columns("", "chance", sides), figure_columns("", "mean", sides));
    means
        .columns
        .extend(["spread", "usually"].map(str::to_owned).into_iter().filter(|_| sides.len() == 1));
    let (mut left_out, mut first_number) = (Vec::new(), None);
    for fields in sides[0].order.iter().map(|at| in_every_cell(sides, *at)) {
        if chances.rows.len() + means.rows.len() >= room.saturating_sub(4).max(LEAST_ROWS) {
            left_out.push(fields[0].name.clone());
        } else if let Some(row) = sole_row(&fields, sides) {
            chances.rows.push(row);
        } else if is_number(&fields) {
            let label = format!("{}{}", if sides.len() > 1 { "mean " } else { "" }, fields[0].name);
            let extra =
                [fields[0].spread().map_or(Cell::Empty, Cell::Mean), usual_range(fields[0])];
            let row = mean_row(label, &fields, sides).into_iter().flatten();
            means.rows.push(row.chain(extra.into_iter().filter(|_| sides.len() == 1)).collect());
            first_number.get_or_insert(fields);
        } else {
            chances.rows.extend(
                likeliest(&fields, MOST_WORDS).into_iter().map(|it| value_row(&fields, it, sides)),
            );
        }
    }
    let left = room.saturating_sub(
        height(&chances) + if means.rows.len() > 1 { height(&means) - 1 } else { 0 },
    );
    let whole = first_number
        .map(|fields| histogram(&fields, sides, None))
        .filter(|it| height(it) <= left && !sides[0].is_chosen);
    means.rows.drain(..usize::from(whole.is_some()));
    let is_summary = !means.rows.is_empty();
    Layout { grids: [chances, means].into_iter().chain(whole).collect(), left_out, is_summary }
}

/// Where the value lies nine times in ten.
pub(super) fn usual_range(field: &FieldOdds) -> Cell {
    let numbers = || field.values().iter().filter(|(value, _)| value.as_number().is_some());
    let tail = UNUSUAL * numbers().map(|(_, chance)| chance).sum::<f64>() * (1.0 + 1e-9);
    let past_tail = |values: &mut dyn Iterator<Item = &(Value, f64)>| {
        let mut sum = 0.0;
        values
            .filter(|(_, chance)| {
                sum += chance;
                sum > tail
            })
            .map(|(value, _)| value.clone())
            .next()
    };
    match past_tail(&mut numbers()).zip(past_tail(&mut numbers().rev())) {
        Some((low, high)) if low == high => Cell::value(&low),
        Some((low, high)) => Cell::Figures(format!("{low} to {high}")),
        None => Cell::Empty,
    }
}

fn histogram(fields: &[&FieldOdds], sides: &[&Study], view: Option<View>) -> Grid {
    let bins = bins(fields, MOST_ROWS);
    let (view, is_alone) = (view.unwrap_or(View::Exactly).of(&bins), sides.len() == 1);
    let main: Vec<_> = (0..sides.len())
        .map(|side| viewed(&bins, side, if is_alone { View::Exactly } else { view }))
        .collect();
    let title = if is_alone || view == View::Exactly {
        fields[0].name.clone()
    } else {
        format!("{}, {}", fields[0].name, view.name())
    };
    let mut grid = figure_columns(&title, "chance", sides);
    grid.rows = (bins.iter().enumerate())
        .map(|(at, bin)| chance_row(bin.label.clone(), fields, sides, |side| main[side][at]))
        .collect();
    if is_alone {
        let (running, method) = (
            if view == View::Exactly { View::AtLeast.of(&bins) } else { view },
            &sides[0].cells[0].method,
        );
        let (totals, bars) = (viewed(&bins, 0, running), viewed(&bins, 0, view));
        let tallest = bars.iter().flatten().copied().fold(0.0, f64::max);
        grid.columns.extend((running != View::Exactly).then(|| running.name().to_owned()));
        for ((row, total), bar) in grid.rows.iter_mut().zip(totals).zip(bars) {
            let total = total
                .map_or(Cell::Empty, |it| with_margin(method.chance_interval(it), true, method));
            row.extend((running != View::Exactly).then_some(total));
            row.push(Cell::Bar(bar.unwrap_or(0.0) / tallest));
        }
    }
    let spreads: Vec<_> = fields.iter().map(|field| field.spread()).collect();
    let mut spread = vec![Cell::Text(format!("spread{}", if_any(fields)))];
    spread.extend(spreads.iter().map(|figure| figure.map_or(Cell::Empty, Cell::Mean)));
    if let [Some(before), Some(after)] = spreads[..] {
        spread.push(Cell::MeanChange(after - before));
    }
    for mut row in mean_row("mean".to_owned(), fields, sides)
        .into_iter()
        .flat_map(|mean| [mean, spread.clone()])
    {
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
            highest.map_or(Cell::Empty, |it| {
                with_margin(
                    odds.method.chance_interval(it.chance(&Value::text(name))),
                    true,
                    &odds.method,
                )
            })
        };
        let mut grid = Grid::with_columns([
            if sides.len() > 1 { study.ruleset.as_str() } else { "" },
            "highest",
            "mean",
            "spread",
            "usually",
        ]);
        for roll in odds.fields.iter().filter(|field| matches!(field.subject, Subject::Roll(..))) {
            let mean = odds
                .method
                .mean_interval(roll)
                .map_or(Cell::Empty, |it| with_margin(it, false, &odds.method));
            grid.rows.push(vec![
                Cell::text(&roll.name),
                chance(&roll.name),
                mean,
                roll.spread().map_or(Cell::Empty, Cell::Mean),
                usual_range(roll),
            ]);
        }
        grid.rows.push(vec![
            Cell::text("tie"),
            chance("tie"),
            Cell::Empty,
            Cell::Empty,
            Cell::Empty,
        ]);
        grid
    };
    let values =
        Columns::all(sides).into_iter().map(|it| matrix(&it, view.unwrap_or(View::Exactly)));
    values.take(1).chain(sides.iter().map(of_side)).collect()
}
