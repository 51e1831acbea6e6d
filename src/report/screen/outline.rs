//! The rules and the characters as JSON, for a screen to make its forms and sheets from.

use serde_json::{Value as Json, json};

use crate::game::{Game, Sheet, SheetField};
use crate::problem::Problems;
use crate::report::describe::{cost_text, option_notes};
use crate::report::json::safe_json;
use crate::report::text::diagnostic::shortened;
use crate::report::text::printer::safe;
use crate::report::text::roster::{columns, values};
use crate::report::text::sheet::{condition_text, notes_on};
use crate::ruleset::{
    ACTORS, Accepts, Action, Field, Named, Role, Ruleset, Skill, SkillOption, TARGET, TARGETS,
};
use crate::sandbox::with_stack;
use crate::script::PRIMITIVES;
use crate::spelling::{quoted, title};
use crate::world::{Kind, Owner, Value};

impl Game {
    /// The rules in force, as JSON: their skills with every option, the words that scripts can
    /// use, and the built-in files that they draw on.
    pub fn outline(&self) -> String {
        let ruleset = self.ruleset();
        let text = |text: &Option<String>| json!(text.as_deref().map(safe));
        let layers = ruleset.layers.all().iter().map(|it| (&it.file, &it.document.source));
        let scripts =
            ruleset.scripts.iter().flat_map(|it| it.files()).map(|it| (&it.file, &it.source));
        let built_in = layers.chain(scripts).filter(|(file, _)| file.is_built_in());
        let fields = |all: &Named<Field>| {
            let all = all.iter().filter(|it| it.role != Role::Bookkeeping);
            all.map(|it| json!({ "name": it.name, "role": it.role, "help": text(&it.help) }))
                .collect::<Json>()
        };
        let primitives = PRIMITIVES.iter().map(|it| {
            json!({ "name": it.name(), "is_method": it.is_method(), "usage": it.usage, "gives": it.gives })
        });
        let tables = ruleset.tables.iter().filter(|table| table.dice.is_some());
        safe_json(&json!({
            "name": safe(&ruleset.name),
            "description": text(&ruleset.description),
            "credit": text(&ruleset.credit),
            "examples": ruleset.examples.iter().map(|it| safe(it)).collect::<Json>(),
            "skills": ruleset.skills.iter().map(|it| skill(ruleset, it)).collect::<Json>(),
            "fields": fields(&ruleset.fields),
            "shared": fields(&ruleset.shared),
            "settings": ruleset.settings.names().collect::<Json>(),
            "modules": ruleset.modules.names().collect::<Json>(),
            "templates": ruleset.templates.names().collect::<Json>(),
            "tables": tables.map(|it| &*it.name).collect::<Json>(),
            "has_decks": !ruleset.decks.is_empty(),
            "primitives": primitives.collect::<Json>(),
            "built_in_files": built_in.map(|(_, it)| (it.name(), it.text.as_str())).collect::<Json>(),
        }))
    }

    /// How everyone stands, as JSON: a line for each in the turn order, and the whole sheet of `who`.
    pub fn standing(&self, who: &str) -> Result<String, Problems> {
        let (roster, ruleset) = (with_stack(|| self.roster(None))?, self.ruleset());
        let (game, characters): (Vec<_>, Vec<_>) =
            roster.sheets.iter().partition(|it| it.owner == Owner::Game);
        let chosen = self.world().find(who).map(|name| Owner::Character(name.clone()));
        let chosen = chosen.map(|owner| with_stack(|| self.sheet(&owner))).transpose()?;
        let (done, undone) = self.done_and_undone();
        Ok(safe_json(&json!({
            "round": roster.round,
            "turn": roster.turn,
            "done": done,
            "undone": undone,
            "characters": characters.into_iter().map(at_a_glance).collect::<Json>(),
            "groups": ruleset.groups(self.world()).into_keys().collect::<Vec<_>>(),
            "sheet": chosen.map(|it| sheet(ruleset, &it)),
            "game": game.first().map(|it| sheet(ruleset, it)),
        })))
    }
}

fn skill(ruleset: &Ruleset, skill: &Skill) -> Json {
    let action = |action: &Action| {
        let options = action.options.iter().filter_map(|it| option(it));
        json!({
            "words": skill.words(action),
            "title": title(&skill.words(action)),
            "help": action.help.as_deref().map(safe),
            "cost": cost_text(ruleset, action),
            "options": options.collect::<Json>(),
        })
    };
    json!({
        "name": skill.name,
        "help": skill.help.as_deref().map(safe),
        "script": ruleset.scripts[skill.script.0].top().file.shown(),
        "actions": skill.actions.iter().map(action).collect::<Json>(),
    })
}

/// `None` for one that the line gives in another way.
fn option(option: &SkillOption) -> Option<Json> {
    let (mut choices, name) = (Vec::new(), &*option.name);
    let kind = match &option.accepts {
        Accepts::Switch { .. } => "switch",
        Accepts::Number { .. } => "number",
        Accepts::Choice(all) => {
            let modifies = all.iter().any(|modifier| *modifier != 0);
            choices.extend(all.entries().map(|(word, modifier)| {
                let label =
                    if modifies { format!("{} ({modifier:+})", title(word)) } else { title(word) };
                json!({ "word": word, "label": safe(&label) })
            }));
            "choice"
        }
        Accepts::Text | Accepts::Dice(_) | Accepts::Answer => "text",
        Accepts::Character => "character",
        Accepts::Characters if name == ACTORS => return None,
        Accepts::Characters => "characters",
    };
    let is_opponent = [TARGET, TARGETS].contains(&name) && kind.starts_with("character");
    let spelt = |value: &Value| match value {
        Value::Nothing | Value::List(_) => None,
        other => Some(other.as_answer()),
    };
    let is_note = |note: &String| !note.starts_with("default");
    Some(json!({
        "name": name,
        "title": if is_opponent { "Against".to_owned() } else { title(name) },
        "prefix": if is_opponent { "vs ".to_owned() } else { format!("{name}=") },
        "kind": kind,
        "choices": choices,
        "default": spelt(&option.default),
        "example": option.example.as_ref().and_then(spelt),
        "is_required": option.required,
        "is_decision": option.is_implied() && !is_opponent,
        "help": option.help.as_deref().map(safe),
        "notes": option_notes(option).into_iter().filter(is_note).map(|it| safe(&it).into_owned()).collect::<Json>(),
    }))
}

fn at_a_glance(sheet: &Sheet) -> Json {
    let names = columns(sheet);
    let brief = names.iter().zip(values(sheet, &names)).map(|(name, it)| json!([name, safe(&it)]));
    let conditions = sheet.entries.iter().filter_map(condition_text);
    json!({
        "name": sheet.owner.to_string(),
        "brief": brief.collect::<Json>(),
        "conditions": conditions.map(|it| safe(&it).into_owned()).collect::<Json>(),
    })
}

fn sheet(ruleset: &Ruleset, sheet: &Sheet) -> Json {
    let is_shown = |entry: &&SheetField| match entry.role {
        Role::PerRound => sheet.in_rounds,
        role => !entry.hidden && role != Role::Bookkeeping,
    };
    let field = |entry: &SheetField| {
        let kind = ruleset.fields_of(&sheet.owner).get(&entry.name).map(|field| field.kind);
        let shown = condition_text(entry).unwrap_or_else(|| entry.value.to_string());
        json!({
            "name": entry.name,
            "role": entry.role,
            "word": format!("{}.{}", quoted(&sheet.owner.to_string()), entry.name),
            "shown": shortened(&shown, 500),
            "is_on": entry.value == Value::Boolean(true),
            "kind": match kind {
                Some(Kind::Boolean) => "switch",
                Some(Kind::Number) => "number",
                Some(Kind::Text) => "text",
                _ => "other",
            },
            "notes": notes_on(entry),
        })
    };
    let (brief, rest): (Vec<_>, Vec<_>) =
        sheet.entries.iter().filter(is_shown).partition(|it| it.brief);
    let fields: Json = brief.into_iter().chain(rest).map(field).collect();
    json!({ "name": sheet.owner.to_string(), "groups": sheet.groups, "fields": fields })
}
