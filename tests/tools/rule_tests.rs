//! `test`: the tests that authors write in YAML.

use serde_json::json;

use crate::harness::{Answer, Folder, Ran, assert_has, assert_lacks, house_rule};

fn test(tests: &str) -> Ran {
    house_rule(&format!("tests:\n  {tests}")).run(&["-r", "house.yaml", "test"])
}

/// Steps with `?` for what they expect, with a right value and a wrong one.
const EXPECTATIONS: [(&str, &str, &str); 18] = [
    ("do: odds (n)d6 for n=1..2, mean: { result: [3.5, ?] }", "7", "8"),
    (
        "do: odds bob climb for setting.target=7..8, chance: { success: { true: ? } }",
        "[21/36, 15/36]",
        "21/36",
    ),
    ("do: odds 2d6 --if result > 10, chance: { if: { true: ? } }", "1/12", "1/6"),
    (
        "do: 'odds eval if ask(\"bet\", false) { 2 } else { 1 } --best bet --most result', says: ?",
        "always yes",
        "always no",
    ),
    ("do: 'bob climb dice=4,4', results: { success: ? }", "true", "false"),
    ("do: 'bob climb dice=4,4', results: { ?: null }", "fell", "success"),
    ("do: 'bob climb dice=4,4', times: 3, fields: { bob.height: ? }", "30", "10"),
    ("do: set ann.prone true, fields: { ann.speed: ? }", "25", "35"),
    ("do: eval say(\"a b c\"), says: ?", "b c", "d"),
    ("do: eval refuse(\"Too dark\"), refused: ?", "dark", "light"),
    ("do: eval ?, refused: true", "refuse(\"No\")", "1 / 0"),
    ("do: eval ?, error: true", "1 / 0", "1"),
    ("do: odds d6, mean: { result: ? }", "3.5", "3.51"),
    ("do: odds bob climb, chance: { success: { true: ? } }", "15/36", "16/36"),
    ("do: odds bob climb, chance: { success: { true: ? } }", "41.67%", "41.69%"),
    ("do: odds d6, chance: { result: { 5+: ? } }", "0.333", "0.3"),
    ("do: odds bob climb --runs 5000, chance: { success: { true: ? } }", "39%..44%", "45%..50%"),
    ("do: odds d6 --runs 5000, mean: { result: ? }", "3.4..3.6", "3.5"),
];

#[test]
fn each_kind_of_expectation_passes_when_right_and_fails_when_wrong() {
    let tests = EXPECTATIONS.iter().enumerate().flat_map(|(index, (step, right, wrong))| {
        [("right", right), ("wrong", wrong)].map(|(name, value)| {
            format!("  {name} {index}: [{{ {} }}]\n", step.replace('?', value))
        })
    });
    let folder = house_rule(&format!("tests:\n{}", tests.collect::<String>()));
    let report = &folder.json(&["-r", "house.yaml"], &["test"])[0];
    assert_eq!(
        report["tests"].each("ok"),
        json!([true, false].repeat(EXPECTATIONS.len())),
        "{report}"
    );
}

#[test]
fn a_failure_shows_expected_against_actual_at_its_place() {
    let shown = test("climbs:\n    - do: bob climb dice=6,6\n      fields: { bob.height: 25 }");
    assert_has(
        &shown.failed(),
        &["failed: climbs", "to be 25, but it is 10", "house.yaml:6", "1 of 1"],
    );
}

#[test]
fn a_test_can_bring_characters_and_settings_that_the_next_does_not_see() {
    let ran = test(
        "own:
    characters: { cat: { might: 2 }, ann: { might: 5 } }
    settings: { target: 99 }
    steps:
      - do: ann climb dice=6,6
        fields: { ann.height: 0, ann.climb: 1, ann.life: 15, cat.life: 12 }
  next:
    - { do: 'ann climb dice=6,6', fields: { ann.height: 10, ann.might: 1 } }",
    );
    assert_has(&ran.ok(), &["2 tests passed"]);
}

#[test]
fn tests_start_from_the_samples_and_leave_the_game_alone() {
    let folder = house_rule("tests: { a: [{ do: eval bob.life -= 1, fields: { bob.life: 9 } }] }");
    let answers = folder.json(&["-r", "house.yaml"], &["set bob.life 3", "test", "eval bob.life"]);
    assert_eq!((&answers[1]["passed"], &answers[2]["results"]["result"]), (&json!(1), &json!(3)));
}

#[test]
fn a_test_that_expects_nothing_fails() {
    for steps in ["[round]", "[{ do: round }]", "[{ do: round, results: {} }]", "[]"] {
        assert_has(&test(&format!("idle: {steps}")).failed(), &["expects nothing"]);
    }
}

#[test]
fn a_run_with_no_tests_fails() {
    assert_has(&house_rule("").under("tower.yaml", "test").failed(), &["no tests"]);
}

#[test]
fn a_test_must_give_the_faces_that_it_rolls() {
    assert_has(&test("a: [{ do: bob climb, results: { success: true } }]").failed(), &["dice="]);
}

#[test]
fn a_refusal_that_was_not_expected_fails() {
    let steps = "a: [eval refuse(\"Too dark\"), { do: eval 1, results: { result: 1 } }]";
    assert_has(&test(steps).failed(), &["was refused: Too dark"]);
}

#[test]
fn an_expectation_that_cannot_apply_to_its_line_fails() {
    for step in [
        "do: roll 1, mean: { result: 1 }",
        "do: odds 1, results: { result: 1 }",
        "do: odds d6, chance: { reslt: { 7: 0 } }",
        "do: round, fields: { bob.lyfe: 10 }",
    ] {
        assert_has(&test(&format!("a: [{{ {step} }}]")).failed(), &["house.yaml:4"]);
    }
}

#[test]
fn words_choose_tests_from_any_file() {
    let folder = house_rule("test_files: [more.yaml]\ntests: { broken: [round] }");
    folder.write("more.yaml", "wet walls: [{ do: eval 1, results: { result: 1 } }]");
    assert_has(&folder.under("house.yaml", "test WET").ok(), &["1 test passed"]);
    assert_has(&folder.under("house.yaml", "test dry").failed(), &["no test has `dry`"]);
}

fn over_a_tested_base() -> Folder {
    let folder = house_rule(
        "tests:
  eight is enough: [{ do: 'bob climb dice=4,4', results: { success: true } }]
  twelve is plenty: [{ do: 'bob climb dice=6,6', results: { success: true } }]",
    );
    folder.write(
        "top.yaml",
        "name: Top\nextends: house.yaml\nsettings: { target: 9 }
tests: { eight fails: [{ do: 'bob climb dice=4,4', results: { success: false } }] }",
    );
    folder
}

#[test]
fn a_house_rule_runs_only_its_own_tests() {
    assert_has(&over_a_tested_base().under("top.yaml", "test").ok(), &["1 test passed"]);
}

#[test]
fn base_lists_the_tests_that_a_house_rule_changes() {
    let shown = over_a_tested_base().under("top.yaml", "test --base").ok();
    assert_has(&shown, &["eight is enough", "1 of its base's 2"]);
    assert_lacks(&shown, &["twelve"]);
}

#[test]
fn a_value_that_a_result_cannot_have_is_no_way_to_pass() {
    for (step, words) in [
        ("{ do: odds d6, chance: { result: { sevn: 0 } } }", "cannot be `sevn`"),
        ("{ do: odds ann climb, chance: { success: { ture: 0 } } }", "`true`"),
        ("{ do: odds d6 --if result > 9, mean: { result: 3 } }", "never held"),
    ] {
        assert_has(&test(&format!("a: [{step}]")).failed(), &[words]);
    }
}
