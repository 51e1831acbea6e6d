//! Exact odds of one step, and of several.

use serde_json::{Value as Json, json};

use crate::harness::{Answer, TestGame, assert_close, assert_has, number, tower, two_dice_reach};

fn odds(question: &str) -> Json {
    let odds = TestGame::tower().run(&format!("odds {question}"));
    assert_eq!(odds["method"], "exact", "{question}");
    assert!(number(&odds["unresolved"]) < 1e-9);
    odds
}

fn text(question: &str) -> String {
    tower().under("tower.yaml", &format!("odds {question}")).ok()
}

#[test]
fn dice_give_the_field_result() {
    let odds = odds("2d6 + 1");
    assert_eq!(odds["fields"]["result"]["values"].each("value"), json!(Vec::from_iter(3..=13)));
    assert_close(odds.chance("result", 8), 6.0 / 36.0);
    assert_close(odds.mean("result"), 8.0);
}

#[test]
fn an_action_gives_its_results_and_only_the_fields_that_can_change() {
    let odds = odds("ann climb wet");
    let names: Vec<&String> = odds["fields"].as_object().unwrap().keys().collect();
    assert_eq!(names, ["success", "ann.height"]);
    assert_close(odds.chance("success", true), two_dice_reach(8));
    assert_close(odds.chance("ann.height", 0), 1.0 - two_dice_reach(8));
}

#[test]
fn odds_start_from_the_game_as_it_stands() {
    let mut table = TestGame::tower();
    table.run("set bob.life 3");
    assert_close(table.run("odds ann arm_wrestle throw vs bob").mean("bob.life"), 0.5);
}

#[test]
fn the_histogram_has_chance_at_least_mean_and_spread() {
    assert_has(&text("d4"), &["25.00%", "at least", "75.00%", "█", "2.50", "1.12", "exact"]);
}

#[test]
fn a_long_tail_folds_into_one_row() {
    let shown = text("d6!");
    assert!(shown.lines().count() < 40, "{shown}");
    assert_has(&shown, &["4.20"]);
}

#[test]
fn given_steps_run_once_and_first() {
    let odds = odds("given set bob.climb 3; eval bob.height += 1 then bob climb max 2");
    assert_close(odds.mean("bob.height"), 1.0 + 20.0 * two_dice_reach(5));
}

#[test]
fn the_results_are_those_of_the_last_skill_or_eval() {
    let odds = odds("eval 5; ann climb; bob climb; round");
    assert_close(odds.chance("success", true), two_dice_reach(8));
    assert_eq!(odds["fields"].get("result"), None);
}

#[test]
fn a_step_can_have_its_dice_fixed() {
    assert_close(
        odds("given bob climb dice=6,6 then bob climb").chance("bob.height", 20),
        15. / 36.,
    );
}

#[test]
fn until_repeats_to_the_first_success() {
    let (odds, win) = (odds("bob climb until success"), two_dice_reach(8));
    assert_close(odds.chance("repeats", 3), (1.0 - win).powi(2) * win);
    assert_close(odds.mean("repeats"), 1.0 / win);
    assert_close(odds.chance("reached", true), 1.0);
}

#[test]
fn max_cuts_repeats_short_and_says_so() {
    let question = "bob climb until bob.height > 0 max 2";
    let (odds, unreached) = (odds(question), (1.0 - two_dice_reach(8)).powi(2));
    assert_close(odds.chance("reached", false), unreached);
    assert_close(number(&odds["cut_short"]["p"]), unreached);
    assert_has(&text(question), &["max 2", "34.03%"]);
}

#[test]
fn repeats_stop_at_100_by_default() {
    assert_close(odds("eval game.alarm += 1 until false").chance("game.alarm", 100), 1.0);
}

#[test]
fn equal_states_merge_so_that_many_repeats_stay_exact() {
    assert_close(odds("bob climb max 60").mean("bob.height"), 600.0 * two_dice_reach(8));
}

#[test]
fn rounds_do_not_merge_where_a_rule_reads_the_round() {
    assert_close(odds("round until round() == 4").chance("repeats", 4), 1.0);
    let mut table = TestGame::house("stats: { late: { derived: round() >= 3, type: boolean } }");
    assert_close(table.run("odds round until ann.late").chance("repeats", 3), 1.0);
}

#[test]
fn costs_count_in_odds() {
    assert_close(odds("given round then ann climb max 3").chance("refused", true), 1.0);
}

#[test]
fn a_refusal_ends_its_branch_and_takes_back_its_step() {
    let odds = odds(r#"eval { bob.life = 1; if roll("d4") == 1 { refuse("No."); } }; eval 7"#);
    assert_close(odds.chance("refused", true), 0.25);
    assert_close(odds.chance("bob.life", 10), 0.25);
    assert_close(odds.chance("result", 7), 0.75);
}

#[test]
fn a_result_that_some_branches_lack_is_null_and_left_out_of_the_mean() {
    let script = r#"fn main(actor, opts) { if roll("d4") == 1 { #{ fell: 8 } } else { #{} } }"#;
    let mut table = TestGame::scripted("", script);
    let odds = table.run("odds ann act");
    assert_close(odds.chance("fell", Json::Null), 0.75);
    assert_close(odds.mean("fell"), 8.0);
    assert_has(&table.text("odds ann act"), &["leaves out"]);
}

#[test]
fn an_endless_run_of_checks_is_exact() {
    let odds = odds(r#"eval { let n = 0; while dice("d6").against(3).success { n += 1; } n }"#);
    assert_close(odds.chance("result", 2), 4.0 / 27.0);
    assert!((odds.mean("result") - 2.0).abs() < 1e-7);
}

#[test]
fn what_is_cut_from_a_tail_is_unresolved_and_not_shared_out() {
    let odds = odds(r#"eval roll("d4!")"#);
    let chances = odds["fields"]["result"]["values"].each("p");
    let total: f64 = chances.as_array().unwrap().iter().map(number).sum();
    assert!(number(&odds["unresolved"]) > 0.0);
    assert!((total + number(&odds["unresolved"]) - 1.0).abs() < 1e-14);
}

#[test]
fn many_checks_of_large_dice_stay_exact() {
    let check = r#"dice("3d100").against(152).success"#;
    let odds =
        odds(&format!("eval {{ let n = 0; for i in 0..8 {{ if {check} {{ n += 1; }} }} n }}"));
    assert_close(odds.chance("result", 4), 70.0 / 256.0);
}

#[test]
fn all_ones_is_tracked_apart_from_the_total() {
    let odds =
        odds(r#"eval { let it = dice("max(1, d4!-2)").against(2); [it.total, it.all_ones] }"#);
    assert_close(odds.chance("result", json!([1, true])), 0.25);
    assert_close(odds.chance("result", json!([1, false])), 0.5);
}

#[test]
fn a_branch_that_cannot_happen_is_not_run() {
    let odds = odds(r#"eval if dice("2d6").against(13).success { 1 / 0 } else { 1 }"#);
    assert_close(odds.chance("result", 1), 1.0);
}

#[test]
fn an_error_on_a_rare_branch_comes_with_dice_that_reproduce_it() {
    for condition in [
        r#"roll("3d6") == 17"#,
        r#"dice("d20!").against(45).success"#,
        r#"dice("max(1, 4d6-9)").against(3).all_ones"#,
        r#"faces("5d10kh3") == [3, 3, 2]"#,
        r#"dice("2d6").versus(dice("3d8")).by(8)"#,
        r#"contest([dice("d20+3"), dice("d6"), dice("2d6")]).winner == 1 && roll("d8") == 5"#,
    ] {
        let (mut table, line) = (TestGame::tower(), format!("eval if {condition} {{ 1 / 0 }}"));
        let error = table.fails(&format!("odds {line}"), "dice=");
        let faces = error["message"].as_str().unwrap().split_once("dice=").unwrap().1;
        table.fails(&format!("{line} dice={faces}"), "zero");
    }
}

#[test]
fn a_malformed_question_says_what_is_wrong() {
    for (question, words) in [
        ("given ann climb", "then"),
        ("ann climb until", "until"),
        ("ann climb until 3", "true or false"),
        ("ann climb until roll(\"d6\") > 3", "cannot roll"),
        ("ann climb max 0", "max"),
        ("ann climb dice=ask", "cannot ask"),
        ("add cat", "step"),
        ("eval let a = 1; a + 1", "{"),
    ] {
        TestGame::tower().fails(&format!("odds {question}"), words);
    }
}

#[test]
fn a_field_that_follows_shared_state_is_reported() {
    let mut table = TestGame::house("stats: { fear: { derived: game.alarm } }");
    assert_close(table.run(r#"odds eval game.alarm = roll("d2")"#).mean("ann.fear"), 1.5);
}

#[test]
fn a_loop_may_end_on_the_largest_number() {
    let count = "let n = 0; for i in 9223372036854775806..=9223372036854775807 { n += 1 } n";
    let odds = TestGame::tower().run(&format!("odds eval {{ {count} }}"));
    assert_eq!(odds["fields"]["result"]["mean"], 2.0);
}
