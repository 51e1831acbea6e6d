//! Scripts that would hang, exhaust or escape plain Rhai.

use crate::harness::{Answer, PLAY, RULES, SCRIPT, pack_of};

const TEST: &str = "tests:\n  acts: [{ do: ann act dice=1, results: { result: 1 } }]\n";
const MEMORY: &str = "too much memory";
const TIME: &str = "ran for too long";
const SIZE: &str = "grown too large";

/// A house rule that runs the trap as it loads, through a formula.
const AT_LOAD: &str = "\
name: At load
extends: rules
modules: { trap: act.rhai }
stats: { sprung: { derived: 'trap::spring(actor)' } }
";

/// Checks that `body` is stopped wherever it runs, and that the game goes on as it was.
#[track_caller]
fn assert_contained(body: &str, words: &str) {
    let main = r#"fn main(actor, opts) { game.noise += roll("d2"); spring(actor) }"#;
    let script = format!("{main}\nfn spring(actor) {{ {body} }}\n");
    let folder = pack_of([RULES, TEST].concat(), script);
    folder.write("at-load.yaml", AT_LOAD);
    let attempts = ["ann act", "odds ann act", "lint", "test", "ruleset at-load.yaml"];
    let after = ["show", "log", "ruleset", "roll 5d1000"];
    let answers = folder.json(PLAY, &[&attempts[..], &after].concat());
    for answer in &answers[..4] {
        answer.error_with(words);
    }
    answers[4].error_with(if body.contains("say(") { "cannot say" } else { words });
    assert_eq!(answers[0]["error"]["file"], "act.rhai");
    assert_eq!(answers[5..], folder.play(PLAY, &after));
}

/// Checks that `script` never loads, whichever command was asked for.
#[track_caller]
fn assert_never_loads(script: &str, words: &str) {
    let folder = pack_of([RULES, TEST].concat(), script);
    for line in ["ann act", "odds ann act", "lint", "test"] {
        let ran = folder.run(&["--json", "-r", "rules.yaml", line]).failed();
        serde_json::from_str::<serde_json::Value>(ran.lines().next().unwrap())
            .unwrap()
            .error_with(words);
    }
    let answers = folder.json(&[], &["show", "ruleset rules.yaml", "show"]);
    answers[1].error_with(words);
    assert_eq!(answers[2], answers[0]);
}

fn in_main(body: &str) -> String {
    format!("fn main(actor, opts) {{ {body} }}")
}

/// Makes a test for each `name: body => words in the error`.
macro_rules! contained {
    ($($name:ident: $body:expr => $words:expr;)*) => {$(
        #[test]
        fn $name() {
            assert_contained($body, $words);
        }
    )*};
}

contained! {
    an_empty_loop_is_stopped: "loop {}" => TIME;
    endless_recursion_is_stopped: "spring(actor)" => "without end";
    replacing_text_with_itself_is_stopped:
        r#"let s = ""; s.pad(65000, "x"); s.replace("x", s + "");"# => MEMORY;
    replacing_a_letter_with_long_text_is_stopped:
        r#"let s = ""; s.pad(65000, "x"); s.replace('x', s + "");"# => MEMORY;
    closures_that_capture_big_lists_are_stopped:
        "let all = []; loop { let big = []; big.pad(9000, 1); all.push(|| big); }" => MEMORY;
    closures_that_capture_themselves_are_stopped:
        "loop { let big = []; big.pad(9000, 1); let f = (); f = || [f, big]; }" => MEMORY;
    currying_a_function_with_itself_is_stopped:
        r#"let p = Fn("spring"); loop { p = curry(p, p); }"# => MEMORY;
    huge_map_keys_are_stopped:
        r#"let s = ""; s.pad(60000, "x"); let m = #{}; loop { m[s + m.len()] = 1; }"# => MEMORY;
    a_long_chain_of_closures_is_stopped:
        "let f = || 1; for i in 0..100000 { let g = f; f = || g.call(); } f.call()" => MEMORY;
    padding_a_list_with_lists_is_stopped:
        "let a = []; a.pad(9000, 1); let b = []; b.pad(9000, a);" => MEMORY;
    padding_text_past_its_limit_is_stopped: r#"let s = ""; s.pad(9000000000000, "x");"# => SIZE;
    modifiers_that_double_are_stopped:
        r#"let m = modifiers().plus(1, "x"); loop { m = m.plus(m); }"# => MEMORY;
    sorting_in_a_loop_is_stopped:
        "let a = []; a.pad(9000, 1); loop { a.sort(); }" => TIME;
    changing_case_in_a_loop_is_stopped:
        r#"let s = ""; s.pad(30000, "é"); loop { s.to_upper(); }"# => TIME;
    searching_text_in_a_loop_is_stopped:
        r#"let s = [""]; s[0].pad(65000, "x"); loop { s[0][-65000]; }"# => TIME;
    measuring_a_nested_list_in_a_loop_is_stopped:
        "let a = [[]]; a[0].pad(9000, 1); loop { a.len(); }" => TIME;
    heavy_work_on_this_is_stopped:
        "let a = [[]]; a[0].pad(9000, 1); a.for_each(|| { loop { this.len(); } });" => TIME;
    endless_narration_is_stopped: r#"loop { say("x"); }"# => "says too much";
    endless_printing_is_stopped: r#"loop { print("x"); }"# => "says too much";
    sleep_is_refused: "sleep(1000)" => "cannot use `sleep`";
    sleep_through_a_pointer_is_refused: r#"Fn("sleep").call(1000)"# => "cannot use `sleep`";
    there_is_no_clock: "timestamp()" => "no function `timestamp`";
    exit_is_no_success: "exit(1)" => "cannot use `exit`";
    dedup_cannot_drop_an_error: "[1, 2].dedup(|a, b| 1 / 0)" => "cannot use `dedup`";
    sort_cannot_drop_an_error: "let a = [2, 1]; a.sort(|a, b| a / 0); 1" => "divides by zero";
    overflow_is_an_error: "(-9223372036854775807 - 1) / -1" => "too large";
}

#[test]
fn a_skill_that_performs_itself_is_stopped() {
    let folder = pack_of(
        [RULES, &TEST.replace(" dice=1", "")].concat(),
        in_main(r#"actor.life -= 1; actor.perform("act")"#),
    );
    let answers = folder.json(PLAY, &["show", "ann act", "odds ann act", "lint", "test", "show"]);
    answers[1..5].iter().for_each(|answer| drop(answer.error_with("without end")));
    assert_eq!(answers[5], answers[0]);
}

#[test]
fn performing_a_skill_does_not_restart_the_budget() {
    let script = "fn main(actor, opts) { loop { actor.perform(\"act\", \"rest\"); } }\n\
                  fn rest(actor, opts) { for i in 0..1000 {} }";
    pack_of(RULES, script).json(PLAY, &["ann act"])[0].error_with(TIME);
}

#[test]
fn a_refusal_inside_a_callback_still_refuses() {
    let body = r#"let a = [2, 1]; a.sort(|a, b| refuse("No way.")); actor.life = 0;"#;
    let answers = pack_of(RULES, in_main(body)).json(PLAY, &["ann act", "odds ann act"]);
    assert_eq!(answers[0]["error"]["refused"], true);
    assert_eq!(answers[1]["fields"]["refused"]["mean"], 1.0);
}

#[test]
fn endless_rolling_is_stopped() {
    let folder = pack_of(RULES, SCRIPT);
    let lines = [
        r#"eval loop { roll("d6"); }"#,
        r#"eval loop { roll("10000d1000000"); }"#,
        r#"eval let all = []; all.pad(9000, dice("1000d100")); contest(all).winner"#,
        "roll 5d1000",
    ];
    let answers = folder.json(PLAY, &lines);
    answers[0].error_with("rolls without end");
    answers[1].error_with(MEMORY);
    answers[2].error_with(MEMORY);
    assert_eq!(answers[3], folder.last(PLAY, &lines[3..]));
}

#[test]
fn constants_that_double_never_load() {
    let doubling = (1..40).map(|n| format!("const C{n} = [C{0}, C{0}];\n", n - 1));
    let script = format!("const C0 = [1, 1];\n{}{SCRIPT}", doubling.collect::<String>());
    assert_never_loads(&script, SIZE);
}

#[test]
fn a_loop_at_the_top_level_never_loads() {
    assert_never_loads(&format!("const C = {{ loop {{}} }};\n{SCRIPT}"), "constant");
}

#[test]
fn import_never_loads() {
    assert_never_loads(&format!("import \"act\" as me;\n{SCRIPT}"), "cannot use `import`");
    assert_never_loads(&in_main(r#"import "../other" as other;"#), "cannot use `import`");
}

#[test]
fn eval_never_loads() {
    assert_never_loads(&in_main(r#"eval("loop {}")"#), "cannot use `eval`");
}

#[test]
fn try_never_loads() {
    let body = r#"try { [1].map(|x| refuse("no")) } catch {}"#;
    assert_never_loads(&in_main(body), "cannot use `try`");
}

#[test]
fn sleep_with_a_decimal_never_loads() {
    assert_never_loads(&in_main("sleep(1000.0)"), "only whole numbers");
}

#[test]
fn deeply_nested_code_never_loads() {
    for piece in ["(", "[", "1 + ", "actor.", "`${", "if false {} else "] {
        let folder = pack_of(RULES, in_main(&(piece.repeat(20_000) + "1")));
        folder.json(PLAY, &["show"])[0].error_with("nested too deeply");
    }
}

#[test]
fn what_odds_can_share_or_loop_through_cheaply_is_still_stopped() {
    for (body, words) in [
        ("let l = [1]; loop { l = [l, l]; }", SIZE),
        ("let f = Fn(\"max\"); loop { f = f.curry(f); }", MEMORY),
        (
            "let l = []; loop { l.push(roll(\"d2\")); if l.len() > 20 { l.clear(); } }",
            "rolls without end",
        ),
        ("loop { actor.life += 1; game.noise += actor.life % 2; }", TIME),
    ] {
        let rare = format!("fn main(actor, opts) {{ if roll(\"d100\") == 7 {{ {body} }} }}");
        pack_of(RULES, rare).json(PLAY, &["odds ann act"])[0].error_with(words);
    }
}
