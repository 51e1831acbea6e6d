//! `lint`.

use serde_json::{Value as Json, json};

use crate::harness::{Answer, Folder, assert_has, tower, with_script};

fn problems(folder: &Folder) -> Json {
    let ran = folder.run(&["-r", "house.yaml", "--json", "lint"]);
    serde_json::from_str::<Json>(&ran.failed()).unwrap()["problems"].take()
}

#[test]
fn a_sound_ruleset_has_no_problems() {
    assert_has(&tower().run(&["-r", "tower.yaml", "lint"]).ok(), &["no problems"]);
}

#[test]
fn one_run_reports_every_kind_of_problem() {
    let folder = tower();
    folder.write(
        "house.yaml",
        "name: House
extends: tower.yaml
colour: blue
stats:
  match: 0
  egg: { derived: hen }
  hen: { derived: egg }
tables: { omens: { dice: 2d, rows: { 2+: a } } }
skills:
  gone: { script: gone.rhai }
  typo: { script: typo.rhai }
  call: { script: call.rhai, actions: { main: {}, bow: {} } }
  climb: { actions: { wet: { function: main } } }
characters:
  until: {}
  cat: { mite: 1 }
",
    );
    folder.write("typo.rhai", "fn main(actor, opts) {\n let = 1;\n}");
    folder.write("call.rhai", "fn main(actor, opts) {\n nowhere(1);\n roll(\"3x6\")\n}");
    let messages = problems(&folder).each("message").to_string();
    let expected = ["colour", "match", "egg", "gone.rhai", "bow", "wet", "until", "mite"];
    assert_has(&messages, &expected);
    assert_has(&messages, &["nowhere", "3x6"]);
    let found = problems(&folder);
    let places =
        found.as_array().unwrap().iter().map(|at| format!("{}:{} ", at["file"], at["line"]));
    assert_has(&places.collect::<String>(), &["typo.rhai\":2 ", "house.yaml\":8 "]);
}

#[test]
fn names_that_do_not_exist_are_found_on_lines_that_never_run() {
    let script = r#"fn main(actor, opts) {
        if actor.life > 999 {
            actor.lyfe; opts.wett; setting("targt"); lookup("omens", 1); core::atempt(actor);
        }
    }"#;
    let messages = problems(&with_script("", script)).each("message").to_string();
    assert_has(&messages, &["lyfe", "wett", "targt", "omens", "atempt"]);
}

#[test]
fn an_error_on_a_rare_roll_comes_with_a_line_that_causes_it() {
    let folder = with_script("", "fn main(actor, opts) {\n 100 / (roll(\"3d6\") - 17)\n}");
    let found = problems(&folder);
    assert_eq!(found.each("line"), json!([2]));
    let message = found[0]["message"].as_str().unwrap();
    let (line, faces) =
        (message.split('`').nth(1).unwrap(), message.split("dice=").nth(1).unwrap());
    folder.json(&["-r", "house.yaml"], &[&format!("{line} dice={faces}")])[0].error_with("zero");
}

#[test]
fn an_error_that_needs_one_character_or_one_option_is_found() {
    let folder = with_script("", "fn main(actor, opts) { 1 / actor.might }");
    assert_has(&problems(&folder).to_string(), &["bob act"]);
    let script = "fn main(actor, opts) { if opts.rash { 1 / 0 } }";
    let folder = with_script("options: { rash: { type: switch } }", script);
    assert_has(&problems(&folder).to_string(), &["act rash"]);
}

#[test]
fn an_error_in_a_round_hook_is_found() {
    let folder = with_script(
        "hooks: { tick: { when: round, script: act.rhai, function: tick } }",
        "fn main(actor, opts) { 1 }\nfn tick() { 1 / (roll(\"d20\") - 13) }",
    );
    assert_has(&problems(&folder).to_string(), &["round", "dice=13"]);
}

#[test]
fn a_refusal_is_not_a_problem() {
    let folder = with_script("", "fn main(actor, opts) { refuse(\"Never.\") }");
    assert_has(&folder.run(&["lint", "house.yaml"]).ok(), &["no problems"]);
}

#[test]
fn a_total_that_a_table_has_no_row_for_is_found() {
    let table = "tables: { mood: { dice: 2d6, rows: { 2-6: sour, 8-12: sweet } } }";
    let found = problems(&with_script(table, "fn main(actor, opts) {}"));
    assert_has(&found.to_string(), &["no row for `7`"]);
}
