//! Pools, and dice with faces of their own, in play.

use serde_json::json;

use crate::harness::{Answer, Folder, TestGame, assert_close, assert_has};

const DICE: &str = "
dice:
  boon: [[], [], [hit], [hit, hit], [hit, luck], [luck]]
  hot: [1, 2, [3, burn]]
stats:
  weapon: { type: dice, default: d6 }
options:
  blade: { type: dice, default: d4 }";

fn table() -> TestGame {
    TestGame::scripted(DICE, "fn main(actor, opts) { roll(`${actor.weapon} + ${opts.blade}`) }")
}

#[test]
fn every_question_is_about_the_one_throw() {
    let mut table = table();
    for (question, answer) in [
        ("count(10)", json!(2)),
        ("count(6..=10)", json!(3)),
        ("count(6..10)", json!(1)),
        ("count([1, 10, 9..=10])", json!(3)),
        ("part(\"Hunger\").faces", json!([10, 1])),
        ("highest(2)", json!([10, 10])),
        ("lowest(9)", json!([1, 3, 6, 10, 10])),
        ("highest(0)", json!([])),
        ("total", json!(30)),
    ] {
        let line = format!("pool(\"2d10 + d6 + 2d10[hunger]\").{question} dice=3,10,6,1,10");
        assert_eq!(table.eval(&line), answer, "{question}");
    }
}

#[test]
fn a_reroll_gives_a_new_pool_and_leaves_the_old_one() {
    let mut table = table();
    let line = "let p = pool(\"2d6[a] + 2d8[b]\"); [p.reroll(1..=3).faces, p.reroll(1..=3, \"b\").faces, p.faces]";
    let answer = table.eval(&format!("{line} dice=1,5,2,8,6,7,4"));
    assert_eq!(answer, json!([[8, 7, 6, 5], [8, 5, 4, 1], [8, 5, 2, 1]]));
}

#[test]
fn dice_that_explode_join_their_part() {
    let faces = table().eval("pool(\"d6![wild] + d4\").part(\"wild\").faces dice=6,6,2,3");
    assert_eq!(faces, json!([6, 6, 2]));
}

#[test]
fn symbols_are_typed_shown_and_counted_by_name() {
    let mut table = table();
    let line = "eval let p = pool(\"3d{boon} + d{hot}\"); [p.count(\"hit\"), p.count(\"blank\"), p.count(\"burn\"), p.total]";
    let answer = table.run(&format!("{line} dice=Luck+HIT,blank,4,3"));
    assert_eq!(answer["results"]["result"], json!([3, 1, 1, 3]));
    assert_eq!(answer["rolls"][0]["faces"], json!(["hit+luck", "blank", "hit+hit", "3+burn"]));
    assert_has(&table.text("roll 2d{boon} dice=hit,luck"), &["[hit, luck] = 1 hit, 1 luck"]);
    table.fails("roll d{boon} dice=luck+luck", "cannot show luck+luck");
}

#[test]
fn the_odds_of_symbol_dice_are_given_for_each_symbol() {
    let odds = table().run("odds 2d{boon} + d{hot}");
    assert_close(odds.mean("hit"), 2.0 * 4.0 / 6.0);
    assert_close(odds.chance("luck", 0), 4.0 / 9.0);
    assert_close(odds.chance("burn", 1), 1.0 / 3.0);
    assert_close(odds.mean("result"), 2.0);
}

#[test]
fn a_field_or_an_option_of_dice_is_checked_when_it_is_given() {
    let mut table = table();
    table.run("set ann.weapon 2d{0,0,3}");
    assert_close(table.run("odds ann act blade=d8+1").mean("result"), 2.0 + 5.5);
    let swept = table.run("odds ann act for blade=d2,{d2,d2}kh1");
    assert_close(swept["rows"][1].mean("result"), 2.0 + 1.75);
    for line in ["set ann.weapon 2d", "ann act blade=2d", "eval ann.weapon = \"2d\""] {
        table.fails(line, "no number of sides");
    }
}

#[test]
fn a_mistake_with_a_pool_says_what_to_write() {
    let mut table = table();
    for (rhai, words) in [
        ("pool(\"2d6 + 1\")", "a pool is only dice"),
        ("pool(\"5d10>=7\")", "`.count(7..=10)`"),
        ("pool(\"2d{bon}\")", "did you mean `boon`"),
        ("pool(\"2d{boon}\").count(\"hits\")", "did you mean `hit`"),
        ("pool(\"2d6\").count(\"6\")", "with no quotes"),
        ("pool(\"2d{boon}\").total", "no numbers"),
        ("pool(\"2d6[gear]\").part(\"gaer\")", "did you mean `gear`"),
        ("pool(\"2d6\").highest(-1)", "no highest -1"),
        ("pool(\"4d6kh3\").reroll(1)", "keeps or drops"),
        ("pool(\"2d6\").total()", "with no brackets"),
        ("pool(\"2d6\").highest", "`pool.highest(2)`"),
        ("pool(\"2d6\").highest(1) + 2", "`[0]`"),
        ("pool(\"${2}d6\")", "backticks"),
        ("{ for face in pool(\"2d6\") {} }", "its `.faces`"),
        ("pool(\"2d6\") > 3", "`.count(6)`"),
        ("roll(\"2d{boon}\")", "gives no total"),
        ("roll(\"d6 - d{hot}\")", "can only be added"),
    ] {
        table.fails(&format!("eval {rhai}"), words);
        table.fails(&format!("odds eval {rhai}"), words);
    }
}

#[test]
fn a_bad_face_is_an_error_on_its_own_line() {
    for (face, words) in [
        ("[1, 2]", "at most one number"),
        ("hit luck", "a name is one word"),
        ("1.5", "a whole number or a symbol"),
        ("[hit, blank]", "a meaning of its own"),
    ] {
        let folder = Folder::new().house_rule(&format!("dice:\n  odd:\n    - hit\n    - {face}"));
        let error = folder.json(&["-r", "house.yaml"], &["show"]).remove(0).error_with(words);
        assert_eq!(error["line"], 6, "{face}");
    }
}

#[test]
fn a_scripts_own_pool_draw_or_count_comes_before_the_primitive() {
    let script = "fn pool(dice) { 7 } fn draw(deck) { 1 } private fn count(wanted) { this[0] + 19 }
        fn main(actor, opts) { pool(\"2d6\") + draw(\"loot\") + [1].count(1) }";
    let mut table = TestGame::scripted("", script);
    assert_eq!(table.run("ann act")["results"]["result"], 28);
    assert_close(table.run("odds ann act").mean("result"), 28.0);
}

#[test]
fn a_real_die_shows_zero_for_its_top_face() {
    assert_eq!(table().eval("roll(\"d10 + d100\") dice=0,00"), 110);
    table().fails("roll d6 dice=0", "cannot show 0");
}
