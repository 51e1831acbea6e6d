//! Giving and taking conditions and items, which may end by themselves.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::possessions::Possession;
use super::reading::Fields;
use crate::problem::Problem;
use crate::residual::Facet;
use crate::ruleset::{
    Carriable, CopyChoice, Duration, Mark, Period, Start, StoredCopy, Timer, Trigger, Turn,
};
use crate::spelling::{quoted, title};
use crate::world::{FieldId, Name, Owner, Value, Values};

impl Fields<'_> {
    /// Those that are running, and in odds any that are in other states.
    pub fn timer_names(self, owner: &Owner) -> BTreeSet<Arc<str>> {
        self.scene.timer_names(owner)
    }

    pub fn timer(self, owner: &Owner, name: &Arc<str>) -> Option<Timer> {
        Timer::read(&self.scene.stored_facet(&self.scene.timer_slot(owner, name), Facet::Whole)?)
    }

    /// Whether it has no time left.
    pub fn is_due(self, owner: &Owner, name: &Arc<str>) -> bool {
        Timer::is_due(
            self.scene.stored_facet(&self.scene.timer_slot(owner, name), Facet::IsDue).as_ref(),
        )
    }

    pub fn set_timer(
        self,
        owner: &Owner,
        name: &Arc<str>,
        timer: Option<&Timer>,
    ) -> Result<(), Problem> {
        self.calls.forbid_in_formula("change a field")?;
        self.scene.store_part(self.scene.timer_slot(owner, name), timer.map(Timer::value));
        Ok(())
    }

    /// The place in the order that the turn has reached, while there are turns.
    pub fn turn(self) -> Result<Option<Turn>, Problem> {
        Ok(Turn::read(&self.base(&Owner::Game, self.ruleset.turn_field())?))
    }

    pub fn whose_turn(self) -> Result<Option<Name>, Problem> {
        let turn = self.turn()?;
        Ok(turn.and_then(|it| self.scene.world.borrow().find(it.name.as_str()).cloned()))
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

    /// Gives it for a time, or else gives false if they have it for longer. A copy that was given so before is made as new.
    pub fn give_for(self, holder: &Name, what: Carriable, left: Duration) -> Result<bool, Problem> {
        let (owner, name) = (&Owner::Character(holder.clone()), what.name(self.ruleset));
        if left.count < 1 {
            return Err(Problem::new(format!(
                "`{name}` can last 1 {} or more, not {}",
                left.period, left.count
            )));
        }
        self.calls.forbid_in_formula("change a field")?;
        let until = if left.period == Period::Round { self.whose_turn()? } else { None };
        let timer = Timer { left, until };
        match what {
            Carriable::Item(id) => {
                if !self.extend_timer(owner, name, timer)? {
                    return Ok(false);
                }
                let list = self.list(holder, id.field);
                let mark = Values::from([(Mark::Timed.key().into(), Value::Boolean(true))]);
                let fresh = StoredCopy::of(self.ruleset.item(id), &mark);
                match list.timed(id.position).first() {
                    Some(old) => self.copy(old).replace(|_| fresh.entry())?,
                    None => drop(list.add(fresh, 1)?),
                }
                Ok(true)
            }
            Carriable::Condition(id) => {
                let field = &self.ruleset.fields[id];
                let is_given =
                    || field.contents(self.scene.stored(owner, id)) == Some(Value::Boolean(true));
                if self.shrugs_off(owner, field)? {
                    return Ok(true);
                } else if !is_given() {
                    self.give(holder, what, 1)?;
                } else if self.timer(owner, name).is_none() {
                    return Ok(false);
                }
                self.extend_timer(owner, name, timer)
            }
        }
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
        let note = |it: &Possession| {
            if self.ruleset.hook_index.on(&Trigger::Lost).is_some() {
                self.scene.past().expired.insert(it.clone());
            }
        };
        match what {
            Carriable::Condition(field) => {
                note(&Possession { holder: holder.clone(), field, index: 0 });
                self.end_condition(owner, field)?
            }
            Carriable::Item(id) => match &self.list(holder, id.field).timed(id.position)[..] {
                // A file that was typed may have a timer with no mark.
                [] if self.has(owner, what)? => drop(self.take(holder, what, 0)?),
                timed => timed
                    .iter()
                    .inspect(|it| note(it))
                    .try_for_each(|copy| self.copy(copy).take())?,
            },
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

    /// Starts a timer, unless the one that is running has longer to go. Gives whether it did.
    pub(super) fn extend_timer(
        self,
        owner: &Owner,
        name: &Arc<str>,
        timer: Timer,
    ) -> Result<bool, Problem> {
        let is_longer = |old: Timer| self.ruleset.periods.is_longer(&old.left, &timer.left);
        if self.timer(owner, name).is_some_and(is_longer) {
            return Ok(false);
        }
        self.set_timer(owner, name, Some(&timer)).map(|()| true)
    }

    /// What is set or taken in any other way no longer ends by itself.
    pub(super) fn stop_timer(
        self,
        owner: &Owner,
        name: &Arc<str>,
    ) -> Result<Option<Timer>, Problem> {
        let Some(timer) = self.timer(owner, name) else { return Ok(None) };
        self.set_timer(owner, name, None).map(|()| Some(timer))
    }

    /// Gives the time that a copy had left when it was taken, and stops it unless another copy has it too.
    pub(super) fn release_timer(self, taken: &Possession) -> Result<Option<Timer>, Problem> {
        let (owner, id) = (&taken.owner(), self.copy(taken).id()?);
        let (what, name) = (Carriable::Item(id), &self.ruleset.item(id).name);
        if !self.copy(taken).look(|_, copy| copy.is_timed())? && self.has(owner, what)? {
            Ok(None)
        } else if self.list(&taken.holder, id.field).timed(id.position).is_empty() {
            self.stop_timer(owner, name)
        } else {
            Ok(self.timer(owner, name))
        }
    }
}
