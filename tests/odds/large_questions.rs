//! Questions of a real size, written the plain way. Each right value is from brute force or from a
//! recursion of its own, and `benches/peers` checks them against Icepool and Storm.

use serde_json::Value as Json;

use crate::harness::{Answer, Folder, TestGame, assert_close, number};

fn open(ruleset: &str) -> TestGame {
    TestGame::open(Folder::in_memory().with_copy_of("tests/problems"), ruleset)
}

#[track_caller]
fn exact(table: &mut TestGame, question: &str) -> Json {
    let odds = table.run(&format!("odds {question}"));
    assert_eq!(odds["method"], "exact", "{question}");
    assert!(number(&odds["unresolved"]) < 1e-9);
    odds
}

#[test]
fn dice_in_loops_and_lists_are_exact() {
    let mut table = open("dice.yaml");
    for (action, field, mean) in [
        ("unlike", "result", 14.682_595_486),
        ("pushed", "hits", 2.513_611_111),
        ("pushed", "banes", 0.438_611_111),
        ("scores", "result", 14.174_227_877),
        ("rays", "result", 0.232_839_581),
        ("hunger", "hits", 3.804_857_6),
        ("hunger", "messy", 0.083_711_8),
        ("runs", "result", 19.288_073),
        ("cancelling", "result", 5.149_508_247),
    ] {
        assert_close(exact(&mut table, &format!("me dice {action}")).mean(field), mean);
    }
}

#[test]
fn large_pools_and_hands_are_exact() {
    let mut table = open("pools.yaml");
    for (action, mean) in [
        ("runs", 26.049_384_002),
        ("cancelling", 5.058_234_815),
        ("doubled", 6.5),
        ("opening", 0.809_353_307),
        ("joker", 105.0 / 1431.0),
        ("flush", 5148.0 / 2_598_960.0),
        // The published counts of poker hands with at most one, two, three and four of a rank.
        ("kinds", (1_317_888.0 + 2.0 * 1_221_792.0 + 3.0 * 58_656.0 + 4.0 * 624.0) / 2_598_960.0),
        // These are from Icepool.
        ("symbols", 0.650_797_526_042),
        ("twelve_symbols", 0.373_197_360_939),
        ("pairs", 4.056_762_318_473),
        ("unlike", 23.881_516_757_541),
        ("pushed", 1.176_289_482_722),
    ] {
        assert_close(exact(&mut table, &format!("me pools {action}")).mean("result"), mean);
    }
}

#[test]
fn cards_that_are_asked_only_about_suits_are_exact_however_they_are_taken() {
    let mut table = open("pools.yaml");
    for flush in [
        r#"let suit = draw("poker").suit; let same = true; for n in 0..4 { same &= draw("poker").suit == suit; } same"#,
        r#"let cards = deal("poker", 5).cards; let suit = cards[0].suit; cards.all(|card| card.suit == suit)"#,
        r#"let hand = deal("poker", 5); say(`${hand}`); draw("poker"); hand.count(hand[0].suit) == 5"#,
    ] {
        let odds = exact(&mut table, &format!("eval {{ {flush} }}"));
        assert_close(odds.mean("result"), 5148.0 / 2_598_960.0);
    }
}

#[test]
fn a_pool_whose_dice_explode_is_exact() {
    let odds = exact(
        &mut open("pools.yaml"),
        r#"eval { let dice = pool("6d10! + 2d6!"); dice.count(8..=10) - dice.count(1) }"#,
    );
    // Each d10 stands for 10/9 dice, and each d6 for 6/5.
    assert_close(odds.mean("result"), 6.0 * 10.0 / 9.0 * 0.2 - 2.0 * 1.2 / 6.0);
}

#[test]
fn a_duel_is_exact_with_every_field_and_its_length() {
    let mut table = open("fight.yaml");
    for (knight, ogre, chance) in [(28, 59, 0.097_764_564_408), (100, 150, 0.083_742_198_104)] {
        table.run(&format!("set knight.hp {knight}; set ogre.hp {ogre}"));
        let odds =
            exact(&mut table, "knight attack; ogre attack until knight.hp <= 0 || ogre.hp <= 0");
        assert_close(odds.chance("ogre.hp", 0), chance);
        assert_close(odds.chance("knight.hp", 0), 1.0 - chance);
        // The shortest fight needs the ogre's greatest blow of 20 nearly every time.
        assert_eq!(odds["fields"]["repeats"]["values"][0]["value"], (knight + 19) / 20);
    }
}

#[test]
fn a_fight_whose_length_is_not_shown_has_the_same_odds_and_notes() {
    let mut table = open("fight.yaml");
    let duel = "knight attack; ogre attack until knight.hp <= 0 || ogre.hp <= 0";
    let odds = exact(&mut table, &format!("{duel} max 900 --show ogre.hp"));
    assert_close(odds.chance("ogre.hp", 0), 0.097_764_564_408);
    // All but a sliver of the fights are over in 30 repeats.
    for max in [8, 20, 28, 34, 60] {
        let [brief, full] = ["ogre.hp", "ogre.hp,repeats"]
            .map(|shown| exact(&mut table, &format!("{duel} max {max} --show {shown}")));
        assert_eq!(brief["cut_short"], full["cut_short"], "{max}");
        assert_eq!(brief["cut_short"].is_null(), max > 30);
        assert_close(brief.mean("ogre.hp"), full.mean("ogre.hp"));
    }
}

#[test]
fn a_slow_walk_whose_length_is_not_shown_is_exact() {
    let script =
        r#"fn main(actor, opts) { if roll("d8") == 1 { actor.hp += 2 * roll("d2") - 3; } }"#;
    let mut table = open("fight.yaml");
    table.rewrite("swing.rhai", script);
    let walk = "knight swing until knight.hp <= 0 || knight.hp >= 40 max 100000 --show knight.hp";
    let odds = exact(&mut table, walk);
    assert_close(odds.chance("knight.hp", 40), 28.0 / 40.0);
    assert!(odds["cut_short"].is_null());
}

#[test]
fn an_error_deep_in_a_fight_is_traced_through_every_roll() {
    let script = r#"fn main(actor, opts) {
        if roll("d4") == 2 {
            let harm = roll("d6");
            if actor.hp == 3 && harm == 5 { throw "a rare slip"; }
            actor.hp -= harm;
        }
    }"#;
    let mut table = open("fight.yaml");
    table.rewrite("swing.rhai", script);
    table.fails("odds knight swing until knight.hp <= 0", "a rare slip");
}

#[test]
fn a_party_against_goblins_is_exact() {
    for (goblins, chance) in [(5, 0.785_039_502_519), (6, 0.520_736_715_757)] {
        let mut table = open("fight.yaml");
        if goblins == 5 {
            table.run("remove g6");
        }
        let turns = (1..=4)
            .map(|it| format!("a{it} attack"))
            .chain((1..=goblins).map(|it| format!("g{it} attack")));
        let turns = turns.collect::<Vec<_>>().join("; ");
        let odds = exact(&mut table, &format!("{turns} until a4.hp <= 0 || g{goblins}.hp <= 0"));
        assert_close(odds.chance(&format!("g{goblins}.hp"), 0), chance);
    }
}

#[test]
fn a_loop_with_no_bound_is_solved() {
    let mut table = open("dice.yaml");
    for size in [7, 100, 2_000] {
        let odds = exact(&mut table, &format!("me dice walk size={size}"));
        assert_close(odds.mean("result"), 3.0 / f64::from(size));
    }
    // With a drift, the chance of ever going 5 down is (1/2)^5 less what stopping 60 up takes off.
    let drifting = "eval { let at = 0; while at > -5 && at < 60 { at += if roll(\"d3\") == 1 { -1 } else { 1 }; } at < 0 }";
    assert_close(exact(&mut table, drifting).mean("result"), 1.0 / 32.0);
}

#[test]
fn a_counter_with_no_bound_is_followed_until_it_is_negligible() {
    let mut table = open("dice.yaml");
    let counting = "eval { let n = 1; while roll(\"d6\") < 6 { n += 1; } n }";
    assert_close(exact(&mut table, counting).mean("result"), 6.0);
    // A walk that drifts down from 3 takes 3 / (2/3 - 1/3) steps, and has no highest point.
    let walking = "eval { let at = 3; let top = 3; while at > 0 { at += if roll(\"d3\") == 1 { 1 } else { -1 }; top = max(top, at); } top >= 6 }";
    assert_close(exact(&mut table, walking).mean("result"), 7.0 / 63.0);
}

#[test]
fn a_wide_cycle_is_gone_round_until_it_settles() {
    // Three walks that are each shaken by a third, until the first leaves 0 to 12 at either end.
    let shaken = "eval { let a = 4; let b = 0; let c = 0; while a > 0 && a < 12 { a += roll(\"d3\") - 2; \
        b = (b + roll(\"d2\")) % 11; c = (c + b + roll(\"d2\")) % 13; } a > 0 }";
    assert_close(exact(&mut open("dice.yaml"), shaken).mean("result"), 4.0 / 12.0);
}

#[test]
fn rolls_that_are_only_narrated_keep_no_states_apart() {
    let names = ["a", "b", "c", "d", "e", "f", "g", "h"];
    let rolls = names.map(|name| format!("let {name} = roll(\"d20\"); sum += {name};")).concat();
    let said = names.map(|name| format!("${{{name}}} ")).concat();
    let question = format!("eval {{ let sum = 0; {rolls} say(`{said}`); sum }}");
    assert_close(exact(&mut open("dice.yaml"), &question).mean("result"), 8.0 * 10.5);
}

#[test]
fn a_loop_that_only_some_rolls_fall_into_is_an_error_with_its_line() {
    let stuck = "odds eval { if roll(\"d1000\") == 7 { loop { roll(\"d2\"); } } }";
    open("dice.yaml").fails(stuck, "rolls without end");
}

#[test]
fn the_results_of_the_last_repeat_are_kept_when_max_ends_it() {
    let odds = exact(&mut open("fight.yaml"), "ogre attack max 2");
    // It hits on 12 or more, for 2d8+4, and one blow cannot fell the knight.
    assert_close(odds.mean("damage"), 0.45 * 13.0);
}

#[test]
fn a_refusal_undoes_what_its_step_had_written() {
    let mut table = open("fight.yaml");
    let odds = exact(
        &mut table,
        "eval { knight.hp -= roll(\"d4\"); if roll(\"d2\") == 1 { refuse(\"no\"); } } max 2",
    );
    assert_close(odds.chance("refused", true), 0.75);
    assert_close(odds.mean("knight.hp"), 28.0 - 0.25 * 2.5 - 0.25 * 5.0);
}
