//! Character sheets as JSON.

use serde_json::{Value as Json, json};

use crate::game::{Roster, Sheet, SheetCopy, SheetStat};
use crate::ruleset::{Duration, Period, Role, Timer, copies_in};
use crate::world::{Owner, Value};

pub(super) fn sheet_json(sheet: &Sheet) -> Json {
    let mut json = json!({
        "name": sheet.owner.to_string(),
        "fields": fields(sheet),
        "kept_aside": sheet.aside,
    });
    for list in sheet.entries.iter().filter(|entry| entry.role == Role::Items) {
        let copies = sheet.copies.iter().filter(|copy| copy.kind == list.name);
        json["items"][&*list.name] = copies.map(copy_json).collect();
    }
    with_decks(with_standing(json, sheet), sheet)
}

fn copy_json(SheetCopy { item, word, stats, is_held_back, .. }: &SheetCopy) -> Json {
    let stat = |stat: &SheetStat| (stat.name.to_string(), json!(stat.value.as_ref().ok()));
    let stats: Json = stats.iter().map(stat).collect();
    json!({ "name": item, "copy": word, "stats": stats, "in_effect": !is_held_back })
}

pub(super) fn time_json(Duration { count, period }: &Duration) -> Json {
    json!({ "count": count, "period": period.name() })
}

pub(super) fn roster_json(Roster { sheets, round, turn }: &Roster) -> Json {
    let (game, characters): (Vec<_>, Vec<_>) =
        sheets.iter().partition(|sheet| sheet.owner == Owner::Game);
    let order = characters
        .iter()
        .map(|sheet| with_standing(json!({ "name": sheet.owner.to_string() }), sheet));
    let by_name = characters.iter().map(|sheet| (sheet.owner.to_string(), fields(sheet)));
    let json = json!({
        "characters": by_name.collect::<Json>(),
        "game": game.first().map(|sheet| fields(sheet)),
        "round": round,
        "turn": turn,
        "order": order.collect::<Json>(),
    });
    game.into_iter().fold(json, with_decks)
}

fn fields(sheet: &Sheet) -> Json {
    sheet.entries.iter().map(|entry| (&*entry.name, json!(entry.value))).collect()
}

/// Adds a character's groups, and the time left of any conditions and items that end by themselves.
fn with_standing(mut json: Json, sheet: &Sheet) -> Json {
    if !sheet.groups.is_empty() {
        json["groups"] = json!(sheet.groups);
    }
    let has = |name: &str| {
        let is_in = |list: &Value| copies_in(Some(list)).contains(&Value::text(name));
        sheet
            .entries
            .iter()
            .any(|it| &*it.name == name || it.role == Role::Items && is_in(&it.value))
    };
    for (name, Timer { left, .. }) in sheet.timers.iter().filter(|(name, _)| has(name)) {
        json["time_left"][&**name] = time_json(left);
        if left.period == Period::Round {
            json["rounds_left"][&**name] = left.count.into();
        }
    }
    json
}

fn with_decks(mut json: Json, sheet: &Sheet) -> Json {
    for deck in sheet.entries.iter().filter(|entry| entry.role == Role::Deck) {
        let drawn: Json = deck.drawn.iter().map(|(name, count)| (&**name, *count)).collect();
        json["decks"][&*deck.name] = json!({ "left": deck.value, "drawn": drawn });
    }
    json
}
