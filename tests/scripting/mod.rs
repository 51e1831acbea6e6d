//! A script does what it says, or is an error.

mod attempts;
mod changes;
mod dependencies;
mod executors;
mod inline;
mod last_lines;
mod library;
mod matching;
mod modules;
mod parameters;
mod primitives;
mod reading;
mod real_dice;
mod shadowing;
mod shipped_games;
mod silent_errors;
mod value_hooks;
mod writes;

use serde_json::Value as Json;

use crate::harness::{Answer, Folder, TestGame};

/// Ann and Bob each have a `bag` of `[2, 1]`, and `gear` that is a list of maps.
fn table() -> TestGame {
    with_script("fn main(actor, opts) {}")
}

/// The same, with this script for the skill `act`.
fn with_script(script: &str) -> TestGame {
    let folder = Folder::in_memory().with_copy_of("tests/language");
    folder.write("act.rhai", script).write(
        "own.yaml",
        "extends: plain.yaml
stats: { gear: [{ name: torch, uses: 3, tags: [] }] }
outcomes: { outcome: [miss, hit] }
skills: { act: { script: act.rhai } }",
    );
    TestGame::open(folder, "own.yaml")
}

/// Checks a line's result in odds and then in play, which each have their own executor.
#[track_caller]
fn gives(table: &mut TestGame, line: &str, result: &Json) {
    let odds = table.run(&format!("odds {line}"));
    let chances: Vec<_> = odds.chances("result", &Json::Null).into_iter().collect();
    assert_eq!(chances, [(result.to_string(), 1.0)], "odds {line}");
    assert_eq!(table.run(line)["results"]["result"], *result, "{line}");
}

/// The line for some Rhai, with any functions before a `§`. The die makes odds use the machine.
fn typed(rhai: &str) -> String {
    let (functions, statements) = rhai.split_once(" § ").unwrap_or(("", rhai));
    format!("eval {functions} {{ roll(\"d2\"); {statements} }}")
}

/// Checks the value of some Rhai, in play and in odds.
#[track_caller]
fn is(rhai: &str, result: impl Into<Json>) {
    gives(&mut table(), &typed(rhai), &result.into());
}

/// Checks that some Rhai is an error with these words, in play and in odds.
#[track_caller]
fn fails(rhai: &str, words: &str) {
    let mut table = table();
    table.fails(&typed(rhai), words);
    table.fails(&format!("odds {}", typed(rhai)), words);
}
