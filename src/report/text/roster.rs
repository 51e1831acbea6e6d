//! Many characters at a glance, with a line for each.

use unicode_width::UnicodeWidthStr;

use super::printer::{Printer, Tint};
use super::sheet::{condition_text, sheet, time_left};
use crate::game::{Roster, Sheet, SheetField};
use crate::report::grid::{Cell, Grid};
use crate::report::words::{at_most, framed, safe, shortened, times};
use crate::ruleset::{Role, copies_in};
use crate::world::{Owner, Value};

/// How many stats are shown, where the ruleset marks none as `brief`.
const USUAL_STATS: usize = 5;
const LONGEST_VALUE: usize = 24;
const MOST_ITEMS: usize = 6;

/// A name, values that line up, and words that need not.
type RosterRow = (String, Vec<String>, String);

pub(super) fn roster(out: &mut Printer, Roster { sheets, round, turn }: &Roster) {
    round.iter().for_each(|round| out.tinted(Tint::Bold, &format!("Round {round}")));
    let (game, characters): (Vec<&Sheet>, Vec<&Sheet>) =
        sheets.iter().partition(|sheet| sheet.owner == Owner::Game);
    let names = characters.first().map(|first| columns(first)).unwrap_or_default();
    let headings = names.iter().map(|name| name.to_string()).collect();
    let mut rows = vec![(String::new(), headings, String::new())];
    rows.extend(characters.iter().map(|sheet| {
        let mark = match turn {
            Some(_) if sheet.owner.character() == turn.as_ref() => "> ",
            Some(_) => "  ",
            None => "",
        };
        (format!("{mark}{}", sheet.owner), values(sheet, &names), standing(sheet).join(", "))
    }));
    if characters.is_empty() {
        out.line("there are no characters; make one with `add NAME`");
    } else if out.is_for_screen() {
        out.grid(&as_grid(rows));
    } else {
        aligned(out, &rows[usize::from(names.is_empty())..]);
    }
    let shown = game.into_iter().filter(|game| game.entries.iter().any(|entry| !entry.hidden));
    shown.for_each(|game| sheet(out, game));
}

pub(super) fn turn_of(out: &mut Printer, sheet: &Sheet) {
    let stats = sheet.entries.iter().filter(is_brief_stat);
    let stats = stats.map(|it| format!("{} {}", it.name, in_brief(it)));
    let words: Vec<String> = stats.chain(standing(sheet)).collect();
    out.flowed(Tint::Bold, &format!("{}'s turn  ", sheet.owner), &words, ", ");
}

fn aligned(out: &mut Printer, rows: &[RosterRow]) {
    let name_width = rows.iter().map(|(name, ..)| safe(name).width()).max().unwrap_or(0);
    let widest = |at: usize| rows.iter().map(|(_, values, _)| safe(&values[at]).width()).max();
    let widths: Vec<usize> = (0..rows[0].1.len()).filter_map(widest).collect();
    let padding = |text: &str, width: usize| " ".repeat(width - safe(text).width());
    for (name, values, words) in rows {
        let values = values.iter().zip(&widths);
        let values = values.map(|(value, width)| format!("  {}{value}", padding(value, *width)));
        out.parts(&[
            (Tint::Bold, &format!("{name}{}", padding(name, name_width))),
            (if name.is_empty() { Tint::Dim } else { Tint::Plain }, &values.collect::<String>()),
            (Tint::Notice, &format!("  {words}")),
        ]);
    }
}

/// The first row is the heading.
fn as_grid(rows: Vec<RosterRow>) -> Grid {
    let mut rows = rows.into_iter().map(|(name, values, words)| {
        let values = values.into_iter().map(Cell::Figures);
        [Cell::Text(name)].into_iter().chain(values).chain([Cell::Prose(words)]).collect::<Vec<_>>()
    });
    let heading = Grid::with_columns(rows.next().iter().flatten().map(Cell::shown));
    Grid { rows: rows.collect(), ..heading }
}

pub(in crate::report) fn columns(sheet: &Sheet) -> Vec<&str> {
    let all = sheet.entries.iter();
    let mut stats: Vec<_> = all.clone().filter(is_brief_stat).collect();
    if stats.is_empty() {
        stats
            .extend(all.clone().filter(|it| it.role == Role::Stat && !it.hidden).take(USUAL_STATS));
    }
    stats.extend(all.filter(|it| it.role == Role::PerRound && sheet.in_rounds));
    stats.into_iter().map(|entry| &*entry.name).collect()
}

fn is_brief_stat(entry: &&SheetField) -> bool {
    entry.brief && entry.role != Role::Items
}

/// Their conditions, and then their items of any kind that is `brief`.
pub(in crate::report) fn standing(sheet: &Sheet) -> Vec<String> {
    let lists = sheet.entries.iter().filter(|entry| entry.brief && entry.role == Role::Items);
    let items =
        lists.flat_map(|list| copies_in(Some(&list.value)).chunk_by(Value::eq)).map(|same| {
            let left = time_left(sheet, &same[0].to_string()).unwrap_or_default();
            times(&same[0], same.len()) + framed(" (", &left, ")").as_str()
        });
    let conditions = sheet.entries.iter().filter_map(|entry| condition_text(sheet, entry));
    conditions.chain(at_most(MOST_ITEMS, items)).collect()
}

pub(in crate::report) fn values(sheet: &Sheet, names: &[&str]) -> Vec<String> {
    let find = |name: &&str| sheet.entries.iter().find(|entry| &*entry.name == *name);
    names.iter().map(|name| find(name).map(in_brief).unwrap_or_default()).collect()
}

fn in_brief(entry: &SheetField) -> String {
    match &entry.value {
        Value::Nothing => "-".to_owned(),
        Value::Text(text) if text.is_empty() => "-".to_owned(),
        value => shortened(value, LONGEST_VALUE),
    }
}
