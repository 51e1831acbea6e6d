//! Values that odds record a piece at a time, so that a script depends only on the pieces that it has used.
//!
//! A part is changed alone, and its field is only the sum of its parts. A facet is worked out from a whole value.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use super::scene::Scene;
use crate::residual::{Facet, Recorder};
use crate::ruleset::{Timer, copies_in, outline};
use crate::world::{Owner, Slot, Value, entry_at};

/// Later entries of a list have no facets of their own.
const MOST_ENTRY_FACETS: usize = 24;

/// The facet that is recorded for whoever reads this one.
pub(super) fn kept(facet: Facet) -> Facet {
    if let Facet::Entry(MOST_ENTRY_FACETS..) = facet { Facet::Whole } else { facet }
}

impl Scene {
    /// A slot for each card, if this is a deck that is recorded so.
    pub(super) fn card_counts(&self, slot: &Slot) -> Option<Rc<[Slot]>> {
        let Slot::Field(Owner::Game, field) = slot else { return None };
        self.counted_decks.borrow().iter().find(|it| it.0 == *field).map(|it| Rc::clone(&it.1))
    }

    pub(super) fn is_timers(&self, slot: &Slot) -> bool {
        matches!(slot, Slot::Field(Owner::Character(_), id) if *id == self.ruleset.timers_field().id)
    }

    pub(super) fn timer_slot(&self, owner: &Owner, name: &Arc<str>) -> Slot {
        Slot::Part(owner.clone(), self.ruleset.timers_field().id, [Arc::clone(name)].into())
    }

    /// Those of an owner's timers that are running, and in odds all that may be.
    pub(super) fn timer_names(&self, owner: &Owner) -> BTreeSet<Arc<str>> {
        let whole = Slot::Field(owner.clone(), self.ruleset.timers_field().id);
        let varying = self.note(&whole, Facet::Whole, Recorder::varying_parts).unwrap_or_default();
        let mut names = keys(self.world.borrow().at(&whole).as_ref());
        for part in &varying {
            if let Slot::Part(.., keys) = part {
                names.extend(keys.first().cloned());
            }
        }
        names
    }

    /// Nothing unless the slot is recorded by its parts.
    pub(super) fn recorded_parts(&self, slot: &Slot) -> Option<Rc<[Slot]>> {
        self.numbers.recording(|_| ())?;
        match slot {
            Slot::Field(owner, _) if self.is_timers(slot) => Some(
                self.timer_names(owner).iter().map(|name| self.timer_slot(owner, name)).collect(),
            ),
            _ => self.card_counts(slot),
        }
    }

    pub(super) fn put_by_parts(&self, slot: &Slot, parts: Rc<[Slot]>, whole: Option<Value>) {
        let mut parts = BTreeSet::from_iter(parts.iter().cloned());
        if let (Slot::Field(owner, _), true) = (slot, self.is_timers(slot)) {
            parts.extend(keys(whole.as_ref()).iter().map(|name| self.timer_slot(owner, name)));
        }
        for part in parts {
            let Slot::Part(.., keys) = &part else { continue };
            let value = entry_at(whole.as_ref(), keys).cloned();
            self.put(part, value.map(Into::into));
        }
    }

    /// Writes the facets in which two values of a slot differ. Which those are depends on all of the first.
    pub(super) fn note_facets(&self, slot: &Slot, both: [Option<&Value>; 2]) {
        let write = |facet, both: [Option<&Value>; 2]| {
            if both[0] != both[1] {
                self.note(slot, facet, |recorder, at| recorder.write(at, both, None, None));
            }
        };
        if self.field(slot).is_some_and(|field| field.item_kind().is_some()) {
            self.note(slot, Facet::Whole, Recorder::read);
            let lists = both.map(copies_in);
            write(Facet::Outline, lists.map(outline).each_ref().map(Some));
            for index in 0..MOST_ENTRY_FACETS {
                write(Facet::Entry(index), lists.map(|list| list.get(index)));
            }
        } else if let Slot::Part(Owner::Character(_), ..) = slot {
            self.note(slot, Facet::Whole, Recorder::read);
            write(
                Facet::IsDue,
                both.map(|it| Value::Boolean(Timer::is_due(it))).each_ref().map(Some),
            );
        }
    }
}

fn keys(map: Option<&Value>) -> BTreeSet<Arc<str>> {
    if let Some(Value::Map(entries)) = map {
        entries.keys().cloned().collect()
    } else {
        BTreeSet::new()
    }
}
