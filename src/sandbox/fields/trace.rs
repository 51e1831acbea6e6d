//! Which slots a segment of a run has read and written, so that its effect can be reused.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use crate::ruleset::{Field, ItemId};
use crate::world::{FieldId, Name, Owner, Slot};

/// The segments in which a slot was last used.
#[derive(Clone, Copy, Default)]
struct Stamps {
    touched: u64,
    written: u64,
    /// Whether any segment has changed it.
    varies: bool,
}

/// A slot keeps its number for as long as the trace lasts.
#[derive(Default)]
pub(crate) struct Trace {
    slots: IndexMap<Slot, Stamps, FxBuildHasher>,
    segment: u64,
    /// In order, those whose values from before the segment were read.
    pub reads: Vec<usize>,
    /// Whether, after those, it went on to depend on the whole world.
    pub reads_all: bool,
    pub writes: Vec<usize>,
    /// Each deck with an unseen field that has ever let go of one of its cards.
    pub unseen_discards: BTreeMap<FieldId, Slot>,
    /// Each unseen stat of an item that has ever been read, with its holder.
    pub unseen_stats: IndexSet<(Name, ItemId, FieldId), FxBuildHasher>,
    /// Whether `lookup` has ever read an item that is secret, or that has a secret stat.
    pub has_looked_up_secret: bool,
    /// The hooks that have ever run.
    pub hooks: BTreeSet<usize>,
    has_read_varying: bool,
}

impl Trace {
    pub fn begin_segment(&mut self) {
        self.segment += 1;
        self.reads.clear();
        self.writes.clear();
        (self.reads_all, self.has_read_varying) = (false, false);
    }

    /// Every slot that has been read or written.
    pub fn slots(&self) -> impl Iterator<Item = &Slot> {
        self.slots.keys()
    }

    pub fn slot(&self, number: usize) -> &Slot {
        self.slots.get_index(number).map_or(&Slot::Round, |(slot, _)| slot)
    }

    pub(super) fn read(&mut self, slot: Slot) {
        let entry = self.slots.entry(slot);
        let (number, stamps) = (entry.index(), entry.or_default());
        if std::mem::replace(&mut stamps.touched, self.segment) != self.segment && !self.reads_all {
            self.reads.push(number);
            self.has_read_varying |= stamps.varies;
        }
    }

    pub(super) fn write(&mut self, slot: Slot, is_change: bool) {
        let entry = self.slots.entry(slot);
        let (number, stamps) = (entry.index(), entry.or_default());
        (stamps.touched, stamps.varies) = (self.segment, stamps.varies || is_change);
        if std::mem::replace(&mut stamps.written, self.segment) != self.segment {
            self.writes.push(number);
        }
    }

    /// Whether the segment had better end before this field is read. One that reads two varying
    /// values must be run for each pair of them, where two segments are run once for each value.
    pub(super) fn is_full_before(&self, owner: &Owner, field: &Field) -> bool {
        let is_new = |stamps: &Stamps| stamps.varies && stamps.touched != self.segment;
        self.has_read_varying
            && (field.follows_others()
                || self.slots.get(&Slot::Field(owner.clone(), field.id)).is_some_and(is_new))
    }
}
