//! Odds as JSON. These can have a million values, so they are written with no tree in between.

use indexmap::IndexMap;
use serde::{Serialize, Serializer};
use serde_json::{Value as Json, json};

use super::json_line;
use crate::game::Analysis;
use crate::odds::{
    AskPolicy, BestPlay, Bound, FieldOdds, Interval, Method, Odds, Study, Subject, Survey, missable,
};
use crate::report::odds::sweeps::axis_names;
use crate::world::Value;

#[derive(Serialize)]
struct Compared<'a> {
    base: SideJson<'a>,
    other: SideJson<'a>,
}

#[derive(Serialize)]
struct SideJson<'a> {
    ok: bool,
    ruleset: &'a str,
    #[serde(flatten)]
    study: Cells<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Cells<'a> {
    One(Box<CellJson<'a>>),
    Sweep { rows: Vec<CellJson<'a>> },
}

#[derive(Serialize)]
struct CellJson<'a> {
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    at: IndexMap<String, &'a Value>,
    method: &'static str,
    unresolved: f64,
    #[serde(flatten)]
    notes: Json,
    fields: IndexMap<&'a str, FieldJson<'a>>,
}

#[derive(Serialize)]
struct FieldJson<'a> {
    mean: Option<f64>,
    spread: Option<f64>,
    /// The chance of the branches that lack this result.
    #[serde(skip_serializing_if = "Option::is_none")]
    mean_leaves_out: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mean_interval: Option<[f64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    spread_interval: Option<[f64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mean_bound: Option<Bound>,
    #[serde(skip_serializing_if = "Option::is_none")]
    spread_bound: Option<Bound>,
    #[serde(serialize_with = "chances")]
    values: &'a FieldOdds,
}

fn ends(interval: Interval) -> [f64; 2] {
    [interval.low, interval.high]
}

fn chances<S: Serializer>(field: &&FieldOdds, serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct ValueJson<'a> {
        value: &'a Value,
        p: f64,
        #[serde(skip_serializing_if = "Option::is_none")]
        at_least: Option<f64>,
        #[serde(skip_serializing_if = "Option::is_none")]
        interval: Option<[f64; 2]>,
    }

    let interval = |chance| field.runs.map(|_| ends(Interval::of_chance(chance, field.runs)));
    serializer.collect_seq(field.in_order().into_iter().map(|(value, p)| ValueJson {
        value,
        p: *p,
        at_least:
            field.ladder.as_ref().and(field.rank(value)).map(|rank| field.chance_within(rank..)),
        interval: interval(*p),
    }))
}

pub(super) fn analysis(analysis: &Analysis) -> String {
    match analysis {
        Analysis::Odds(study) => json_line(true, cells(study)),
        Analysis::Comparison(compared, _) => {
            json_line(true, Compared { base: side(&compared.base), other: side(&compared.other) })
        }
        Analysis::Survey(survey) => json_line(true, survey_json(survey)),
    }
}

fn side(study: &Study) -> SideJson<'_> {
    SideJson { ok: true, ruleset: &study.ruleset, study: cells(study) }
}

fn cells(study: &Study) -> Cells<'_> {
    let cell = |index: usize| {
        let odds = &study.cells[index];
        CellJson {
            at: axis_names(study).zip(study.coordinates(index)).collect(),
            method: odds.method.name(),
            unresolved: odds.unresolved,
            notes: notes(study, odds),
            fields: odds.fields.iter().map(|it| (it.name.as_str(), field(it))).collect(),
        }
    };
    match study.axes.is_empty() {
        true => Cells::One(Box::new(cell(0))),
        false => Cells::Sweep { rows: (0..study.cells.len()).map(cell).collect() },
    }
}

fn field(odds: &FieldOdds) -> FieldJson<'_> {
    FieldJson {
        mean: odds.mean(),
        spread: odds.spread(),
        mean_leaves_out: Some(odds.absent()).filter(|absent| *absent > 0.0),
        mean_interval: odds.runs.and_then(|_| odds.mean_interval()).map(ends),
        spread_interval: odds.runs.and_then(|_| odds.spread_interval()).map(ends),
        mean_bound: odds.mean_bound(),
        spread_bound: odds.spread_bound(),
        values: odds,
    }
}

fn notes(study: &Study, odds: &Odds) -> Json {
    let mut notes = json!({});
    if !study.meaning.is_empty() {
        notes["meaning"] = json!(study.meaning);
    }
    if let Some(step) = &study.results_of {
        notes["results_of"] = json!(step);
    }
    if let Method::Sampled { samples, hotspot } = &odds.method {
        (notes["samples"], notes["margin"]) = (json!(samples), json!(odds.method.margin()));
        notes["may_miss"] = json!(missable(*samples));
        notes["branched_most"] = json!(
            hotspot
                .as_ref()
                .and_then(|it| it.place.as_ref())
                .map(|place| json!({ "file": place.source.file, "line": place.line() }))
        );
    }
    if let Some((filter, holds)) = study.filter.as_ref().zip(odds.about(&Subject::Holds)) {
        notes["if"] = json!({ "condition": filter, "p": holds.chance(&Value::Boolean(true)) });
    }
    if let Some(play) = &odds.play {
        notes["best"] = best_play(play);
    }
    if let Some((max, chance)) = odds.cut_short {
        notes["cut_short"] = json!({ "max": max, "p": chance });
    }
    if odds.excused().next().is_some() {
        let each = odds.excused().map(|(who, reason)| json!({ "who": who, "reason": reason }));
        notes["members_refused"] = each.collect();
    }
    if !odds.refusals.is_empty() {
        let each = odds.refusals.iter().map(|(why, chance)| json!({ "reason": why, "p": chance }));
        notes["refusals"] = each.collect();
    }
    notes
}

fn best_play(play: &BestPlay) -> Json {
    let gain = |value: &Option<f64>| value.map(|value| (play.value - value).abs());
    let ask = |ask: &AskPolicy| {
        let fixed = ask.fixed.iter().map(
            |(answer, value)| json!({ "answer": answer, "value": value, "gain": gain(value) }),
        );
        json!({ "ask": ask.name, "policy": ask.lines, "formula": ask.formula, "always": fixed.collect::<Json>(), "untried": ask.untried })
    };
    json!({
        if play.is_least { "least" } else { "most" }: play.aim,
        "value": play.value,
        "policy_value": play.policy_value(),
        "asks": play.asks.iter().map(ask).collect::<Json>(),
    })
}

fn survey_json(survey: &Survey) -> Json {
    let changes = survey.shifts.iter().map(|shift| {
        json!({
            "line": shift.line,
            "distance": shift.distance,
            "field": shift.base.name,
            "method": if shift.margin.is_some() { "sampled" } else { "exact" },
            "margin": shift.margin,
            "within_noise": shift.is_noise,
            "before": field(&shift.base),
            "after": field(&shift.other),
        })
    });
    let skipped = survey.one_sided.iter().chain(&survey.skipped);
    let skipped = skipped.map(|(line, why)| json!({ "line": line, "reason": why }));
    let sampled = survey.unchanged.iter().filter(|(_, margin)| margin.is_some());
    let sampled = sampled.map(|(line, margin)| json!({ "line": line, "margin": margin }));
    json!({
        "changes": changes.collect::<Json>(),
        "unchanged": survey.unchanged.iter().map(|(line, _)| line.as_str()).collect::<Json>(),
        "unchanged_in_sample": sampled.collect::<Json>(),
        "skipped": skipped.collect::<Json>(),
    })
}
