//! Scripts made at random, which ask overlapping questions of pools and cards in any order. Their odds
//! must equal a count of every way that real dice and cards can fall.

use std::collections::BTreeMap;

use serde_json::Value as Json;

use crate::harness::{Answer, Folder, TestGame, Writer, number_from_env};

const GRAMMAR: &str = include_str!("../language/pools.txt");
/// `dice=` and `cards=` cannot be empty, so each action starts with a face and a card that are certain.
const OPENING: &str = r#"roll("d1"); draw("one"); let out = []; let a = 0;"#;
const CARDS: [&str; 5] = ["r1", "b1", "r2", "b2", "r3"];
const BAG: [&str; 5] = ["penny1", "penny2", "ruby1", "ruby2", "token1"];
const MOST_PLAYS: usize = 1_200;
const RUNS: f64 = 3_000.0;

/// The chance of each value, as JSON text, of the result and of some fields.
type Chances = BTreeMap<(&'static str, String), f64>;

fn script(writer: &mut Writer, number: u64) -> (String, &'static [&'static str]) {
    writer.start(number);
    let mut action = |name: &str, setup: &str, statement: &str, most: usize| {
        let statements = statement.repeat(1 + writer.below(most));
        let body = writer.fill(&format!("{setup} {statements} [out, a]"), 2);
        format!("fn {name}(ann, opts) {{ {OPENING} {body} }}\n")
    };
    let hand = r#"let h = deal("plain", 2);"#;
    match number % 4 {
        0 => (action("first", hand, "§T ", 4), &["first"]),
        1 => {
            let second = action("second", "let h = [draw(\"small\")];", "§T ", 2);
            (action("first", hand, "§T ", 2) + second.as_str(), &["first", "second"])
        }
        _ => (action("first", "let p = pool(§D); let q = p;", "§S ", 5), &["first"]),
    }
}

/// The lists for `dice=` and `cards=`.
#[derive(Clone)]
struct Real {
    faces: String,
    cards: String,
}

impl Real {
    fn line(&self, action: &str) -> String {
        format!("ann act {action} dice={} cards={}", self.faces, self.cards)
    }
}

struct Counter {
    table: TestGame,
    plays: usize,
    chances: Chances,
    errors: Vec<String>,
}

fn message(answer: &Json) -> &str {
    answer["error"]["message"].as_str().unwrap_or_default()
}

fn fields(table: &mut TestGame) -> [(&'static str, Json); 5] {
    let sheets = table.run("show");
    let (ann, game) = (&sheets["characters"]["ann"], &sheets["game"]);
    [
        ("ann.card", ann["card"].clone()),
        ("ann.hand", ann["hand"].clone()),
        ("game.plain", game["plain"].clone()),
        ("game.small", game["small"].clone()),
        ("game.bag", game["bag"].clone()),
    ]
}

impl Counter {
    /// Plays the first action, and takes it back. `None` if the last face or card cannot come.
    fn try_out(&mut self, actions: &[&str], real: Real) -> Option<(Real, Json)> {
        self.plays += 1;
        let played = self.table.answer(&real.line(actions[0]));
        if played["ok"] == true {
            self.table.run("undo");
        }
        let is_impossible = ["cannot show", "there is no"].map(|it| message(&played).contains(it));
        (!is_impossible.contains(&true)).then_some((real, played))
    }

    fn begin(&mut self, actions: &[&str], chance: f64) {
        let opening = Real { faces: "1".to_owned(), cards: "only".to_owned() };
        let tried = self.try_out(actions, opening).unwrap();
        self.follow(actions, tried, chance);
    }

    /// Goes on from a try in every way that it can.
    fn follow(&mut self, actions: &[&str], (real, played): (Real, Json), chance: f64) {
        let Real { faces, cards } = &real;
        let longer: Vec<Real> = match message(&played) {
            _ if self.plays > MOST_PLAYS => return,
            few if few.contains("too few faces") => {
                let sides = if few.contains("dF") { -1..=1 } else { 1..=4 };
                sides
                    .map(|face| Real { faces: format!("{faces},{face}"), ..real.clone() })
                    .collect()
            }
            few if few.contains("too few cards") => {
                let deck = if few.contains("`bag`") { BAG } else { CARDS };
                deck.map(|card| Real { cards: format!("{cards},{card}"), ..real.clone() }).into()
            }
            _ => return self.end(&actions[1..], &real.line(actions[0]), chance),
        };
        let ways: Vec<_> = longer.into_iter().filter_map(|it| self.try_out(actions, it)).collect();
        let share = chance / ways.len() as f64;
        ways.into_iter().for_each(|way| self.follow(actions, way, share));
    }

    fn end(&mut self, later: &[&str], line: &str, chance: f64) {
        let played = &self.table.answer(line);
        let is_refused = played["error"]["refused"] == true;
        if played["ok"] == true && !later.is_empty() {
            self.begin(later, chance);
        } else if played["ok"] == true || is_refused {
            let own =
                [("result", played["results"]["result"].clone()), ("refused", is_refused.into())];
            for (name, value) in fields(&mut self.table).into_iter().chain(own) {
                *self.chances.entry((name, value.to_string())).or_default() += chance;
            }
        } else {
            self.errors.push(message(played).to_owned());
        }
        if played["ok"] == true {
            self.table.run("undo");
        }
    }
}

/// The odds, with whatever cannot change filled in.
fn chances(table: &mut TestGame, odds: &Json) -> Chances {
    let mut chances = Chances::new();
    for (name, usual) in
        fields(table).into_iter().chain([("result", Json::Null), ("refused", false.into())])
    {
        for (value, chance) in odds.chances(name, &usual) {
            chances.insert((name, value), chance);
        }
    }
    chances
}

/// Whether it plays without an error, unless it has too many ways to count. `Err` is a difference.
fn compare(script: &str, actions: &[&str], samples: bool) -> Result<Option<bool>, String> {
    let open = |rules| {
        let folder = Folder::in_memory().with_copy_of("tests/language");
        folder.write("act.rhai", script);
        TestGame::open(folder, rules)
    };
    let mut counter = Counter {
        table: open("no-copies.yaml"),
        plays: 0,
        chances: Chances::new(),
        errors: Vec::new(),
    };
    counter.begin(actions, 1.0);
    if counter.plays > MOST_PLAYS {
        return Ok(None);
    }
    let steps: Vec<String> = actions.iter().map(|action| format!("ann act {action}")).collect();
    let (mut table, question) = (open("pools.yaml"), format!("odds {}", steps.join("; ")));
    let odds = table.answer(&question);
    if !counter.errors.is_empty() || odds["method"] != "exact" {
        return match counter.errors.iter().any(|error| message(&odds).starts_with(error)) {
            true => Ok(Some(false)),
            false => Err(format!("odds give `{odds}`, and play {:?}", counter.errors.first())),
        };
    }
    let (counted, found) = (counter.chances, chances(&mut table, &odds));
    if !found.keys().eq(counted.keys())
        || counted.iter().any(|(outcome, chance)| (found[outcome] - chance).abs() > 1e-12)
    {
        return Err(format!("odds give {found:?}, and play {counted:?}"));
    }
    if samples {
        let odds = table.run(&format!("{question} --runs {RUNS}"));
        let is_near = |(outcome, share): (&_, &f64)| {
            counted.get(outcome).is_some_and(|chance| {
                (share - chance).abs()
                    < 6.0 * (chance.min(1.0) * (1.0 - chance.min(1.0)) / RUNS).sqrt() + 4.0 / RUNS
            })
        };
        if !chances(&mut table, &odds).iter().all(is_near) {
            return Err(format!("sampling gives {odds}, and play {counted:?}"));
        }
    }
    Ok(Some(true))
}

/// `POOL_SCRIPTS=20000` asks for more.
#[test]
fn the_odds_of_pools_and_cards_equal_a_count_of_their_plays() {
    let (wanted, first) =
        (number_from_env("POOL_SCRIPTS", 100), number_from_env("FIRST_SCRIPT", 0));
    let mut writer = Writer::new(GRAMMAR);
    let (mut compared, mut sound, mut differences) = (0, 0, Vec::new());
    for number in first.. {
        let (script, actions) = script(&mut writer, number);
        match compare(&script, actions, number % 5 == 0) {
            Ok(Some(plays)) => (compared, sound) = (compared + 1, sound + u64::from(plays)),
            Ok(None) => {}
            Err(difference) => differences.push(format!("{number}: {script}  {difference:.600}")),
        }
        if compared == wanted || differences.len() == 8 {
            break;
        }
    }
    assert!(differences.is_empty(), "after {compared}:\n{}", differences.join("\n"));
    println!("{compared} scripts agree, of which {sound} play without an error");
    assert!(sound > wanted * 3 / 4, "{sound} of {wanted} play without an error");
}
