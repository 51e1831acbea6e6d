//! Tables from CSV and markdown.

use serde_json::json;

use crate::harness::{Answer, Folder, TestGame, assert_close, assert_has};

const MARKDOWN: &str = "\
| d100 | Encounter |
|---|---|
| 01–20 | **2d6** goblins, arguing |
| 21–70 | A merchant: lost and angry |
| 71–99 | \"Help!\" cries a voice from well #3 |
| 00 | Dragon |
";
const CSV: &str = "\u{feff}On the road;\r\nRoll (d100);Encounter\r\n01-20;2d6 goblins, arguing\r\n\r\n21-70;A merchant: lost and angry\r\n\
71-99;\"\"\"Help!\"\" cries a voice from well #3\"\r\n00;Dragon\r\n";

fn with_rows(rows: &str, file: &str, text: &str) -> Folder {
    let folder = Folder::new().house_rule(&format!("tables:\n  road:\n    rows: {rows}"));
    folder.write(file, text);
    folder
}

#[test]
fn each_form_gives_the_same_table_with_the_dice_in_its_heading() {
    let pasted = format!("|\n      {}", MARKDOWN.replace('\n', "\n      "));
    let with_prose = format!("# Road\n\nRoll each hour.\n\n{MARKDOWN}\nThe end.");
    for (rows, file, text) in
        [(&*pasted, "unused", ""), ("t.md", "t.md", &with_prose), ("t.csv", "t.csv", CSV)]
    {
        let mut table = TestGame::open(with_rows(rows, file, text), "house.yaml");
        let odds = table.run("odds roll road");
        assert_close(odds.chance("result", "2d6 goblins, arguing"), 0.2);
        assert_close(odds.chance("result", "\"Help!\" cries a voice from well #3"), 0.29);
        assert_eq!(table.run("roll road dice=100")["results"]["result"], "Dragon");
    }
}

#[test]
fn more_columns_make_a_map_and_one_makes_a_list() {
    let weapons = "Weapon,Damage,Two handed,Cost\nLong sword,1d8,FALSE,15\nClub,1d4,FALSE,-";
    let mut table = TestGame::open(with_rows("t.csv", "t.csv", weapons), "house.yaml");
    assert_eq!(
        table.eval("lookup(\"road\", \"long sword\")"),
        json!({ "damage": "1d8", "two_handed": false, "cost": 15 })
    );
    assert_eq!(table.eval("lookup(\"road\", \"club\").cost"), json!(null));
    table.fails("roll road", "does not say what to roll");
    table.rewrite("t.csv", "Weather\nsun\nrain\nfog\n");
    assert_close(table.run("odds road").chance("result", "fog"), 1.0 / 3.0);
}

#[test]
fn the_dice_can_be_in_any_column() {
    let mut table =
        TestGame::open(with_rows("t.csv", "t.csv", "Sky,d6\nsun,1-5\nfog,6"), "house.yaml");
    assert_close(table.run("odds roll road").chance("result", "fog"), 1.0 / 6.0);
}

#[test]
fn a_mistake_names_its_row_and_column() {
    let faults = [
        (
            "t.csv",
            "d6,What\n1-3,a\n04-Jun,b",
            "row 3, column A (d6): expected a number or a range",
            3,
        ),
        ("t.csv", "d6,What\n1-3,a\n3-6,b", "row 3, column A: the row `3-6` overlaps", 3),
        ("t.csv", "d6,What\n1-3,a\n4-6,b, c", "row 3, column C: this cell has no heading", 3),
        (
            "t.md",
            "| d6 | What |\n|-|-|\n| 1-6 | a | b |",
            "row 2, column B: this row has more cells",
            3,
        ),
        (
            "t.md",
            "| d2 | A |\n|-|-|\n| 1 | a |\n\n| d2 | B |\n|-|-|\n| 1 | b |",
            "more than one table",
            5,
        ),
    ];
    for (file, text, words, line) in faults {
        let answer = with_rows(file, file, text).json(&["-r", "house.yaml"], &["show"]).remove(0);
        let error = answer.error_with(words);
        assert_eq!((&error["file"], &error["line"]), (&json!(file), &json!(line)), "{text}");
    }
    assert_has(
        &with_rows("../t.csv", "t.csv", "").under("house.yaml", "show").failed(),
        &["leaves the ruleset's pack"],
    );
    assert_has(
        &with_rows("t.txt", "t.txt", "").under("house.yaml", "show").failed(),
        &["a .csv or .md file"],
    );
}
