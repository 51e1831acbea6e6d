//! Tells a column of notes from one that is meant for a field and fails to name it.

use std::collections::BTreeSet;

use super::columns::{COUNT, CsvColumn, GROUP, key};
use crate::problem::{Problem, listing, nearest};
use crate::ruleset::{Field, Role, Ruleset, maximum_of};
use crate::spelling::{fold, in_a_row};
use crate::spreadsheet::{Row, SourceCell};
use crate::world::Kind;

/// How many stats matter most, where the ruleset marks none as `brief`.
const USUAL_STATS: usize = 5;

/// Fails for a column whose name is like that of a field that has none, and for a column of
/// numbers while one of the characters' main numbers is not accounted for.
pub(super) fn check_unmatched(
    ruleset: &Ruleset,
    columns: &[CsvColumn<'_>],
    headings: &Row,
    rows: &[Row],
) -> Result<(), Problem> {
    let names: BTreeSet<String> = headings.iter().map(key).collect();
    let (given, missing): (Vec<&Field>, Vec<&Field>) =
        ruleset.fields.iter().partition(|field| names.contains(&fold(&field.name)));
    let lacking: Vec<&str> = main_numbers(ruleset)
        .filter(|field| !is_accounted_for(field, &given, ruleset))
        .map(|field| &*field.name)
        .collect();
    let (mut strays, mut guesses) = (Vec::new(), Vec::new());
    for (column, heading) in columns.iter().zip(headings).take(1_000) {
        let CsvColumn::Unmatched(name) = column else { continue };
        let cells = rows.iter().filter_map(|row| row.get(heading.column));
        let (figures, words): (Vec<&SourceCell>, Vec<&SourceCell>) =
            cells.filter(|cell| !cell.is_empty()).partition(|cell| cell.starts_with_figure());
        let has_numbers = figures.len() > words.len();
        let special = [COUNT, GROUP].into_iter().filter(|it| !names.contains(*it));
        let stats = missing.iter().filter(|field| {
            field.role == Role::Stat && (field.kind == Kind::Number) == has_numbers
        });
        let guess = nearest(name, missing.iter().map(|field| &*field.name).chain(special))
            .or_else(|| stats.map(|it| &*it.name).find(|field| is_other_name(name, &fold(field))));
        if guess.is_some() || has_numbers && !lacking.is_empty() {
            strays.push(heading);
            guesses.extend(guess.map(|guess| format!("`{guess}`")));
        }
    }
    let Some(first) = strays.first() else { return Ok(()) };
    let advice = match guesses.len() == strays.len() || lacking.is_empty() {
        true => format!("did you mean {}?", in_a_row(guesses)),
        false => format!("no column gives {}, so head each with its field.", listing(lacking)),
    };
    let names = listing(strays.iter().map(|cell| format!("{:.60}", cell.trimmed())));
    let help = format!("{advice} To keep a column aside, write `({:.60})`", first.trimmed());
    Err(first.blame("", Problem::new(format!("there is no field {names}")).with_help(help)))
}

/// Among the stats in a character's one line.
fn main_numbers(ruleset: &Ruleset) -> impl Iterator<Item = &Field> {
    let is_marked = ruleset.fields.iter().any(|field| field.brief);
    let stats = ruleset.fields.iter().filter(|field| field.role == Role::Stat && !field.hidden);
    let main =
        stats.enumerate().filter(move |(at, it)| it.brief || !is_marked && *at < USUAL_STATS);
    main.map(|(_, field)| field).filter(|field| field.kind == Kind::Number)
}

/// Whether it has a column, or follows from something that has.
fn is_accounted_for(field: &Field, given: &[&Field], ruleset: &Ruleset) -> bool {
    let is_given = |name: &str| given.iter().any(|field| &*field.name == name);
    let formulas = field.formulas().map(|formula| &ruleset.formulas[formula.0].text);
    let mut words =
        formulas.flat_map(|text| text.split(|it: char| !it.is_alphanumeric() && it != '_'));
    is_given(&field.name)
        || words.any(is_given)
        || given.iter().any(|it| maximum_of(ruleset, it).is_some_and(|most| most.id == field.id))
}

/// Whether one is the other's initials, or the heading is the field's name and more.
fn is_other_name(heading: &str, field: &str) -> bool {
    let [heading, field] = [heading, field].map(|name| {
        name.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()).collect::<Vec<_>>()
    });
    let is_initials = |short: &[&str], long: &[&str]| {
        long.len() > 1 && short.concat().chars().eq(long.iter().flat_map(|it| it.chars().next()))
    };
    is_initials(&heading, &field)
        || is_initials(&field, &heading)
        || !field.is_empty() && field.iter().all(|word| heading.contains(word))
}
