//! Characters from CSV as spreadsheets save it, and back.

use serde_json::{Value as Json, json};

use crate::harness::{TestGame, assert_has};

const CLEAN: &str = "Name,Count,Might,Climb,Prone,Motto,Notes\nGoblin,3,-1,2,,,\"Cowardly, loud\"\nOgre,1,6,,TRUE,Smash,\n";

fn load(table: &mut TestGame, text: &str) -> Json {
    table.folder.write("crowd.csv", text);
    table.answer("load crowd.csv")
}

fn sheets(table: &mut TestGame) -> [Json; 3] {
    ["show", "show Goblin2", "group"].map(|line| table.run(line))
}

#[test]
fn a_count_makes_copies_and_an_unknown_column_is_kept_aside_and_named() {
    let mut table = TestGame::tower();
    let answer = load(&mut table, CLEAN);
    assert_eq!(answer["loaded"], json!(["Goblin1", "Goblin2", "Goblin3", "Ogre"]));
    assert_eq!(answer["kept_aside"], json!(["Notes"]));
    assert_eq!(table.run("show goblin3")["kept_aside"], json!({ "notes": "Cowardly, loud" }));
    assert_eq!(["goblin2.life", "ogre.life", "ogre.climb"].map(|it| table.field(it)), [9, 16, 0]);
    assert_eq!(table.run("goblins climb")["members"].as_array().unwrap().len(), 3);
    load(&mut table, CLEAN);
    assert_eq!(table.eval("characters().len()"), 6, "loading again adds nobody");
}

#[test]
fn a_file_as_people_save_it_gives_the_same_as_a_clean_one() {
    let mut clean = TestGame::tower();
    load(&mut clean, CLEAN);
    let messy = [
        "\u{feff}Name;Count;Might;Climb;Prone;Motto;Notes\r\nGoblin;3;-1;2;;;Cowardly, loud\r\nOgre;1;6;;x;Smash;\r\n",
        "Monsters, by the gate,,,,,\n,,,,,,\n\n NAME ,count,MIGHT,climb,prone,motto,notes,,\n\nGoblin,3,–1,+2,-,—,\"Cowardly, loud\",,\n,,,,,,\nOgre,,6.0,–,yes, Smash \n",
        "```csv\nName,Count,Might,Climb,Prone,Motto,Notes\nGoblin,3,-1,2,,,\"Cowardly, loud\"\nOgre,1,6,,y,Smash,\nTotal,4,5,2,,,\n```",
        "sep=;\nName;Count;Might;Climb;Prone;Motto;Notes\nGoblin;3,0;-1;2;;;\"Cowardly, loud\"\nOgre;1;6;;1;Smash;",
        "\tName\tCount\tMight\tClimb\tProne\tMotto\tNotes\r\tGoblin\t3\t-1\t2\t\t\tCowardly, loud\r\tOgre\t1\t6\t\tTRUE\tSmash\t\r",
    ];
    for text in messy {
        let mut table = TestGame::tower();
        assert_eq!(load(&mut table, text)["ok"], true, "{text}");
        assert_eq!(sheets(&mut table), sheets(&mut clean), "{text}");
    }
}

#[test]
fn a_mistake_names_its_row_and_column_and_loads_nothing() {
    let faults = [
        ("Name,Mihgt\ncy,1", "row 1, column B: there is no field `Mihgt`", 1),
        (
            "Title\n\nName,Motto,Might\ncy,\"two\nlines\",1\ndi,,lots",
            "row 5, column C (Might): `might` holds a whole number",
            6,
        ),
        ("Name,Might\ncy,1\nCY,2", "row 3, column A (Name): row 2 has CY too", 3),
        ("Name,Motto\ncy,one, two", "row 2, column C: this cell has no heading", 2),
        ("Name,Motto\ncy,\"open\ndi,shut", "row 2, column B: this quote is never closed", 2),
        ("Name,Might\n,3", "row 2, column A: this row has no name", 2),
        ("Name,Count\ncy,2d6", "row 2, column B (Count): expected how many", 2),
        ("Name,Count\ncy,99999999", "at most 10,000", 2),
        ("Name,Rival\ncy,nobody", "row 2, column B (Rival): there is no character", 2),
        ("Name,Might,might\ncy,1,2", "row 1, column C: there are two columns", 1),
        ("Who,Might\ncy,1", "no column called Name", 1),
    ];
    let mut table = TestGame::tower();
    for (text, words, line) in faults {
        let answer = load(&mut table, text);
        assert_has(answer["error"]["message"].as_str().unwrap_or_default(), &[words]);
        assert_eq!(answer["error"]["line"], line, "{text}");
    }
    assert_eq!(table.run("log")["log"], json!([]));
}

#[test]
fn like_and_group_columns_take_a_template_and_name_groups() {
    let mut table = TestGame::house("templates: { ogre: { might: 4, climb: 2 } }");
    load(&mut table, "Name,Like,Group,Might\nGrog,ogre,\"watch, big\",5\nann,,watch,");
    assert_eq!([table.field("grog.might"), table.field("grog.climb")], [5, 2]);
    assert_eq!(table.run("group")["groups"], json!({ "big": ["Grog"], "watch": ["ann", "Grog"] }));
}

#[test]
fn what_save_writes_loads_as_it_was_and_is_never_a_formula() {
    let yaml = "stats: { bag: [], tab: { type: map }, title: Sir }";
    let mut table = TestGame::house(yaml);
    load(&mut table, CLEAN);
    let lines = [
        r#"set ann.motto "=SUM(A1); 'x', \"y\"""#,
        "set bob.motto -; set bob.title \"\"; set ogre.title \" 'tis \"; set goblin1.motto 007",
        "set ann.rival ogre; set ann.bag [1, \"a, b\"]; set bob.tab {ale: 2}; add \"+1 Éowyn\" might=-3",
    ];
    for line in lines {
        table.run(line);
    }
    table.run("save out.csv");
    table.run("save out.csv");
    let text = table.folder.read("out.csv");
    assert_has(&text, &["\u{feff}\"Name\"", "\"'=SUM", "\"'+1 Éowyn\"", "\r\n"]);
    let mut other = TestGame::house(yaml);
    load(&mut other, &text);
    assert_eq!(sheets(&mut other), sheets(&mut table));
    table.fails("save crowd.csv", "not a spreadsheet that houserule wrote");
}

#[test]
fn a_characters_file_keeps_groups_and_timers_and_loading_keeps_the_turn() {
    let mut table = TestGame::house("turns: { roll: d20 }");
    table.run("add thug x2; turn; give thug1 prone 3");
    table.run("save out.yaml");
    let before = table.run("show");
    table.run("group thug none; unset thug1.prone");
    table.run("load out.yaml");
    assert_eq!(table.run("show"), before);
    load(&mut table, "Name,Might\nthug2,0");
    assert_eq!(table.run("show"), before);
}
