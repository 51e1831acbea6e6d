//! Charts and books, as files to be written.

use std::path::{Path, PathBuf};

use super::book::html;
use super::chart::chart;
use super::mark::{MARK, is_marked};
use crate::files::{GeneratedFile, Replaces};
use crate::game::Analysed;
use crate::problem::Problem;
use crate::tools::Book;

/// The chart that the line asked for, if any.
pub(crate) fn chart_file(analysed: &Analysed) -> Result<Option<GeneratedFile>, Problem> {
    let Some(path) = analysed.export.chart.clone() else { return Ok(None) };
    let svg = || chart(analysed, analysed.export.view);
    let contents = match ending(&path).as_str() {
        "svg" => format!("{MARK}\n{}", svg()?).into_bytes(),
        #[cfg(feature = "png")]
        "png" => super::chart::png::picture(&svg()?)?,
        _ => {
            let endings = if cfg!(feature = "png") { "`.png` or `.svg`" } else { "`.svg`" };
            return Err(Problem::new(format!("the name of a chart must end in {endings}")));
        }
    };
    Ok(Some(marked(path, "a chart", contents)))
}

pub(crate) fn book_file(path: PathBuf, book: &Book) -> Result<GeneratedFile, Problem> {
    if ending(&path) != "html" {
        return Err(Problem::new("the name of a book must end in `.html`"));
    }
    Ok(marked(path, "a book", html(book)?.into_bytes()))
}

fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

fn marked(path: PathBuf, what: &'static str, contents: Vec<u8>) -> GeneratedFile {
    GeneratedFile { path, contents, replaces: Some(Replaces { what, is_ours: is_marked }) }
}
