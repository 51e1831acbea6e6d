//! Replies that say what they are about.

use serde_json::json;

use crate::harness::{Answer, TestGame, assert_has, assert_lacks};

const TWO: &str = "ann climb dice=1,1; bob climb dice=6,6";

#[test]
fn each_of_several_steps_shows_its_own_result_after_its_own_roll() {
    let text = TestGame::tower().text(TWO);
    let lines: Vec<&str> = text.lines().map(str::trim).collect();
    assert_eq!(
        [lines[1], lines[3]],
        ["=> failure  (ann climb dice=1,1)", "=> success  (bob climb dice=6,6)"]
    );
}

#[test]
fn the_log_keeps_the_result_of_each_step() {
    let (mut table, _) = TestGame::saved(crate::harness::tower(), Some("tower.yaml"));
    let played = table.run(TWO);
    assert_eq!(played["steps"].each("results"), json!([{ "success": false }, { "success": true }]));
    let (mut table, _) = TestGame::saved(table.close(), None);
    assert_eq!(table.run("log")["log"][0]["steps"], played["steps"]);
    assert_has(
        &table.text("log"),
        &["ann climb dice=1,1  => failure", "bob climb dice=6,6  => success"],
    );
}

#[test]
fn odds_of_several_steps_say_whose_results_they_give() {
    let mut table = TestGame::tower();
    assert_has(
        &table.text("odds ann climb; bob climb"),
        &["success: from the last step that gives results, `bob climb`"],
    );
    assert_eq!(table.run("odds given ann climb then round")["results_of"], "ann climb");
    assert_lacks(&table.text("odds given ann climb then bob climb"), &["last step"]);
}

#[test]
fn a_roll_and_its_odds_say_in_words_what_is_counted() {
    let mut table = TestGame::tower();
    for line in ["roll 3d6>3", "odds 3d6>3"] {
        assert_has(&table.text(line), &["counts dice that show 4 or more"]);
        assert_eq!(table.run(line)["meaning"], json!(["counts dice that show 4 or more"]));
    }
}

#[test]
fn a_hash_that_would_cut_typed_text_short_is_an_error() {
    let mut table = TestGame::tower();
    for line in ["set ann.motto well #3", "roll 6#4d6"] {
        table.fails(line, "would start a comment");
    }
    table.run("set ann.motto \"well #3\" # as they say");
    table.run("ann climb #2 of the day");
    assert_eq!(table.field("ann.motto"), "well #3");
}

#[test]
fn a_typed_fraction_is_told_that_numbers_are_whole() {
    TestGame::tower().fails("set ann.life 1/8", "whole");
}
