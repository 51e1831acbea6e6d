//! A worked example, in sentences.

use maud::{Markup, html};

use crate::report::text::played::{results_text, sums_text};
use crate::ruleset::Ruleset;
use crate::sandbox::{Dealt, Event, Rolled};
use crate::spelling::{in_a_row, title};
use crate::tools::Example;
use crate::world::{Name, Value};

pub(super) fn example(ruleset: &Ruleset, Example { act, events, results }: &Example) -> Markup {
    let told = |event: &Event| match event {
        Event::Rolled(rolled) => roll(rolled, &act.actor),
        Event::Dealt(Dealt { who, deck, cards, .. }) => {
            let who = title(who.as_ref().unwrap_or(&act.actor).as_str());
            format!("{who} draws {} from the {} deck.", in_a_row(cards), title(deck))
        }
        _ => String::new(),
    };
    let mut results = results.clone();
    results.retain(|name, value| &**name == "success" || *value != Value::Boolean(false));
    let outcome = results_text(&results).replace('_', " ");
    html! {
        div.example {
            p { b { "Example: " } (act.in_words(ruleset)) "." }
            ul {
                @for event in events { li { (told(event)) } }
                @if !outcome.is_empty() { li { "Result: " (outcome) "." } }
            }
        }
    }
}

fn roll(rolled: &Rolled, actor: &Name) -> String {
    let who = title(rolled.who.as_ref().unwrap_or(actor).as_str());
    let mut text = format!("{who} rolls {}", rolled.roll);
    if !rolled.modifiers.is_empty() {
        let each = rolled.modifiers.iter().map(|modifier| match &*modifier.why {
            "" => format!("{:+}", modifier.amount),
            why => format!("{:+} for {why}", modifier.amount),
        });
        text += &format!(", with {}", in_a_row(each));
    }
    let sums = in_a_row(sums_text(rolled));
    match rolled.against {
        _ if sums.is_empty() => format!("{text}."),
        Some(needed) if rolled.is_under => {
            format!("{text}. That makes {sums}, and it takes {needed} or less to pass.")
        }
        Some(needed) => format!("{text}. That makes {sums}, and it takes {needed} to pass."),
        None => format!("{text}. That makes {sums}."),
    }
}
