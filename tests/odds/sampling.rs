//! Questions too large to enumerate.

use std::sync::LazyLock;

use serde_json::Value as Json;

use crate::harness::{
    Answer, Folder, TestGame, assert_close, assert_has, assert_lacks, number, tower, with_script,
};

/// Too many totals to list, though one roll is quick.
const DICE: &str = "d1000000 * d1000000";

/// Sampling a script is slow without optimisation, so the tests share this answer.
static ON_ONE_THREAD: LazyLock<Json> = LazyLock::new(|| sample_a_script("1"));

fn sample_a_script(threads: &str) -> Json {
    let folder = with_script("", &format!("fn main(actor, opts) {{\n roll(\"{DICE}\") % 2\n}}"));
    let mut command = folder.command(&["-r", "house.yaml", "--seed=3", "--json", "odds ann act"]);
    let output = command.env("RAYON_NUM_THREADS", threads).output().unwrap();
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn a_sampled_answer_is_labelled_and_near_the_truth() {
    let odds = &*ON_ONE_THREAD;
    assert_eq!(odds["method"], "sampled");
    let margin = number(&odds["margin"]);
    assert_close(margin, 1.96 * 0.5 / number(&odds["samples"]).sqrt());
    // A product is odd only if both dice are.
    assert!((odds.chance("result", 1) - 0.25).abs() < 2.0 * margin, "{odds}");
}

#[test]
fn a_sampled_answer_points_at_the_line_that_branched_most() {
    let busiest = &ON_ONE_THREAD["branched_most"];
    assert!(busiest["file"] == "act.rhai" && busiest["line"] == 2, "{busiest}");
}

#[test]
fn a_seed_gives_the_same_answer_on_any_number_of_threads() {
    assert_eq!(sample_a_script("3"), *ON_ONE_THREAD);
}

fn sample_dice(seed: &str, format: &str) -> String {
    let line = format!("odds {DICE} / 100000000000");
    Folder::new().run(&["--seed", seed, "--format", format, &line]).ok()
}

#[test]
fn no_format_passes_sampling_off_as_exact() {
    for format in ["text", "markdown", "csv"] {
        let shown = sample_dice("3", format);
        assert_has(&shown, &[if format == "csv" { ",sampled,0.0" } else { "(95% margin)" }]);
        assert_lacks(&shown, &["exact"]);
    }
}

#[test]
fn another_seed_gives_other_samples() {
    assert_ne!(sample_dice("3", "csv"), sample_dice("4", "csv"));
}

#[test]
fn sampling_spends_none_of_the_games_dice() {
    let next_roll =
        |line: &str| Folder::new().json(&["--seed", "3"], &[line, "roll 20d20"]).remove(1);
    assert_eq!(next_roll(&format!("odds {DICE} / 100000000000")), next_roll(""));
}

fn tower_odds(line: &str) -> Json {
    TestGame::tower().run(&format!("odds {line}"))
}

#[test]
fn runs_and_within_sample_as_much_as_is_asked() {
    assert_eq!(tower_odds("ann climb --runs 1234")["samples"], 1234);
    // (1.96 * 0.5 / 0.02) squared.
    assert_eq!(tower_odds("2d6 --within 2%")["samples"], 2401);
    let mut table = TestGame::tower();
    table.fails("odds 2d6 --within 2", "with its `%`");
    table.fails("odds 2d6 --runs 0", "a number from 1");
    table.fails("odds 2d6 --runs 5 --effort 2", "only one of");
}

#[test]
fn effort_makes_exact_what_the_usual_budget_samples() {
    let mut table = TestGame::tower();
    // A sweep shares its budget, so that each cell has little.
    let sweep = "odds eval { if ann.height == 1 { roll(\"d70000\") % 2 } else { 0 } } for ann.height=1..500";
    assert_eq!(table.run(sweep)["rows"][0]["method"], "sampled");
    let first = table.run(&format!("{sweep} --effort 10"))["rows"][0].take();
    assert!(first["method"] == "exact" && (first.mean("result") - 0.5).abs() < 1e-9, "{first}");
    let shown = table.text(sweep);
    assert_eq!(
        shown.lines().filter(|line| line.contains('±')).count(),
        1,
        "only one cell is marked: {shown}"
    );
}

#[test]
fn each_sampled_figure_has_an_interval_of_its_own() {
    let odds = tower_odds("eval roll(\"d6\") > 0 --runs 100");
    // Wilson's interval for 100 out of 100.
    let interval = &odds["fields"]["result"]["values"][0]["interval"];
    assert_close(number(&interval[0]), 100.0 / (100.0 + 1.96 * 1.96));
    assert_close(number(&interval[1]), 1.0);
    assert_has(
        &TestGame::tower().text("odds eval roll(\"d6\") > 0 --runs 100"),
        &["100.00% ±3.70%"],
    );
}

#[test]
fn sampling_agrees_with_exact_odds() {
    let line = "given round then ann climb; round until ann.height >= 30 max 6";
    let (exact, sampled) = (tower_odds(line), tower_odds(&format!("{line} --runs 20000")));
    for (name, field) in exact["fields"].as_object().unwrap() {
        for row in field["values"].as_array().unwrap() {
            let (chance, found) = (number(&row["p"]), sampled.chance(name, row["value"].clone()));
            let deviation = (chance * (1.0 - chance).abs() / 20_000.0).sqrt();
            assert!((found - chance).abs() <= 4.0 * deviation + 1e-4, "{name} {row}: {found}");
        }
    }
}

#[test]
fn a_pool_with_too_many_outcomes_is_rolled_and_gets_advice() {
    let mut table = TestGame::tower();
    let line = "odds eval faces(\"40d20\").filter(|face| face > 15).len()";
    let odds = table.run(&format!("{line} --runs 4000"));
    // Each die has a chance of 1/4, so the spread is under 2.8.
    assert!((odds.mean("result") - 10.0).abs() < 4.0 * 2.8 / 4000.0_f64.sqrt(), "{odds}");
    assert_has(
        &table.text(line),
        &["sampled", "multiply most at `faces", "let the notation count"],
    );
}

#[test]
fn a_difference_that_sampling_could_explain_is_called_noise() {
    let mut table = TestGame::house("settings: { target: 12 }");
    let compare = table.with_file("compare", "tower.yaml");
    assert_lacks(&table.text(&format!("{compare} ann climb --runs 2000")), &["noise"]);
    let unmoved = table.text(&format!(
        "{compare} eval roll(\"d6\") + setting(\"target\") / 12 * roll(\"d1000\") / 1000 --runs 500"
    ));
    assert_has(&unmoved, &["(within noise)"]);
}

#[test]
fn only_a_script_that_keeps_a_list_of_rolls_is_told_not_to() {
    let mut table = TestGame::tower();
    // A sweep shares its budget, so that each cell has little.
    let mut ask = |rolls: &str| {
        table.text(&format!(
            "odds eval {{ if ann.height == 1 {{ {rolls} }} else {{ 0 }} }} for ann.height=1..500"
        ))
    };
    let listed = ask(r#"let all = []; for n in 0..12 { all.push(roll("d6")); } all[3] * all[11]"#);
    assert_has(&listed, &["multiply most at `roll", "running total"]);
    let summed = ask(r#"let sum = 0; for n in 0..12 { sum = sum * 6 + roll("d6"); } sum % 7"#);
    assert_has(&summed, &["multiply most at `roll"]);
    assert_lacks(&summed, &["for fewer cases"]);
}

#[test]
fn a_sweep_spends_little_on_being_exact_after_a_cell_that_was_too_large() {
    let line = r#"odds eval { switch ann.height { 1 | 3 => roll("d20000") % 2, 2 => roll("d70000") % 2, _ => 0 } } for ann.height=1..500"#;
    for threads in ["1", "3"] {
        let folder = tower();
        let mut command = folder.command(&["-r", "tower.yaml", "--json", line]);
        let output = command.env("RAYON_NUM_THREADS", threads).output().unwrap();
        let odds: Json = serde_json::from_slice(&output.stdout).unwrap();
        let methods = [0, 1, 2, 3].map(|row| odds["rows"][row]["method"].clone());
        assert_eq!(methods, ["exact", "sampled", "sampled", "exact"]);
    }
}

#[test]
fn a_long_question_is_told_of_the_number_that_keeps_its_repeats_apart() {
    let mut table =
        TestGame::scripted("", r#"fn main(actor, opts) { actor.height += roll("d300"); }"#);
    for (condition, advice) in [("repeats == 50", "`repeats`"), ("round() == 50", "`round()`")] {
        let line = format!(
            "odds round; ann act until n > 1 || {condition} max 50 --show ann.height for n=1..500"
        );
        let shown = table.text(&line);
        assert_has(&shown, &["sampled", "for fewer cases", advice]);
        assert_lacks(&shown, &["multiply most"]);
    }
}
