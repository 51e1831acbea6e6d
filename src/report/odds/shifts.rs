//! The table of a whole `compare`.

use std::collections::BTreeSet;

use super::measures::is_yes_or_no;
use crate::odds::{FieldOdds, Shift, Survey};
use crate::report::grid::{Cell, Grid, percent};
use crate::world::Value;

const MOST_SHIFTS: usize = 24;

/// Where a survey has more changes than fit on a screen, the largest for each action.
pub(super) fn main_shifts(survey: &Survey) -> Option<Grid> {
    let mut seen = BTreeSet::new();
    let largest = survey.shifts.iter().filter(|shift| seen.insert(shift.action));
    (survey.shifts.len() > MOST_SHIFTS).then(|| shifts(survey, largest.take(MOST_SHIFTS / 2)))
}

pub(super) fn shifts<'a>(survey: &Survey, chosen: impl Iterator<Item = &'a Shift>) -> Grid {
    let row = |shift: &Shift| {
        let (before, after) = summaries(shift);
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

/// The field that moved most, in one figure for each side.
pub(crate) fn summaries(Shift { base, other, .. }: &Shift) -> (Cell, Cell) {
    let summary = |field: &FieldOdds| match field.mean() {
        _ if is_yes_or_no(&[base, other]) => Cell::Chance(field.chance(&Value::Boolean(true))),
        Some(mean) if field.absent() == 0.0 => Cell::Figures(format!("mean {mean:.2}")),
        _ => {
            let moved = |value: &Value| (base.chance(value) - other.chance(value)).abs();
            let values = base.values().iter().chain(other.values()).map(|(value, _)| value);
            let most = values.max_by(|one, two| moved(one).total_cmp(&moved(two)));
            most.map_or(Cell::Empty, |value| {
                Cell::Figures(format!("{value:.20} {}", percent(field.chance(value))))
            })
        }
    };
    (summary(base), summary(other))
}
