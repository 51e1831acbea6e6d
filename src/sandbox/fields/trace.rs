//! What runs have ever looked at, for telling whether an answer or an example could give away a secret.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::ruleset::ItemId;
use crate::world::{FieldId, Name, Slot};

#[derive(Default)]
pub(crate) struct Trace {
    /// Each that has been read or written.
    pub slots: IndexSet<Slot, FxBuildHasher>,
    /// Each deck with an unseen field that has let go of one of its cards.
    pub unseen_discards: BTreeMap<FieldId, Slot>,
    /// Each unseen stat of an item that has been read, with its holder.
    pub unseen_stats: IndexSet<(Name, ItemId, FieldId), FxBuildHasher>,
    /// Whether `lookup` has read an item that is secret, or that has a secret stat.
    pub has_looked_up_secret: bool,
    /// The hooks that have run.
    pub hooks: BTreeSet<usize>,
}
