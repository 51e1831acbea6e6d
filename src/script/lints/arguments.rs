//! Quoted text that a primitive will not accept, going by the type of its first parameter.

use crate::dice::PoolDice;
use crate::ruleset::{MAIN, Ruleset, bad_dice, totalled};
use crate::script::{
    Call, Mistake, Operand, Primitive, ScriptType, Usage, advice, built_in_moment,
};
use crate::spelling::fold;
use crate::world::Value;

pub(super) fn quoted_argument(ruleset: &Ruleset, usage: &Usage, call: &Call) -> Option<Mistake> {
    let (name, (text, position)) = (call.name.as_str(), call.text()?);
    let parameter = match name {
        "print" => ScriptType::Narration,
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
        ScriptType::Moment => built_in_moment(&fold(text))?,
        ScriptType::TableName => ruleset.tables.find(text, "table").err()?,
        ScriptType::SkillName => match call.arguments.get(1) {
            Some(Operand::Literal(Value::Text(action), _)) => ruleset.action(text, action).err()?,
            None => ruleset.action(text, MAIN).err()?,
            Some(_) => ruleset.skills.find(text, "skill").err()?,
        },
        _ => return None,
    };
    Some((position, problem))
}
