//! Files that earlier releases wrote, which every later one must open.

use std::fs;

use serde_json::{Value as Json, json};

use crate::harness::{Folder, REOPEN, project};

const GAME: &str = "format-1.houserule";

/// A copy of the samples, with the saved game as `game`.
fn samples() -> Folder {
    let folder = Folder::new();
    let read = |name: &str| fs::read(project("tests/samples").join(name)).unwrap();
    let rules = ["rulesets/tavern.yaml", "rulesets/tavern-rowdy.yaml", "gamble.rhai"];
    for name in rules.into_iter().chain(["characters-1.yaml"]) {
        folder.write(name, read(name));
    }
    folder.write("game", read(GAME));
    folder
}

/// The characters at the end of the game, under the rowdy rules.
fn characters() -> Json {
    json!({
        "ann": {
            "coins": 8, "drunk": false, "motto": "Say \"when\"\n",
            "purse": [-1, true, "ring", null, [2]], "tab": { "ale": 2, "character": "bob" },
            "rival": null, "friends": ["bob"], "luck": 5, "bruises": 0, "grudge": null,
        },
        "bob": {
            "coins": 6, "drunk": false, "motto": "", "purse": [], "tab": {},
            "rival": "Sir Éowyn", "friends": [], "luck": 4, "bruises": 2, "grudge": "ann",
        },
        "Sir Éowyn": {
            "coins": 30, "drunk": true, "motto": "", "purse": [], "tab": {},
            "rival": null, "friends": [], "luck": 15, "bruises": 0, "grudge": null,
        },
    })
}

#[test]
fn the_sample_game_has_every_kind_of_record_edit_and_value() {
    let text = samples().read("game");
    let keys = "start do undo redo adjust results ruleset faces decisions \
        join leave field round character map nothing";
    for key in keys.split(' ') {
        assert!(text.contains(&format!("\"{key}\"")), "{key}");
    }
}

#[test]
fn a_game_in_format_1_opens_whole_and_is_not_rewritten() {
    let folder = samples();
    let before = folder.read("game");
    let answers = folder.play(REOPEN, &["show", "ruleset", "log"]);
    assert_eq!(answers[0]["characters"], characters());
    assert_eq!(answers[0]["game"], json!({ "pot": 7 }));
    assert_eq!(answers[1]["current"], "tavern-rowdy");
    let log = answers[2]["log"].as_array().unwrap();
    assert_eq!(log.len(), 15);
    assert_eq!(log[0]["results"], json!({ "stake": 1, "total": 7 }));
    assert_eq!([&log[13]["undone"], &log[14]["undone"]], [false, true]);
    assert_eq!(folder.read("game"), before);
}

#[test]
fn a_game_in_format_1_keeps_its_place_in_the_dice() {
    let folder = samples();
    let fresh = folder.last(&["--seed", "18446744073709551557"], &["roll 6d6", "roll 3d1000"]);
    let resumed = folder.last(REOPEN, &["roll 3d1000"]);
    assert_eq!(resumed["rolls"], fresh["rolls"]);
    assert_eq!(resumed["rolls"][0]["faces"], json!([897, 587, 620]));
}

#[test]
fn a_game_in_format_1_replays_with_its_faces_and_decisions() {
    let replayed = samples().last(REOPEN, &["replay"]);
    assert_eq!(replayed["commands"], 14);
    assert!(replayed["difference"].is_null(), "{replayed}");
}

#[test]
fn a_game_in_format_1_undoes_to_its_start_and_redoes_to_its_end() {
    let folder = samples();
    let start = folder.last(REOPEN, &[&["undo"; 14][..], &["show"]].concat());
    assert_eq!(start["characters"].as_object().unwrap().len(), 2);
    assert_eq!([&start["characters"]["ann"]["coins"], &start["game"]["pot"]], [12, 0]);
    let end = folder.last(REOPEN, &[&["redo"; 15][..], &["show"]].concat());
    assert_eq!(end["characters"], characters());
    assert_eq!(end["round"], 1);
}

#[test]
fn a_characters_file_in_version_1_loads_whole() {
    for ruleset in ["tavern", "tavern-rowdy"] {
        let lines = ["load characters-1.yaml", "ruleset tavern-rowdy", "show"];
        let shown = samples().last(&["-r", ruleset], &lines);
        assert_eq!(shown["characters"], characters());
        assert_eq!(shown["game"], json!({ "pot": 7 }));
    }
}
