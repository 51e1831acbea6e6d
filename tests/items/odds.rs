//! Questions about items. Whether their odds are right is also checked at random, in `tests/odds/mixed/`.

use serde_json::{Value as Json, json};

use super::{delve, with_perks};
use crate::harness::{Answer, TestGame, assert_close, assert_has, assert_lacks, number};

/// Half of the time it uses the torch up by one.
const GROPE: &str = r#"skills: { grope: { do: 'if roll("d2") == 1 { actor.perform("torch"); }' } }
characters: { bea: { gear: [sword, torch: { uses: 2 }] } }"#;

fn means(odds: &Json, field: &str) -> Vec<f64> {
    odds["rows"].as_array().unwrap().iter().map(|cell| cell.mean(field)).collect()
}

#[test]
fn a_stat_that_can_change_is_shown_and_is_0_once_its_copy_is_gone() {
    let mut game = delve(GROPE);
    let odds = game.run("odds bea grope max 2");
    for (uses, chance) in [(0, 0.25), (1, 0.5), (2, 0.25)] {
        assert_close(odds.chance("bea.torch.uses", uses), chance);
    }
    assert_close(odds.chance("bea.gear", json!(["sword"])), 0.25);
    let text = game.text("odds bea grope max 2");
    assert_has(&text, &["bea.torch.uses"]);
    assert_lacks(&text, &["slots", "bea.sword"]);
    let sampled = game.run("odds bea grope max 2 --runs 4000");
    assert!((sampled.mean("bea.torch.uses") - 1.0).abs() < 0.06, "{sampled}");
}

#[test]
fn show_names_a_stat_whether_or_not_it_can_change() {
    let mut game = delve(GROPE);
    let odds = game.run("odds bea grope --show bea.sword.damage,rat.torch.uses,bea.torch.u*");
    assert_close(odds.chance("bea.sword.damage", "d8"), 1.0);
    assert_close(odds.chance("rat.torch.uses", 0), 1.0);
    assert_close(odds.mean("bea.torch.uses"), 1.5);
    game.fails("odds bea grope --show bea.trch.uses", "`torch`");
    game.fails("odds bea grope --show bea.torch.usse", "`uses`");
}

#[test]
fn a_stat_that_follows_shared_state_is_reported() {
    let mut game = delve(
        "shared: { tide: 0 }\nitems: { gear: { list: { sword: { uses: { derived: game.tide } } } } }",
    );
    assert_close(game.run("odds game.tide += d3").mean("bea.sword.uses"), 2.0);
}

#[test]
fn formulas_read_a_lost_copy_as_the_answer_does() {
    let mut game = delve(GROPE);
    assert_close(
        game.run("odds bea grope until bea.torch.uses == 0 max 3").chance("reached", true),
        0.5,
    );
    assert_close(
        number(&game.run("odds bea grope max 2 --if bea.torch.uses < 2")["if"]["p"]),
        0.75,
    );
}

#[test]
fn a_stat_and_a_choice_of_item_can_be_swept() {
    let mut game = delve(GROPE);
    let swept = game.run("odds bea grope for bea.torch.uses=1..3");
    assert_eq!(means(&swept, "bea.torch.uses"), [0.5, 1.5, 2.5]);
    let set = game.run("odds given set bea.torch.uses (n) then bea grope for n=1..3");
    assert_eq!(means(&set, "bea.torch.uses"), [0.5, 1.5, 2.5]);
    game.fails("odds bea grope for rat.torch.uses=1..3", "Rat has no torch");
    // 2d6 reach 7 in 21 ways of 36. The sword has a d8, and the torch a d4.
    let blows = means(&game.run("odds bea attack vs rat for weapon=*"), "rat.life");
    assert_eq!(blows.len(), 2);
    assert_close(blows[0], 10.0 - 4.5 * 21.0 / 36.0);
    assert_close(blows[1], 10.0 - 2.5 * 21.0 / 36.0);
    game.fails("odds rat attack vs bea for weapon=*", "list the items");
}

#[test]
fn a_policy_can_go_by_the_item_that_asks() {
    // The first charge is worth 2 life, and the last would cost 1.
    let mut game = with_perks(&[
        "spark: { uses: 2, do: 'if ask(\"burn\", false) { actor.life += 3 * item.uses - 4; item.uses -= 1; }' }",
    ]);
    game.run("give bea spark");
    let best = game.run("odds bea spark max 3 --best burn --most bea.life + bea.spark.uses");
    assert_close(number(&best["best"]["value"]), 13.0);
    assert_eq!(best["best"]["most"], "bea.life + bea.spark.uses");
    let formula = best["best"]["asks"][0]["formula"].as_str().unwrap();
    assert_has(formula, &["item.uses"]);
    for formula in [formula, "bea.spark.uses > 1"] {
        let odds = game.run(&format!("odds bea spark max 3 --answer burn={formula}"));
        assert_close(odds.mean("bea.life"), 12.0);
    }
    assert_close(
        number(&game.run("odds bea spark --best burn --least bea.spark.uses")["best"]["value"]),
        1.0,
    );
}

const GUESS: &str = "odds bea guess --best call --most result";

/// Something is settled by a coin, and then guessed at.
fn guessing(items: &str, on_heads: &str, is_heads: &str) -> TestGame {
    let script =
        format!(r#"if roll("d2") == 1 {{ {on_heads} }} ask("call", false) == ({is_heads})"#);
    delve(&format!("items: {items}\nskills: {{ guess: {{ do: '{script}' }} }}"))
}

#[test]
fn best_play_sees_what_is_on_the_sheet() {
    let mut game = guessing("{}", r#"actor.give("plate");"#, r#"actor.has("plate")"#);
    let best = &game.run(GUESS)["best"];
    assert_close(number(&best["value"]), 1.0);
    assert_has(best["asks"][0]["formula"].as_str().unwrap(), &[r#"bea.has("plate")"#]);
    // A secret that plays no part hides nothing else of the list.
    let items = "{ gear: { stats: { curse: { default: 0, secret: true } } } }";
    let mut game = guessing(items, "actor.sword.uses = 1;", "actor.sword.uses == 1");
    assert_close(number(&game.run(GUESS)["best"]["value"]), 1.0);
}

#[test]
fn best_play_reads_no_unseen_stat_item_or_kind() {
    for key in ["hidden", "secret"] {
        let items = format!("{{ gear: {{ stats: {{ curse: {{ default: 0, {key}: true }} }} }} }}");
        guessing(&items, "actor.sword.curse = 1;", "actor.sword.curse == 1")
            .fails(GUESS, "`bea.sword.curse`, which players cannot see");
        let mut game = guessing(&items, "", "actor.sword.curse == 1");
        game.fails(
            &GUESS.replace("odds", "odds given set bea.sword.curse 1 then"),
            "`bea.sword.curse`",
        );
        game.fails(
            &GUESS.replace("odds", "odds given take bea sword; give bea sword curse=1 then"),
            "`bea.sword.curse`",
        );
        game.run("set bea.sword.curse 1");
        game.fails(GUESS, "`bea.sword.curse`");
    }
    for items in [
        "{ perks: { list: { hex: { secret: true } } } }",
        "{ ills: { secret: true, list: { hex: {} } } }",
    ] {
        guessing(items, r#"actor.give("hex");"#, r#"actor.has("hex")"#)
            .fails(GUESS, "which players cannot see");
        let mut game = guessing(items, "", r#"actor.has("hex")"#);
        game.fails(
            &GUESS.replace("odds", "odds given give bea hex then"),
            "which players cannot see",
        );
        game.run("give bea hex");
        game.fails(GUESS, "which players cannot see");
    }
}

fn beside(yaml: &str) -> TestGame {
    let mut game = delve("");
    game.rewrite("other.yaml", &format!("extends: delve.yaml\n{yaml}"));
    game
}

#[test]
fn a_survey_tries_a_changed_item_or_says_that_it_could_not() {
    let mut game = beside(
        "items: { gear: { list: { sword: { damage: d10 }, plate: { slots: 3 }, axe: {} } } }",
    );
    let text = game.text("compare other.yaml");
    assert_has(
        &text,
        &["bea attack", "weapon=sword", "`item axe`: only in", "`item plate`: changed"],
    );
    assert_lacks(&text, &["item sword", "potion"]);
}

#[test]
fn a_survey_says_yes_to_the_ask_of_a_changed_item() {
    let mut game = beside(
        "items: { gear: { list: { sword: { hooks: [{ when: roll, do: 'if ask(\"lunge\", false) { value.plus(1) }' }] } } } }",
    );
    assert_has(&game.text("compare other.yaml"), &["bea attack lunge vs rat"]);
}

#[test]
fn a_comparison_takes_what_only_one_sides_items_have() {
    let mut game = beside(
        "items: { perks: { list: { fury: { hooks: [{ when: roll, named: attack, do: 'if ask(\"rage\", false) { item.uses -= 1; value.plus(5) }' }] } } } }\n\
         characters: { bea: { perks: [fury] } }",
    );
    let compared = game.run("compare other.yaml bea attack vs rat rage --show hit,bea.fury.uses");
    assert_close(compared["base"].chance("hit", true), 21.0 / 36.0);
    assert_close(compared["other"].chance("hit", true), 1.0);
    assert_close(compared["other"].mean("bea.fury.uses"), 0.0);
    game.fails(
        "compare other.yaml given give rat fury then rat attack vs bea",
        "under the rules in play",
    );
}

#[test]
fn a_rule_test_can_give_items_and_expect_them() {
    let test = |fields: &str| {
        let characters = "{ cy: { gear: [torch: { uses: 2 }, sword] } }";
        delve(&format!("tests: {{ burns: {{ characters: {characters}, steps: [{{ do: cy torch, fields: {{ {fields} }} }}] }} }}"))
            .answer("test")
            .to_string()
    };
    for fields in [
        "cy.torch.uses: 1",
        "cy.gear: [torch, sword]",
        "cy.gear: [sword, torch: { uses: 1 }]",
        "bea.gear: [sword, torch x2]",
    ] {
        assert_has(&test(fields), &[r#""ok":true"#]);
    }
    for (fields, words) in [
        ("cy.torch.uses: 2", "but it is 1"),
        ("cy.gear: [sword]", "but it is"),
        ("cy.gear: [sword, torch: { uses: 2 }]", "but it is"),
        ("cy.gear: [sword, trch]", "`torch`"),
        ("cy.plate.uses: 0", "Cy has no plate"),
    ] {
        assert_has(&test(fields), &[words]);
    }
}
