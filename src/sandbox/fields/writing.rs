//! Writing fields. What a write stores follows from that write and the world alone.

use super::reading::Fields;
use crate::problem::Problem;
use crate::ruleset::{Field, Form, Role};
use crate::sandbox::Update;
use crate::script::number_too_large;
use crate::spelling::in_a_row;
use crate::world::{Owner, Value};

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
        let mut value = field.form.admit(value)?;
        if !field.kind.admits(&value) {
            return Err(wrong_kind(field, &value));
        }
        match (&mut value, &field.form, owner.character()) {
            (Value::Number(number), ..) if !field.bounds.is_empty() => {
                let old = self.base(owner, field)?.as_number().unwrap_or(0);
                *number = self
                    .limits(owner, None, field)?
                    .of_new_base(self.penalty(owner, field)?, old)
                    .clamp(*number);
            }
            (Value::Boolean(true), ..) if self.shrugs_off(owner, field)? => return Ok(()),
            (Value::Text(name), Form::Item(_), Some(holder)) if !name.is_empty() => {
                self.needed_copy(holder, self.ruleset.find_copy_choice(name)?)?;
            }
            _ => {}
        }
        self.store(owner, field, Some(value))
    }

    /// `read` is what the property gave, where the value was made from that by `update` or a method.
    pub fn set_property(
        self,
        owner: &Owner,
        name: &str,
        read: Option<Value>,
        update: Option<Update>,
        value: Value,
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
        let update = update.filter(|_| value.as_number().is_some());
        match (read, value) {
            (Some(read), value) if read == value && update != Some(Update::Other) => Ok(()),
            (Some(Value::Number(read)), Value::Number(sum)) if update == Some(Update::Adding) => {
                self.add(owner, field()?, i128::from(sum) - i128::from(read))
            }
            (Some(read), _)
                if update.is_none() && field().is_ok() && read != self.property(owner, name)? =>
            {
                Err(Problem::new(format!("`{name}` was changed while this was changing it"))
                    .with_help("one change would undo the other, so make them one after another"))
            }
            (_, value) => self.assign(owner, field()?, value),
        }
    }

    /// A script's `=`, after which the field reads as that value whatever penalties it has.
    fn assign(self, owner: &Owner, field: &Field, value: Value) -> Result<(), Problem> {
        let Some(wanted) = value.as_number().filter(|_| field.may_be_penalised()) else {
            return self.set_base(owner, field, value);
        };
        let wanted = self.limits(owner, None, field)?.clamp(wanted);
        // A penalty may be a formula of the base itself, such as half of it, so the base is sought.
        let miss_with = |base: i128| {
            let base = i64::try_from(base).map_err(|_| number_too_large())?;
            self.set_base(owner, field, Value::Number(base))?;
            Ok::<_, Problem>(
                i128::from(self.read(owner, field)?.as_number().unwrap_or(0)) - i128::from(wanted),
            )
        };
        let (mut low, mut high) = (None, None);
        let mut base = i128::from(wanted) - i128::from(self.penalty(owner, field)?);
        for stride in (0..MOST_TRIES).map(|tries| 1 << tries.min(LONGEST_STRIDE)) {
            match miss_with(base)?.signum() {
                0 => return Ok(()),
                -1 => low = Some(base),
                _ => high = Some(base),
            }
            base = match (low, high) {
                (Some(low), Some(high)) => (low + high).div_euclid(2),
                (Some(_), None) => base + stride,
                _ => base - stride,
            };
        }
        let causes = in_a_row(self.penalties(owner, field)?.into_iter().map(|it| it.why));
        let name = &field.name;
        Err(Problem::new(format!("{owner}'s `{name}` can never read {wanted} while {causes}"))
            .with_help(format!(
                "for the value before penalties, write `who.set_base(\"{name}\", {wanted})`"
            )))
    }

    /// Moves a number's value before penalties, as `+=` does.
    pub fn add(self, owner: &Owner, field: &Field, amount: i128) -> Result<(), Problem> {
        let base = self.base(owner, field)?.as_number().unwrap_or(0);
        let moved = i64::try_from(i128::from(base) + amount).map_err(|_| number_too_large())?;
        self.set_base(owner, field, Value::Number(moved))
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
        let moves = std::mem::take(&mut self.scene.past.borrow_mut().card_moves);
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
        self.scene.store(owner, field, value);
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
