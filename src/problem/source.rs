//! Text that a problem can point into.

use std::ops::Range;
use std::sync::Arc;

/// The text of a file or of a typed line.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Source {
    pub file: Option<String>,
    pub text: String,
}

impl Source {
    pub fn file(name: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        Arc::new(Self { file: Some(name.into()), text: text.into() })
    }

    pub fn typed(line: &str) -> Arc<Self> {
        Arc::new(Self { file: None, text: line.to_owned() })
    }

    pub fn name(&self) -> &str {
        self.file.as_deref().unwrap_or_default()
    }
}

/// Some bytes of a source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub source: Arc<Source>,
    pub span: Range<usize>,
}

impl Place {
    /// Any span is safe: it is moved to the nearest characters of the text.
    pub fn new(source: &Arc<Source>, span: Range<usize>) -> Self {
        let start = source.text.floor_char_boundary(span.start);
        let end = source.text.ceil_char_boundary(span.end.max(start));
        Self { source: Arc::clone(source), span: start..end }
    }

    pub fn whole(source: &Arc<Source>) -> Self {
        Self::new(source, 0..source.text.len())
    }

    /// The word, quoted text or single character that starts at `offset`.
    pub fn token(source: &Arc<Source>, offset: usize) -> Self {
        let start = source.text.floor_char_boundary(offset);
        let rest = source.text[start..].lines().next().unwrap_or_default();
        let in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
        let length = match rest.chars().next() {
            Some('"') => rest[1..].find('"').map_or(1, |end| end + 2),
            Some(first) if in_word(first) => rest.find(|c| !in_word(c)).unwrap_or(rest.len()),
            first => first.map_or(0, char::len_utf8),
        };
        Self::new(source, start..start + length)
    }

    /// The token at a line and a column of characters, both counted from 1.
    pub fn at_column(source: &Arc<Source>, line: usize, column: usize) -> Self {
        let earlier = source.text.split_inclusive('\n').take(line.saturating_sub(1));
        let start: usize = earlier.map(str::len).sum();
        let before = source.text[start..].chars().take(column.saturating_sub(1));
        Self::token(source, start + before.map(char::len_utf8).sum::<usize>())
    }

    /// Part of this place, given in bytes from its start.
    pub fn part(&self, span: Range<usize>) -> Self {
        let start = self.span.start;
        Self::new(&self.source, start + span.start..start + span.end)
    }

    /// From the start of this place to the end of a later one.
    pub fn through(&self, last: &Self) -> Self {
        Self::new(&self.source, self.span.start..last.span.end)
    }

    /// The whole line that this place starts on.
    pub fn whole_line(&self) -> Self {
        let (before, after) = self.source.text.split_at(self.span.start);
        let start = before.rfind('\n').map_or(0, |newline| newline + 1);
        Self::new(&self.source, start..before.len() + after.find('\n').unwrap_or(after.len()))
    }

    pub fn text(&self) -> &str {
        &self.source.text[self.span.clone()]
    }

    /// Its ends in UTF-16 units, as editors count.
    pub fn in_units(&self) -> [usize; 2] {
        [self.span.start, self.span.end].map(|end| self.source.text[..end].encode_utf16().count())
    }

    /// Counted from 1. The very end of a file counts as its last line.
    pub fn line(&self) -> usize {
        let text = &self.source.text;
        let before = &text[..self.span.start.min(text.trim_end().len())];
        before.matches('\n').count() + 1
    }
}

/// The byte that comes after this many UTF-16 units.
pub(crate) fn byte_at(text: &str, units: usize) -> usize {
    let mut passed = 0;
    let is_there = |letter: char| {
        passed += letter.len_utf16();
        passed > units
    };
    text.find(is_there).unwrap_or(text.len())
}
