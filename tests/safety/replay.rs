//! `replay`, under today's rules and under others.

use std::fs;

use super::pack::{PLAY, REOPEN, RULES, SAVED, SCRIPT, assert_error, last, pack, play};
use crate::support::Folder;

const LINES: &[&str] = &["roll 2d6", "add cy life=4", "ann act", "round", "cy act"];

fn with_house_rule() -> Folder {
    let folder = pack();
    folder.write("hard.yaml", "name: Hard\nextends: rules\nsettings: { damage: 5 }\n");
    folder
}

#[test]
fn unchanged_rules_replay_with_no_difference() {
    let folder = pack();
    play(&folder, SAVED, LINES);
    let replayed = last(&folder, REOPEN, &["replay"]);
    assert_eq!(replayed["commands"], 5);
    assert!(replayed["difference"].is_null(), "{replayed}");
}

#[test]
fn a_changed_script_shows_the_first_command_that_differs() {
    let folder = pack();
    let then = play(&folder, SAVED, LINES)[2]["results"]["result"].as_i64().unwrap();
    folder.write("act.rhai", SCRIPT.replace(r#""d1000""#, r#""d1000+1""#));
    let difference = last(&folder, REOPEN, &["replay"])["difference"].take();
    assert_eq!(difference["number"], 3);
    assert_eq!(difference["line"], "ann act");
    assert_eq!(difference["then"]["results"]["result"], then);
    assert_eq!(difference["now"]["results"]["result"], then + 1);
}

#[test]
fn another_ruleset_differs_where_only_a_field_does() {
    let replayed = last(&with_house_rule(), PLAY, &[LINES, &["replay hard.yaml"]].concat());
    let difference = &replayed["difference"];
    assert_eq!(difference["number"], 3);
    assert_eq!(difference["then"]["changes"][0]["to"], 9);
    assert_eq!(difference["now"]["changes"][0]["to"], 5);
}

#[test]
fn a_replay_changes_nothing() {
    let (folder, after) = (with_house_rule(), &["show", "log", "ruleset", "ann act"][..]);
    let with = play(&folder, PLAY, &[LINES, &["replay", "replay hard.yaml"], after].concat());
    let without = play(&folder, PLAY, &[LINES, after].concat());
    assert_eq!(with[LINES.len() + 2..], without[LINES.len()..]);
}

#[test]
fn a_command_that_now_fails_is_the_difference() {
    let folder = pack();
    play(&folder, SAVED, LINES);
    folder.write("act.rhai", r#"fn main(actor, opts) { refuse("Not any more."); }"#);
    let difference = last(&folder, REOPEN, &["replay"])["difference"].take();
    assert_eq!(difference["now"]["error"]["message"], "Not any more.");
}

#[test]
fn undone_commands_are_left_out() {
    let lines = ["ann act", "undo", "roll d1000", "bob act", "undo", "replay hard.yaml"];
    let replayed = last(&with_house_rule(), PLAY, &lines);
    assert_eq!(replayed["commands"], 1);
    assert!(replayed["difference"].is_null(), "{replayed}");
}

#[test]
fn faces_from_real_dice_are_used_again() {
    let folder = pack();
    folder.pipe(SAVED, "ann act dice=ask\n777\nann act dice=5\nann act\n").ok();
    let answers = play(&folder, REOPEN, &["log", "replay"]);
    assert_eq!(answers[0]["log"][0]["results"]["result"], 777);
    assert!(answers[1]["difference"].is_null(), "{}", answers[1]);
}

#[test]
fn a_swap_is_followed_unless_a_ruleset_is_named() {
    let lines = ["ann act", "ruleset hard.yaml", "ann act", "replay", "replay rules.yaml"];
    let answers = play(&with_house_rule(), PLAY, &lines);
    assert!(answers[3]["difference"].is_null(), "{}", answers[3]);
    assert_eq!(answers[4]["difference"]["number"], 3);
}

#[test]
fn a_characters_file_need_not_still_exist() {
    let folder = pack();
    folder.write("party.yaml", "cy: { life: 2 }\n");
    play(&folder, SAVED, &["load party.yaml", "cy act"]);
    fs::remove_file(folder.path("party.yaml")).unwrap();
    assert!(last(&folder, REOPEN, &["replay"])["difference"].is_null());
}

#[test]
fn a_field_added_since_is_no_difference() {
    let folder = pack();
    play(&folder, SAVED, LINES);
    folder.write("rules.yaml", RULES.replace("life: 10,", "life: 10, luck: { initial: life },"));
    let replayed = last(&folder, REOPEN, &["bob act", "replay"]);
    assert!(replayed["difference"].is_null(), "{replayed}");
}

#[test]
fn an_unknown_ruleset_is_an_error() {
    assert_error(&pack().json(PLAY, &["replay nonesuch"])[0], "no ruleset `nonesuch`");
}
