//! Writing fields. What a write stores follows from that write and the world alone.

use super::reading::Fields;
use crate::problem::Problem;
use crate::residual::{Operator, Term, Tracked};
use crate::ruleset::{Field, Form, Role};
use crate::sandbox::Update;
use crate::script::number_too_large;
use crate::spelling::in_a_row;
use crate::world::{Kind, Owner, Value};

/// In the search for a base, by doubling and then by halving.
const MOST_TRIES: u32 = 64;
const LONGEST_STRIDE: u32 = 30;

impl Fields<'_> {
    /// Sets a field's value before penalties.
    pub fn set_base(self, owner: &Owner, field: &Field, value: Value) -> Result<(), Problem> {
        if let Form::Deck(deck) = &field.form {
            return Err(deck.cannot_be_set());
        } else if let Form::Items(kind) = &field.form {
            let message = format!(
                "`{}` is a list of items, and cannot be changed as a plain list",
                kind.name
            );
            return Err(Problem::new(message)
                .with_help("write `who.give(\"NAME\")` or `who.take(\"NAME\")`"));
        }
        let value = field.form.admit(value)?;
        if !field.kind.admits(&value) {
            return Err(wrong_kind(field, &value));
        }
        match (&value, &field.form, owner.character()) {
            (Value::Number(number), ..) => {
                return self.store_number(owner, field, (*number).into());
            }
            (Value::Boolean(true), ..) if self.shrugs_off(owner, field)? => return Ok(()),
            (Value::Text(name), Form::Item(_), Some(holder)) if !name.is_empty() => {
                self.needed_copy(holder, self.ruleset.find_copy_choice(name)?)?;
            }
            _ => {}
        }
        self.store(owner, field, Some(value))
    }

    /// The same for a value that may be a number which varies.
    pub fn set_tracked(self, owner: &Owner, field: &Field, value: Tracked) -> Result<(), Problem> {
        match value {
            Tracked::Symbol(symbol)
                if field.kind == Kind::Number && matches!(field.form, Form::Plain) =>
            {
                self.store_number(owner, field, symbol.into())
            }
            _ => self.set_base(owner, field, self.numbers().pinned(value)),
        }
    }

    fn store_number(self, owner: &Owner, field: &Field, mut number: Term) -> Result<(), Problem> {
        if !field.bounds.is_empty() {
            let (old, limits) = (self.base_number(owner, field)?, self.limits(owner, None, field)?);
            number =
                limits.clamp_new_base(self.numbers(), self.penalty(owner, field)?, [old, number]);
        }
        self.calls.forbid_in_formula("change a field")?;
        self.scene.store(owner, field, Some(number.into()));
        self.keep_in_bounds(owner, field)
    }

    fn base_number(self, owner: &Owner, field: &Field) -> Result<Term, Problem> {
        Ok(self.track_base(owner, field)?.term().unwrap_or(Term::Known(0)))
    }

    /// `read` is what the property gave, where the value was made from that by `update` or a method.
    pub fn set_property(
        self,
        owner: &Owner,
        name: &str,
        read: Option<Tracked>,
        update: Option<Update>,
        value: Tracked,
    ) -> Result<(), Problem> {
        let field = || match name {
            "name" => Err(Problem::new("a script cannot rename a character")),
            _ if self.ruleset.fields_of(owner).get(name).is_none()
                && self.ruleset.items.get(name).is_some() =>
            {
                Err(Problem::new(format!("`{name}` is an item, and cannot be set"))
                    .with_help(format!("write `who.give(\"{name}\")` or `who.take(\"{name}\")`")))
            }
            _ => self.ruleset.field(owner, name),
        };
        let (numbers, update) = (self.numbers(), update.filter(|_| value.term().is_some()));
        match (read, value) {
            (Some(read), value)
                if update != Some(Update::Other) && numbers.are_equal(&read, &value) =>
            {
                Ok(())
            }
            (Some(read), value)
                if update == Some(Update::Adding)
                    && let Some((read, sum)) = read.term().zip(value.term()) =>
            {
                let (field, base) = (field()?, self.base_number(owner, field()?)?);
                // With no penalty and no bound, what was read is the base itself.
                let moved = match base == read {
                    true => Some(sum),
                    false => match numbers.compute(Operator::Minus, sum, read) {
                        Some(gain) => numbers.compute(Operator::Plus, base, gain),
                        None => numbers.shift(
                            base,
                            i128::from(numbers.pin(sum)) - i128::from(numbers.pin(read)),
                        ),
                    },
                };
                self.set_tracked(owner, field, moved.ok_or_else(number_too_large)?.into())
            }
            (Some(read), _)
                if update.is_none()
                    && field().is_ok()
                    && !numbers.are_equal(&read, &self.property(owner, name)?) =>
            {
                Err(Problem::new(format!("`{name}` was changed while this was changing it"))
                    .with_help("one change would undo the other, so make them one after another"))
            }
            (_, value) => self.assign(owner, field()?, value),
        }
    }

    /// A script's `=`, after which the field reads as that value whatever penalties it has.
    fn assign(self, owner: &Owner, field: &Field, value: Tracked) -> Result<(), Problem> {
        let Some(wanted) = value.term().filter(|_| field.may_be_penalised()) else {
            return self.set_tracked(owner, field, value);
        };
        let numbers = self.numbers();
        let wanted = self.limits(owner, None, field)?.clamp(numbers, wanted);
        // A penalty may be a formula of the base itself, such as half of it, so the base is sought.
        let miss_with = |gap: i128| {
            let base = numbers.shift(wanted, gap).ok_or_else(number_too_large)?;
            self.set_tracked(owner, field, base.into())?;
            let read = self.track(owner, field)?.term().unwrap_or(Term::Known(0));
            let is_within = |range| numbers.differ_by(read, wanted, range);
            Ok::<_, Problem>(if is_within(0..=0) {
                0
            } else if is_within(i128::MIN..=0) {
                -1
            } else {
                1
            })
        };
        let (mut low, mut high) = (None, None);
        let mut gap = -i128::from(self.penalty(owner, field)?);
        for stride in (0..MOST_TRIES).map(|tries| 1 << tries.min(LONGEST_STRIDE)) {
            match miss_with(gap)? {
                0 => return Ok(()),
                -1 => low = Some(gap),
                _ => high = Some(gap),
            }
            gap = match (low, high) {
                (Some(low), Some(high)) => (low + high).div_euclid(2),
                (Some(_), None) => gap + stride,
                _ => gap - stride,
            };
        }
        let wanted = numbers.pin(wanted);
        let causes = in_a_row(self.penalties(owner, field)?.into_iter().map(|it| it.why));
        let name = &field.name;
        Err(Problem::new(format!("{owner}'s `{name}` can never read {wanted} while {causes}"))
            .with_help(format!(
                "for the value before penalties, write `who.set_base(\"{name}\", {wanted})`"
            )))
    }

    /// Moves a number's value before penalties, as `+=` does.
    pub fn add(self, owner: &Owner, field: &Field, amount: i128) -> Result<(), Problem> {
        let moved = self.numbers().shift(self.base_number(owner, field)?, amount);
        self.set_tracked(owner, field, moved.ok_or_else(number_too_large)?.into())
    }

    /// Gives a field back to its default or its formula. An `initial` one is used once more.
    pub fn unset(self, owner: &Owner, field: &Field) -> Result<(), Problem> {
        if let Form::Deck(deck) = &field.form {
            return self.deck_named(&deck.name)?.shuffle(true);
        } else if let (Form::Items(_), Some(holder)) = (&field.form, owner.character()) {
            return self.list(holder, field.id).replace(&[]);
        }
        self.store(owner, field, None)?;
        match field.is_initial() {
            true => self.store(owner, field, Some(self.start(owner, field)?)),
            false => Ok(()),
        }
    }

    /// Takes each card that a field has been given from wherever else it was. The last to be given it keeps it.
    pub fn settle_cards(self) -> Result<(), Problem> {
        let moves = std::mem::take(&mut self.scene.past().card_moves);
        self.decks().try_for_each(|deck| deck.settle(&moves))
    }

    pub(super) fn store(
        self,
        owner: &Owner,
        field: &Field,
        value: Option<Value>,
    ) -> Result<(), Problem> {
        self.calls.forbid_in_formula("change a field")?;
        if let Form::Cards(..) = field.form {
            let values =
                [self.scene.stored(owner, field.id), value.clone()].map(|it| field.contents(it));
            self.decks().try_for_each(|deck| deck.before_writing(owner, field, &values))?;
        }
        self.scene.store(owner, field, value.map(Tracked::Known));
        if field.role == Role::Condition {
            self.stop_timer(owner, &field.name)?;
        }
        self.keep_in_bounds(owner, field)
    }
}

pub(super) fn wrong_kind(field: &Field, value: &Value) -> Problem {
    let (name, kind, found) = (&field.name, field.kind, value.describe());
    let problem = Problem::new(format!("`{name}` holds {kind}, and cannot be set to {found}"));
    match value {
        Value::Nothing if matches!(field.form, Form::Cards(..)) => {
            problem.with_help("for no card, write `\"\"`, or `[]` for no cards")
        }
        Value::Nothing => {
            problem.with_help("an option that was left out is `()`; give it a default")
        }
        _ if value.holds_character() => {
            problem.with_help("to hold characters, declare `type: character` or `type: characters`")
        }
        _ => problem,
    }
}
