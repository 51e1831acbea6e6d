//! A figure as a cell, with its margin if it was sampled, and its direction if it is only a bound.

use crate::odds::{Bound, FieldOdds, Interval};
use crate::report::grid::Cell;

/// The chance that lies beyond what is usual, at each end.
const UNUSUAL: f64 = 0.05;

impl Bound {
    pub(super) fn in_words(self) -> &'static str {
        match self {
            Self::AtLeast => "at least",
            Self::AtMost => "at most",
            Self::Unknown => "unknown",
        }
    }

    /// It rounds outwards, so that it stays true.
    fn cell(self, figure: f64, cell: impl Fn(f64) -> String) -> Cell {
        Cell::Figures(match self {
            Self::AtLeast => format!("at least {}", cell((figure * 100.0 + 1e-6).floor() / 100.0)),
            Self::AtMost => format!("at most {}", cell((figure * 100.0 - 1e-6).ceil() / 100.0)),
            Self::Unknown => self.in_words().to_owned(),
        })
    }
}

pub(super) fn figure_cell(interval: Option<Interval>, is_chance: bool) -> Cell {
    let Some(interval) = interval else { return Cell::Empty };
    let plain = if is_chance { Cell::Chance } else { Cell::Mean };
    let figure = match interval.bound {
        Some(bound) => bound.cell(interval.figure, |it| plain(it).shown()),
        None => plain(interval.figure),
    };
    let last_digit = if is_chance { 1e-4 } else { 0.01 };
    match interval.margin() {
        0.0 => figure,
        margin => {
            Cell::Figures(format!("{} ±{}", figure.shown(), plain(margin.max(last_digit)).shown()))
        }
    }
}

pub(super) fn change_between(before: Interval, after: Interval, is_chance: bool) -> Cell {
    let difference = after.figure - before.figure;
    let bound = match (before.bound, after.bound) {
        (None, bound) => bound,
        (Some(Bound::AtMost), None | Some(Bound::AtLeast)) => Some(Bound::AtLeast),
        (Some(Bound::AtLeast), None | Some(Bound::AtMost)) => Some(Bound::AtMost),
        _ => Some(Bound::Unknown),
    };
    let change = match bound {
        Some(bound) => bound.cell(difference, |it| format!("{:+.2}", it + 0.0)),
        None => Cell::change(difference, is_chance),
    };
    match before.margin() + after.margin() > 0.0 && before.is_near(after) {
        true => Cell::Figures(format!("{} (within noise)", change.shown())),
        false => change,
    }
}

/// Where the value lies nine times in ten.
pub(super) fn usual_range(field: &FieldOdds) -> Cell {
    let tail = UNUSUAL * field.numbers().map(|(_, chance)| chance).sum::<f64>() * (1.0 + 1e-9);
    let low = past_tail(field.numbers(), tail);
    let Some((low, high)) = low.zip(past_tail(field.numbers().rev(), tail)) else {
        return Cell::Empty;
    };
    let about = if field.runs.is_some() { "about " } else { "" };
    let is_stopped = field.past_max.above > 0.0 && field.numbers().all(|(it, _)| it <= high);
    let more = if is_stopped { " or more" } else { "" };
    Cell::Figures(match low == high {
        true => format!("{about}{low}{more}"),
        false => format!("{about}{low} to {high}{more}"),
    })
}

/// The first number, from one end inwards, by which more than this much chance has gone by.
fn past_tail(mut inwards: impl Iterator<Item = (i64, f64)>, tail: f64) -> Option<i64> {
    let mut sum = 0.0;
    inwards.find_map(|(number, chance)| {
        sum += chance;
        (sum > tail).then_some(number)
    })
}
