//! A table in markdown. The parser finds the cells, and their text is taken as it was typed.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::cell::{Row, SourceCell};
use crate::problem::{Place, Problem};

const BOLD: &str = "**";
const EMPHASIS: [&str; 6] = ["***", BOLD, "*", "___", "__", "_"];
const LINE_BREAKS: [&str; 3] = ["<br>", "<br/>", "<br />"];

/// The one table in some text, with its heading first.
pub(crate) fn read_markdown(text: &Place) -> Result<Vec<Row>, Problem> {
    let mut rows = Vec::<Row>::new();
    let mut end = None;
    for (event, span) in Parser::new_ext(text.text(), Options::ENABLE_TABLES).into_offset_iter() {
        let (number, place) = (rows.len(), text.part(span.clone()));
        match (event, rows.last_mut()) {
            (Event::Start(Tag::Table(_)), Some(_)) => {
                let problem =
                    Problem::new("there is more than one table here").at(place.whole_line());
                return Err(problem.with_help("give each a file or a `rows:` of its own"));
            }
            (Event::Start(Tag::TableHead | Tag::TableRow), _) => rows.push(Row::new()),
            (Event::End(TagEnd::TableRow), Some(row)) => check_end(row, &place)?,
            (Event::Start(Tag::TableCell), Some(row)) => {
                let text = as_meant(place.text().replace("\\|", "|").trim());
                let column = row.len();
                row.push(SourceCell { text, place, row: number, column, has_decimal_comma: false });
            }
            (Event::End(TagEnd::Table), _) => end = Some(span.end),
            _ => {}
        }
    }
    end.map_or(Ok(()), |end| check_no_row_follows(&text.part(end..text.text().len())))?;
    rows.retain(|row| !row.iter().all(SourceCell::is_empty));
    match rows.is_empty() {
        true => Err(Problem::new("there is no markdown table here").with_help(
            "one has a heading such as `| d6 | Result |`, then a line `|---|---|`, then its rows",
        )),
        false => Ok(rows),
    }
}

/// A cell without the marks that can only be there for its looks. Markdown's own rules would
/// take the stars out of `2d6*10+1d4*100`.
fn as_meant(typed: &str) -> String {
    if let Some(code) = ["``", "`"].into_iter().find_map(|mark| between(typed, mark)) {
        return code.to_owned();
    }
    match EMPHASIS.into_iter().find_map(|mark| between(typed, mark)) {
        Some(inner) => as_meant(inner),
        None => LINE_BREAKS.iter().fold(without_bold(typed), |text, it| text.replace(it, " ")),
    }
}

/// What is inside one pair of marks that enclose all of the text.
fn between<'a>(text: &'a str, mark: &str) -> Option<&'a str> {
    let inner = text.strip_prefix(mark)?.strip_suffix(mark)?;
    let is_clear = inner.trim().trim_matches(|letter| mark.contains(letter)) == inner;
    (is_clear && !inner.is_empty() && !inner.contains(mark)).then_some(inner)
}

/// Takes the stars from round whole words, as in `**2d6** goblins`.
fn without_bold(text: &str) -> String {
    let parts: Vec<&str> = text.split(BOLD).collect();
    let is_bold = |at: usize| {
        let (before, after) = (parts[at - 1], parts[at + 1]);
        (before.is_empty() && at == 1 || before.ends_with(' '))
            && parts[at].starts_with(char::is_alphanumeric)
            && !parts[at].ends_with(' ')
            && after.chars().next().is_none_or(|next| " ,.:;!?".contains(next))
    };
    let is_paired = parts.len() % 2 == 1 && (1..parts.len()).step_by(2).all(is_bold);
    if is_paired { parts.concat() } else { text.to_owned() }
}

/// The parser drops any cell past the heading's last.
fn check_end(row: &Row, written: &Place) -> Result<(), Problem> {
    let Some(last) = row.last() else { return Ok(()) };
    let rest = written.source.text.get(last.place.span.end..written.span.end).unwrap_or_default();
    if rest.trim_matches(|letter: char| letter == '|' || letter.is_whitespace()).is_empty() {
        return Ok(());
    }
    let problem = Problem::new("this row has more cells than the heading");
    Err(last.blame("", problem.with_help("write `\\|` for a bar inside a cell")))
}

/// A table ends at an empty line, or at one that starts as a list or a heading does.
fn check_no_row_follows(rest: &Place) -> Result<(), Problem> {
    let mut start = 0;
    for line in rest.text().split_inclusive('\n') {
        if line.trim_start().starts_with('|') || start == 0 && line.contains('|') {
            return Err(Problem::new("this row is cut off from the table above it")
                .with_help("start each row with `|`, and leave no other line between rows")
                .at(rest.part(start..start + line.trim_end().len())));
        }
        start += line.len();
    }
    Ok(())
}
