//! Groups a field's values into few enough rows to read.

use std::collections::BTreeMap;

use crate::command::View;
use crate::odds::{FieldOdds, Interval, share};
use crate::report::grid::Cell;
use crate::world::Value;

/// A field with no more values than this shows each one.
const ALWAYS_WHOLE: usize = 21;
/// Enough for each card of a deck.
const MOST_WORDS: usize = 60;
/// The chance that may fold into one row at each end.
const TAIL: f64 = 0.005;

pub(in crate::report) struct Bin {
    pub label: Cell,
    /// Whether its values have an order, so that "at least" makes sense.
    pub is_ordered: bool,
    /// One for each of the fields.
    pub chances: Vec<f64>,
}

type ValueRows<'a> = [(&'a Value, Vec<f64>)];

/// The same bins for each of `fields`, with about `most` of them for numbers.
/// With `usize::MAX`, each value has its own.
pub(in crate::report) fn bins(fields: &[&FieldOdds], most: usize) -> Vec<Bin> {
    let mut chances = BTreeMap::<&Value, Vec<f64>>::new();
    for (side, field) in fields.iter().enumerate() {
        for (value, chance) in field.values() {
            chances.entry(value).or_insert_with(|| vec![0.0; fields.len()])[side] = *chance;
        }
    }
    let (mut ordered, mut others): (Vec<_>, Vec<_>) =
        chances.into_iter().partition(|(value, _)| fields[0].rank(value).is_some());
    ordered.sort_by_key(|(value, _)| fields[0].rank(value));
    let mut bins = match fields[0].ladder.is_some() || most == usize::MAX {
        true => ordered.chunks(1).map(|row| bin(Cell::value(row[0].0), row)).collect(),
        false => number_bins(&ordered, most),
    };
    bins.iter_mut().for_each(|bin| bin.is_ordered = true);
    let most = most.max(MOST_WORDS);
    if others.len() > most {
        others.sort_by(|(_, one), (_, other)| largest(other).total_cmp(&largest(one)));
    }
    let (shown, rest) = others.split_at(others.len().min(most));
    bins.extend(shown.chunks(1).map(|row| bin(Cell::value(row[0].0), row)));
    if !rest.is_empty() {
        bins.push(bin(Cell::text(format!("{} others", rest.len())), rest));
    }
    bins
}

/// One field's chance for each bin, in a view. A value with no order has none but its own.
pub(in crate::report) fn in_view(bins: &[Bin], field: usize, view: View) -> Vec<Option<f64>> {
    let possible = bins.iter().filter(|bin| bin.chances[field] > 0.0).count();
    let (mut sum, mut summed) = (0.0, 0);
    let chance = |bin: &Bin| {
        if view == View::Exactly {
            (sum, summed) = (0.0, 0);
        } else if !bin.is_ordered {
            return None;
        }
        sum += bin.chances[field];
        summed += usize::from(bin.chances[field] > 0.0);
        (possible > 0).then(|| share(sum, summed < possible))
    };
    match view {
        View::AtLeast => {
            bins.iter().rev().map(chance).collect::<Vec<_>>().into_iter().rev().collect()
        }
        _ => bins.iter().map(chance).collect(),
    }
}

/// The same for a column of a grid, where a value with no order has its own chance in any view.
pub(super) fn intervals(
    bins: &[Bin],
    fields: &[&FieldOdds],
    field: usize,
    view: View,
) -> Vec<Option<Interval>> {
    let mut chances = in_view(bins, field, view);
    if view != View::Exactly {
        let own = in_view(bins, field, View::Exactly);
        chances.iter_mut().zip(own).for_each(|(running, own)| *running = running.or(own));
    }
    chances.into_iter().map(|it| Some(Interval::of_chance(it?, fields[field].runs))).collect()
}

/// The least round width that cuts a span into no more than about `most` parts.
pub(in crate::report) fn round_width(span: i128, most: usize) -> i128 {
    let mut widths = (0..20).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i128.pow(power)));
    widths.find(|width| span / width < most as i128).unwrap_or(1)
}

impl View {
    pub(in crate::report) fn name(self) -> &'static str {
        match self {
            Self::Exactly => "chance",
            Self::AtLeast => "at least",
            Self::AtMost => "at most",
        }
    }

    /// Itself, unless no bin has an order.
    pub(in crate::report) fn of(self, bins: &[Bin]) -> Self {
        if bins.iter().any(|bin| bin.is_ordered) { self } else { Self::Exactly }
    }
}

fn largest(chances: &[f64]) -> f64 {
    chances.iter().copied().fold(0.0, f64::max)
}

/// `rows` is not empty.
fn bin(label: Cell, rows: &ValueRows<'_>) -> Bin {
    let sum = |side: usize| rows.iter().map(|(_, chances)| chances[side]).sum();
    Bin { label, is_ordered: false, chances: (0..rows[0].1.len()).map(sum).collect() }
}

/// How many rows at one end fold into one.
fn tail<'a>(rows: impl Iterator<Item = &'a (&'a Value, Vec<f64>)>) -> usize {
    let mut mass = 0.0;
    let rare = rows.take_while(|(_, chances)| {
        mass += largest(chances);
        mass < TAIL
    });
    Some(rare.count()).filter(|count| *count > 2).unwrap_or(0)
}

fn number_bins(rows: &ValueRows<'_>, most: usize) -> Vec<Bin> {
    let (low, high) = match rows.len() > ALWAYS_WHOLE {
        true => (tail(rows.iter()), tail(rows.iter().rev())),
        false => (0, 0),
    };
    let (low, high) = if low + high < rows.len() { (low, high) } else { (0, 0) };
    let (below, rest) = rows.split_at(low);
    let (middle, above) = rest.split_at(rest.len() - high);
    let number = |(value, _): &(&Value, Vec<f64>)| i128::from(value.as_number().unwrap_or(0));
    let span =
        middle.first().zip(middle.last()).map_or(0, |(first, last)| number(last) - number(first));
    let width = if middle.len() <= most { 1 } else { round_width(span, most) };
    let end = |(value, _): &(&Value, _), words| Cell::Figures(format!("{value} or {words}"));
    let mut bins = Vec::from_iter(below.last().map(|row| bin(end(row, "less"), below)));
    let bucket = |row: &(&Value, _)| (number(row) - 1).div_euclid(width);
    for rows in middle.chunk_by(|one, other| bucket(one) == bucket(other)) {
        let label = match rows {
            [(first, _), .., (last, _)] => Cell::Figures(format!("{first} to {last}")),
            _ => Cell::value(rows[0].0),
        };
        bins.push(bin(label, rows));
    }
    bins.extend(above.first().map(|row| bin(end(row, "more"), above)));
    bins
}
