//! Names, quotes, comments, options and `dice=` in a typed line.

use serde_json::{Value as Json, json};

use crate::harness::{Answer, TestGame, house_rule};

fn total(line: &str) -> Json {
    TestGame::tower().run(line)["rolls"][0]["total"].take()
}

fn echoing(options: &str) -> TestGame {
    let folder = house_rule(&format!("skills:\n  echo: {{ script: e.rhai, options: {options} }}"));
    folder.write("e.rhai", "fn main(actor, opts) { #{ opts: opts } }");
    TestGame::open(folder, "house.yaml")
}

#[test]
fn names_match_in_any_case_and_with_dashes() {
    assert_eq!(total("ANN Climb Surface=VERY-ROUGH WET DICE=3,4"), 7 + 2 + 2 - 2);
    assert_eq!(total("Ann ARM-wrestle Throw VS Bob dice=3"), 3);
    assert_eq!(total("ROLL 2D6 dice=3,4"), 7);
}

#[test]
fn an_unknown_name_suggests_the_nearest() {
    for (line, suggestion) in [
        ("anne climb", "`ann`"),
        ("ann clibm", "`climb`"),
        ("ann climb surfce=rough", "`surface`"),
        ("ann climb surface=smoth", "`smooth`"),
        ("ann arm_wrestle thrw vs bob", "throw`"),
        ("ann arm_wrestle vs bobb", "`bob`"),
        ("set ann.lyfe 3", "`life`"),
        ("undoo", "`undo`"),
        ("help clim", "`climb`"),
    ] {
        TestGame::tower().fails(line, suggestion);
    }
}

#[test]
fn vs_is_the_target_option() {
    let played = |line| TestGame::tower().run(line);
    let short = played("ann arm_wrestle vs bob dice=3,4,1,2");
    assert_eq!(short["rolls"].each("who"), json!(["ann", "bob"]));
    assert_eq!(played("ann arm_wrestle target=bob dice=3,4,1,2"), short);
}

#[test]
fn a_number_option_takes_either_sign() {
    assert_eq!(total("bob climb mod=+3 dice=3,4"), 10);
    assert_eq!(total("bob climb mod=-3 dice=3,4"), 4);
}

#[test]
fn every_declared_option_is_in_opts() {
    let mut table =
        echoing("{ far: { modifier: 1 }, load: { type: number }, gait: { default: walk } }");
    let opts = table.run("ann echo")["results"]["opts"].take();
    assert_eq!(opts, json!({ "far": false, "load": null, "gait": "walk" }));
}

#[test]
fn an_option_must_be_given_once_and_within_its_bounds() {
    let mut table = echoing("{ feet: { required: true, min: 1, max: 9 } }");
    assert_eq!(table.run("ann echo feet=9")["results"]["opts"]["feet"], 9);
    for line in ["", "feet", "feet=0", "feet=10", "feet=far", "feet=1 feet=2"] {
        table.fails(&format!("ann echo {line}"), "feet");
    }
}

#[test]
fn a_top_level_option_goes_to_every_skill() {
    let mut table = TestGame::house("options: { aided: { modifier: +3 } }");
    assert_eq!(table.run("bob climb aided dice=3,4")["rolls"][0]["total"], 10);
}

#[test]
fn a_hash_starts_a_comment() {
    assert_eq!(total("bob climb dice=3,4 # wet; ann fly"), 7);
}

#[test]
fn a_hash_in_quotes_or_opening_a_map_is_not_a_comment() {
    let mut table = TestGame::tower();
    table.run("set ann.motto \"No. #1; always\"");
    assert_eq!(table.field("ann.motto"), "No. #1; always");
    assert_eq!(table.eval("#{ a: 1 } # a map"), json!({ "a": 1 }));
}

#[test]
fn keywords_in_brackets_and_quotes_do_not_split_a_line() {
    let odds = TestGame::tower().run("odds eval { let a = \"x; then until\"; a.len() }");
    assert_eq!(odds.chance("result", 13), 1.0);
}

#[test]
fn quotes_hold_a_name_with_spaces_and_an_apostrophe_is_a_letter() {
    let mut table = TestGame::tower();
    table.run("add \"Sir Éowyn\" might=2; add O'Hara");
    table.run("\"sir éowyn\" arm_wrestle throw vs o'hara dice=4");
    assert_eq!(table.field("O'Hara.life"), 6);
    assert_eq!(table.field("\"Sir Éowyn\".life"), 12);
}

#[test]
fn semicolons_join_steps_that_each_take_their_own_dice() {
    let mut table = TestGame::tower();
    let played = table.run("ann climb dice=6,6; ann climb dice=5,5");
    assert_eq!(played["rolls"].each("faces"), json!([[6, 6], [5, 5]]));
    assert_eq!(table.field("ann.height"), 20);
}

#[test]
fn given_faces_are_used_in_the_order_rolled() {
    assert_eq!(TestGame::tower().eval("[roll(\"d4\"), roll(\"d20\")] dice=2,17"), json!([2, 17]));
}

#[test]
fn too_few_too_many_and_impossible_faces_are_errors_that_change_nothing() {
    let mut table = TestGame::tower();
    for faces in ["6", "6,6,6", "6,7", "6,0", "six", ""] {
        assert_eq!(table.answer(&format!("ann climb dice={faces}"))["ok"], false, "{faces}");
    }
    assert_eq!(table.field("ann.height"), 0);
}

#[test]
fn faces_given_to_a_line_that_rolls_nothing_are_an_error() {
    assert_eq!(TestGame::tower().answer("eval 1 dice=3")["ok"], false);
}

#[test]
fn dice_ask_needs_someone_to_ask() {
    TestGame::tower().fails("ann climb dice=ask", "dice=3,4");
}
