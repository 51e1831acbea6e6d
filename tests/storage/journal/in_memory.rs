//! Games whose files are in memory, which behave as those on the disk do.

use houserule::{Files, Game, Options, Saving, Style, Value};

use crate::harness::{Answer, Folder, TestGame, assert_has};

fn open(files: &Files, ruleset: Option<&str>, saving: Saving) -> Game {
    let (files, ruleset) = (files.clone(), ruleset.map(str::to_owned));
    Game::open(Options { files, ruleset, saving, seed: 3, ..Options::default() }).unwrap().0
}

#[test]
fn a_game_is_made_played_edited_saved_and_resumed_with_no_disk() {
    let files = Files::in_memory();
    open(&files, None, Saving::Off).run("new unseen-pack --copy liberi-gothica").unwrap();
    let rules = "unseen-pack/rulesets/liberi-gothica.yaml";
    let mut game = open(&files, Some(rules), Saving::NewIn("unseen-games".into()));
    let run = game.run("lynn run dice=3,3,4,5,1,2").unwrap();
    assert_eq!(run.result("feet"), Some(&Value::Number(50)));

    let script = "unseen-pack/scripts/liberi-gothica/run.rhai";
    files.write(script, "fn main(actor, opts) { actor.life -= 3; #{ feet: 1 } }").unwrap();
    assert_has(&game.reload().unwrap().text(Style::Plain), &["reloaded run.rhai"]);
    assert_eq!(game.run("lynn run").unwrap().result("feet"), Some(&Value::Number(1)));
    let before = ["show", "log"].map(|line| game.run(line).unwrap().json());
    drop(game);

    let mut resumed = open(&files, None, Saving::LatestIn("unseen-games".into()));
    assert_eq!(["show", "log"].map(|line| resumed.run(line).unwrap().json()), before);
    assert_eq!(files.list("."), ["./unseen-games", "./unseen-pack"].map(std::path::PathBuf::from));
    assert!(["unseen-pack", "unseen-games"].iter().all(|name| !std::fs::exists(name).unwrap()));
}

#[test]
fn every_generated_file_comes_back_as_data_and_is_written() {
    let mut table = TestGame::tower();
    for (line, name, start) in [
        ("save party.yaml", "party.yaml", "# Edit freely"),
        ("odds 2d6 --chart odds.svg", "odds.svg", "<!--"),
        ("book rules.html", "rules.html", "<!DOCTYPE"),
        ("new pack", "pack/scripts/leap.rhai", "//"),
    ] {
        let reply = table.game.run(line).unwrap();
        let file = reply.files().iter().find(|file| file.path().to_str() == Some(name)).unwrap();
        assert!(file.contents().starts_with(start.as_bytes()), "{line}");
        assert_eq!(table.folder.read(name).as_bytes(), file.contents());
    }
}

#[test]
fn a_game_in_memory_cannot_reach_the_disk() {
    let (disk, mut table) = (Folder::new().tower(), TestGame::tower());
    for command in ["load", "ruleset", "lint", "compare"] {
        table.fails(&format!("{command} \"{}\"", disk.path("tower.yaml").display()), "no file");
    }
    table.run(&format!("save \"{}\"", disk.path("party.yaml").display()));
    assert!(!disk.path("party.yaml").exists());
}

#[test]
fn memory_and_the_disk_give_the_same_answers() {
    let transcripts = [Folder::new(), Folder::in_memory()].map(|folder| {
        let folder = folder.house_rule("");
        folder.write("mine.svg", "<svg/>").write("pack/scripts/leap.rhai", "");
        let root = folder.path("").display().to_string();
        let mut table = TestGame::saved(folder, Some("house.yaml")).0;
        let mut answers = Vec::new();
        for (command, name) in [
            ("save", "party.yaml"),
            ("save", "party.yaml"),
            ("load", "party.yaml"),
            ("load", "praty.yaml"),
            ("load", "pack"),
            ("save", "tower.yaml"),
            ("save", "pack"),
            ("odds 2d6 --chart", "mine.svg"),
            ("new", "pack"),
            ("ruleset", "pack/../tower.yaml"),
        ] {
            let answer = table.answer(&table.with_file(command, name)).to_string();
            answers.push(if root.is_empty() { answer } else { answer.replace(&root, "") });
        }
        answers
    });
    assert_eq!(transcripts[0], transcripts[1]);
}

#[test]
fn a_saved_game_in_memory_is_guarded_as_one_on_the_disk_is() {
    let mut table = TestGame::saved(Folder::in_memory().tower(), Some("tower.yaml")).0;
    table.run("roll d6");
    let (files, saving) = (table.folder.files.clone(), Saving::File("game".into()));
    let second = Game::open(Options { files, saving, ..Options::default() });
    assert_has(second.err().unwrap().first().message(), &["in use"]);

    table.folder.write("game", "someone else's");
    table.answer("roll d6").error_with("another program has changed it");
    table.folder.files.remove("game").unwrap();
    table.run("roll d8");
    let mut reopened = TestGame::saved(table.close(), None).0;
    assert_eq!(reopened.run("log")["log"].each("line"), serde_json::json!(["roll d6", "roll d8"]));
}
