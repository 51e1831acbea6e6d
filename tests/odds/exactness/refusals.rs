//! Best play gains nothing from a refusal, or from a result that is not given.

use serde_json::Value as Json;

use crate::harness::{Answer, TestGame, assert_close, assert_has, number};

const CREW: &str = "groups: { crew: [ann, bob] }\nstats: { luck: 0 }\ncharacters: { ann: { luck: 1, life: 10 }, bob: { life: 10 } }";
const ARCHERY: &str = r#"fn main(actor, opts) {
    if actor.might == 0 { refuse("No arrows."); }
    if ask("wild", false) { actor.might = 0; return; }
    let bob = character("bob");
    bob.life -= 5;
}"#;

fn value(odds: &Json) -> f64 {
    number(&odds["best"]["value"])
}

fn spending(before_refusal: &str) -> TestGame {
    let script = format!(
        r#"fn main(actor, opts) {{
            if ask("spend", false) {{ {before_refusal} if actor.luck == 0 {{ refuse("No luck."); }} actor.luck -= 1; actor.life -= 1; }}
            else {{ actor.life -= 3; }}
        }}"#
    );
    TestGame::scripted(CREW, &script)
}

#[test]
fn one_of_a_group_is_not_spared_by_being_refused() {
    for before_refusal in ["", r#"say(roll("d6"));"#, r#"actor.height = roll("d6");"#] {
        for steps in ["crew act", "ann act; bob act", "bob act; ann act"] {
            let line = format!("odds {steps} --best spend --most ann.life + bob.life");
            assert_close(value(&spending(before_refusal).run(&line)), 9.0 + 7.0);
        }
    }
}

#[test]
fn a_refusal_that_is_up_to_the_dice_must_be_given_a_worth() {
    let mut table = spending(r#"if roll("d2") == 1 { return; }"#);
    table.fails("odds crew act --best spend --most bob.life", "one of the group refused");
    table.fails(
        "odds bob act --best spend --most bob.life",
        "`--most if refused { 0 } else { bob.life }`",
    );
    let worth = |table: &mut TestGame, refused| {
        value(&table.run(&format!(
            "odds bob act --best spend --most if refused {{ {refused} }} else {{ bob.life }}"
        )))
    };
    assert_close(worth(&mut table, 0), 7.0);
    assert_close(worth(&mut table, 6), (10.0 + 6.0) / 2.0);
}

#[test]
fn throwing_the_arrows_away_does_not_end_the_fight_sooner() {
    let mut table = TestGame::scripted(CREW, ARCHERY);
    let question = "odds ann act until bob.life <= 0 --best wild";
    table.fails(
        &format!("{question} --least repeats"),
        "(\"No arrows.\"), and then `repeats` has no value",
    );
    table.fails(&format!("{question} --least repeats * 2"), "has no value");
    table.fails(&format!("{question} --least reached"), "would gain by it");
    table.fails(&format!("{question} --most bob.life"), "would gain by it");
    let odds = table.run(&format!("{question} --least if refused {{ 100 }} else {{ repeats }}"));
    assert_eq!((value(&odds), odds.chance("reached", true)), (2.0, 1.0));
    assert_close(value(&table.run(&format!("{question} --most reached"))), 1.0);
    assert_close(value(&table.run(&format!("{question} --least bob.life"))), 0.0);
}

#[test]
fn a_foe_who_falls_may_be_refused_their_blow() {
    let script = r#"fn main(actor, opts) {
        if actor.life <= 0 { refuse("Down."); }
        opts.target.life -= if actor.name == "ann" && ask("hard", false) { 10 } else { 1 };
    }"#;
    let line =
        "odds ann act vs bob; bob act vs ann until bob.life <= 0 --best hard --most ann.life";
    assert_close(value(&TestGame::scripted(CREW, script).run(line)), 10.0);
}

#[test]
fn a_result_that_is_not_always_given_must_be_given_a_worth() {
    let script = r#"fn main(actor, opts) { if ask("hide", false) { #{ hidden: true } } else { #{ harm: roll("d4") } } }"#;
    let mut table = TestGame::scripted("", script);
    table.fails("odds ann act --best hide --least harm", "`--least harm ?? 100`");
    table.fails("odds ann act --best hide --most harm", "`harm` has no value in some cases");
    table.fails("odds ann act --best hide --least harm > 2", "where a result is not given");
    for (aim, worth) in [
        ("harm ?? 100", 2.5),
        ("harm ?? 2", 2.0),
        ("act.harm ?? 9", 2.5),
        ("(harm ?? 4) > 3", 0.25),
    ] {
        assert_close(value(&table.run(&format!("odds ann act --best hide --least {aim}"))), worth);
    }
    table.fails("odds ann act --best hide --least hram", "did you mean `harm`?");
}

#[test]
fn an_aim_that_outgrows_its_odds_has_no_best_play() {
    let pot = |gain: &str| {
        let script = format!(
            r#"fn main(actor, opts) {{ let pot = 1; while roll("d100") <= 60 && ask("on", true) {{ pot += {gain}; }} pot }}"#
        );
        TestGame::scripted("", &script)
    };
    pot("pot / 2 + 1").fails("odds ann act --best on --most result", "can grow too fast");
    // It goes on one and a half times on average.
    let odds = pot("3").run("odds ann act --best on --most result");
    assert_close(value(&odds), 1.0 + 1.5 * 3.0);
    assert_eq!(odds["best"]["asks"][0]["policy"][0], "always yes");
}

#[test]
fn answers_that_are_not_set_beside_the_best_are_counted() {
    let script = r#"fn main(actor, opts) { let all = []; for n in 1..=20 { all.push(n); } choose("bid", all) }"#;
    let text = TestGame::scripted("", script).text("odds ann act --best bid --most result");
    assert_has(&text, &["always bid=12", "8 more of the answers to `bid`"]);
}

#[test]
fn going_broke_is_no_way_to_be_left_out_of_a_groups_toll() {
    let script = r#"fn spend(actor, opts) { if ask("buy", false) { actor.luck -= 1; } }
        fn toll(actor, opts) { if actor.luck < 1 { refuse("Broke."); } actor.life -= 3; }"#;
    let mut table = TestGame::scripted(CREW, script);
    table.fails(
        "odds ann act spend; crew act toll --best buy --most ann.life",
        "would have ann refused",
    );
    assert_close(
        value(&table.run("odds ann act spend; crew act toll --best buy --least ann.life")),
        7.0,
    );
    assert_has(
        &table.text("odds crew act toll"),
        &["bob can be refused while their group goes on", "Broke."],
    );
}

#[test]
fn what_is_shown_does_not_change_which_refused_cases_count() {
    let script = r#"fn main(actor, opts) { if roll("d4") == 1 { refuse("No."); } #{ far: 1 } }"#;
    for shown in ["", "--show far", "--show refused"] {
        let odds =
            TestGame::scripted("", script).run(&format!("odds ann act --if ann.life > 0 {shown}"));
        assert_close(number(&odds["if"]["p"]), 1.0);
    }
}

#[test]
fn if_can_ask_how_a_branch_ended() {
    let script = r#"fn main(actor, opts) { let face = roll("d4"); if face == 1 { refuse("No."); } #{ won: face == 4 } }"#;
    let mut table = TestGame::scripted("", script);
    for (condition, chance) in [("reached", 0.375), ("!reached", 0.625), ("refused", 0.375)] {
        let odds = table.run(&format!("odds ann act until won max 2 --if {condition}"));
        assert_close(number(&odds["if"]["p"]), chance);
    }
}
