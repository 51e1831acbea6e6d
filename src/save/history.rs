//! The commands that changed a game, each with what it changed.

use super::ledger::{Delta, Ledger, apply, revert};
use crate::files::Edition;
use crate::world::Values;

/// What was answered during one command, so that a replay can answer the same.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Answers {
    pub faces: Vec<String>,
    pub decisions: Vec<String>,
}

/// One command.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct HistoryEntry {
    pub line: String,
    pub edits: Vec<Delta>,
    /// The position of the dice stream, before and after.
    pub dice: (u64, u64),
    pub results: Values,
    /// Each step that gave results, where there were several.
    pub steps: Vec<(String, Values)>,
    pub answers: Answers,
}

impl HistoryEntry {
    pub fn is_swap(&self) -> bool {
        self.edits.iter().any(|edit| matches!(edit, Delta::Rules(_)))
    }
}

/// One thing that happens to a history. A saved game is a list of these.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Record {
    Do(Box<HistoryEntry>),
    Undo,
    Redo,
    /// Edits that came from the rules and not from a command, and so are never undone.
    Adjust(Vec<Delta>),
    /// A line that was only a comment.
    Note(String),
}

#[derive(Debug, Default)]
pub(crate) struct History {
    pub entries: Vec<HistoryEntry>,
    /// How many of the entries are in force. The rest can be redone.
    pub done: usize,
    /// Each adjustment, with the number of entries that came before it.
    pub adjustments: Vec<(usize, Vec<Delta>)>,
    /// The same for notes, which are never undone either.
    pub notes: Vec<(usize, String)>,
}

impl History {
    pub fn in_force(&self) -> &[HistoryEntry] {
        &self.entries[..self.done]
    }

    pub fn undone(&self) -> &[HistoryEntry] {
        &self.entries[self.done..]
    }

    fn last_done(&self) -> Option<&HistoryEntry> {
        self.in_force().last()
    }

    /// Rules as they are found today, if the game has seen their folder move.
    pub fn relocated(&self, edition: &Edition) -> Edition {
        let mut reference = edition.reference.clone();
        for edit in self.adjustments.iter().flat_map(|(_, edits)| edits) {
            if let Delta::Rules(moved) = edit {
                reference = reference.moved_with(&moved[0].reference, &moved[1].reference);
            }
        }
        Edition { reference, checksum: edition.checksum }
    }

    /// The position of the dice stream.
    pub fn dice(&self) -> u64 {
        self.last_done().map_or(0, |entry| entry.dice.1)
    }

    /// Changes `ledger` as `record` would, or gives `None` if there is nothing to undo or redo.
    pub fn preview(&self, record: &Record, ledger: &mut Ledger) -> Option<()> {
        match record {
            Record::Do(entry) => apply(ledger, &entry.edits),
            Record::Undo => revert(ledger, &self.last_done()?.edits),
            Record::Redo => apply(ledger, &self.undone().first()?.edits),
            Record::Adjust(edits) => apply(ledger, edits),
            Record::Note(_) => {}
        }
        Some(())
    }

    /// Adds a record that [`preview`](Self::preview) accepts.
    pub fn push(&mut self, record: Record) {
        match record {
            Record::Do(entry) => {
                self.entries.truncate(self.done);
                let later =
                    self.notes.iter_mut().rev().take_while(|(before, _)| *before > self.done);
                later.for_each(|(before, _)| *before = self.done);
                self.entries.push(*entry);
                self.done += 1;
            }
            Record::Undo => {
                let undone_swap = self.last_done().is_some_and(HistoryEntry::is_swap);
                self.done -= 1;
                let later = self.adjustments.iter_mut().rev();
                for (before, edits) in later.take_while(|(before, _)| *before > self.done) {
                    *before = self.done;
                    // A replay must not take up the rules that were swapped back out.
                    edits.retain(|edit| !(undone_swap && matches!(edit, Delta::Rules(_))));
                }
            }
            Record::Redo => self.done += 1,
            Record::Adjust(edits) => self.adjustments.push((self.done, edits)),
            Record::Note(text) => self.notes.push((self.entries.len(), text)),
        }
    }
}
