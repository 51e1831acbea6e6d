//! Random play, edits, swaps, undo and restarts. The seed is fixed, so every run tries the same.

use std::collections::BTreeMap;

use proptest::collection::vec;
use proptest::prelude::{Just, Strategy};
use proptest::sample::select;
use proptest::{prop_assert, prop_assert_eq, prop_oneof};
use serde_json::{Value as Json, json};

use super::fitting::{playing, rules};
use crate::harness::{Folder, TestGame, seeded_runner};

const WHO: &[&str] = &["a", "b", "c"];
const FILES: &[&str] = &["a.yaml", "b.yaml"];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Shape {
    Number(i64),
    Text,
    Initial(i64),
    Derived,
    Absent,
}

/// The shape of the field `x`, and the samples, each perhaps with a value for it.
#[derive(Clone, Debug)]
struct Rules(Shape, Vec<(&'static str, Option<i64>)>);

impl Rules {
    fn text(&self) -> String {
        let field = match self.0 {
            Shape::Number(default) => format!("x: {default}"),
            Shape::Text => "x: ''".to_owned(),
            Shape::Initial(more) => format!("x: {{ initial: y + {more} }}"),
            Shape::Derived => "x: { derived: y + 100 }".to_owned(),
            Shape::Absent => "z: 0".to_owned(),
        };
        let samples: BTreeMap<_, _> = self.1.iter().copied().collect();
        let sample =
            |(name, value): (&str, Option<i64>)| match value.filter(|_| self.0 != Shape::Absent) {
                Some(value) => format!("{name}: {{ x: {value} }}"),
                None => format!("{name}: {{}}"),
            };
        let samples: Vec<String> = samples.into_iter().map(sample).collect();
        rules(&format!("y: 0, rival: {{ type: character }}, {field}"), &samples.join(", "))
    }
}

#[derive(Clone, Debug)]
enum Move {
    Write(&'static str, i64, bool),
    Line(&'static str, &'static str),
    Undo,
    Redo,
    Swap(&'static str),
    Edit(&'static str, Rules),
}

fn any_rules() -> impl Strategy<Value = Rules> {
    use Shape::*;
    let shapes = [Number(1), Number(2), Text, Initial(1), Initial(2), Derived, Absent];
    let samples = vec((select(WHO), proptest::option::of(1..4_i64)), 0..4);
    (select(shapes.to_vec()), samples).prop_map(|(shape, samples)| Rules(shape, samples))
}

fn any_move() -> impl Strategy<Value = Move> {
    let lines = ["add @", "remove @", "unset @.x", "eval @.y += 1", "set a.rival @", "round"];
    prop_oneof![
        5 => (select(WHO), 1..4_i64, select(&[true, false][..])).prop_map(|(who, value, by_hand)| Move::Write(who, value, by_hand)),
        4 => (select(lines.to_vec()), select(WHO)).prop_map(|(line, who)| Move::Line(line, who)),
        3 => Just(Move::Undo),
        2 => Just(Move::Redo),
        2 => select(FILES).prop_map(Move::Swap),
        4 => (select(FILES), any_rules()).prop_map(|(file, rules)| Move::Edit(file, rules)),
    ]
}

/// What the commands in force have done, worked out with no knowledge of how a game stores it.
#[derive(Clone, Default)]
struct Expected {
    /// The last value that play set in `x`, by who has it and whether it is text.
    set: BTreeMap<(&'static str, bool), Json>,
    file: &'static str,
}

struct Player {
    table: TestGame,
    /// Whether it is closed after each move, and meets each edit only as it opens again.
    restarts: bool,
}

impl Player {
    fn restart(self, between: impl FnOnce(&Folder)) -> Self {
        let folder = self.table.close();
        between(&folder);
        Self { table: TestGame::saved(folder, None).0, ..self }
    }

    /// Gives whether the move was allowed.
    fn make(mut self, next: &Move, shape: Shape) -> (Self, bool) {
        let line = match next {
            Move::Edit(file, rules) if self.restarts => {
                return (self.restart(|folder| _ = folder.write(file, rules.text())), false);
            }
            Move::Edit(file, rules) => {
                self.table.rewrite(file, &rules.text());
                return (self, false);
            }
            Move::Write(who, value, true) => format!("set {who}.x {value}"),
            Move::Write(who, value, false) => format!("eval {who}.x = {}", typed(*value, shape)),
            Move::Line(line, who) => line.replace('@', who),
            Move::Undo => "undo".to_owned(),
            Move::Redo => "redo".to_owned(),
            Move::Swap(file) => self.table.with_file("ruleset", file),
        };
        let ok = self.table.answer(&line)["ok"] == true;
        (if self.restarts { self.restart(|_| ()) } else { self }, ok)
    }

    fn sheets(&mut self) -> Json {
        let sheets = WHO.iter().map(|who| self.table.answer(&format!("show {who}")));
        json!([sheets.collect::<Json>(), self.table.run("show"), self.table.game.ruleset_name()])
    }
}

fn typed(value: i64, shape: Shape) -> Json {
    if shape == Shape::Text { value.to_string().into() } else { value.into() }
}

#[test]
fn no_value_that_play_set_is_lost_and_no_restart_changes_anything() {
    let games = (any_rules(), any_rules(), vec(any_move(), 1..50));
    let outcome = seeded_runner(60).run(&games, |(a, b, moves)| {
        let player = |restarts| Player { table: playing(&a.text(), &b.text()), restarts };
        let (mut steady, mut restarted) = (player(false), player(true));
        let mut shapes = BTreeMap::from([("a.yaml", a.0), ("b.yaml", b.0)]);
        let (mut history, mut done) = (vec![Expected { file: "a.yaml", ..Expected::default() }], 0);
        for next in &moves {
            let mut expected = history[done].clone();
            let shape = shapes[expected.file];
            let (allowed, also_allowed);
            (steady, allowed) = steady.make(next, shape);
            (restarted, also_allowed) = restarted.make(next, shape);
            prop_assert_eq!(allowed, also_allowed);
            match *next {
                Move::Edit(file, ref rules) => drop(shapes.insert(file, rules.0)),
                Move::Write(who, value, _) => {
                    drop(expected.set.insert((who, shape == Shape::Text), typed(value, shape)))
                }
                Move::Line("remove @", who) => expected.set.retain(|key, _| key.0 != who),
                Move::Line("unset @.x", who) => {
                    drop(expected.set.remove(&(who, shape == Shape::Text)))
                }
                Move::Swap(file) => expected.file = file,
                _ => {}
            }
            match next {
                _ if !allowed => {}
                Move::Undo => done -= 1,
                Move::Redo => done += 1,
                _ => {
                    done += 1;
                    history.truncate(done);
                    history.push(expected);
                }
            }
            prop_assert_eq!(steady.sheets(), restarted.sheets());
            let shape = shapes[history[done].file];
            for ((who, is_text), value) in &history[done].set {
                let sheet = steady.table.answer(&format!("show {who}"));
                let mut aside =
                    sheet["kept_aside"].as_object().into_iter().flat_map(|aside| aside.values());
                let must_show = !matches!(shape, Shape::Derived | Shape::Absent)
                    && *is_text == (shape == Shape::Text);
                let is_kept =
                    sheet["fields"]["x"] == *value || !must_show && aside.any(|kept| kept == value);
                prop_assert!(is_kept, "{who} has lost {value}: {sheet}");
            }
        }
        Ok(())
    });
    outcome.unwrap();
}
