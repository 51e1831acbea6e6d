//! The book's closing sections: what holds for every skill.

use indexmap::IndexSet;
use maud::{Markup, html};

use super::effects;
use crate::report::describe::{deck_text, faces_text, stat_limits};
use crate::ruleset::{Deck, Field, Role, Ruleset, Secrets, Section, Start, Table};
use crate::script::formula_in_words;
use crate::spelling::{in_a_row, title};
use crate::world::{Kind, Value};

const MOST_COLUMNS: usize = 12;
/// For a formula that has no plain wording.
const VARIES: &str = "it depends";

pub(super) fn sections(ruleset: &Ruleset) -> Markup {
    let fields = ruleset.fields.iter().chain(ruleset.shared.iter());
    let of_role =
        |role| fields.clone().filter(move |it| it.role == role && ruleset.is_for_players(it));
    let stats = of_role(Role::Stat)
        .map(|it| vec![title(&it.name), start(ruleset, it), meaning(ruleset, it)]);
    let conditions =
        of_role(Role::Condition).map(|it| vec![title(&it.name), condition(ruleset, it)]);
    let hooks = ruleset.own_hooks().filter(|hook| !ruleset.secrets.cover_path(&hook.path));
    let hooks: Vec<&String> = hooks.filter_map(|hook| hook.help.as_ref()).collect();
    let dice = ruleset.dice.iter().map(|die| vec![title(die.name()), faces_text(die)]);
    let is_open = |section: Section, name| !ruleset.secrets.cover_path(&section.entry(name));
    html! {
        (section("Dice", None, &["Die", "Faces"], dice))
        @for it in ruleset.decks.iter().filter(|it| is_open(Section::Decks, &it.name)) { (deck(ruleset, it)) }
        (section("Conditions", None, &[], conditions))
        @if !hooks.is_empty() {
            section { h2 { "What happens by itself" } ul { @for help in hooks { li { (help) } } } }
        }
        (section("Stats", None, &["Stat", "Starts as", "Meaning"], stats))
        @for it in ruleset.tables.iter().filter(|it| is_open(Section::Tables, &it.name)) { (table(it)) }
    }
}

pub(super) fn section(
    heading: &str,
    help: Option<&str>,
    columns: &[&str],
    rows: impl Iterator<Item = Vec<String>>,
) -> Markup {
    let rows: Vec<_> = rows.collect();
    html! {
        @if !rows.is_empty() || help.is_some() {
            section {
                h2 { (heading) }
                @if let Some(help) = help { p { (help) } }
                (grid(columns, rows))
            }
        }
    }
}

/// Columns that are empty all the way down are left out.
pub(super) fn grid(columns: &[&str], rows: Vec<Vec<String>>) -> Markup {
    let width = rows.first().map_or(0, Vec::len);
    let used: Vec<usize> =
        (0..width).filter(|at| rows.iter().any(|row| !row[*at].is_empty())).collect();
    html! {
        @if !rows.is_empty() {
            div.wide { table {
                @if !columns.is_empty() { thead { tr { @for at in &used { th { (columns[*at]) } } } } }
                tbody { @for row in &rows { tr { @for at in &used { td { (row[*at]) } } } } }
            } }
        }
    }
}

pub(super) fn meaning(ruleset: &Ruleset, stat: &Field) -> String {
    Vec::from_iter(stat.help.clone().into_iter().chain(limits(ruleset, stat))).join(" ")
}

/// "At most 10 and refills each day."
pub(super) fn limits(ruleset: &Ruleset, stat: &Field) -> Option<String> {
    let words = in_a_row(stat_limits(stat, |formula| formula_in_words(ruleset, formula)));
    let (first, rest) = words.split_at_checked(1)?;
    Some(format!("{}{rest}.", first.to_uppercase()))
}

pub(super) fn start(ruleset: &Ruleset, field: &Field) -> String {
    match &field.start {
        Start::Default(value) if ruleset.holds_secret_item(value) => String::new(),
        Start::Default(value) => plainly(value),
        Start::Initial(formula) => formula_in_words(ruleset, *formula).unwrap_or(VARIES.to_owned()),
        Start::Derived(formula) => {
            let lead = if field.kind == Kind::Boolean { "yes while" } else { "always" };
            formula_in_words(ruleset, *formula)
                .map_or(VARIES.to_owned(), |it| format!("{lead} {it}"))
        }
    }
}

/// When it applies, what it means, and what it brings.
fn condition(ruleset: &Ruleset, condition: &Field) -> String {
    let when = match condition.start {
        Start::Derived(formula) => formula_in_words(ruleset, formula),
        _ => None,
    };
    let parts = [when.map(|it| format!("Applies while {it}.")), condition.help.clone()];
    Vec::from_iter(
        parts.into_iter().flatten().chain(effects::sentences(ruleset, condition.effects)),
    )
    .join(" ")
}

/// A value with none of a script's punctuation.
fn plainly(value: &Value) -> String {
    match value {
        Value::Nothing => String::new(),
        Value::Text(text) => text.to_string(),
        Value::List(items) => items.iter().map(plainly).collect::<Vec<_>>().join(", "),
        Value::Map(entries) => {
            let entry = |(name, value): (_, _)| format!("{name} {}", plainly(value));
            entries.iter().map(entry).collect::<Vec<_>>().join(", ")
        }
        _ => value.as_answer(),
    }
}

/// Rows that are maps get a column for each key.
fn table(table: &Table) -> Markup {
    let numbered = table.numbered.iter().map(|(range, value)| {
        let label = match (*range.start(), *range.end()) {
            (low, high) if low == high => low.to_string(),
            (i64::MIN, high) => format!("{high} or less"),
            (low, i64::MAX) => format!("{low} or more"),
            (low, high) => format!("{low} to {high}"),
        };
        (label, value)
    });
    let worded = table.worded.entries().map(|(word, value)| (title(word), value));
    let rows: Vec<(String, &Value)> =
        numbered.chain(worded).filter(|(_, row)| !Secrets::is_marked_row(row)).collect();
    let mut keys = IndexSet::new();
    for (_, value) in &rows {
        if let Value::Map(entries) = value {
            keys.extend(entries.keys().map(|key| &**key));
        }
    }
    keys.truncate(MOST_COLUMNS);
    let cells = rows.iter().map(|(label, value)| {
        let (whole, entries) = match value {
            Value::Map(entries) if keys.len() < MOST_COLUMNS => (String::new(), Some(entries)),
            _ => (plainly(value), None),
        };
        let part =
            |key: &&str| entries.and_then(|it| it.get(*key)).map(plainly).unwrap_or_default();
        [label.clone(), whole].into_iter().chain(keys.iter().map(part)).collect()
    });
    let first = table.dice.as_ref().map_or("Look up".to_owned(), |dice| format!("Roll {dice}"));
    let columns: Vec<String> =
        [first, "Result".to_owned()].into_iter().chain(keys.iter().copied().map(title)).collect();
    let columns: Vec<&str> = columns.iter().map(String::as_str).collect();
    section(&format!("Table: {}", title(&table.name)), table.help.as_deref(), &columns, cells)
}

/// Everyone knows the 52 playing cards, so only the others are listed.
fn deck(ruleset: &Ruleset, deck: &Deck) -> Markup {
    let others = deck.cards.iter().filter(|(card, copies)| card.short.is_none() || *copies != 1);
    let open = others.filter(|(card, _)| !Secrets::is_marked(&card.traits));
    let rows = open.map(|(card, copies)| {
        let traits = card.traits.iter().map(|(name, value)| format!("{name} {}", plainly(value)));
        vec![card.name.to_string(), copies.to_string(), traits.collect::<Vec<_>>().join(", ")]
    });
    let heading = format!("Deck: {}", title(&deck.name));
    section(&heading, Some(&deck_text(ruleset, deck)), &["Card", "How many", "Details"], rows)
}
