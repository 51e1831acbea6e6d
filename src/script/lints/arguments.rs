//! Quoted text that a primitive will not accept, going by the type of its first parameter.

use crate::dice::PoolDice;
use crate::ruleset::{Carriable, MAIN, Period, Ruleset, bad_dice, totalled};
use crate::script::{
    Call, Mistake, Operand, Primitive, ScriptType, Usage, advice, built_in_moment,
};
use crate::spelling::fold;
use crate::world::Value;

pub(super) fn quoted_argument(ruleset: &Ruleset, usage: &Usage, call: &Call) -> Option<Mistake> {
    let (name, (text, position)) = (call.name.as_str(), call.text()?);
    let parameter = match name {
        "print" => ScriptType::Narration,
        // It is a method too, which takes the same after the dot.
        "next" => ScriptType::PeriodName,
        _ => Primitive::named(name)?.first_parameter(call.is_method)?,
    };
    // A map can hold a function under any key.
    let is_own =
        usage.defines(name, call.arguments.len()) || call.is_method && usage.words.contains(name);
    let dice = || ruleset.notation(text);
    let problem = match parameter {
        ScriptType::DeckName if is_own && ruleset.decks.get(text).is_some() => advice(
            format!("this calls a script's own `{name}`, and not the one for decks"),
            "give that another name; an action can name its function with `function:`",
        ),
        _ if is_own => return None,
        ScriptType::Narration if text.contains("${") => advice(
            "this `${...}` will be shown as it is, and not filled in",
            "put the text between backticks, and not in \"quotes\"",
        ),
        ScriptType::Dice => bad_dice(text, dice().err()?),
        ScriptType::TotalledDice => {
            dice().map_or_else(|error| Some(bad_dice(text, error)), |it| totalled(&it).err())?
        }
        ScriptType::PoolDice => bad_dice(text, dice().and_then(|it| PoolDice::of(&it)).err()?),
        ScriptType::DeckName => ruleset.deck(text).err()?,
        ScriptType::SettingName
            if ruleset.skills.iter().all(|it| it.settings.get(text).is_none()) =>
        {
            ruleset.settings.find(text, "setting").err()?
        }
        ScriptType::Moment if let Some(period @ Period::Named(_)) = ruleset.periods.get(text) => {
            advice(
                format!("`{text}` is a period, so `adjust` sets off none of its hooks"),
                format!(
                    "to start one, write `next(\"{}\")`; to change a value, choose another word",
                    period.name()
                ),
            )
        }
        ScriptType::Moment => built_in_moment(&fold(text))?,
        ScriptType::PeriodName => ruleset.periods.find(text).err()?,
        ScriptType::CarriableName => match (ruleset.find_carriable(text), &call.arguments[1..]) {
            (Err(problem), _) => problem,
            (_, [_, Operand::Literal(Value::Text(period), at)]) => {
                return Some((*at, ruleset.periods.find(period).err()?));
            }
            (Ok(Carriable::Item(id)), [Operand::Map(stats)]) => {
                stats.iter().find_map(|it| ruleset.item(id).find_stat(it).err())?
            }
            _ => return None,
        },
        ScriptType::TableName
            if name == Primitive::Lookup.name()
                && let Some(kind) = ruleset.fields.get(text).and_then(|it| it.item_kind()) =>
        {
            let Operand::Literal(Value::Text(item), at) = call.arguments.get(1)? else {
                return None;
            };
            return Some((*at, kind.find_copy(item).err()?));
        }
        ScriptType::TableName => ruleset.tables.find(text, "table").err()?,
        ScriptType::SkillName => match (ruleset.skill_and_copy(text).0, call.arguments.get(1)) {
            (skill, Some(Operand::Literal(Value::Text(action), _))) => {
                ruleset.action(skill, action).err()?
            }
            (skill, None) => ruleset.action(skill, MAIN).err()?,
            (skill, Some(_)) => ruleset.skills.find(skill, "skill").err()?,
        },
        _ => return None,
    };
    Some((position, problem))
}
