//! Charts and books, as files to be written.

use std::path::PathBuf;

use super::book::html;
use super::mark::{MARK, is_marked};
use super::odds::chart;
use crate::files::{GeneratedFile, Replaces};
use crate::game::Analysed;
use crate::problem::Problem;
use crate::tools::Book;

/// The chart that the line asked for, if any.
pub(crate) fn chart_file(
    Analysed { title, analysis, export, .. }: &Analysed,
) -> Result<Option<GeneratedFile>, Problem> {
    let Some(path) = export.chart.clone() else { return Ok(None) };
    marked(path, "svg", "a chart", format!("{MARK}\n{}", chart(title, analysis, export.view)?))
        .map(Some)
}

pub(crate) fn book_file(path: PathBuf, book: &Book) -> Result<GeneratedFile, Problem> {
    marked(path, "html", "a book", html(book)?)
}

fn marked(
    path: PathBuf,
    ending: &str,
    what: &'static str,
    text: String,
) -> Result<GeneratedFile, Problem> {
    if !path.extension().is_some_and(|given| given.eq_ignore_ascii_case(ending)) {
        return Err(Problem::new(format!("the name of {what} must end in `.{ending}`")));
    }
    let replaces = Some(Replaces { what, is_ours: is_marked });
    Ok(GeneratedFile { path, contents: text.into_bytes(), replaces })
}
