//! What a sample knows, and what it can have missed.

use serde_json::Value as Json;

use super::{column, row, unwrapped};
use crate::harness::{TestGame, assert_close, assert_has, number};

fn ends(interval: &Json) -> std::ops::RangeInclusive<f64> {
    number(&interval[0])..=number(&interval[1])
}

#[test]
fn a_mean_of_what_never_came_up_has_room_for_it() {
    for rare in [r#"roll("d1000") == 1"#, r#"if roll("d1000") == 1 { 1 } else { 0 }"#] {
        let odds = TestGame::tower().run(&format!("odds eval {rare} --runs 100"));
        let result = &odds["fields"]["result"];
        assert_close(number(&result["mean"]), 0.0);
        assert!(ends(&result["mean_interval"]).contains(&0.001), "{odds}");
    }
}

#[test]
fn a_sample_says_what_it_can_have_missed() {
    let line = r#"odds eval if roll("d1000") == 1 { 10000 } else { roll("d6") } --runs 500"#;
    let mut game = TestGame::tower();
    // The rule of three: 500 runs miss a chance of 3 in 500 about one time in twenty.
    assert_has(&unwrapped(&game.text(line)), &["can miss what happens less than 1 time in 167"]);
    assert_close((1.0 - number(&game.run(line)["may_miss"])).powi(500), 0.05);
}

#[test]
fn intervals_hold_the_truth_for_a_lopsided_roll() {
    // Each cell rolls one die more before the one that counts, and so is another sample.
    let script = r#"{ let waste = 0; for _i in 0..n { waste += roll("d2"); } if roll("d50") == 1 { 100 + waste - waste } else { roll("d2") } }"#;
    let odds = TestGame::tower().run(&format!("odds eval {script} for n=1..40 --runs 200"));
    let mean: f64 = 0.02 * 100.0 + 0.98 * 1.5;
    let spread = (0.02 * 10_000.0 + 0.98 * 2.5 - mean * mean).sqrt();
    for (key, truth) in [("mean_interval", mean), ("spread_interval", spread)] {
        let rows = odds["rows"].as_array().unwrap().iter();
        let held = rows.filter(|it| ends(&it["fields"]["result"][key]).contains(&truth)).count();
        assert!(held >= 35, "{key} held {held} times in 40");
    }
}

#[test]
fn every_sampled_figure_has_a_margin() {
    let mut game = TestGame::tower();
    let shown = game.text("odds 2d6 vs d12 --runs 300");
    let cells = row(shown.split_once("highest").unwrap().1, "2d6");
    assert!(
        cells[1..4].iter().all(|it| it.contains('±')) && cells[4].starts_with("about"),
        "{shown}"
    );
    assert_has(row(&shown, "1 ")[1], &["0.00% ±"]);
    let refused = game.text(r#"odds eval if roll("d2") == 1 { refuse("no") } --runs 300"#);
    assert_has(refused.lines().find(|line| line.ends_with(": no")).unwrap(), &["±"]);
    let csv = game.text("odds (n)d6 for n=1..2 --runs 300 --format csv");
    // A d6 has a variance of 35/12.
    let margin: f64 = column(&csv, "margin of mean result")[0].parse().unwrap();
    assert!((margin / (1.96 * f64::sqrt(35.0 / 12.0 / 300.0)) - 1.0).abs() < 0.2, "{csv}");
}

#[test]
fn a_sampled_whole_comparison_has_margins() {
    let mut game = TestGame::house("settings: { target: 12 }");
    let line = format!("{} --runs 300", game.with_file("compare", "tower.yaml"));
    let change = game.run(&line)["changes"][0].take();
    assert_close(number(&change["margin"]), 1.96 * 0.5 / 300_f64.sqrt());
    assert!(change["before"]["values"][0]["interval"].is_array(), "{change}");
    assert_has(row(&game.text(&line), change["line"].as_str().unwrap())[3], &["±"]);
}
