//! The commands that changed a game, each with what it changed.

use super::conversation::Answers;
use crate::world::{Edit, Values, World};

/// One command.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub line: String,
    pub edits: Vec<Edit>,
    /// The position of the dice stream, before and after.
    pub dice: (u64, u64),
    /// The ruleset before and after, if the command swapped it.
    pub swap: Option<(String, String)>,
    pub results: Values,
    pub answers: Answers,
}

/// One thing that happens to a history. A saved game is a list of these.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Record {
    Do(Box<Entry>),
    Undo,
    Redo,
    /// Edits that came from the rules and not from a command, and so are never undone.
    Adjust(Vec<Edit>),
}

#[derive(Debug, Default)]
pub(super) struct History {
    pub entries: Vec<Entry>,
    /// How many of the entries are in force. The rest can be redone.
    pub done: usize,
    /// Each adjustment, with the number of entries that came before it.
    pub adjustments: Vec<(usize, Vec<Edit>)>,
    /// The ruleset that the game began with.
    pub first_ruleset: String,
}

impl History {
    pub fn last_done(&self) -> Option<&Entry> {
        self.entries[..self.done].last()
    }

    pub fn next_undone(&self) -> Option<&Entry> {
        self.entries.get(self.done)
    }

    /// The position of the dice stream.
    pub fn dice(&self) -> u64 {
        self.last_done().map_or(0, |entry| entry.dice.1)
    }

    /// The ruleset in force.
    pub fn ruleset(&self) -> &str {
        let mut swaps = self.entries[..self.done].iter().filter_map(|entry| entry.swap.as_ref());
        swaps.next_back().map_or(&self.first_ruleset, |(_, after)| after)
    }

    /// Changes `world` as `record` would, or gives `None` if there is nothing to undo or redo.
    pub fn preview(&self, record: &Record, world: &mut World) -> Option<()> {
        match record {
            Record::Do(entry) => world.make(&entry.edits),
            Record::Undo => world.unmake(&self.last_done()?.edits),
            Record::Redo => world.make(&self.next_undone()?.edits),
            Record::Adjust(edits) => world.make(edits),
        }
        Some(())
    }

    /// Adds a record that [`preview`](Self::preview) accepts.
    pub fn push(&mut self, record: Record) {
        match record {
            Record::Do(entry) => {
                self.entries.truncate(self.done);
                self.entries.push(*entry);
                self.done += 1;
            }
            Record::Undo => {
                self.done -= 1;
                let later =
                    self.adjustments.iter_mut().rev().take_while(|(before, _)| *before > self.done);
                later.for_each(|(before, _)| *before = self.done);
            }
            Record::Redo => self.done += 1,
            Record::Adjust(edits) => self.adjustments.push((self.done, edits)),
        }
    }
}
