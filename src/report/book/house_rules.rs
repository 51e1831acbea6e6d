//! The box that tells players how a house rule differs from the game that they know.

use maud::{Markup, html};

use super::changes::sentences;
use crate::game::{flag_in_words, name_in_words};
use crate::odds::Shift;
use crate::report::odds::Summary;
use crate::ruleset::Ruleset;
use crate::tools::Moved;

const MOST_SHIFTS: usize = 12;

pub(super) fn section(ruleset: &Ruleset, Moved { base, shifts }: &Moved) -> Markup {
    let (sentences, shown) = (sentences(ruleset), &shifts[..shifts.len().min(MOST_SHIFTS)]);
    html! {
        @if !sentences.is_empty() || !shifts.is_empty() {
            section.house {
                h2 { "What is different from " (base) }
                ul { @for sentence in &sentences { li { (sentence) } } }
                @if !shown.is_empty() {
                    h3 { "What that does to your chances" }
                    p.note { "These are the biggest changes, for the sample characters." }
                    table {
                        thead { tr { th { "Trying" } th.figure { "Before" } th.figure { "Now" } } }
                        tbody { @for shift in shown { (row(shift)) } }
                    }
                }
            }
        }
    }
}

fn row(shift: &Shift) -> Markup {
    let (name, (summary, before, now)) = (&shift.base.name, Summary::of(shift));
    let (measured, scale, unit) = match summary {
        Summary::ChanceOfYes => (format!("chance of {}", flag_in_words(name)), 100.0, "%"),
        Summary::Mean => (format!("{}, on average", name_in_words(name)), 1.0, ""),
        Summary::ChanceOf(it) => {
            (format!("chance of {} {it:.40}", name_in_words(name)), 100.0, "%")
        }
    };
    let about = if shift.margin.is_some() { "about " } else { "" };
    html! {
        tr {
            td { (shift.in_words) " " span.note { (measured) } }
            @for figure in [before, now] { td.figure { (format!("{about}{:.1}{unit}", figure * scale)) } }
        }
    }
}
