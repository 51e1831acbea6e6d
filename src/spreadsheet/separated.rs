//! CSV, with commas, semicolons or tabs.

use std::path::Path;
use std::sync::Arc;

use csv::{ReaderBuilder, StringRecord, Terminator, WriterBuilder};

use super::cell::{GUARD, Row, SourceCell};
use crate::files::has_ending;
use crate::problem::{Place, Problem, Source};

const SEPARATORS: [u8; 3] = *b",;\t";
/// How many rows are looked at to find the separator.
const SAMPLE: usize = 20;
pub(crate) const MOST_CELLS: usize = 500_000;

pub(crate) fn is_spreadsheet(path: &Path) -> bool {
    has_ending(path, &["csv", "tsv"])
}

fn records(text: &str, separator: u8) -> impl Iterator<Item = StringRecord> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true);
    builder.from_reader(text.as_bytes()).into_records().flatten()
}

/// The separator is the one that splits the most rows alike, and `is_heading` settles any doubt.
pub(crate) fn read_csv(
    source: &Arc<Source>,
    most_cells: usize,
    is_heading: impl Fn(&str) -> bool,
) -> Result<Vec<Row>, Problem> {
    let text = &source.text;
    let fitness = |separator: &u8| {
        let rows: Vec<StringRecord> =
            records(text, *separator).take(SAMPLE).filter(|row| row.len() > 1).collect();
        let alike =
            |row: &StringRecord| rows.iter().filter(|other| other.len() == row.len()).count();
        (rows.iter().flatten().any(&is_heading), rows.iter().map(alike).max())
    };
    // Of equals the last is taken, so reversing gives a tie to the comma.
    let separator = SEPARATORS.into_iter().rev().max_by_key(fitness).unwrap_or(b',');
    let (mut rows, mut number, mut cells) = (Vec::new(), 0, 0);
    let mut records = records(text, separator).peekable();
    let start_of = |record: &StringRecord| record.position().map_or(0, |it| it.byte() as usize);
    while let Some(record) = records.next() {
        let (start, end) = (start_of(&record), records.peek().map_or(text.len(), start_of));
        let written = text[start..end].trim_start_matches(['\n', '\r']);
        // The reader skips blank lines, but a spreadsheet numbers them.
        number += 1 + (end - start - written.len());
        cells += record.len();
        if cells > most_cells {
            let name = source.name();
            return Err(Problem::new(format!("{name} has more than {most_cells} cells")));
        }
        let place = Place::new(source, end - written.len()..end);
        let row = placed(&record, &place, number, separator);
        // The reader takes all that follows an open quote for one cell.
        let is_open = written.matches('"').count() % 2 == 1;
        if let Some(cell) = row.iter().find(|cell| is_open && cell.text.contains(['\n', '\r'])) {
            return Err(cell.blame("", Problem::new("this quote is never closed")));
        }
        // Text that is pasted from a chat may come between fences.
        let is_fence = written.starts_with("```");
        if !is_fence && !row.iter().all(SourceCell::is_empty) {
            rows.push(row);
        }
    }
    Ok(rows)
}

fn placed(record: &StringRecord, written: &Place, row: usize, separator: u8) -> Row {
    let mut at = 0;
    let cell = |(column, text): (usize, &str)| {
        let rest = written.text().get(at..).unwrap_or_default();
        let quotes = if rest.starts_with('"') { text.matches('"').count() + 2 } else { 0 };
        let length = text.len() + quotes;
        let place = written.part(at..at + length);
        at += length + 1;
        SourceCell {
            text: text.to_owned(),
            place,
            row,
            column,
            has_decimal_comma: separator == b';',
        }
    };
    record.iter().enumerate().map(cell).collect()
}

/// Text that a spreadsheet will not take for a formula.
pub(crate) fn guarded(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("{GUARD}{text}") } else { text.to_owned() }
}

/// With the mark that tells Excel that it is UTF-8.
pub(crate) fn write_csv(rows: &[Vec<String>]) -> Vec<u8> {
    let mut builder = WriterBuilder::new();
    // Spreadsheets in some languages split at `;`, so no cell is left bare.
    builder.terminator(Terminator::CRLF).quote_style(csv::QuoteStyle::NonNumeric);
    let mut writer = builder.from_writer(Vec::from("\u{feff}"));
    rows.iter().for_each(|row| writer.write_record(row).expect("the rows are of one length"));
    writer.into_inner().expect("memory can be written to")
}
