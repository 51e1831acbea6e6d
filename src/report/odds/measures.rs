//! One figure for each field, for sweeps, which have no room for every value.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::figures::{change_between, with_margin};
use crate::game::name_in_words;
use crate::odds::{Bound, FieldOdds, Interval, Odds, Study, Subject};
use crate::report::grid::{Cell, denoised};
use crate::report::text::diagnostic::shortened;
use crate::world::Value;

/// How many values of a field that is not a number get a column each.
const MOST_VALUES: usize = 8;
/// For a value or a formula in a heading.
pub(crate) const LONGEST_NAME: usize = 200;

pub(crate) struct Measure {
    pub label: String,
    /// The name of its field, if it has one.
    pub source: Option<String>,
    pub is_chance: bool,
    figure: Figure,
}

/// A field is given by its position, which is the same in every cell.
enum Figure {
    Chance(usize, Value),
    /// Of any value but these.
    Others(usize, BTreeSet<Value>),
    Mean(usize),
    Spread(usize),
    Best,
    /// With the ask and the answer.
    Always(String, String),
}

impl Measure {
    pub fn is_spread(&self) -> bool {
        matches!(self.figure, Figure::Spread(_))
    }

    pub fn is_others(&self) -> bool {
        matches!(self.figure, Figure::Others(..))
    }

    /// As a chart's axis says it.
    pub fn in_words(&self) -> String {
        let name = self.source.as_deref().unwrap_or_default();
        let label = if name.is_empty() {
            self.label.clone()
        } else {
            self.label.replacen(name, &name_in_words(name), 1)
        };
        match self.figure {
            Figure::Mean(_) => format!("{}, on average", label.trim_start_matches("mean ")),
            _ if self.is_chance => format!("chance of {label}"),
            _ => label,
        }
    }

    pub fn interval(&self, odds: &Odds) -> Option<Interval> {
        let of_play = |worth: f64| {
            let aim = odds.field(&odds.play.as_ref()?.aim);
            let bound = aim.and_then(|aim| aim.mean_interval()?.bound);
            Some(Interval {
                bound,
                ..Interval::exactly(if self.is_chance { denoised(worth) } else { worth })
            })
        };
        match &self.figure {
            Figure::Chance(at, value) => odds.fields[*at].chance_interval(|it| it == value),
            Figure::Others(at, named) => odds.fields[*at].chance_interval(|it| !named.contains(it)),
            Figure::Mean(at) => odds.fields[*at].mean_interval(),
            Figure::Spread(at) => odds.fields[*at].spread_interval(),
            Figure::Best => of_play(odds.play.as_ref()?.value),
            Figure::Always(name, answer) => {
                let ask = odds.play.as_ref()?.asks.iter().find(|ask| ask.name == *name)?;
                of_play(ask.fixed.iter().find(|(own, _)| own == answer)?.1?)
            }
        }
    }

    /// The bare figure, unless nothing is known of it.
    pub fn of(&self, odds: &Odds) -> Option<f64> {
        self.interval(odds).filter(|it| it.bound != Some(Bound::Unknown)).map(|it| it.figure)
    }

    /// For a figure that is given in full, and so shows more than two decimals would.
    pub fn bound_in_full(&self, odds: &Odds) -> Option<Bound> {
        match self.figure {
            Figure::Mean(at) => odds.fields[at].mean_bound(),
            _ => self.interval(odds)?.bound,
        }
    }

    pub fn cell_with_margin(&self, odds: &Odds) -> Cell {
        self.interval(odds).map_or(Cell::Empty, |it| with_margin(it, self.is_chance))
    }

    pub fn change(&self, before: &Odds, after: &Odds) -> Cell {
        let both = self.interval(before).zip(self.interval(after));
        both.map_or(Cell::Empty, |(before, after)| change_between(before, after, self.is_chance))
    }
}

pub(crate) fn if_any(fields: &[&FieldOdds]) -> &'static str {
    if fields.iter().any(|field| field.absent() > 0.0) { ", if any" } else { "" }
}

pub(crate) fn is_yes_or_no(fields: &[&FieldOdds]) -> bool {
    fields
        .iter()
        .flat_map(|field| field.values())
        .all(|(value, _)| matches!(value, Value::Boolean(_) | Value::Nothing))
}

/// One field in every cell of every side.
pub(crate) fn in_every_cell<'a>(sides: &[&'a Study], field: usize) -> Vec<&'a FieldOdds> {
    sides.iter().flat_map(|study| &study.cells).map(|odds| &odds.fields[field]).collect()
}

pub(crate) fn is_number(fields: &[&FieldOdds]) -> bool {
    fields
        .iter()
        .flat_map(|field| field.values())
        .all(|(value, _)| matches!(value, Value::Number(_) | Value::Nothing))
}

/// The likeliest values of some fields, in their own order, and how many others there are.
/// That is never just one, which may as well be named.
pub(crate) fn likeliest<'a>(fields: &[&'a FieldOdds], most: usize) -> (Vec<&'a Value>, usize) {
    let mut chances = BTreeMap::<&Value, f64>::new();
    fields
        .iter()
        .flat_map(|field| field.values())
        .for_each(|(value, it)| *chances.entry(value).or_default() += it);
    let mut values: Vec<&Value> = chances.keys().copied().collect();
    // Rounded, so that equal chances keep their order whatever their last bits.
    values.sort_by_key(|value| Reverse((chances[value] * 1e12).round() as u64));
    values.truncate(if values.len() > most + 1 { most } else { most + 1 });
    let is_tie =
        |value: &Value| fields[0].subject == Subject::highest() && *value == Value::text("tie");
    values.sort_by_key(|value| {
        (
            **value == Value::Nothing || is_tie(value),
            fields[0].rank(value).unwrap_or(i64::MAX),
            *value,
        )
    });
    let others = chances.len() - values.len();
    (values, others)
}

/// Those that matter most come first.
pub(crate) fn measures(sides: &[&Study]) -> Vec<Measure> {
    measures_of_up_to(MOST_VALUES, sides)
}

/// With one for each of so many values of a field that is not a number.
pub(crate) fn measures_of_up_to(most: usize, sides: &[&Study]) -> Vec<Measure> {
    let (mut measures, study) = (of_best_play(sides), sides[0]);
    let aim = study.cells[0].play.as_ref().filter(|_| study.filter.is_none()).map(|play| &play.aim);
    for &field in &study.order {
        let all = in_every_cell(sides, field);
        let name = &all[0].name;
        let mut add = |label, figure| {
            let is_chance = matches!(figure, Figure::Chance(..) | Figure::Others(..));
            measures.push(Measure { label, source: Some(name.clone()), is_chance, figure });
        };
        if aim == Some(name) {
            continue;
        } else if is_yes_or_no(&all) {
            let filter = study.filter.as_ref().filter(|_| all[0].subject == Subject::Holds);
            add(
                filter.map_or(name.clone(), |it| format!("if {}", shortened(it, LONGEST_NAME))),
                Figure::Chance(field, Value::Boolean(true)),
            );
        } else if is_number(&all) {
            add(format!("mean {name}{}", if_any(&all)), Figure::Mean(field));
            if study.is_dice && study.order.len() == 1 {
                add("spread".to_owned(), Figure::Spread(field));
            }
        } else {
            let (values, others) = likeliest(&all, most);
            for &value in &values {
                add(
                    format!("{name} {}", shortened(value, LONGEST_NAME)),
                    Figure::Chance(field, value.clone()),
                );
            }
            if others > 0 {
                let named = values.into_iter().cloned().collect();
                add(format!("{name}, {others} others"), Figure::Others(field, named));
            }
        }
    }
    measures
}

fn of_best_play(sides: &[&Study]) -> Vec<Measure> {
    let plays: Vec<_> =
        sides.iter().flat_map(|study| &study.cells).filter_map(|odds| odds.play.as_ref()).collect();
    let is_chance = plays.iter().all(|play| play.is_chance);
    let measure = |label, figure| Measure { label, source: None, is_chance, figure };
    let best = plays.first().map(|play| {
        measure(
            format!(
                "{}{}, best play",
                if is_chance { "" } else { "mean " },
                shortened(&play.aim, LONGEST_NAME)
            ),
            Figure::Best,
        )
    });
    let mut measures: Vec<Measure> = best.into_iter().collect();
    for ask in plays.iter().flat_map(|play| &play.asks) {
        for (answer, _) in &ask.fixed {
            let label = format!("always {}={}", ask.name, shortened(answer, LONGEST_NAME));
            if measures.iter().all(|known| known.label != label) {
                measures.push(measure(label, Figure::Always(ask.name.clone(), answer.clone())));
            }
        }
    }
    measures
}
