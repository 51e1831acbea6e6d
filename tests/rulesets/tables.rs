//! Tables, to look up and to roll on.

use serde_json::json;

use crate::harness::{Answer, TestGame, assert_close, assert_has, house_rule, two_dice_reach};

const TABLES: &str = "
tables:
  weather: [sun, rain, fog]
  reaction: { dice: 2d6, rows: { ..5: hostile, 6-8: wary, 9+: friendly } }
  armour: { rows: { leather: { soak: 1 }, plate: { soak: 4 } } }
  gappy: { dice: d6, rows: { 1-2: low, 4-6: high } }";

#[test]
fn a_list_counts_from_one() {
    let mut table = TestGame::house(TABLES);
    let rhai = r#"[lookup("weather", 1), roll_on("weather")] dice=3"#;
    assert_eq!(table.eval(rhai), json!(["sun", "fog"]));
    table.fails(r#"eval lookup("weather", 0)"#, "weather");
}

#[test]
fn ranges_include_both_ends_and_may_be_open() {
    let rows =
        TestGame::house(TABLES).eval(r#"[-9, 5, 6, 8, 9, 99].map(|n| lookup("reaction", n))"#);
    assert_eq!(rows, json!(["hostile", "hostile", "wary", "wary", "friendly", "friendly"]));
}

#[test]
fn a_row_can_be_named_and_hold_a_map() {
    assert_eq!(TestGame::house(TABLES).eval(r#"lookup("armour", "plate").soak"#), 4);
}

#[test]
fn a_table_can_be_rolled_with_other_dice_and_modifiers() {
    let rhai = r#"roll_on("reaction", dice("d20").plus(2, "gift")) dice=7"#;
    assert_eq!(TestGame::house(TABLES).eval(rhai), "friendly");
}

#[test]
fn a_missing_table_or_row_is_an_error() {
    let mut table = TestGame::house(TABLES);
    table.fails(r#"eval lookup("wether", 1)"#, "weather");
    table.fails(r#"eval lookup("armour", "plat")"#, "plate");
    table.fails(r#"eval roll_on("gappy") dice=3"#, "no row for `3`");
    table.fails(r#"eval roll_on("armour")"#, "what to roll");
}

#[test]
fn overlapping_rows_are_rejected() {
    let folder = house_rule("tables: { bad: { rows: { 1-3: a, 3-6: b } } }");
    assert_has(&folder.under("house.yaml", "show").failed(), &["house.yaml:3"]);
}

#[test]
fn odds_give_each_row_its_chance() {
    let odds = TestGame::house(TABLES).run(r#"odds eval roll_on("reaction")"#);
    assert_close(odds.chance("result", "hostile"), 1.0 - two_dice_reach(6));
    assert_close(odds.chance("result", "wary"), two_dice_reach(6) - two_dice_reach(9));
    assert_close(odds.chance("result", "friendly"), two_dice_reach(9));
}

#[test]
fn odds_find_the_roll_that_has_no_row() {
    TestGame::house(TABLES).fails(r#"odds eval roll_on("gappy")"#, "dice=3");
}

/// The rows that a table gives for each of these numbers.
fn rows_for(table: &str, numbers: &str) -> serde_json::Value {
    let rhai = format!(r#"[{numbers}].map(|n| lookup("loot", n))"#);
    TestGame::house(&format!("tables: {{ loot: {{ {table} }} }}")).eval(&rhai)
}

#[test]
fn zeros_stand_for_the_top_face_as_rulebooks_print_it() {
    for (table, numbers) in [
        ("dice: d100, rows: { 01-98: low, 99-00: top }", "1, 98, 99, 100"),
        ("dice: d%, rows: { 01–95: low, 96–00: top }", "1, 95, 96, 100"),
        ("dice: d100, rows: { 01 — 99: low, 00: top }", "1, 99, 100, 100"),
        ("dice: d100, rows: { 00: top, 01-99: low }", "1, 99, 100, 100"),
        ("dice: d100+20, rows: { 01-99: low, 00+: top }", "21, 99, 100, 120"),
        ("dice: d100, rows: { ..99: low, 00: top }", "0, 99, 100, 100"),
        ("dice: d1000, rows: { 001-999: low, 000: top }", "1, 999, 1000, 1000"),
        ("dice: d1000, rows: { 001-990: low, 991-000: top }", "1, 990, 991, 1000"),
        ("dice: d1000, rows: { 000: top, 001-999: low }", "1, 999, 1000, 1000"),
        ("dice: d10, rows: { 1-9: low, 0: top }", "1, 9, 10, 10"),
        ("dice: d10, rows: { 1-7: low, 8-0: top }", "1, 7, 8, 10"),
        ("rows: { 01-98: low, 99-00: top }", "1, 98, 99, 100"),
        ("rows: { 01-99: low, 00: top }", "1, 99, 100, 100"),
    ] {
        assert_eq!(rows_for(table, numbers), json!(["low", "low", "top", "top"]), "{table}");
    }
}

#[test]
fn a_zero_that_can_only_be_zero_stays_zero() {
    for table in [
        "dice: d100-1, rows: { 00: none, 01-99: some }",
        "dice: d100-1, rows: { 01-99: some, 00: none }",
        "dice: d10-1, rows: { 1-9: some, 0: none }",
        "dice: d10, rows: { 1-10: some, 0: none }",
        "dice: d100, rows: { 00: none, 01-100: some }",
        "dice: d100, rows: { 00: none, 01-00: some }",
        "dice: d100, rows: { ..0: none, 01-00: some }",
        "rows: { 1-9: some, 0: none }",
        "rows: { 00: none, 01-23: some }",
        "rows: { 01-23: some, 00: none }",
    ] {
        assert_eq!(rows_for(table, "0, 1"), json!(["none", "some"]), "{table}");
    }
}

#[test]
fn a_zero_with_two_meanings_is_refused_with_both() {
    for (table, fix) in [
        ("dice: d100, rows: { 00-49: a, 50-99: b }", "dice: d100-1"),
        ("dice: d10, rows: { 0: a, 1-9: b }", "dice: d10-1"),
        ("rows: { 00: a, 01-99: b }", "dice: d100-1"),
    ] {
        let folder = house_rule(&format!("tables: {{ loot: {{ {table} }} }}"));
        assert_has(&folder.under("house.yaml", "show").failed(), &["could mean 0 or 10", fix]);
    }
}

#[test]
fn a_row_that_ends_in_zeros_has_its_chance() {
    let tables = "tables: { loot: { dice: d100, rows: { 01-98: dust, 99-00: crown } } }";
    let odds = TestGame::house(tables).run(r#"odds eval roll_on("loot")"#);
    assert_close(odds.chance("result", "crown"), 0.02);
}
