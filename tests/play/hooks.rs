//! When hooks run, in what order, and with what.

use serde_json::{Value as Json, json};

use crate::harness::{Answer, TestGame, assert_close, house_rule, two_dice_reach};

const SCRIPT: &str = r#"
fn each(actor) { say(`each ${actor.name}`); }
fn once() { say("once"); }
fn left(actor) { say(`${actor.name} has ${actor.actions}`); }
fn bleed(actor) { actor.life -= roll("d4"); }
fn acted(actor, event) { say(`${actor.name} ${event.skill} ${event.action}`); }
fn detail(actor, event) { say(`${event.opts.wet} ${event.results.success} ${actor.height}`); }
fn changed(actor, event) { say(`${actor.name} ${event.field} ${event.from} to ${event.to}`); }
fn alarm(actor, event) { game.alarm += 1; }
fn forbid(actor, event) { refuse("Not here."); }
"#;

/// Hooks in order, each as its function and its other keys.
fn table(hooks: &[(&str, &str)]) -> TestGame {
    let lines = hooks.iter().enumerate().map(|(index, (function, keys))| {
        format!("  hook{}: {{ script: hooks.rhai, function: {function}, {keys} }}\n", 9 - index)
    });
    let folder = house_rule(&format!("hooks:\n{}", lines.collect::<String>()));
    folder.write("hooks.rhai", SCRIPT);
    TestGame::open(folder, "house.yaml")
}

fn said(table: &mut TestGame, line: &str) -> Json {
    table.run(line)["said"].take()
}

#[test]
fn round_hooks_run_as_listed_for_each_character_or_once() {
    let mut table = table(&[("once", "when: round"), ("each", "when: round")]);
    table.run("add abe");
    assert_eq!(said(&mut table, "round"), json!(["once", "each abe", "each ann", "each bob"]));
}

#[test]
fn a_round_ends_then_refills_then_begins() {
    let mut table = table(&[("left", "when: round"), ("left", "when: round_end")]);
    assert_eq!(said(&mut table, "remove bob; round; ann climb"), json!(["ann has 2"]));
    assert_eq!(said(&mut table, "round"), json!(["ann has 1", "ann has 2"]));
    assert_eq!(said(&mut table, "ann climb; round end"), json!(["ann has 1"]));
}

#[test]
fn round_takes_dice_for_its_hooks() {
    let mut table = table(&[("bleed", "when: round")]);
    table.run("round dice=4,1");
    assert_eq!(table.eval("[ann.life, bob.life]"), json!([7, 9]));
}

#[test]
fn an_action_hook_runs_afterwards_with_the_options_and_results() {
    let mut table = table(&[("detail", "when: action, skill: climb")]);
    assert_eq!(said(&mut table, "ann climb wet dice=6,6"), json!(["true true 10"]));
    assert_eq!(said(&mut table, "ann arm_wrestle vs bob"), json!([]));
}

#[test]
fn an_action_hook_can_wait_for_a_result() {
    let mut table = table(&[("acted", "when: action, result: damage")]);
    let line = "ann arm_wrestle vs bob; ann arm_wrestle throw vs bob";
    assert_eq!(said(&mut table, line), json!(["ann arm_wrestle throw"]));
}

#[test]
fn an_action_that_a_script_performs_sets_off_hooks() {
    let mut table = table(&[("acted", "when: action")]);
    assert_eq!(said(&mut table, "eval bob.perform(\"climb\")"), json!(["bob climb main"]));
}

#[test]
fn a_change_counts_once_from_before_the_action_to_after() {
    let mut table = table(&[("changed", "when: change, field: life")]);
    let line = "eval bob.life -= 1; bob.life -= 2; ann.life -= 1; ann.life += 1; say(\"done\")";
    assert_eq!(said(&mut table, line), json!(["done", "bob life 10 to 7"]));
}

#[test]
fn a_change_hook_sees_a_derived_field_move() {
    let mut table = table(&[("changed", "when: change, field: speed")]);
    assert_eq!(said(&mut table, "eval bob.prone = true"), json!(["bob speed 30 to 20"]));
}

#[test]
fn a_change_hook_sees_a_field_that_follows_shared_state_or_another_character() {
    for (formula, write) in [
        ("game.alarm", "game.alarm = 1"),
        ("if rival == () { 0 } else { rival.might }", "bob.might = 1"),
    ] {
        let folder = house_rule(&format!(
            "stats: {{ fear: {{ derived: \"{formula}\" }} }}
hooks: {{ watch: {{ when: change, field: fear, script: hooks.rhai, function: changed }} }}"
        ));
        folder.write("hooks.rhai", SCRIPT);
        let mut table = TestGame::open(folder, "house.yaml");
        table.run("set ann.rival bob");
        assert_eq!(said(&mut table, &format!("eval {write}"))[0], "ann fear 0 to 1", "{formula}");
    }
}

#[test]
fn hooks_of_different_kinds_run_in_the_order_listed() {
    let hooks = [("changed", "when: change, field: height"), ("acted", "when: action")];
    let line = "ann climb dice=6,6";
    assert_eq!(said(&mut table(&hooks), line), json!(["ann height 0 to 10", "ann climb main"]));
    let reversed = [hooks[1], hooks[0]];
    assert_eq!(said(&mut table(&reversed), line), json!(["ann climb main", "ann height 0 to 10"]));
}

#[test]
fn a_hook_can_set_off_another() {
    let mut table = table(&[
        ("changed", "when: change, field: game.alarm"),
        ("alarm", "when: change, field: life"),
        ("bleed", "when: round"),
    ]);
    assert_eq!(said(&mut table, "round"), json!(["game alarm 0 to 2"]));
}

#[test]
fn editing_characters_by_hand_sets_off_no_hook() {
    let mut table = table(&[("alarm", "when: change, field: life")]);
    table.folder.write("party.yaml", "characters: { bob: { life: 1 } }");
    table.run("set ann.life 1; unset ann.life; add cat life=3");
    for line in [&table.with_file("load", "party.yaml"), "undo", "redo", "ann climb"] {
        table.run(line);
    }
    assert_eq!(table.field("game.alarm"), 0);
}

#[test]
fn a_hook_that_refuses_takes_back_the_action() {
    let mut table = table(&[("forbid", "when: action")]);
    table.fails("ann climb dice=6,6", "Not here.");
    assert_eq!(table.field("ann.height"), 0);
}

#[test]
fn odds_include_what_hooks_do() {
    let odds = table(&[("alarm", "when: change, field: height")]).run("odds bob climb");
    assert_close(odds.chance("game.alarm", 1), two_dice_reach(8));
}

#[test]
fn a_house_rule_adds_its_hooks_after_the_bases_and_can_replace_or_remove_one() {
    let over = |hooks: &str| {
        let folder = table(&[("once", "when: round")]).folder;
        folder.write("top.yaml", format!("name: Top\nextends: house.yaml\nhooks: {hooks}"));
        said(&mut TestGame::open(folder, "top.yaml"), "remove bob; round")
    };
    let added = "{ a: { when: round, script: hooks.rhai, function: each } }";
    assert_eq!(over(added), json!(["once", "each ann"]));
    assert_eq!(over("{ hook9: { function: each } }"), json!(["each ann"]));
    assert_eq!(over("{ hook9: null }"), json!([]));
}

#[test]
fn a_hook_in_a_skills_script_is_no_action_and_hides_none() {
    let mut table = TestGame::scripted(
        "hooks: { a: { when: change, field: life, script: act.rhai, function: flinch } }",
        "fn main(actor, opts) { 1 } fn bow(actor, opts) { 2 } fn flinch(actor, event) {}",
    );
    assert_eq!(table.run("ann act bow")["results"]["result"], 2);
    table.fails("ann act flinch", "flinch");
}

#[test]
fn a_condition_keeps_its_rounds_while_its_house_rule_is_off() {
    let mut table = TestGame::house(
        "conditions: { raging: {} }
hooks: { spent: { when: change, field: raging, if: '!raging', do: actor.life -= 1 } }",
    );
    for line in ["round; give ann raging 2", "ruleset -house", "round 9", "ruleset +house", "round"]
    {
        table.run(line);
    }
    assert_eq!(table.eval("[ann.raging, ann.life]"), json!([true, 11]));
    table.run("round");
    assert_eq!(table.eval("[ann.raging, ann.life]"), json!([false, 10]));
}
