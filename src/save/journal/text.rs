//! A journal's lines, and the game that they add up to.

use super::format::Stored;
use crate::save::history::{History, Record};
use crate::save::ledger::{Delta, Ledger};

pub(super) const HEADING: &str = "houserule game ";
pub(super) const VERSION: u32 = 2;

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
        let mut text = Self { bytes: format!("{HEADING}{VERSION}\n").into_bytes(), checksum: 0 };
        text.add(&Stored::start(seed, edits));
        text
    }

    pub(super) fn add(&mut self, record: &Stored) {
        let json = serde_json::to_string(record).expect("every key is text");
        self.checksum = chain(self.checksum, json.as_bytes());
        self.bytes.extend(format!("{:08x} {json}\n", self.checksum).bytes());
    }
}

/// Each checksum continues the one before, so that a lost or moved line shows.
pub(super) fn chain(previous: u32, bytes: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(previous);
    hasher.update(bytes);
    hasher.finalize()
}
