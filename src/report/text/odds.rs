//! Odds as text or markdown.

use super::played::stood_for;
use super::printer::{Printer, Tint};
use crate::command::View;
use crate::game::{Analysed, Analysis};
use crate::report::grid::markdown;
use crate::report::odds::layout::layout;
use crate::report::odds::notes::notes;
use crate::report::odds::shifts::main_shifts;

pub(in crate::report) fn odds(out: &mut Printer, analysed: &Analysed, view: Option<View>) {
    let analysis = &analysed.analysis;
    analysed.stood_for.iter().for_each(|line| stood_for(out, line));
    let main = if let Analysis::Survey(survey) = analysis { main_shifts(survey) } else { None };
    let layout = layout(analysis, view, out.room());
    for grid in main.as_ref().map_or(&layout.grids[..], |(grid, _)| std::slice::from_ref(grid)) {
        out.gap();
        out.grid(grid);
    }
    for note in main.map(|(_, note)| note).into_iter().chain(notes(analysis, &layout)) {
        out.wrapped(Tint::Plain, "", &note);
    }
}

pub(in crate::report) fn for_forum(out: &mut Printer, analysed: &Analysed, view: Option<View>) {
    let Analysed { line, analysis, export, .. } = analysed;
    let layout = layout(analysis, view, None);
    out.verbatim(&format!("**{}**\n\n", markdown(export.title.as_ref().unwrap_or(line))));
    layout.grids.iter().for_each(|grid| out.verbatim(&(grid.markdown() + "\n")));
    notes(analysis, &layout).iter().for_each(|it| out.verbatim(&format!("- {}\n", markdown(it))));
}
