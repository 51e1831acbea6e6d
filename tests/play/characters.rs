//! `add`, `remove`, `set`, `unset`, `show`, `load` and `save`.

use serde_json::json;

use crate::harness::TestGame;

#[test]
fn a_new_character_has_the_given_fields_and_defaults_for_the_rest() {
    let mut table = TestGame::tower();
    table.run("add cat might=3 climb=2 prone=yes");
    for (field, value) in [("might", 3), ("climb", 2), ("arm_wrestle", 0), ("life", 13)] {
        assert_eq!(table.field(&format!("cat.{field}")), value);
    }
    assert_eq!(table.field("cat.speed"), 30 + 15 - 10);
}

#[test]
fn a_name_that_would_clash_is_rejected() {
    for name in ["Then", "d6", "2d6", "game", "vs", "until", "ANN"] {
        assert_eq!(TestGame::tower().answer(&format!("add {name}"))["ok"], false, "{name}");
    }
}

#[test]
fn an_add_with_a_bad_field_adds_nobody() {
    let mut table = TestGame::tower();
    table.fails("add cat might=1 mite=3", "might");
    table.fails("add cat might=lots", "number");
    table.fails("show cat", "cat");
}

#[test]
fn a_removed_character_is_gone() {
    let mut table = TestGame::tower();
    table.run("remove bob");
    table.fails("bob climb", "bob");
    assert_eq!(table.eval("characters().map(|who| who.name)"), json!(["ann"]));
}

#[test]
fn set_overrides_a_formula_until_unset() {
    let mut table = TestGame::tower();
    table.run("set ann.speed 5; set ann.might 4");
    assert_eq!(table.field("ann.speed"), 5);
    table.run("unset ann.speed");
    assert_eq!(table.field("ann.speed"), 50);
}

#[test]
fn unset_gives_a_plain_field_its_default() {
    let mut table = TestGame::tower();
    table.run("unset ann.might");
    assert_eq!(table.field("ann.might"), 0);
}

#[test]
fn set_rejects_a_value_of_the_wrong_kind() {
    for (line, words) in [
        ("ann.life tall", "number"),
        ("ann.prone 7", "true"),
        ("ann.rival nobody_here", "no character"),
    ] {
        TestGame::tower().fails(&format!("set {line}"), words);
    }
}

#[test]
fn show_alone_has_everyone_and_the_shared_state() {
    let all = TestGame::tower().run("show");
    assert_eq!(all["characters"]["ann"]["life"], 11);
    assert_eq!(all["characters"]["bob"]["life"], 10);
    assert_eq!(all["game"], json!({ "alarm": 0 }));
}

#[test]
fn saved_characters_load_into_another_game_as_they_were() {
    let mut table = TestGame::tower();
    table.run("add \"Sir Éowyn\" motto=\"no: #1\" rival=ann prone=true");
    table.run("set ann.rival \"Sir Éowyn\"; set bob.speed 5; set game.alarm 2");
    table.run(&table.with_file("save", "party.yaml"));
    let mut other = TestGame::tower();
    other.folder.write("party.yaml", table.folder.read("party.yaml"));
    other.run(&table.with_file("load", "party.yaml"));
    assert_eq!(other.run("show"), table.run("show"));
}

#[test]
fn saving_keeps_neither_penalties_nor_derived_values() {
    let mut table = TestGame::tower();
    table.run("set ann.prone true");
    table.run(&table.with_file("save", "party.yaml"));
    table.run(&table.with_file("load", "party.yaml"));
    table.run("set ann.prone false; set ann.might 2");
    assert_eq!(table.field("ann.speed"), 40);
}

#[test]
fn load_replaces_namesakes_and_keeps_the_others() {
    let mut table = TestGame::tower();
    table.folder.write("party.yaml", "characters:\n  ann: { might: 5 }\n  cat: {}\n");
    table.run(&table.with_file("load", "party.yaml"));
    assert_eq!(table.eval("[ann.life, ann.climb, bob.life, cat.life]"), json!([15, 0, 10, 10]));
}

#[test]
fn a_file_with_one_bad_character_loads_none() {
    let mut table = TestGame::tower();
    let before = table.run("show");
    table.folder.write("party.yaml", "characters:\n  cat: {}\n  dog: { mite: 5 }\n");
    assert_eq!(table.fails(&table.with_file("load", "party.yaml"), "might")["line"], 3);
    assert_eq!(table.run("show"), before);
}

#[test]
fn loading_an_empty_file_is_an_error() {
    let mut table = TestGame::tower();
    table.folder.write("party.yaml", "");
    table.fails(&table.with_file("load", "party.yaml"), "is empty");
}
