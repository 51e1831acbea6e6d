//! Stacks in saved games.

use std::fs;

use serde_json::json;

use super::*;
use crate::harness::{Answer, REOPEN, project};

fn saved(folder: Folder, names: &str) -> TestGame {
    game(folder, names, Saving::File("game".into()))
}

#[test]
fn three_packs_switch_off_one_at_a_time_across_resumes() {
    let mut game = saved(three_packs(Folder::in_memory()), "alice bob cleo.zip");
    for rule in ["luck", "momentum", "grit"] {
        game.run("lynn reflexes");
        game.run(&format!("ruleset -{rule}"));
        game = saved(game.close(), "");
    }
    assert!(on(&mut game).is_empty());
    game.run("ruleset +grit +luck +momentum");
    assert_eq!(on(&mut game), ["luck", "momentum", "grit"]);
    assert_eq!(game.eval("[lynn.luck, lynn.momentum, lynn.grit]"), json!([1, 2, 3]));
    assert_eq!(game.run("replay")["difference"], Json::Null);
    game.run("undo 8");
    assert_eq!(
        saved(game.close(), "").eval("[lynn.luck, lynn.momentum, lynn.grit]"),
        json!([0, 0, 0])
    );
}

#[test]
fn a_game_keeps_format_2_until_it_has_a_stack() {
    let folder = three_packs(Folder::new());
    folder.play(&["--game", "game", "-r", "liberi-gothica", "-r", "alice"], &["set lynn.luck 4"]);
    let before = folder.read("game");
    assert!(before.starts_with("houserule game 2\n"));
    folder.json(REOPEN, &["ruleset +nothing"])[0].error_with("no house rule");
    assert_eq!(folder.read("game"), before);
    folder.play(REOPEN, &["ruleset +bob", "set lynn.momentum 3"]);
    assert!(folder.read("game").starts_with("houserule game 3\n"));
    assert_eq!(folder.last(REOPEN, &["log"])["log"][0]["line"], "set lynn.luck 4");
    assert_eq!(folder.last(REOPEN, &["eval lynn.luck + lynn.momentum"])["results"]["result"], 7);
}

#[test]
fn naming_the_rules_in_play_again_is_no_swap() {
    let mut game = saved(sayers(&[]), "a b c");
    game.run("ruleset -b");
    let mut game = saved(game.close(), "tower a c");
    assert_eq!(game.run("log")["log"].each("line"), json!(["ruleset -b"]));
    let mut game = saved(game.close(), "c b");
    assert_eq!(game.run("log")["log"][1]["line"], "ruleset c.yaml b.yaml");
    assert_eq!(said(&mut game), json!(["c", "b"]));
}

#[test]
fn a_stack_is_found_after_its_whole_folder_has_moved() {
    let old = three_packs(Folder::new());
    let flags = ["--game", "game", "-r", "alice", "-r", "bob", "-r", "cleo.zip"];
    old.play(&flags, &["lynn reflexes", "ruleset -momentum", "lynn reflexes"]);
    let new = three_packs(Folder::new());
    new.write("game", old.read("game"));
    drop(old);
    let lines = [
        "replay",
        "undo 2",
        "redo 2",
        "ruleset +momentum",
        "eval [lynn.luck, lynn.momentum, lynn.grit]",
    ];
    assert_eq!(new.last(REOPEN, &lines)["results"]["result"], json!([2, 1, 2]));
}

#[test]
fn naming_the_one_file_that_has_moved_keeps_the_rest() {
    let folder = three_packs(Folder::new());
    folder.play(&["--game", "game", "-r", "alice", "-r", "bob"], &["lynn reflexes"]);
    fs::rename(folder.path("bob"), folder.path("robert")).unwrap();
    folder.json(REOPEN, &["show"])[0].error_with("momentum.yaml has moved");
    folder.play(&["--game", "game", "-r", "robert"], &["lynn reflexes"]);
    let answers = folder.play(REOPEN, &["log", "eval lynn.luck + lynn.momentum"]);
    assert_eq!(answers[0]["log"].each("line"), json!(["lynn reflexes", "lynn reflexes"]));
    assert_eq!(answers[1]["results"]["result"], 4);
}

#[test]
fn a_rule_that_is_off_is_not_missed() {
    let mut game = saved(sayers(&[]), "a b");
    game.run("ruleset -a");
    let text = game.folder.read("a.yaml");
    game.folder.files.remove("a.yaml").unwrap();
    let mut game = saved(game.close(), "");
    assert_eq!(on(&mut game), ["b"]);
    game.fails("ruleset +a", "no file a.yaml");
    game.folder.write("a.yaml", text);
    game.run("ruleset +a");
    assert_eq!(said(&mut game), json!(["a", "b"]));
}

#[test]
fn a_rule_in_a_folder_of_a_pack_keeps_that_pack() {
    let [(_, yaml), (_, script)] = sayer("deep");
    let yaml = format!("extends: ../tower.yaml\n{}", yaml.replace("deep.rhai", "../deep.rhai"));
    let folder = table(&[
        ("extra/deep.yaml", &yaml),
        ("deep.rhai", &script),
        ("all", "extends: [extra/deep.yaml]"),
    ]);
    let mut game = saved(folder, "all");
    game.run("ruleset -all");
    assert_eq!(said(&mut saved(game.close(), "")), json!(["deep"]));
}

#[test]
fn the_sample_of_format_3_opens_whole() {
    let folder = Folder::new();
    let read = |name: &str| fs::read(project("tests/samples").join(name)).unwrap();
    for name in
        ["rulesets/caravan.yaml", "rulesets/thirsty.yaml", "rulesets/lucky.yaml", "scavenge.rhai"]
    {
        folder.write(name, read(name));
    }
    folder.write("game", read("format-3.houserule"));
    let lines = [
        "ruleset",
        "replay",
        "ruleset +thirsty",
        "eval [ann.thirst, ann.luck]",
        "undo 5",
        "ruleset",
    ];
    let answers = folder.play(REOPEN, &lines);
    assert_eq!(answers[0]["house_rules"].each("name"), json!(["thirsty", "lucky"]));
    assert_eq!(answers[0]["house_rules"].each("on"), json!([false, true]));
    assert_eq!(answers[1]["difference"], Json::Null);
    assert_eq!(answers[3]["results"]["result"], json!([4, 9]));
    assert_eq!(answers[5]["current"], "thirsty");
}
