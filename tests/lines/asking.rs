//! Lines that give their questions back, for a program that cannot wait for an answer.

use std::cell::RefCell;
use std::rc::Rc;

use houserule::{Player, Query, Reply, Style, Value};
use serde_json::{Value as Json, json};

use crate::harness::{TestGame, assert_has};

const PUSH: &str = r#"fn main(actor, opts) {
    actor.life -= 1;
    let first = roll("d100");
    if ask("push", false, "Push?") { roll("d100") + ask("bonus", 0) } else { first }
}"#;

fn json(reply: &Reply) -> Json {
    serde_json::from_str(&reply.json()).unwrap()
}

#[test]
fn a_line_with_too_few_answers_gives_its_question_and_changes_nothing() {
    let mut table = TestGame::scripted("", PUSH);
    let before = ["show", "log"].map(|line| table.run(line));
    let first = json(&table.run_with_answers("ann act", &[]));
    assert_eq!(first["question"], "ann: Push? [y/N]");
    assert_eq!(json(&table.run_with_answers("ann act", &[])), first, "the dice fall the same way");
    let second = table.run_with_answers("ann act", &["y"]);
    assert_has(&second.query().unwrap().prompt(), &["Bonus? [0]"]);
    assert_eq!(["show", "log"].map(|line| table.run(line)), before);

    let pushed = json(&second)["rolls"][0]["total"].as_i64().unwrap();
    let done = table.run_with_answers("ann act", &["y", "1000"]);
    assert!(done.query().is_none());
    assert_eq!(done.result("result"), Some(&Value::Number(pushed + 1000)));
    assert_eq!(json(&done)["rolls"][0], first["rolls"][0]);
    assert!(table.run("replay")["difference"].is_null());
}

#[test]
fn a_wrong_answer_brings_the_question_back_with_a_complaint() {
    let mut table = TestGame::scripted("", PUSH);
    let again = table.run_with_answers("ann act", &["perhaps"]);
    assert!(again.query().unwrap().is_repeated());
    assert_has(&again.text(Style::Plain), &["yes or no", "Push?"]);
    assert!(table.run_with_answers("ann act", &["perhaps", "n"]).query().is_none());
}

#[test]
fn an_answer_to_no_question_is_an_error() {
    let mut table = TestGame::scripted("", PUSH);
    for line in ["ann act", "show"] {
        let refused = table.game.run_with_answers(line, &["n".to_owned(), "n".to_owned()]);
        assert_has(refused.unwrap_err().first().message(), &["more answers"]);
    }
    assert_eq!(table.run("log")["log"], json!([]));
}

struct Scripted {
    answers: RefCell<Vec<&'static str>>,
    shown: RefCell<String>,
}

impl Player for Scripted {
    fn answer(&self, query: &Query<'_>) -> Option<String> {
        *self.shown.borrow_mut() += &format!("{}{}\n", query.context(Style::Plain), query.prompt());
        Some(self.answers.borrow_mut().remove(0).to_owned())
    }

    fn decides(&self) -> bool {
        true
    }
}

#[test]
fn giving_answers_one_run_at_a_time_reads_as_a_waiting_player_does() {
    let (line, answers) = ("ann act dice=ask; bob act", ["200", "40", "y", "", "2", "n"]);
    let mut waiting = TestGame::scripted("", PUSH);
    let player =
        Rc::new(Scripted { answers: RefCell::new(answers.to_vec()), shown: RefCell::default() });
    waiting.game.set_player(player.clone());
    let ending = waiting.text(line);

    let mut table = TestGame::scripted("", PUSH);
    let each = (0..=answers.len()).map(|count| table.run_with_answers(line, &answers[..count]));
    let transcript: String = each.map(|reply| reply.text(Style::Plain)).collect();
    assert_eq!(transcript, format!("{}{ending}", player.shown.borrow()));
    assert_eq!(table.run("log"), waiting.run("log"));
}
