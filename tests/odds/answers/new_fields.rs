//! Comparing rules where only one side has a field.

use super::row;
use crate::harness::{Folder, TestGame, assert_close, assert_has, assert_lacks, number};

const BASE: &str = "name: Base
settings: { target: 4 }
skills: { dash: { script: dash.rhai } }
characters: { ann: {} }
";
const DASH: &str = r#"fn main(actor, opts) { #{ success: roll("d6") >= setting("target") } }"#;
const WITH_MOMENTUM: &str = r#"fn main(actor, opts) {
    let die = roll("d6");
    if die > 4 { actor.momentum += die - 4; }
    #{ success: die >= setting("target") }
}"#;

/// A house rule that adds momentum, and has this target.
fn rules(target: i64) -> Folder {
    let folder = Folder::in_memory();
    folder.write("base.yaml", BASE);
    folder.write("dash.rhai", DASH);
    folder.write("momentum.rhai", WITH_MOMENTUM);
    let house = format!(
        "extends: base.yaml
settings: {{ target: {target} }}
stats: {{ momentum: 0 }}
skills: {{ dash: {{ script: momentum.rhai }} }}
"
    );
    folder.write("house.yaml", &house);
    folder
}

fn largest_change(target: i64) -> serde_json::Value {
    TestGame::open(rules(target), "base.yaml").run("compare house.yaml")["changes"][0].take()
}

#[test]
fn the_book_gives_a_new_field_a_figure_only_where_it_exists() {
    let mut game = TestGame::open(rules(4), "house.yaml");
    game.run("book book.html");
    let book = game.folder.read("book.html");
    // It gains 1 on a 5, and 2 on a 6.
    assert_has(&book, &["momentum, on average", ">–<", ">0.5<"]);
    assert_lacks(&book, &["none<", "100.0%"]);
}

#[test]
fn a_new_field_moves_only_as_often_as_it_changes() {
    let change = largest_change(4);
    assert_eq!(change["field"], "ann.momentum");
    assert_close(number(&change["distance"]), 2.0 / 6.0);
}

#[test]
fn a_new_field_does_not_hide_a_change_in_success() {
    let change = largest_change(5);
    assert_eq!(change["field"], "success");
    assert_close(number(&change["distance"]), 1.0 / 6.0);
}

#[test]
fn a_comparison_leaves_blank_the_side_that_lacks_a_field() {
    let shown = TestGame::open(rules(4), "base.yaml").text("compare house.yaml ann dash");
    assert_eq!(row(&shown, "2 "), ["2", "16.67%"]);
    assert_has(&shown, &["only in house: ann.momentum"]);
    assert_lacks(&shown, &["none", "if any"]);
}
