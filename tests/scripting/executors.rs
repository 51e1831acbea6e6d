//! Scripts made at random from the whole language. Their odds, which the machine finds, must equal
//! a count of every way that Rhai can play them.

use std::collections::BTreeMap;

use serde_json::Value as Json;

use crate::harness::{Answer, Folder, TestGame, Writer, number_from_env};

const GRAMMAR: &str = include_str!("../language/grammar.txt");
const FUNCTIONS: &str = include_str!("../language/functions.rhai");
/// `dice=` cannot be empty, so the first face is always a 1 for this `d1`.
const OPENING: &str = r#"roll("d1"); let a = 1; let b = 2; let y = true; let t = "x"; let l = [2, 1];
    let m = [4]; let p = #{ x: 1, y: 2, inner: [7] }; let f = |x| x - 1; let k = dice("3").against(2);"#;
const ENDINGS: [&str; 6] =
    ["[a, b, y, t, l, m, p]", "[b, l.order(), k.success]", "§I", "§L", "§I;", "§S"];
const FIELDS: [&str; 10] =
    ["gear", "fuel", "grit", "life", "speed", "guard", "bag", "note", "rival", "down"];
const MOST_FACES: usize = 7;

/// The chance of each value, as JSON text, of each result and field.
type Chances = BTreeMap<(String, String), f64>;

fn script(writer: &mut Writer, number: u64) -> String {
    writer.start(number);
    let (statements, ending) =
        ("§S ".repeat(1 + writer.below(4)), ENDINGS[writer.below(ENDINGS.len())]);
    format!("{OPENING} {}", writer.fill(&(statements + ending), 3)).replace('\n', "")
}

fn folder() -> Folder {
    Folder::in_memory().with_copy_of("tests/language")
}

fn fields(table: &mut TestGame) -> Vec<(String, Json)> {
    let sheets = table.run("show");
    let each = ["ann", "bob"].into_iter().flat_map(|who| FIELDS.map(|field| (who, field)));
    let each = each
        .map(|(who, field)| (format!("{who}.{field}"), sheets["characters"][who][field].clone()));
    each.chain([("game.noise".to_owned(), sheets["game"]["noise"].clone())]).collect()
}

enum Counted {
    Chances(Chances),
    /// The messages of the ways that fail.
    Errors(Vec<String>),
    TooManyDice,
}

/// Plays every list of faces, lengthening a list for as long as it is too short.
fn count(table: &mut TestGame, step: &str) -> Counted {
    let (mut chances, mut errors, mut lists) = (Chances::new(), Vec::new(), vec!["1".to_owned()]);
    while let Some(faces) = lists.pop() {
        let (played, thrown) = (table.answer(&format!("{step} dice={faces}")), faces.len() / 2);
        let message = played["error"]["message"].as_str().unwrap_or_default();
        if message.contains("too few faces") {
            if thrown == MOST_FACES {
                return Counted::TooManyDice;
            }
            lists.extend([format!("{faces},1"), format!("{faces},2")]);
        } else if played["ok"] == true || played["error"]["refused"] == true {
            let own = [
                ("result", played["results"]["result"].clone()),
                ("refused", (played["ok"] != true).into()),
            ];
            for (name, value) in
                fields(table).into_iter().chain(own.map(|(name, it)| (name.to_owned(), it)))
            {
                *chances.entry((name, value.to_string())).or_default() +=
                    0.5_f64.powi(thrown as i32);
            }
            if played["ok"] == true {
                table.run("undo");
            }
        } else {
            errors.push(message.to_owned());
        }
    }
    if errors.is_empty() { Counted::Chances(chances) } else { Counted::Errors(errors) }
}

/// The odds, with whatever cannot change filled in.
fn chances(table: &mut TestGame, odds: &Json) -> Chances {
    let own = [("result".to_owned(), Json::Null), ("refused".to_owned(), false.into())];
    let mut chances = Chances::new();
    for (name, usual) in fields(table).into_iter().chain(own) {
        for (value, chance) in odds.chances(&name, &usual) {
            chances.insert((name.clone(), value), chance);
        }
    }
    chances
}

/// Whether it plays without an error, unless it has too many dice to count. `Err` is a difference.
fn compare(table: &mut TestGame, step: &str) -> Result<Option<bool>, String> {
    let counted = count(table, step);
    if matches!(counted, Counted::TooManyDice) {
        return Ok(None);
    }
    let odds = table.answer(&format!("odds {step}"));
    let message = odds["error"]["message"].as_str().unwrap_or_default();
    match counted {
        Counted::Errors(errors) if errors.iter().any(|error| message.starts_with(error)) => {
            Ok(Some(false))
        }
        Counted::Chances(counted) if odds["method"] == "exact" => {
            let found = chances(table, &odds);
            let agrees = found.keys().eq(counted.keys())
                && counted.iter().all(|(outcome, chance)| (found[outcome] - chance).abs() < 1e-12);
            if agrees {
                Ok(Some(true))
            } else {
                Err(format!("odds give {found:?}, and play {counted:?}"))
            }
        }
        Counted::Errors(errors) => Err(format!("odds give `{message}`, and play `{}`", errors[0])),
        _ => Err(format!("odds give `{message}`, and play no error")),
    }
}

#[test]
fn the_machine_and_rhai_allow_calls_to_the_same_depth() {
    let mut table = TestGame::open(folder(), "equipped.yaml");
    let deep = |depth| {
        format!(
            "eval fn down(n) {{ if n > 0 {{ down(n - 1) }} else {{ 0 }} }} {{ roll(\"d1\"); if roll(\"d2\") == roll(\"d2\") {{ down({depth}) }} }}"
        )
    };
    let plays: Vec<_> = (60..70).map(|depth| compare(&mut table, &deep(depth)).unwrap()).collect();
    assert!(plays.contains(&Some(true)) && plays.contains(&Some(false)));
}

#[test]
fn a_call_that_would_share_its_callers_variables_is_refused() {
    TestGame::open(folder(), "equipped.yaml").fails("eval fn f() { 1 } f!()", "leave out the `!`");
}

#[test]
fn a_built_in_method_leaves_its_value_alone_where_a_script_has_a_function_of_that_name() {
    let mut table = TestGame::open(folder(), "equipped.yaml");
    let step = r#"eval fn sign() { 5 } fn bump() { this += 1; } { roll("d1"); bob.boots["uses"].sign() + sign() }"#;
    assert_eq!(table.run(step)["results"]["result"], 6);
    assert_eq!(compare(&mut table, step), Ok(Some(true)));
}

#[test]
fn a_closure_cannot_change_a_constant_on_a_branch_that_odds_seldom_replay() {
    let mut table = TestGame::open(folder(), "equipped.yaml");
    for (deed, plays) in [
        ("b += 1", false),
        ("b = 3", false),
        ("l[0] = 1", false),
        ("l.push(1)", false),
        ("l.len()", true),
    ] {
        let rarely = r#"[1, 2, 2, 1, 2, 1].all(|face| roll("d2") == face)"#;
        let step = format!(
            "eval {{ const b = 2; const l = [2]; roll(\"d1\"); if {rarely} {{ call(|| {{ {deed}; 5 }}) }} }}"
        );
        assert_eq!(compare(&mut table, &step), Ok(Some(plays)), "{deed}");
    }
}

/// Every tenth is a skill's script, and the rest are typed. `SCRIPTS=100000` asks for more.
#[test]
fn the_machine_and_rhai_agree_on_any_script() {
    let (wanted, first) = (number_from_env("SCRIPTS", 1_000), number_from_env("FIRST_SCRIPT", 0));
    let (mut writer, mut typed_at) =
        (Writer::new(GRAMMAR), TestGame::open(folder(), "equipped.yaml"));
    let (mut compared, mut sound, mut differences) = (0, 0, Vec::new());
    for number in first.. {
        let (script, rules) = (
            script(&mut writer, number),
            ["equipped.yaml", "watchful.yaml"][number as usize / 50 % 2],
        );
        if number % 50 == 0 {
            typed_at = TestGame::open(folder(), rules);
        }
        let verdict = if number % 10 == 0 {
            let (folder, opening) = (folder(), "let ann = actor; let bob = character(\"bob\");");
            folder.write(
                "act.rhai",
                format!("{FUNCTIONS}fn main(actor, opts) {{ {opening} {script} }}"),
            );
            folder.write(
                "own.yaml",
                format!("extends: {rules}\nskills: {{ act: {{ script: act.rhai }} }}"),
            );
            TestGame::try_open(folder, "own.yaml")
                .map_or(Ok(None), |mut table| compare(&mut table, "ann act"))
        } else {
            compare(&mut typed_at, &format!("eval {} {{ {script} }}", FUNCTIONS.replace('\n', " ")))
        };
        match verdict {
            Ok(Some(plays)) => (compared, sound) = (compared + 1, sound + u64::from(plays)),
            Ok(None) => {}
            Err(difference) => differences
                .push(format!("{number}: {}\n  {difference:.400}", &script[OPENING.len()..])),
        }
        if compared == wanted || differences.len() == 12 {
            break;
        }
    }
    assert!(differences.is_empty(), "after {compared}:\n{}", differences.join("\n"));
    println!("{compared} scripts agree, of which {sound} play without an error");
    assert!(sound > wanted / 2 && sound < wanted, "{sound} of {wanted} play without an error");
}
