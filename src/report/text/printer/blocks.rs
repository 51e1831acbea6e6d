//! The same words as a terminal shows, as parts for a screen to lay out.
#![allow(missing_docs)]

use serde::Serialize;

pub use super::Tint;
use super::snippet::REACH;
use crate::problem::{Place, Problem};
use crate::report::grid::{Cell, Grid};
use crate::report::text::diagnostic::clipped;
use crate::report::words::{first_letters, last_letters, safe};

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Block {
    Line {
        spans: Vec<TextSpan>,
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
        columns: Vec<GridColumn>,
        rows: Vec<Vec<String>>,
    },
    Problem {
        is_error: bool,
        message: String,
        help: Option<String>,
        place: Option<Excerpt>,
        /// What it clashes with.
        other: Option<Box<Excerpt>>,
        callers: Vec<Excerpt>,
    },
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TextSpan {
    pub tint: Tint,
    pub text: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GridColumn {
    pub name: String,
    pub is_text: bool,
}

/// A place, with the line that it is on.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Excerpt {
    pub file: Option<String>,
    pub line: usize,
    /// In UTF-16 units, as editors count.
    pub span: [usize; 2],
    pub before: String,
    pub marked: String,
    pub after: String,
}

impl Excerpt {
    fn of(place: &Place) -> Self {
        let (line, start) = (place.whole_line(), place.span.start);
        let (before, rest) = line.text().split_at(start - line.span.start);
        let (marked, after) = rest.split_at(place.span.len().min(rest.len()));
        Self {
            file: place.source.file.as_deref().map(|file| safe(file).into()),
            line: place.line(),
            span: place.in_units(),
            before: last_letters(before.trim_start(), REACH),
            marked: first_letters(marked, REACH),
            after: first_letters(after, REACH),
        }
    }
}

impl Block {
    pub(super) fn line(parts: &[(Tint, &str)]) -> Self {
        let spans = parts.iter().filter(|(_, text)| !text.is_empty());
        let spans = spans.map(|(tint, text)| TextSpan { tint: *tint, text: safe(text).into() });
        Self::Line { spans: spans.collect() }
    }

    pub(super) fn entry(tint: Tint, label: &str, text: &str) -> Self {
        Self::Entry { tint, label: safe(label.trim()).into(), text: safe(text).into() }
    }

    pub(super) fn grid(grid: &Grid) -> Self {
        let column = |(at, name)| GridColumn {
            name: Cell::text(name).shown(),
            is_text: grid.is_text_column(at),
        };
        Self::Grid {
            caption: grid.caption.as_deref().map(|caption| safe(caption).into()),
            columns: grid.columns.iter().enumerate().map(column).collect(),
            rows: grid.shown_rows().collect(),
        }
    }

    pub(super) fn problem(problem: &Problem, is_error: bool) -> Self {
        Self::Problem {
            is_error,
            message: clipped(&problem.message),
            help: problem.help.as_deref().map(clipped),
            place: problem.place.as_ref().map(Excerpt::of),
            other: problem.other_place().map(|place| Excerpt::of(place).into()),
            callers: problem.calls().map(Excerpt::of).collect(),
        }
    }
}
