//! Grids for best play.

use super::fields::all_cells;
use super::metrics::{LONGEST_NAME, metrics};
use super::sweeps::{axis_cells, axis_names};
use super::values::{figure_columns, figure_row};
use crate::odds::{BestPlay, Study};
use crate::report::grid::{Cell, Grid};
use crate::report::words::shortened;

/// The label for what the few lines of advice are worth.
pub(in crate::report) const POLICY: &str = "the policy below";

const MOST_POLICIES: usize = 12;
const LONGEST_AIM: usize = 44;
const ENDLESS: &str = "may never end";

fn figure(play: &BestPlay, value: Option<f64>) -> Cell {
    value.map_or(Cell::Figures(ENDLESS.to_owned()), |value| Cell::figure(value, play.is_chance))
}

pub(in crate::report) fn aim_text(play: &BestPlay) -> String {
    format!("{}{}", if play.is_chance { "" } else { "mean " }, shortened(&play.aim, LONGEST_AIM))
}

/// Each way to play other than the best, with what it is worth.
fn rivals(play: &BestPlay) -> Vec<(String, Option<f64>)> {
    let fixed = play.asks.iter().flat_map(|ask| {
        ask.fixed.iter().map(|(answer, value)| {
            (format!("always {}={}", ask.name, shortened(answer, LONGEST_NAME)), *value)
        })
    });
    play.simplified.map(|value| (POLICY.to_owned(), value)).into_iter().chain(fixed).collect()
}

/// Best play, and then the other ways.
pub(in crate::report) fn all_ways(play: &BestPlay) -> Vec<(String, Option<f64>)> {
    [("best play".to_owned(), Some(play.value))].into_iter().chain(rivals(play)).collect()
}

/// For a question that is no sweep.
pub(super) fn best_grids(sides: &[&Study]) -> Vec<Grid> {
    let Some(play) = &sides[0].cells[0].play else { return Vec::new() };
    let mut grid = figure_columns("", &aim_text(play), sides);
    if sides.len() == 1 {
        grid.columns.push("best gains".to_owned());
        grid.rows.push(vec![Cell::text("best play"), figure(play, Some(play.value)), Cell::Empty]);
        for (label, value) in rivals(play) {
            let gain =
                value.map_or(Cell::Empty, |it| Cell::change(play.value - it, play.is_chance));
            grid.rows.push(vec![Cell::Text(label), figure(play, value), gain]);
        }
    } else {
        for metric in metrics(sides).iter().filter(|it| it.source.is_none()) {
            let figures: Vec<_> = sides.iter().map(|it| metric.interval(&it.cells[0])).collect();
            grid.rows.push(figure_row(Cell::text(&metric.label), &figures, metric.is_chance));
        }
    }
    [grid].into_iter().chain(policy_grid(sides)).collect()
}

/// The lines for each cell of each side, with what they are worth where no other grid says.
pub(super) fn policy_grid(sides: &[&Study]) -> Option<Grid> {
    let cells = all_cells(sides);
    let plays: Vec<_> =
        cells.filter_map(|(study, cell, odds)| Some((study, cell, odds.play.as_ref()?))).collect();
    if plays.len() > MOST_POLICIES {
        return None;
    }
    let first = (sides.len() > 1).then(String::new).into_iter().chain(axis_names(sides[0]));
    let tells_worth = plays.len() > 1 && plays.iter().any(|(.., play)| play.simplified.is_some());
    let mut grid = Grid::with_columns(first.chain(["policy".to_owned()]));
    grid.columns.extend(tells_worth.then(|| "worth".to_owned()));
    for (study, cell, play) in &plays {
        for (at, line) in play.policy_lines().enumerate() {
            let once = |cell: Cell| if at == 0 { cell } else { Cell::Empty };
            let side = (sides.len() > 1).then(|| Cell::text(&study.ruleset));
            let place = side.into_iter().chain(axis_cells(study, *cell)).map(once);
            let worth = tells_worth.then(|| once(figure(play, play.policy_value())));
            grid.rows.push(place.chain([Cell::Prose(line)]).chain(worth).collect());
        }
    }
    Some(grid).filter(|grid| !grid.rows.is_empty())
}
