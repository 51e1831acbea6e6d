//! The same words as a terminal shows, as parts for a screen to lay out. docs/embedding.md has the shapes.

use serde::Serialize;
use serde_json::json;

use crate::game::{Notice, Query};
use crate::problem::{Place, Problem, Problems};
use crate::report::grid::{Cell, Grid};
use crate::report::json::safe_json;
use crate::report::reply::Reply;
use crate::report::text::diagnostic::{
    LONGEST_MESSAGE, REACH, first_letters, last_letters, shortened,
};
use crate::report::text::printer::{Printer, Style, Tint, safe};

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum Block {
    Line {
        spans: Vec<Span>,
    },
    Entry {
        tint: Tint,
        label: String,
        text: String,
    },
    Gap,
    Verbatim {
        text: String,
    },
    Grid {
        caption: Option<String>,
        columns: Vec<Column>,
        rows: Vec<Vec<String>>,
    },
    Problem {
        is_error: bool,
        message: String,
        help: Option<String>,
        place: Option<Excerpt>,
        callers: Vec<Excerpt>,
    },
}

#[derive(Serialize)]
pub(crate) struct Span {
    tint: Tint,
    text: String,
}

#[derive(Serialize)]
pub(crate) struct Column {
    name: String,
    is_text: bool,
}

/// A place, with the line that it is on.
#[derive(Serialize)]
pub(crate) struct Excerpt {
    file: Option<String>,
    line: usize,
    span: [usize; 2],
    before: String,
    marked: String,
    after: String,
}

impl Excerpt {
    fn of(place: &Place) -> Self {
        let (line, start) = (place.whole_line(), place.span.start);
        let (before, rest) = line.text().split_at(start - line.span.start);
        let (marked, after) = rest.split_at(place.span.len().min(rest.len()));
        Self {
            file: place.source.file.as_deref().map(|file| safe(file).into_owned()),
            line: place.line(),
            span: place.in_units(),
            before: last_letters(before.trim_start(), REACH),
            marked: first_letters(marked, REACH),
            after: first_letters(after, REACH),
        }
    }
}

impl Block {
    pub fn line(parts: &[(Tint, &str)]) -> Self {
        let spans = parts.iter().filter(|(_, text)| !text.is_empty());
        let spans = spans.map(|(tint, text)| Span { tint: *tint, text: safe(text).into_owned() });
        Self::Line { spans: spans.collect() }
    }

    pub fn entry(tint: Tint, label: &str, text: &str) -> Self {
        Self::Entry { tint, label: safe(label.trim()).into_owned(), text: safe(text).into_owned() }
    }

    pub fn grid(grid: &Grid) -> Self {
        let column = |(at, name)| Column {
            name: Cell::text(name).shown(),
            is_text: grid.is_text_column(at),
        };
        let row = |row: &Vec<Cell>| row.iter().take(grid.columns.len()).map(Cell::shown).collect();
        Self::Grid {
            caption: grid.caption.as_deref().map(|caption| safe(caption).into_owned()),
            columns: grid.columns.iter().enumerate().map(column).collect(),
            rows: grid.rows.iter().map(row).collect(),
        }
    }

    pub fn problem(problem: &Problem, is_error: bool) -> Self {
        let callers = problem.callers.iter().filter(|caller| caller.source.file.is_some());
        Self::Problem {
            is_error,
            message: first_letters(&problem.message, LONGEST_MESSAGE),
            help: problem.help.as_deref().map(|help| first_letters(help, LONGEST_MESSAGE)),
            place: problem.place.as_ref().map(Excerpt::of),
            callers: callers.map(Excerpt::of).collect(),
        }
    }
}

/// All that `write` puts on a page, as JSON.
pub(crate) fn blocks(write: impl FnOnce(&mut Printer)) -> String {
    let mut page = Printer::new(Style::Plain);
    page.blocks = Some(Vec::new());
    write(&mut page);
    safe_json(&page.blocks)
}

impl Reply {
    /// What [`text`](Self::text) says, as a JSON list of lines, grids and problems.
    pub fn blocks(&self) -> String {
        blocks(|page| self.write_on(page))
    }
}

impl Problems {
    /// As [`Reply::blocks`].
    pub fn blocks(&self) -> String {
        blocks(|page| page.problems(self.all()))
    }
}

impl Notice {
    /// As [`Reply::blocks`].
    pub fn blocks(&self) -> String {
        blocks(|page| self.write_on(page))
    }
}

impl Query<'_> {
    /// The question as JSON, with its `words`, any `hint`, and its `answers` if they can be listed.
    pub fn json(&self) -> String {
        let question = self.question;
        let words = shortened(&question.words, 300);
        safe_json(&json!({ "words": words, "hint": question.hint, "answers": question.answers }))
    }
}
