//! Odds as tables and charts.

mod bins;
mod chart;
mod drawing;
mod measures;
mod notes;
mod spreadsheet;
mod tables;

pub(super) use chart::{chart, sweep_panels};
pub(super) use drawing::draw;
pub(super) use tables::summaries;

use super::page::{Page, Tint};
use super::table::markdown;
use crate::game::{Analysis, Export, Format};
use crate::odds::Study;
use crate::ruleset::shown;

impl Analysis {
    /// The studies to set side by side, the one to measure change from first.
    fn sides(&self) -> Vec<&Study> {
        match self {
            Self::Odds(study) => vec![study],
            Self::Comparison(compared, false) => vec![&compared.base, &compared.other],
            Self::Comparison(compared, true) => vec![&compared.other, &compared.base],
            Self::Survey(_) => Vec::new(),
        }
    }
}

impl Page {
    pub(super) fn analysis(&mut self, title: &str, analysis: &Analysis, export: &Export) {
        match export.format {
            Format::Csv => self.verbatim(&spreadsheet::table(analysis).csv()),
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
                for table in tables::tables(analysis) {
                    self.gap();
                    self.table(&table);
                }
                notes::notes(analysis).iter().for_each(|note| self.wrapped(Tint::Plain, "", note));
                export.chart.iter().for_each(|path| self.line(&format!("wrote {}", shown(path))));
            }
        }
    }
}
