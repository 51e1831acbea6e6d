//! A game in format 1 that has values kept aside, and goes on in today's format.

use std::fs;

use serde_json::{Value as Json, json};

use crate::harness::{Folder, REOPEN, project};

fn sample(game: &str) -> Folder {
    let (folder, samples) = (Folder::new(), project("tests/samples"));
    for name in [
        "rulesets/tavern.yaml",
        "rulesets/tavern-rowdy.yaml",
        "rulesets/tavern-odd.yaml",
        "gamble.rhai",
    ] {
        folder.write(name, fs::read(samples.join(name)).unwrap());
    }
    folder.write("game", fs::read(samples.join(game)).unwrap());
    folder
}

fn values(sheet: &Json) -> Json {
    json!([
        sheet["fields"]["coins"],
        sheet["fields"]["motto"],
        sheet["fields"]["luck"],
        sheet["kept_aside"]
    ])
}

const WITH_ASIDE: [&str; 2] = ["format-1-aside.houserule", "format-2.houserule"];

#[test]
fn values_that_were_kept_aside_are_all_there_and_come_back() {
    for game in WITH_ASIDE {
        let answers = sample(game)
            .play(REOPEN, &["show ann", "show bob", "ruleset tavern", "show ann", "show bob"]);
        assert_eq!(
            values(&answers[0]),
            json!([12, 3, 24, { "motto (text)": "Onward", "luck (initial)": 4 }])
        );
        assert_eq!(values(&answers[1]), json!([10, 0, 9, { "luck (initial)": 5 }]));
        assert_eq!(values(&answers[3]), json!([12, "Onward", 4, { "motto (number)": 3 }]));
        assert_eq!(values(&answers[4]), json!([10, "", 9, {}]));
    }
}

#[test]
fn the_first_command_moves_a_game_to_todays_format_with_its_whole_history() {
    for (game, luck) in [("format-1.houserule", 5), ("format-1-aside.houserule", 6)] {
        let folder = sample(game);
        let before = folder.play(REOPEN, &["show", "replay"]);
        folder.play(REOPEN, &["undo", "redo"]);
        assert!(folder.read("game").starts_with("houserule game 2\n"));
        assert_eq!(folder.play(REOPEN, &["show", "replay"]), before);
        assert!(before[1]["difference"].is_null(), "{}", before[1]);
        let commands = before[1]["commands"].as_u64().unwrap() as usize;
        let start = folder.last(REOPEN, &[vec!["undo"; commands], vec!["show ann"]].concat());
        assert_eq!(values(&start), json!([12, "", luck, {}]));
    }
}

#[test]
fn a_game_in_format_1_with_a_torn_record_is_recovered() {
    let folder = sample("format-1-aside.houserule");
    let text = folder.read("game");
    folder.write("game", &text[..text.len() - 9]);
    assert!(folder.pipe(REOPEN, "log\n").stderr.contains("recovered"));
    assert_eq!(folder.last(REOPEN, &["show bob"])["fields"]["luck"], 20);
}

#[test]
fn the_sample_in_format_2_has_every_kind_of_edit_and_origin() {
    let text = sample("format-2.houserule").read("game");
    let words = "rules round meet character value sample play play_over_initial unset initial steps undo redo adjust";
    words.split(' ').for_each(|word| assert!(text.contains(&format!("\"{word}\"")), "{word}"));
}

/// A game in format 1, made of these records, with `a.yaml` and `b.yaml` holding these keys.
fn written(records: &[Json], a: &str, b: &str) -> Folder {
    let (folder, mut checksum) = (Folder::new(), 0);
    let mut text = "houserule game 1\n".to_owned();
    for record in records {
        let json = record.to_string();
        let mut hasher = crc32fast::Hasher::new_with_initial(checksum);
        hasher.update(json.as_bytes());
        checksum = hasher.finalize();
        text += &format!("{checksum:08x} {json}\n");
    }
    for (name, keys) in [("a", a), ("b", b)] {
        let rules = format!("name: R\nskills: {{ act: ../act.rhai }}\n{keys}\n");
        folder.write(&format!("rulesets/{name}.yaml"), rules);
    }
    folder.write("game", text).write("act.rhai", "fn main(actor, opts) { 1 }");
    folder
}

fn start(values: Json) -> Json {
    json!({ "start": { "seed": "1", "ruleset": "/gone/a.yaml", "edits": [{ "join": ["ann", values] }] } })
}

fn command(line: &str, edit: Json) -> Json {
    json!({ "do": { "line": line, "dice": [0, 0], "edits": [edit] } })
}

fn swap(from: &str, to: &str) -> Json {
    let rulesets = [from, to].map(|name| format!("/gone/{name}.yaml"));
    json!({ "do": { "line": format!("ruleset {to}"), "dice": [0, 0], "ruleset": rulesets } })
}

#[test]
fn an_added_characters_initial_value_gives_way_to_a_later_formula() {
    let added =
        [start(json!({ "x": 2 })), command("add dee", json!({ "join": ["dee", { "x": 2 }] }))];
    let set = command("set dee.x 3", json!({ "field": ["dee", "x", 2, 3] }));
    let put_aside = json!({ "adjust": [
        { "field": ["dee", "x", 3, null] }, { "field": ["dee", "x (initial)", null, 3] },
    ] });
    for (records, aside) in [(added.to_vec(), 2), ([&added[..], &[set, put_aside]].concat(), 3)] {
        let folder = written(&records, "stats: { x: { derived: 5 } }\ncharacters: [ann]", "");
        let sheet = folder.last(REOPEN, &["show dee"]);
        assert_eq!([&sheet["fields"]["x"], &sheet["kept_aside"]["x (initial)"]], [5, aside]);
    }
}

#[test]
fn a_character_who_took_a_removed_samples_name_gets_none_of_its_values() {
    let records = [
        start(json!({ "x": 5 })),
        command("remove ann", json!({ "leave": ["ann", { "x": 5 }] })),
        command("add ann", json!({ "join": ["ann", {}] })),
    ];
    let folder = written(&records, "stats: { x: 0 }\ncharacters: { ann: { x: 5 } }", "");
    assert_eq!(folder.last(REOPEN, &["show ann"])["fields"]["x"], 0);
}

#[test]
fn undoing_an_old_swap_brings_in_nobody() {
    let records = [start(json!({})), swap("a", "b"), swap("b", "a")];
    let folder = written(&records, "characters: [ann]", "characters: [ann, cy]");
    let characters = folder.last(REOPEN, &["undo", "show"])["characters"].take();
    assert_eq!(characters, json!({ "ann": {} }));
}

#[test]
fn edits_to_the_samples_reach_an_old_game_that_was_closed() {
    let records = [start(json!({ "x": 1, "y": 1 })), swap("a", "b"), json!("undo")];
    let rules = "stats: { x: 0, y: 0 }\ncharacters: { ann: { y: 2 }, cy: {} }";
    let characters = written(&records, rules, "").last(REOPEN, &["show"])["characters"].take();
    assert_eq!(characters, json!({ "ann": { "x": 0, "y": 2 }, "cy": { "x": 0, "y": 0 } }));
}
