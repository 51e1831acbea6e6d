//! Odds that have been worked out once, to be looked at in any view and any form.

use serde::Serialize;

use super::{Block, PlotKind, ToBlocks, safe};
use crate::command::View;
use crate::game::Analysed;
use crate::odds::{FieldOdds, Subject};
use crate::problem::Problem;
use crate::report::chart::choice::{chart, panels};
use crate::report::chart::panel::{Panel, Series};
use crate::report::grid::Cell;
use crate::report::odds::metrics::{Metric, metrics};
use crate::report::odds::spreadsheet;
use crate::report::reply::{Answer, Reply};
use crate::report::text::odds::{for_forum, odds};
use crate::report::text::printer::{Printer, Style};
use crate::report::words::shortened;

const MOST_IN_HEADLINE: usize = 4;

/// The answer to `odds` or `compare`, in one [`View`].
#[derive(Debug)]
pub struct Viewed<'a> {
    analysed: &'a Analysed,
    view: Option<View>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Chart {
    pub title: String,
    pub panels: Vec<ChartPanel>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ChartPanel {
    pub kind: PlotKind,
    /// What the categories are.
    pub across: String,
    /// What is measured.
    pub up: String,
    pub is_chance: bool,
    pub categories: Vec<String>,
    pub series: Vec<ChartSeries>,
    pub notes: Vec<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ChartSeries {
    pub name: String,
    /// For each category, the figure and its text.
    pub points: Vec<Option<(f64, String)>>,
}

/// The little that matters most.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Headline {
    /// Each label, with its figure.
    pub figures: Vec<(String, String)>,
    /// The reason for a refusal that is certain.
    pub refusal: Option<String>,
}

impl<'a> Viewed<'a> {
    /// A reply's odds in this view, or with `None` in the one that the line asked for.
    pub fn of(reply: &'a Reply, view: Option<View>) -> Option<Self> {
        let Answer::Analysed(analysed) = &reply.answer else { return None };
        Some(Self { analysed, view: view.or(analysed.export.view) })
    }

    /// The tables, for a forum.
    pub fn markdown(&self) -> String {
        Printer::to_text(Style::Plain, |out| for_forum(out, self.analysed, self.view))
    }

    /// As [`Reply::csv`].
    pub fn csv(&self) -> String {
        spreadsheet::grid(&self.analysed.analysis, self.view).csv("\r\n")
    }

    /// The chart that `--chart` draws.
    pub fn svg(&self) -> Result<String, Problem> {
        chart(self.analysed, self.view)
    }

    /// What that chart shows.
    pub fn chart(&self) -> Result<Chart, Problem> {
        let (panels, _) = panels(&self.analysed.analysis, self.view)?;
        Ok(Chart {
            title: safe(&self.analysed.title),
            panels: panels.iter().map(chart_panel).collect(),
        })
    }

    pub fn headline(&self) -> Headline {
        let sides = self.analysed.analysis.sides();
        let Some((study, odds)) = sides.first().and_then(|it| Some((it, it.cells.first()?))) else {
            return Headline::default();
        };
        let fields = || study.order.iter().map(|at| &odds.fields[*at]);
        let is_result = |field: &&FieldOdds| matches!(field.subject, Subject::Result(_));
        let names: Vec<&String> = match fields().find(is_result) {
            Some(lead) if lead.name == "success" || lead.ladder.is_some() => vec![&lead.name],
            Some(_) => fields().filter(is_result).map(|field| &field.name).collect(),
            None => fields().map(|field| &field.name).collect(),
        };
        let mut all = metrics(&sides);
        all.retain(|it| it.source.as_ref().is_some_and(|it| names.contains(&it)));
        let (first, rest) = all.split_at(all.len().min(MOST_IN_HEADLINE));
        let rest = (!rest.is_empty()).then(|| (format!("and {} more", rest.len()), String::new()));
        let figure = |it: &Metric| (safe(&it.label), it.cell_with_margin(odds).shown());
        let refusal = odds.refusals.first().filter(|_| odds.is_always_refused());
        let refusal = refusal.map(|(reason, _)| shortened(reason, 200));
        Headline { figures: first.iter().map(figure).chain(rest).collect(), refusal }
    }
}

impl ToBlocks for Viewed<'_> {
    fn blocks(&self) -> Vec<Block> {
        Printer::to_blocks(|out| odds(out, self.analysed, self.view))
    }
}

fn chart_panel(panel: &Panel) -> ChartPanel {
    let cell = if panel.is_chance { Cell::Chance } else { Cell::Mean };
    let series = |Series { name, points }: &Series| ChartSeries {
        name: safe(name),
        points: points.iter().map(|point| point.map(|it| (it, cell(it).shown()))).collect(),
    };
    ChartPanel {
        kind: panel.kind,
        across: safe(&panel.across),
        up: safe(&panel.up),
        is_chance: panel.is_chance,
        categories: panel.categories.iter().map(safe).collect(),
        series: panel.series.iter().map(series).collect(),
        notes: panel.notes.iter().map(safe).collect(),
    }
}
