//! The turn order.

use super::context::Builder;
use crate::problem::Problem;
use crate::ruleset::{Form, Section, TurnRoll, Turns, TurnsSpec, totalled};

impl Builder<'_> {
    pub(super) fn turns(&mut self, spec: &TurnsSpec) {
        let path = Section::Turns.path();
        let mut formula = |key, text: &Option<String>| {
            text.as_ref().map(|text| self.formula(text, path.key(key), false))
        };
        let (order, skip) = (formula("order", &spec.order), formula("skip", &spec.skip));
        let roll = spec
            .roll
            .as_ref()
            .and_then(|text| self.checked(&path.key("roll"), self.turn_roll(text)));
        let each_round = spec.each_round.unwrap_or(roll.is_none());
        self.ruleset.turns = Turns { order, roll, each_round, skip, help: spec.help.clone() };
    }

    fn turn_roll(&self, text: &str) -> Result<TurnRoll, Problem> {
        let field =
            self.ruleset.fields.get(text).filter(|field| matches!(field.form, Form::Dice(_)));
        if let Some(field) = field {
            return Ok(TurnRoll::Field(field.id));
        }
        let dice = self.ruleset.notation(text).map_err(|error| {
            Problem::from(error).with_help(
                "`roll` is dice, or a field with `type: dice`; put what is added to it in `order`",
            )
        })?;
        totalled(&dice).map(|()| TurnRoll::Dice(dice))
    }
}
