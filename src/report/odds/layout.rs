//! Chooses the grids that a person reads, so that what matters most fits on a screen.

use super::best::best_grids;
use super::shifts::shifts;
use super::sweeps::sweep_grids;
use super::values::value_grids;
use crate::command::View;
use crate::game::Analysis;
use crate::report::grid::Grid;

/// The lines that grids may take, where the line has not said what to show.
pub(super) const SCREEN: usize = 20;
pub(super) const MOST_ROWS: usize = 36;
pub(super) const MOST_GRIDS: usize = 40;

#[derive(Default)]
pub(in crate::report) struct Layout {
    pub grids: Vec<Grid>,
    /// The fields that there was no room for.
    pub left_out: Vec<String>,
    /// Whether some number has only its mean and the like.
    pub is_summary: bool,
}

/// In lines, with the blank line after it.
pub(super) fn height(grid: &Grid) -> usize {
    if grid.rows.is_empty() { 0 } else { grid.rows.len() + 2 + usize::from(grid.caption.is_some()) }
}

/// `width` is that of a terminal, if they are for one.
pub(in crate::report) fn layout(
    analysis: &Analysis,
    view: Option<View>,
    width: Option<usize>,
) -> Layout {
    let sides = analysis.sides();
    let mut layout = match analysis {
        Analysis::Survey(survey) => {
            Layout { grids: vec![shifts(survey, survey.shifts.iter())], ..Layout::default() }
        }
        _ if sides[0].axes.is_empty() => {
            let best = best_grids(&sides);
            let room = SCREEN.saturating_sub(best.iter().map(height).sum());
            let rest = value_grids(&sides, view, room);
            Layout { grids: [best, rest.grids].concat(), ..rest }
        }
        _ => sweep_grids(&sides, view, width),
    };
    layout.grids.retain(|grid| !grid.rows.is_empty());
    layout
}
