//! A record of what scripts read as they run.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use crate::world::Owner;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Dependency {
    Round,
    /// Who is in the game, and in which groups.
    Roster,
    /// Any of their fields, or their being here.
    Owner(Owner),
}

#[derive(Default)]
pub(crate) struct Reads {
    recording: RefCell<Option<BTreeSet<Dependency>>>,
    round: Cell<bool>,
}

impl Reads {
    /// Notes that whatever is running depends on something.
    pub fn note(&self, dependency: impl FnOnce() -> Dependency) {
        if let Some(recording) = &mut *self.recording.borrow_mut() {
            recording.insert(dependency());
        }
    }

    pub fn note_round(&self) {
        self.note(|| Dependency::Round);
        self.round.set(true);
    }

    /// Whether anything has depended on the round's number, since this was last asked.
    pub fn take_round(&self) -> bool {
        self.round.take()
    }

    pub fn is_recording(&self) -> bool {
        self.recording.borrow().is_some()
    }

    /// Gives all that `body` depends on, too.
    pub fn record<T>(&self, body: impl FnOnce() -> T) -> (T, BTreeSet<Dependency>) {
        self.recording.replace(Some(BTreeSet::new()));
        (body(), self.recording.take().unwrap_or_default())
    }
}
