//! Odds that have been worked out once, to be looked at in any view and any form.

use serde_json::{Value as Json, json};

use super::blocks::blocks;
use crate::command::{Export, Format, View};
use crate::game::Analysed;
use crate::odds::{FieldOdds, Subject};
use crate::problem::Problem;
use crate::report::chart::choice::{chart, panels};
use crate::report::chart::panel::{Panel, Series};
use crate::report::grid::Cell;
use crate::report::json::safe_json;
use crate::report::odds::measures::measures;
use crate::report::odds::spreadsheet;
use crate::report::reply::{Answer, Reply};
use crate::report::text::diagnostic::shortened;
use crate::report::text::printer::{Printer, Style, safe};

/// The most figures that a headline has.
const HEADLINE: usize = 4;

/// The answer to `odds` or `compare`, in one [`View`].
#[derive(Debug)]
pub struct Viewed<'a> {
    analysed: &'a Analysed,
    view: Option<View>,
}

impl Reply {
    /// Its odds in this view, or with `None` in the one that the line asked for.
    pub fn viewed(&self, view: Option<View>) -> Option<Viewed<'_>> {
        let Answer::Analysed(analysed) = &self.answer else { return None };
        Some(Viewed { analysed, view: view.or(analysed.export.view) })
    }
}

impl Viewed<'_> {
    /// As [`Reply::blocks`].
    pub fn blocks(&self) -> String {
        blocks(|page| self.write_on(page, Format::Text))
    }

    /// The tables, for a forum.
    pub fn markdown(&self) -> String {
        let mut page = Printer::new(Style::Plain);
        self.write_on(&mut page, Format::Markdown);
        page.finish()
    }

    /// As [`Reply::csv`].
    pub fn csv(&self) -> String {
        spreadsheet::grid(&self.analysed.analysis, self.view).csv("\r\n")
    }

    /// The chart that `--chart` draws.
    pub fn svg(&self) -> Result<String, Problem> {
        chart(self.analysed, self.view)
    }

    /// What that chart shows, as JSON.
    pub fn chart(&self) -> Result<String, Problem> {
        let panels = panels(&self.analysed.analysis, self.view)?.0;
        let panels: Json = panels.iter().map(panel_json).collect();
        Ok(safe_json(&json!({ "title": safe(&self.analysed.title), "panels": panels })))
    }

    /// The little that matters most, as JSON: some `figures`, and any `refusal` that is certain.
    pub fn headline(&self) -> String {
        let sides = self.analysed.analysis.sides();
        let Some((study, odds)) = sides.first().and_then(|it| Some((it, it.cells.first()?))) else {
            return safe_json(&json!({ "figures": [], "refusal": null }));
        };
        let fields = || study.order.iter().map(|at| &odds.fields[*at]);
        let is_result = |field: &&FieldOdds| matches!(field.subject, Subject::Result(_));
        let names: Vec<&String> = match fields().find(is_result) {
            Some(lead) if lead.name == "success" || lead.ladder.is_some() => vec![&lead.name],
            Some(_) => fields().filter(is_result).map(|field| &field.name).collect(),
            None => fields().map(|field| &field.name).collect(),
        };
        let all = measures(&sides);
        let figures =
            all.iter().filter(|it| it.source.as_ref().is_some_and(|it| names.contains(&it)));
        let figures: Vec<_> = figures.collect();
        let (first, rest) = figures.split_at(figures.len().min(HEADLINE));
        let rest = (!rest.is_empty())
            .then(|| json!({ "label": format!("and {} more", rest.len()), "shown": "" }));
        let figures = first.iter().map(|measure| {
            json!({ "label": safe(&measure.label), "shown": measure.cell_with_margin(odds).shown() })
        });
        let figures = figures.chain(rest);
        let refusal = odds.refusals.first().filter(|_| odds.is_always_refused());
        let refusal = refusal.map(|(reason, _)| shortened(reason, 200));
        safe_json(&json!({ "figures": figures.collect::<Json>(), "refusal": refusal }))
    }

    fn write_on(&self, page: &mut Printer, format: Format) {
        let export =
            Export { view: self.view, format, chart: None, ..self.analysed.export.clone() };
        page.analysis(self.analysed, &export, None);
    }
}

fn panel_json(panel: &Panel) -> Json {
    let cell = if panel.is_chance { Cell::Chance } else { Cell::Mean };
    let series = |Series { name, points }: &Series| {
        let point = |value: f64| json!({ "value": value, "shown": cell(value).shown() });
        let points = points.iter().map(|it| it.map_or(Json::Null, point));
        json!({ "name": safe(name), "points": points.collect::<Json>() })
    };
    json!({
        "shape": panel.shape,
        "across": safe(&panel.across),
        "up": safe(&panel.up),
        "is_chance": panel.is_chance,
        "categories": panel.categories.iter().map(|it| safe(it)).collect::<Json>(),
        "notes": panel.notes.iter().map(|it| safe(it)).collect::<Json>(),
        "series": panel.series.iter().map(series).collect::<Json>(),
    })
}
