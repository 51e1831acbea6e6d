//! Who goes when, and how much they may do.

use maud::{Markup, html};

use crate::report::describe::amount_text;
use crate::ruleset::{Role, Ruleset, Start, TurnRoll};
use crate::script::formula_in_words;
use crate::spelling::{in_a_row, title};

/// Empty for a game that says nothing of turns.
pub(super) fn section(ruleset: &Ruleset) -> Markup {
    let order = ruleset.turns.help.clone().or_else(|| order(ruleset));
    let sentences: Vec<String> = order.into_iter().chain(allowance(ruleset)).collect();
    html! {
        @if !sentences.is_empty() {
            section { h2 { "Taking turns" } @for sentence in sentences { p { (sentence) } } }
        }
    }
}

fn order(ruleset: &Ruleset) -> Option<String> {
    let turns = &ruleset.turns;
    let dice = turns.roll.as_ref().map(|roll| match roll {
        TurnRoll::Dice(dice) => dice.to_string(),
        TurnRoll::Field(id) if ruleset.is_for_players(&ruleset.fields[*id]) => {
            format!("their {} dice", title(&ruleset.fields[*id].name))
        }
        TurnRoll::Field(_) => "their own dice".to_owned(),
    });
    let score = turns.order.map(|formula| formula_in_words(ruleset, formula));
    let how = match (dice, score) {
        (None, None) => return None,
        (None, Some(None)) => "The referee says who goes first.".to_owned(),
        (None, Some(Some(score))) => format!("Whoever has the highest {score} goes first."),
        (Some(dice), None) => format!("Everyone rolls {dice}, and the highest goes first."),
        (Some(dice), Some(score)) => {
            let score = score.unwrap_or("their bonus".to_owned());
            format!("Everyone rolls {dice} and adds {score}. The highest goes first.")
        }
    };
    let again = match turns.each_round {
        true => "is found again each round",
        false => "stays the same from round to round",
    };
    let skip = turns.skip.and_then(|formula| formula_in_words(ruleset, formula));
    let skip = skip.map(|words| format!(" You get no turn while {words}.")).unwrap_or_default();
    Some(format!("{how} A tie goes by name, and the order {again}.{skip}"))
}

fn allowance(ruleset: &Ruleset) -> Option<String> {
    let amounts = ruleset.fields.iter().filter_map(|field| match &field.start {
        Start::Default(amount) if field.role == Role::PerRound => {
            Some(amount_text(amount.as_number()?, field))
        }
        _ => None,
    });
    let amounts = in_a_row(amounts);
    (!amounts.is_empty())
        .then(|| format!("Each round you may spend {amounts}. The skills below give their costs."))
}
