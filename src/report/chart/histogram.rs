//! The panel that has the chance of each value, on an axis where equal steps are equal.

use std::ops::RangeInclusive;

use super::panel::{Panel, PlotKind, Series};
use crate::command::View;
use crate::game::name_in_words;
use crate::odds::{FieldOdds, share};
use crate::report::grid::percent;
use crate::report::odds::bins::{Bin, bins, in_view, round_width};

const MOST_BARS: usize = 60;
const MOST_POINTS: usize = 150;
/// This many numbers that lie far apart get a bar each, whatever the gaps between them.
const MOST_APART: usize = 21;
/// The most letters that can label bars side by side.
const MOST_LETTERS: usize = 80;
/// The chance that a long thin tail may have, and not be drawn.
const TAIL: f64 = 0.002;

/// The numbers that one bar or point stands for.
type Bucket = RangeInclusive<i128>;
/// A field's numbers in rising order, with their chances.
type Numbers = Vec<(i128, f64)>;

/// A series for each field, as `kind` unless only bars can show them truly.
pub(super) fn histogram(
    name: &str,
    fields: &[&FieldOdds],
    labels: Vec<String>,
    view: View,
    kind: PlotKind,
) -> Panel {
    let mut listed = bins(fields, MOST_BARS);
    let view = view.of(&listed);
    let up = match view {
        View::Exactly => "chance".to_owned(),
        _ => format!("chance of {}", view.name()),
    };
    let series = labels.into_iter().map(|name| Series { name, points: Vec::new() }).collect();
    let mut panel = Panel {
        shows: fields.iter().map(|field| field.name.clone()).collect(),
        ..Panel::of_chances(kind, &name_in_words(name), &up, series)
    };
    let mut has_room_for_words = view == View::Exactly;
    if fields[0].ladder.is_none() && listed.iter().any(|bin| bin.is_ordered) {
        has_room_for_words &= panel.add_numbers(fields, view);
        listed.retain(|bin| !bin.is_ordered);
    }
    let (drawn, undrawn): (Vec<Bin>, Vec<Bin>) =
        listed.into_iter().partition(|bin| bin.is_ordered || has_room_for_words);
    for (at, series) in panel.series.iter_mut().enumerate() {
        let chances = match view {
            View::Exactly => drawn.iter().map(|bin| Some(bin.chances[at])).collect(),
            _ => in_view(&drawn, at, view),
        };
        series.points.extend(chances);
    }
    panel.categories.extend(drawn.iter().map(|bin| bin.label.shown()));
    if let Some(first) = undrawn.first() {
        let what = if undrawn.len() == 1 { &first.label.shown() } else { "what is not in order" };
        let chances = (0..fields.len()).map(|at| undrawn.iter().map(|it| it.chances[at]).sum());
        panel.leave_out(what, chances);
    }
    if drawn.iter().any(|bin| !bin.is_ordered) {
        let letters: usize = panel.categories.iter().map(|it| it.chars().count() + 2).sum();
        let is_crowded = letters > MOST_LETTERS && drawn.len() == panel.categories.len();
        panel.kind = if is_crowded { PlotKind::Rows } else { PlotKind::Bars };
    }
    // A line stops at what cannot happen.
    let points = panel.series.iter_mut().flat_map(|series| &mut series.points);
    points
        .filter(|it| **it == Some(0.0) && panel.kind == PlotKind::Lines)
        .for_each(|it| *it = None);
    panel
}

impl Panel {
    /// Says whether each has a bar or a point of its own.
    fn add_numbers(&mut self, fields: &[&FieldOdds], view: View) -> bool {
        let own =
            |field: &&FieldOdds| field.numbers().map(|(it, chance)| (it.into(), chance)).collect();
        let all: Vec<Numbers> = fields.iter().map(own).collect();
        let mut numbers: Vec<i128> = all.iter().flatten().map(|(number, _)| *number).collect();
        numbers.sort_unstable();
        numbers.dedup();
        if numbers.len() > MOST_APART && self.each_step(&numbers).is_none() {
            let bulk = bulk(&all, &numbers);
            numbers.retain(|number| bulk.contains(number));
        }
        let (low, high) = (numbers[0], numbers[numbers.len() - 1]);
        let mut width = 1;
        let buckets: Vec<Bucket> = match self.each_step(&numbers) {
            Some(buckets) => buckets,
            None if numbers.len() <= MOST_APART => {
                self.kind = PlotKind::Bars;
                numbers.iter().map(|number| *number..=*number).collect()
            }
            None => {
                width = round_width(high - low, self.room());
                let bucket = |at: i128| low.max(at * width + 1)..=high.min((at + 1) * width);
                ((low - 1).div_euclid(width)..=(high - 1).div_euclid(width)).map(bucket).collect()
            }
        };
        self.categories.extend(buckets.iter().map(|bucket| match view {
            View::Exactly if bucket.start() < bucket.end() => {
                format!("{} to {}", bucket.start(), bucket.end())
            }
            View::AtMost => bucket.end().to_string(),
            _ => bucket.start().to_string(),
        }));
        for ((series, own), field) in self.series.iter_mut().zip(&all).zip(fields) {
            let step = step_of(own.iter().map(|(number, _)| *number));
            let point = |bucket: &Bucket| {
                let counted = match view {
                    View::Exactly => within(own, bucket.clone()),
                    View::AtLeast => within(own, *bucket.start()..=i128::MAX),
                    View::AtMost => within(own, i128::MIN..=*bucket.end()),
                };
                let chance = share(total(counted), counted.len() < field.values().len());
                let totals = if view == View::Exactly { steps_in(bucket, own, step) } else { 1 };
                (!field.values().is_empty()).then_some(chance / totals as f64)
            };
            series.points.extend(buckets.iter().map(point));
        }
        if width > 1 && view == View::Exactly {
            self.notes
                .push(format!("the chance of one value, averaged over each stretch of {width}"));
        }
        for (what, tail) in [
            (format!("values below {low}"), i128::MIN..=low - 1),
            (format!("values above {high}"), high + 1..=i128::MAX),
        ] {
            self.leave_out(&what, all.iter().map(|own| total(within(own, tail.clone()))));
        }
        width == 1
    }

    fn room(&self) -> usize {
        if self.kind == PlotKind::Lines { MOST_POINTS } else { MOST_BARS }
    }

    /// A bucket for each step from the lowest to the highest, if there is room. A line must not leap any number.
    fn each_step(&self, numbers: &[i128]) -> Option<Vec<Bucket>> {
        let (low, high) = (*numbers.first()?, *numbers.last()?);
        let step = if self.kind == PlotKind::Lines { 1 } else { step_of(numbers.iter().copied()) };
        let buckets = (0..=(high - low) / step).map(|at| low + at * step).map(|it| it..=it);
        ((high - low) / step < self.room() as i128).then(|| buckets.collect())
    }

    /// It is given the chance of that in each series.
    fn leave_out(&mut self, what: &str, chances: impl Iterator<Item = f64>) {
        let (most, up_to) =
            (chances.fold(0.0, f64::max), if self.series.len() > 1 { "up to " } else { "" });
        self.notes
            .extend((most > 0.0).then(|| format!("not drawn: {what} ({up_to}{})", percent(most))));
    }
}

/// The range of `numbers`, without any thin tail that would take up much of the axis.
fn bulk(all: &[Numbers], numbers: &[i128]) -> Bucket {
    let past_tail = |mut inwards: &mut dyn Iterator<Item = &(i128, f64)>, whole: f64| {
        let mut left = TAIL * whole;
        let is_past = |(_, chance): &&(i128, f64)| {
            left -= chance;
            left < 0.0
        };
        (&mut inwards).find(is_past).map(|(number, _)| *number)
    };
    let (lowest, highest) = (numbers[0], numbers[numbers.len() - 1]);
    let is_far = |inner: i128, end: i128| (inner - end).abs() * 10 > highest - lowest;
    let low = all.iter().filter_map(|own| past_tail(&mut own.iter(), total(own))).min();
    let high = all.iter().filter_map(|own| past_tail(&mut own.iter().rev(), total(own))).max();
    low.filter(|low| is_far(*low, lowest)).unwrap_or(lowest)
        ..=high.filter(|high| is_far(*high, highest)).unwrap_or(highest)
}

fn within(own: &[(i128, f64)], bucket: Bucket) -> &[(i128, f64)] {
    let rest = &own[own.partition_point(|(number, _)| number < bucket.start())..];
    &rest[..rest.partition_point(|(number, _)| number <= bucket.end())]
}

fn total(numbers: &[(i128, f64)]) -> f64 {
    numbers.iter().fold(0.0, |sum, (_, chance)| sum + chance)
}

/// The greatest step that leads from the first of some rising numbers to all the others.
fn step_of(mut numbers: impl Iterator<Item = i128>) -> i128 {
    let first = numbers.next().unwrap_or(0);
    let common_divisor = |mut one: i128, mut other: i128| {
        while other != 0 {
            (one, other) = (other, one % other);
        }
        one
    };
    numbers.map(|number| number - first).fold(0, common_divisor).max(1)
}

/// How many of a field's steps are in a bucket, or else 1. A bucket at either end may have fewer than the rest.
fn steps_in(bucket: &Bucket, own: &[(i128, f64)], step: i128) -> i128 {
    let Some(((first, _), (last, _))) = own.first().zip(own.last()) else { return 1 };
    let up_to = |number: i128| (number.clamp(first - 1, *last) - first).div_euclid(step);
    (up_to(*bucket.end()) - up_to(bucket.start() - 1)).max(1)
}
