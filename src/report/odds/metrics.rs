//! One figure for each field, for sweeps, which have no room for every value.

use std::collections::BTreeSet;

use super::fields::{all_cells, if_any, in_every_cell, is_number, is_yes_or_no, likeliest};
use super::figures::{change_between, figure_cell};
use crate::game::name_in_words;
use crate::odds::{Bound, Interval, Odds, Study, Subject};
use crate::report::grid::{Cell, denoised};
use crate::report::words::shortened;
use crate::world::Value;

/// How many values of a field that is not a number get a column each.
const MOST_VALUES: usize = 8;
/// For a value or a formula in a heading.
pub(super) const LONGEST_NAME: usize = 200;

pub(in crate::report) struct Metric {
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

impl Metric {
    pub fn is_spread(&self) -> bool {
        matches!(self.figure, Figure::Spread(_))
    }

    pub fn is_others(&self) -> bool {
        matches!(self.figure, Figure::Others(..))
    }

    /// As a chart's axis says it.
    pub fn in_words(&self) -> String {
        let name = self.source.as_deref().unwrap_or_default();
        let label = self.label.replacen(name, &name_in_words(name), usize::from(!name.is_empty()));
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
            let worth = if self.is_chance { denoised(worth) } else { worth };
            Some(Interval { bound, ..Interval::exactly(worth) })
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
        figure_cell(self.interval(odds), self.is_chance)
    }

    pub fn change(&self, before: &Odds, after: &Odds) -> Cell {
        let both = self.interval(before).zip(self.interval(after));
        both.map_or(Cell::Empty, |(before, after)| change_between(before, after, self.is_chance))
    }
}

/// Those that matter most come first.
pub(in crate::report) fn metrics(sides: &[&Study]) -> Vec<Metric> {
    metrics_of_up_to(MOST_VALUES, sides)
}

/// With one for each of so many values of a field that is not a number.
pub(super) fn metrics_of_up_to(most: usize, sides: &[&Study]) -> Vec<Metric> {
    let (mut metrics, study) = (of_best_play(sides), sides[0]);
    let aim = study.cells[0].play.as_ref().filter(|_| study.filter.is_none()).map(|play| &play.aim);
    for &field in &study.order {
        let all = in_every_cell(sides, field);
        let name = &all[0].name;
        let mut add = |label, figure| {
            let is_chance = matches!(figure, Figure::Chance(..) | Figure::Others(..));
            metrics.push(Metric { label, source: Some(name.clone()), is_chance, figure });
        };
        if aim == Some(name) {
            continue;
        } else if is_yes_or_no(&all) {
            let filter = study.filter.as_ref().filter(|_| all[0].subject == Subject::Holds);
            let label =
                filter.map_or(name.clone(), |it| format!("if {}", shortened(it, LONGEST_NAME)));
            add(label, Figure::Chance(field, Value::Boolean(true)));
        } else if is_number(&all) {
            add(format!("mean {name}{}", if_any(&all)), Figure::Mean(field));
            if study.is_dice && study.order.len() == 1 {
                add("spread".to_owned(), Figure::Spread(field));
            }
        } else {
            let (values, others) = likeliest(&all, most);
            for &value in &values {
                let label = format!("{name} {}", shortened(value, LONGEST_NAME));
                add(label, Figure::Chance(field, value.clone()));
            }
            if others > 0 {
                let named = values.into_iter().cloned().collect();
                add(format!("{name}, {others} others"), Figure::Others(field, named));
            }
        }
    }
    metrics
}

fn of_best_play(sides: &[&Study]) -> Vec<Metric> {
    let plays: Vec<_> = all_cells(sides).filter_map(|(.., odds)| odds.play.as_ref()).collect();
    let is_chance = plays.iter().all(|play| play.is_chance);
    let metric = |label, figure| Metric { label, source: None, is_chance, figure };
    let mean = if is_chance { "" } else { "mean " };
    let best =
        plays.first().map(|it| format!("{mean}{}, best play", shortened(&it.aim, LONGEST_NAME)));
    let mut metrics = Vec::from_iter(best.map(|label| metric(label, Figure::Best)));
    for ask in plays.iter().flat_map(|play| &play.asks) {
        for (answer, _) in &ask.fixed {
            let label = format!("always {}={}", ask.name, shortened(answer, LONGEST_NAME));
            if metrics.iter().all(|known| known.label != label) {
                metrics.push(metric(label, Figure::Always(ask.name.clone(), answer.clone())));
            }
        }
    }
    metrics
}
