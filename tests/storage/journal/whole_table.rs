//! The faults of a saved game again, with turns, groups, timers, notes and a deck in it.

use std::fs;

use houserule::{Files, Game, Options, Saving};
use serde_json::{Value as Json, json};

use crate::harness::{Folder, REOPEN, project};

const RULES: &str = "rulesets/watch.yaml";
const SAMPLE: &str = "format-2-table.houserule";
/// The lines that made the sample.
const EVENING: [&str; 9] = [
    "add thug x3 like guard",
    "group party ann,thug3",
    "turn",
    "# the bell rings",
    "thug search",
    "give party dazed 2",
    "turn; turn",
    "remove thug1",
    "round",
];

fn sample(name: &str) -> Vec<u8> {
    fs::read(project("tests/samples").join(name)).unwrap()
}

fn open(saved: &[u8]) -> Option<Game> {
    let files = Files::in_memory();
    for (name, contents) in
        [(RULES, sample(RULES)), ("search.rhai", sample("search.rhai")), ("game", saved.to_vec())]
    {
        files.write(name, contents).unwrap();
    }
    let (ruleset, saving) = (Some(RULES.to_owned()), Saving::File("game".into()));
    Game::open(Options { ruleset, seed: 1, saving, files, ..Options::default() })
        .ok()
        .map(|(game, _)| game)
}

fn ask(game: &mut Game, line: &str) -> Json {
    serde_json::from_str(&game.run(line).unwrap().json()).unwrap()
}

fn standing(game: &mut Game) -> [Json; 2] {
    ["show", "log"].map(|line| ask(game, line))
}

#[test]
fn the_sample_opens_whole_and_replays() {
    let mut game = open(&sample(SAMPLE)).unwrap();
    let [show, log] = standing(&mut game);
    assert_eq!(
        ask(&mut game, "group")["groups"],
        json!({ "party": ["ann", "thug3"], "thug": ["thug2", "thug3"] })
    );
    assert_eq!((&show["round"], &show["decks"]["loot"]["left"]), (&json!(2), &json!(7)));
    assert_eq!(ask(&mut game, "show ann")["rounds_left"], json!({ "dazed": 1 }));
    assert_eq!(log["notes"], json!([{ "after": 3, "text": "the bell rings" }]));
    assert_eq!(ask(&mut game, "replay")["difference"], Json::Null);
    ask(&mut game, "undo 8");
    assert_eq!(ask(&mut game, "show"), ask(&mut open(b"").unwrap(), "show"));
}

#[test]
fn cut_at_any_byte_it_opens_as_it_stood_after_some_command() {
    let mut game = open(b"").unwrap();
    let mut moments = vec![standing(&mut game)];
    for line in EVENING {
        game.run(line).unwrap();
        moments.push(standing(&mut game));
    }
    let saved = sample(SAMPLE);
    for length in (20..saved.len()).step_by(7).chain([saved.len()]) {
        // A record that lacks only its newline is whole.
        let lines =
            saved[..saved.len().min(length + 1)].iter().filter(|byte| **byte == b'\n').count();
        assert_eq!(
            standing(&mut open(&saved[..length]).unwrap()),
            moments[lines.saturating_sub(2)],
            "at {length}"
        );
    }
}

#[test]
fn any_changed_byte_is_refused() {
    let saved = sample(SAMPLE);
    for position in (0..saved.len() - 1).step_by(11) {
        let mut damaged = saved.clone();
        damaged[position] ^= 4;
        assert!(open(&damaged).is_none(), "at {position}");
    }
}

#[test]
fn a_kill_leaves_the_turn_the_timers_and_the_deck_in_step() {
    const LINE: &str = "turn; give all dazed 3; thug search";
    let folder = Folder::new();
    folder.write(RULES, sample(RULES)).write("search.rhai", sample("search.rhai"));
    folder.play(&["-r", RULES, "--seed", "1", "--game", "game"], &EVENING[..1]);
    for least in [1, 3, 8, 21] {
        folder.kill_while_repeating(REOPEN, LINE, least);
    }
    let kept = folder.last(REOPEN, &["log"])["log"].as_array().unwrap().len() - 1;
    assert!(kept >= 33);
    let mut unbroken = open(b"").unwrap();
    [EVENING[0]]
        .into_iter()
        .chain([LINE].repeat(kept))
        .for_each(|line| drop(ask(&mut unbroken, line)));
    assert_eq!(folder.last(REOPEN, &["show"]), ask(&mut unbroken, "show"));
}
