//! Lines of text, coloured and wrapped for a terminal.

use unicode_width::UnicodeWidthStr;

use super::Tint;
use crate::report::words::safe;

/// The most columns that prose and lists take up.
const WIDTH: usize = 96;
/// A terminal that says it is narrower is not believed.
const NARROWEST: usize = 30;
const INDENT: &str = "  ";
/// How much further in the rest of a long line goes.
const HANG: &str = "    ";

/// Whether text may have colour codes in it, and how wide it may be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    /// For pipes, files and chat.
    #[default]
    Plain,
    /// For a terminal of any width.
    Coloured,
    /// For a terminal that no line may be too wide for.
    Fitted {
        /// Whether it takes colour.
        coloured: bool,
        /// Its width.
        columns: usize,
    },
}

pub(super) struct TextBuffer {
    pub text: String,
    pub is_coloured: bool,
    /// The columns that a line may have after its indent, where there is a limit.
    pub room: Option<usize>,
}

impl TextBuffer {
    pub fn new(style: Style) -> Self {
        let (is_coloured, room) = match style {
            Style::Plain | Style::Coloured => (style == Style::Coloured, None),
            Style::Fitted { coloured, columns } => {
                (coloured, Some(columns.max(NARROWEST) - INDENT.len()))
            }
        };
        Self { text: String::new(), is_coloured, room }
    }

    /// The columns that prose may have.
    pub fn width(&self) -> usize {
        self.room.map_or(WIDTH, |room| room.min(WIDTH))
    }

    /// One indented line. If it is too long, it breaks at spaces.
    pub fn parts(&mut self, parts: &[(Tint, &str)]) {
        let width = || parts.iter().map(|(_, text)| safe(text).width()).sum::<usize>();
        let Some(room) = self.room.filter(|room| width() > *room) else {
            return self.whole_line(parts);
        };
        let first = parts.iter().find(|(_, text)| !text.is_empty()).map_or("", |(_, text)| text);
        let indent = &first[..first.len() - first.trim_start_matches(' ').len()];
        let hang = format!("{indent:.12}{HANG}");
        let (mut line, mut used) = (Vec::<(Tint, &str)>::new(), 0);
        let words =
            parts.iter().flat_map(|(tint, it)| it.split_inclusive(' ').map(|it| (*tint, it)));
        for (tint, word) in words {
            let length = safe(word.trim_end()).width();
            let is_begun = line.iter().any(|(_, it)| !it.trim().is_empty());
            if used + length > room && length > 0 && is_begun {
                self.whole_line(&std::mem::replace(&mut line, vec![(Tint::Plain, &hang)]));
                used = hang.len();
            }
            line.push((tint, word));
            used += safe(word).width();
        }
        self.whole_line(&line);
    }

    fn whole_line(&mut self, parts: &[(Tint, &str)]) {
        let end = parts.iter().rposition(|(_, text)| !text.trim_end_matches(' ').is_empty());
        self.text += INDENT;
        for (at, (tint, text)) in parts[..end.map_or(0, |last| last + 1)].iter().enumerate() {
            let text = if Some(at) == end { text.trim_end_matches(' ') } else { text };
            let code = match tint {
                _ if !self.is_coloured || text.is_empty() => None,
                Tint::Plain => None,
                Tint::Bold => Some(1),
                Tint::Dim => Some(2),
                Tint::Good => Some(32),
                Tint::Bad => Some(31),
                Tint::Notice => Some(33),
            };
            match code {
                Some(code) => self.text += &format!("\x1b[{code}m{}\x1b[0m", safe(text)),
                None => self.text += &safe(text),
            }
        }
        self.text.truncate(self.text.trim_end_matches(' ').len());
        self.text.push('\n');
    }

    pub fn gap(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }

    pub fn flowed(&mut self, tint: Tint, label: &str, items: &[&str], separator: &str) {
        let hang = " ".repeat(label.width().min(self.width() / 2));
        let (mut label, mut line) = (label, String::new());
        for item in items {
            if !line.is_empty() {
                line += separator;
                let mark = if self.room.is_some() { separator.trim().len() } else { 0 };
                if label.width() + line.width() + item.width() + mark > self.width() {
                    self.parts(&[(tint, label), (Tint::Plain, &std::mem::take(&mut line))]);
                    label = &hang;
                }
            }
            line += item;
        }
        self.parts(&[(tint, label), (Tint::Plain, &line)]);
    }
}
