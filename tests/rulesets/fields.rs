//! Initial and derived stats, penalties, shared state and references.

use serde_json::json;

use crate::harness::{TestGame, assert_has, house_rule};

#[test]
fn an_initial_formula_is_used_once_and_a_derived_one_on_each_read() {
    assert_eq!(TestGame::tower().eval("ann.might = 4; [ann.life, ann.speed]"), json!([11, 50]));
}

#[test]
fn unset_uses_an_initial_formula_once_more() {
    let mut table = TestGame::tower();
    table.run("set ann.might 4; unset ann.life; set ann.might 0");
    assert_eq!(table.field("ann.life"), 14);
}

#[test]
fn a_formula_may_use_fields_declared_after_it() {
    let mut table =
        TestGame::house("stats: { a: { initial: b + 1 }, b: { derived: c * 2 }, c: 3 }");
    assert_eq!(table.field("ann.a"), 7);
}

#[test]
fn a_formula_cannot_roll_or_write() {
    for (formula, words) in
        [("roll(\"d6\")", "cannot roll"), ("{ actor.life = 1; 1 }", "cannot change")]
    {
        let folder = house_rule(&format!("stats: {{ a: {{ derived: '{formula}' }} }}"));
        assert_has(&folder.under("house.yaml", "show ann").failed(), &[words]);
    }
}

#[test]
fn a_read_includes_penalties_while_the_condition_holds() {
    let rhai = "ann.prone = true; let down = ann.speed; ann.prone = false; [down, ann.speed]";
    assert_eq!(TestGame::tower().eval(rhai), json!([25, 35]));
}

#[test]
fn set_gives_the_value_before_penalties() {
    let mut table = TestGame::tower();
    table.run("set ann.prone true; set ann.speed 50");
    assert_eq!(table.field("ann.speed"), 40);
}

#[test]
fn penalties_add_up_and_reach_derived_fields() {
    let mut table =
        TestGame::house("conditions: { weak: { penalties: { might: -1, speed: -2 } } }");
    table.run("set ann.weak true; set ann.prone true");
    assert_eq!(table.field("ann.speed"), 30 - 2 - 10);
}

#[test]
fn an_initial_value_never_bakes_in_a_penalty_of_its_own() {
    let mut table = TestGame::house("conditions: { ill: { penalties: { life: -4 } } }");
    table.run("add cat ill=true");
    assert_eq!(table.eval("let ill = cat.life; cat.ill = false; [ill, cat.life]"), json!([6, 10]));
}

#[test]
fn a_condition_can_be_derived_with_a_formula_for_its_penalty_and_an_exception() {
    let mut table = TestGame::house(
        "conditions:
          limping: { derived: life < 5, penalties: { speed: -3 * might }, unless: prone }",
    );
    assert_eq!(table.eval("ann.life = 4; [ann.limping, ann.speed]"), json!([true, 32]));
    assert_eq!(table.eval("ann.prone = true; ann.speed"), 25);
}

#[test]
fn a_field_keeps_its_kind() {
    let mut table = TestGame::tower();
    for write in ["life = \"3\"", "life = ()", "prone = 1", "motto = bob", "rival = \"bob\""] {
        table.fails(&format!("eval ann.{write}"), "cannot be set");
    }
}

#[test]
fn each_character_has_a_list_of_their_own() {
    let mut table = TestGame::house("stats: { bag: [rope] }");
    table.eval("ann.bag.push(\"lamp\")");
    assert_eq!(table.eval("[ann.bag, bob.bag]"), json!([["rope", "lamp"], ["rope"]]));
}

#[test]
fn shared_state_is_read_and_written_as_game() {
    let mut table = TestGame::tower();
    table.run("set game.alarm 2");
    let changes = table.run("eval game.alarm += 1")["changes"].take();
    assert_eq!(changes, json!([{ "who": "game", "field": "alarm", "from": 2, "to": 3 }]));
    table.fails("eval ann.alarm", "alarm");
}

#[test]
fn a_reference_is_a_handle_on_the_character() {
    let mut table = TestGame::tower();
    table.run("set ann.rival bob");
    assert_eq!(table.eval("ann.rival.life -= 3; bob.life"), 7);
}

#[test]
fn remove_leaves_no_reference_behind_even_for_a_namesake() {
    let mut table = TestGame::house(
        "stats: { allies: { type: characters } }\nshared: { leader: { type: character } }",
    );
    table.eval("ann.rival = bob; ann.allies = [ann, bob]; game.leader = bob");
    table.run("remove bob; add bob");
    let rhai = "[ann.rival, ann.allies.map(|who| who.name), game.leader]";
    assert_eq!(table.eval(rhai), json!([null, ["ann"], null]));
}

#[test]
fn a_plain_list_cannot_hide_a_reference() {
    TestGame::house("stats: { bag: [] }").fails("eval ann.bag = [[bob]]", "cannot be set");
}

#[test]
fn an_initial_value_keeps_no_penalty() {
    let mut table = TestGame::house("stats: { vigour: { initial: speed } }");
    table.run("add cat prone=true");
    assert_eq!(table.field("cat.vigour"), 30);
}
