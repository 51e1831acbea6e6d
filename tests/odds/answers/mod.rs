//! What an answer says about its own figures.

mod bounds;
mod charts;
mod left_out;
mod new_fields;
mod samples;

/// The cells of the first row of a text grid that starts with these words.
#[track_caller]
fn row<'a>(text: &'a str, start: &str) -> Vec<&'a str> {
    let line = text.lines().map(str::trim).find(|line| line.starts_with(start));
    let line = line.unwrap_or_else(|| panic!("no row for `{start}` in:\n{text}"));
    line.split("  ").map(str::trim).filter(|cell| !cell.is_empty()).collect()
}

/// Text with its lines joined, so that a note reads the same wherever it wraps.
fn unwrapped(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// One column of CSV that has no quotes.
#[track_caller]
fn column<'a>(csv: &'a str, name: &str) -> Vec<&'a str> {
    let mut rows = csv.lines().map(|line| line.split(',').collect::<Vec<_>>());
    let at = rows.next().unwrap().iter().position(|it| *it == name);
    let at = at.unwrap_or_else(|| panic!("no column `{name}` in:\n{csv}"));
    rows.map(|row| row[at]).collect()
}
