//! `--best`, `--answer` and `choose`.

use serde_json::{Value as Json, json};

use crate::harness::{Answer, Folder, TestGame, assert_close, assert_has, number, two_dice_reach};

const DUEL: &str = "odds knight swing; ogre attack until knight.hp == 0 || ogre.hp == 0";
/// A point of might buys 2 more on a check, after it is rolled.
const LUCK: &str = r#"fn main(actor, opts) {
    let check = dice("2d6").against(8);
    if !check.success && actor.might > 0 && ask("luck", false) {
        actor.might -= 1;
        if check.by(-2) { actor.height += 1; }
    } else if check.success {
        actor.height += 1;
    }
}"#;
/// Keep a d6 or roll it again, and lose all on a 1.
const AGAIN: &str = r#"fn main(actor, opts) {
    loop {
        let face = roll("d6");
        if face == 1 { return 0; }
        if !ask("again", false) { return face; }
    }
}"#;
const STANCE: &str = r#"fn main(actor, opts) {
    switch choose("stance", ["guard", "strike", "wild"]) { "guard" => 3, "strike" => roll("d6"), _ => roll("d4") }
}"#;

fn fights() -> TestGame {
    TestGame::open(Folder::in_memory().with_copy_of("tests/problems"), "fight.yaml")
}

fn always(odds: &Json, answer: &str) -> Json {
    let all = odds["best"]["asks"][0]["always"].as_array().unwrap();
    all.iter().find(|it| it["answer"] == answer).unwrap()["value"].clone()
}

fn value(odds: &Json) -> f64 {
    number(&odds["best"]["value"])
}

/// These are from a separate recursion, and agree with Storm.
#[test]
fn the_duel_has_its_known_values() {
    let odds = fights().run(&format!("{DUEL} --best power --most ogre.hp == 0"));
    assert_eq!(odds["method"], "exact");
    assert_close(value(&odds), 0.356_247_553_512);
    assert_close(odds.chance("ogre.hp", 0), 0.356_247_553_512);
    assert_close(number(&always(&odds, "yes")), 0.335_981_438_137);
    assert_close(number(&always(&odds, "no")), 0.097_764_564_408);
}

#[test]
fn one_pass_across_the_repeats_agrees_with_a_pass_for_each() {
    // Naming `repeats` keeps each apart, and at 40 the limit is still in reach of a double.
    let mut table = fights();
    table.run("set ogre.hp 20; set knight.hp 15");
    for aim in ["--most ogre.hp == 0", "--most knight.hp", "--least repeats"] {
        let quick = table.run(&format!("{DUEL} --best power {aim}"));
        let plain = table.run(&format!("{DUEL} || repeats > 99 max 24 --best power {aim}"));
        assert!((value(&quick) - value(&plain)).abs() < 1e-7, "{aim}");
    }
}

#[test]
fn a_simplified_policy_is_worth_what_it_says() {
    let mut table = fights();
    let best = table.run(&format!("{DUEL} --best power --most ogre.hp == 0"))["best"].take();
    let formula = best["asks"][0]["formula"].as_str().unwrap();
    let followed = table.run(&format!("{DUEL} --answer power={formula}"));
    assert_close(followed.chance("ogre.hp", 0), number(&best["policy_value"]));
    assert!(number(&best["policy_value"]) < number(&best["value"]));
    let text = table.text(&format!("{DUEL} --best power --most ogre.hp == 0"));
    assert_has(&text, &["the policy below", "power: yes while ogre.hp is"]);
    assert!(text.lines().count() <= 24, "{text}");
}

#[test]
fn whoever_decides_sees_the_whole_roll() {
    let odds = TestGame::scripted("", LUCK).run("odds ann act max 2 --best luck --most ann.height");
    let (plain, helped) = (two_dice_reach(8), two_dice_reach(6));
    let near = helped - plain;
    assert_close(value(&odds), helped + near * plain + (1.0 - near) * helped);
    assert_close(number(&always(&odds, "yes")), helped + plain * helped + (1.0 - plain) * plain);
    assert_eq!(
        odds["best"]["asks"][0]["policy"],
        json!(["yes while check.total is 6 or more", "otherwise no"])
    );
}

#[test]
fn nobody_sees_a_card_before_it_is_drawn() {
    let rules = "decks: { two: { cards: { red: 2, black: 1 } } }";
    let script = r#"fn main(actor, opts) { let first = draw("two"); let guess = choose("call", ["black", "red"]); guess == draw("two") }"#;
    let odds = TestGame::scripted(rules, script).run("odds ann act --best call --most result");
    assert_close(value(&odds), 1.0 / 3.0 + 2.0 / 3.0 * 0.5);
}

#[test]
fn a_hand_is_seen_even_where_it_is_only_counted_later() {
    let rules = "decks: { two: { cards: { red: 2, black: 2 } } }";
    let script = r#"fn main(actor, opts) { let hand = deal("two", 2); choose("reds", [0, 1, 2]) == hand.count("red") }"#;
    assert_close(
        value(&TestGame::scripted(rules, script).run("odds ann act --best reds --most result")),
        1.0,
    );
}

#[test]
fn a_loop_that_may_go_on_for_ever_is_solved() {
    let odds = TestGame::scripted("", AGAIN).run("odds ann act --best again --most result");
    // Stopping at 4 or more: v = (2v + 4 + 5 + 6) / 6.
    assert_close(value(&odds), 15.0 / 4.0);
    assert_close(number(&always(&odds, "yes")), 0.0);
    assert_eq!(
        odds["best"]["asks"][0]["policy"],
        json!(["yes while face is 3 or less", "otherwise no"])
    );
}

#[test]
fn a_pot_with_no_limit_is_held_at_twenty() {
    let script = r#"fn main(actor, opts) {
        let pot = 0;
        while ask("more", false) { let face = roll("d6"); if face == 1 { return 0; } pot += face; }
        pot
    }"#;
    let odds = TestGame::scripted("", script).run("odds ann act --best more --most result");
    let mut worth: Vec<f64> = (0..26).map(f64::from).collect();
    (0..20).rev().for_each(|pot| worth[pot] = worth[pot + 2..=pot + 6].iter().sum::<f64>() / 6.0);
    assert_close(value(&odds), worth[0]);
    let policy = odds["best"]["asks"][0]["policy"][0].as_str().unwrap();
    assert!(
        ["yes while pot is 19 or less", "yes while pot is 20 or less"].contains(&policy),
        "{policy}"
    );
}

#[test]
fn an_answer_that_never_ends_is_neither_chosen_nor_given_a_worth() {
    let script = r#"fn main(actor, opts) { while ask("wait", true) {} roll("d4") }"#;
    let mut table = TestGame::scripted("", script);
    let odds = table.run("odds ann act --best wait --least result");
    assert_eq!((value(&odds), always(&odds, "yes")), (2.5, Json::Null));
    assert_has(&table.text("odds ann act --best wait --most result"), &["may never end"]);
}

#[test]
fn the_repeats_that_are_left_can_change_the_answer() {
    let script = r#"fn main(actor, opts) { let offer = roll("d4"); if actor.height == 0 && ask("take", false) { actor.height = offer; } }"#;
    let odds =
        TestGame::scripted("", script).run("odds ann act max 3 --best take --most ann.height");
    // The last is worth 2.5, so the second (2.5 + 2.5 + 3 + 4) / 4, and the first (3 + 3 + 3 + 4) / 4.
    assert_close(value(&odds), 3.25);
    assert_close(number(&odds["best"]["policy_value"]), 3.25);
    assert_has(&odds["best"]["asks"][0]["policy"].to_string(), &["repeats is"]);
}

#[test]
fn an_answer_that_is_refused_is_no_way_out() {
    let script =
        r#"fn main(actor, opts) { if ask("flee", false) { refuse("No."); } actor.life -= 1; }"#;
    let odds = TestGame::scripted("", script).run("odds ann act --best flee --most ann.life");
    assert_close(value(&odds), 10.0);
}

#[test]
fn an_ask_in_a_hook_can_be_solved_or_answered() {
    let rules =
        "hooks: { brace: { when: change, field: life, script: act.rhai, function: brace } }";
    let script = r#"fn main(actor, opts) {} fn brace(actor, event) { if event.to < event.from && ask("brace", false) { actor.height += event.from - event.to - 2; } }"#;
    let mut table = TestGame::scripted(rules, script);
    assert_close(value(&table.run("odds bob.life -= d4 --best brace --most bob.height")), 0.75);
    assert_close(
        table
            .run("odds bob.life -= d4 --answer brace = event.from - event.to == 4")
            .mean("bob.height"),
        0.5,
    );
}

#[test]
fn a_formula_sees_the_scripts_variables_even_once_it_has_done_with_them() {
    let script = r#"fn main(actor, opts) { let face = roll("d6"); let even = face % 2 == 0; #{ won: ask("bet", false) && even } }"#;
    let mut table = TestGame::scripted("", script);
    assert_close(table.run("odds ann act bet=(face > 3)").chance("won", true), 2.0 / 6.0);
    assert!(
        (table.run("odds ann act --answer bet=face > 3 --runs 4000").chance("won", true)
            - 2.0 / 6.0)
            .abs()
            < 0.03
    );
    let odds = TestGame::scripted("", LUCK).run("odds ann act --answer luck = check.total == 7");
    assert_close(odds.mean("ann.height"), two_dice_reach(7));
}

#[test]
fn choose_gives_its_first_answer_unless_told_another() {
    let mut table = TestGame::scripted("", STANCE);
    assert_eq!(table.run("ann act")["results"]["result"], 3);
    assert_eq!(table.run("ann act stance=Strike dice=6")["results"]["result"], 6);
    table.fails("ann act stance=strke", "did you mean `strike`?");
    let asked = table.run_with_answers("ann act", &[]);
    assert_has(
        &asked.query().unwrap().prompt(),
        &["ann: Stance? [`guard`, `strike` or `wild`; Enter for guard]"],
    );
    let rows = table.run("odds ann act for stance=*")["rows"].take();
    for (row, mean) in [3.0, 3.5, 2.5].into_iter().enumerate() {
        assert_close(rows[row].mean("result"), mean);
    }
    assert_eq!(
        table.run("odds ann act --best stance --least result")["best"]["asks"][0]["policy"],
        json!(["always wild"])
    );
    assert_close(table.run("odds ann act --answer stance=wild").mean("result"), 2.5);
}

#[test]
fn a_policy_may_keep_another_from_being_used() {
    let script =
        r#"fn main(actor, opts) { if ask("stay", false) { 1 } else { choose("bid", [2, 3]) } }"#;
    let mut table = TestGame::scripted("", script);
    assert_close(table.run("odds ann act --answer stay=true --answer bid=3").mean("result"), 1.0);
    table.fails("odds ann act --answer stay=true --answer bidd=3", "nothing here asks `bidd`");
}

#[test]
fn characters_can_be_chosen_among() {
    let script = r#"fn main(actor, opts) { choose("whom", characters()).life }"#;
    let mut table = TestGame::scripted("", script);
    assert_eq!(table.run("ann act whom=BOB")["results"]["result"], 10);
    assert_close(value(&table.run("odds ann act --best whom --least result")), 10.0);
}

#[test]
fn a_scripts_own_choose_wins() {
    let mut table = TestGame::scripted(
        "",
        r#"fn choose(a, b) { 7 } fn main(actor, opts) { choose("x", [1]) }"#,
    );
    assert_eq!(table.run("ann act")["results"]["result"], 7);
    table.fails("ann act x=1", "has no option `x`");
}

#[test]
fn a_mistake_with_best_or_answer_says_what_to_write() {
    let mut table = TestGame::scripted("", STANCE);
    for (flags, words) in [
        ("--best stanse --most result", "did you mean `stance`?"),
        ("--best stance --most reslt", "did you mean `result`?"),
        ("--best stance --most life", "say whose"),
        ("--best stance --most ann.lfe", "did you mean `life`?"),
        ("--best stance --most ann.motto", "has no mean"),
        ("--best stance", "add `--most FIELD`"),
        ("--most result", "add `--best ASK`"),
        ("--bets stance --most result", "did you mean `--best`?"),
        ("--best stance --most result --runs 100", "cannot be sampled"),
        ("--best stance --most result --answer stance=wild", "answers `stance` already"),
        ("stance=wild --best stance --most result", "is not put"),
        ("--answer stanse=wild", "did you mean `stance`?"),
        ("--answer stance=wlid", "did you mean `wild`?"),
        ("--answer stance = acter.might", "did you mean `actor`?"),
        ("--answer ann.life >= 3", "needs a decision and a formula"),
    ] {
        table.fails(&format!("odds ann act {flags}"), words);
    }
    table.fails("odds eval ask(\"bid\", 3) --best bid --most result", "cannot try every answer");
    table.fails("eval choose(\"way\", [])", "1 to 100 answers");
}

#[test]
fn past_the_budget_there_is_no_guess() {
    let script = r#"fn main(actor, opts) { let all = []; for n in 0..12 { all.push(roll("d1000")); } if ask("bet", false) { all[0] } else { all[11] } }"#;
    TestGame::scripted("", script).fails("odds ann act --best bet --most result", "too many cases");
}

#[test]
fn best_play_is_swept_and_compared() {
    let mut table = TestGame::scripted("", LUCK);
    let rows =
        table.run("odds ann act --best luck --most ann.height for ann.might=0..1")["rows"].take();
    assert_close(value(&rows[0]), two_dice_reach(8));
    assert_close(value(&rows[1]), two_dice_reach(6));
    table.folder.write("lucky.yaml", "extends: house.yaml\ncharacters: { ann: { might: 2 } }");
    let line =
        table.with_file("compare", "lucky.yaml") + " ann act max 2 --best luck --most ann.height";
    assert_close(value(&table.run(&line)["other"]), 2.0 * two_dice_reach(6));
    assert_has(&table.text(&line), &["best play", "always luck=no", "luck: "]);
    let csv = table.text("odds ann act --best luck --most ann.height --format csv");
    assert_has(&csv, &["mean ann.height,best play,0.7222222222222", "policy,luck: "]);
}
