//! Character sheets.

use unicode_width::UnicodeWidthStr;

use super::changes::flag;
use super::printer::{Printer, Tint};
use crate::game::{Sheet, SheetCopy, SheetField, SheetStat};
use crate::report::words::{framed, shortened, times};
use crate::ruleset::{Role, Timer};
use crate::world::{Name, Value};

/// The columns before a section's entries.
const MARGIN: usize = 14;

/// How long a condition or an item has left, if it ends by itself.
pub(super) fn time_left(sheet: &Sheet, name: &str) -> Option<String> {
    Some(match sheet.timers.get(name)? {
        Timer { left, until: Some(name) } if left.count <= 0 => format!("until {name}'s turn"),
        Timer { left, .. } => left.to_string(),
    })
}

/// A condition that holds, with the ruleset's words about it and how long it has left.
pub(in crate::report) fn condition_text(sheet: &Sheet, entry: &SheetField) -> Option<String> {
    let detail = entry.detail.as_ref().map(|words| format!(" {}", shortened(words, 100)));
    let left = framed(" (", &time_left(sheet, &entry.name).unwrap_or_default(), ")");
    let holds = entry.role == Role::Condition && entry.value == Value::Boolean(true);
    holds.then(|| format!("{}{}{left}", entry.name, detail.unwrap_or_default()))
}

/// A stat of an item in a few words: "uses 3", "not worn".
pub(in crate::report) fn stat_text(name: &str, value: &Value) -> String {
    match value {
        Value::Boolean(value) => flag(name, *value),
        Value::Text(text) if text.is_empty() => format!("no {name}"),
        value => format!("{name} {}", shortened(value, 40)),
    }
}

/// The stats of a copy that are worth the room, its time left, and whether it counts.
pub(in crate::report) fn notes_on_copy(sheet: &Sheet, copy: &SheetCopy) -> Vec<String> {
    let is_shown = |stat: &&SheetStat| !stat.hidden && (stat.is_notable || sheet.is_of_items);
    let stats = copy.stats.iter().filter(is_shown).map(|stat| match &stat.value {
        Ok(value) => stat_text(&stat.name, value),
        Err(_) => format!("{} ?", stat.name),
    });
    let left = time_left(sheet, &copy.item).filter(|_| copy.is_timed);
    stats.chain(left).chain(copy.is_held_back.then(|| "not in effect".to_owned())).collect()
}

/// The copies in one list, with those together that nothing tells apart.
pub(in crate::report) fn stacks_in<'a>(
    sheet: &'a Sheet,
    list: &SheetField,
) -> Vec<&'a [SheetCopy]> {
    let stacks = sheet.copies.chunk_by(SheetCopy::is_like);
    stacks.filter(|stack| stack[0].kind == list.name).collect()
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
            condition_text(sheet, entry).unwrap_or_else(plain) + notes.as_str()
        });
        section(out, heading, items);
    }
    for list in sheet.entries.iter().filter(|entry| entry.role == Role::Items) {
        if sheet.is_of_items { copies_in_full(out, sheet, list) } else { copies(out, sheet, list) }
    }
    sheet.entries.iter().filter(|entry| entry.role == Role::Deck).for_each(|it| deck(out, it));
    let aside = sheet.aside.iter().map(|(name, value)| format!("{name} {value}"));
    section(out, "groups", sheet.groups.iter().map(Name::to_string));
    section(out, "kept aside", aside);
}

fn copies(out: &mut Printer, sheet: &Sheet, list: &SheetField) {
    let room = out.width().saturating_sub(MARGIN + 1);
    let entries = stacks_in(sheet, list).into_iter().flat_map(|stack| {
        let notes = framed(" (", &notes_on_copy(sheet, &stack[0]).join(", "), ")");
        let entry = times(&stack[0].word, stack.len()) + notes.as_str();
        // One that no line could hold may break at its own commas.
        match entry.width() > room {
            true => entry.split(", ").map(str::to_owned).collect(),
            false => vec![entry],
        }
    });
    section(out, &list.name, entries);
}

/// A line for each, under the name that a line gives it.
fn copies_in_full(out: &mut Printer, sheet: &Sheet, list: &SheetField) {
    let stacks = stacks_in(sheet, list);
    if stacks.is_empty() {
        return section(out, &list.name, ["none".to_owned()]);
    }
    let label = |stack: &[SheetCopy]| match stack {
        [first, _, ..] if first.word == *first.item => times(&first.word, stack.len()),
        [first, .., last] => format!("{} to {}", first.word, last.word),
        _ => stack[0].word.clone(),
    };
    let widths = stacks.iter().map(|stack| label(stack).width());
    let width = widths.filter(|width| *width < out.width() / 3).max().unwrap_or(0).max(MARGIN - 4);
    for stack in stacks {
        let notes = notes_on_copy(sheet, &stack[0]);
        out.flowed(Tint::Dim, &format!("  {:<width$}  ", label(stack)), &notes, ", ");
    }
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
        out.flowed(Tint::Dim, &format!("  {heading:<0$} ", MARGIN - 3), &items, ", ");
    }
}
