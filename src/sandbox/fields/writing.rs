//! Writing fields. What a write stores follows from that write and the world alone.

use super::reading::Fields;
use crate::problem::Problem;
use crate::ruleset::{Field, Form, Role};
use crate::sandbox::event::total;
use crate::script::{ambiguous, could_be_ambiguous, number_too_large};
use crate::world::{Owner, Value};

impl Fields<'_> {
    /// Sets a field's value before penalties.
    pub fn set_base(self, owner: &Owner, field: &Field, value: Value) -> Result<(), Problem> {
        if let Form::Deck(deck) = &field.form {
            return Err(deck.cannot_be_set());
        }
        let value = field.form.admit(value)?;
        if !field.kind.admits(&value) {
            return Err(wrong_kind(field, &value));
        }
        self.store(owner, field, Some(value))
    }

    /// A script's `=`, whose number could be meant with a penalty or without it.
    pub fn assign(self, owner: &Owner, field: &Field, value: Value) -> Result<(), Problem> {
        self.calls.forbid_in_formula("change a field")?;
        let penalties = self.penalties(owner, field)?;
        if total(&penalties)? != 0 {
            let penalties: Vec<String> = penalties.iter().map(ToString::to_string).collect();
            let now = format!("{owner}'s `{}` has {} on it", field.name, penalties.join(" and "));
            return Err(ambiguous(field, &now));
        }
        if self.scene.is_strict.get() && !field.penalties.is_empty() {
            return Err(could_be_ambiguous(field));
        }
        self.set_base(owner, field, value)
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
            return self.shuffle(deck);
        }
        self.store(owner, field, None)?;
        match field.is_initial() {
            true => self.store(owner, field, Some(self.start(owner, field)?)),
            false => Ok(()),
        }
    }

    fn store(self, owner: &Owner, field: &Field, value: Option<Value>) -> Result<(), Problem> {
        self.calls.forbid_in_formula("change a field")?;
        if let Form::Cards(..) = field.form {
            self.before_holding(owner, field, value.as_ref())?;
        }
        self.scene.store(owner, field, value);
        if field.role == Role::Condition { self.stop_timer(owner, field) } else { Ok(()) }
    }
}

fn wrong_kind(field: &Field, value: &Value) -> Problem {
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
