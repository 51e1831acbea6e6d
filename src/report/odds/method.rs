//! Says whether odds are exact or sampled, and how to make them exact.

use crate::odds::{Hotspot, Method, Odds, Remedy};
use crate::report::grid::percent;
use crate::report::words::{count, shortened};

/// For odds of which none were sampled.
pub(super) fn exactness(has_bounds: bool) -> String {
    if has_bounds { "the chances are exact, but not every mean or spread" } else { "exact" }
        .to_owned()
}

/// Whether these odds are exact, and if not how far out they may be, and why.
pub(super) fn method_notes(cells: &[&Odds], has_bounds: bool) -> Vec<String> {
    let sampled = cells.iter().filter_map(|odds| match &odds.method {
        Method::Exact => None,
        Method::Sampled { samples, hotspot } => Some((*samples, odds.method.margin()?, hotspot)),
    });
    let hotspot = sampled.clone().find_map(|(.., hotspot)| hotspot.as_ref());
    let Some((samples, margin, _)) = sampled.clone().min_by_key(|(samples, ..)| *samples) else {
        return vec![exactness(has_bounds)];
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
    let Some(Hotspot { place, remedy, may_fit }) = hotspot else { return notes };
    if let Some(place) = place {
        let at = match &place.source.file {
            Some(file) => {
                let line = place.source.text.lines().nth(place.line() - 1).unwrap_or_default();
                format!("at {file}:{}: {}", place.line(), shortened(line.trim(), 100))
            }
            None => format!("at `{}`", shortened(&place.source.text[place.span.start..], 40)),
        };
        notes.push(format!("the cases multiply most {at}"));
    }
    notes.extend(remedy.map(|it| format!("for fewer cases, {}", advice(it))));
    notes.extend(may_fit.then(|| "`--effort 10` may be enough to be exact".to_owned()));
    notes
}

fn advice(remedy: Remedy) -> &'static str {
    match remedy {
        Remedy::CountFaces => {
            "ask a `pool` for the `.count` of each face, and not for a list of them all"
        }
        Remedy::CardTraits => {
            "ask those cards for a trait or a `.count`, and do not keep or compare their names"
        }
        Remedy::FewerDice => {
            "roll fewer or smaller dice at a time there, or let the notation count them"
        }
        Remedy::NoRoundNumber => {
            "`--show` only what does not count rounds, or write the rules without `round()`"
        }
        Remedy::NoRepeatNumber => {
            "do not name `repeats` in the question; `--show repeats` gives the chance of each length"
        }
        Remedy::RunningTotal => {
            "keep only what matters of that roll, such as a running total and not a list"
        }
    }
}
