//! `log`: the game's commands and notes.

use super::in_progress::Game;
use crate::save::Entry;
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

impl Game {
    pub(crate) fn log(&self, count: usize) -> Log {
        let entries = self.history.entries.iter().enumerate();
        let line = |(index, entry): (usize, &Entry)| LogLine {
            number: index + 1,
            line: entry.line.clone(),
            results: entry.results.clone(),
            steps: entry.steps.clone(),
            undone: index >= self.history.done,
        };
        let skipped = self.history.entries.len().saturating_sub(count);
        let notes = self.history.notes.iter().filter(|(after, _)| *after >= skipped);
        Log { lines: entries.skip(skipped).map(line).collect(), notes: notes.cloned().collect() }
    }
}
