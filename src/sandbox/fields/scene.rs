//! The world as a run changes it. In odds, each read and each write is recorded too.

use std::cell::{Cell, RefCell, RefMut};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use super::facets::kept;
use super::{HookScope, OldValues, Past, Trace};
use crate::residual::{Facet, Location, Numbers, Recorder, Shelf, Term, Tracked};
use crate::ruleset::{Field, Ruleset, Start};
use crate::sandbox::Stage;
use crate::world::{FieldId, Owner, Slot, Value, World};

/// In a larger crowd, a column for everyone would slow down a question about a few.
const MOST_CHANGING_TOGETHER: usize = 40;

/// A field that was set, even to what it already was.
#[derive(Clone, Debug)]
pub(crate) struct Write {
    pub owner: Owner,
    pub field: FieldId,
    /// `None` gives it back to its default or its formula.
    pub value: Option<Value>,
}

/// The last write to each field.
type Writes = BTreeMap<(Owner, FieldId), Option<Value>>;

pub(crate) struct Scene {
    pub(super) ruleset: Arc<Ruleset>,
    pub world: RefCell<World>,
    /// Kept only in play, where it matters which fields were set.
    writes: RefCell<Option<Writes>>,
    trace: RefCell<Option<Rc<RefCell<Trace>>>>,
    pub numbers: Numbers,
    past: RefCell<Past>,
    /// Where the past is, until a segment first needs it.
    pub past_on_shelf: RefCell<Option<Rc<RefCell<Shelf<Past>>>>>,
    /// The decks that are recorded as a number for each card, and never whole.
    pub(super) counted_decks: RefCell<Vec<(FieldId, Rc<[Slot]>)>>,
    hook_scope: HookScope,
    is_sampling: Cell<bool>,
    /// Whether the past is told of every write, for a refusal to undo.
    minds_writes: Cell<bool>,
    /// False only while the step is known to have written nothing.
    pub may_have_written: Cell<bool>,
    /// While an `initial` value is worked out, which no passing condition may count in.
    pub ignores_conditions: Cell<bool>,
}

impl Scene {
    pub fn new(ruleset: Arc<Ruleset>, hook_scope: HookScope) -> Self {
        let (world, writes, trace, numbers, past, past_on_shelf, counted_decks, ignores_conditions) =
            Default::default();
        Self {
            ruleset,
            world,
            writes,
            trace,
            numbers,
            past,
            past_on_shelf,
            counted_decks,
            hook_scope,
            is_sampling: false.into(),
            minds_writes: false.into(),
            may_have_written: false.into(),
            ignores_conditions,
        }
    }

    pub fn begin(&self, world: &World, stage: &Stage) {
        self.world.replace(world.clone());
        self.writes.replace(stage.audience.is_some().then(Writes::new));
        self.trace.replace(stage.trace.clone());
        self.numbers.record_to(stage.recorder.clone());
        self.set_past(Past::default());
        self.minds_writes.set(stage.minds_writes);
        self.is_sampling.set(stage.is_sampling);
        let decks = self.ruleset.decks.iter().filter(|_| stage.is_sampling).filter_map(|deck| {
            let field = self.ruleset.deck_field(deck).id;
            let stored = world.get(&Owner::Game, field);
            let is_tidy = deck.stored(&deck.left(stored, &[])).as_ref() == stored;
            let is_watched = self.hook_scope.covers(&Slot::Field(Owner::Game, field));
            (is_tidy && !is_watched).then(|| (field, deck.count_slots(field).into()))
        });
        self.counted_decks.replace(decks.collect());
    }

    pub fn past(&self) -> RefMut<'_, Past> {
        if let Some(shelf) = self.past_on_shelf.take() {
            self.numbers.recording(|it| self.past.replace(shelf.borrow_mut().take_down(it)));
        }
        self.past.borrow_mut()
    }

    pub fn set_past(&self, past: Past) {
        self.past_on_shelf.take();
        self.past.replace(past);
    }

    pub fn end(&self) -> World {
        self.trace.take();
        self.numbers.record_to(None);
        self.world.take()
    }

    pub fn traced<T>(&self, look: impl FnOnce(&mut Trace) -> T) -> Option<T> {
        self.trace.borrow().as_ref().map(|trace| look(&mut trace.borrow_mut()))
    }

    pub fn has_trace(&self, trace: &Rc<RefCell<Trace>>) -> bool {
        self.trace.borrow().as_ref().is_some_and(|own| Rc::ptr_eq(own, trace))
    }

    /// Tells any trace of a slot, and any recorder of what is done with a facet of it.
    pub(super) fn note<T>(
        &self,
        slot: &Slot,
        facet: Facet,
        act: impl FnOnce(&mut Recorder, usize) -> T,
    ) -> Option<T> {
        self.trace.borrow().as_ref()?;
        let done = self.numbers.recording(|recorder| {
            let (location, is_new) = recorder.locate(Location::Of(slot.clone(), facet));
            (act(recorder, location), is_new)
        });
        if done.as_ref().is_none_or(|(_, is_new)| *is_new) {
            self.traced(|trace| trace.slots.insert(slot.whole()));
        }
        Some(done?.0)
    }

    /// Notes that whatever is running depends on the world in a way that no slot accounts for.
    pub fn read_all(&self) {
        self.numbers.recording(Recorder::read_all);
    }

    /// Whether something has changed that could move a formula with a hook on it.
    pub fn may_have_moved_formulas(&self) -> bool {
        matches!(self.hook_scope, HookScope::Everything) && !self.past().unheard.is_empty()
    }

    pub(super) fn stored(&self, owner: &Owner, field: FieldId) -> Option<Value> {
        self.stored_facet(&Slot::Field(owner.clone(), field), Facet::Whole)
    }

    /// The whole value, of which the caller may look at only that facet.
    pub(super) fn stored_facet(&self, slot: &Slot, facet: Facet) -> Option<Value> {
        match self.recorded_parts(slot) {
            Some(parts) => {
                parts.iter().for_each(|part| _ = self.note(part, Facet::Whole, Recorder::read))
            }
            None => _ = self.note(slot, kept(facet), Recorder::read),
        }
        self.world.borrow().at(slot)
    }

    /// What a slot holds. A number that varies is given even where it is at its default.
    pub fn tracked(&self, slot: &Slot) -> Option<Tracked> {
        if self.is_timers(slot) || self.card_counts(slot).is_some() {
            return self.stored_facet(slot, Facet::Whole).map(Tracked::Known);
        }
        let symbol = self.note(slot, Facet::Whole, Recorder::read_number).flatten();
        symbol.map(Tracked::Symbol).or_else(|| self.world.borrow().at(slot).map(Tracked::Known))
    }

    /// Its number, while one is under way.
    pub fn round(&self) -> Option<Term> {
        self.tracked(&Slot::Round)?.term()
    }

    /// Gives the number of the round that begins.
    pub fn next_round(&self) -> Term {
        let next = self.numbers.shift(self.round().unwrap_or(Term::Known(0)), 1);
        let mut next = match next {
            Some(Term::Known(number)) => Term::Known(number.min(u32::MAX.into())),
            next => next.unwrap_or(Term::Known(0)),
        };
        if let Some(Some(merged)) = self.numbers.recording(|it| it.merged_round) {
            let differs = self.numbers.pin(next) != i64::from(merged);
            self.numbers.recording(|it| it.has_merged_rounds |= differs);
            next = Term::Known(merged.into());
        }
        self.put(Slot::Round, Some(next.into()));
        next
    }

    pub(super) fn store(&self, owner: &Owner, field: &Field, value: Option<Tracked>) {
        if let Some(writes) = &mut *self.writes.borrow_mut() {
            let value = value.clone().map(|it| self.numbers.pinned(it));
            writes.insert((owner.clone(), field.id), value);
        }
        let stored = value.and_then(|value| match value {
            Tracked::Known(value) => field.stored(value).map(Tracked::Known),
            symbol => Some(symbol),
        });
        self.put(Slot::Field(owner.clone(), field.id), stored);
    }

    /// The same for one part of a field.
    pub(super) fn store_part(&self, part: Slot, value: Option<Value>) {
        let whole = part.whole();
        self.put(part, value.map(Into::into));
        if let (Some(writes), Slot::Field(owner, field)) = (&mut *self.writes.borrow_mut(), whole) {
            let value = self.world.borrow().get(&owner, field).cloned();
            writes.insert((owner, field), value.or_else(|| Some(Value::Map(Arc::default()))));
        }
    }

    pub fn put(&self, slot: Slot, value: Option<Tracked>) {
        if let Some(parts) = self.recorded_parts(&slot) {
            return self.put_by_parts(&slot, parts, value.map(|it| self.numbers.pinned(it)));
        }
        self.may_have_written.set(true);
        if self.minds_writes.get() || self.hook_scope.covers(&slot) {
            self.keep_old_value(&slot, &value);
        }
        self.overwrite(&slot, value);
    }

    fn keep_old_value(&self, slot: &Slot, value: &Option<Tracked>) {
        let past = &mut *self.past();
        past.is_incomplete |= self.minds_writes.get() && past.of_step.is_none();
        let unheard = self.hook_scope.covers(slot).then_some(&mut past.unheard);
        for kept in unheard.into_iter().chain(&mut past.of_step) {
            if !kept.contains_key(slot) {
                let old = self.tracked(slot);
                kept.extend((!self.are_same(slot, &old, value)).then(|| (slot.clone(), old)));
            }
        }
    }

    pub(super) fn field(&self, slot: &Slot) -> Option<&Field> {
        let Slot::Field(owner, id) = slot else { return None };
        Some(&self.ruleset.fields_of(owner)[*id])
    }

    /// The number that a slot reads as while it holds nothing.
    fn default_number(&self, slot: &Slot) -> Option<i64> {
        match slot {
            Slot::Part(Owner::Game, ..) => Some(0),
            _ if let Start::Default(value) = &self.field(slot)?.start => value.as_number(),
            _ => None,
        }
    }

    fn are_same(&self, slot: &Slot, one: &Option<Tracked>, other: &Option<Tracked>) -> bool {
        match (one, other) {
            (Some(one), Some(other)) => self.numbers.are_equal(one, other),
            (Some(Tracked::Symbol(symbol)), None) | (None, Some(Tracked::Symbol(symbol))) => self
                .default_number(slot)
                .is_some_and(|it| self.numbers.differ_by(*symbol, it, 0..=0)),
            _ => one == other,
        }
    }

    /// Changes a slot, and keeps nothing of what it held.
    fn overwrite(&self, slot: &Slot, value: Option<Tracked>) {
        let (mut new, symbol) = match value {
            Some(Tracked::Symbol(symbol)) => {
                (self.numbers.recording(|it| Value::Number(it.peek(symbol.into()))), Some(symbol))
            }
            Some(Tracked::Known(value)) => (Some(value), None),
            None => (None, None),
        };
        // An old value that was kept as a symbol may be the default, which is never stored.
        new.take_if(|it| it.as_number().is_some_and(|it| Some(it) == self.default_number(slot)));
        if self.trace.borrow().is_some() {
            let (old, default) = (self.world.borrow().at(slot), self.default_number(slot));
            let both = [old.as_ref(), new.as_ref()];
            self.note_facets(slot, both);
            let is_first = self.note(slot, Facet::Whole, |recorder, at| {
                let columns = recorder.columns.len();
                recorder.write(at, both, symbol, default);
                recorder.columns.len() > columns
            });
            if is_first == Some(true) && self.is_sampling.get() {
                self.expect_others_to_change(slot);
            }
        }
        self.world.borrow_mut().put_at(slot, new);
    }

    /// Takes it that what has changed for one character will for all. Code is then learnt again once, and not for each.
    fn expect_others_to_change(&self, slot: &Slot) {
        let world = self.world.borrow();
        if let (Slot::Field(Owner::Character(_), _), Some(field)) = (slot, self.field(slot))
            && field.item_kind().is_none()
            && world.size() <= MOST_CHANGING_TOGETHER
        {
            for name in world.names() {
                let other = Slot::Field(Owner::Character(name.clone()), field.id);
                let (start, default) = (world.at(&other), self.default_number(&other));
                self.numbers.recording(|it| it.expect_change(other, start, default));
            }
        }
    }

    /// Runs `look` with some slots back at their old values.
    pub fn as_before<T>(&self, old: &OldValues, look: impl FnOnce() -> T) -> T {
        let (current, written) =
            (self.world.borrow().clone(), self.numbers.recording(|it| it.writes()));
        old.iter().for_each(|(slot, value)| self.overwrite(slot, value.clone()));
        let found = look();
        self.world.replace(current);
        written.map(|writes| self.numbers.recording(|it| it.restore_writes(writes)));
        found
    }

    /// Runs `look` with any other world in the place of this one.
    pub fn as_of<T>(&self, world: &World, look: impl FnOnce() -> T) -> T {
        self.read_all();
        let was = self.numbers.recording(|it| std::mem::replace(&mut it.is_suspended, true));
        let current = self.world.replace(world.clone());
        let found = look();
        self.world.replace(current);
        self.numbers.recording(|it| it.is_suspended = was == Some(true));
        found
    }

    /// The last write to each field, if anyone was watching.
    pub fn take_writes(&self) -> Vec<Write> {
        let writes = self.writes.take().into_iter().flatten();
        writes.map(|((owner, field), value)| Write { owner, field, value }).collect()
    }
}
