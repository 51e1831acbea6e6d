//! What is known about a file that grows, such as a saved game.

use std::io;

#[derive(Debug, thiserror::Error)]
pub(crate) enum LogFault {
    #[error(transparent)]
    Storage(#[from] io::Error),
    #[error("it is in use by another houserule")]
    InUse,
    #[error("another program has changed it")]
    Changed,
}

/// How a file stands beside the text that it should be.
#[derive(Default)]
pub(crate) struct LogState {
    /// How much of the text the file begins with.
    pub kept: usize,
    pub rest: LogTail,
}

/// What a file holds beyond the start of the text.
pub(crate) enum LogTail {
    /// Perhaps some of these bytes, from a write that was cut short.
    Torn(Vec<u8>),
    /// Just these: the same game in an older format, which is replaced whole or not at all.
    Outdated(Vec<u8>),
}

impl Default for LogTail {
    fn default() -> Self {
        Self::Torn(Vec::new())
    }
}

impl LogState {
    pub(super) fn all_of(text: &[u8]) -> Self {
        Self { kept: text.len(), rest: LogTail::default() }
    }

    /// The most bytes that the file should have.
    pub(super) fn length(&self) -> usize {
        let (LogTail::Torn(rest) | LogTail::Outdated(rest)) = &self.rest;
        self.kept + rest.len()
    }

    /// Whether a file with the bytes `found` is as this says.
    pub(super) fn describes(&self, text: &[u8], found: &[u8]) -> bool {
        found.strip_prefix(&text[..self.kept]).is_some_and(|found| match &self.rest {
            LogTail::Torn(rest) => rest.starts_with(found),
            LogTail::Outdated(rest) => rest == found,
        })
    }
}
