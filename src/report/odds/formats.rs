//! Odds as text, markdown or CSV.

use super::{notes, spreadsheet, tables};
use crate::command::Format;
use crate::game::{Analysed, Analysis};
use crate::report::grid::markdown;
use crate::report::page::{Page, Tint};
use crate::report::reply::{Answer, Reply};

impl Reply {
    /// Odds that were asked for as CSV, with the CRLF line ends of a CSV file, which
    /// [`text`](Self::text) leaves out. Start the file with U+FEFF, so that Excel reads its accents.
    pub fn csv(&self) -> Option<String> {
        match &self.answer {
            Answer::Analysed(Analysed { analysis, export, .. }) if export.format == Format::Csv => {
                Some(spreadsheet::table(analysis).csv("\r\n"))
            }
            _ => None,
        }
    }
}

impl Page {
    pub(in crate::report) fn analysis(&mut self, analysed: &Analysed, chart: Option<&String>) {
        let Analysed { title, stood_for, analysis, export } = analysed;
        match export.format {
            Format::Csv => self.verbatim(&spreadsheet::table(analysis).csv("\n")),
            Format::Markdown => {
                self.verbatim(&format!("**{}**\n\n", markdown(title)));
                for table in tables::tables(analysis) {
                    self.verbatim(&(table.markdown() + "\n"));
                }
                for note in notes::notes(analysis) {
                    self.verbatim(&format!("- {}\n", markdown(&note)));
                }
            }
            Format::Text => {
                stood_for.iter().for_each(|line| self.stood_for(line));
                let main = if let Analysis::Survey(survey) = analysis {
                    tables::main_shifts(survey)
                } else {
                    None
                };
                let is_cut = main.is_some();
                for table in main.map_or_else(|| tables::tables(analysis), |main| vec![main]) {
                    self.gap();
                    self.table(&table);
                }
                if is_cut {
                    self.line(
                        "each action has only its largest change here; `--format markdown` has all",
                    );
                }
                notes::notes(analysis).iter().for_each(|note| self.wrapped(Tint::Plain, "", note));
                chart.iter().for_each(|file| self.line(&format!("wrote {file}")));
            }
        }
    }
}
