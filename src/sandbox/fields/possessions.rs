//! The conditions and the items that a character has, and which of their effects count.

use std::sync::Arc;

use super::reading::Fields;
use super::reads::Dependency;
use crate::problem::Problem;
use crate::residual::Facet;
use crate::ruleset::{Amount, Carriable, Effects, EffectsId, Field, Item, copies_in};
use crate::sandbox::{Event, Modifier};
use crate::script::number_too_large;
use crate::spelling::title;
use crate::world::{FieldId, Kind, Name, Owner, Slot, Value};

/// The work of looking at one copy in a list.
const COPY_WORK: u64 = 30;

/// A condition that someone has, or one copy of an item. Scripts hold a copy by this.
///
/// A list keeps its order, and the copies that are taken from it, until the step is over. So this stays true for that long.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Possession {
    pub holder: Name,
    /// The condition, or the list of the item's kind.
    pub field: FieldId,
    /// In that list.
    pub index: usize,
}

impl Possession {
    pub fn owner(&self) -> Owner {
        Owner::Character(self.holder.clone())
    }
}

/// Some effects, and the possession that brings them.
pub(crate) struct Brought<'a, 'o> {
    pub effects: &'a Effects,
    pub id: EffectsId,
    /// The condition's, or the item's.
    pub name: &'a Arc<str>,
    holder: &'o Name,
    field: FieldId,
    index: usize,
}

impl Brought<'_, '_> {
    pub fn possession(&self) -> Possession {
        Possession { holder: self.holder.clone(), field: self.field, index: self.index }
    }
}

impl<'a> Fields<'a> {
    /// What is stored in a character's list of items, of which the caller may look at only that facet.
    pub fn stored_list(self, owner: &Owner, list: FieldId, facet: Facet) -> Option<Value> {
        self.reads.note(|| Dependency::Owner(owner.clone()));
        let stored = self.scene.stored_facet(&Slot::Field(owner.clone(), list), facet);
        self.budget.charge(COPY_WORK * copies_in(stored.as_ref()).len() as u64);
        stored
    }

    /// Visits what a character is brought by one condition, or by each copy in one list.
    pub fn each_brought<'o>(
        self,
        owner: &'o Owner,
        field: FieldId,
        mut visit: impl FnMut(Brought<'a, 'o>) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        let (Some(holder), carrier) = (owner.character(), &self.ruleset.fields[field]) else {
            return Ok(());
        };
        let mut bring = |id: Option<EffectsId>, name, index| match id {
            Some(id) => visit(Brought {
                effects: &self.ruleset.effects[id.0],
                id,
                name,
                holder,
                field,
                index,
            }),
            None => Ok(()),
        };
        let Some(kind) = carrier.item_kind() else {
            let holds = self.base(owner, carrier)? == Value::Boolean(true);
            return bring(carrier.effects.filter(|_| holds), &carrier.name, 0);
        };
        let stored = self.stored_list(owner, field, Facet::Outline);
        kind.held(copies_in(stored.as_ref())).try_for_each(|(index, position, _)| {
            let Item { name, effects, .. } = &kind.items[position];
            bring(carrier.effects, name, index).and_then(|()| bring(*effects, name, index))
        })
    }

    /// The possession, if it is a copy of an item.
    pub fn as_item(self, possession: &Possession) -> Option<&Possession> {
        self.ruleset.fields[possession.field].item_kind().map(|_| possession)
    }

    /// Whether no `unless` holds these effects back: their own, or that of their kind of item.
    pub fn counts(self, possession: &Possession, effects: EffectsId) -> Result<bool, Problem> {
        let of_kind = self.ruleset.fields[possession.field].effects.filter(|it| *it != effects);
        for unless in
            of_kind.into_iter().chain([effects]).filter_map(|it| self.ruleset.effects[it.0].unless)
        {
            let holds = self.run.formula(
                &possession.owner(),
                self.as_item(possession),
                unless,
                Kind::Boolean,
            )?;
            if holds == Value::Boolean(true).into() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether its holder has it still.
    pub fn is_kept(self, possession: &Possession) -> Result<bool, Problem> {
        match self.as_item(possession) {
            Some(copy) => self.copy(copy).is_held(),
            None => self.has(&possession.owner(), Carriable::Condition(possession.field)),
        }
    }

    pub fn has(self, owner: &Owner, what: Carriable) -> Result<bool, Problem> {
        Ok(match what {
            _ if *owner == Owner::Game => false,
            Carriable::Condition(id) => {
                self.base(owner, &self.ruleset.fields[id])? == Value::Boolean(true)
            }
            Carriable::Item(id) => {
                let (kind, stored) = (
                    self.ruleset.kind_in(id.field),
                    self.stored_list(owner, id.field, Facet::Outline),
                );
                kind.held(copies_in(stored.as_ref()))
                    .any(|(_, position, _)| position == id.position)
            }
        })
    }

    pub(super) fn amount(
        self,
        owner: &Owner,
        item: Option<&Possession>,
        amount: Amount,
    ) -> Result<i64, Problem> {
        match amount {
            Amount::Fixed(amount) => Ok(amount),
            Amount::Formula(formula) => {
                let amount = self.run.formula(owner, item, formula, Kind::Number)?.term();
                Ok(amount.map_or(0, |it| self.numbers().pin(it)))
            }
        }
    }

    /// Whether something that they have keeps a condition from them.
    pub fn is_immune(self, owner: &Owner, condition: &Field) -> Result<bool, Problem> {
        let mut is_immune = false;
        for carrier in &condition.penalised_by {
            self.budget.tick()?;
            self.each_brought(owner, *carrier, |brought| {
                is_immune |= brought.effects.immunities.contains(&condition.id)
                    && self.counts(&brought.possession(), brought.id)?;
                Ok(())
            })?;
        }
        Ok(is_immune)
    }

    /// The same as they are given it, which the table is told of.
    pub(super) fn shrugs_off(self, owner: &Owner, condition: &Field) -> Result<bool, Problem> {
        let is_immune = self.is_immune(owner, condition)?;
        if is_immune {
            self.calls.forbid_in_formula("change a field")?;
            let (who, name) = (title(&owner.to_string()), condition.name.replace('_', " "));
            self.run.show_kept(|| Event::Said(format!("{who} is immune to being {name}.")));
        }
        Ok(is_immune)
    }

    /// What their conditions and items now add to a field. Copies of one item add up to one modifier.
    pub fn penalties(self, owner: &Owner, field: &Field) -> Result<Vec<Modifier>, Problem> {
        let mut modifiers = Vec::new();
        let counts_conditions = !self.scene.ignores_conditions.get();
        for carrier in &field.penalised_by {
            self.budget.tick()?;
            if !counts_conditions && self.ruleset.fields[*carrier].item_kind().is_none() {
                continue;
            }
            self.each_brought(owner, *carrier, |brought| {
                for penalty in brought.effects.penalties.iter().filter(|it| it.field == field.id) {
                    let possession = &brought.possession();
                    if self.counts(possession, brought.id)? {
                        let amount =
                            self.amount(owner, self.as_item(possession), penalty.amount)?;
                        let why = brought.name.replace('_', " ").into();
                        match (self.as_item(possession), modifiers.last_mut()) {
                            (Some(_), _) if amount == 0 => {}
                            (Some(_), Some(Modifier { amount: sum, why: last }))
                                if *last == why =>
                            {
                                *sum = amount.checked_add(*sum).ok_or_else(number_too_large)?
                            }
                            _ => modifiers.push(Modifier { amount, why }),
                        }
                    }
                }
                Ok(())
            })?;
        }
        Ok(modifiers)
    }
}
