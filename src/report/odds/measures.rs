//! One figure for each field, for sweeps, which have no room for every value.

use std::collections::BTreeMap;

use crate::game::name_in_words;
use crate::odds::{FieldOdds, Interval, Method, Odds, Study, Subject};
use crate::report::grid::Cell;
use crate::world::Value;

/// How many values of a field that is not a number get a column each.
const MOST_VALUES: usize = 8;

pub(super) struct Measure {
    pub label: String,
    /// The name of its field, if it has one.
    pub source: Option<String>,
    pub is_chance: bool,
    figure: Figure,
}

/// A field is given by its position, which is the same in every cell.
enum Figure {
    Chance(usize, Value),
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

    pub fn of(&self, odds: &Odds) -> Option<f64> {
        self.interval(odds).map(|interval| interval.figure)
    }

    pub fn interval(&self, odds: &Odds) -> Option<Interval> {
        let field = |at: &usize| Some(&odds.fields[*at]).filter(|field| !field.values().is_empty());
        match &self.figure {
            Figure::Chance(at, value) => {
                field(at).map(|it| odds.method_of(it).chance_interval(it.chance(value)))
            }
            Figure::Mean(at) => odds.method.mean_interval(field(at)?),
            Figure::Spread(at) => field(at)?.spread().map(Interval::exactly),
            Figure::Best => Some(Interval::exactly(odds.play.as_ref()?.value)),
            Figure::Always(name, answer) => {
                let ask = odds.play.as_ref()?.asks.iter().find(|ask| ask.name == *name)?;
                ask.fixed.iter().find(|(own, _)| own == answer)?.1.map(Interval::exactly)
            }
        }
    }

    /// The bare figure.
    pub fn cell(&self, odds: &Odds) -> Cell {
        self.of(odds).map_or(Cell::Empty, |figure| Cell::figure(figure, self.is_chance))
    }

    pub fn cell_with_margin(&self, odds: &Odds) -> Cell {
        let method = if self.is_spread() { &Method::Exact } else { &odds.method };
        self.interval(odds).map_or(Cell::Empty, |it| with_margin(it, self.is_chance, method))
    }

    pub fn change(&self, before: &Odds, after: &Odds) -> Cell {
        let both = self.interval(before).zip(self.interval(after));
        both.map_or(Cell::Empty, |(before, after)| change_between(before, after, self.is_chance))
    }
}

/// A figure, with its own margin if it was sampled.
pub(super) fn with_margin(interval: Interval, is_chance: bool, method: &Method) -> Cell {
    let cell = |figure| Cell::figure(figure, is_chance);
    match method.samples() {
        Some(_) => {
            let margin = cell(interval.margin().max(if is_chance { 1e-4 } else { 0.0 })).shown();
            Cell::Figures(format!("{} ±{margin}", cell(interval.figure).shown()))
        }
        None => cell(interval.figure),
    }
}

pub(super) fn change_between(before: Interval, after: Interval, is_chance: bool) -> Cell {
    let change = Cell::change(after.figure - before.figure, is_chance);
    match before.margin() + after.margin() > 0.0 && before.is_near(after) {
        true => Cell::Figures(format!("{} (within noise)", change.shown())),
        false => change,
    }
}

pub(super) fn if_any(fields: &[&FieldOdds]) -> &'static str {
    if fields.iter().any(|field| field.absent() > 0.0) { ", if any" } else { "" }
}

pub(super) fn is_yes_or_no(fields: &[&FieldOdds]) -> bool {
    fields
        .iter()
        .flat_map(|field| field.values())
        .all(|(value, _)| matches!(value, Value::Boolean(_) | Value::Nothing))
}

/// One field in every cell of every side.
pub(super) fn in_every_cell<'a>(sides: &[&'a Study], field: usize) -> Vec<&'a FieldOdds> {
    sides.iter().flat_map(|study| &study.cells).map(|odds| &odds.fields[field]).collect()
}

pub(super) fn is_number(fields: &[&FieldOdds]) -> bool {
    fields
        .iter()
        .flat_map(|field| field.values())
        .all(|(value, _)| matches!(value, Value::Number(_) | Value::Nothing))
}

/// The likeliest values of some fields, in their own order.
pub(super) fn likeliest<'a>(fields: &[&'a FieldOdds], most: usize) -> Vec<&'a Value> {
    let mut chances = BTreeMap::<&Value, f64>::new();
    fields
        .iter()
        .flat_map(|field| field.values())
        .for_each(|(value, it)| *chances.entry(value).or_default() += it);
    let mut values: Vec<&Value> = chances.keys().copied().collect();
    values.sort_by(|one, other| chances[other].total_cmp(&chances[one]));
    values.truncate(most);
    let is_tie =
        |value: &Value| fields[0].subject == Subject::highest() && *value == Value::text("tie");
    values.sort_by_key(|value| {
        (
            **value == Value::Nothing || is_tie(value),
            fields[0].rank(value).unwrap_or(i64::MAX),
            *value,
        )
    });
    values
}

/// Those that matter most come first.
pub(super) fn measures(sides: &[&Study]) -> Vec<Measure> {
    let (mut measures, study) = (of_best_play(sides), sides[0]);
    let aim = study.cells[0].play.as_ref().filter(|_| study.filter.is_none()).map(|play| &play.aim);
    for &field in &study.order {
        let all = in_every_cell(sides, field);
        let (name, values) = (&all[0].name, likeliest(&all, MOST_VALUES));
        let mut add = |label, figure| {
            let is_chance = matches!(figure, Figure::Chance(..));
            measures.push(Measure { label, source: Some(name.clone()), is_chance, figure });
        };
        if aim == Some(name)
            || values.len() == 1 && matches!(all[0].subject, Subject::Field(..)) && !study.is_chosen
        {
            continue;
        } else if is_yes_or_no(&all) {
            let filter = study.filter.as_ref().filter(|_| all[0].subject == Subject::Holds);
            add(
                filter.map_or(name.clone(), |it| format!("if {it:.30}")),
                Figure::Chance(field, Value::Boolean(true)),
            );
        } else if is_number(&all) {
            add(format!("mean {name}{}", if_any(&all)), Figure::Mean(field));
            if study.is_dice && study.order.len() == 1 {
                add("spread".to_owned(), Figure::Spread(field));
            }
        } else {
            // One of two says as much as both.
            let spare = usize::from(values.len() == 2 && !study.is_chosen && !study.is_dice);
            values.into_iter().skip(spare).for_each(|value| {
                add(format!("{name} {value:.30}"), Figure::Chance(field, value.clone()))
            });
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
            format!("{}{:.30}, best play", if is_chance { "" } else { "mean " }, play.aim),
            Figure::Best,
        )
    });
    let mut measures: Vec<Measure> = best.into_iter().collect();
    for ask in plays.iter().flat_map(|play| &play.asks) {
        for (answer, _) in &ask.fixed {
            let label = format!("always {}={answer:.30}", ask.name);
            if measures.iter().all(|known| known.label != label) && measures.len() <= MOST_VALUES {
                measures.push(measure(label, Figure::Always(ask.name.clone(), answer.clone())));
            }
        }
    }
    measures
}
