//! Looks at one field across the sides of a comparison and the cells of a sweep.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::odds::{FieldOdds, Odds, Study, Subject};
use crate::world::Value;

/// Each cell of each side, with its position in that side.
pub(in crate::report) fn all_cells<'a>(
    sides: &[&'a Study],
) -> impl Iterator<Item = (&'a Study, usize, &'a Odds)> + Clone {
    sides.iter().flat_map(|&side| (0..).zip(&side.cells).map(move |(at, odds)| (side, at, odds)))
}

pub(super) fn in_every_cell<'a>(sides: &[&'a Study], field: usize) -> Vec<&'a FieldOdds> {
    all_cells(sides).map(|(.., odds)| &odds.fields[field]).collect()
}

/// Each field in every cell. Those that matter most come first.
pub(in crate::report) fn in_order<'a>(
    sides: &[&'a Study],
) -> impl Iterator<Item = Vec<&'a FieldOdds>> {
    sides[0].order.iter().map(|at| in_every_cell(sides, *at))
}

pub(super) fn all_values<'a>(fields: &[&'a FieldOdds]) -> impl Iterator<Item = &'a (Value, f64)> {
    fields.iter().flat_map(|field| field.values())
}

pub(super) fn if_any(fields: &[&FieldOdds]) -> &'static str {
    if fields.iter().any(|field| field.absent() > 0.0) { ", if any" } else { "" }
}

pub(in crate::report) fn is_yes_or_no(fields: &[&FieldOdds]) -> bool {
    all_values(fields).all(|(value, _)| matches!(value, Value::Boolean(_) | Value::Nothing))
}

pub(super) fn is_number(fields: &[&FieldOdds]) -> bool {
    all_values(fields).all(|(value, _)| matches!(value, Value::Number(_) | Value::Nothing))
}

/// The likeliest values of some fields, in their own order, and how many others there are.
/// That is never just one, which may as well be named.
pub(super) fn likeliest<'a>(fields: &[&'a FieldOdds], most: usize) -> (Vec<&'a Value>, usize) {
    let mut chances = BTreeMap::<&Value, f64>::new();
    all_values(fields).for_each(|(value, it)| *chances.entry(value).or_default() += it);
    let mut values: Vec<&Value> = chances.keys().copied().collect();
    // Rounded, so that equal chances keep their order whatever their last bits.
    values.sort_by_key(|value| Reverse((chances[value] * 1e12).round() as u64));
    values.truncate(if values.len() > most + 1 { most } else { most + 1 });
    let is_tie =
        |value: &Value| fields[0].subject == Subject::highest() && *value == Value::text("tie");
    let rank = |value| fields[0].rank(value).unwrap_or(i64::MAX);
    values.sort_by_key(|it| (**it == Value::Nothing || is_tie(it), rank(it), *it));
    let others = chances.len() - values.len();
    (values, others)
}
