//! A place in the text, and the smallest things that can be read from it.

use std::ops::Range;

use crate::dice::DiceError;
use crate::spelling::MINUS_SIGNS;

/// Copy a cursor to look ahead, and assign the copy back to accept what it read.
#[derive(Clone, Copy)]
pub struct Cursor<'text> {
    text: &'text str,
    position: usize,
}

impl<'text> Cursor<'text> {
    pub fn new(text: &'text str) -> Self {
        Self { text, position: 0 }
    }

    pub fn position(self) -> usize {
        self.position
    }

    pub fn rest(self) -> &'text str {
        &self.text[self.position..]
    }

    pub fn since(self, start: usize) -> Range<usize> {
        start..self.position
    }

    pub fn slice(self, span: Range<usize>) -> &'text str {
        &self.text[span]
    }

    pub fn text_since(self, start: usize) -> &'text str {
        self.slice(self.since(start))
    }

    /// Some of the text, for a message: without spaces, which may be line breaks.
    pub fn quote(self, span: Range<usize>) -> String {
        self.slice(span).replace(char::is_whitespace, "")
    }

    pub fn quote_since(self, start: usize) -> String {
        self.quote(self.since(start))
    }

    /// All that has been read, up to any spaces at its end.
    pub fn before(self) -> &'text str {
        self.text_since(0).trim_end()
    }

    /// The next character or, at the end of the text, the last, so that there is always
    /// something to underline.
    pub fn here(self) -> Range<usize> {
        match self.rest().chars().next() {
            Some(next) => self.position..self.position + next.len_utf8(),
            None => self.text.char_indices().last().map_or(0, |(start, _)| start)..self.position,
        }
    }

    /// Whether `word` comes next, in any letter case.
    pub fn sees(self, word: &str) -> bool {
        let next = self.rest().as_bytes().get(..word.len());
        next.is_some_and(|next| next.eq_ignore_ascii_case(word.as_bytes()))
    }

    /// Moves past `word` if it comes next.
    pub fn eat(&mut self, word: &str) -> bool {
        let seen = self.sees(word);
        if seen {
            self.position += word.len();
        }
        seen
    }

    pub fn eat_any(&mut self, words: &[&str]) -> bool {
        words.iter().any(|word| self.eat(word))
    }

    pub fn eat_one_of(&mut self, signs: &[char]) -> bool {
        let rest = self.rest().strip_prefix(signs);
        self.position = rest.map_or(self.position, |rest| self.text.len() - rest.len());
        rest.is_some()
    }

    /// Moves past a `d` and its sides, if both come next.
    pub fn eat_die(&mut self) -> bool {
        let mut ahead = *self;
        let seen = ahead.eat("d")
            && !ahead.eat_while(|next| next.is_ascii_digit() || next == '%').is_empty();
        if seen {
            *self = ahead;
        }
        seen
    }

    pub fn eat_while(&mut self, wanted: impl FnMut(char) -> bool) -> &'text str {
        let start = self.position;
        self.position = self.text.len() - self.rest().trim_start_matches(wanted).len();
        self.text_since(start)
    }

    pub fn skip_spaces(&mut self) {
        self.eat_while(char::is_whitespace);
    }

    /// Moves past spaces and one of `words`, or else stays put.
    pub fn eat_spaced(&mut self, words: &[&str]) -> bool {
        let mut ahead = *self;
        ahead.skip_spaces();
        let seen = ahead.eat_any(words);
        if seen {
            *self = ahead;
        }
        seen
    }

    /// Reads digits, if any come next.
    pub fn number(&mut self) -> Result<Option<i64>, DiceError> {
        let start = self.position;
        match self.eat_while(|next| next.is_ascii_digit()) {
            "" => Ok(None),
            digits => digits.parse().map(Some).map_err(|_| DiceError::overflow(self.since(start))),
        }
    }

    /// Reads digits that may follow a minus sign.
    pub fn signed_number(&mut self) -> Result<Option<i64>, DiceError> {
        let mut ahead = *self;
        let sign = if ahead.eat_one_of(&MINUS_SIGNS) { -1 } else { 1 };
        let Some(number) = ahead.number()? else {
            return Ok(None);
        };
        *self = ahead;
        Ok(Some(sign * number))
    }
}
