//! The grid and the notes of a whole `compare`.

use std::collections::BTreeSet;

use indexmap::IndexMap;

use super::measures::is_yes_or_no;
use crate::odds::{FieldOdds, Shift, Survey};
use crate::problem::listing;
use crate::report::grid::{Cell, Grid, percent};
use crate::report::page::count;
use crate::world::Value;

const MOST_SHIFTS: usize = 24;

/// Where a survey has more changes than fit on a screen, the largest for each action.
pub(super) fn main_shifts(survey: &Survey) -> Option<Grid> {
    let mut seen = BTreeSet::new();
    let largest =
        survey.shifts.iter().filter(|shift| seen.insert((shift.act.skill, shift.act.action)));
    (survey.shifts.len() > MOST_SHIFTS).then(|| shifts(survey, largest.take(MOST_SHIFTS / 2)))
}

pub(super) fn shifts<'a>(survey: &Survey, chosen: impl Iterator<Item = &'a Shift>) -> Grid {
    let row = |shift: &Shift| {
        let (summary, before, after) = Summary::of(shift);
        let (before, after) = (summary.cell(before), summary.cell(after));
        let caveat = match shift.margin {
            Some(_) if shift.is_noise => " (sampled, within noise)",
            Some(_) => " (sampled)",
            None => "",
        };
        let line = format!("{}{caveat}", shift.line);
        vec![
            Cell::Text(line),
            Cell::Chance(shift.distance),
            Cell::text(&shift.base.name),
            before,
            after,
        ]
    };
    let columns = ["line", "moved", "most in", &survey.base, &survey.other];
    Grid { rows: chosen.map(row).collect(), ..Grid::with_columns(columns) }
}

/// The one figure that stands for the field that moved most.
pub(crate) enum Summary<'a> {
    ChanceOfYes,
    Mean,
    /// That of the value whose chance moved most.
    ChanceOf(&'a Value),
}

impl<'a> Summary<'a> {
    /// With that figure for each side.
    pub fn of(Shift { base, other, .. }: &'a Shift) -> (Self, f64, f64) {
        let mean = |field: &FieldOdds| field.mean().filter(|_| field.absent() == 0.0);
        let moved = |value: &Value| (base.chance(value) - other.chance(value)).abs();
        let values = base.values().iter().chain(other.values()).map(|(value, _)| value);
        let most = values.max_by(|one, two| moved(one).total_cmp(&moved(two)));
        let yes = Value::Boolean(true);
        match (mean(base).zip(mean(other)), most.filter(|_| !is_yes_or_no(&[base, other]))) {
            (_, None) => (Self::ChanceOfYes, base.chance(&yes), other.chance(&yes)),
            (Some((before, after)), _) => (Self::Mean, before, after),
            (None, Some(value)) => (Self::ChanceOf(value), base.chance(value), other.chance(value)),
        }
    }

    fn cell(&self, figure: f64) -> Cell {
        match self {
            Self::ChanceOfYes => Cell::Chance(figure),
            Self::Mean => Cell::Figures(format!("mean {figure:.2}")),
            Self::ChanceOf(value) => Cell::Figures(format!("{value:.20} {}", percent(figure))),
        }
    }
}

/// The last says whether any line was sampled.
pub(super) fn survey_notes(survey: &Survey) -> Vec<String> {
    let mut notes = Vec::new();
    if !survey.shifts.is_empty() {
        notes.push("\"moved\" is how much of the chance goes to different results".to_owned());
    }
    notes.push(format!(
        "{} changed, and {} did not",
        count(survey.shifts.len(), "line"),
        survey.unchanged.len()
    ));
    let mut by_reason = IndexMap::<&str, Vec<&str>>::new();
    survey.one_sided.iter().for_each(|(line, why)| by_reason.entry(why).or_default().push(line));
    notes.extend(
        by_reason
            .iter()
            .map(|(why, lines)| format!("could not try {}: {why:.200}", listing(lines))),
    );
    match &survey.skipped[..] {
        few @ ([] | [_] | [_, _]) => {
            notes.extend(few.iter().map(|(line, why)| format!("could not try `{line}`: {why:.200}")));
        }
        all @ [(line, why), ..] => notes.push(format!(
            "could not try {} lines as things stand, such as `{line}` ({why:.200}); `--json` lists them",
            all.len()
        )),
    }
    notes.push(
        "this is for the characters as they stand; for anything else, add a line to compare"
            .to_owned(),
    );
    let margins = survey
        .shifts
        .iter()
        .map(|shift| shift.margin)
        .chain(survey.unchanged.iter().map(|(_, margin)| *margin));
    notes.push(match margins.flatten().reduce(f64::max) {
        Some(margin) => format!(
            "some lines were sampled: none of their chances is out by more than {} (95% margin)",
            percent(margin)
        ),
        None => "exact".to_owned(),
    });
    notes
}
