//! Means and spreads that a cut tail, or `max`, could move.

use serde_json::Value as Json;

use houserule::page::Viewed;

use super::{column, row, unwrapped};
use crate::harness::{Answer, TestGame, assert_close, assert_has, assert_lacks, number};

/// A pot that is multiplied for as long as a d100 shows `chance` or less.
fn pot(chance: &str, times: i64) -> String {
    format!(r#"eval {{ let pot = 1; while roll("d100") <= {chance} {{ pot *= {times}; }} pot }}"#)
}

/// The sum of the geometric series, for a pot that doubles.
fn true_mean(chance: f64) -> f64 {
    (1.0 - chance) / (1.0 - 2.0 * chance)
}

fn result(line: &str) -> Json {
    TestGame::tower().run(&format!("odds {line}"))["fields"]["result"].take()
}

fn text(line: &str) -> String {
    TestGame::tower().text(&format!("odds {line}"))
}

#[track_caller]
fn assert_near(actual: &Json, expected: f64) {
    assert!((number(actual) / expected - 1.0).abs() < 1e-6, "expected {expected}, got {actual}");
}

#[test]
fn a_pot_that_outgrows_its_chances_has_only_a_lower_bound() {
    let shown = text(&pot("49", 2));
    let bound = row(&shown, "mean")[1].strip_prefix("at least ").unwrap().parse::<f64>().unwrap();
    assert!((14.0..=true_mean(0.49)).contains(&bound), "{shown}");
    assert_has(row(&shown, "spread")[1], &["at least"]);
    assert_has(&unwrapped(&shown), &["only a bound, and may have no limit"]);
    assert_ne!(shown.lines().last().unwrap().trim(), "exact");
    let endless = result(&pot("50", 2));
    assert!(endless["mean_bound"] == "at_least" && endless["spread_bound"] == "at_least");
}

#[test]
fn a_mean_can_be_right_where_its_spread_has_no_limit() {
    let odds = result(&pot("30", 2));
    assert_close(number(&odds["mean"]), true_mean(0.3));
    assert!(odds["mean_bound"].is_null() && odds["spread_bound"] == "at_least", "{odds}");
}

#[test]
fn a_tail_that_settles_slowly_is_followed_until_it_does() {
    let squares = (1.0 - 0.2) / (1.0 - 4.0 * 0.2);
    let spread = f64::sqrt(squares - true_mean(0.2).powi(2));
    let shown = text(&pot("20", 2));
    assert_eq!(row(&shown, "spread")[1], format!("{spread:.2}"));
    assert_eq!(shown.lines().last().unwrap().trim(), "exact");
}

#[test]
fn a_debt_has_an_upper_bound_and_a_swing_has_none() {
    let debt = pot("49", 2).replace("pot = 1", "pot = -1");
    assert_eq!(result(&debt)["mean_bound"], "at_most");
    assert_has(row(&text(&debt), "mean")[1], &["at most -"]);
    assert_eq!(result(&pot("50", -2))["mean_bound"], "unknown");
    assert_eq!(row(&text(&pot("50", -2)), "mean")[1], "unknown");
}

#[test]
fn a_field_that_grows_across_repeats_has_a_bound_too() {
    let doubling =
        r#"eval if roll("d2") == 1 { ann.height = 2 * ann.height + 1; false } else { true }"#;
    for max in [100, 20] {
        let odds = TestGame::tower().run(&format!("odds {doubling} until result max {max}"));
        assert_eq!(odds["fields"]["ann.height"]["mean_bound"], "at_least", "{max}");
    }
}

#[test]
fn under_best_play_a_growing_pot_has_a_bound() {
    let script =
        r#"{ let pot = 1; while roll("d5") <= 3 && ask("on", true) { pot += pot / 2 + 1; } pot }"#;
    assert_eq!(
        result(&format!("eval {script} --best on --most result > 0"))["mean_bound"],
        "at_least"
    );
}

#[test]
fn a_huge_prize_behind_the_cut_is_found() {
    let prize = 1e18;
    let after = |goes_on: &str, times: i32| {
        format!(
            r#"eval {{ let n = 0; while {goes_on} {{ n += 1; }} if n >= {times} {{ {prize} }} else {{ 0 }} }}"#
        )
    };
    let streak =
        format!(r#"eval {{ for _i in 0..20 {{ if roll("d6") != 6 {{ return 0; }} }} {prize} }}"#);
    let sixth: f64 = 1.0 / 6.0;
    for (line, chance) in [
        (after(r#"roll("d6") < 6"#, 200), (5.0 * sixth).powi(200)),
        (after(r#"roll("d100") <= 80"#, 160), 0.8_f64.powi(160)),
        (streak, sixth.powi(20)),
        (format!(r#"eval if roll("d6!") > 168 {{ {prize} }} else {{ 0 }}"#), sixth.powi(28)),
        ("min(d6! / 169, 1) * 1000000 * 1000000 * 1000000".to_owned(), sixth.powi(28)),
    ] {
        let odds = result(&line);
        assert_near(&odds["mean"], prize * chance);
        assert_near(&odds["spread"], prize * chance.sqrt());
    }
}

#[test]
fn ordinary_endless_rolls_have_no_bounds() {
    let geometric = r#"eval { let n = 0; while roll("d6") < 6 { n += 1; } n }"#;
    let until = r#"eval roll("d5") == 1 until result"#;
    for (line, mean) in [
        ("3d6!", "12.60"),
        ("d6! - d6!", "0.00"),
        (r#"eval roll("d6!") * 1000"#, "4200.00"),
        (geometric, "5.00"),
        (until, "5.00"),
    ] {
        let shown = text(&format!("{line} --exactly"));
        assert_eq!(row(&shown, "mean")[1], mean);
        assert_eq!(shown.lines().last().unwrap().trim(), "exact");
    }
}

#[test]
fn each_cell_of_a_sweep_says_whether_it_is_a_bound() {
    let sweep = format!("{} for n=10,49", pot("n", 2));
    let shown = text(&sweep);
    assert_eq!(row(&shown, "10")[1], "1.13");
    assert_has(row(&shown, "49")[1], &["at least"]);
    let csv = text(&format!("{sweep} --format csv"));
    assert_eq!(column(&csv, "bound of mean result"), ["", "at least"]);
    assert_eq!(column(&csv, "method"), ["exact", "bounded"]);
    let reply = TestGame::tower().game.run(&format!("odds {sweep}")).unwrap();
    assert_has(&Viewed::of(&reply, None).unwrap().svg().unwrap(), &["truly at least this: n=49"]);
}

#[test]
fn a_change_from_or_to_a_bound_is_a_bound() {
    let mut game = TestGame::house("settings: { target: 12 }");
    let compare = game.with_file("compare", "tower.yaml");
    let mut change = |chance: &str| {
        row(&game.text(&format!("{compare} {}", pot(chance, 2))), "mean")[3].to_owned()
    };
    assert_has(&change(r#"if setting("target") == 12 { 10 } else { 49 }"#), &["at least +"]);
    assert_has(&change(r#"if setting("target") == 12 { 49 } else { 10 }"#), &["at most -"]);
    assert_eq!(change("50"), "unknown");
}

#[test]
fn a_rule_test_cannot_pass_on_a_bound() {
    let report = |chance: &str, mean: f64| {
        let step = format!("{{ do: 'odds {}', mean: {{ result: {mean} }} }}", pot(chance, 2));
        TestGame::house(&format!("tests: {{ pot: [{step}] }}")).answer("test")
    };
    let bound = (number(&result(&pot("49", 2))["mean"]) * 100.0).round() / 100.0;
    assert_has(&report("49", bound).to_string(), &["only known to be at least"]);
    assert_eq!(report("40", 3.0)["passed"], 1);
}

#[test]
fn the_repeats_that_max_cuts_short_are_a_bound() {
    let line = r#"eval roll("d100") == 1 until result"#;
    let shown = text(&format!("{line} --show repeats"));
    // The first hundred terms of a series that sums to 100.
    let played = 100.0 * (1.0 - 0.99_f64.powi(100));
    assert_eq!(row(&shown, "mean")[1], format!("at least {:.2}", (played * 100.0).floor() / 100.0));
    assert_has(&text(line), &["6 to 100 or more"]);
    let odds = TestGame::tower().run(&format!("odds {line}"));
    assert_close(odds.mean("repeats"), played);
    assert_eq!(odds["fields"]["repeats"]["mean_bound"], "at_least");
    let csv = text(&format!("{line} --show repeats --format csv"));
    assert_close(column(&csv, "cut short by max")[0].parse().unwrap(), 0.99_f64.powi(100));
}

#[test]
fn only_what_is_certain_is_shown_as_100_percent() {
    for (condition, shown) in [
        (r#"roll("30d6") > 30"#, ">99.99%"),
        (r#"roll("d6!") < 200"#, ">99.99%"),
        (r#"roll("30d6") > 29"#, "100.00%"),
        (r#"roll("d6!") > 0"#, "100.00%"),
    ] {
        assert_eq!(row(&text(&format!("eval {condition}")), "result")[1], shown, "{condition}");
    }
    assert_eq!(row(&text("20d6kh1"), "2 ")[2], ">99.99%");
    let rarely_missing = text(r#"eval if roll("30d6") > 30 { true }"#);
    assert_lacks(&rarely_missing, &["100.00%"]);
}

#[test]
fn a_condition_that_holds_only_behind_the_cut_does_not_never_hold() {
    let line = r#"eval { let n = 0; while roll("d2") == 1 { n += 1; } n } --if result >= 60"#;
    assert_close(number(&result(line)["mean"]), 61.0);
}
