//! Problems drawn by miette, pointing into their text.

use std::fmt::Display;

use miette::{
    Diagnostic, GraphicalReportHandler, GraphicalTheme, LabeledSpan, NamedSource, Severity,
    SourceCode,
};
use textwrap::{WordSeparator, WordSplitter};

use super::{TextBuffer, Tint};
use crate::problem::{Place, Problem};
use crate::report::text::diagnostic::clipped;
use crate::report::words::{first_letters, last_letters, safe};

/// The characters of a line that are shown on each side of the fault.
pub(super) const REACH: usize = 100;
/// The columns that go on the margin of a quoted line, and on marks where it is cut.
const GUTTER: usize = 6;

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
            let spare = whole.saturating_sub(length(marked) + length(end));
            let to_left = spare.max(whole / 3).min(length(start));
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
    let next = later.next().filter(|line| !line.is_empty());
    shown.extend(next.map(|line| format!("\n{}", first_letters(line, whole))));
    let label = LabeledSpan::underline(offset..offset + marked.len());
    match &place.source.file {
        Some(file) => (Box::new(NamedSource::new(safe(file), shown)), label),
        None => (Box::new(shown), label),
    }
}

pub(super) fn draw(out: &mut TextBuffer, problem: &Problem, is_error: bool) {
    let mut drawn = Diagnosed {
        message: clipped(&problem.message),
        help: problem.help.as_deref().map(clipped),
        severity: if is_error { Severity::Error } else { Severity::Warning },
        excerpt: problem.place.as_ref().map(|place| excerpt(place, out.room)),
    };
    let other = problem.other_place().map(|place| Diagnosed {
        message: "the other is here".to_owned(),
        help: drawn.help.take(),
        severity: Severity::Advice,
        excerpt: Some(excerpt(place, out.room)),
    });
    [drawn].iter().chain(&other).for_each(|part| render(out, part));
    for caller in problem.calls() {
        out.parts(&[(
            Tint::Dim,
            &format!("reached from {}:{}", caller.source.name(), caller.line()),
        )]);
    }
}

fn render(out: &mut TextBuffer, drawn: &Diagnosed) {
    let theme =
        if out.is_coloured { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
    // No word is broken, so that a path or a `dice=` list can be copied whole.
    let handler = GraphicalReportHandler::new_themed(theme)
        .with_width(out.room.unwrap_or(out.width()))
        .with_wrap_lines(out.room.is_some())
        .with_break_words(false)
        .with_word_separator(WordSeparator::AsciiSpace)
        .with_word_splitter(WordSplitter::NoHyphenation)
        .with_links(false);
    let mut text = String::new();
    if handler.render_report(&mut text, drawn).is_ok() {
        let lines = text.lines().filter(|line| !line.is_empty());
        out.text.extend(lines.flat_map(|line| [line.trim_end(), "\n"]));
    } else {
        out.parts(&[(Tint::Plain, &drawn.message)]);
    }
}
