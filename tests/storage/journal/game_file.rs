//! An answered command is in the file that was named, and a game's rules never change unannounced.

use std::fs;

use houserule::{Game, Options, Saving};
use serde_json::json;

use crate::harness::{Answer, Folder, PLAY, REOPEN, RULES, SAVED, brawl};

fn open(folder: &Folder) -> Game {
    let ruleset = Some(folder.path("rules.yaml").display().to_string());
    let saving = Saving::File(folder.path("game"));
    let mut game = Game::open(Options { ruleset, saving, ..Options::default() }).unwrap().0;
    game.run("set game.noise 1").unwrap();
    game
}

fn saved_lines(folder: &Folder) -> usize {
    folder.last(REOPEN, &["log"])["log"].as_array().unwrap().len()
}

fn replace(folder: &Folder, text: &str) {
    fs::rename(folder.write("copy", text).path("copy"), folder.path("game")).unwrap();
}

#[test]
fn a_file_that_is_replaced_by_its_copy_is_still_saved_to_and_still_locked() {
    let folder = brawl();
    let mut game = open(&folder);
    replace(&folder, &folder.read("game"));
    game.run("ann act").unwrap();
    folder.json(REOPEN, &["log"])[0].error_with("in use");
    drop(game);
    assert_eq!(saved_lines(&folder), 2);
}

#[test]
fn a_file_that_is_deleted_or_moved_is_written_again_whole() {
    let folder = brawl();
    let mut game = open(&folder);
    fs::rename(folder.path("game"), folder.path("archive")).unwrap();
    let archived = folder.read("archive");
    game.run("ann act").unwrap();
    drop(game);
    assert_eq!((saved_lines(&folder), folder.read("archive")), (2, archived));
}

#[test]
fn a_file_that_holds_anything_else_is_left_alone_until_it_is_moved_away() {
    for by_renaming in [true, false] {
        for other in ["older", "longer", "same length"] {
            let folder = brawl();
            let mut game = open(&folder);
            let older = folder.read("game");
            game.run("set game.noise 2").unwrap();
            let text = match other {
                "older" => older,
                "longer" => folder.read("game") + "more\n",
                _ => folder.read("game").replace("noise 2", "noise 3"),
            };
            if by_renaming {
                replace(&folder, &text)
            } else {
                folder.write("game", &text);
            }
            for line in ["ann act", "undo"] {
                let problems = game.run(line).unwrap_err();
                assert!(problems.first().message().contains("another program has changed it"));
            }
            assert_eq!(folder.read("game"), text);
            fs::remove_file(folder.path("game")).unwrap();
            game.run("ann act").unwrap();
            drop(game);
            assert_eq!(saved_lines(&folder), 3, "{other}");
        }
    }
}

#[test]
fn a_game_whose_rules_have_moved_does_not_take_up_the_built_in_ones() {
    let folder = Folder::new();
    folder.run(&["new", "mine", "--copy", "liberi-gothica"]).ok();
    folder.edit("mine/rulesets/liberi-gothica.yaml", "target: 12", "target: 9");
    folder.play(&["-r", "mine/rulesets/liberi-gothica.yaml", "--game", "game"], &["round"]);
    fs::rename(folder.path("mine"), folder.path("ours")).unwrap();
    let said = folder.pipe(REOPEN, "round\n").failed();
    assert!(said.contains("has moved") && said.contains("`-r FILE`"), "{said}");
    folder.play(&["-r", "ours/rulesets/liberi-gothica.yaml", "--game", "game"], &["round"]);
    let answers =
        folder.play(REOPEN, &["eval setting(\"target\")", "replay", "undo", "undo", "undo"]);
    assert_eq!(
        [&answers[0]["results"]["result"], &answers[1]["difference"]],
        [&json!(9), &json!(null)]
    );
}

#[test]
fn a_game_of_built_in_rules_does_not_take_up_a_file_of_their_name() {
    let folder = Folder::new();
    folder.play(REOPEN, &["round"]);
    folder
        .write("rulesets/liberi-gothica.yaml", "extends: liberi-gothica\nsettings: { target: 9 }");
    assert_eq!(folder.last(REOPEN, &["eval setting(\"target\")"])["results"]["result"], 12);
}

#[test]
fn moved_rules_are_found_here_by_name_only_if_they_are_the_same() {
    let folder = brawl();
    folder.play(SAVED, &["ann act"]);
    fs::create_dir(folder.path("rulesets")).unwrap();
    for name in ["rules.yaml", "act.rhai"] {
        fs::rename(folder.path(name), folder.path("rulesets").join(name)).unwrap();
    }
    folder.write("rulesets/rules.yaml", RULES.replace("damage: 1", "damage: 5"));
    assert!(
        folder
            .pipe(REOPEN, "log\n")
            .failed()
            .contains("is not the same; to play it, add `-r rules`")
    );
    folder.write("rulesets/rules.yaml", RULES);
    assert!(folder.pipe(REOPEN, "log\n").stderr.contains("now playing rulesets/rules.yaml"));
}

#[test]
fn rules_that_were_edited_while_the_game_was_closed_are_announced_once() {
    let folder = brawl();
    folder.play(SAVED, &["ann act"]);
    folder.write("act.rhai", "fn main(actor, opts) { 1 }");
    assert!(folder.pipe(REOPEN, "log\n").stderr.contains("the rules in rules.yaml have changed"));
    assert_eq!(folder.pipe(REOPEN, "log\n").stderr, "");
}

#[test]
#[cfg(unix)]
fn a_game_is_found_by_its_name_in_the_games_folder_and_a_new_one_is_announced() {
    let folder = brawl();
    let started = folder.pipe(&[PLAY, &["--game", "game-2.houserule"]].concat(), "ann act\n");
    assert!(started.stderr.contains("started a new game in game-2.houserule"), "{started:?}");
    assert_eq!(folder.last(&["--game", "game-2"], &["show"])["game"]["noise"], 1);
    folder.write("home/houserule/games/game-2.houserule", folder.read("game-2.houserule"));
    fs::remove_file(folder.path("game-2.houserule")).unwrap();
    for name in ["game-2", "game-2.houserule"] {
        assert_eq!(folder.last(&["--game", name], &["show"])["game"]["noise"], 1);
        assert!(!folder.path(name).exists());
    }
}
