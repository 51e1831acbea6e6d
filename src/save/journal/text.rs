//! A journal's lines, and the game that they add up to.

use super::format::Stored;
use crate::files::{Edition, Reference};
use crate::save::history::{History, Record};
use crate::save::ledger::{Delta, Ledger};

pub(super) const HEADING: &str = "houserule game ";
/// The latest. A game is kept in the one before, which older releases open, until it has a stack.
pub(super) const VERSION: u32 = 3;
const WITHOUT_STACKS: u32 = 2;

/// A game as its file left it.
#[derive(Default)]
pub(crate) struct Saved {
    pub seed: u64,
    pub history: History,
    pub ledger: Ledger,
}

impl Saved {
    /// Gives `None` if there is nothing to undo or redo.
    pub(super) fn follow(&mut self, record: Record) -> Option<()> {
        self.history.preview(&record, &mut self.ledger)?;
        self.history.push(record);
        Some(())
    }
}

/// A file's lines. They are all kept, so that a file which is deleted can be written again.
#[derive(Default)]
pub(super) struct JournalText {
    pub bytes: Vec<u8>,
    pub checksum: u32,
}

impl JournalText {
    pub(super) fn start(seed: u64, edits: &[Delta]) -> Self {
        let version = if has_stack(edits) { VERSION } else { WITHOUT_STACKS };
        let mut text = Self::heading(version);
        text.add(&Stored::start(seed, edits));
        text
    }

    /// Whether its format is too old to hold this record.
    pub(super) fn is_too_old_for(&self, record: &Record) -> bool {
        let edits = match record {
            Record::Do(entry) => &entry.edits,
            Record::Adjust(edits) => edits,
            Record::Undo | Record::Redo | Record::Note(_) => return false,
        };
        has_stack(edits) && !self.bytes.starts_with(format!("{HEADING}{VERSION}").as_bytes())
    }

    fn heading(version: u32) -> Self {
        Self {
            bytes: format!("{HEADING}{version}\n").into_bytes(),
            checksum: first_checksum(version),
        }
    }

    /// The same records in the latest format.
    pub(super) fn upgraded(&self) -> Self {
        let (mut text, lines) = (Self::heading(VERSION), self.bytes.split(|byte| *byte == b'\n'));
        let records =
            lines.skip(1).filter_map(|line| line.trim_ascii_end().get("00000000 ".len()..));
        records.for_each(|json| text.add_json(json));
        text
    }

    pub(super) fn add(&mut self, record: &Stored) {
        self.add_json(&serde_json::to_vec(record).expect("every key is text"));
    }

    fn add_json(&mut self, json: &[u8]) {
        self.checksum = chain(self.checksum, json);
        self.bytes.extend([format!("{:08x} ", self.checksum).as_bytes(), json, b"\n"].concat());
    }
}

/// From format 3 on, the checksums cover the heading too, so that a change to its number shows.
pub(super) fn first_checksum(version: u32) -> u32 {
    if version > WITHOUT_STACKS { chain(0, format!("{HEADING}{version}").as_bytes()) } else { 0 }
}

fn has_stack(edits: &[Delta]) -> bool {
    let is_stack = |it: &Edition| matches!(it.reference, Reference::Stack(_));
    edits.iter().any(|edit| matches!(edit, Delta::Rules(rules) if rules.iter().any(is_stack)))
}

/// Each checksum continues the one before, so that a lost or moved line shows.
pub(super) fn chain(previous: u32, bytes: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(previous);
    hasher.update(bytes);
    hasher.finalize()
}
