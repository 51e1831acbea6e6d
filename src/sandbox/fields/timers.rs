//! Giving and taking conditions and items, which may end by themselves.

use std::sync::Arc;

use super::possessions::Possession;
use super::reading::Fields;
use crate::problem::Problem;
use crate::ruleset::{
    Carriable, CopyChoice, Duration, Period, Seat, Start, StoredCopy, Timer, Timers,
};
use crate::spelling::{quoted, title};
use crate::world::{FieldId, Name, Owner, Value, Values};

impl Fields<'_> {
    pub fn timers(self, owner: &Owner) -> Result<Timers, Problem> {
        Ok(Timers::read(&self.base(owner, self.ruleset.timers_field())?))
    }

    pub fn set_timers(self, owner: &Owner, timers: &Timers) -> Result<(), Problem> {
        self.set_base(owner, self.ruleset.timers_field(), timers.value())
    }

    /// The place in the order that the turn has reached, while there are turns.
    pub fn turn(self) -> Result<Option<Seat>, Problem> {
        Ok(Seat::read(&self.base(&Owner::Game, self.ruleset.turn_field())?))
    }

    pub fn whose_turn(self) -> Result<Option<Name>, Problem> {
        let seat = self.turn()?;
        Ok(seat.and_then(|it| self.scene.world.borrow().find(it.name.as_str()).cloned()))
    }

    /// Gives a condition, or some copies of an item, for good. Gives the last of those copies.
    pub fn give(
        self,
        holder: &Name,
        what: Carriable,
        copies: usize,
    ) -> Result<Option<Possession>, Problem> {
        match what {
            Carriable::Condition(id) => {
                let owner = &Owner::Character(holder.clone());
                self.set_base(owner, &self.ruleset.fields[id], Value::Boolean(true)).map(|()| None)
            }
            Carriable::Item(id) => {
                let plain = Values::new();
                self.list(holder, id.field)
                    .add(StoredCopy::of(self.ruleset.item(id), &plain), copies)
                    .map(Some)
            }
        }
    }

    /// Gives it for a time, unless they already have it for longer.
    pub fn give_for(self, holder: &Name, what: Carriable, left: Duration) -> Result<(), Problem> {
        let (owner, name) = (&Owner::Character(holder.clone()), what.name(self.ruleset));
        if left.count < 1 {
            return Err(Problem::new(format!(
                "`{name}` can last 1 {} or more, not {}",
                left.period, left.count
            )));
        }
        let is_derived = |id: FieldId| matches!(self.ruleset.fields[id].start, Start::Derived(_));
        let has = match what {
            Carriable::Condition(id) if is_derived(id) => {
                self.scene.stored(owner, id) == Some(Value::Boolean(true))
            }
            _ => self.has(owner, what)?,
        };
        let is_longer = |timer: &Timer| self.ruleset.periods.is_longer(&timer.left, &left);
        if has && self.timers(owner)?.0.get(name).is_none_or(is_longer) {
            return self.calls.forbid_in_formula("change a field");
        } else if !has {
            self.give(holder, what, 1)?;
        }
        let until = if left.period == Period::Round { self.whose_turn()? } else { None };
        self.start_timer(owner, name, Timer { left, until })
    }

    /// Ends a condition, or takes the chosen copy of an item.
    pub fn take(
        self,
        holder: &Name,
        what: Carriable,
        ordinal: usize,
    ) -> Result<Option<Possession>, Problem> {
        match what {
            Carriable::Condition(id) => {
                let (owner, name) = (&Owner::Character(holder.clone()), what.name(self.ruleset));
                self.end_condition(owner, id)?;
                if self.has(owner, what)? {
                    let reason = format!(
                        "{} is {} for as long as its cause lasts.",
                        title(holder.as_str()),
                        name.replace('_', " ")
                    );
                    return Err(Problem::refusal(reason).with_help(format!(
                        "to overrule its formula, write `set {}.{name} false`",
                        quoted(holder.as_str())
                    )));
                }
                Ok(None)
            }
            Carriable::Item(item) => {
                let copy = self.needed_copy(holder, CopyChoice { item, ordinal })?;
                self.copy(&copy).take().map(|()| Some(copy))
            }
        }
    }

    /// Ends what was given for a time.
    pub fn run_out(self, holder: &Name, what: Carriable) -> Result<(), Problem> {
        let owner = &Owner::Character(holder.clone());
        match what {
            Carriable::Condition(id) => self.end_condition(owner, id)?,
            Carriable::Item(_) if self.has(owner, what)? => drop(self.take(holder, what, 0)?),
            Carriable::Item(_) => {}
        }
        self.stop_timer(owner, what.name(self.ruleset)).map(drop)
    }

    /// One that has a formula goes back to following it.
    fn end_condition(self, owner: &Owner, id: FieldId) -> Result<(), Problem> {
        let field = &self.ruleset.fields[id];
        match field.start {
            Start::Derived(_) => self.unset(owner, field),
            _ => self.set_base(owner, field, Value::Boolean(false)),
        }
    }

    pub(super) fn start_timer(
        self,
        owner: &Owner,
        name: &Arc<str>,
        timer: Timer,
    ) -> Result<(), Problem> {
        let mut timers = self.timers(owner)?;
        timers.0.insert(Arc::clone(name), timer);
        self.set_timers(owner, &timers)
    }

    /// What is set or taken in any other way no longer ends by itself.
    pub(super) fn stop_timer(self, owner: &Owner, name: &str) -> Result<Option<Timer>, Problem> {
        let mut timers = self.timers(owner)?;
        let Some(timer) = timers.0.remove(name) else { return Ok(None) };
        self.set_timers(owner, &timers).map(|()| Some(timer))
    }

    /// The same for a copy that has been taken, if its holder has no other.
    pub(super) fn stop_timer_of_last(self, taken: &Possession) -> Result<Option<Timer>, Problem> {
        let (owner, what) = (&taken.owner(), Carriable::Item(self.copy(taken).id()?));
        if self.has(owner, what)? {
            Ok(None)
        } else {
            self.stop_timer(owner, what.name(self.ruleset))
        }
    }
}
