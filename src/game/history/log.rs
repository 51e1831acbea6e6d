//! `log`: the game's commands and notes.

use crate::save::{History, HistoryEntry};
use crate::world::Values;

#[derive(Debug)]
pub(crate) struct Log {
    pub lines: Vec<LogLine>,
    /// Each with the number of the command that it follows.
    pub notes: Vec<(usize, String)>,
}

#[derive(Debug)]
pub(crate) struct LogLine {
    pub number: usize,
    pub line: String,
    pub results: Values,
    /// Each step that gave results, where there were several.
    pub steps: Vec<(String, Values)>,
    pub undone: bool,
}

impl Log {
    /// Of the last `count` commands.
    pub fn of(history: &History, count: usize) -> Self {
        let entries = history.entries.iter().enumerate();
        let line = |(index, entry): (usize, &HistoryEntry)| LogLine {
            number: index + 1,
            line: entry.line.clone(),
            results: entry.results.clone(),
            steps: entry.steps.clone(),
            undone: index >= history.done,
        };
        let skipped = history.entries.len().saturating_sub(count);
        let notes = history.notes.iter().filter(|(after, _)| *after >= skipped);
        Log { lines: entries.skip(skipped).map(line).collect(), notes: notes.cloned().collect() }
    }
}
