//! The last outcome of each query that is called, kept until something that it may read changes.
//!
//! A query that only compares a number with a constant keeps its outcome until the number crosses that boundary.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::code::{NodeId, QueryId};
use super::cost::PackedCost;
use super::term::{Cell, FIRST_COLUMN};

/// How many of the numbers that a query leaves can be kept with its outcome.
pub(super) const MOST_RETURNED: usize = 8;

/// Where an outcome is kept. Past this many queries, they share.
pub(crate) type MemoSlot = u8;
const SLOTS: usize = 128;

/// A bit for each slot.
type Slots = [u64; SLOTS / 64];

/// Something that the code at one of a query's nodes may come to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Dependency {
    /// With the boundary, if all that matters is which side of that it is.
    Column(Cell, Option<i32>),
    Node(NodeId),
}

#[derive(Default)]
struct QueryNode {
    dependencies: IndexSet<Dependency, FxBuildHasher>,
    /// Those of the queries that can get here.
    slots: Slots,
}

/// The slots that a write to one column empties.
#[derive(Clone, Copy)]
struct Watch {
    on_change: Slots,
    on_crossing: Slots,
    boundaries: [i32; 4],
}

const UNWATCHED: Watch =
    Watch { on_change: [0; _], on_crossing: [0; _], boundaries: [i32::MIN; _] };

#[derive(Clone, Copy, Default)]
pub(super) struct Remembered {
    pub query: QueryId,
    pub outcome: u32,
    pub cost: PackedCost,
    pub returned: [i32; MOST_RETURNED],
}

#[derive(Default)]
pub(super) struct QueryMemo {
    /// By position in the row.
    watches: Vec<Watch>,
    nodes: FxHashMap<NodeId, QueryNode>,
    slots: FxHashMap<QueryId, MemoSlot>,
    last: Vec<Remembered>,
    filled: Slots,
}

impl QueryMemo {
    pub fn add_column(&mut self) {
        self.watches.push(UNWATCHED);
    }

    /// For when all code is dropped.
    pub fn forget(&mut self) {
        *self = Self { watches: vec![UNWATCHED; self.watches.len()], ..Self::default() };
    }

    /// For when the row changes in any way but [`write`](Self::write).
    #[inline]
    pub fn clear(&mut self) {
        self.filled = [0; _];
    }

    #[inline(always)]
    pub fn write(&mut self, cells: &mut [i32], column: Cell, new: i32) {
        let old = std::mem::replace(&mut cells[column as usize], new);
        let Watch { on_change, on_crossing, boundaries: [a, b, c, d] } =
            self.watches[(column - FIRST_COLUMN) as usize];
        let changes = u64::from(old != new).wrapping_neg();
        // Written out, since the page's build unrolls no loops.
        let crosses = ((old < a) != (new < a))
            | ((old < b) != (new < b))
            | ((old < c) != (new < c))
            | ((old < d) != (new < d));
        let crosses = u64::from(crosses).wrapping_neg();
        self.filled[0] &= !(on_change[0] & changes | on_crossing[0] & crosses);
        self.filled[1] &= !(on_change[1] & changes | on_crossing[1] & crosses);
    }

    #[inline(always)]
    pub fn recall(&self, slot: MemoSlot, query: QueryId) -> Option<&Remembered> {
        let (slot, last) = (usize::from(slot) % SLOTS, &self.last[usize::from(slot)]);
        let is_filled = self.filled[slot / 64] >> (slot % 64) & 1 == 1;
        if is_filled && last.query == query { Some(last) } else { None }
    }

    #[inline(always)]
    pub fn keep(&mut self, slot: MemoSlot, outcome: Remembered) {
        let slot = usize::from(slot) % SLOTS;
        self.last[slot] = outcome;
        self.filled[slot / 64] |= 1 << (slot % 64);
    }

    pub fn slot_for(&mut self, query: QueryId, first: NodeId) -> MemoSlot {
        let next = (self.slots.len() % SLOTS) as MemoSlot;
        let (slot, mut own) = (*self.slots.entry(query).or_insert(next), Slots::default());
        own[usize::from(slot / 64)] = 1 << (slot % 64);
        self.last.resize(self.slots.len().min(SLOTS), Remembered::default());
        self.spread(Dependency::Node(first), own);
        slot
    }

    /// Takes account of one more segment of a query.
    pub fn note(&mut self, node: NodeId, dependencies: Vec<Dependency>) {
        let own = self.nodes.entry(node).or_default();
        let (known, slots) = (own.dependencies.len(), own.slots);
        own.dependencies.extend(dependencies);
        let new = Vec::from_iter(own.dependencies[known..].iter().copied());
        new.into_iter().for_each(|dependency| self.spread(dependency, slots));
    }

    /// Has these slots emptied by a change to anything that can be reached from there.
    fn spread(&mut self, from: Dependency, slots: Slots) {
        let add = |own: &mut Slots| {
            let all = std::array::from_fn(|at| own[at] | slots[at]);
            std::mem::replace(own, all) != all
        };
        let mut pending = vec![from];
        while let Some(dependency) = pending.pop() {
            match dependency {
                Dependency::Node(node) => {
                    let own = self.nodes.entry(node).or_default();
                    if add(&mut own.slots) {
                        pending.extend(&own.dependencies);
                    }
                }
                Dependency::Column(cell, boundary) if slots != [0; _] => {
                    let watch = &mut self.watches[(cell - FIRST_COLUMN) as usize];
                    let is_crossing = boundary.is_some_and(|boundary| {
                        let mut places = watch.boundaries.iter_mut();
                        let place = places.find(|it| [boundary, i32::MIN].contains(it));
                        place.map(|place| *place = boundary).is_some()
                    });
                    add(if is_crossing { &mut watch.on_crossing } else { &mut watch.on_change });
                }
                Dependency::Column(..) => {}
            }
        }
    }
}
