//! The last outcome of each query, kept until something that it has read changes.
//!
//! Columns are watched by field, so that what a query has read fits in one word. A query that only
//! compares a number with a constant keeps its outcome until the number crosses that boundary.

use rustc_hash::FxHashMap;

use super::instruction::{Cost, Instruction, Test};
use super::term::{Cell, FIRST_COLUMN, ZERO};
use crate::world::FieldId;

/// A bit for each signal. Past this many, fields share them.
const SIGNALS: usize = 31;
const UNWATCHED: u8 = SIGNALS as u8;

/// How many of the numbers that a query leaves can be kept with its outcome.
pub(super) const MOST_RETURNED: usize = 8;

/// The signals that a write to one column gives.
#[derive(Clone, Copy)]
struct Watch {
    field: Option<FieldId>,
    on_change: u8,
    on_crossing: u8,
    boundaries: [i32; 4],
}

impl Watch {
    #[inline(always)]
    fn crosses(&self, old: i32, new: i32) -> bool {
        self.boundaries.iter().fold(false, |any, it| any | ((old < *it) != (new < *it)))
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Remembered {
    pub outcome: u32,
    pub cost: Cost,
    pub returned: [i32; MOST_RETURNED],
    time: u64,
}

#[derive(Default)]
pub(super) struct QueryMemo {
    /// By position in the row.
    watches: Vec<Watch>,
    /// By field, and whether it is for crossings.
    signals: FxHashMap<(Option<FieldId>, bool), u8>,
    last: Vec<Remembered>,
    /// It goes on with each outcome that is kept.
    clock: u64,
    cleared_at: u64,
    signalled_at: [u64; SIGNALS + 1],
}

impl QueryMemo {
    pub fn add_column(&mut self, field: Option<FieldId>) {
        let (on_change, on_crossing, boundaries) = (UNWATCHED, UNWATCHED, [i32::MIN; 4]);
        self.watches.push(Watch { field, on_change, on_crossing, boundaries });
    }

    /// For when the row changes in any way but [`write`](Self::write).
    #[inline]
    pub fn clear(&mut self) {
        self.cleared_at = self.clock;
    }

    #[inline(always)]
    pub fn write(&mut self, cells: &mut [i32], column: Cell, new: i32) {
        let old = std::mem::replace(&mut cells[column as usize], new);
        let watch = &self.watches[(column - FIRST_COLUMN) as usize];
        for (signal, is_due) in
            [(watch.on_change, old != new), (watch.on_crossing, watch.crosses(old, new))]
        {
            let signal = if is_due { signal } else { UNWATCHED };
            self.signalled_at[usize::from(signal) % (SIGNALS + 1)] = self.clock;
        }
    }

    #[inline(always)]
    pub fn recall(&self, query: u32) -> Option<&Remembered> {
        let last = self.last.get(query as usize)?;
        let (mut reads, mut latest) = (last.cost.reads, self.cleared_at);
        while reads != 0 {
            latest = latest.max(self.signalled_at[reads.trailing_zeros() as usize]);
            reads &= reads - 1;
        }
        (latest < last.time).then_some(last)
    }

    #[inline]
    pub fn keep(&mut self, query: u32, outcome: u32, cost: Cost, returned: [i32; MOST_RETURNED]) {
        if self.last.len() <= query as usize {
            self.last.resize(query as usize + 1, Remembered::default());
        }
        self.clock += 1;
        let cost = Cost { instructions: 0, ..cost };
        self.last[query as usize] = Remembered { outcome, cost, returned, time: self.clock };
    }

    /// The signals for the columns that an instruction reads. `scores` gives the cells of a list of those.
    pub fn watch(&mut self, instruction: Instruction, scores: impl Fn(u32) -> Vec<Cell>) -> u32 {
        use Instruction::{Bit, Compute, Following, Guard, Move, Rank, Store, Sum, Swap, Switch};
        let mut any_change =
            |cells: &[Cell]| cells.iter().fold(0, |all, cell| all | self.signal(*cell, None));
        match instruction {
            Guard { test: test @ Test { right: ZERO, .. }, .. } => {
                self.signal(test.left, test.boundary())
            }
            Guard { test, .. } => any_change(&[test.left, test.right]),
            Bit { cell, .. } | Switch { cell, .. } | Swap(_, cell) => any_change(&[cell]),
            Compute { left, right, .. } => any_change(&[left.cell, right.cell]),
            Move { from, .. } | Store { from, .. } => any_change(&[from.cell]),
            Sum { numbers: list, .. }
            | Rank { scores: list, .. }
            | Following { scores: list, .. } => any_change(&scores(list)),
            _ => 0,
        }
    }

    /// The bit for a column's crossing a boundary, or else for any change to it.
    fn signal(&mut self, cell: Cell, boundary: Option<i32>) -> u32 {
        let Some(position) = cell.checked_sub(FIRST_COLUMN) else { return 0 };
        let watch = &mut self.watches[position as usize];
        let is_crossing = boundary.is_some_and(|boundary| {
            let place = watch.boundaries.iter_mut().find(|it| [boundary, i32::MIN].contains(it));
            place.map(|place| *place = boundary).is_some()
        });
        let own = if is_crossing { &mut watch.on_crossing } else { &mut watch.on_change };
        if *own == UNWATCHED {
            let next = (self.signals.len() % SIGNALS) as u8;
            *own = *self.signals.entry((watch.field, is_crossing)).or_insert(next);
        }
        1 << *own
    }
}
