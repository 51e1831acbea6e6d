//! What a reader must know to trust the grids, and lastly how they were worked out.

use std::collections::BTreeMap;

use super::layout::Layout;
use super::method::method_notes;
use super::shifts::survey_notes;
use crate::game::Analysis;
use crate::odds::{Odds, Subject};
use crate::report::grid::percent;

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
        (Some(filter), _) if cells.iter().all(|odds| odds.is_empty()) => {
            Some(format!("`{filter:.60}` never held"))
        }
        (Some(filter), _) if cells[0].play.is_some() => Some(format!(
            "best play is judged on every case; \
             the other figures count only those where `{filter:.60}`"
        )),
        (Some(filter), _) => {
            Some(format!("the other figures count only the cases where `{filter:.60}`"))
        }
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
    notes.extend(method_notes(&cells));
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
        ([], true) => Some("to see every value of a column, add `--show` and its name".to_owned()),
        _ => Some(format!(
            "not shown: {:.60}{others}; add `--show NAME` or `--show *`",
            first.join(", ")
        )),
    }
}
