//! A table's rows from a CSV file, or from markdown in a file or pasted in.

use std::path::Path;
use std::sync::Arc;

use super::columns::ColumnKind;
use super::{WrittenRow, WrittenTable};
use crate::dice::{Expression, NamedDice};
use crate::files::has_ending;
use crate::problem::{Place, Problem, Source};
use crate::ruleset::build::context::BuildContext;
use crate::ruleset::number_range;
use crate::spelling::{fold, looks_like_dice};
use crate::spreadsheet::{MOST_CELLS, Row, SourceCell, is_spreadsheet, read_csv, read_markdown};
use crate::yaml::{KeyPath, Node};

/// A file that it reads is added to `files`.
pub(super) fn import(
    cx: &mut BuildContext,
    path: &KeyPath,
    written: &str,
    named: &NamedDice,
    files: &mut Vec<Arc<Source>>,
) -> Result<WrittenTable, Problem> {
    let is_markdown = has_ending(Path::new(written), &["md"]);
    let mut rows = if written.contains('|') {
        let origin = cx.layers.place(path).source;
        let name = format!("the table `{}` in {}", path.names()[1], origin.name());
        read_markdown(&Place::whole(&Source::file(name, written)))?
    } else if is_markdown || is_spreadsheet(Path::new(written)) {
        let source = cx.snapshot.read(&cx.layers.origin(path).file.join(written)?)?;
        files.push(Arc::clone(&source));
        match is_markdown {
            true => read_markdown(&Place::whole(&source))?,
            false => read_csv(&source, MOST_CELLS, |text| number_range(text).is_some())?,
        }
    } else {
        return Err(Node::Text(written.to_owned()).mismatch("the table's `rows`").with_help(
            "give a list, rows by key, a markdown table, or the name of a .csv or .md file",
        ));
    };
    let filled = |row: &Row| row.iter().filter(|cell| !cell.is_empty()).count();
    // A title has one cell, where the table has more.
    let is_wide = rows.iter().any(|row| filled(row) > 1);
    let may_have_titles = is_wide && !is_markdown && !written.contains('|');
    rows.drain(..rows.iter().take_while(|row| may_have_titles && filled(row) == 1).count());
    // The dice may be in a later column. There, any heading must be just dice.
    let is_dice = |cell: &SourceCell| dice_in(named, cell.trimmed()) == Some(cell.trimmed());
    let first =
        rows.first().filter(|it| dice_in(named, it[0].trimmed()).is_none() && !has_number(it));
    if let Some(column) = first.and_then(|row| row.iter().position(is_dice)) {
        let leading = rows.iter_mut().filter_map(|row| row.get_mut(..=column));
        leading.for_each(|cells| cells.rotate_right(1));
    }
    with_headings(named, path, &rows)
}

/// Whether its first cell is a number or a range.
fn has_number(row: &Row) -> bool {
    number_range(row[0].trimmed()).is_some()
}

/// The dice in a heading such as `Roll (d20)`.
fn dice_in<'h>(named: &NamedDice, heading: &'h str) -> Option<&'h str> {
    [heading].into_iter().chain(heading.split([' ', '(', ')'])).find(|text| {
        text.contains(['d', 'D'])
            && (looks_like_dice(text) || text.contains('%'))
            && Expression::parse_with(text, named).is_ok()
    })
}

fn with_headings(named: &NamedDice, path: &KeyPath, rows: &[Row]) -> Result<WrittenTable, Problem> {
    let (headings, rows) = match rows {
        [first, ..] if first.len() == 2 && has_number(first) => (&[][..], rows),
        [first, _, ..] if has_number(first) => {
            let problem = Problem::new("this table needs a row of headings above this one");
            return Err(first[0].blame("", problem));
        }
        [headings, rest @ ..] if !rest.is_empty() => (&headings[..], rest),
        _ => return Err(Problem::new("this table has no rows under its heading")),
    };
    let width = headings.iter().rposition(|cell| !cell.is_empty()).map_or(2, |last| last + 1);
    let heading = |column: usize| headings.get(column).map_or("", SourceCell::trimmed);
    let dice = dice_in(named, heading(0)).map(str::to_owned);
    let numbered = rows.iter().filter(|row| has_number(row)).count();
    let is_numbered = width > 1 && (dice.is_some() || 2 * numbered > rows.len());
    let cells_in = |column: usize| rows.iter().filter_map(move |row| row.get(column));
    let kinds: Vec<_> = (0..width).map(|column| ColumnKind::of(cells_in(column), named)).collect();
    let mut written = Vec::new();
    for (position, row) in rows.iter().enumerate() {
        let key = if width == 1 { (position + 1).to_string() } else { row[0].trimmed().to_owned() };
        if let Some(spare) = row.iter().skip(width).find(|cell| !cell.is_empty()) {
            let problem = Problem::new("this cell has no heading")
                .with_help("give it one, or put text that has commas in quotes");
            return Err(spare.blame("", problem));
        } else if key.is_empty() || is_numbered && number_range(&key).is_none() {
            let message =
                format!("expected a number or a range such as `3-5`, but found `{key:.40}`");
            let help = "a spreadsheet may turn a range into a date; make the column plain text";
            return Err(row[0].blame(heading(0), Problem::new(message).with_help(help)));
        }
        let cell = |column: usize| match row.get(column).filter(|cell| !cell.is_empty()) {
            Some(cell) => (kinds[column].read(cell, named))
                .map_err(|problem| cell.blame(heading(column), problem)),
            None => Ok(Node::Null),
        };
        let headed = |column| Ok((fold(heading(column)), cell(column)?));
        let value = match width {
            1 | 2 => cell(width - 1)?,
            _ => Node::Map((1..width).map(headed).collect::<Result<_, Problem>>()?),
        };
        let path = path.index(position);
        written.push(WrittenRow { key, value, path, cell: Some(row[0].clone()) });
    }
    let lacks_own_heading = |at: &usize| {
        heading(*at).is_empty() || (1..*at).any(|it| fold(heading(it)) == fold(heading(*at)))
    };
    if let Some(column) = (1..width).find(|at| width > 2 && lacks_own_heading(at)) {
        let problem = Problem::new("each column needs a heading of its own");
        return Err(headings[column].blame("", problem));
    }
    let dice = dice.or((width == 1).then(|| format!("d({})", written.len())));
    Ok(WrittenTable { rows: written, dice })
}
