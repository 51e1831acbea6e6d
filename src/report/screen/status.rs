//! How a game stands: its characters, their sheets, and any question that is waiting.

use serde::Serialize;

use super::outline::role;
use super::{FieldRole, InputKind, safe};
use crate::game::{Game, Query, Sheet, SheetField};
use crate::problem::Problems;
use crate::report::text::roster::{columns, standing, values};
use crate::report::text::sheet::{condition_text, notes_on, notes_on_copy, stacks_in};
use crate::report::words::shortened;
use crate::ruleset::{Role, Ruleset};
use crate::sandbox::with_stack;
use crate::spelling::quoted;
use crate::world::{Kind, Name, Owner, Value};

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameStatus {
    pub round: Option<u32>,
    pub turn: Option<String>,
    /// How many lines can be undone.
    pub done: usize,
    pub undone: usize,
    /// In the turn order.
    pub characters: Vec<CharacterStatus>,
    pub groups: Vec<String>,
    pub sheet: Option<SheetStatus>,
    pub game: Option<SheetStatus>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CharacterStatus {
    pub name: String,
    /// A few fields' names, each with its value.
    pub brief: Vec<(String, String)>,
    pub conditions: Vec<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SheetStatus {
    pub name: String,
    pub groups: Vec<String>,
    pub fields: Vec<FieldStatus>,
    pub items: Vec<ItemStatus>,
}

/// Some copies of an item that nothing tells apart.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ItemStatus {
    pub name: String,
    pub kind: String,
    /// How a line names the first of them, such as `torch2`.
    pub word: String,
    pub count: usize,
    /// Their stats, and their time left.
    pub notes: Vec<String>,
    pub help: Option<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FieldStatus {
    pub name: String,
    pub role: FieldRole,
    /// How a line names it.
    pub word: String,
    pub shown: String,
    pub is_on: bool,
    /// There is none for a list or the like.
    pub kind: Option<InputKind>,
    pub notes: Vec<String>,
}

/// What a line has stopped to ask.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PendingQuery {
    pub words: String,
    pub hint: Option<String>,
    /// Every answer, where they can be listed.
    pub answers: Vec<String>,
}

impl From<Query<'_>> for PendingQuery {
    fn from(Query { question, .. }: Query<'_>) -> Self {
        let (hint, answers) = (question.hint.clone(), question.answers.clone());
        Self { words: shortened(&question.words, 300), hint, answers }
    }
}

/// Everyone in brief, and the whole sheet of `who`.
pub fn status(game: &Game, who: &str) -> Result<GameStatus, Problems> {
    let (roster, ruleset) = (with_stack(|| game.roster(None))?, game.ruleset());
    let (shared, characters): (Vec<_>, Vec<_>) =
        roster.sheets.iter().partition(|it| it.owner == Owner::Game);
    let chosen = game.world().find(who).map(|name| Owner::Character(name.clone()));
    let chosen = chosen.map(|owner| with_stack(|| game.sheet(&owner))).transpose()?;
    let (done, undone) = game.done_and_undone();
    Ok(GameStatus {
        round: roster.round,
        turn: roster.turn.as_ref().map(Name::to_string),
        done,
        undone,
        characters: characters.into_iter().map(character).collect(),
        groups: ruleset.groups(game.world()).keys().map(Name::to_string).collect(),
        sheet: chosen.map(|it| sheet(ruleset, &it)),
        game: shared.first().map(|it| sheet(ruleset, it)),
    })
}

fn character(sheet: &Sheet) -> CharacterStatus {
    let names = columns(sheet);
    let brief = names.iter().map(safe).zip(values(sheet, &names).iter().map(safe)).collect();
    let conditions = standing(sheet).iter().map(safe).collect();
    CharacterStatus { name: sheet.owner.to_string(), brief, conditions }
}

fn sheet(ruleset: &Ruleset, sheet: &Sheet) -> SheetStatus {
    let name = sheet.owner.to_string();
    let field = |entry: &SheetField| {
        let kind = ruleset.fields_of(&sheet.owner).get(&entry.name).map(|field| field.kind);
        Some(FieldStatus {
            name: entry.name.to_string(),
            role: role(entry.role)?,
            word: format!("{}.{}", quoted(&name), entry.name),
            shown: shortened(
                condition_text(sheet, entry).unwrap_or_else(|| entry.value.to_string()),
                500,
            ),
            is_on: entry.value == Value::Boolean(true),
            kind: match kind {
                Some(Kind::Boolean) => Some(InputKind::Switch),
                Some(Kind::Number) => Some(InputKind::Number),
                Some(Kind::Text) => Some(InputKind::Text),
                _ => None,
            },
            notes: notes_on(entry),
        })
    };
    let is_shown =
        |it: &&SheetField| if it.role == Role::PerRound { sheet.in_rounds } else { !it.hidden };
    let (lists, entries): (Vec<_>, Vec<_>) =
        sheet.entries.iter().partition(|it| it.role == Role::Items);
    let (brief, rest): (Vec<_>, Vec<_>) =
        entries.into_iter().filter(is_shown).partition(|it| it.brief);
    let items = lists.into_iter().flat_map(|list| stacks_in(sheet, list)).map(|stack| ItemStatus {
        name: stack[0].item.to_string(),
        kind: stack[0].kind.to_string(),
        word: stack[0].word.clone(),
        count: stack.len(),
        notes: notes_on_copy(sheet, &stack[0]).iter().map(safe).collect(),
        help: ruleset.item(stack[0].id).help.as_ref().map(safe),
    });
    let fields = brief.into_iter().chain(rest).filter_map(field).collect();
    SheetStatus {
        name,
        groups: sheet.groups.iter().map(Name::to_string).collect(),
        fields,
        items: items.collect(),
    }
}
