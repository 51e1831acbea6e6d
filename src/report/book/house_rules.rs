//! The box that tells players how a house rule differs from the game that they know.

use maud::{Markup, html};

use super::changes::sentences;
use crate::game::{flag_in_words, name_in_words};
use crate::odds::{Bound, Interval, OddsShift};
use crate::report::grid::percent_to;
use crate::report::odds::Summary;
use crate::report::words::{count, shortened};
use crate::ruleset::Ruleset;
use crate::tools::OddsShifts;

const MOST_SHIFTS: usize = 12;

pub(super) fn section(ruleset: &Ruleset, OddsShifts { base, shifts }: &OddsShifts) -> Markup {
    let (sentences, shown) = (sentences(ruleset), &shifts[..shifts.len().min(MOST_SHIFTS)]);
    html! {
        @if !sentences.is_empty() || !shifts.is_empty() {
            section.house {
                h2 { "What is different from " (base) }
                @for (name, own) in &sentences {
                    @if let Some(name) = name { h3 { (name) } }
                    ul { @for sentence in own { li { (sentence) } } }
                }
                @if !shown.is_empty() {
                    h3 { "What that does to your chances" }
                    p.note {
                        "These are the biggest changes, for the sample characters."
                        @if shown.len() < shifts.len() { " They leave out " (count(shifts.len() - shown.len(), "other action")) "." }
                    }
                    table {
                        thead { tr { th { "Trying" } th.figure { "Before" } th.figure { "Now" } } }
                        tbody { @for shift in shown { (row(shift)) } }
                    }
                }
            }
        }
    }
}

fn row(shift: &OddsShift) -> Markup {
    let (name, (summary, figures)) = (&shift.base.name, Summary::of(shift));
    let measured = match summary {
        Summary::ChanceOfYes => format!("chance of {}", flag_in_words(name)),
        Summary::Mean => format!("{}, on average", name_in_words(name)),
        Summary::ChanceOf(it) => format!("chance of {} {}", name_in_words(name), shortened(it, 40)),
    };
    let about = if shift.margin.is_some() { "about " } else { "" };
    let shown = |Interval { figure, bound, .. }| match (&summary, bound) {
        (_, Some(Bound::AtLeast)) => format!("at least {:.1}", (figure * 10.0).floor() / 10.0),
        (_, Some(Bound::AtMost)) => format!("at most {:.1}", (figure * 10.0).ceil() / 10.0),
        (_, Some(Bound::Unknown)) => "unknown".to_owned(),
        (Summary::Mean, None) => format!("{about}{figure:.1}"),
        (_, None) => format!("{about}{}", percent_to(figure, 1)),
    };
    html! {
        tr {
            td { (shift.in_words) " " span.note { (measured) } }
            @for figure in figures { td.figure { (figure.map_or("–".to_owned(), shown)) } }
        }
    }
}
