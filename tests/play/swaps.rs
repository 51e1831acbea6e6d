//! `ruleset NAME`.

use serde_json::json;

use crate::harness::{Answer, TestGame, assert_has, house_rule};

fn beside(yaml: &str) -> TestGame {
    TestGame::open(house_rule(yaml), "tower.yaml")
}

#[test]
fn a_swap_changes_the_rules_and_keeps_the_characters() {
    let mut table = beside("settings: { target: 10 }\nstats: { luck: { initial: might + 1 } }");
    table.run("add cat might=2; set cat.life 3");
    table.swap("house.yaml");
    assert_eq!(table.eval("[cat.life, cat.luck, setting(\"target\")]"), json!([3, 3, 10]));
    assert_eq!(table.run("ruleset")["current"], "house");
}

#[test]
fn a_swap_says_which_fields_the_new_rules_do_not_use() {
    let mut table = beside("stats: { motto: null }");
    table.run("set ann.motto Onward");
    assert_eq!(table.swap("house.yaml")["unused"], json!(["motto"]));
    table.fails("eval ann.motto", "motto");
}

#[test]
fn swapping_to_another_game_and_back_loses_nothing() {
    let mut table = TestGame::tower();
    table.run("round; ann arm_wrestle throw vs bob; set ann.rival bob; set game.alarm 2");
    let before = table.run("show");
    table.run("ruleset liberi-gothica");
    table.swap("tower.yaml");
    let after = table.run("show");
    for key in ["/characters/ann", "/characters/bob", "/game", "/round"] {
        assert_eq!(after.pointer(key), before.pointer(key));
    }
}

#[test]
fn a_value_of_another_kind_waits_for_the_rules_that_it_suits() {
    let mut table = beside("stats: { motto: 0 }");
    table.run("set ann.motto Onward");
    table.swap("house.yaml");
    assert_eq!(table.field("ann.motto"), 0);
    table.swap("tower.yaml");
    assert_eq!(table.field("ann.motto"), "Onward");
}

#[test]
fn remove_clears_a_reference_that_is_kept_aside() {
    let mut table = beside("stats: { rival: null }");
    table.run("set ann.rival bob");
    table.swap("house.yaml");
    table.run("remove bob");
    table.swap("tower.yaml");
    assert_eq!(table.field("ann.rival"), json!(null));
}

#[test]
fn a_swap_can_be_undone_and_redone() {
    let mut table = beside("settings: { target: 10 }");
    table.swap("house.yaml");
    table.run("undo");
    assert_eq!(table.run("odds eval setting(\"target\")").mean("result"), 8.0);
    table.run("redo");
    assert_eq!(table.eval("setting(\"target\")"), 10);
}

#[test]
fn a_swap_to_broken_rules_changes_nothing() {
    let mut table = beside("setings: {}");
    table.fails(&table.with_file("ruleset", "house.yaml"), "settings");
    assert_eq!(table.game.ruleset_name(), "tower");
}

#[test]
fn the_list_has_the_rulesets_here_and_those_built_in() {
    let folder = house_rule("");
    folder.write("rulesets/mine.yaml", "name: Mine\nextends: liberi-gothica");
    assert_has(&folder.run(&["ruleset"]).ok(), &["mine", "liberi-gothica  (in play)"]);
}

#[test]
fn writing_to_a_field_of_another_kind_destroys_neither_value() {
    let mut table = beside("stats: { motto: 0 }");
    table.run("set ann.motto Onward");
    table.swap("house.yaml");
    table.run("set ann.motto 7");
    table.run(&table.with_file("save", "party.yaml"));
    table.run("unset ann.motto");
    table.run(&table.with_file("load", "party.yaml"));
    table.swap("tower.yaml");
    assert_eq!(table.field("ann.motto"), "Onward");
    table.swap("house.yaml");
    assert_eq!(table.field("ann.motto"), 7);
}

#[test]
fn an_initial_value_gives_way_to_a_formula_and_returns_after_it() {
    let mut table = beside("stats: { life: { initial: null, derived: 20 + might } }");
    table.run("set ann.life 4");
    table.swap("house.yaml");
    assert_eq!(table.field("ann.life"), 21);
    table.swap("tower.yaml");
    assert_eq!(table.field("ann.life"), 4);
}
