//! Scripts made at random from the primitives, whose odds must equal a count of their plays.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value as Json, json};

use crate::harness::{Answer, TestGame};

/// Rhai in which `N` stands for the sides of a die, and the most faces that it can draw.
#[derive(Clone, Debug)]
struct Code(String, usize);

/// A script whose dice all have the same number of sides.
#[derive(Clone, Debug)]
struct Script {
    text: String,
    sides: i64,
    most_faces: usize,
}

/// The chance of each value, as JSON text, of each result and field.
type Chances = BTreeMap<(String, String), f64>;

fn one_of(choices: &[(&str, usize)]) -> impl Strategy<Value = Code> + use<> {
    select(choices.iter().map(|(text, faces)| Code((*text).into(), *faces)).collect::<Vec<_>>())
}

fn attempt() -> impl Strategy<Value = Code> {
    let notation = one_of(&[
        ("dN", 1),
        ("dN", 1),
        ("2dN", 2),
        ("2dNkh1", 2),
        ("2dNkl1", 2),
        ("dN-dN", 2),
        ("max(1, dN-1)", 1),
        ("dN*2", 1),
        ("2dN/2", 2),
        ("dNxo", 2),
        ("dNro1", 2),
        ("2dN>=2", 2),
        ("2", 0),
    ]);
    let bonus = select(&["0", "1", "-1", "actor.height", "actor.speed / 10 - 3"][..]);
    (notation, bonus).prop_map(|(Code(dice, faces), bonus)| {
        Code(format!("dice(\"{dice}\").plus({bonus}, \"why\")"), faces)
    })
}

/// Questions about `it`, in any order. Some are asked only after a certain answer to another.
fn questions(facts: &'static [&str], numbers: &'static [&str]) -> impl Strategy<Value = String> {
    let fact = || {
        let by = (-2..4).prop_map(|margin| format!("by({margin})"));
        prop_oneof![2 => select(facts).prop_map(String::from), 1 => by]
    };
    let any = || prop_oneof![3 => fact(), 1 => select(numbers).prop_map(String::from)];
    let question = prop_oneof![
        any().prop_map(|asked| format!("seen.push(it.{asked});")),
        (fact(), any()).prop_map(|(a, b)| format!("if it.{a} {{ seen.push(it.{b}); }}")),
        fact().prop_map(|asked| format!("if it.{asked} {{ actor.height += 1; }}")),
        fact().prop_map(|asked| format!("actor.prone = !it.{asked};")),
    ];
    prop::collection::vec(question, 0..5).prop_map(|asked| asked.join(" "))
}

fn check() -> impl Strategy<Value = Code> {
    let asked = questions(&["success", "all_ones"], &["total", "margin", "natural"]);
    (attempt(), 0..6, asked).prop_map(|(Code(attempt, faces), target, asked)| {
        Code(format!("let it = {attempt}.against({target}); {asked}"), faces)
    })
}

fn simple_statement() -> impl Strategy<Value = Code> {
    let contest = (attempt(), attempt(), questions(&["won", "tied", "lost"], &["margin"]));
    prop_oneof![
        4 => check(),
        2 => contest.prop_map(|(own, other, asked)| {
            Code(format!("let it = {}.versus({}); {asked}", own.0, other.0), own.1 + other.1)
        }),
        2 => prop::collection::vec(attempt(), 1..4).prop_map(|attempts| {
            let listed: Vec<&str> = attempts.iter().map(|attempt| attempt.0.as_str()).collect();
            let faces = attempts.iter().map(|attempt| attempt.1).sum();
            Code(format!("seen.push(contest([{}]).winner);", listed.join(", ")), faces)
        }),
        1 => attempt().prop_map(|Code(attempt, faces)| {
            Code(format!("seen.push(roll_on(\"t\", {attempt}));"), faces)
        }),
        3 => one_of(&[
            ("actor.height += roll(\"dN-2\");", 1),
            ("actor.speed -= roll(\"dN\");", 1),
            ("seen.push(roll(\"2dNkh1+1\"));", 2),
            ("seen.push(faces(\"3dNkl2\"));", 3),
            ("seen.push(faces(\"dNxo\"));", 2),
            ("for face in faces(\"2dN\") { game.alarm = game.alarm * 2 + face; }", 2),
            ("if roll(\"dN\") == 2 { return #{ early: seen }; }", 1),
        ]),
    ]
}

fn statement() -> impl Strategy<Value = Code> {
    prop_oneof![
        4 => simple_statement(),
        1 => simple_statement().prop_map(|Code(body, faces)| {
            Code(format!("for turn in 0..2 {{ {body} }}"), 2 * faces)
        }),
        1 => check().prop_map(|Code(body, faces)| {
            Code(format!("for turn in 0..3 {{ {body} if !it.success {{ break; }} }}"), 3 * faces)
        }),
        // A check that stays open while other dice are thrown.
        1 => (check(), simple_statement()).prop_map(|(outer, inner)| {
            let after = "seen.push(it.by(1)); seen.push(it.all_ones);";
            Code(format!("{} {{ {} }} {after}", outer.0, inner.0), outer.1 + inner.1)
        }),
    ]
}

fn script() -> impl Strategy<Value = Script> {
    let size = select(&[(2, 6), (3, 4), (4, 3)][..]);
    (size, prop::collection::vec(statement(), 1..5)).prop_map(|((sides, room), statements)| {
        let (mut body, mut most_faces) = (String::new(), 0);
        for Code(statement, faces) in statements {
            if most_faces + faces <= room {
                body += &format!("    {}\n", statement.replace('N', &sides.to_string()));
                most_faces += faces;
            }
        }
        // `dice=` cannot be empty, so the first face is always a 1 for this `d1`.
        let opening = "fn main(actor, opts) {\n    roll(\"d1\"); let seen = [];";
        let text = format!("{opening}\n{body}    #{{ seen: seen }}\n}}");
        Script { text, sides, most_faces }
    })
}

fn open(script: &Script) -> TestGame {
    TestGame::scripted("tables: { t: { rows: { ..0: a, 1: b, 2-3: c, 4+: d } } }", &script.text)
}

/// Counts the play that has just been made.
fn count(table: &mut TestGame, played: &Json, weight: f64, chances: &mut Chances) {
    let mut add = |name: &str, value: &Json| {
        *chances.entry((name.to_owned(), value.to_string())).or_default() += weight;
    };
    for name in ["seen", "early"] {
        add(name, &played["results"][name]);
    }
    let sheets = table.run("show");
    add("game.alarm", &sheets["game"]["alarm"]);
    for field in ["height", "prone", "speed"] {
        add(&format!("ann.{field}"), &sheets["characters"]["ann"][field]);
    }
}

/// Plays every list of faces, lengthening a list for as long as it is too short.
fn brute_force(table: &mut TestGame, script: &Script) -> Chances {
    let (mut chances, mut lists) = (Chances::new(), vec![vec!["1".to_owned()]]);
    while let Some(faces) = lists.pop() {
        let played = table.answer(&format!("ann act dice={}", faces.join(",")));
        if played["ok"] == true {
            count(table, &played, (script.sides as f64).powi(1 - faces.len() as i32), &mut chances);
            table.run("undo");
            continue;
        }
        assert!(faces.len() <= script.most_faces, "{faces:?}: {played}");
        lists.extend((1..=script.sides).map(|face| [&faces[..], &[face.to_string()]].concat()));
    }
    chances
}

/// The odds, with the results and fields that cannot change filled in.
fn computed(table: &mut TestGame) -> Chances {
    let odds = table.run("odds ann act");
    assert_eq!(odds["method"], "exact");
    let mut chances = Chances::new();
    for (name, usual) in [
        ("seen", json!(null)),
        ("early", json!(null)),
        ("ann.height", json!(0)),
        ("ann.prone", json!(false)),
        ("ann.speed", json!(35)),
        ("game.alarm", json!(0)),
    ] {
        for (value, chance) in odds.chances(name, &usual) {
            chances.insert((name.to_owned(), value), chance);
        }
    }
    chances
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn odds_equal_a_count_of_every_list_of_faces(script in script()) {
        let mut table = open(&script);
        let (odds, counted) = (computed(&mut table), brute_force(&mut table, &script));
        prop_assert!(odds.keys().eq(counted.keys()), "{odds:?}\n{counted:?}");
        for (outcome, chance) in counted {
            prop_assert!((odds[&outcome] - chance).abs() < 1e-9, "{outcome:?}: {chance}, {odds:?}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn played_rolls_fit_the_odds(script in script()) {
        const PLAYS: u32 = 400;
        let mut table = open(&script);
        let (odds, mut counts) = (computed(&mut table), Chances::new());
        for _ in 0..PLAYS {
            let played = table.run("ann act");
            count(&mut table, &played, 1.0, &mut counts);
            // `undo` would rewind the dice too.
            table.run("unset ann.height; unset ann.prone; unset ann.speed; unset game.alarm");
        }
        prop_assert!(counts.keys().all(|outcome| odds.contains_key(outcome)));
        for (outcome, chance) in odds {
            let expected = chance * f64::from(PLAYS);
            let gap = (counts.get(&outcome).unwrap_or(&0.0) - expected).abs();
            let deviation = (expected * (1.0 - chance).abs()).sqrt();
            prop_assert!(gap < 4.0 * deviation + 2.0, "{outcome:?} is {gap} from {expected}");
        }
    }
}
