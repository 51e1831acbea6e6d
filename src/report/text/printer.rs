//! Text for a terminal, or blocks for a screen. Everything passes through here, so that no ruleset can send it codes.

use std::borrow::Cow;

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use crate::report::screen::blocks::Block;
use crate::world::Name;

/// The most columns that prose and lists take up.
const WIDTH: usize = 96;
/// A terminal that says it is narrower is not believed.
const NARROWEST: usize = 30;
const MOST_NAMES: usize = 12;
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

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Tint {
    Plain,
    Bold,
    Dim,
    Good,
    Bad,
    Notice,
}

/// Control characters, and those that reorder text or break lines unseen.
pub(crate) fn is_unsafe(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Text as one harmless line.
pub(crate) fn safe(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unsafe) {
        return Cow::Borrowed(text);
    }
    let replace = |letter| match letter {
        '\n' | '\t' => ' ',
        _ if is_unsafe(letter) => char::REPLACEMENT_CHARACTER,
        _ => letter,
    };
    Cow::Owned(text.chars().map(replace).collect())
}

/// "1 test", "2 tests".
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub(crate) struct Printer {
    text: String,
    pub is_coloured: bool,
    /// The columns that a line may have after its indent, where there is a limit.
    pub room: Option<usize>,
    /// Where there are these, they are kept in the place of text.
    pub blocks: Option<Vec<Block>>,
}

impl Printer {
    pub fn new(style: Style) -> Self {
        let (is_coloured, room) = match style {
            Style::Plain | Style::Coloured => (style == Style::Coloured, None),
            Style::Fitted { coloured, columns } => {
                (coloured, Some(columns.max(NARROWEST) - INDENT.len()))
            }
        };
        Self { text: String::new(), is_coloured, room, blocks: None }
    }

    /// The columns that prose may have.
    pub fn width(&self) -> usize {
        self.room.map_or(WIDTH, |room| room.min(WIDTH))
    }

    pub fn finish(self) -> String {
        self.text
    }

    /// One indented line, made of tinted parts. If it is too long for the terminal, it breaks at spaces.
    pub fn parts(&mut self, parts: &[(Tint, &str)]) {
        if let Some(blocks) = &mut self.blocks {
            return blocks.push(Block::line(parts));
        }
        let width = || parts.iter().map(|(_, text)| safe(text).width()).sum::<usize>();
        let Some(room) = self.room.filter(|room| width() > *room) else {
            return self.whole_line(parts);
        };
        let first =
            parts.iter().map(|(_, text)| *text).find(|text| !text.is_empty()).unwrap_or_default();
        let hang =
            format!("{:.12}{HANG}", &first[..first.len() - first.trim_start_matches(' ').len()]);
        let (mut line, mut used) = (Vec::<(Tint, &str)>::new(), 0);
        for (tint, word) in parts
            .iter()
            .flat_map(|(tint, text)| text.split_inclusive(' ').map(|word| (*tint, word)))
        {
            let (length, is_begun) =
                (safe(word.trim_end()).width(), line.iter().any(|(_, it)| !it.trim().is_empty()));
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
        for (position, (tint, text)) in
            parts.iter().enumerate().take(end.map_or(0, |last| last + 1))
        {
            let text = if Some(position) == end { text.trim_end_matches(' ') } else { text };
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

    pub fn tinted(&mut self, tint: Tint, text: &str) {
        self.parts(&[(tint, text)]);
    }

    pub fn line(&mut self, text: &str) {
        self.tinted(Tint::Plain, text);
    }

    /// Starts a new paragraph, unless one has just started.
    pub fn gap(&mut self) {
        if let Some(blocks) = &mut self.blocks {
            return blocks.push(Block::Gap);
        }
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }

    /// Text after a label, wrapped at spaces and hanging under its own start.
    pub fn wrapped(&mut self, tint: Tint, label: &str, text: &str) {
        let words: Vec<&str> = text.split_whitespace().collect();
        self.flowed(tint, label, &words, " ");
    }

    /// Items after a label, wrapped only between items.
    pub fn flowed(&mut self, tint: Tint, label: &str, items: &[impl AsRef<str>], separator: &str) {
        if let Some(blocks) = &mut self.blocks {
            let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
            return blocks.push(Block::entry(tint, label, &items.join(separator)));
        }
        let hang = " ".repeat(label.width().min(self.width() / 2));
        let (mut label, mut line) = (label, String::new());
        for item in items.iter().map(AsRef::as_ref) {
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

    /// Adds text that is already laid out, and was made only from [`safe`] text.
    pub fn verbatim(&mut self, text: &str) {
        match &mut self.blocks {
            Some(blocks) => blocks.push(Block::Verbatim { text: text.to_owned() }),
            None => self.text += text,
        }
    }
}

/// Names in a few words, with a numbered run as "thug1 to thug9".
pub(crate) fn names_text(names: &[Name]) -> String {
    let follows = |one: &Name, next: &Name| {
        let ((stem, number), (next_stem, next_number)) = (one.numbered(), next.numbered());
        stem == next_stem
            && number.is_some()
            && number.and_then(|it| it.checked_add(1)) == next_number
    };
    let runs = names.chunk_by(follows).flat_map(|run| match run {
        [first, _, .., last] => vec![format!("{first} to {last}")],
        few => few.iter().map(Name::to_string).collect(),
    });
    let mut runs: Vec<String> = runs.take(MOST_NAMES + 1).collect();
    if runs.len() > MOST_NAMES {
        runs[MOST_NAMES] = "and more".to_owned();
    }
    runs.join(", ")
}
