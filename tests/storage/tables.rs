//! A table's cells are read as they were typed, and its numbers as numbers.

use serde_json::{Value as Json, json};

use crate::harness::{Answer, Folder, TestGame, assert_close};

fn with_table(file: &str, text: &str) -> Folder {
    let folder = Folder::new().house_rule(&format!("tables: {{ road: {{ rows: {file} }} }}"));
    folder.write(file, text);
    folder
}

fn markdown<'a>(cells: impl IntoIterator<Item = &'a str>) -> String {
    let rows = (1..).zip(cells).map(|(at, cell)| format!("| {at} | {cell} |\n"));
    format!("| Roll | What |\n|---|---|\n{}", rows.collect::<String>())
}

#[track_caller]
fn assert_cells(cells: &[(&str, Json)]) {
    let folder = with_table("t.md", &markdown(cells.iter().map(|(typed, _)| *typed)));
    let mut table = TestGame::open(folder, "house.yaml");
    for (at, (typed, meant)) in (1..).zip(cells) {
        assert_eq!(table.eval(&format!("lookup(\"road\", {at})")), *meant, "{typed}");
    }
}

#[track_caller]
fn fault(file: &str, text: &str, words: &str) -> Json {
    with_table(file, text).json(&["-r", "house.yaml"], &["show"]).remove(0).error_with(words)
}

#[test]
fn a_markdown_cell_is_the_text_as_typed() {
    let typed = [
        "2d6*10+1d4*100",
        "2**3 + 4**2",
        "(1d4)*2*(1d6)",
        "a *b* c",
        "*a* or *b*",
        "fire_bolt or _ice_ ray",
        "2d6[fire](hot) ![a](b) [c][d]",
        r"a\*b \\ \[c\] d\",
        "d20<5> <b>x</b> <http://a.b> <bring help> <!-- no -->",
        "R&amp;D &copy; &#35;",
        "~~no~~ `a` and `b`",
        "***",
        "two  spaces -- \"so\"...",
    ];
    assert_cells(&typed.map(|text| (text, json!(text))));
}

#[test]
fn marks_round_a_whole_cell_or_bold_words_are_only_for_looks() {
    assert_cells(&[
        ("**(2d6)*10**", json!("(2d6)*10")),
        ("`2d6*10+1d4*100`", json!("2d6*10+1d4*100")),
        ("**`*a*`**", json!("*a*")),
        ("*Dragon*", json!("Dragon")),
        ("__15__", json!(15)),
        ("**Trap:** roll **2d6**.", json!("Trap: roll 2d6.")),
        (r"this \| that<br>too", json!("this | that too")),
        ("", Json::Null),
    ]);
}

#[test]
fn dice_with_stars_in_a_cell_have_their_own_odds() {
    let text = "| **Find** | **Coins** | Note |\n|-|-|-|\n| **hoard** | 2d6*10+1d4*100 |";
    let mut table = TestGame::open(with_table("t.md", text), "house.yaml");
    let odds = table.run("odds eval roll(lookup(\"road\", \"hoard\").coins)");
    assert_close(odds.mean("result"), 70.0 + 250.0);
    assert_eq!(table.eval("lookup(\"road\", \"hoard\").note"), Json::Null);
}

#[test]
fn a_row_that_markdown_would_leave_out_is_an_error() {
    for text in
        ["| A | B |\n|-|-|\n| a | 1 |\n\n| b | 2 |\n", "A | B\n--|--\na | 1\nc | 3\n> 5 | 2\n"]
    {
        assert_eq!(fault("t.md", text, "cut off from the table")["line"], 5, "{text}");
    }
}

#[test]
fn thousands_are_read_as_numbers() {
    for cost in ["1,500", "1 500", "1\u{202f}500", "1'500", "1,500.00", "1.500,00", "+1,500"] {
        let text = format!("Item,Cost,Kind\nsword,15,a\nplate,\"{cost}\",b\nhorse,varies,c");
        let mut table = TestGame::open(with_table("t.csv", &text), "house.yaml");
        let sum = table.eval("lookup(\"road\", \"plate\").cost + lookup(\"road\", \"sword\").cost");
        assert_eq!(sum, 1515, "{cost}");
    }
    assert_cells(&[("2,000", json!(2000)), ("−1.000.000", json!(-1_000_000))]);
}

#[test]
fn what_is_nearly_a_number_among_numbers_is_an_error_at_its_cell() {
    for cost in [
        "1.500", "15 gp", "1,500gp", "$15", "1.5", "1/2", "½", "50%", "1,50,000", "015", "1E+09",
        "#REF!",
    ] {
        let error = fault("t.md", &markdown(["15", cost]), "row 3, column B (What)");
        assert_eq!(error["line"], 4, "{cost}");
    }
    fault("t.csv", "Item;Cost\nsword;15\nplate;1,500", "could be 1500, or have decimals");
}

#[test]
fn dice_units_and_words_stay_text_where_they_are_meant_to() {
    assert_cells(&[("1", json!(1)), ("1d8", json!("1d8")), ("2-8", json!("2-8"))]);
    assert_cells(&[("15 gp", json!("15 gp")), ("1,500 gp", json!("1,500 gp"))]);
    assert_cells(&[("1", json!(1)), ("'1/4", json!("1/4")), ("'Tis", json!("'Tis"))]);
}
