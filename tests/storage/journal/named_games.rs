//! Listing games, naming them, and the recap.

use houserule::{Files, Game, Options, Saving, Style};
use serde_json::{Value as Json, json};

use crate::harness::{Answer, Folder, assert_has};

fn open(files: &Files, saving: Saving) -> Game {
    let options = Options {
        saving,
        games_folder: Some("games".into()),
        files: files.clone(),
        ..Options::default()
    };
    Game::open(options).unwrap().0
}

fn play(files: &Files, lines: &[&str]) -> Json {
    let mut game = open(files, Saving::NewIn("games".into()));
    let answers =
        lines.iter().map(|line| game.run(line).map_or_else(|it| it.json(), |it| it.json()));
    serde_json::from_str(&answers.collect::<Vec<_>>().pop().unwrap()).unwrap()
}

#[test]
fn games_are_listed_latest_first_with_their_ruleset_and_party() {
    let files = Files::in_memory();
    play(&files, &["add brom", "games name The Sunken Keep", "remove guard"]);
    open(&files, Saving::File("here".into())).run("ruleset fate").unwrap();
    files.write("games/torn.houserule", "nonsense").unwrap();
    files.write("notes.txt", "not a game").unwrap();
    let games = play(&files, &["round", "games"])["games"].clone();
    assert_eq!(games.each("name"), json!(["game-1", "torn", "here", "The Sunken Keep"]));
    assert_eq!(games.each("ruleset"), json!(["liberi-gothica", null, "fate", "liberi-gothica"]));
    assert_eq!(games.each("open"), json!([true, false, false, false]));
    assert_eq!((&games[3]["party"], &games[3]["commands"]), (&json!(["brom", "lynn"]), &json!(2)));
}

#[test]
fn a_name_that_is_taken_or_is_no_name_changes_nothing() {
    let files = Files::in_memory();
    play(&files, &["games name keep", "add brom"]);
    let kept = files.read("games/keep.houserule").unwrap();
    play(&files, &["round", "games name keep"]).error_with("already a game called");
    play(&files, &["games name ../keep"]).error_with("cannot be called");
    assert_eq!(files.read("games/keep.houserule").unwrap(), kept);
    assert_eq!(files.list("games").len(), 2);
    let own = open(&files, Saving::File("own".into())).run("games name other").unwrap_err();
    assert_has(own.first().message(), &["a file that you chose"]);
}

#[test]
fn plain_rolls_make_no_file_but_are_kept_once_a_game_begins() {
    let files = Files::in_memory();
    play(&files, &["2d6", "roll d20", "undo"]);
    assert!(files.list("games").is_empty());
    let log = play(&files, &["roll d20", "lynn climb", "log"]);
    let resumed = open(&files, Saving::LatestIn("games".into())).run("log").unwrap().json();
    assert_eq!(serde_json::from_str::<Json>(&resumed).unwrap(), log);
}

#[test]
fn a_named_game_resumes_with_a_recap_and_in_the_same_turn() {
    let files = Files::in_memory();
    play(&files, &["games name keep", "turn", "# the gate is shut", "lynn hurt 3"]);
    let game = open(&files, Saving::LatestIn("games".into()));
    assert_has(
        &game.greeting(Style::Plain),
        &["Last time", "# the gate is shut", "lynn hurt damage=3"],
    );
    assert_eq!(game.prompt(), "round 1, lynn> ");
}

#[test]
fn the_program_opens_a_game_by_the_name_that_it_lists() {
    let folder = Folder::new();
    folder.write("home/houserule/games/game-1.houserule", "");
    folder.run(&["--game", "game-1", "add", "brom"]).ok();
    folder.run(&["--game", "game-1", "games", "name", "The", "Keep"]).ok();
    assert_has(&folder.run(&["games"]).ok(), &["The Keep", "brom, guard, lynn"]);
    assert_has(&folder.run(&["--game", "The Keep", "log"]).ok(), &["add brom"]);
}
