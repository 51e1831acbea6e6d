//! Kills, rival processes and failed writes.

use std::io::{BufRead, BufReader, Write};

use crate::harness::{Answer, Folder, REOPEN, SAVED, brawl};

fn noise(folder: &Folder) -> usize {
    folder.last(REOPEN, &["show"])["game"]["noise"].as_u64().unwrap() as usize
}

#[test]
fn a_kill_loses_no_answered_command() {
    let folder = brawl();
    let mut saved = 0;
    for least in [1, 2, 3, 5, 8, 13, 21, 34] {
        let answered = folder.kill_while_repeating(SAVED, "ann act", least);
        assert!(answered >= least);
        let gained = noise(&folder) - saved;
        // The kill may fall between saving a command and answering it.
        assert!((answered..=answered + 1).contains(&gained), "{answered} answered, {gained} kept");
        saved += gained;
    }
    assert!(folder.last(REOPEN, &["replay"])["difference"].is_null());
}

#[test]
fn a_second_process_is_refused_until_the_first_has_gone() {
    let folder = brawl();
    let mut first = folder.start(SAVED);
    let mut output = BufReader::new(first.stdout.take().unwrap());
    let mut act = || {
        writeln!(first.stdin.as_mut().unwrap(), "ann act").unwrap();
        output.read_line(&mut String::new()).unwrap();
    };
    act();
    folder.json(REOPEN, &["ann act"])[0].error_with("in use by another houserule");
    act();
    first.wait().unwrap();
    assert_eq!(noise(&folder), 2);
}

#[test]
fn a_game_file_that_cannot_be_made_is_an_error_before_any_command() {
    let folder = brawl();
    folder.write("folder/file", "");
    for path in ["folder", "missing/game"] {
        folder.json(&["--game", path], &["roll d6"])[0].error_with("cannot save the game in");
    }
}

#[cfg(unix)]
mod full_disk {
    use std::fs;
    use std::process::Command;

    use serde_json::Value as Json;

    use crate::harness::{Answer, Folder, PLAY, REOPEN, SAVED, brawl};

    /// Runs lines while no file may grow past 2 KiB, or 4 KiB in a shell with larger blocks.
    fn cramped(folder: &Folder, flags: &[&str], lines: &[&str]) -> Vec<Json> {
        folder.write("input", lines.join("\n") + "\n");
        let output = Command::new("sh")
            .args(["-c", r#"trap '' XFSZ; ulimit -f 4; exec "$@" < input"#, "sh"])
            .args([env!("CARGO_BIN_EXE_houserule"), "--json"])
            .args(flags)
            .current_dir(folder.path(""))
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(1), "{output:?}");
        let answers = String::from_utf8(output.stdout).unwrap();
        answers.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    const TOO_BIG: &str = r#"eval roll("d6"); ann.life = 0; ann.note.pad(9000, "x");"#;

    #[test]
    fn a_command_that_cannot_be_saved_takes_no_effect() {
        let folder = brawl();
        let answers = cramped(&folder, SAVED, &["ann act", TOO_BIG, "bob act", "show", "log"]);
        answers[1].error_with("cannot save the game in game");

        let unhindered = folder.play(PLAY, &["ann act", "bob act", "show", "log"]);
        assert_eq!(answers[2..], unhindered[1..]);
        assert_eq!(folder.run(&["--game", "game", "show"]).stderr, "", "nothing is left torn");
        assert_eq!(folder.play(REOPEN, &["show", "log"]), unhindered[2..]);
    }

    #[test]
    fn an_undo_that_cannot_be_saved_takes_no_effect() {
        let folder = brawl();
        let before = folder.last(SAVED, &[TOO_BIG, "show"]);
        let answers = cramped(&folder, REOPEN, &["undo", "show"]);
        answers[0].error_with("cannot save the game in game");
        assert_eq!(answers[1], before);
        assert_eq!(folder.last(REOPEN, &["show"]), before);
    }

    #[test]
    fn a_failed_save_keeps_the_old_characters_file_and_leaves_no_other() {
        let folder = brawl();
        folder.play(PLAY, &["save party.yaml"]);
        let files = || fs::read_dir(folder.write("input", "").path("")).unwrap().count();
        let before = (folder.read("party.yaml"), files());
        let answers = cramped(&folder, PLAY, &[TOO_BIG, "save party.yaml"]);
        answers[1].error_with("cannot write party.yaml");
        assert_eq!((folder.read("party.yaml"), files()), before);
    }
}
