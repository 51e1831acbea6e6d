//! The turn order, turn hooks, and conditions that end by themselves.

use serde_json::{Value as Json, json};

use crate::harness::{Answer, TestGame, assert_close, assert_has};

fn turns(table: &mut TestGame, count: usize) -> Json {
    (0..count)
        .map(|_| table.run("turn"))
        .map(|it| format!("{} {}", it["round"], it["turn"].as_str().unwrap()))
        .collect()
}

#[test]
fn with_no_rule_turns_go_by_name_as_people_count() {
    let mut table = TestGame::tower();
    table.run("remove bob; add b10; add b9");
    assert_eq!(turns(&mut table, 4), json!(["1 ann", "1 b9", "1 b10", "2 ann"]));
    assert_eq!(table.game.prompt(), "round 2, ann> ");
    table.run("round end");
    assert_eq!(table.game.prompt(), "tower> ");
}

#[test]
fn a_formula_orders_each_round_afresh_and_skips_whom_it_says() {
    let mut table = TestGame::house("turns: { order: might, skip: prone }");
    table.run("add cy might=5; turn; set bob.might 9");
    assert_eq!(turns(&mut table, 3), json!(["1 ann", "1 bob", "2 bob"]));
    table.run("give cy prone");
    assert_eq!(turns(&mut table, 2), json!(["2 ann", "3 bob"]));
    table.run("give all prone");
    table.fails("turn", "nobody who can take a turn");
    assert_eq!(table.game.prompt(), "round 3, bob> ");
}

#[test]
fn a_rolled_order_lasts_and_a_latecomer_rolls_into_it() {
    let mut table = TestGame::house("turns: { roll: d20, order: might }");
    let order = table.run("turn dice=4,15")["order"].clone();
    assert_eq!(order, json!([{ "who": "bob", "score": 15 }, { "who": "ann", "score": 5 }]));
    table.run("add cy; add di");
    assert_eq!(table.run("turn dice=20,10")["turn"], "di");
    assert_eq!(turns(&mut table, 3), json!(["1 ann", "2 cy", "2 bob"]));
    table.run("remove bob");
    assert_eq!(turns(&mut table, 1), json!(["2 di"]));
    assert_eq!(table.run("round end; turn dice=1,2,3")["turn"], "di");
}

#[test]
fn each_character_can_roll_their_own_dice_or_call_a_total() {
    let mut table = TestGame::house(
        "stats: { haste: { type: dice, default: d4 } }\nturns: { roll: haste, order: might }",
    );
    table.run("set bob.haste 2d6");
    assert_close(table.run("odds turn; eval turn() == ann").chance("result", true), 20.0 / 144.0);
    assert_eq!(table.run("turn total=5,4")["order"].each("score"), json!([5, 4]));
}

#[test]
fn hooks_run_in_the_order_of_the_moments() {
    let moments = ["turn", "turn_end", "round", "round_end"];
    let hooks =
        moments.map(|it| format!("on_{it}: {{ when: {it}, script: act.rhai, function: on_{it} }}"));
    let script = "fn main(a, o) {}
        fn on_turn(who) { say(`${who} starts`) } fn on_turn_end(who) { say(`${who} ends`) }
        fn on_round() { say(`round ${round()}`) } fn on_round_end() { say(\"over\") }";
    let mut table = TestGame::scripted(&format!("hooks: {{ {} }}", hooks.join(", ")), script);
    assert_eq!(table.run("turn")["said"], json!(["round 1", "Ann starts"]));
    assert_eq!(table.run("turn")["said"], json!(["Ann ends", "Bob starts"]));
    assert_eq!(table.run("turn")["said"], json!(["Bob ends", "over", "round 2", "Ann starts"]));
    assert_eq!(table.run("round")["said"], json!(["Ann ends", "over", "round 3", "Ann starts"]));
    assert_eq!(table.run("turn bob")["said"], json!(["Ann ends", "Bob starts"]));
    assert_eq!(table.run("round end")["said"], json!(["Bob ends", "over"]));
}

#[test]
fn a_skill_with_no_name_is_theirs_whose_turn_it_is() {
    let mut table = TestGame::tower();
    table.fails("climb", "start with who does it");
    assert_eq!(table.run("turn; turn; climb wet")["line"], "turn; turn; bob climb wet");
    assert_eq!(table.run("climb ann")["line"], "ann climb");
    assert_eq!(table.run("arm_wrestle vs ann")["line"], "bob arm_wrestle vs ann");
    assert_eq!(table.run("round; arm_wrestle bob")["line"], "round; ann arm_wrestle vs bob");
}

#[test]
fn a_fight_by_turns_has_the_odds_that_a_series_gives() {
    // Each strike ends it half the time, so whoever starts wins 2 in 3. Ann starts on 21 rolls of 36.
    let script = "fn main(actor, opts) { if roll(\"d2\") == 2 { #{ over: true, winner: actor } } else { #{ over: false } } }";
    let mut table = TestGame::scripted("turns: { roll: d6 }", script);
    let odds = table.run("odds turn; act until over");
    assert_eq!(odds["method"], "exact");
    assert_close(odds.chance("winner", "ann"), 21.0 / 36.0 * 2.0 / 3.0 + 15.0 / 36.0 / 3.0);
    assert_eq!(table.run("odds turn; act until over --runs 2000")["method"], "sampled");
}

fn lasts(table: &mut TestGame, step: &str) -> usize {
    (1..20).find(|_| table.run(step)["changes"].to_string().contains("prone")).unwrap()
}

#[test]
fn a_timed_condition_lasts_whole_rounds_without_turns() {
    let mut table = TestGame::tower();
    assert_has(&table.text("give ann prone 3"), &["ann: prone for 3 rounds"]);
    assert_eq!(lasts(&mut table, "round"), 4, "it holds through rounds 1 to 3");
    table.run("eval ann.give(\"prone\", 2)");
    assert_eq!(table.run("show ann")["rounds_left"], json!({ "prone": 2 }));
    assert_eq!(lasts(&mut table, "round"), 2);
}

#[test]
fn one_given_in_a_turn_ends_as_that_turn_comes_round() {
    let mut table = TestGame::tower();
    table.run("add cy; turn; turn; give ann prone 2");
    assert_eq!(lasts(&mut table, "turn"), 6);
    assert_eq!(table.game.prompt(), "round 3, bob> ");
    table.run("give ann prone 1; remove bob");
    assert_eq!(lasts(&mut table, "turn"), 2, "with him gone, it ends as the next round starts");
}

#[test]
fn the_longer_time_wins_and_any_other_write_stops_the_count() {
    let mut table = TestGame::tower();
    table.run("round; give ann prone 3; give ann prone 1");
    assert_eq!(lasts(&mut table, "round"), 3);
    table.run("give ann prone; give ann prone 1; give bob prone 1; set bob.prone true; round 5");
    assert_eq!([table.field("ann.prone"), table.field("bob.prone")], [true, true]);
    table.fails("give ann life 3", "there is no condition `life`");
    table.fails("give ann prone 0", "from 1 up");
    table.fails("eval ann.give(\"life\", 3)", "there is no condition `life`");
}

#[test]
fn a_derived_condition_goes_back_to_its_formula_and_its_end_sets_off_hooks() {
    let yaml = "conditions: { weak: { derived: life < 5 } }\nhooks: { seen: { when: change, field: weak, script: act.rhai, function: seen } }";
    let mut table = TestGame::scripted(yaml, "fn main(a, o) {}\nfn seen() { game.alarm += 1; }");
    table.run("round; give ann weak 1; round");
    assert_eq!([table.field("ann.weak"), table.field("game.alarm")], [json!(false), json!(2)]);
    table.run("set ann.life 1");
    assert_eq!(table.field("ann.weak"), true);
}

#[test]
fn odds_merge_timers_that_have_the_same_time_left() {
    // Prone at the end, if either of the last two rolls was a 6.
    let script = "fn main(actor, opts) { if roll(\"d6\") == 6 { actor.give(\"prone\", 2) } }";
    let odds = TestGame::scripted("", script).run("odds round; ann act max 5000");
    assert_eq!(odds["method"], "exact");
    assert_close(odds.chance("ann.prone", true), 11.0 / 36.0);
    assert!(!odds.to_string().contains("houserule"));
}

#[test]
fn several_commands_are_undone_together_or_not_at_all() {
    let mut table = TestGame::house("turns: { roll: d20 }");
    let before = table.run("show");
    let turn = table.run("turn");
    table.run("give ann prone 3");
    assert_eq!(table.run("round 10")["round"], 11);
    table.fails("undo 4", "from 1 to 3");
    table.run("undo 3");
    assert_eq!(table.run("show"), before);
    table.run("redo 2");
    assert_eq!(table.run("show")["turn"], turn["turn"]);
    assert_eq!(table.run("show ann")["rounds_left"]["prone"], 3);
}

#[test]
fn scripts_cannot_reach_the_bookkeeping() {
    let mut table = TestGame::tower();
    table.fails("eval ann[\"houserule.timers\"]", "has no field");
    table.fails("eval game[\"houserule.turn\"] = []", "has no field");
}

#[test]
fn lint_tries_the_turns() {
    let yaml = "hooks: { rest: { when: turn_end, script: act.rhai, function: rest } }";
    let mut table =
        TestGame::scripted(yaml, "fn main(a, o) {}\nfn rest(who) { 1 / (roll(\"d6\") - 1) }");
    table.fails("lint", "`given turn then turn` can fail");
}
