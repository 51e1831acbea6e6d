//! Problems drawn by miette, pointing into their text.

use std::fmt::Display;

use miette::{
    Diagnostic, GraphicalReportHandler, GraphicalTheme, LabeledSpan, NamedSource, Severity,
    SourceCode,
};
use textwrap::{WordSeparator, WordSplitter};

use super::printer::{Printer, Style, Tint, safe};
use crate::problem::{Cause, Place, Problem, Problems};
use crate::report::screen::blocks::Block;

/// The characters of a line that are shown on each side of the fault.
pub(crate) const REACH: usize = 100;
/// The columns that go on the margin of a quoted line, and on marks where it is cut.
const GUTTER: usize = 6;
pub(crate) const LONGEST_MESSAGE: usize = 2_000;

#[derive(Debug, thiserror::Error)]
#[error("{message}")]
struct Diagnosed {
    message: String,
    help: Option<String>,
    severity: Severity,
    excerpt: Option<(Box<dyn SourceText>, LabeledSpan)>,
}

trait SourceText: SourceCode + std::fmt::Debug {}

impl<T: SourceCode + std::fmt::Debug> SourceText for T {}

impl Diagnostic for Diagnosed {
    fn severity(&self) -> Option<Severity> {
        Some(self.severity)
    }

    fn help(&self) -> Option<Box<dyn Display + '_>> {
        Some(Box::new(self.help.as_ref()?))
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(&*self.excerpt.as_ref()?.0)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(std::iter::once(self.excerpt.as_ref()?.1.clone())))
    }
}

/// The start of some text, made safe, with `…` where it is cut.
pub(crate) fn first_letters(text: &str, letters: usize) -> String {
    let mut clipped: String =
        safe(&text.chars().take(letters).collect::<String>().replace('\t', "    ")).into_owned();
    clipped.extend(text.chars().nth(letters).map(|_| '…'));
    clipped
}

/// The same for anything that can be shown.
pub(crate) fn shortened(text: impl ToString, letters: usize) -> String {
    first_letters(&safe(&text.to_string()), letters)
}

pub(crate) fn last_letters(text: &str, letters: usize) -> String {
    match text.char_indices().rev().nth(letters) {
        Some((start, _)) => format!("…{}", first_letters(&text[start..], letters + 1)),
        None => first_letters(text, letters),
    }
}

/// Only the lines around a place, clipped and made safe: miette panics on a very long line, loses
/// a label at the very end, and would pass escape codes through.
fn excerpt(place: &Place, room: Option<usize>) -> (Box<dyn SourceText>, LabeledSpan) {
    let text = &place.source.text;
    let (before, after) = text.split_at(place.span.start.min(text.trim_end().len()));
    let (mut earlier, mut later) = (before.rsplit('\n'), after.split('\n'));
    let (start, rest) = (earlier.next().unwrap_or_default(), later.next().unwrap_or_default());
    let (marked, end) = rest.split_at(rest.floor_char_boundary(place.span.len()));
    let whole =
        room.map_or(REACH, |room| room.saturating_sub(GUTTER + place.line().to_string().len()));
    let length = |text: &str| first_letters(text, REACH).chars().count();
    let (to_left, to_mark, to_right) = match room {
        None => (REACH, REACH, REACH),
        Some(_) => {
            let to_left = whole
                .saturating_sub(length(marked) + length(end))
                .max(whole / 3)
                .min(length(start));
            let to_mark = (whole - to_left).min(length(marked));
            (to_left, to_mark, whole - to_left - to_mark)
        }
    };
    // Empty lines stand in for the rest of the file, so that the numbering is right.
    let mut shown = "\n".repeat(place.line().saturating_sub(2));
    shown.extend(earlier.next().map(|line| first_letters(line, whole) + "\n"));
    shown += &last_letters(start, to_left);
    let (offset, marked) = (shown.len(), first_letters(marked, to_mark));
    shown += &format!("{marked}{}", first_letters(end, to_right));
    shown.extend((shown.len() == offset).then_some(' '));
    shown.extend(
        later
            .next()
            .filter(|line| !line.is_empty())
            .map(|line| format!("\n{}", first_letters(line, whole))),
    );
    let label = LabeledSpan::underline(offset..offset + marked.len());
    match &place.source.file {
        Some(file) => (Box::new(NamedSource::new(safe(file), shown)), label),
        None => (Box::new(shown), label),
    }
}

impl Printer {
    pub(crate) fn problem(&mut self, problem: &Problem) {
        match problem.cause {
            Cause::Refusal => {
                self.parts(&[
                    (Tint::Notice, "refused: "),
                    (Tint::Plain, &first_letters(&problem.message, LONGEST_MESSAGE)),
                ]);
                problem.help.iter().for_each(|help| self.tinted(Tint::Dim, help));
            }
            Cause::Interrupt => self.tinted(Tint::Notice, &problem.message),
            _ => self.draw(problem, Severity::Error),
        }
    }

    pub(super) fn warnings(&mut self, warnings: &[Problem]) {
        warnings.iter().for_each(|warning| self.draw(warning, Severity::Warning));
    }

    pub(crate) fn draw(&mut self, problem: &Problem, severity: Severity) {
        if let Some(blocks) = &mut self.blocks {
            return blocks.push(Block::problem(problem, severity == Severity::Error));
        }
        let drawn = Diagnosed {
            message: first_letters(&problem.message, LONGEST_MESSAGE),
            help: problem.help.as_deref().map(|help| first_letters(help, LONGEST_MESSAGE)),
            severity,
            excerpt: problem.place.as_ref().map(|place| excerpt(place, self.room)),
        };
        let theme = if self.is_coloured {
            GraphicalTheme::unicode()
        } else {
            GraphicalTheme::unicode_nocolor()
        };
        // No word is broken, so that a path or a `dice=` list can be copied whole.
        let handler = GraphicalReportHandler::new_themed(theme)
            .with_width(self.room.unwrap_or(self.width()))
            .with_wrap_lines(self.room.is_some())
            .with_break_words(false)
            .with_word_separator(WordSeparator::AsciiSpace)
            .with_word_splitter(WordSplitter::NoHyphenation)
            .with_links(false);
        let mut text = String::new();
        match handler.render_report(&mut text, &drawn) {
            Ok(()) => text
                .lines()
                .filter(|line| !line.is_empty())
                .for_each(|line| self.verbatim(&format!("{}\n", line.trim_end()))),
            Err(_) => self.line(&drawn.message),
        }
        for caller in &problem.callers {
            if let Some(file) = &caller.source.file {
                self.tinted(Tint::Dim, &format!("reached from {file}:{}", caller.line()));
            }
        }
    }

    pub(crate) fn problems(&mut self, problems: &[Problem]) {
        for (index, problem) in problems.iter().enumerate() {
            if index > 0 {
                self.gap();
            }
            self.problem(problem);
        }
    }
}

impl Problems {
    /// The problems for a person, each pointing into its file or its line.
    pub fn text(&self, style: Style) -> String {
        let mut page = Printer::new(style);
        page.problems(self.all());
        page.finish()
    }
}
