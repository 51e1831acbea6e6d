//! What segments of a run have led to, filed by the values that they read.
//!
//! A segment that starts alike and reads the same values does the same, whatever else is in the
//! world. So a blow is run once for each life that its victim can have, and not for each state.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::rows::Rows;
use crate::odds::solve::Interner;
use crate::sandbox::Trace;

/// A position among the memo's nodes, each of which is the root of a tree.
pub(super) type MemoId = u32;

/// Stands for a slot where the whole row was read.
const WHOLE_ROW: u32 = u32::MAX;
const UNKNOWN: MemoId = 0;

#[derive(Clone, Copy)]
pub(super) struct Effect {
    /// The junction that a segment leads to, or the position of a reading.
    pub outcome: u32,
    pub cost: SegmentCost,
    writes: (u32, u32),
}

/// What a segment takes.
#[derive(Clone, Copy, Default)]
pub(super) struct SegmentCost {
    pub work: u32,
    pub rolls: u32,
    /// The part of play's limits.
    pub load: f32,
}

#[derive(Clone, Copy)]
enum MemoNode {
    Unknown,
    /// `usual` is where the slot's first value leads.
    Read {
        slot: u32,
        usual: MemoId,
    },
    Known(Effect),
}

pub(super) struct Memo {
    nodes: Vec<MemoNode>,
    /// Where every other value leads.
    unusual: FxHashMap<(MemoId, u32), MemoId>,
    /// Each slot that was written, with its value's number.
    writes: Vec<(u32, u32)>,
    whole_rows: Interner<u32>,
}

impl Memo {
    pub fn new() -> Self {
        let (unusual, writes, whole_rows) = Default::default();
        Self { nodes: vec![MemoNode::Unknown], unusual, writes, whole_rows }
    }

    /// Roughly the bytes held.
    pub fn memory(&self) -> usize {
        size_of_val(&self.nodes[..])
            + 20 * self.unusual.len()
            + 8 * self.writes.len()
            + self.whole_rows.memory()
    }

    /// The first of some new roots.
    pub fn plant(&mut self, count: usize) -> MemoId {
        self.nodes.resize(self.nodes.len() + count, MemoNode::Unknown);
        (self.nodes.len() - count) as MemoId
    }

    #[inline]
    fn code(&mut self, rows: &Rows, row: &[u32], slot: u32) -> u32 {
        if slot == WHOLE_ROW { self.whole_rows.intern(row).0 } else { rows.get(row, slot) }
    }

    #[inline]
    pub fn find(&mut self, mut node: MemoId, rows: &Rows, row: &[u32]) -> Option<Effect> {
        loop {
            node = match self.nodes[node as usize] {
                MemoNode::Unknown => return None,
                MemoNode::Known(effect) => return Some(effect),
                MemoNode::Read { slot, usual } => match self.code(rows, row, slot) {
                    0 => usual,
                    code => *self.unusual.get(&(node, code))?,
                },
            };
        }
    }

    /// Files a segment that began with this row.
    pub fn file(
        &mut self,
        mut node: MemoId,
        rows: &Rows,
        row: &[u32],
        trace: &Trace,
        effect: Effect,
    ) {
        let reads = trace.reads.iter().map(|slot| *slot as u32);
        for slot in reads.chain(trace.reads_all.then_some(WHOLE_ROW)) {
            let (code, fresh) = (self.code(rows, row, slot), self.nodes.len() as MemoId);
            let mut usual = match self.nodes[node as usize] {
                MemoNode::Read { slot: known, usual } if known == slot => usual,
                MemoNode::Unknown => UNKNOWN,
                // What is filed here was cut into segments elsewhere, and holds as it is.
                _ => return,
            };
            let next = match code {
                0 if usual == UNKNOWN => fresh,
                0 => usual,
                _ => *self.unusual.entry((node, code)).or_insert(fresh),
            };
            usual = if code == 0 { next } else { usual };
            self.nodes[node as usize] = MemoNode::Read { slot, usual };
            self.nodes.extend((next == fresh).then_some(MemoNode::Unknown));
            node = next;
        }
        self.nodes[node as usize] = MemoNode::Known(effect);
    }

    pub fn effect(&mut self, outcome: u32, cost: SegmentCost, writes: &[(u32, u32)]) -> Effect {
        let start = self.writes.len() as u32;
        self.writes.extend(writes);
        Effect { outcome, cost, writes: (start, self.writes.len() as u32) }
    }

    #[inline]
    pub fn apply(&self, effect: Effect, rows: &Rows, row: &mut Vec<u32>) {
        let writes: Range<usize> = effect.writes.0 as usize..effect.writes.1 as usize;
        for (slot, code) in &self.writes[writes] {
            rows.put(row, *slot, *code);
        }
    }
}
