//! `patch`, `base::`, `.failed` and `.passed`.

use serde_json::json;

use crate::harness::{
    Answer, Folder, TestGame, assert_close, assert_has, assert_lacks, two_dice_reach,
};

const RULES: &str = "\
name: Base
modules: { core: core.rhai }
skills: { leap: leap.rhai, hop: leap.rhai }
characters: { ann: {} }
";
const CORE: &str = "const TARGET = 8;
fn check(test) { test.against(TARGET) }
fn plain(bonus) { check(dice(\"2d6\").plus(bonus)) }
";
const LEAP: &str = "fn reach() { 10 }
fn main(actor, opts) {
    let check = core::plain(6);
    #{ success: check.success, margin: check.margin, total: check.total, feet: reach() }
}
";
const SNAKE_EYES: &str = "fn check(test) {
    let check = base::check(test);
    if check.all_ones { check.failed(\"snake eyes\") } else { check }
}";

fn folder(folder: Folder, keys: &str, patch: &str) -> Folder {
    folder.write("base.yaml", RULES).write("core.rhai", CORE).write("leap.rhai", LEAP);
    folder.write("house.yaml", format!("extends: base.yaml\n{keys}\n")).write("patch.rhai", patch);
    folder
}

fn patched(keys: &str, patch: &str) -> TestGame {
    TestGame::open(folder(Folder::in_memory(), keys, patch), "house.yaml")
}

const ON_CORE: &str = "modules: { core: { patch: patch.rhai } }";
const ON_LEAP: &str = "skills: { leap: { patch: patch.rhai } }";

#[test]
fn a_patched_function_is_the_one_that_the_rest_of_its_script_calls() {
    let mut table = patched(ON_CORE, SNAKE_EYES);
    let played = table.run("ann leap dice=1,1");
    assert_eq!(
        played["results"],
        json!({ "success": false, "margin": -1, "total": 8, "feet": 10 })
    );
    assert_eq!(played["said"], json!(["Fails: snake eyes"]));
    assert_close(table.run("odds ann leap").chance("success", true), 35.0 / 36.0);
}

#[test]
fn a_skills_patch_leaves_alone_the_others_that_share_its_script() {
    let mut table =
        patched(ON_LEAP, "fn reach() { let feet = `${base::reach()}`; 2 * feet.parse_int() }");
    assert_eq!(table.run("ann leap")["results"]["feet"], 20);
    assert_eq!(table.run("ann hop")["results"]["feet"], 10);
    assert_close(table.run("odds ann leap").mean("feet"), 20.0);
}

#[test]
fn a_patch_can_replace_a_constant() {
    let odds = patched(ON_CORE, "const TARGET = 14;").run("odds ann leap");
    assert_close(odds.chance("success", true), two_dice_reach(8));
}

#[test]
fn patches_pile_up_until_a_layer_names_a_script_or_takes_them_away() {
    for (keys, feet) in [
        ("{ patch: more.rhai }", 21),
        ("{ patch: [more.rhai, patch.rhai] }", 42),
        ("{ patch: null }", 10),
        ("{ script: leap.rhai }", 10),
        ("{ script: leap.rhai, patch: more.rhai }", 11),
        ("{ help: Far. }", 20),
    ] {
        let folder = folder(Folder::in_memory(), ON_LEAP, "fn reach() { 2 * base::reach() }");
        folder.write("top.yaml", format!("extends: house.yaml\nskills: {{ leap: {keys} }}"));
        folder.write("more.rhai", "fn reach() { [1].map(|one| one + base::reach())[0] }");
        let mut table = TestGame::open(folder, "top.yaml");
        assert_eq!(table.run("ann leap")["results"]["feet"], feet, "{keys}");
        assert_close(table.run("odds ann leap").mean("feet"), feet.into());
    }
}

#[test]
fn a_patch_reloads_and_compares_with_what_it_was() {
    let mut table = patched(ON_CORE, SNAKE_EYES);
    table.rewrite("patch.rhai", "fn check(test) { base::check(test).failed(\"no\") }");
    let compared = table.run("compare previous ann leap");
    assert_close(compared["base"].chance("success", true), 0.0);
    assert_close(compared["other"].chance("success", true), 35.0 / 36.0);
    assert_has(&table.text(&table.with_file("compare", "base.yaml")), &["ann leap", "100.00%"]);
}

#[test]
fn an_error_points_into_the_file_that_has_it() {
    let mut table = patched(
        ON_CORE,
        "\n\nfn plain(bonus) { base::plain(bonus) }\nfn check(test) { base::check(test); 1 / 0 }",
    );
    for line in ["ann leap", "odds ann leap"] {
        let error = table.fails(line, "divides by zero");
        assert_has(&error.to_string(), &["patch.rhai", "\"line\":4"]);
    }
    let error = patched(ON_CORE, "fn check(test) { base::check(3) }").fails("ann leap", "against");
    assert_has(&error.to_string(), &["core.rhai", "\"line\":2"]);
}

#[test]
fn lint_finds_a_patch_that_misses() {
    for (keys, patch, words) in [
        (ON_CORE, "fn check(test) { base::chek(test) }", "did you mean `check`?"),
        (ON_CORE, "fn check(test) { base::check() }", "is given 0 values, but takes 1"),
        (ON_CORE, "fn chek(test) { test.against(2) }", "did you mean `fn check(test)`?"),
        (ON_CORE, "fn check(test, more) { test.against(2) }", "replaces nothing"),
        (ON_CORE, "fn check(test) { test.against(base::TARGET) }", "`base::` calls a function"),
        (
            ON_CORE,
            "fn check(test) { let it = base::check(test); it.failed(\"x\"); it }",
            "does nothing",
        ),
        (ON_CORE, "// Nothing yet.", "no function or constant"),
        (ON_CORE, "fn check(test) {", "patch.rhai:1"),
        ("modules: { core: { patch: core.rhai } }", "", "its own patch"),
        ("modules: { core: { patch: pach.rhai } }", "", "house.yaml:2"),
        ("modules: { cor: { patch: patch.rhai } }", "", "`cor` has no script"),
    ] {
        assert_has(
            &folder(Folder::new(), keys, patch).under("house.yaml", "lint").failed(),
            &[words],
        );
    }
    assert_has(
        &folder(Folder::new(), ON_CORE, SNAKE_EYES).under("house.yaml", "lint").ok(),
        &["no problems"],
    );
}

#[test]
fn help_says_what_a_patch_changes() {
    let mut table = patched(ON_LEAP, "fn reach() { far() } fn far() { 30 }");
    for line in ["help", "help leap"] {
        assert_has(&table.text(line), &["skill leap: patch.rhai replaces reach and adds far"]);
    }
    assert_lacks(&table.text("help hop"), &["patch.rhai"]);
}

#[test]
fn editing_a_patched_built_in_rule_keeps_its_patch() {
    let mut table = TestGame::built_in("liberi-gothica-fumbles");
    table.run("add ann");
    let line = "lynn stealth vs guard,ann mod=20 dice=1,1,2,2,2,2";
    let copy = table.run("edit stealth")["file"].as_str().unwrap().to_owned();
    assert_eq!(table.run(line)["said"][0], "Fails: snake eyes");
    table.rewrite(&copy, "fn stealth_total(test) { base::stealth_total(test) }");
    assert_eq!(table.run(line)["results"]["success"], true);
}

#[test]
fn a_ruling_holds_for_every_question_about_a_check_or_a_contest() {
    let mut table = TestGame::tower();
    let passed = r#"let it = dice("1").against(5).passed("luck"); [it.success, it.margin, it.by(1), it.total]"#;
    assert_eq!(table.eval(passed), json!([true, 0, false, 1]));
    let failed = r#"let it = dice("1").against(5).failed("slip"); [it.success, it.margin, it.by(-4), it.by(-3)]"#;
    assert_eq!(table.eval(failed), json!([false, -4, true, false]));
    let contest = r#"let it = dice("3").versus(dice("3")); [it.passed("a").won, it.failed("b").lost, it.passed("c").tied, it.tied]"#;
    assert_eq!(table.eval(contest), json!([true, true, false, true]));
}
