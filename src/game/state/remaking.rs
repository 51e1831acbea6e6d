//! Characters as they would be, had they been made with other values or under other settings.

use std::collections::BTreeSet;

use crate::game::Fitted;
use crate::problem::{Cause, Problem};
use crate::ruleset::{Form, Ruleset, implied_maxima, take_held_cards};
use crate::sandbox::{Sandbox, Write};
use crate::step::initial_values;
use crate::world::{FieldId, Owner, Value, World};

type OwnedField = (Owner, FieldId);
pub(crate) type Slots = BTreeSet<OwnedField>;

impl Fitted {
    /// The world with these values, and with each `initial` one that play has not touched worked
    /// out again, apart from those that are `kept`.
    pub fn made_with(
        &self,
        sandbox: &Sandbox,
        values: &[Write],
        kept: &Slots,
    ) -> Result<World, Problem> {
        let world = self.unmade(sandbox.ruleset(), values, kept)?;
        Ok(initial_values(sandbox, &world, world.owners())?.0)
    }

    /// The `initial` values that play has not touched, but whose formulas would now give others.
    /// Each comes with that other, or with none if the formula would fail.
    pub(crate) fn outdated(
        &self,
        sandbox: &Sandbox,
    ) -> Result<Vec<(OwnedField, Option<Value>)>, Problem> {
        let untouched: Vec<_> = self.untouched(sandbox.ruleset()).collect();
        let afresh = self.afresh(sandbox, &[], untouched.iter())?;
        let both = untouched.into_iter().zip(afresh);
        Ok(both.filter(|((owner, id), new)| self.world.get(owner, *id) != new.as_ref()).collect())
    }

    /// What some fields would start as, given these values.
    pub(crate) fn afresh<'a>(
        &self,
        sandbox: &Sandbox,
        values: &[Write],
        slots: impl Iterator<Item = &'a OwnedField>,
    ) -> Result<Vec<Option<Value>>, Problem> {
        sandbox.read(&self.unmade(sandbox.ruleset(), values, &Slots::new())?, |run| {
            let read = |(owner, id): &OwnedField| match run
                .fields()
                .base(owner, &run.ruleset().fields_of(owner)[*id])
            {
                Err(problem) if problem.cause == Cause::Mistake => Ok(None),
                value => value.map(Some),
            };
            slots.map(read).collect()
        })
    }

    fn untouched(&self, ruleset: &Ruleset) -> impl Iterator<Item = OwnedField> {
        self.world.owners().flat_map(move |owner| {
            let initial = ruleset.fields_of(&owner).iter().filter(|field| field.is_initial());
            let untouched = initial.filter(|field| self.ledger.is_untouched(&owner, field));
            untouched.map(|field| (owner.clone(), field.id)).collect::<Vec<_>>()
        })
    }

    /// As [`made_with`](Self::made_with), before any formula is worked out.
    fn unmade(&self, ruleset: &Ruleset, values: &[Write], kept: &Slots) -> Result<World, Problem> {
        let (mut world, mut holders) = (self.world.clone(), BTreeSet::new());
        for (owner, id) in self.untouched(ruleset).filter(|slot| !kept.contains(slot)) {
            world.put(&owner, id, None);
        }
        // Maxima go in first, so that one which is given takes their place.
        for Write { owner, field, value } in values.iter().filter(|it| it.owner != Owner::Game) {
            let given = Vec::from_iter(value.clone().map(|value| (*field, value)));
            for (id, most) in implied_maxima(ruleset, &given, self.world.stored(owner)) {
                world.put(owner, id, Some(most));
            }
        }
        for Write { owner, field, value } in values {
            world.put(owner, *field, value.clone());
            if matches!(ruleset.fields_of(owner)[*field].form, Form::Cards(..)) {
                holders.insert(owner.clone());
            }
        }
        if !holders.is_empty() {
            take_held_cards(ruleset, &mut world, &holders)?;
        }
        Ok(world)
    }
}
