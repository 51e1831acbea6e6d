//! Splits a line into words.

use std::ops::Range;

use crate::problem::{Place, Problem, Source};

const LONGEST_LINE: usize = 20_000;

/// A run of text with no space outside its quotes and brackets, or a lone `;`.
#[derive(Clone, Debug)]
pub(crate) struct Word {
    pub place: Place,
}

impl Word {
    pub fn typed(text: &str) -> Self {
        Self { place: Place::whole(&Source::typed(text)) }
    }

    /// The word as it was typed.
    pub fn raw(&self) -> &str {
        self.place.text()
    }

    /// The word without its quotes. Inside brackets, quotes belong to whatever reads them.
    pub fn text(&self) -> String {
        let raw = self.raw();
        let (mut text, mut at) = (String::new(), 0);
        while let Some(letter) = raw[at..].chars().next() {
            match quote_length(raw, at, false) {
                _ if "[{".contains(letter) => return text + &raw[at..],
                Some(Ok(length)) => {
                    text += &raw[at + 1..at + length - 1].replace("\\\"", "\"");
                    at += length;
                }
                _ => {
                    text.push(letter);
                    at += letter.len_utf8();
                }
            }
        }
        text
    }

    pub fn has_quotes(&self) -> bool {
        self.raw() != self.text()
    }

    /// Whether this is `keyword`, unquoted and in any letter case.
    pub fn is(&self, keyword: &str) -> bool {
        self.raw().eq_ignore_ascii_case(keyword)
    }

    /// The two sides of `name=value`.
    pub fn assignment(&self) -> Option<(Self, Self)> {
        Some(self.split_at(self.unquoted().find(|(_, it)| *it == '=')?.0))
    }

    /// The two sides of `who.field`.
    pub fn dotted(&self) -> Option<(Self, Self)> {
        Some(self.split_at(self.unquoted().filter(|(_, it)| *it == '.').last()?.0))
    }

    /// The parts between those commas that are outside brackets.
    pub fn list(&self) -> Vec<Self> {
        let (mut start, mut depth) = (0, 0_usize);
        let mut parts = Vec::new();
        for (at, letter) in self.unquoted() {
            match letter {
                '(' | '[' | '{' => depth += 1,
                ')' | ']' | '}' => depth = depth.saturating_sub(1),
                ',' if depth == 0 => {
                    parts.push(self.part(start..at));
                    start = at + 1;
                }
                _ => {}
            }
        }
        parts.push(self.part(start..self.place.span.len()));
        parts
    }

    pub fn trimmed(&self) -> Self {
        let text = self.raw();
        let start = text.len() - text.trim_start().len();
        self.part(start..start + text.trim().len())
    }

    /// What is inside, if all of it is in one pair of round brackets.
    pub fn bracketed(&self) -> Option<Place> {
        let (last, mut depth) = (self.place.span.len().checked_sub(1)?, 0);
        let mut closes = self.unquoted().filter(|(_, letter)| {
            depth += i32::from(*letter == '(') - i32::from(*letter == ')');
            depth == 0
        });
        let inside = self.part(1..last);
        (last > 1 && closes.next()? == (last, ')')).then(|| inside.trimmed().place)
    }

    fn part(&self, span: Range<usize>) -> Self {
        Self { place: self.place.part(span) }
    }

    fn split_at(&self, at: usize) -> (Self, Self) {
        (self.part(0..at), self.part(at + 1..self.place.span.len()))
    }

    pub fn unquoted(&self) -> impl Iterator<Item = (usize, char)> {
        let (raw, mut quoted_until) = (self.raw(), 0);
        raw.char_indices().filter(move |&(at, _)| {
            if at >= quoted_until
                && let Some(Ok(length)) = quote_length(raw, at, false)
            {
                quoted_until = at + length;
            }
            at >= quoted_until
        })
    }

    /// A problem with this word.
    pub fn fault(&self, message: impl Into<String>) -> Problem {
        Problem::new(message).at(self.place.clone())
    }

    /// Gives a problem this word as its place.
    pub fn blame<T>(&self, result: Result<T, Problem>) -> Result<T, Problem> {
        result.map_err(|problem| problem.at(self.place.clone()))
    }
}

/// The text from the first of some words to the last.
pub(crate) fn span_of(words: &[Word]) -> Option<Place> {
    Some(words.first()?.place.through(&words.last()?.place))
}

pub(crate) fn as_typed(words: &[Word]) -> String {
    span_of(words).map(|place| place.text().to_owned()).unwrap_or_default()
}

/// Some words as one text, without their quotes.
pub(crate) fn phrase<'a>(words: impl IntoIterator<Item = &'a Word>) -> String {
    words.into_iter().map(Word::text).collect::<Vec<_>>().join(" ")
}

/// The comment that ends a line, or that is all of it, without its `#`. `words` are the line's.
pub(crate) fn comment_of<'a>(line: &'a str, words: &[Word]) -> Option<&'a str> {
    let rest = &line[words.last().map_or(0, |word| word.place.span.end)..];
    Some(rest.trim().strip_prefix('#')?.trim()).filter(|comment| !comment.is_empty())
}

/// The length of the quoted text that starts at `at`, if any does, or `Err` if it never ends.
/// An apostrophe inside a word is only a letter.
fn quote_length(text: &str, at: usize, bracketed: bool) -> Option<Result<usize, ()>> {
    let quote = text[at..].chars().next().filter(|letter| "\"`'".contains(*letter))?;
    if quote == '\'' && !bracketed && text[..at].ends_with(char::is_alphanumeric) {
        return None;
    }
    let mut letters = text[at + 1..].char_indices();
    while let Some((offset, letter)) = letters.next() {
        match letter {
            '\\' if quote != '`' => drop(letters.next()),
            _ if letter == quote => return Some(Ok(offset + 2)),
            _ => {}
        }
    }
    (quote != '\'').then_some(Err(()))
}

pub(crate) fn split_words(line: &str) -> Result<Vec<Word>, Problem> {
    if line.len() > LONGEST_LINE {
        return Err(Problem::new("this line is too long").with_help("a line may have 20,000 bytes"));
    }
    let source = Source::typed(line);
    let fault = |place, message, help| Err(Problem::new(message).with_help(help).at(place));
    if let Some(at) = line.find(['\0', char::REPLACEMENT_CHARACTER]) {
        let help = "save the commands with the UTF-8 encoding";
        return fault(Place::token(&source, at), "this line's encoding is not UTF-8", help);
    }
    let mut words = Vec::new();
    let mut finish = |start: usize, end: usize| {
        let end = start + line[start..end].trim_end().len();
        words.extend((start < end).then(|| Word { place: Place::new(&source, start..end) }));
    };
    let (mut start, mut at, mut depth) = (0, 0, 0_usize);
    while let Some(letter) = line[at..].chars().next() {
        let mut length = letter.len_utf8();
        match letter {
            '#' if is_cut_short(line, at) => {
                let message = "this `#` would start a comment, and the rest would be lost";
                let help = "put text that has a `#` in quotes; for a comment, put a space after it";
                return fault(Place::new(&source, at..at + 1), message, help);
            }
            '#' if !line[at..].starts_with("#{") => break,
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            '“' | '”' | '„' => {
                let help = "they come from pasting; retype them as straight quotes (\")";
                return fault(Place::token(&source, at), "these are curly quotes", help);
            }
            ';' if depth == 0 => {
                finish(start, at);
                finish(at, at + 1);
                start = at + 1;
            }
            _ if letter.is_whitespace() && depth == 0 => {
                finish(start, at);
                start = at + length;
            }
            _ => {
                let quoted = quote_length(line, at, depth > 0).unwrap_or(Ok(length));
                let unclosed = |()| {
                    Problem::new("this quote is never closed").at(Place::new(&source, at..at + 1))
                };
                length = quoted.map_err(unclosed)?;
            }
        }
        at += length;
    }
    finish(start, at);
    Ok(words)
}

/// Whether the `#` at `at` reads as part of a word or of a field's text, as in `well #3`.
fn is_cut_short(line: &str, at: usize) -> bool {
    let first = line[..at].split_whitespace().next().unwrap_or_default();
    let takes_text = ["set", "add"].iter().any(|command| first.eq_ignore_ascii_case(command));
    line[at + 1..].starts_with(|next: char| next.is_ascii_digit())
        && (takes_text || line[..at].ends_with(char::is_alphanumeric))
}
