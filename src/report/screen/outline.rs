//! The rules, for a screen to make its forms and its suggestions from.

use indexmap::IndexMap;
use serde::Serialize;

use super::safe;
use crate::game::Game;
use crate::report::describe::{cost_text, option_notes};
use crate::ruleset::{
    ACTORS, Accepts, Action, Field, Role, Ruleset, Skill, SkillOption, TARGET, TARGETS,
};
use crate::script::PRIMITIVES;
use crate::spelling::title;
use crate::world::Value;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RulesOutline {
    pub name: String,
    pub description: Option<String>,
    pub credit: Option<String>,
    pub examples: Vec<String>,
    pub skills: Vec<SkillOutline>,
    pub fields: Vec<FieldOutline>,
    pub shared: Vec<FieldOutline>,
    pub kinds: Vec<KindOutline>,
    pub periods: Vec<String>,
    pub settings: Vec<String>,
    pub modules: Vec<String>,
    pub templates: Vec<String>,
    /// Those that can be rolled on.
    pub tables: Vec<String>,
    pub has_decks: bool,
    pub primitives: Vec<PrimitiveOutline>,
    /// The text of each that the rules draw on, by its name.
    pub built_in_files: IndexMap<String, String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct KindOutline {
    pub name: String,
    pub items: Vec<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SkillOutline {
    pub name: String,
    /// Whether only those who hold it can use it.
    pub is_item: bool,
    pub help: Option<String>,
    pub script: String,
    pub actions: Vec<ActionOutline>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ActionOutline {
    /// How a line names it.
    pub words: String,
    pub title: String,
    pub help: Option<String>,
    pub cost: String,
    pub options: Vec<OptionOutline>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OptionOutline {
    pub name: String,
    pub title: String,
    /// What goes before its value in a line.
    pub prefix: String,
    pub kind: InputKind,
    /// Each word, with its label.
    pub choices: Vec<(String, String)>,
    /// The kind of item, where its choices are the actor's own copies.
    pub item_kind: Option<String>,
    pub default: Option<String>,
    pub example: Option<String>,
    pub is_required: bool,
    pub is_decision: bool,
    pub help: Option<String>,
    pub notes: Vec<String>,
}

/// How an option or a field is filled in.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum InputKind {
    Switch,
    Number,
    Choice,
    Text,
    Character,
    Characters,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FieldOutline {
    pub name: String,
    pub role: FieldRole,
    pub help: Option<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum FieldRole {
    Stat,
    Rank,
    Condition,
    PerRound,
    Deck,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PrimitiveOutline {
    pub name: &'static str,
    pub is_method: bool,
    pub usage: &'static str,
    pub gives: &'static str,
}

/// The rules in force: their skills with every option, and the words that scripts can use.
pub fn outline(game: &Game) -> RulesOutline {
    let ruleset = game.ruleset();
    let layers = ruleset.layers.own_chain().into_iter().map(|it| (&it.file, &it.document.source));
    let scripts = ruleset
        .scripts
        .iter()
        .flat_map(|it| it.files())
        .filter(|it| it.inline.is_none())
        .map(|it| (&it.file, &it.source));
    let built_in = layers.chain(scripts).filter(|(file, _)| file.is_built_in());
    let primitives = PRIMITIVES.iter().map(|it| PrimitiveOutline {
        name: it.name(),
        is_method: it.is_method(),
        usage: it.usage,
        gives: it.gives,
    });
    let tables = ruleset.tables.iter().filter(|table| table.dice.is_some());
    let kinds = ruleset.item_kinds().map(|(_, kind)| KindOutline {
        name: kind.name.to_string(),
        items: kind.items.names().map(String::from).collect(),
    });
    RulesOutline {
        name: safe(&ruleset.name),
        description: ruleset.description.as_ref().map(safe),
        credit: ruleset.credit.as_ref().map(safe),
        examples: ruleset.examples.iter().map(safe).collect(),
        skills: ruleset.skills.iter().map(|it| skill(ruleset, it)).collect(),
        fields: ruleset.fields.iter().filter_map(field).collect(),
        shared: ruleset.shared.iter().filter_map(field).collect(),
        kinds: kinds.collect(),
        periods: ruleset.periods.0.names().map(String::from).collect(),
        settings: ruleset.settings.names().map(String::from).collect(),
        modules: ruleset.modules.names().map(String::from).collect(),
        templates: ruleset.templates.names().map(String::from).collect(),
        tables: tables.map(|it| it.name.to_string()).collect(),
        has_decks: !ruleset.decks.is_empty(),
        primitives: primitives.collect(),
        built_in_files: built_in.map(|(_, it)| (it.name().to_owned(), it.text.clone())).collect(),
    }
}

/// `None` for a field that nobody can name.
pub(super) fn role(role: Role) -> Option<FieldRole> {
    Some(match role {
        Role::Stat | Role::Items => FieldRole::Stat,
        Role::Rank => FieldRole::Rank,
        Role::Condition => FieldRole::Condition,
        Role::PerRound => FieldRole::PerRound,
        Role::Deck => FieldRole::Deck,
        Role::Bookkeeping => return None,
    })
}

fn field(field: &Field) -> Option<FieldOutline> {
    let (name, help) = (field.name.to_string(), field.help.as_ref().map(safe));
    Some(FieldOutline { name, role: role(field.role)?, help })
}

fn skill(ruleset: &Ruleset, skill: &Skill) -> SkillOutline {
    let action = |action: &Action| ActionOutline {
        words: skill.words(action),
        title: title(&skill.words(action)),
        help: action.help.as_ref().map(safe),
        cost: cost_text(ruleset, action),
        options: action.options.iter().filter_map(|it| option(it)).collect(),
    };
    SkillOutline {
        name: skill.name.to_string(),
        is_item: skill.item.is_some(),
        help: skill.help.as_ref().map(safe),
        script: ruleset.scripts[skill.script.0].top().file.shown(),
        actions: skill.actions.iter().map(action).collect(),
    }
}

/// `None` for one that the line gives in another way.
fn option(option: &SkillOption) -> Option<OptionOutline> {
    let (mut choices, name) = (Vec::new(), &*option.name);
    let kind = match &option.accepts {
        Accepts::Switch { .. } => InputKind::Switch,
        Accepts::Number { .. } => InputKind::Number,
        Accepts::Choice(all) => {
            let modifies = all.iter().any(|modifier| *modifier != 0);
            choices.extend(all.entries().map(|(word, modifier)| {
                let effect = if modifies { format!(" ({modifier:+})") } else { String::new() };
                (word.to_string(), safe(title(word) + effect.as_str()))
            }));
            InputKind::Choice
        }
        Accepts::Text | Accepts::Dice(_) | Accepts::Item(_) | Accepts::Answer => InputKind::Text,
        Accepts::Character => InputKind::Character,
        Accepts::Characters if name == ACTORS => return None,
        Accepts::Characters => InputKind::Characters,
    };
    let is_opponent = [TARGET, TARGETS].contains(&name)
        && matches!(kind, InputKind::Character | InputKind::Characters);
    let spelt =
        |it: &Value| (!matches!(it, Value::Nothing | Value::List(_))).then(|| it.as_answer());
    let notes = option_notes(option).into_iter().filter(|note| !note.starts_with("default"));
    Some(OptionOutline {
        name: name.to_owned(),
        title: if is_opponent { "Against".to_owned() } else { title(name) },
        prefix: if is_opponent { "vs ".to_owned() } else { format!("{name}=") },
        kind,
        choices,
        item_kind: if let Accepts::Item(kind) = &option.accepts {
            Some(kind.name.to_string())
        } else {
            None
        },
        default: spelt(&option.default),
        example: option.example.as_ref().and_then(spelt),
        is_required: option.required,
        is_decision: option.is_implied() && !is_opponent,
        help: option.help.as_ref().map(safe),
        notes: notes.map(safe).collect(),
    })
}
