//! Changes, hooks and odds follow from whatever a formula reads, however it gets there.

use houserule::dice::{Expression, Stream};
use serde_json::{Value as Json, json};

use crate::harness::{Answer, TestGame, assert_close, house_rule};

const MODULE: &str = r#"
fn now() { round() }
fn apply(test) { test.call() }
fn tallest(who) { characters().all(|other| other.height <= who.height) }
fn tell(who, event) { who.heard += 1; }
"#;

/// The tower, where `flagged` is this formula and each change to it is counted in `heard`.
fn watching(formula: &str) -> TestGame {
    let folder = house_rule(&format!(
        "stats: {{ ends: 0, heard: 0, x: 0 }}
conditions: {{ flagged: {{ derived: '{formula}' }} }}
modules: {{ m: m.rhai }}
hooks: {{ tell: {{ when: change, field: flagged, script: m.rhai, function: tell }} }}"
    ));
    folder.write("m.rhai", MODULE);
    TestGame::open(folder, "house.yaml")
}

const BY_ROUND: [&str; 5] = [
    "round() < ends",
    "m::now() < ends",
    "m::apply(|| round() < ends)",
    r#"Fn("rou" + "nd").call() < ends"#,
    "ends > 0 && round() < ends",
];

#[test]
fn a_condition_that_ends_with_the_round_is_shown_and_sets_off_its_hook() {
    for formula in BY_ROUND {
        let mut table = watching(formula);
        table.run("round; set ann.ends 2");
        let changes = table.run("round")["changes"].take();
        assert_eq!(changes.each("field"), json!(["heard", "flagged"]), "{formula}");
        assert_eq!(table.eval("[ann.flagged, ann.heard, bob.heard]"), json!([false, 1, 0]));
    }
}

#[test]
fn odds_see_the_round_through_any_formula() {
    for formula in BY_ROUND {
        let mut table = watching(formula);
        table.run("round; set ann.ends 2");
        let odds = table.run(r#"odds round; eval { ann.x = roll("d2") - 1; }"#);
        assert_close(odds.chance("ann.flagged", false), 1.0);
        table.run("set ann.ends 5");
        assert_close(table.run("odds round until !ann.flagged").chance("repeats", 4), 1.0);
    }
}

#[test]
fn odds_see_a_round_that_is_read_only_late_or_rarely() {
    let mut table = TestGame::house("stats: { x: 0 }");
    let line = r#"odds round; eval { ann.x += 1; if ann.x == 4 && roll("d6") == 6 { round() } else { 0 } } max 4"#;
    assert_close(table.run(line).chance("result", 4), 1.0 / 6.0);
}

#[test]
fn leaving_rounds_and_refilling_set_off_hooks_too() {
    let mut table = watching("round() > 0");
    table.run("round; round end");
    assert_eq!(table.field("bob.heard"), 2);
    let mut table = watching("actions == 0");
    table.run("round; ann climb; ann climb; round");
    assert_eq!(table.eval("[ann.heard, bob.heard]"), json!([2, 0]));
}

#[test]
fn a_formula_that_counts_the_characters_changes_as_they_come_and_go() {
    let mut table = watching("characters().len() > 2");
    assert_eq!(table.run("add cat")["changes"].each("who"), json!(["ann", "bob"]));
    assert_eq!(table.run("remove cat")["changes"].each("to"), json!([false, false]));
}

fn flags(table: &mut TestGame) -> Vec<(String, Json)> {
    let sheets = table.run("show")["characters"].take();
    let sheets = sheets.as_object().unwrap().iter();
    sheets.map(|(name, sheet)| (name.clone(), sheet["flagged"].clone())).collect()
}

#[test]
fn the_changes_shown_are_those_between_two_readings_of_every_sheet() {
    let formulas = [
        "rival != () && rival.height > height",
        "rival != () && rival.rival != () && rival.rival.speed < 30",
        "if x == 1 { game.alarm > 1 } else if x == 2 { round() % 2 == 1 } else { false }",
        "m::tallest(actor)",
        r#"m::apply(|| character("ann")["hei" + "ght"] > x)"#,
        r#"rival != () && rival.penalties("speed").total < 0"#,
        r#"rival != () && rival.base("height") == 2"#,
    ];
    let (die, mut stream) = (Expression::parse("d1000").unwrap(), Stream::new(3));
    let mut below = |bound: usize| die.total(&mut stream).unwrap() as usize % bound;
    for formula in formulas {
        let (mut table, mut seen) = (watching(formula), 0);
        table.run("add cat; add dan");
        for _ in 0..150 {
            let [who, whom] = [(); 2].map(|()| ["ann", "bob", "cat", "dan"][below(4)]);
            let number = below(3);
            let line = match below(7) {
                0 => format!("eval {who}.rival = {whom}"),
                1 => format!("eval {who}.height = {number}"),
                2 => format!("eval {who}.x = {number}"),
                3 => format!("eval {who}.prone = !{who}.prone"),
                4 => format!("eval game.alarm = {number}"),
                5 => "round".to_owned(),
                _ => format!("odds eval {who}.height = roll(\"d3\")"),
            };
            let (before, answer) = (flags(&mut table), table.run(&line));
            let after = flags(&mut table);
            let flipped = after.iter().zip(&before).filter(|(now, then)| now != then);
            let flipped: Vec<&str> = flipped.map(|((name, _), _)| name.as_str()).collect();
            for field in ["flagged", "heard"] {
                let changes = answer["changes"].as_array().into_iter().flatten();
                let changed = changes.filter(|change| change["field"] == field);
                let told: Vec<&Json> = changed.map(|change| &change["who"]).collect();
                assert_eq!(told, flipped, "{field} after `{line}`, with {formula}");
            }
            seen += flipped.len();
        }
        assert!(seen > 3, "{formula} hardly changed");
    }
}
