//! Reading fields, with their formulas and penalties.

use super::held_cards::DeckState;
use super::reads::{Dependency, Reads};
use super::scene::Scene;
use crate::problem::Problem;
use crate::ruleset::{Amount, Deck, Field, Form, FormulaId, Ruleset, Start};
use crate::sandbox::{Budget, Calls, Modifier, Run, StageState, total};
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
    pub run: Run<'a>,
}

impl<'a> Fields<'a> {
    /// What a script reads as `who.NAME`.
    pub fn property(self, owner: &Owner, name: &str) -> Result<Value, Problem> {
        match name {
            "name" => Ok(Value::text(&owner.to_string())),
            _ => {
                let field = self.ruleset.field(owner, name)?;
                let value = self.read(owner, field)?;
                if let Form::Cards(..) = field.form {
                    self.decks().for_each(|deck| deck.after_reading(owner, field, &value));
                }
                Ok(value)
            }
        }
    }

    /// A field's value, with its penalties.
    pub fn read(self, owner: &Owner, field: &Field) -> Result<Value, Problem> {
        let base = self.base(owner, field)?;
        let Some(number) = base.as_number().filter(|_| !field.penalties.is_empty()) else {
            return Ok(base);
        };
        let penalty = total(&self.penalties(owner, field)?)?;
        number.checked_add(penalty).map(Value::Number).ok_or_else(number_too_large)
    }

    /// As [`read`](Self::read), but in another world.
    pub fn read_in(self, world: &World, owner: &Owner, field: &Field) -> Result<Value, Problem> {
        let current = self.scene.world.replace(world.clone());
        let value = self.read(owner, field);
        self.scene.world.replace(current);
        value
    }

    /// A field's value before penalties.
    pub fn base(self, owner: &Owner, field: &Field) -> Result<Value, Problem> {
        self.reads.note(|| Dependency::Owner(owner.clone()));
        match &field.form {
            Form::Deck(deck) => Ok(Value::Number(self.cards_left(deck).iter().sum::<u32>().into())),
            _ => self.scene.stored(owner, field.id).map_or_else(|| self.start(owner, field), Ok),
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
        self.run.formula(owner, formula, kind)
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
                let earlier = self.scene.ignores_penalties.replace(true);
                let value = self.formula(owner, *formula, field.kind);
                self.scene.ignores_penalties.set(earlier);
                value
            }
        }
    }

    /// What the conditions that now hold add to a field.
    pub fn penalties(self, owner: &Owner, field: &Field) -> Result<Vec<Modifier>, Problem> {
        let mut modifiers = Vec::new();
        let counted = !self.scene.ignores_penalties.get();
        for penalty in field.penalties.iter().filter(|_| counted) {
            self.budget.tick()?;
            let condition = &self.ruleset.fields[penalty.condition];
            if self.base(owner, condition)? != Value::Boolean(true)
                || self.holds(owner, penalty.unless)?
            {
                continue;
            }
            let amount = match penalty.amount {
                Amount::Fixed(amount) => Some(amount),
                Amount::Formula(formula) => self.formula(owner, formula, Kind::Number)?.as_number(),
            };
            let why = condition.name.replace('_', " ").into();
            modifiers.extend(amount.map(|amount| Modifier { amount, why }));
        }
        Ok(modifiers)
    }
}
