//! Tables, to look up and to roll on.

use serde_json::json;

use super::answers::{Answer, assert_close, assert_has, two_dice_reach};
use super::packs::{Table, house_rule};

const TABLES: &str = "
tables:
  weather: [sun, rain, fog]
  reaction: { dice: 2d6, rows: { ..5: hostile, 6-8: wary, 9+: friendly } }
  armour: { rows: { leather: { soak: 1 }, plate: { soak: 4 } } }
  gappy: { dice: d6, rows: { 1-2: low, 4-6: high } }";

#[test]
fn a_list_counts_from_one() {
    let mut table = Table::house(TABLES);
    let rhai = r#"[lookup("weather", 1), roll_on("weather")] dice=3"#;
    assert_eq!(table.eval(rhai), json!(["sun", "fog"]));
    table.fails(r#"eval lookup("weather", 0)"#, "weather");
}

#[test]
fn ranges_include_both_ends_and_may_be_open() {
    let rows = Table::house(TABLES).eval(r#"[-9, 5, 6, 8, 9, 99].map(|n| lookup("reaction", n))"#);
    assert_eq!(rows, json!(["hostile", "hostile", "wary", "wary", "friendly", "friendly"]));
}

#[test]
fn a_row_can_be_named_and_hold_a_map() {
    assert_eq!(Table::house(TABLES).eval(r#"lookup("armour", "plate").soak"#), 4);
}

#[test]
fn a_table_can_be_rolled_with_other_dice_and_modifiers() {
    let rhai = r#"roll_on("reaction", dice("d20").plus(2, "gift")) dice=7"#;
    assert_eq!(Table::house(TABLES).eval(rhai), "friendly");
}

#[test]
fn a_missing_table_or_row_is_an_error() {
    let mut table = Table::house(TABLES);
    table.fails(r#"eval lookup("wether", 1)"#, "weather");
    table.fails(r#"eval lookup("armour", "plat")"#, "plate");
    table.fails(r#"eval roll_on("gappy") dice=3"#, "3");
    table.fails(r#"eval roll_on("armour")"#, "what to roll");
}

#[test]
fn overlapping_rows_are_rejected() {
    let folder = house_rule("tables: { bad: { rows: { 1-3: a, 3-6: b } } }");
    assert_has(&folder.under("house.yaml", "show").failed(), &["house.yaml:3"]);
}

#[test]
fn odds_give_each_row_its_chance() {
    let odds = Table::house(TABLES).run(r#"odds eval roll_on("reaction")"#);
    assert_close(odds.chance("result", "hostile"), 1.0 - two_dice_reach(6));
    assert_close(odds.chance("result", "wary"), two_dice_reach(6) - two_dice_reach(9));
    assert_close(odds.chance("result", "friendly"), two_dice_reach(9));
}

#[test]
fn odds_find_the_roll_that_has_no_row() {
    Table::house(TABLES).fails(r#"odds eval roll_on("gappy")"#, "dice=3");
}
