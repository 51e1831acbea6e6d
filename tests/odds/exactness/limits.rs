//! Odds give play's error where a rare branch passes one of play's limits a little at a time.

use crate::harness::{Answer, TestGame, assert_close, assert_has};

/// Each passes a limit only over many rolls, with the words of play's error.
const TOO_MUCH: [(&str, &str); 5] = [
    (
        r#"for i in 0..100 { roll("d2"); let x = 0; for j in 0..3000 { x += j; } }"#,
        "ran for too long",
    ),
    (r#"for i in 0..300 { roll("d2"); for j in 0..20 { say("on"); } }"#, "says too much"),
    (
        r#"let long = "x"; long.pad(30000, 'x'); for i in 0..10 { let line = long + i; roll("d2"); say(line); }"#,
        "says too much",
    ),
    (r#"for i in 0..10001 { roll("d2"); }"#, "rolls without end"),
    (r#"while roll("d1000") > 1 { for j in 0..50 { say("on"); } }"#, "says too much"),
];

fn rarely(body: &str) -> TestGame {
    TestGame::scripted(
        "",
        &format!("fn main(actor, opts) {{ if roll(\"d100\") == 37 {{ {body} }} true }}"),
    )
}

#[test]
fn a_limit_that_one_roll_in_a_hundred_passes_is_an_error() {
    for (body, words) in TOO_MUCH {
        let mut table = rarely(body);
        table.fails("odds ann act", words);
        table.fails("odds ann act --runs 2000", words);
    }
}

#[test]
fn lint_finds_it_too() {
    for (body, words) in &TOO_MUCH[..2] {
        assert_has(&rarely(body).answer("lint").to_string(), &[words]);
    }
}

#[test]
fn it_is_found_in_a_later_repeat_and_in_two_halves() {
    let half =
        r#"if roll("d10") == 3 { for i in 0..100 { roll("d2"); for j in 0..25 { say("on"); } } }"#;
    let script = format!(
        "fn main(actor, opts) {{ actor.height += 1; if actor.height == 3 {{ {half} {half} }} }}"
    );
    let mut table = TestGame::scripted("", &script);
    table.run("odds ann act max 2");
    table.fails("odds ann act max 3", "says too much");
}

#[test]
fn a_branch_that_is_only_near_a_limit_has_its_odds() {
    let near = r#"for i in 0..100 { roll("d2"); for j in 0..35 { say("on"); } } return false;"#;
    assert_close(rarely(near).run("odds ann act").chance("result", true), 0.99);
}

/// It would take 2,000 of the 2,500 rolls to come up 1, which no table will ever see.
#[test]
fn so_has_one_that_passes_it_too_rarely_to_matter() {
    let script = r#"fn main(actor, opts) { for i in 0..2500 { if roll("d20") == 1 { say("on"); say("on"); } } true }"#;
    assert_close(TestGame::scripted("", script).run("odds ann act").chance("result", true), 1.0);
}

#[test]
fn a_record_of_many_rolls_is_not_taken_for_a_large_this() {
    let script = r#"fn main(actor, opts) { let tries = 1; while roll("3d6") < 18 { tries += 1; } tries }
        fn many(actor, opts) { for i in 0..3000 { say(roll("3d6")); } }
        fn hurt(harm) { this.life -= harm; }"#;
    let mut table = TestGame::scripted("", script);
    table.run("ann act many");
    assert!((table.run("odds ann act").mean("result") - 216.0).abs() < 1e-6);
}
