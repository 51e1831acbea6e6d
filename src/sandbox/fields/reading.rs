//! Reading fields, with their formulas and penalties.

use super::held_cards::DeckState;
use super::inputs::FieldInputs;
use super::reads::{Dependency, Reads};
use super::scene::Scene;
use crate::problem::Problem;
use crate::ruleset::{Deck, Field, Form, FormulaId, Ruleset, Start, copies_in};
use crate::sandbox::{Budget, Calls, Run, StageState, total};
use crate::script::number_too_large;
use crate::world::{Kind, Owner, Value, World};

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
    pub fn property(self, owner: &Owner, name: &str) -> Result<Value, Problem> {
        match name {
            "name" => Ok(Value::text(&owner.to_string())),
            _ => {
                let field = self.ruleset.field(owner, name).map_err(|problem| match owner {
                    Owner::Game => problem,
                    Owner::Character(_) => self.ruleset.or_item_meant(name, problem),
                })?;
                let value = self.read(owner, field)?;
                if let Form::Cards(..) = field.form {
                    self.decks().for_each(|deck| deck.after_reading(owner, field, &value));
                }
                Ok(value)
            }
        }
    }

    /// A field's value, with its penalties and within its bounds.
    pub fn read(self, owner: &Owner, field: &Field) -> Result<Value, Problem> {
        let base = self.free_base(owner, field)?;
        let is_plain = !field.may_be_penalised() && field.bounds.is_empty();
        let Some(number) = base.as_number().filter(|_| !is_plain) else { return Ok(base) };
        let sum = number.checked_add(self.penalty(owner, field)?).ok_or_else(number_too_large)?;
        Ok(Value::Number(self.limits(owner, None, field)?.clamp(sum)))
    }

    /// All of its penalties together.
    pub(super) fn penalty(self, owner: &Owner, field: &Field) -> Result<i64, Problem> {
        total(&self.penalties(owner, field)?)
    }

    /// As [`read`](Self::read), but in another world.
    pub fn read_in(self, world: &World, owner: &Owner, field: &Field) -> Result<Value, Problem> {
        self.as_of(world, || self.read(owner, field))
    }

    /// Runs `look` with another world in the place of this one.
    pub fn as_of<T>(self, world: &World, look: impl FnOnce() -> T) -> T {
        let current = self.scene.world.replace(world.clone());
        let found = look();
        self.scene.world.replace(current);
        found
    }

    /// A field's value before penalties.
    pub fn base(self, owner: &Owner, field: &Field) -> Result<Value, Problem> {
        let base = self.free_base(owner, field)?;
        let Some(number) = base.as_number().filter(|_| !field.bounds.is_empty()) else {
            return Ok(base);
        };
        let limits = self.limits(owner, None, field)?.of_base(self.penalty(owner, field)?);
        Ok(Value::Number(limits.clamp(number)))
    }

    /// The same, whatever its bounds.
    #[inline]
    fn free_base(self, owner: &Owner, field: &Field) -> Result<Value, Problem> {
        self.reads.note(|| Dependency::Owner(owner.clone()));
        match &field.form {
            Form::Deck(deck) => Ok(Value::Number(self.cards_left(deck).iter().sum::<u32>().into())),
            Form::Items(kind) => {
                Ok(kind.names_in(copies_in(self.stored_list(owner, field.id).as_ref())))
            }
            _ => match self
                .scene
                .stored(owner, field.id)
                .map_or_else(|| self.start(owner, field), Ok)?
            {
                Value::Boolean(true) => Ok(Value::Boolean(!self.is_immune(owner, field)?)),
                value => Ok(value),
            },
        }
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
        self.run.formula(owner, None, formula, kind)
    }

    /// Whether there is such a formula, and it is true.
    pub fn holds(self, owner: &Owner, formula: Option<FormulaId>) -> Result<bool, Problem> {
        let value = formula.map(|it| self.formula(owner, it, Kind::Boolean)).transpose()?;
        Ok(value == Some(Value::Boolean(true)))
    }

    /// What its default or its formula gives.
    pub fn start(self, owner: &Owner, field: &Field) -> Result<Value, Problem> {
        match &field.start {
            Start::Default(value) => Ok(value.clone()),
            Start::Derived(formula) => self.formula(owner, *formula, field.kind),
            Start::Initial(formula) => {
                let earlier = self.scene.ignores_conditions.replace(true);
                let value = self.formula(owner, *formula, field.kind);
                self.scene.ignores_conditions.set(earlier);
                value
            }
        }
    }
}
