//! Chooses the tables that a person reads, so that what matters most fits on a screen.

use super::best::best_tables;
use super::shifts::shifts;
use super::sweeps::sweep_tables;
use super::values::value_tables;
use crate::command::View;
use crate::game::Analysis;
use crate::report::grid::Grid;

/// The lines that tables may take, where the line has not said what to show.
pub(super) const SCREEN: usize = 20;
pub(super) const MOST_ROWS: usize = 36;
pub(super) const MOST_TABLES: usize = 40;

#[derive(Default)]
pub(super) struct Layout {
    pub tables: Vec<Grid>,
    /// The fields that there was no room for.
    pub left_out: Vec<String>,
    /// Whether some number has only its mean and the like.
    pub is_summary: bool,
}

/// With the blank line after it.
pub(super) fn lines(table: &Grid) -> usize {
    if table.rows.is_empty() {
        0
    } else {
        table.rows.len() + 2 + usize::from(table.caption.is_some())
    }
}

pub(super) fn layout(analysis: &Analysis, view: Option<View>) -> Layout {
    let sides = analysis.sides();
    let mut layout = match analysis {
        Analysis::Survey(survey) => {
            Layout { tables: vec![shifts(survey, survey.shifts.iter())], ..Layout::default() }
        }
        _ if sides[0].axes.is_empty() => {
            let best = best_tables(&sides);
            let room = SCREEN.saturating_sub(best.iter().map(lines).sum());
            let rest = value_tables(&sides, view, room);
            Layout { tables: [best, rest.tables].concat(), ..rest }
        }
        _ => sweep_tables(&sides, view),
    };
    layout.tables.retain(|table| !table.rows.is_empty());
    layout.tables.truncate(MOST_TABLES);
    layout
}
