//! What a reader must know to trust the tables, and lastly how they were worked out.

use std::collections::BTreeMap;

use indexmap::IndexMap;

use super::tables::Layout;
use crate::chance::Inquiry;
use crate::game::Analysis;
use crate::odds::{Busiest, Method, Odds, Subject, Survey};
use crate::problem::listing;
use crate::report::grid::percent;
use crate::report::page::count;

const MOST_REASONS: usize = 5;
const MOST_NAMED: usize = 2;

pub(super) fn notes(analysis: &Analysis, layout: &Layout) -> Vec<String> {
    if let Analysis::Survey(survey) = analysis {
        return survey_notes(survey);
    }
    let sides = analysis.sides();
    let cells: Vec<&Odds> = sides.iter().flat_map(|study| &study.cells).collect();
    let up_to = if cells.len() > 1 { "up to " } else { "" };
    let mut notes = Vec::new();
    let shown: Vec<usize> = sides[0]
        .order
        .iter()
        .copied()
        .filter(|at| !layout.left_out.contains(&cells[0].fields[*at].name))
        .collect();
    notes.extend(sides[0].meaning.iter().cloned());
    let results = shown
        .iter()
        .map(|at| &cells[0].fields[*at])
        .filter(|field| matches!(field.subject, Subject::Result(_)));
    let results: Vec<&str> = results.map(|field| field.name.as_str()).collect();
    if let Some(step) = sides[0].results_of.as_ref().filter(|_| !results.is_empty()) {
        notes.push(format!(
            "{:.200}: from the last step that gives results, `{step:.200}`",
            results.join(", ")
        ));
    }
    notes.extend(match (&sides[0].filter, shown.is_empty() && cells[0].play.is_none()) {
        (_, true) if sides[0].is_chosen => Some("none of those can change".to_owned()),
        (_, true) => Some("this gives no result, and changes no field".to_owned()),
        (Some(filter), _) if cells.iter().all(|odds| odds.is_empty()) => Some(format!("`{filter:.60}` never held")),
        (Some(filter), _) if cells[0].play.is_some() => Some(format!("best play is judged on every case; the other figures count only those where `{filter:.60}`")),
        (Some(filter), _) => Some(format!("the other figures count only the cases where `{filter:.60}`")),
        _ => None,
    });
    notes.extend(more_to_see(layout, sides[0].is_dice));
    let partial = |odds: &&Odds| {
        shown.iter().any(|at| {
            odds.fields[*at].absent() > 0.0
                && odds.fields[*at].values().iter().any(|(value, _)| value.as_number().is_some())
        })
    };
    if cells.iter().any(partial) {
        notes.push("\"if any\" leaves out the cases that have no such result".to_owned());
    }
    let mut refusals = BTreeMap::<&str, f64>::new();
    for (reason, chance) in cells.iter().flat_map(|odds| &odds.refusals) {
        let most = refusals.entry(reason).or_default();
        *most = most.max(*chance);
    }
    let refusals = refusals.into_iter().take(MOST_REASONS);
    notes.extend(refusals.map(|(reason, chance)| {
        format!("refused {up_to}{} of the time: {reason:.200}", percent(chance))
    }));
    let cuts = cells.iter().filter_map(|odds| odds.cut_short);
    if let Some((max, chance)) = cuts.max_by(|one, other| one.1.total_cmp(&other.1)) {
        let chance = percent(chance);
        notes.push(format!("cut short by max {max}: the condition was still not reached {up_to}{chance} of the time"));
    }
    notes.extend(method(&cells));
    notes
}

fn more_to_see(layout: &Layout, is_dice: bool) -> Option<String> {
    let (first, rest) = layout.left_out.split_at(layout.left_out.len().min(MOST_NAMED));
    let others = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
    match (first, layout.is_summary) {
        ([], false) => None,
        ([], true) if is_dice => {
            Some("for each value, add `--exactly`, `--at-least` or `--at-most`".to_owned())
        }
        ([], true) => Some("for each value of one, add `--show NAME`".to_owned()),
        _ => Some(format!(
            "not shown: {:.60}{others}; add `--show NAME` or `--show *`",
            first.join(", ")
        )),
    }
}

/// Whether these odds are exact, and if not how far out they may be, and why.
pub(super) fn method(cells: &[&Odds]) -> Vec<String> {
    let sampled = cells.iter().filter_map(|odds| match &odds.method {
        Method::Exact => None,
        Method::Sampled { samples, busiest } => Some((*samples, odds.method.margin()?, busiest)),
    });
    let Some((samples, margin, busiest)) = sampled.clone().min_by_key(|(samples, ..)| *samples)
    else {
        return vec!["exact".to_owned()];
    };
    let part = match (sampled.count(), cells.len()) {
        (some, all) if some < all => format!(" in {some} of {all} answers"),
        _ => String::new(),
    };
    let runs = count(samples as usize, "run");
    let mut notes = vec![format!(
        "sampled{part}, from {runs}: no chance is out by more than {} (95% margin)",
        percent(margin)
    )];
    if let Some(Busiest { place, inquiry }) = busiest {
        notes.push(match &place.source.file {
            Some(file) => {
                let line = place.source.text.lines().nth(place.line() - 1).unwrap_or_default();
                format!("the cases multiply most at {file}:{}: {:.100}", place.line(), line.trim())
            }
            None => format!(
                "the cases multiply most at `{:.40}`",
                &place.source.text[place.span.start..]
            ),
        });
        notes.push(format!("to be exact, {}; or try `--effort 10`", advice(*inquiry)));
    }
    notes
}

/// What to write in place of the question that branched most.
fn advice(inquiry: Inquiry) -> &'static str {
    match inquiry {
        Inquiry::Kept => {
            "ask a `pool` for the `.count` of each face, and not for a list of them all"
        }
        Inquiry::Count => {
            "ask that pool about each face only once, and keep only what matters of the answers"
        }
        Inquiry::Cards => {
            "ask those cards for a trait or a `.count`, and do not keep or compare their names"
        }
        Inquiry::Seed => {
            "roll fewer or smaller dice at a time there, or let the notation count them"
        }
        Inquiry::Total => {
            "keep only what matters of that roll, such as a running total and not a list"
        }
        Inquiry::AtLeast(_)
        | Inquiry::AllOnes
        | Inquiry::Winner
        | Inquiry::Decision(_)
        | Inquiry::Advice => {
            "have fewer fields and variables that can differ by then, and reset those that no longer matter"
        }
    }
}

pub(super) fn survey_notes(survey: &Survey) -> Vec<String> {
    let mut notes = Vec::new();
    if !survey.shifts.is_empty() {
        notes.push("\"moved\" is how much of the chance goes to different results".to_owned());
    }
    notes.push(format!(
        "{} changed, and {} did not",
        count(survey.shifts.len(), "line"),
        survey.unchanged.len()
    ));
    let mut by_reason = IndexMap::<&str, Vec<&str>>::new();
    survey.one_sided.iter().for_each(|(line, why)| by_reason.entry(why).or_default().push(line));
    notes.extend(
        by_reason
            .iter()
            .map(|(why, lines)| format!("could not try {}: {why:.200}", listing(lines))),
    );
    match &survey.skipped[..] {
        few @ ([] | [_] | [_, _]) => {
            notes.extend(few.iter().map(|(line, why)| format!("could not try `{line}`: {why:.200}")));
        }
        all @ [(line, why), ..] => notes.push(format!(
            "could not try {} lines as things stand, such as `{line}` ({why:.200}); `--json` lists them",
            all.len()
        )),
    }
    notes.push(
        "these are the actions as things stand; for other situations, add `given STEPS then STEPS`"
            .to_owned(),
    );
    let margins = survey
        .shifts
        .iter()
        .map(|shift| shift.margin)
        .chain(survey.unchanged.iter().map(|(_, margin)| *margin));
    notes.push(match margins.flatten().reduce(f64::max) {
        Some(margin) => format!(
            "some lines were sampled: none of their chances is out by more than {} (95% margin)",
            percent(margin)
        ),
        None => "exact".to_owned(),
    });
    notes
}
