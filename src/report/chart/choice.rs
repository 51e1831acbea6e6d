//! Chooses what a chart shows.

use std::collections::BTreeSet;

use super::drawing::{ChartTitle, MOST_SERIES, draw};
use super::histogram::histogram;
use super::panel::{NEAR, Panel, PlotKind, Series, distinct, worth_drawing};
use crate::command::View;
use crate::game::{Analysed, Analysis, flag_in_words, name_in_words};
use crate::odds::{Bound, FieldOdds, OddsShift, Study, Subject, Survey};
use crate::problem::Problem;
use crate::report::grid::denoised;
use crate::report::odds::best::{POLICY, aim_text, all_ways};
use crate::report::odds::fields::{all_cells, in_order, is_yes_or_no};
use crate::report::odds::metrics::{Metric, metrics};
use crate::report::odds::notes::{Coverage, some_of};
use crate::report::odds::shifts::survey_notes;
use crate::report::odds::sweeps::{SideBySide, case_name};
use crate::report::words::{count, shortened};
use crate::world::Value;

const WIDTH: u32 = 720;
const MOST_PANELS: usize = 4;
const MOST_ROWS: usize = 25;
/// It leaves room after it to say how the odds were worked out.
const LONGEST_LINE: usize = 150;

pub(in crate::report) fn chart(analysed: &Analysed, view: Option<View>) -> Result<String, Problem> {
    let (panels, method) = panels(&analysed.analysis, view)?;
    let game = match &analysed.analysis {
        Analysis::Odds(study) if !study.is_dice => format!("{}: ", study.ruleset),
        _ => String::new(),
    };
    let note = format!("{} · {method}", shortened(game + analysed.line.as_str(), LONGEST_LINE));
    draw(Some(ChartTitle { title: &analysed.title, note: &note }), &panels, WIDTH)
}

/// With a line that says how they were worked out. The last one's notes say what they all leave out.
pub(in crate::report) fn panels(
    analysis: &Analysis,
    view: Option<View>,
) -> Result<(Vec<Panel>, String), Problem> {
    let nothing =
        || Problem::new("there is nothing to draw: these odds have no result that differs");
    if let Analysis::Survey(survey) = analysis {
        let method = survey_notes(survey).pop().unwrap_or_default();
        return Ok((vec![ranking(survey).ok_or_else(nothing)?], method));
    }
    let sides = analysis.sides();
    // Which of several rolls is highest only follows from the rolls, which are drawn.
    let fields = || {
        let all = sides[0].order.iter().map(|at| &sides[0].cells[0].fields[*at]);
        all.filter(|it| !sides[0].is_dice || it.subject != Subject::highest())
            .map(|it| it.name.clone())
            .collect()
    };
    let (mut panels, mut wanted): (_, Vec<String>) = match SideBySide::all(&sides) {
        all if is_overlaid(&all, &sides, view) => (overlays(all, view)?, fields()),
        _ if sides[0].axes.is_empty() => {
            (distributions(&sides, view.unwrap_or(View::Exactly)), fields())
        }
        _ => (sweep_panels(&sides)?, metrics(&sides).into_iter().map(|it| it.label).collect()),
    };
    panels.truncate(MOST_PANELS);
    let drawn: BTreeSet<String> = panels.iter().flat_map(|panel| &panel.shows).cloned().collect();
    wanted.retain(|name| !drawn.contains(name));
    let scope = Coverage::of(&sides, |name| drawn.contains(name));
    let notes = &mut panels.last_mut().ok_or_else(nothing)?.notes;
    notes.extend((!wanted.is_empty()).then(|| format!("not drawn: {}", some_of(&wanted))));
    notes.extend(scope.filter().into_iter().chain(scope.doubts()));
    Ok((panels, scope.method().swap_remove(0)))
}

/// Whether each cell or each roll is a line, through the chance of each value.
fn is_overlaid(all: &[SideBySide<'_>], sides: &[&Study], view: Option<View>) -> bool {
    let study = sides[0];
    let is_several = |it: &SideBySide<'_>| it.fields.len() > sides.len();
    all.first().is_some_and(|it| {
        is_several(it) && (view.is_some() || study.is_dice && it.fields.len() <= MOST_SERIES)
    })
}

fn overlays(all: Vec<SideBySide<'_>>, view: Option<View>) -> Result<Vec<Panel>, Problem> {
    let panel = |SideBySide { name, labels, fields, .. }| {
        if fields.len() > MOST_SERIES {
            return Err(too_many_lines().with_help("sweep fewer values, or chart their means with no `--exactly`, `--at-least` or `--at-most`"));
        }
        Ok(histogram(&name, &fields, labels, view.unwrap_or(View::Exactly), PlotKind::Lines))
    };
    all.into_iter().take(MOST_PANELS).map(panel).collect()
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
        let point = |wanted: &String| {
            let worth = all(study).into_iter().find(|(label, _)| label == wanted)?.1?;
            Some(if first.is_chance { denoised(worth) } else { worth })
        };
        Series { name: study.ruleset.clone(), points: categories.iter().map(point).collect() }
    });
    let panel =
        Panel::of_chances(PlotKind::Rows, "way to play", &aim_text(first), series.collect());
    Some(Panel { is_chance: first.is_chance, categories, ..panel })
}

fn distributions(sides: &[&Study], view: View) -> Vec<Panel> {
    let rulesets = || sides.iter().map(|study| study.ruleset.clone());
    let (mut flags, others): (Vec<_>, Vec<_>) = in_order(sides).partition(|it| is_yes_or_no(it));
    let histograms = others.iter().take(MOST_PANELS * 4);
    let histograms =
        histograms.map(|it| histogram(&it[0].name, it, rulesets().collect(), view, PlotKind::Bars));
    let (panels, constants): (Vec<Panel>, Vec<Panel>) =
        histograms.partition(|panel| panel.categories.len() > 1 || !panel.notes.is_empty());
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
        flags.truncate(MOST_ROWS);
        let series = rulesets().enumerate().map(|(side, name)| {
            let chances =
                flags.iter().map(|it| it[side].chance_interval(|it| *it == Value::Boolean(true)));
            Series { name, points: chances.map(|it| Some(it?.figure)).collect() }
        });
        let flags = Panel {
            categories: flags.iter().map(|fields| flag_in_words(&fields[0].name)).collect(),
            shows: flags.iter().map(|fields| fields[0].name.clone()).collect(),
            ..Panel::of_chances(PlotKind::Rows, "result", "chance", series.collect())
        };
        let place = if sides.len() > 1 { 0 } else { panels.len().min(MOST_PANELS - 1) };
        panels.insert(place, flags);
    }
    ways_to_play(sides).into_iter().for_each(|panel| panels.insert(0, panel));
    if panels.is_empty() { constants } else { panels }
}

/// A panel for each metric, with a line for each side and each value of any second axis.
pub(in crate::report) fn sweep_panels(sides: &[&Study]) -> Result<Vec<Panel>, Problem> {
    let (first, second) = (&sides[0].axes[0], sides[0].axes.get(1));
    let lines = second.map_or(1, |axis| axis.values.len());
    if lines * sides.len() > MOST_SERIES {
        return Err(too_many_lines()
            .with_help("each value of the second `for` is a line, so put the longer `for` first"));
    }
    let kind = if is_evenly_spaced(&first.values) { PlotKind::Lines } else { PlotKind::Bars };
    let across = name_in_words(&first.name);
    let panels = metrics(sides).into_iter().map(|metric| {
        let series = |(study, line): (&&Study, usize)| {
            let side = (sides.len() > 1).then(|| study.ruleset.clone());
            let value = second.map(|it| format!("{} {}", name_in_words(&it.name), it.values[line]));
            let name = side.into_iter().chain(value).collect::<Vec<_>>().join(", ");
            let cells = study.cells.iter().skip(line).step_by(lines);
            Series { name, points: cells.map(|odds| metric.of(odds)).collect() }
        };
        let series = sides.iter().flat_map(|it| (0..lines).map(move |line| (it, line))).map(series);
        Panel {
            is_chance: metric.is_chance,
            categories: first.values.iter().map(Value::to_string).collect(),
            shows: metric.source.iter().chain([&metric.label]).cloned().collect(),
            notes: caveats(&metric, sides),
            ..Panel::of_chances(kind, &across, &metric.in_words(), series.collect())
        }
    });
    Ok(worth_drawing(panels, MOST_PANELS))
}

/// Otherwise the slope of a line through them would mean nothing.
fn is_evenly_spaced(values: &[Value]) -> bool {
    let numbers: Option<Vec<i128>> =
        values.iter().map(|it| it.as_number().map(i128::from)).collect();
    numbers.is_some_and(|all| all.windows(3).all(|it| it[1] - it[0] == it[2] - it[1]))
}

/// Which of a mean's points are only bounds, and how far out those that were sampled may be.
fn caveats(metric: &Metric, sides: &[&Study]) -> Vec<String> {
    let points =
        all_cells(sides).filter_map(|(it, cell, odds)| Some((it, cell, metric.interval(odds)?)));
    let kinds = [
        (Bound::AtLeast, "only a bound, and truly at least this"),
        (Bound::AtMost, "only a bound, and truly at most this"),
        (Bound::Unknown, "unknown"),
    ];
    let bounds = kinds.into_iter().filter_map(|(bound, words)| {
        let bounded = points.clone().filter(|(.., point)| point.bound == Some(bound));
        let cases: Vec<_> =
            bounded.map(|(study, cell, _)| case_name(sides, study, cell, None)).collect();
        (!cases.is_empty()).then(|| format!("{words}: {}", cases.join("; ")))
    });
    let margin = points.clone().map(|(.., point)| point.margin()).fold(0.0, f64::max);
    let margin = (margin > 0.0 && !metric.is_chance)
        .then(|| format!("sampled, and out by up to {:.2} (95% margin)", margin.max(0.01)));
    bounds.chain(margin).collect()
}

fn ranking(survey: &Survey) -> Option<Panel> {
    let (shifts, rest) = survey.shifts.split_at(survey.shifts.len().min(MOST_ROWS));
    let points = shifts.iter().map(|shift| Some(denoised(shift.distance))).collect();
    let up = "how much of the chance goes to different results";
    let series = Series { name: String::new(), points };
    let label = |shift: &OddsShift| {
        format!("{}{}", shift.in_words, if shift.is_noise { " (within noise)" } else { "" })
    };
    let left_out = [
        (rest.len(), "not drawn", "smaller change"),
        (survey.skipped.len() + survey.one_sided.len(), "could not try", "line"),
    ];
    let notes = left_out.into_iter().filter(|(number, ..)| *number > 0);
    (!shifts.is_empty()).then(|| Panel {
        categories: shifts.iter().map(label).collect(),
        notes: notes.map(|(number, why, noun)| format!("{why}: {}", count(number, noun))).collect(),
        ..Panel::of_chances(PlotKind::Rows, "action", up, vec![series])
    })
}
