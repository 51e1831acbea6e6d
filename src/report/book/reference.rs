//! The book's closing sections: what holds for every skill.

use maud::{Markup, html};

use crate::report::describe::{deck_text, faces_text};
use crate::ruleset::{Amount, Deck, Field, Role, Ruleset, Start, Table, range_text};
use crate::spelling::title;
use crate::world::FieldId;

pub(super) fn sections(ruleset: &Ruleset) -> Markup {
    let of_role =
        |role| ruleset.fields.iter().filter(move |field| field.role == role && !field.hidden);
    let stats = of_role(Role::Stat).chain(of_role(Role::PerRound));
    let stats = stats
        .chain(ruleset.shared.iter().filter(|field| !field.hidden && field.role != Role::Deck));
    let stats =
        stats.map(|field| [field.name.to_string(), start(ruleset, field), help(&field.help)]);
    let conditions = of_role(Role::Condition)
        .map(|field| [field.name.to_string(), penalties(ruleset, field.id), help(&field.help)]);
    let hooks =
        ruleset.hooks.iter().filter_map(|hook| Some([title(&hook.name), hook.help.clone()?]));
    let settings =
        ruleset.settings.entries().map(|(name, value)| [name.to_string(), value.to_string()]);
    let dice = ruleset.dice.iter().map(|die| [title(die.name()), faces_text(die)]);
    html! {
        (section("Dice", None, ["Die", "Faces"], dice))
        @for deck in ruleset.decks.iter() {
            (section(&format!("Deck: {}", title(&deck.name)), Some(&deck_text(ruleset, deck)), ["Card", "Copies", ""], cards(deck)))
        }
        (section("Conditions", None, ["Condition", "Effect", ""], conditions))
        (section("What happens by itself", None, ["Rule", ""], hooks))
        (section("Stats", None, ["Stat", "Starts as", ""], stats))
        (section("Settings", None, ["Setting", "Value"], settings))
        @for table in ruleset.tables.iter() {
            @let key = table.dice.as_ref().map(ToString::to_string).unwrap_or_default();
            (section(&format!("Table: {}", title(&table.name)), table.help.as_deref(), [&key, ""], rows(table)))
        }
    }
}

fn section<const N: usize>(
    heading: &str,
    help: Option<&str>,
    columns: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> Markup {
    let rows: Vec<_> = rows.collect();
    html! {
        @if !rows.is_empty() {
            section {
                h2 { (heading) }
                @if let Some(help) = help { p { (help) } }
                table {
                    @if columns.iter().any(|name| !name.is_empty()) { thead { tr { @for name in columns { th { (name) } } } } }
                    tbody { @for row in &rows { tr { @for cell in row { td { (cell) } } } } }
                }
            }
        }
    }
}

fn help(help: &Option<String>) -> String {
    help.clone().unwrap_or_default()
}

fn start(ruleset: &Ruleset, field: &Field) -> String {
    match &field.start {
        Start::Default(value) if field.role == Role::PerRound => format!("{value} each round"),
        Start::Default(value) => value.to_string(),
        Start::Initial(formula) => ruleset.formulas[formula.0].text.clone(),
        Start::Derived(formula) => format!("always {}", ruleset.formulas[formula.0].text),
    }
}

fn penalties(ruleset: &Ruleset, condition: FieldId) -> String {
    let mut unless = None;
    let mut effects = Vec::new();
    for field in ruleset.fields.iter() {
        for penalty in field.penalties.iter().filter(|penalty| penalty.condition == condition) {
            unless = penalty.unless;
            effects.push(match penalty.amount {
                Amount::Fixed(amount) => format!("{amount:+} {}", field.name),
                Amount::Formula(formula) => {
                    format!("{} to {}", ruleset.formulas[formula.0].text, field.name)
                }
            });
        }
    }
    effects.extend(unless.map(|formula| format!("unless {}", ruleset.formulas[formula.0].text)));
    effects.join(", ")
}

fn rows(table: &Table) -> impl Iterator<Item = [String; 2]> {
    let numbered =
        table.numbered.iter().map(|(range, value)| [range_text(range), value.to_string()]);
    numbered
        .chain(table.worded.entries().map(|(word, value)| [word.to_string(), value.to_string()]))
}

/// Everyone knows the 52 playing cards.
fn cards(deck: &Deck) -> impl Iterator<Item = [String; 3]> {
    let others = deck.cards.iter().filter(|(card, copies)| card.short.is_none() || *copies != 1);
    others.map(|(card, copies)| {
        let traits = card.traits.iter().map(|(name, value)| format!("{name} {value}"));
        [card.name.to_string(), copies.to_string(), traits.collect::<Vec<_>>().join(", ")]
    })
}
