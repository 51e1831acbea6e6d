//! The grid and the notes of a whole `compare`.

use std::collections::BTreeSet;

use indexmap::IndexMap;

use super::fields::is_yes_or_no;
use super::figures::figure_cell;
use super::method::exactness;
use crate::odds::{FieldOdds, Interval, OddsShift, Survey};
use crate::problem::listing;
use crate::report::grid::{Cell, Grid, percent};
use crate::report::words::{count, shortened};
use crate::world::Value;

const MOST_SHIFTS: usize = 24;

/// Where a survey has more changes than fit on a screen, those of the actions that change most, and a note to say so.
pub(in crate::report) fn main_shifts(survey: &Survey) -> Option<(Grid, String)> {
    let mut seen = BTreeSet::new();
    let largest =
        survey.shifts.iter().filter(|shift| seen.insert((shift.act.skill, shift.act.action)));
    let grid = (survey.shifts.len() > MOST_SHIFTS)
        .then(|| shifts(survey, largest.take(MOST_SHIFTS / 2)))?;
    let note = format!(
        "not shown: {} more lines, since this has the largest change of only {}; `--format markdown` has all",
        survey.shifts.len() - grid.rows.len(),
        count(grid.rows.len(), "action")
    );
    Some((grid, note))
}

pub(in crate::report) fn shifts<'a>(
    survey: &Survey,
    chosen: impl Iterator<Item = &'a OddsShift>,
) -> Grid {
    let row = |shift: &OddsShift| {
        let (summary, figures) = Summary::of(shift);
        let [before, after] = figures.map(|figure| summary.cell(figure));
        let caveat = match shift.margin {
            Some(_) if shift.is_noise => " (sampled, within noise)",
            Some(_) => " (sampled)",
            None => "",
        };
        let line = Cell::Prose(format!("{}{caveat}", shortened(&shift.line, 300)));
        vec![line, Cell::figure(shift.distance, true), Cell::text(&shift.base.name), before, after]
    };
    let columns = ["line", "moved", "most in", &survey.base, &survey.other];
    Grid { rows: chosen.map(row).collect(), ..Grid::with_columns(columns) }
}

/// The one figure that stands for the field that moved most.
pub(in crate::report) enum Summary<'a> {
    ChanceOfYes,
    Mean,
    /// That of the value whose chance moved most.
    ChanceOf(&'a Value),
}

impl<'a> Summary<'a> {
    /// With that figure for each side that has the field at all.
    pub fn of(OddsShift { base, other, .. }: &'a OddsShift) -> (Self, [Option<Interval>; 2]) {
        let sides = [base, other].map(|field| field.is_given().then_some(field));
        let has_mean = |field: &&FieldOdds| field.mean().is_some() && field.absent() == 0.0;
        let moved = |value: &Value| (base.chance(value) - other.chance(value)).abs();
        let values = base.values().iter().chain(other.values()).map(|(value, _)| value);
        let given = values.filter(|value| **value != Value::Nothing);
        let most = given.max_by(|one, two| moved(one).total_cmp(&moved(two)));
        let chances = |value: &Value| sides.map(|field| field?.chance_interval(|it| it == value));
        match most.filter(|_| !is_yes_or_no(&[base, other])) {
            None => (Self::ChanceOfYes, chances(&Value::Boolean(true))),
            Some(_) if sides.iter().flatten().all(has_mean) => {
                (Self::Mean, sides.map(|field| field?.mean_interval()))
            }
            Some(value) => (Self::ChanceOf(value), chances(value)),
        }
    }

    fn cell(&self, figure: Option<Interval>) -> Cell {
        let shown = figure_cell(figure, !matches!(self, Self::Mean)).shown();
        Cell::Figures(match self {
            _ if figure.is_none() => "none".to_owned(),
            Self::ChanceOfYes => shown,
            Self::Mean => format!("mean {shown}"),
            Self::ChanceOf(value) => format!("{} {shown}", shortened(value, 40)),
        })
    }
}

/// The last says whether any line was sampled.
pub(in crate::report) fn survey_notes(survey: &Survey) -> Vec<String> {
    let mut notes = Vec::new();
    if !survey.shifts.is_empty() {
        notes.push("\"moved\" is how much of the chance goes to different results".to_owned());
    }
    let changed = count(survey.shifts.len(), "line");
    notes.push(format!("{changed} changed, and {} did not", survey.unchanged.len()));
    let mut by_reason = IndexMap::<&str, Vec<&str>>::new();
    survey.one_sided.iter().for_each(|(line, why)| by_reason.entry(why).or_default().push(line));
    let untried = |lines, why: &str| format!("could not try {lines}: {}", shortened(why, 200));
    notes.extend(by_reason.iter().map(|(why, lines)| untried(listing(lines), why)));
    match &survey.skipped[..] {
        few @ ([] | [_] | [_, _]) => {
            notes.extend(few.iter().map(|(line, why)| untried(format!("`{line}`"), why)))
        }
        all @ [(line, why), ..] => notes.push(format!(
            "could not try {} lines as things stand, such as `{line}` ({}); `--json` lists them",
            all.len(),
            shortened(why, 200)
        )),
    }
    let scope =
        "this is for the characters as they stand; for anything else, add a line to compare";
    notes.push(scope.to_owned());
    let margins = survey.shifts.iter().map(|shift| shift.margin);
    let margins = margins.chain(survey.unchanged.iter().map(|(_, margin)| *margin));
    let mut figures = survey.shifts.iter().flat_map(|it| Summary::of(it).1).flatten();
    notes.push(match margins.flatten().reduce(f64::max) {
        Some(margin) => format!(
            "some lines were sampled: none of their chances is out by more than {} (95% margin)",
            percent(margin)
        ),
        None => exactness(figures.any(|it| it.bound.is_some())),
    });
    notes
}
