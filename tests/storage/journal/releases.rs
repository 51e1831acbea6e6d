//! What version 0.2.0 stored, which every later release must open whole.

use std::fs;

use serde_json::{Value as Json, json};

use crate::harness::{Folder, REOPEN, project};

fn samples() -> Folder {
    let folder = Folder::new();
    let read = |name: &str| fs::read(project("tests/samples").join(name)).unwrap();
    for name in ["rulesets/caravan.yaml", "scavenge.rhai", "characters-0.2.0.csv"] {
        folder.write(name, read(name));
    }
    folder.write("game", read("game-0.2.0.houserule"));
    folder
}

fn characters() -> Json {
    let sheet = |grit: i64, changes: Json| {
        let mut sheet = json!({
            "grit": grit, "life": 10 + grit, "pace": 30 + grit, "motto": "", "pack": [],
            "ledger": {}, "guards": null, "friends": [], "find": "", "dazed": false,
        });
        sheet.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        sheet
    };
    json!({
        "ann": sheet(4, json!({
            "life": 13, "motto": "=1+1", "pack": ["rope", 2, [true]], "ledger": { "salt": 3 },
            "friends": ["mule2", "Sum"], "find": "gold",
        })),
        "mule1": sheet(2, json!({ "motto": "007", "guards": "ann" })),
        "mule2": sheet(2, json!({ "pace": 2, "dazed": true })),
        "Sir Éowyn": sheet(-1, json!({})),
        "Sum": sheet(1, json!({})),
    })
}

/// Plays some lines, checks what both files hold, and gives everyone's sheets.
#[track_caller]
fn assert_whole(flags: &[&str], first: &[&str]) -> Json {
    let mut answers =
        samples().play(flags, &[first, &["group", "show \"Sir Éowyn\"", "show"]].concat());
    let [groups, knight, shown] = &mut answers[first.len()..] else { panic!() };
    assert_eq!(shown["characters"], characters());
    assert_eq!(shown["decks"]["loot"], json!({ "left": 9, "drawn": { "gold": 1 } }));
    assert_eq!(knight["kept_aside"], json!({ "age": 31, "notes": "Tall, \"loud\"" }));
    assert_eq!(
        groups["groups"],
        json!({ "mule": ["mule1", "mule2"], "scouts": ["ann", "Sir Éowyn"] })
    );
    shown.take()
}

#[test]
fn a_spreadsheet_of_0_2_0_loads_whole() {
    assert_whole(&["-r", "caravan"], &["load characters-0.2.0.csv"]);
}

#[test]
fn a_game_of_0_2_0_opens_whole() {
    let shown = assert_whole(REOPEN, &[]);
    assert_eq!([&shown["round"], &shown["game"]["water"]], [1, 3]);
    assert_eq!(shown["turn"], "ann");
    assert_eq!(shown["order"][1]["rounds_left"], json!({ "dazed": 2 }));
}

#[test]
fn a_game_of_0_2_0_keeps_its_history_and_its_dice() {
    assert_whole(REOPEN, &["undo 16", "redo 16"]);
    let answers = samples().play(REOPEN, &["log", "replay", "roll 3d1000"]);
    assert_eq!(answers[0]["log"][16]["undone"], true);
    assert_eq!(answers[0]["notes"], json!([{ "after": 12, "text": "The well is dry." }]));
    assert_eq!((&answers[1]["commands"], &answers[1]["difference"]), (&json!(16), &Json::Null));
    assert_eq!(answers[2]["rolls"][0]["faces"], json!([287, 164, 787]));
}
