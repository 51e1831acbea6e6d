//! Character sheets.

use super::printer::{Printer, Tint};
use crate::game::{Sheet, SheetField};
use crate::report::words::{framed, shortened};
use crate::ruleset::{Role, Timer};
use crate::world::{Name, Value};

/// A condition that holds, with the ruleset's words about it and how long it has left.
pub(in crate::report) fn condition_text(entry: &SheetField) -> Option<String> {
    let detail = entry.detail.as_ref().map(|words| format!(" {}", shortened(words, 100)));
    let left = match &entry.timer {
        Some(Timer { left, until: Some(name) }) if left.count <= 0 => {
            format!(" (until {name}'s turn)")
        }
        Some(Timer { left, .. }) => format!(" ({left})"),
        None => String::new(),
    };
    let holds = entry.role == Role::Condition && entry.value == Value::Boolean(true);
    holds.then(|| format!("{}{}{left}", entry.name, detail.unwrap_or_default()))
}

/// Why a value is not the one that its default or its formula gives.
pub(in crate::report) fn notes_on(entry: &SheetField) -> Vec<String> {
    let by_hand = entry.overridden.then(|| "set by hand".to_owned());
    by_hand.into_iter().chain(entry.penalties.iter().map(ToString::to_string)).collect()
}

pub(super) fn sheet(out: &mut Printer, sheet: &Sheet) {
    out.tinted(Tint::Bold, &sheet.owner.to_string());
    let sections = [
        (Role::Stat, "stats"),
        (Role::Items, "items"),
        (Role::Rank, "ranks"),
        (Role::Condition, "conditions"),
        (Role::PerRound, "this round"),
    ];
    for (role, heading) in sections {
        let entries = sheet.entries.iter().filter(|entry| entry.role == role && !entry.hidden);
        let shown = entries.filter(|entry| match role {
            Role::Stat | Role::Items | Role::Deck | Role::Bookkeeping => true,
            Role::Rank => entry.value != Value::Number(0) || !entry.penalties.is_empty(),
            Role::Condition => entry.value == Value::Boolean(true),
            Role::PerRound => sheet.in_rounds,
        });
        let items = shown.map(|entry| {
            let plain = || format!("{} {}", entry.name, entry.value);
            let notes = framed(" (", &notes_on(entry).join(", "), ")");
            condition_text(entry).unwrap_or_else(plain) + notes.as_str()
        });
        section(out, heading, items);
    }
    sheet.entries.iter().filter(|entry| entry.role == Role::Deck).for_each(|it| deck(out, it));
    let aside = sheet.aside.iter().map(|(name, value)| format!("{name} {value}"));
    section(out, "groups", sheet.groups.iter().map(Name::to_string));
    section(out, "kept aside", aside);
}

fn deck(out: &mut Printer, deck: &SheetField) {
    let copies = |(name, count): &(_, u32)| {
        if *count == 1 { format!("{name}") } else { format!("{name} ({count})") }
    };
    let mut items: Vec<String> = deck.drawn.iter().map(copies).collect();
    let left = format!("{} has {} left", deck.name, deck.value);
    match items.first_mut() {
        Some(first) => *first = format!("{left}; drawn: {first}"),
        None => items.push(left),
    }
    section(out, "deck", items);
}

fn section(out: &mut Printer, heading: &str, items: impl IntoIterator<Item = String>) {
    let items = Vec::from_iter(items);
    if !items.is_empty() {
        out.flowed(Tint::Dim, &format!("  {heading:<12}"), &items, ", ");
    }
}
