//! Reading fields, with their formulas and penalties.

use super::held_cards::DeckState;
use super::inputs::FieldInputs;
use super::reads::{Dependency, Reads};
use super::scene::Scene;
use crate::problem::Problem;
use crate::residual::{Facet, Numbers, Tracked};
use crate::ruleset::{Deck, Field, Form, FormulaId, Ruleset, Start, copies_in};
use crate::sandbox::{Budget, Calls, Run, StageState, total};
use crate::script::number_too_large;
use crate::world::{Kind, Owner, Slot, Value, World};

/// The fields of everyone in a run.
#[derive(Clone, Copy)]
pub(crate) struct Fields<'a> {
    pub ruleset: &'a Ruleset,
    pub scene: &'a Scene,
    pub stage: &'a StageState,
    pub calls: &'a Calls,
    pub reads: &'a Reads,
    pub budget: &'a Budget,
    pub inputs: &'a FieldInputs,
    pub run: Run<'a>,
}

impl<'a> Fields<'a> {
    /// What a script reads as `who.NAME`.
    pub fn property(self, owner: &Owner, name: &str) -> Result<Tracked, Problem> {
        match name {
            "name" => Ok(Value::text(&owner.to_string()).into()),
            _ => {
                let field = self.ruleset.field(owner, name).map_err(|problem| match owner {
                    Owner::Game => problem,
                    Owner::Character(_) => self.ruleset.or_item_meant(name, problem),
                })?;
                let value = self.track(owner, field)?;
                if let (Form::Cards(..), Tracked::Known(value)) = (&field.form, &value) {
                    self.decks().for_each(|deck| deck.after_reading(owner, field, value));
                }
                Ok(value)
            }
        }
    }

    /// A field's value, with its penalties and within its bounds.
    pub fn read(self, owner: &Owner, field: &Field) -> Result<Value, Problem> {
        self.track(owner, field).map(|value| self.numbers().pinned(value))
    }

    /// The same, for a caller that need not depend on just what a number is.
    pub fn track(self, owner: &Owner, field: &Field) -> Result<Tracked, Problem> {
        let base = self.free_base(owner, field)?;
        let is_plain = !field.may_be_penalised() && field.bounds.is_empty();
        let Some(number) = base.term().filter(|_| !is_plain) else { return Ok(base) };
        let sum = self.numbers().shift(number, self.penalty(owner, field)?.into());
        let sum = sum.ok_or_else(number_too_large)?;
        Ok(self.limits(owner, None, field)?.clamp(self.numbers(), sum).into())
    }

    pub fn numbers(self) -> &'a Numbers {
        &self.scene.numbers
    }

    /// All of its penalties together.
    pub(super) fn penalty(self, owner: &Owner, field: &Field) -> Result<i64, Problem> {
        total(&self.penalties(owner, field)?)
    }

    /// As [`read`](Self::read), but in another world.
    pub fn read_in(self, world: &World, owner: &Owner, field: &Field) -> Result<Value, Problem> {
        self.scene.as_of(world, || self.read(owner, field))
    }

    /// A field's value before penalties.
    pub fn base(self, owner: &Owner, field: &Field) -> Result<Value, Problem> {
        self.track_base(owner, field).map(|value| self.numbers().pinned(value))
    }

    pub fn track_base(self, owner: &Owner, field: &Field) -> Result<Tracked, Problem> {
        let base = self.free_base(owner, field)?;
        let Some(number) = base.term().filter(|_| !field.bounds.is_empty()) else {
            return Ok(base);
        };
        let limits = self.limits(owner, None, field)?.of_base(self.penalty(owner, field)?);
        Ok(limits.clamp(self.numbers(), number).into())
    }

    /// The same, whatever its bounds.
    #[inline]
    fn free_base(self, owner: &Owner, field: &Field) -> Result<Tracked, Problem> {
        self.reads.note(|| Dependency::Owner(owner.clone()));
        let value = match &field.form {
            Form::Deck(deck) => {
                let position = self.ruleset.decks.position(&deck.name).unwrap_or_default();
                return Ok(self.deck(position).size().into());
            }
            Form::Items(kind) => {
                kind.names_in(copies_in(self.stored_list(owner, field.id, Facet::Outline).as_ref()))
            }
            _ => {
                let stored = self.scene.tracked(&Slot::Field(owner.clone(), field.id));
                match stored.map_or_else(|| self.track_start(owner, field), Ok)? {
                    Tracked::Known(Value::Boolean(true)) => {
                        Value::Boolean(!self.is_immune(owner, field)?)
                    }
                    value => return Ok(value),
                }
            }
        };
        Ok(value.into())
    }

    pub fn deck(self, position: usize) -> DeckState<'a> {
        DeckState { fields: self, position, deck: &self.ruleset.decks[position] }
    }

    pub fn deck_named(self, name: &str) -> Result<DeckState<'a>, Problem> {
        Ok(self.deck(self.ruleset.deck(name)?))
    }

    pub fn decks(self) -> impl Iterator<Item = DeckState<'a>> {
        (0..self.ruleset.decks.len()).map(move |position| self.deck(position))
    }

    /// How many copies of each card can still be drawn.
    pub fn cards_left(self, deck: &Deck) -> Vec<u32> {
        self.deck(self.ruleset.decks.position(&deck.name).unwrap_or_default()).left()
    }

    pub fn formula(self, owner: &Owner, formula: FormulaId, kind: Kind) -> Result<Value, Problem> {
        self.run.formula(owner, None, formula, kind).map(|value| self.numbers().pinned(value))
    }

    /// Whether there is such a formula, and it is true.
    pub fn holds(self, owner: &Owner, formula: Option<FormulaId>) -> Result<bool, Problem> {
        let value = formula.map(|it| self.formula(owner, it, Kind::Boolean)).transpose()?;
        Ok(value == Some(Value::Boolean(true)))
    }

    /// What its default or its formula gives.
    pub fn start(self, owner: &Owner, field: &Field) -> Result<Value, Problem> {
        self.track_start(owner, field).map(|value| self.numbers().pinned(value))
    }

    fn track_start(self, owner: &Owner, field: &Field) -> Result<Tracked, Problem> {
        match &field.start {
            Start::Default(value) => Ok(value.clone().into()),
            Start::Derived(formula) => self.run.formula(owner, None, *formula, field.kind),
            Start::Initial(formula) => {
                let earlier = self.scene.ignores_conditions.replace(true);
                let value = self.run.formula(owner, None, *formula, field.kind);
                self.scene.ignores_conditions.set(earlier);
                value
            }
        }
    }
}
