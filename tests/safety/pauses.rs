//! A pause changes no verdict.

use std::io::{BufRead, BufReader, Write};
use std::process::Command;

use crate::harness::{PLAY, RULES, pack_of};

#[test]
fn a_process_that_is_stopped_in_the_middle_of_a_script_still_answers() {
    let folder =
        pack_of(RULES, "fn main(actor, opts) { let n = 0; for i in 0..150000 { n += 1; } n }");
    let mut child = folder.start(PLAY);
    let lines = ["ann act", "odds ann act", "lint", "ann act"];
    writeln!(child.stdin.take().unwrap(), "show\n{}", lines.join("\n")).unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    answers.next().unwrap().unwrap();
    let pause = format!("sleep 0.02; kill -STOP {0}; sleep 1.2; kill -CONT {0}", child.id());
    Command::new("sh").args(["-c", &pause]).status().unwrap();
    for line in lines {
        let answer = answers.next().unwrap().unwrap();
        assert!(answer.starts_with(r#"{"ok":true"#), "{line}: {answer}");
    }
    child.wait().unwrap();
}
