//! What is saved comes back whole, in either format. The seed is fixed, so every run tries the same.

use proptest::collection::vec;
use proptest::prelude::Strategy;
use proptest::prop_assert_eq;
use proptest::sample::select;
use serde_json::{Value as Json, json};

use crate::harness::{Folder, TestGame, assert_has, number_from_env, seeded_runner};

/// Its fields are called as a spreadsheet's own columns are.
const RICH: &str = "\
name: Rich
stats:
  might: 0
  life: { initial: 10 + might }
  pace: { derived: 30 + might }
  motto: Onward
  Name: ''
  count: 1
  like: ''
  group: ''
  groups: []
  houserule_characters: 0
  maxMP: 0
  tab: { type: map }
  rival: { type: character }
  friends: { type: characters }
  find: { type: card }
  hand: { type: cards }
conditions: { dazed: {}, total: { default: true } }
per_round: { actions: 2 }
shared: { pot: 0, motto: '', tide: { initial: pot + 1 }, king: { type: character } }
decks: { loot: { cards: { gold: 20, none: 20, 'a; b': 20, '=7': 20 } } }
skills: { act: { script: act.rhai, cost: 1 } }
";

/// It lacks most of those, and has the rest in other ways.
const PLAIN: &str = "\
name: Plain
stats: { might: 2, life: { derived: 50 + might }, pace: { initial: 5 + might }, motto: 0 }
shared: { tide: { derived: '7' } }
skills: { act: { script: act.rhai } }
";

const NAMES: &[&str] = &[
    "ann",
    "Sum",
    "Total",
    "Name",
    "Count",
    "=x",
    "-",
    "@a;b",
    "'Tis",
    "null",
    "true",
    "[x]",
    "a, b",
    "李 明",
    "Grand total:",
    "```",
];
const TEXTS: &[&str] = &[
    "",
    " ",
    "-",
    "007",
    "1,500",
    "1.0",
    "-3",
    "=1+1",
    "'",
    "'5",
    "true",
    "none",
    "Sum",
    "[a]",
    "{",
    "a\\nb;name;",
    "a\\r\\nb",
    "\\t",
    "\\u0000",
    "\\\"",
    "x ",
    "\\ufeff",
    "Onward",
    "é, ü",
];
/// `@` and `&` are characters, `$` is text, and `%` is a number.
const LINES: &[&str] = &[
    "add \"@\" might=%",
    "remove \"&\"",
    "add mob x2 like \"@\"",
    "group \"a;b\" \"@\"",
    "group \"+crew\" \"@\" \"&\"",
    "set \"@\".might %",
    "set \"@\".life 1%",
    "unset \"@\".life",
    "set \"@\".pace %",
    "set \"@\".count %",
    "set \"@\".maxMP -%",
    "set \"@\".houserule_characters %",
    "set \"@\".motto %",
    "set \"@\".total false",
    "set \"@\".rival \"&\"",
    "set \"@\".rival none",
    "set \"@\".friends []",
    "eval me.friends.push(me);",
    "eval me.motto = \"$\";",
    "eval me.Name = \"$\";",
    "eval me.like = \"$\";",
    "eval me.group = \"$\";",
    "eval me.groups = [\"$\", %, [true, ()]];",
    "eval me.tab[\"$\"] = \"$\";",
    "eval me.find = draw(\"loot\");",
    "eval me.hand = deal(\"loot\", 2);",
    "eval game.motto = \"$\";",
    "set game.pot %",
    "set game.tide %",
    "set game.king \"@\"",
    "give \"@\" dazed 1%",
    "\"@\" act",
    "turn",
    "round",
    "ruleset plain.yaml",
    "ruleset rich.yaml",
    "ruleset rich.yaml",
];

fn new_game(rules: &str) -> TestGame {
    let folder = Folder::in_memory();
    folder.write("rich.yaml", RICH).write("plain.yaml", PLAIN);
    folder.write("act.rhai", "fn main(actor, opts) { 1 }");
    TestGame::open(folder, rules)
}

/// Every sheet under each ruleset, and what a sweep makes of those values that began as formulas.
fn everything(table: &mut TestGame) -> Json {
    let under = |rules| {
        table.swap(rules);
        let names = table.eval("characters()").as_array().unwrap().clone();
        let sheet = |name: &Json| {
            let swept = table.run(&format!("odds eval 1 --show {name}.life for {name}.might=40"));
            json!([table.run(&format!("show {name}")), swept["rows"][0]["fields"]])
        };
        json!([names.iter().map(sheet).collect::<Json>(), table.run("show game")])
    };
    ["rich.yaml", "plain.yaml"].into_iter().map(under).collect()
}

#[test]
fn what_is_saved_comes_back_whole_whatever_things_are_called() {
    let line = (select(LINES), 0..3_usize, 0..3_usize, select(TEXTS), 0..3);
    let games = (vec(select(NAMES), 3), vec(line, 0..60)).prop_map(|(names, lines)| {
        let filled = lines.into_iter().map(|(line, who, other, text, number)| {
            let me = format!("eval let me = characters()[{who}]; me");
            let parts = line.chars().map(|letter| match letter {
                '@' => names[who].to_owned(),
                '&' => names[other].to_owned(),
                '$' => text.to_owned(),
                '%' => format!("{number}"),
                _ => letter.to_string(),
            });
            parts.collect::<String>().replacen("eval me", &me, 1)
        });
        names.iter().map(|name| format!("add \"{name}\"")).chain(filled).collect::<Vec<_>>()
    });
    let cases = number_from_env("ROUND_TRIPS", 100) as u32;
    let outcome = seeded_runner(cases).run(&games, |lines| {
        let (mut table, mut rules) = (new_game("rich.yaml"), "rich.yaml");
        for line in &lines {
            table.answer(line);
            rules = line.strip_prefix("ruleset ").unwrap_or(rules);
        }
        let files = ["out.yaml", "out.csv"].map(|file| {
            table.run(&format!("save {file}"));
            (file, table.folder.read(file))
        });
        let expected = everything(&mut table);
        for (file, text) in &files {
            let mut other = new_game(rules);
            other.folder.write(file, text);
            other.run(&format!("load {file}"));
            other.run("save again.yaml");
            prop_assert_eq!(&other.folder.read("again.yaml"), &files[0].1, "{}", text);
            prop_assert_eq!(&everything(&mut other), &expected, "{}", text);
        }
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn a_spreadsheet_keeps_timers_shared_fields_and_decks_and_reads_well() {
    let mut table = new_game("rich.yaml");
    table.run("add ann; add bob might=2; add Sum might=2; give ann dazed 2; set game.pot 7");
    table.run("eval ann.find = draw(\"loot\") cards=gold");
    table.run("save out.csv");
    let text = table.folder.read("out.csv");
    assert_has(
        &text,
        &["\"Might\",\"Life\"", "\"game.pot\"", "\n\"bob\",\"\",2,12,", "\n\"game\","],
    );
    let mut other = new_game("rich.yaml");
    other.folder.write("out.csv", text);
    assert_eq!(other.run("load out.csv")["loaded"], json!(["ann", "bob", "Sum"]));
    assert_eq!([other.field("game.pot"), other.field("game.loot")], [7, 79]);
    other.run("round 3");
    assert_eq!(other.field("ann.dazed"), false);
}
