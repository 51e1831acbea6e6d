//! Games that are closed and opened again.

use std::fs;

use houserule::{Game, Options, Saving};
use serde_json::json;

use crate::harness::{Answer, Folder, PLAY, REOPEN, RULES, SAVED, brawl};

const EVENING: &[&str] = &[
    "ann act",
    "add \"Sir Éowyn\" life=3",
    "round",
    "eval bob.bag = [1, \"two\", #{ three: [] }]",
    "roll 4d6kh3",
    "remove ann",
];

#[test]
fn a_game_reopens_with_its_characters_shared_state_and_round() {
    let folder = brawl();
    let before = folder.last(SAVED, &[EVENING, &["show"]].concat());
    let after = folder.last(REOPEN, &["show"]);
    assert_eq!(after, before);
    assert_eq!(after["characters"]["Sir Éowyn"]["life"], 3);
    assert_eq!(after["characters"]["bob"]["bag"], json!([1, "two", { "three": [] }]));
    assert_eq!((&after["game"]["noise"], &after["round"]), (&json!(1), &json!(1)));
}

#[test]
fn the_dice_go_on_from_where_they_stopped() {
    let lines = ["ann act", "roll 3d1000", "undo", "roll d1000", "bob act", "roll 5d6!"];
    let folder = brawl();
    let in_six_sittings = lines.map(|line| folder.last(SAVED, &[line]));
    assert_eq!(folder.play(PLAY, &lines), in_six_sittings);
}

#[test]
fn single_commands_add_to_one_game() {
    let folder = brawl();
    folder.run(&[SAVED, &["ann", "act"]].concat()).ok();
    folder.run(&[REOPEN, &["ann", "act"]].concat()).ok();
    assert_eq!(folder.last(REOPEN, &["show ann"])["fields"]["life"], 8);
}

#[test]
fn a_saved_game_keeps_its_seed_and_says_so() {
    let folder = brawl();
    folder.play(SAVED, &["roll d1000"]);
    let ran = folder.run(&["--game", "game", "--seed", "2", "roll", "d1000"]);
    assert!(ran.stderr.contains("keeps its own seed"), "{ran:?}");
    let expected = folder.last(PLAY, &["roll d1000", "roll d1000", "log"]);
    assert_eq!(folder.last(REOPEN, &["log"]), expected);
}

#[test]
fn the_largest_seed_survives_reopening() {
    let (folder, seed) = (Folder::new(), u64::MAX.to_string());
    folder.play(&["--seed", &seed, "--game", "game"], &["roll d6"]);
    let expected = folder.last(&["--seed", &seed], &["roll d6", "roll 9d1000"]);
    assert_eq!(folder.last(REOPEN, &["roll 9d1000"]), expected);
}

#[test]
fn undo_reaches_back_through_an_earlier_sitting() {
    let folder = brawl();
    let start = folder.play(SAVED, &[&["show"], EVENING].concat()).remove(0);
    folder.play(REOPEN, &["undo"; EVENING.len()]);
    let answers = folder.json(REOPEN, &["show", "undo"]);
    assert_eq!(answers[0], start);
    answers[1].error_with("nothing to undo");
}

#[test]
fn redo_restores_what_an_earlier_sitting_undid() {
    let folder = brawl();
    let end = folder.last(SAVED, &[EVENING, &["show"]].concat());
    folder.play(REOPEN, &["undo", "undo", "undo"]);
    assert_eq!(folder.last(REOPEN, &["redo", "redo", "redo", "show"]), end);
}

#[test]
fn the_log_keeps_results_and_what_was_undone() {
    let folder = brawl();
    folder.play(SAVED, &["ann act dice=17", "roll d6 dice=2", "undo"]);
    assert_eq!(
        folder.last(REOPEN, &["log"])["log"],
        json!([
            { "number": 1, "line": "ann act dice=17", "results": { "result": 17 }, "undone": false },
            { "number": 2, "line": "roll d6 dice=2", "results": { "result": 2 }, "undone": true },
        ])
    );
}

#[test]
fn questions_and_failed_commands_are_not_recorded() {
    let folder = brawl();
    folder.play(SAVED, &["ann act"]);
    let before = folder.read("game");
    folder.json(REOPEN, &["show", "odds ann act", "log", "replay", "ann fly", "ann act dice=1,2"]);
    assert_eq!(folder.read("game"), before);
}

#[test]
fn a_command_appends_one_line_and_rewrites_nothing() {
    let folder = brawl();
    folder.play(SAVED, EVENING);
    let before = folder.read("game");
    folder.play(REOPEN, &["bob act"]);
    assert_eq!(folder.read("game").strip_prefix(&before).unwrap().lines().count(), 1);
}

#[test]
fn a_game_opens_the_same_after_its_scripts_change() {
    let folder = brawl();
    let before = folder.last(SAVED, &["ann act", "ann act", "show"]);
    folder.write("act.rhai", "fn main(actor, opts) { actor.life = 99; }");
    let answers = folder.play(REOPEN, &["show", "undo", "redo", "show", "ann act", "show ann"]);
    assert_eq!([&answers[0], &answers[3]], [&before, &before]);
    assert_eq!(answers[5]["fields"]["life"], 99);
}

#[test]
fn a_field_dropped_between_sittings_comes_back_with_its_value() {
    let folder = brawl();
    folder.play(SAVED, &["set ann.note owed"]);
    folder.write("rules.yaml", RULES.replace(", note: ''", ""));
    assert_eq!(folder.last(REOPEN, &["ann act", "show ann"])["kept_aside"]["note"], "owed");
    folder.write("rules.yaml", RULES);
    assert_eq!(folder.last(REOPEN, &["show ann"])["fields"]["note"], "owed");
}

#[test]
fn a_game_reopens_under_the_ruleset_it_was_swapped_to() {
    let folder = brawl();
    folder.write("hard.yaml", "name: Hard\nextends: rules\nsettings: { damage: 5 }\n");
    folder.play(SAVED, &["ruleset hard.yaml"]);
    assert_eq!(folder.last(REOPEN, &["ruleset"])["current"], "hard");
    folder.play(REOPEN, &["undo"]);
    assert_eq!(folder.last(REOPEN, &["ruleset"])["current"], "rules");
}

#[test]
fn a_game_whose_ruleset_has_gone_opens_with_another() {
    let folder = brawl();
    folder.play(SAVED, &["ann act"]);
    let before = folder.read("game");
    fs::rename(folder.path("rules.yaml"), folder.path("moved.yaml")).unwrap();
    folder.json(REOPEN, &["show"])[0].error_with("the ruleset of game is missing");
    assert_eq!(folder.read("game"), before);
    let sheet = folder.last(&["--game", "game", "-r", "moved.yaml"], &["show ann"]);
    assert_eq!(sheet["fields"]["life"], 9);
}

#[test]
fn a_ruleset_that_fails_to_load_leaves_no_game_file() {
    let folder = Folder::new();
    folder.run(&["--game", "game", "-r", "nonesuch", "show"]).failed();
    assert!(!folder.path("game").exists());
}

#[test]
fn a_pipe_saves_nothing_unless_asked() {
    let folder = brawl();
    folder.play(PLAY, &["ann act"]);
    folder.json(&["--resume"], &["show"])[0].error_with("no game to resume");
}

/// Plays a line as the prompt would, with a new game in the folder `games`.
fn play_new(folder: &Folder, games: &str, line: &str) {
    let options = Options { saving: Saving::NewIn(folder.path(games)), ..Options::default() };
    Game::open(options).unwrap().0.run(line).unwrap();
}

#[test]
fn a_game_in_which_nothing_happened_makes_no_file() {
    let folder = Folder::new();
    play_new(&folder, "games", "show");
    assert!(!folder.path("games").exists());
}

#[test]
#[cfg(unix)]
fn resume_continues_the_game_played_last() {
    use std::time::{Duration, SystemTime};

    let folder = Folder::new();
    for (number, name, hours_ago) in [(1, "first", 2), (2, "second", 1), (3, "third", 3)] {
        play_new(&folder, "made", &format!("add {name}"));
        // A copy is free of any lock that another test's child inherits as it starts.
        let copy = format!("home/houserule/games/game-{number}.houserule");
        folder.write(&copy, folder.read(&format!("made/game-{number}.houserule")));
        let file = fs::File::options().write(true).open(folder.path(&copy)).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(3600 * hours_ago)).unwrap();
    }
    folder.play(&["--resume"], &["add latecomer"]);
    let log = folder.last(&["--resume"], &["log"])["log"].take();
    assert_eq!([&log[0]["line"], &log[1]["line"]], ["add second", "add latecomer"]);
}
