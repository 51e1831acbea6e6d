//! A table in markdown.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::cell::{Cell, Row};
use crate::problem::{Place, Problem};

/// The one table in some text, with its heading first and with no markup left.
pub(crate) fn read_markdown(text: &Place) -> Result<Vec<Row>, Problem> {
    let (mut rows, mut in_cell) = (Vec::<Row>::new(), false);
    for (event, span) in Parser::new_ext(text.text(), Options::ENABLE_TABLES).into_offset_iter() {
        let (number, place) = (rows.len(), text.part(span));
        match (event, rows.last_mut()) {
            (Event::Start(Tag::Table(_)), Some(_)) => {
                let problem = Problem::new("there is more than one table here");
                return Err(problem
                    .with_help("give each a file or a `rows:` of its own")
                    .at(place.whole_line()));
            }
            (Event::Start(Tag::TableHead | Tag::TableRow), _) => rows.push(Row::new()),
            (Event::End(TagEnd::TableRow), Some(row)) => check_end(row, &place)?,
            (Event::Start(Tag::TableCell), Some(row)) => {
                row.push(Cell { text: String::new(), place, row: number, column: row.len() });
                in_cell = true;
            }
            (Event::End(TagEnd::TableCell), _) => in_cell = false,
            (Event::Text(words) | Event::Code(words) | Event::InlineHtml(words), Some(row))
                if in_cell =>
            {
                if let Some(cell) = row.last_mut() {
                    cell.text += if words.starts_with("<br") { " " } else { &words };
                }
            }
            _ => {}
        }
    }
    rows.retain(|row| !row.iter().all(Cell::is_empty));
    match rows.is_empty() {
        true => Err(Problem::new("there is no markdown table here").with_help(
            "one has a heading such as `| d6 | Result |`, then a line `|---|---|`, then its rows",
        )),
        false => Ok(rows),
    }
}

/// The parser drops any cell past the heading's last.
fn check_end(row: &Row, written: &Place) -> Result<(), Problem> {
    let Some(last) = row.last() else { return Ok(()) };
    let rest = written.source.text.get(last.place.span.end..written.span.end).unwrap_or_default();
    if rest.trim_matches(|letter: char| letter == '|' || letter.is_whitespace()).is_empty() {
        return Ok(());
    }
    Err(last.blame(
        "",
        Problem::new("this row has more cells than the heading")
            .with_help("write `\\|` for a bar inside a cell"),
    ))
}
