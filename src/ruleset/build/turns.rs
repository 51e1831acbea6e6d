//! The turn order.

use super::context::BuildContext;
use crate::dice::{Expression, NamedDice};
use crate::problem::Problem;
use crate::ruleset::{Field, Form, Named, Section, TurnRoll, Turns, TurnsSpec, totalled};
use crate::yaml::Findings;

pub(super) fn build(
    cx: &mut BuildContext,
    spec: &TurnsSpec,
    fields: &Named<Field>,
    dice: &NamedDice,
) -> Turns {
    let path = Section::Turns.path();
    let order = cx.formula(&path, "order", &spec.order);
    let skip = cx.formula(&path, "skip", &spec.skip);
    let roll = spec.roll.as_ref().map(|text| turn_roll(text, fields, dice));
    let roll = roll.and_then(|roll| cx.checked(&path.key("roll"), roll));
    let each_round = spec.each_round.unwrap_or(roll.is_none());
    Turns { order, roll, each_round, skip, help: spec.help.clone() }
}

fn turn_roll(text: &str, fields: &Named<Field>, dice: &NamedDice) -> Result<TurnRoll, Problem> {
    if let Some(Field { id, form: Form::Dice(_), .. }) = fields.get(text) {
        return Ok(TurnRoll::Field(*id));
    }
    let help = "`roll` is dice, or a field with `type: dice`; put what is added to it in `order`";
    let dice =
        Expression::parse_with(text, dice).map_err(|it| Problem::from(it).with_help(help))?;
    totalled(&dice).map(|()| TurnRoll::Dice(dice))
}
