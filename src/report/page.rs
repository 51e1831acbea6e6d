//! Text for a terminal. Everything passes through here, so that no ruleset can send it codes.

use std::borrow::Cow;

/// The column at which prose and lists wrap.
pub(super) const WIDTH: usize = 96;
const INDENT: &str = "  ";

/// Whether text may have colour codes in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    /// For pipes, files and chat.
    #[default]
    Plain,
    /// For a terminal.
    Coloured,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tint {
    Plain,
    Bold,
    Dim,
    Good,
    Bad,
    Notice,
}

/// Control characters, and those that reorder text or break lines unseen.
pub(super) fn is_unsafe(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Text as one harmless line.
pub(super) fn safe(text: &str) -> Cow<'_, str> {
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
pub(super) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub(super) struct Page {
    text: String,
    pub style: Style,
}

impl Page {
    pub fn new(style: Style) -> Self {
        Self { text: String::new(), style }
    }

    pub fn finish(self) -> String {
        self.text
    }

    /// One indented line, made of tinted parts.
    pub fn parts(&mut self, parts: &[(Tint, &str)]) {
        self.text += INDENT;
        for (tint, text) in parts {
            let code = match tint {
                _ if self.style == Style::Plain || text.is_empty() => None,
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
        let hang = " ".repeat(label.chars().count().min(WIDTH / 2));
        let (mut label, mut line) = (label, String::new());
        for item in items.iter().map(AsRef::as_ref) {
            if !line.is_empty() {
                line += separator;
                if label.chars().count() + line.chars().count() + item.chars().count() > WIDTH {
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
        self.text += text;
    }
}
