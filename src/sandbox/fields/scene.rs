//! The world as a run changes it.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use super::past::{HookScope, Past};
use super::trace::Trace;
use crate::ruleset::Field;
use crate::sandbox::Stage;
use crate::world::{FieldId, Owner, Slot, Value, World};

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
    pub world: RefCell<World>,
    /// Kept only in play, where it matters which fields were set.
    writes: RefCell<Option<Writes>>,
    /// Kept only for odds.
    trace: RefCell<Option<Rc<RefCell<Trace>>>>,
    pub past: RefCell<Past>,
    hook_scope: HookScope,
    /// While an `initial` value is worked out, which no passing condition may count in.
    pub(super) ignores_conditions: Cell<bool>,
}

impl Scene {
    pub fn new(hook_scope: HookScope) -> Self {
        let (world, writes, trace, past, ignores_conditions) = Default::default();
        Self { world, writes, trace, past, hook_scope, ignores_conditions }
    }

    pub fn begin(&self, world: &World, stage: &Stage) {
        self.world.replace(world.clone());
        self.writes.replace(stage.audience.is_some().then(Writes::new));
        self.trace.replace(stage.trace.clone());
        self.past.take();
    }

    pub fn end(&self) -> World {
        self.trace.take();
        self.world.take()
    }

    pub fn traced<T>(&self, look: impl FnOnce(&mut Trace) -> T) -> Option<T> {
        self.trace.borrow().as_ref().map(|trace| look(&mut trace.borrow_mut()))
    }

    pub fn has_trace(&self, trace: &Rc<RefCell<Trace>>) -> bool {
        self.trace.borrow().as_ref().is_some_and(|own| Rc::ptr_eq(own, trace))
    }

    /// Notes that whatever is running depends on the world in a way that no slot accounts for.
    pub fn read_all(&self) {
        self.traced(|trace| trace.reads_all = true);
    }

    /// Whether something has changed that could move a formula with a hook on it.
    pub fn may_have_moved_formulas(&self) -> bool {
        matches!(self.hook_scope, HookScope::Everything) && !self.past.borrow().unheard.is_empty()
    }

    /// Whether a trace had better end its segment before this field is read.
    pub fn is_trace_full_before(&self, owner: &Owner, field: &Field) -> bool {
        self.traced(|trace| trace.is_full_before(owner, field)) == Some(true)
    }

    pub(super) fn stored(&self, owner: &Owner, field: FieldId) -> Option<Value> {
        self.traced(|trace| trace.read(Slot::Field(owner.clone(), field)));
        self.world.borrow().get(owner, field).cloned()
    }

    pub fn round(&self) -> Option<u32> {
        self.traced(|trace| trace.read(Slot::Round));
        self.world.borrow().round
    }

    pub fn set_round(&self, round: Option<u32>) {
        self.put(Slot::Round, round.map(|round| Value::Number(round.into())));
    }

    pub(super) fn store(&self, owner: &Owner, field: &Field, value: Option<Value>) {
        if let Some(writes) = &mut *self.writes.borrow_mut() {
            writes.insert((owner.clone(), field.id), value.clone());
        }
        self.put(Slot::Field(owner.clone(), field.id), value.and_then(|value| field.stored(value)));
    }

    pub fn put(&self, slot: Slot, value: Option<Value>) {
        let (mut world, past) = (self.world.borrow_mut(), &mut *self.past.borrow_mut());
        let old = world.at(&slot);
        past.is_incomplete |= past.of_step.is_none();
        let unheard = self.hook_scope.covers(&slot).then_some(&mut past.unheard);
        for kept in unheard.into_iter().chain(&mut past.of_step) {
            if !kept.contains_key(&slot) {
                self.traced(|trace| trace.read(slot.clone()));
                kept.extend((old != value).then(|| (slot.clone(), old.clone())));
            }
        }
        self.traced(|trace| trace.write(slot.clone(), old != value));
        world.put_at(&slot, value);
    }

    /// The last write to each field, if anyone was watching.
    pub fn take_writes(&self) -> Vec<Write> {
        let writes = self.writes.take().into_iter().flatten();
        writes.map(|((owner, field), value)| Write { owner, field, value }).collect()
    }
}
