//! Saved games that were cut short, changed, or never were games.

use std::fs;

use houserule::{Game, Notice, Options, Problems, Saving, Style};

use crate::harness::{Answer, Folder, REOPEN, RULES, SAVED, brawl};

const LAST_LINE: &str = "set bob.note Éowyn";

/// A pack, and the text of a game of three commands.
fn played() -> (Folder, String) {
    let folder = brawl();
    folder.play(SAVED, &["ann act", "round", LAST_LINE]);
    let text = folder.read("game");
    (folder, text)
}

fn open(folder: &Folder, name: &str, bytes: &[u8]) -> Result<(Game, Vec<Notice>), Problems> {
    Game::open(Options {
        ruleset: Some(folder.path("rules.yaml").display().to_string()),
        seed: 1,
        saving: Saving::File(folder.write(name, bytes).path(name)),
        ..Options::default()
    })
}

fn tells_of_recovery(notices: &[Notice]) -> bool {
    notices.iter().any(|notice| notice.text(Style::Plain).contains("recovered"))
}

#[track_caller]
fn assert_refused(folder: &Folder, bytes: impl AsRef<[u8]>, words: &str) {
    folder.write("game", &bytes);
    folder.json(REOPEN, &["ann act"])[0].error_with(words);
    assert_eq!(fs::read(folder.path("game")).unwrap(), bytes.as_ref());
}

#[test]
fn a_last_record_torn_at_any_length_is_dropped_with_a_message() {
    let (folder, text) = played();
    let start = text.trim_end().rfind('\n').unwrap() + 1;
    for length in start + 1..text.len() - 1 {
        let name = format!("torn-{length}");
        let (mut game, notices) = open(&folder, &name, &text.as_bytes()[..length]).unwrap();
        assert!(tells_of_recovery(&notices), "at {length}: {notices:?}");
        game.run(LAST_LINE).unwrap();
        drop(game);
        assert_eq!(folder.read(&name), text, "at {length}");
    }
}

#[test]
fn a_first_record_torn_at_any_length_starts_the_game_again() {
    let (folder, text) = played();
    let opening: String = text.split_inclusive('\n').take(2).collect();
    for length in [0].into_iter().chain("houserule game 1".len()..opening.len()) {
        let name = format!("torn-{length}");
        drop(open(&folder, &name, &text.as_bytes()[..length]).unwrap());
        assert_eq!(folder.read(&name), opening, "at {length}");
    }
}

#[test]
fn a_record_that_lacks_only_its_newline_is_kept() {
    let (folder, text) = played();
    folder.write("game", text.trim_end());
    folder.play(REOPEN, &["ann act"]);
    assert_eq!(folder.last(REOPEN, &["log"])["log"][2]["line"], LAST_LINE);
}

#[test]
fn recovery_is_told_once_even_in_a_pipe() {
    let (folder, text) = played();
    folder.write("game", &text.as_bytes()[..text.len() - 5]);
    assert!(folder.pipe(REOPEN, "log\n").stderr.contains("recovered game"));
    assert_eq!(folder.pipe(REOPEN, "log\n").stderr, "");
}

#[test]
fn zeros_left_by_a_power_cut_are_a_torn_record() {
    let (folder, text) = played();
    let (_, notices) = open(&folder, "cut", &[text.as_bytes(), &[0; 300]].concat()).unwrap();
    assert!(tells_of_recovery(&notices));
    assert_eq!(folder.read("cut"), text);
}

#[test]
fn a_game_wiped_after_its_heading_is_not_restarted_in_silence() {
    let folder = brawl();
    folder.write("game", [&b"houserule game 1\n"[..], &[0; 4000]].concat());
    assert!(folder.pipe(SAVED, "log\n").stderr.contains("game is damaged at line 2"));
}

#[test]
fn any_one_changed_byte_is_refused_and_left_as_it_is() {
    let (folder, text) = played();
    for position in 0..text.len() {
        let (name, mut bytes) = (format!("changed-{position}"), text.clone().into_bytes());
        bytes[position] ^= 1;
        let problems = open(&folder, &name, &bytes).err().expect(&name);
        assert!(problems.first().message().contains("damaged"), "{problems:?}");
        assert_eq!(fs::read(folder.path(&name)).unwrap(), bytes);
    }
}

#[test]
fn a_lost_repeated_or_moved_line_is_damage_at_that_line() {
    let (folder, text) = played();
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    let arranged = |order: &[usize]| order.iter().map(|index| lines[*index]).collect::<String>();
    assert_refused(&folder, arranged(&[0, 1, 3, 4]), "damaged at line 3");
    assert_refused(&folder, arranged(&[0, 1, 2, 2, 3, 4]), "damaged at line 4");
    assert_refused(&folder, arranged(&[0, 1, 2, 4, 3]), "damaged at line 4");
}

#[test]
fn the_lines_before_the_damage_open_as_the_game_stood_then() {
    let (folder, text) = played();
    folder.write("game", text.split_inclusive('\n').take(3).collect::<String>());
    let shown = folder.last(REOPEN, &["show"]);
    assert_eq!(shown["characters"]["ann"]["life"], 9);
    assert!(shown["round"].is_null());
}

#[test]
fn a_record_with_a_right_checksum_and_no_sense_is_damage() {
    let (folder, text) = played();
    let previous = u32::from_str_radix(&text.lines().last().unwrap()[..8], 16).unwrap();
    let start = r#"{"start":{"seed":"1","edits":[]}}"#;
    for json in [r#""redo""#, r#"{"dance":[]}"#, start, &"[".repeat(100_000)] {
        let mut hasher = crc32fast::Hasher::new_with_initial(previous);
        hasher.update(json.as_bytes());
        let extended = format!("{text}{:08x} {json}\n", hasher.finalize());
        assert_refused(&folder, extended, "damaged at line 6");
    }
}

#[test]
fn a_game_from_a_newer_version_is_refused_and_left_as_it_is() {
    let (folder, text) = played();
    assert_refused(&folder, text.replacen("game 2", "game 4", 1), "newer version");
}

#[test]
fn a_file_that_is_no_game_is_refused_and_left_as_it_is() {
    let folder = brawl();
    for bytes in [RULES.as_bytes(), b"house", b"\n", b"\x89PNG\r\n\x1a\n", &[0; 5000]] {
        assert_refused(&folder, bytes, "not a saved game");
    }
}

#[test]
fn a_game_that_gained_crlf_and_a_blank_line_plays_on() {
    let (folder, text) = played();
    folder.write("game", text.replace('\n', "\r\n") + "\r\n");
    folder.play(REOPEN, &["ann act"]);
    assert_eq!(folder.last(REOPEN, &["show ann"])["fields"]["life"], 8);
}
