//! Rounds, and what actions cost during them.

use serde_json::json;

use crate::harness::TestGame;

#[test]
fn nothing_is_counted_outside_rounds() {
    let mut table = TestGame::tower();
    table.run("ann climb; ann climb; ann climb");
    assert_eq!(table.field("ann.actions"), 2);
}

#[test]
fn only_the_actor_pays_for_an_action() {
    let mut table = TestGame::tower();
    table.run("round; ann arm_wrestle vs bob");
    assert_eq!(table.eval("[ann.actions, bob.actions]"), json!([1, 2]));
}

#[test]
fn overspending_is_refused_until_the_next_round() {
    let mut table = TestGame::tower();
    table.run("round; ann climb");
    assert_eq!(table.fails("ann arm_wrestle throw vs bob", "actions")["refused"], true);
    table.run("round; ann arm_wrestle throw vs bob");
    assert_eq!(table.field("ann.actions"), 0);
}

#[test]
fn a_refused_action_costs_nothing() {
    let mut table = TestGame::tower();
    table.run("round; set bob.prone true");
    table.fails("ann arm_wrestle throw vs bob", "already down");
    assert_eq!(table.field("ann.actions"), 2);
}

#[test]
fn rounds_count_from_one_until_they_end() {
    let mut table = TestGame::tower();
    let mut after = |line| {
        table.run(line);
        table.eval("round()")
    };
    assert_eq!(["show", "round", "round", "round end", "round"].map(&mut after), [0, 1, 2, 0, 1]);
}

#[test]
fn ending_rounds_lifts_the_limit() {
    let mut table = TestGame::tower();
    table.run("round; ann climb; ann climb; round end; ann climb");
    assert_eq!(table.field("ann.actions"), 2);
    table.fails("round end", "no round");
}

#[test]
fn a_cost_can_name_another_per_round_amount() {
    let mut table =
        TestGame::house("per_round: { dodges: 1 }\nskills: { climb: { cost: { dodges: 1 } } }");
    table.run("round; ann climb");
    assert_eq!(table.eval("[ann.actions, ann.dodges]"), json!([2, 0]));
    table.fails("ann climb", "dodges");
}

#[test]
fn a_condition_can_take_away_actions() {
    let mut table = TestGame::house("conditions: { dazed: { penalties: { actions: -1 } } }");
    table.run("set ann.dazed true; round; ann climb");
    table.fails("ann climb", "actions");
    table.run("set ann.dazed false");
    assert_eq!(table.field("ann.actions"), 1);
}

#[test]
fn performing_a_skill_from_a_script_is_free() {
    let mut table = TestGame::tower();
    table.run("round");
    assert_eq!(table.eval("ann.perform(\"climb\"); ann.actions"), 2);
}
