//! Lines as people type them, and totals as players call them out.

use houserule::Style;
use serde_json::{Value as Json, json};

use crate::harness::{Answer, Folder, TestGame, assert_has};

#[track_caller]
fn assert_means(ruleset: &str, setup: &str, lines: &[(&str, &str)]) {
    for (typed, full) in lines {
        let [mut short, mut long] = [(); 2].map(|()| TestGame::built_in(ruleset));
        short.run(setup);
        long.run(setup);
        let mut answer = short.run(typed);
        assert_eq!(answer.as_object_mut().unwrap().remove("line"), Some(json!(full)), "{typed}");
        assert_eq!(answer, long.run(full), "{typed}");
        assert_eq!(short.run("log"), long.run("log"));
        assert_eq!(short.run("replay")["difference"], Json::Null);
    }
}

#[test]
fn a_line_with_one_meaning_runs_as_the_full_line_does() {
    let lines = [
        ("2d6+3", "roll 2d6+3"),
        ("/r d20", "roll d20"),
        ("!roll d20 dice=7", "roll d20 dice=7"),
        ("lynn climb smooth", "lynn climb surface=smooth"),
        ("lynn climb +2", "lynn climb mod=2"),
        ("lynn climb −1 dice=3, 4 knot wet", "lynn climb mod=−1 rope=knotted wet dice=3,4"),
        ("lynn climb surf=gla mod = 3", "lynn climb surface=glass mod=3"),
        ("lynn grapple guard", "lynn grapple vs guard"),
        ("climb lynn", "lynn climb"),
        ("Lynn climbs", "Lynn climb"),
        ("lynn, guard notice", "lynn,guard notice"),
        ("lynn hurt 7", "lynn hurt damage=7"),
        ("lynn hurt 2d6", "lynn hurt damage=2d6"),
        ("lynn hurt 1; lynn heal 1", "lynn hurt damage=1; lynn heal amount=1"),
    ];
    assert_means("liberi-gothica", "add brom", &lines);
    let held = "add brom; guard grapple vs brom dice=6,6,1,1";
    assert_means("liberi-gothica", held, &[("brom escape", "brom grapple escape")]);
    let lines = [
        ("mira stealth dc 15", "mira stealth dc=15"),
        ("mira stealth adv", "mira stealth advantage"),
        ("mira save dex", "mira save dexterity"),
        ("mira save dc 12 dex dis", "mira save dexterity dc=12 disadvantage"),
    ];
    assert_means("srd5", "round", &lines);
}

#[test]
fn the_one_skill_with_an_action_and_the_one_number_that_it_needs_are_found() {
    let mut table = TestGame::built_in("earthdawn-athletics");
    let who = table.eval("characters()[0].name");
    let who = who.as_str().unwrap();
    assert_eq!(table.run(&format!("{who} step 9"))["line"], format!("{who} step n=9"));
    assert_has(&table.answer(&format!("{who} climb")).to_string(), &["athletics climb"]);
}

#[test]
fn a_misspelling_or_a_line_with_two_readings_is_never_run() {
    let mut table = TestGame::built_in("liberi-gothica");
    let faults = [
        ("lynn clmb", "did you mean `climb`?"),
        ("lynn climb smoth", "no option `smoth`"),
        ("lynn climb sm", "no option `sm`"),
        ("lynn climb 2", "no option `2`"),
        ("lynn stop", "`climb stop`"),
        ("lynn climb smooth glass", "given twice"),
        ("lynn hurt", "needs `damage=N`"),
        ("7", "`roll 7`"),
    ];
    for (line, words) in faults {
        table.fails(line, words);
    }
    let mut table = TestGame::scripted(
        "options: { slow: {}, slope: { choices: [up, down] }, way: { choices: [up, on] } }",
        "fn main(a, o) {}",
    );
    table.fails("ann act up", "write `slope=up` or `way=up`");
    table.fails("ann act slo up", "more than one meaning");
    assert_eq!(table.run("log")["log"], json!([]));
}

#[test]
fn odds_take_short_lines_too_and_say_what_they_took_them_for() {
    let mut table = TestGame::built_in("liberi-gothica");
    assert_eq!(table.run("odds climb lynn smooth"), table.run("odds lynn climb surface=smooth"));
    assert_has(&table.text("odds lynn climb smooth"), &["= lynn climb surface=smooth"]);
    let odds = table.run("odds lynn hurt d4-2");
    assert_eq!(
        [0, 1, 2].map(|damage| odds.chance("damage", damage)),
        [0.5, 0.25, 0.25],
        "its least is 0"
    );
}

#[test]
fn a_called_total_stands_for_the_dice_and_later_rolls_are_made() {
    let mut table = TestGame::built_in("liberi-gothica");
    assert_has(
        &table.text("lynn reflexes sum=4"),
        &["2d6 [4 in all] +5 athleticism +1 size = 10 against 12"],
    );
    assert_eq!(table.run("lynn reflexes total=12")["results"]["success"], true);
    let rolls = table.run("lynn stealth vs guard total=20")["rolls"].clone();
    assert_eq!((&rolls[0]["total"], rolls[1]["faces"].as_array().unwrap().len()), (&json!(20), 2));
    table.fails("lynn reflexes dice=7", "write `sum=7`, or `total=7`");
    table.fails("lynn reflexes sum=13", "2d6 cannot add up to 13");
    table.fails("lynn reflexes total=7", "2d6+6 cannot total 7");
    table.fails("lynn reflexes total=9,9", "more totals here than rolls");
    assert_eq!(table.run("replay")["difference"], Json::Null);
}

#[test]
fn a_total_is_refused_where_the_rule_needs_faces_that_it_leaves_open() {
    let script = "fn main(actor, opts) { dice(opts.using).against(0).all_ones }\nfn count(actor, opts) { pool(\"3d6\").count(6) }";
    let mut table = TestGame::scripted("options: { using: 2d6 }", script);
    assert_eq!(table.run("ann act sum=2")["results"]["result"], true);
    assert_eq!(table.run("ann act sum=3")["results"]["result"], false);
    table.fails("ann act using=2d6kl1 sum=1", "whether every die shows 1");
    table.fails("ann act count sum=9", "looks at each die");
}

#[test]
fn a_skill_keeps_its_own_option_called_total() {
    let mut table =
        TestGame::scripted("options: { total: 0 }", "fn main(actor, opts) { opts.total }");
    assert_eq!(table.run("ann act total=99")["results"]["result"], 99);
    assert_eq!(table.eval("let sum=3; sum"), 3);
}

fn answered(table: &mut TestGame, line: &str, answers: &[&str]) -> String {
    table.run_with_answers(line, answers).text(Style::Plain)
}

#[test]
fn a_total_can_be_the_answer_when_dice_are_asked_for() {
    let mut table = TestGame::tower();
    assert_has(
        &answered(&mut table, "ann climb dice=ask", &["7"]),
        &["type `sum 7`, or `total 7`"],
    );
    assert_has(
        &answered(&mut table, "ann climb dice=ask", &["7", "total 7"]),
        &["[5 in all]", "failure"],
    );
    assert_eq!(table.run("replay")["difference"], Json::Null);
}

#[test]
fn a_signed_set_asks_which_was_meant_and_the_log_has_the_answer() {
    let mut table = TestGame::tower();
    assert_has(
        &answered(&mut table, "set ann.life +3", &[]),
        &["ann.life is 11. Add 3, or set it to 3?"],
    );
    assert_has(&answered(&mut table, "set ann.life +3", &[""]), &["type `add` or `set`"]);
    assert_has(&answered(&mut table, "set ann.life +3", &["a"]), &["life 11 -> 14"]);
    assert_has(&answered(&mut table, "set ann.life -2", &["set"]), &["life 14 -> -2"]);
    assert_has(&answered(&mut table, "set ann.height +3", &[]), &["height 0 -> 3"]);
    let lines = ["ann.life += 3", "set ann.life = -2", "set ann.height +3"];
    assert_eq!(table.run("log")["log"].each("line"), json!(lines));
    assert_eq!(table.run("replay")["difference"], Json::Null);
}

#[test]
fn notes_reach_the_log_and_outlast_undo() {
    let (mut table, _) = TestGame::saved(Folder::in_memory().tower(), Some("tower.yaml"));
    for line in ["# we meet", "round # at dusk", "# the gate opens", "undo", "add cy"] {
        table.run(line);
    }
    table.run("round # at dawn");
    drop(table.game);
    let (mut table, _) = TestGame::saved(table.folder, None);
    assert_eq!(
        table.text("log"),
        "     # we meet\n     # the gate opens\n  1  add cy\n  2  round  # at dawn\n"
    );
}

#[test]
fn a_called_sum_may_lie_far_down_an_endless_tail() {
    let mut game = TestGame::tower();
    assert_eq!(game.run("roll 0-d6! sum=-901")["results"]["result"], -901);
    game.fails("roll d6! sum=0", "cannot add up to 0");
}

#[test]
fn a_called_sum_tells_all_ones_on_a_die_that_lists_its_faces() {
    let script = r#"fn main(actor, opts) { dice("d{2,1}").against(1).all_ones }"#;
    let mut game = TestGame::scripted("", script);
    assert_eq!(game.run("ann act sum=1")["results"]["result"], true);
    assert_eq!(game.run("ann act sum=2")["results"]["result"], false);
}

#[test]
fn a_name_that_looks_like_real_dice_is_an_error_to_use_bare() {
    let mut game = TestGame::tower();
    game.run("add \"dice=3\"");
    assert_eq!(game.answer("dice=3 climb")["ok"], false);
}
