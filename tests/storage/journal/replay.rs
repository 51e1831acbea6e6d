//! `replay`, under today's rules and under others.

use std::fs;

use crate::harness::{Answer, Folder, PLAY, REOPEN, RULES, SAVED, SCRIPT, brawl};

const LINES: &[&str] = &["roll 2d6", "add cy life=4", "ann act", "round", "cy act"];

fn with_house_rule() -> Folder {
    let folder = brawl();
    folder.write("hard.yaml", "name: Hard\nextends: rules\nsettings: { damage: 5 }\n");
    folder
}

#[test]
fn unchanged_rules_replay_with_no_difference() {
    let folder = brawl();
    folder.play(SAVED, LINES);
    let replayed = folder.last(REOPEN, &["replay"]);
    assert_eq!(replayed["commands"], 5);
    assert!(replayed["difference"].is_null(), "{replayed}");
}

#[test]
fn a_changed_script_shows_the_first_command_that_differs() {
    let folder = brawl();
    let then = folder.play(SAVED, LINES)[2]["results"]["result"].as_i64().unwrap();
    folder.write("act.rhai", SCRIPT.replace(r#""d1000""#, r#""d1000+1""#));
    let difference = folder.last(REOPEN, &["replay"])["difference"].take();
    assert_eq!(difference["number"], 3);
    assert_eq!(difference["line"], "ann act");
    assert_eq!(difference["then"]["results"]["result"], then);
    assert_eq!(difference["now"]["results"]["result"], then + 1);
}

#[test]
fn another_ruleset_differs_where_only_a_field_does() {
    let replayed = with_house_rule().last(PLAY, &[LINES, &["replay hard.yaml"]].concat());
    let difference = &replayed["difference"];
    assert_eq!(difference["number"], 3);
    assert_eq!(difference["then"]["changes"][0]["to"], 9);
    assert_eq!(difference["now"]["changes"][0]["to"], 5);
}

#[test]
fn a_replay_changes_nothing() {
    let (folder, after) = (with_house_rule(), &["show", "log", "ruleset", "ann act"][..]);
    let with = folder.play(PLAY, &[LINES, &["replay", "replay hard.yaml"], after].concat());
    let without = folder.play(PLAY, &[LINES, after].concat());
    assert_eq!(with[LINES.len() + 2..], without[LINES.len()..]);
}

#[test]
fn a_command_that_now_fails_is_the_difference() {
    let folder = brawl();
    folder.play(SAVED, LINES);
    folder.write("act.rhai", r#"fn main(actor, opts) { refuse("Not any more."); }"#);
    let difference = folder.last(REOPEN, &["replay"])["difference"].take();
    assert_eq!(difference["now"]["error"]["message"], "Not any more.");
}

#[test]
fn undone_commands_are_left_out() {
    let lines = ["ann act", "undo", "roll d1000", "bob act", "undo", "replay hard.yaml"];
    let replayed = with_house_rule().last(PLAY, &lines);
    assert_eq!(replayed["commands"], 1);
    assert!(replayed["difference"].is_null(), "{replayed}");
}

#[test]
fn faces_from_real_dice_are_used_again() {
    let folder = brawl();
    folder.pipe(SAVED, "ann act dice=ask\n777\nann act dice=5\nann act\n").ok();
    let answers = folder.play(REOPEN, &["log", "replay"]);
    assert_eq!(answers[0]["log"][0]["results"]["result"], 777);
    assert!(answers[1]["difference"].is_null(), "{}", answers[1]);
}

#[test]
fn a_swap_is_followed_unless_a_ruleset_is_named() {
    let lines = ["ann act", "ruleset hard.yaml", "ann act", "replay", "replay rules.yaml"];
    let answers = with_house_rule().play(PLAY, &lines);
    assert!(answers[3]["difference"].is_null(), "{}", answers[3]);
    assert_eq!(answers[4]["difference"]["number"], 3);
}

#[test]
fn a_characters_file_need_not_still_exist() {
    let folder = brawl();
    folder.write("party.yaml", "cy: { life: 2 }\n");
    folder.play(SAVED, &["load party.yaml", "cy act"]);
    fs::remove_file(folder.path("party.yaml")).unwrap();
    assert!(folder.last(REOPEN, &["replay"])["difference"].is_null());
}

#[test]
fn a_field_added_since_is_no_difference() {
    let folder = brawl();
    folder.play(SAVED, LINES);
    folder.write("rules.yaml", RULES.replace("life: 10,", "life: 10, luck: { initial: life },"));
    let replayed = folder.last(REOPEN, &["bob act", "replay"]);
    assert!(replayed["difference"].is_null(), "{replayed}");
}

#[test]
fn an_unknown_ruleset_is_an_error() {
    brawl().json(PLAY, &["replay nonesuch"])[0].error_with("no ruleset `nonesuch`");
}
