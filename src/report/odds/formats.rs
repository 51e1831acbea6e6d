//! Odds as text, markdown or CSV.

use super::{layout, notes, shifts, spreadsheet};
use crate::command::{Export, Format};
use crate::game::{Analysed, Analysis};
use crate::report::grid::markdown;
use crate::report::reply::{Answer, Reply};
use crate::report::text::printer::{Printer, Tint};

impl Reply {
    /// Odds that were asked for as CSV, with the CRLF line ends of a CSV file, which
    /// [`text`](Self::text) leaves out. Start the file with U+FEFF, so that Excel reads its accents.
    pub fn csv(&self) -> Option<String> {
        match &self.answer {
            Answer::Analysed(Analysed { analysis, export, .. }) if export.format == Format::Csv => {
                Some(spreadsheet::grid(analysis, export.view).csv("\r\n"))
            }
            _ => None,
        }
    }
}

impl Printer {
    pub(in crate::report) fn analysis(
        &mut self,
        analysed: &Analysed,
        export: &Export,
        chart: Option<&String>,
    ) {
        let Analysed { line, stood_for, analysis, .. } = analysed;
        let lay_out = |width| layout::layout(analysis, export.view, width);
        match export.format {
            Format::Csv => self.verbatim(&spreadsheet::grid(analysis, export.view).csv("\n")),
            Format::Markdown => {
                let layout = lay_out(None);
                self.verbatim(&format!(
                    "**{}**\n\n",
                    markdown(export.title.as_ref().unwrap_or(line))
                ));
                for grid in &layout.grids {
                    self.verbatim(&(grid.markdown() + "\n"));
                }
                for note in notes::notes(analysis, &layout) {
                    self.verbatim(&format!("- {}\n", markdown(&note)));
                }
            }
            Format::Text => {
                stood_for.iter().for_each(|line| self.stood_for(line));
                let main = if let Analysis::Survey(survey) = analysis {
                    shifts::main_shifts(survey)
                } else {
                    None
                };
                let layout = lay_out(self.room);
                for grid in
                    main.as_ref().map_or(&layout.grids[..], |(grid, _)| std::slice::from_ref(grid))
                {
                    self.gap();
                    self.grid(grid);
                }
                main.iter().for_each(|(_, note)| self.wrapped(Tint::Plain, "", note));
                notes::notes(analysis, &layout)
                    .iter()
                    .for_each(|note| self.wrapped(Tint::Plain, "", note));
                chart.iter().for_each(|file| self.line(&format!("wrote {file}")));
            }
        }
    }
}
