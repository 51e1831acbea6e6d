//! Chooses what a chart shows.

use super::best::{POLICY, aim_text, all_ways};
use super::bins::{bins, viewed};
use super::drawing::{Heading, draw};
use super::measures::{in_every_cell, is_yes_or_no, measures};
use super::method::method_notes;
use super::panel::{NEAR, Panel, Series, Shape, distinct, worth_drawing};
use super::shifts::survey_notes;
use super::sweeps::Columns;
use crate::command::View;
use crate::game::{Analysed, Analysis, flag_in_words, name_in_words};
use crate::odds::{FieldOdds, Study, Survey};
use crate::problem::Problem;
use crate::world::Value;

const WIDTH: u32 = 720;
const MOST_PANELS: usize = 4;
const MOST_BARS: usize = 60;
const MOST_POINTS: usize = 150;
const MOST_SERIES: usize = 12;
const MOST_SHIFTS: usize = 25;

pub(crate) fn chart(analysed: &Analysed, view: Option<View>) -> Result<String, Problem> {
    let (panels, method) = panels(&analysed.analysis, view)?;
    let game = match &analysed.analysis {
        Analysis::Odds(study) if !study.is_dice => format!("{}: ", study.ruleset),
        _ => String::new(),
    };
    let note = format!("{game}{} · {method}", analysed.line);
    draw(Some(Heading { title: &analysed.title, note: &note }), &panels, WIDTH)
}

/// With a line that says how they were worked out.
pub(super) fn panels(
    analysis: &Analysis,
    view: Option<View>,
) -> Result<(Vec<Panel>, String), Problem> {
    let sides = analysis.sides();
    let mut panels = match analysis {
        Analysis::Survey(survey) => ranking(survey).into_iter().collect(),
        _ => match Columns::all(&sides) {
            all if is_overlaid(&all, &sides, view) => overlays(all, view)?,
            _ if sides[0].axes.is_empty() => distributions(&sides, view.unwrap_or(View::Exactly)),
            _ => sweep_panels(&sides)?,
        },
    };
    let cells: Vec<_> = sides.iter().flat_map(|study| &study.cells).collect();
    let footnote = match analysis {
        Analysis::Survey(survey) => survey_notes(survey).pop(),
        _ => method_notes(&cells).into_iter().next(),
    };
    if panels.is_empty() {
        return Err(Problem::new(
            "there is nothing to draw: these odds have no result that differs",
        ));
    }
    panels.truncate(MOST_PANELS);
    Ok((panels, footnote.unwrap_or_default()))
}

/// Whether each cell or each roll is a line, through the chance of each value.
fn is_overlaid(all: &[Columns<'_>], sides: &[&Study], view: Option<View>) -> bool {
    let study = sides[0];
    let is_several = |it: &Columns<'_>| it.fields.len() > sides.len();
    all.first().is_some_and(|it| {
        is_several(it) && (view.is_some() || study.is_dice && it.fields.len() <= MOST_SERIES)
    })
}

fn overlays(all: Vec<Columns<'_>>, view: Option<View>) -> Result<Vec<Panel>, Problem> {
    let panel = |Columns { name, labels, fields, .. }| {
        if fields.len() > MOST_SERIES {
            return Err(too_many_lines().with_help("sweep fewer values, or chart their means with no `--exactly`, `--at-least` or `--at-most`"));
        }
        let bins = bins(&fields, MOST_POINTS);
        let view = view.unwrap_or(View::Exactly).of(&bins);
        let series = labels.into_iter().enumerate().map(|(at, name)| {
            let points =
                viewed(&bins, at, view).into_iter().map(|it| it.filter(|chance| *chance > 0.0));
            Series { name, points: points.collect() }
        });
        let shape = if bins.iter().all(|bin| bin.is_ordered) { Shape::Lines } else { Shape::Bars };
        let categories = bins.iter().map(|bin| bin.label.shown()).collect();
        Ok(Panel {
            shape,
            across: name_in_words(&name),
            up: up(view),
            is_chance: true,
            categories,
            series: series.collect(),
        })
    };
    all.into_iter().take(MOST_PANELS).map(panel).collect()
}

fn up(view: View) -> String {
    if view == View::Exactly { "chance".to_owned() } else { format!("chance of {}", view.name()) }
}

fn too_many_lines() -> Problem {
    Problem::new(format!("a chart has room for {MOST_SERIES} lines"))
}

/// What each way of playing is worth.
fn ways_to_play(sides: &[&Study]) -> Option<Panel> {
    let first = sides[0].cells[0].play.as_ref()?;
    let all = |study: &Study| study.cells[0].play.as_ref().map(all_ways).unwrap_or_default();
    let categories: Vec<String> =
        all(sides[0]).into_iter().map(|(label, _)| label).filter(|it| it != POLICY).collect();
    let series = sides.iter().map(|study| {
        let point = |wanted: &String| all(study).into_iter().find(|(label, _)| label == wanted)?.1;
        Series { name: study.ruleset.clone(), points: categories.iter().map(point).collect() }
    });
    let (series, across) = (series.collect(), "way to play".to_owned());
    Some(Panel {
        shape: Shape::Rows,
        across,
        up: aim_text(first),
        is_chance: first.is_chance,
        categories,
        series,
    })
}

fn distributions(sides: &[&Study], view: View) -> Vec<Panel> {
    let series = |points: &dyn Fn(usize) -> Vec<Option<f64>>| {
        let named = sides
            .iter()
            .enumerate()
            .map(|(side, study)| Series { name: study.ruleset.clone(), points: points(side) });
        named.collect()
    };
    let panel = |across: &str, categories, series| Panel {
        shape: Shape::Bars,
        across: name_in_words(across),
        up: "chance".to_owned(),
        is_chance: true,
        categories,
        series,
    };
    let (mut flags, others): (Vec<_>, Vec<_>) = sides[0]
        .order
        .iter()
        .map(|at| in_every_cell(sides, *at))
        .partition(|fields| is_yes_or_no(fields));
    let histograms = others.iter().take(MOST_PANELS * 4).map(|fields| {
        let bins = bins(fields, MOST_BARS);
        let (view, categories) =
            (view.of(&bins), bins.iter().map(|bin| bin.label.shown()).collect());
        Panel {
            up: up(view),
            ..panel(&fields[0].name, categories, series(&|side| viewed(&bins, side, view)))
        }
    });
    let (panels, constants): (Vec<Panel>, Vec<Panel>) =
        histograms.partition(|panel| panel.categories.len() > 1);
    let mut panels = distinct(panels, MOST_PANELS);
    // What is sure to happen, or sure not to, is drawn only if there is nothing else.
    let is_open = |fields: &Vec<&FieldOdds>| {
        fields.iter().any(|it| it.chance(&Value::Boolean(true)) < 1.0 - NEAR)
    };
    flags.retain(|fields| fields.iter().any(|it| it.chance(&Value::Boolean(true)) > 0.0));
    if !panels.is_empty() || flags.iter().any(is_open) {
        flags.retain(is_open);
    }
    if !flags.is_empty() {
        flags.truncate(MOST_SHIFTS);
        let chances = |side: usize| {
            flags.iter().map(|fields| Some(fields[side].chance(&Value::Boolean(true)))).collect()
        };
        let names = flags.iter().map(|fields| flag_in_words(&fields[0].name)).collect();
        let flags = Panel { shape: Shape::Rows, ..panel("result", names, series(&chances)) };
        let place = if sides.len() > 1 { 0 } else { panels.len().min(MOST_PANELS - 1) };
        panels.insert(place, flags);
    }
    ways_to_play(sides).into_iter().for_each(|panel| panels.insert(0, panel));
    if panels.is_empty() { constants } else { panels }
}

/// A panel for each measure, with a line for each side and each value of any second axis.
pub(crate) fn sweep_panels(sides: &[&Study]) -> Result<Vec<Panel>, Problem> {
    let (first, second) = (&sides[0].axes[0], sides[0].axes.get(1));
    let lines = second.map_or(1, |axis| axis.values.len());
    if lines * sides.len() > MOST_SERIES {
        return Err(too_many_lines()
            .with_help("each value of the second `for` is a line, so put the longer `for` first"));
    }
    let panels = measures(sides).into_iter().map(|measure| {
        let series = sides.iter().flat_map(|study| (0..lines).map(move |line| (study, line))).map(
            |(study, line)| {
                let side = (sides.len() > 1).then(|| study.ruleset.clone());
                let value = second
                    .map(|axis| format!("{} {}", name_in_words(&axis.name), axis.values[line]));
                Series {
                    name: side.into_iter().chain(value).collect::<Vec<_>>().join(", "),
                    points: study
                        .cells
                        .iter()
                        .skip(line)
                        .step_by(lines)
                        .map(|odds| measure.of(odds))
                        .collect(),
                }
            },
        );
        Panel {
            shape: if first.values.iter().all(|value| value.as_number().is_some()) {
                Shape::Lines
            } else {
                Shape::Bars
            },
            across: name_in_words(&first.name),
            up: measure.in_words(),
            is_chance: measure.is_chance,
            categories: first.values.iter().map(Value::to_string).collect(),
            series: series.collect(),
        }
    });
    Ok(worth_drawing(panels, MOST_PANELS))
}

fn ranking(survey: &Survey) -> Option<Panel> {
    let shifts = &survey.shifts[..survey.shifts.len().min(MOST_SHIFTS)];
    (!shifts.is_empty()).then(|| Panel {
        shape: Shape::Rows,
        across: "action".to_owned(),
        up: "how much of the chance goes to different results".to_owned(),
        is_chance: true,
        categories: shifts.iter().map(|shift| shift.in_words.clone()).collect(),
        series: vec![Series {
            name: String::new(),
            points: shifts.iter().map(|shift| Some(shift.distance)).collect(),
        }],
    })
}
