//! Character sheets as JSON.

use serde_json::{Value as Json, json};

use crate::game::{Roster, Sheet};
use crate::ruleset::Role;
use crate::world::Owner;

pub(super) fn sheet_json(sheet: &Sheet) -> Json {
    let json = json!({
        "name": sheet.owner.to_string(),
        "fields": fields(sheet),
        "kept_aside": sheet.aside,
    });
    with_decks(with_standing(json, sheet), sheet)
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

/// Adds a character's groups, and the rounds left of any conditions that end by themselves.
fn with_standing(mut json: Json, sheet: &Sheet) -> Json {
    if !sheet.groups.is_empty() {
        json["groups"] = json!(sheet.groups);
    }
    for (name, timer) in
        sheet.entries.iter().filter_map(|entry| Some((&entry.name, entry.timer.as_ref()?)))
    {
        json["rounds_left"][&**name] = timer.left.count.into();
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
