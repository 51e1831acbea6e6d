//! Conditions that end by themselves.

use super::reading::Fields;
use crate::problem::Problem;
use crate::ruleset::{Field, Role, Seat, Start, Timer, Timers};
use crate::world::{Name, Owner, Value};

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

    /// Gives a condition for some rounds, unless they already have it for longer.
    pub fn give(self, owner: &Owner, condition: &Field, rounds: i64) -> Result<(), Problem> {
        if condition.role != Role::Condition {
            let message = format!("`{}` is not a condition", condition.name);
            return Err(Problem::new(message)
                .with_help("only what is under `conditions:` can end by itself"));
        } else if rounds < 1 {
            return Err(Problem::new(format!("a condition lasts 1 round or more, not {rounds}")));
        }
        let mut timers = self.timers(owner)?;
        let on = Value::Boolean(true);
        let is_on = match (self.scene.stored(owner, condition.id), &condition.start) {
            (Some(stored), _) => stored == on,
            (None, start) => *start == Start::Default(on.clone()),
        };
        if is_on && timers.0.get(&condition.name).is_none_or(|timer| timer.rounds > rounds) {
            return self.calls.forbid_in_formula("change a field");
        }
        self.set_base(owner, condition, on)?;
        timers.0.insert(condition.name.clone(), Timer { rounds, until: self.whose_turn()? });
        self.set_timers(owner, &timers)
    }

    /// A condition that is set in any other way no longer ends by itself.
    pub(super) fn stop_timer(self, owner: &Owner, condition: &Field) -> Result<(), Problem> {
        let mut timers = self.timers(owner)?;
        timers.0.remove(&condition.name).map_or(Ok(()), |_| self.set_timers(owner, &timers))
    }
}
