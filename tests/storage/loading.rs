//! A file of characters gives those that it means, or an error.

use serde_json::{Value as Json, json};

use crate::harness::{Answer, TestGame};

const CARDS: &str = "\
decks: { loot: { cards: { crown: 1, gold: 3 } } }
stats: { find: { type: card }, hand: { type: cards, deck: loot } }";

fn load(table: &mut TestGame, file: &str, text: &str) -> Json {
    table.folder.write(file, text);
    table.answer(&format!("load {file}"))
}

#[test]
fn a_column_that_is_meant_for_a_field_and_matches_none_is_an_error() {
    let mut game = TestGame::built_in("srd5");
    for (text, message, help) in [
        (
            "name,Armor Class,Hit Points\nbrute,15,52",
            "`Armor Class` or `Hit Points`",
            "`ac` and `hp`",
        ),
        ("name,Defence,Health\nbrute,15,52 (8d8+16)", "`Defence` or `Health`", "`hp` or `ac`"),
        ("name,ac,hp,Strength Score\nbrute,15,52,18", "`Strength Score`", "`strength`"),
        ("name,ac,hp,Main weapon\nbrute,15,52,club", "`Main weapon`", "`(Main weapon)`"),
    ] {
        let answer = load(&mut game, "in.csv", text);
        answer.error_with(message);
        answer.error_with(help);
    }
    game.fails("show brute", "brute");
}

#[test]
fn other_columns_are_kept_aside() {
    let mut game = TestGame::built_in("srd5");
    load(&mut game, "in.csv", "name,ac,hp,XP,Notes\nbrute,15,52,\"1,100\",Big");
    assert_eq!(game.run("show brute")["kept_aside"], json!({ "xp": 1100, "notes": "Big" }));
    load(&mut game, "in.csv", "name,(XP),Notes\nbrute,50,Big");
    assert_eq!(game.run("show brute")["kept_aside"], json!({ "xp": 50, "notes": "Big" }));
}

#[test]
fn a_value_that_starts_as_its_maximum_gives_that_too() {
    let yaml = "stats: { max_hp: 10, hp: { initial: max_hp }, luck: { initial: might } }
templates: { rat: { max_hp: 7 } }";
    let mut table = TestGame::house(yaml);
    let sheet =
        "Name,Like,HP,Max HP,Luck\nbig,,59,,3\nsmall,,4,,\nhurt,,4,20,\nrat1,rat,3,,\nrat2,rat,9,,";
    load(&mut table, "in.csv", sheet);
    load(&mut table, "in.yaml", "huge: { hp: 80 }");
    table.run("add giant hp=90; add faint hp=2");
    table.run("save out.csv");
    let text = table.folder.read("out.csv");
    let commas = text.split_once("Hp").unwrap().0.matches(',').count();
    load(&mut table, "out.csv", &format!("{text}late{}70", ",".repeat(commas)));
    assert_eq!(table.field("late.max_hp"), 70);
    let names = ["big", "small", "hurt", "rat1", "rat2", "huge", "giant", "faint"];
    assert_eq!(names.map(|it| table.field(&format!("{it}.max_hp"))), [59, 4, 20, 7, 9, 80, 90, 10]);
    assert_eq!(table.field("big.might"), 0);
    let mut game = TestGame::built_in("srd5");
    load(&mut game, "in.csv", "name,hp\nbrute,59");
    assert_eq!(game.field("brute.max_hp"), 59);
}

#[test]
fn a_sheets_numbers_are_read_whole_or_are_an_error_at_their_cell() {
    let mut table = TestGame::tower();
    for height in ["1,500", "1 500", "1,500.00"] {
        load(&mut table, "in.csv", &format!("Name,Height\ncy,15\ndi,\"{height}\""));
        assert_eq!(table.eval("cy.height + di.height"), 1515);
        table.run("remove di");
    }
    for height in ["1.500", "15 gp", "1,5", "1,500"] {
        let answer = load(&mut table, "in.csv", &format!("Name;Height\ncy;15\ndi;{height}"));
        answer.error_with("row 3, column B (Height)");
    }
}

#[test]
fn a_last_row_is_one_of_totals_only_if_it_adds_up() {
    for (last, count) in [("Sum,3", 2), ("Total:,3", 2), ("Sum,7", 3), ("Total,", 3)] {
        let answer =
            load(&mut TestGame::tower(), "in.csv", &format!("Name,Might\ncy,1\ndi,2\n{last}"));
        assert_eq!(answer["loaded"].as_array().unwrap().len(), count, "{last}");
    }
}

#[test]
fn cards_that_characters_come_with_leave_the_deck() {
    let files = [
        ("in.csv", "Name,Find,Hand\ncy,crown,\"gold, gold\""),
        ("in.yaml", "cy: { find: crown, hand: [gold, gold] }"),
    ];
    for (file, text) in files {
        let mut table = TestGame::house(CARDS);
        for _ in 0..2 {
            load(&mut table, file, text);
            let drawn = json!({ "crown": 1, "gold": 2 });
            assert_eq!(table.run("show game")["decks"]["loot"]["drawn"], drawn);
        }
        table.run("add di find=crown hand=[gold]");
        assert_eq!([table.field("cy.find"), table.field("game.loot")], [json!(""), json!(0)]);
        table.run("undo");
        assert_eq!([table.field("cy.find"), table.field("game.loot")], [json!("crown"), json!(1)]);
    }
}

#[test]
fn a_card_is_in_one_place_after_a_load() {
    let mut table = TestGame::house(CARDS);
    table.run("save out.csv");
    table.run("add cy find=crown");
    table.run("load out.csv");
    assert_eq!(table.field("game.loot"), 3, "the file has a whole deck, but cy is still here");
    load(&mut table, "in.csv", "Name,Hand\ndi,crown");
    assert_eq!([table.field("cy.find"), table.field("di.hand")], [json!(""), json!(["crown"])]);
    load(&mut table, "in.csv", "Name,Count,Find\nking,2,crown")
        .error_with("`king2.find` cannot hold");
}

#[test]
fn a_field_that_is_now_derived_is_as_after_a_swap() {
    let derived = "stats: { life: { initial: null, derived: 50 + might } }";
    for file in ["out.yaml", "out.csv"] {
        let mut swapped = TestGame::open(TestGame::house(derived).close(), "tower.yaml");
        swapped.run("ann.life -= 3; add cy life=4");
        swapped.run(&format!("save {file}"));
        let mut loaded = TestGame::house(derived);
        load(&mut loaded, file, &swapped.folder.read(file));
        swapped.swap("house.yaml");
        for (who, life, aside) in [("ann", 51, 8), ("bob", 50, 10), ("cy", 50, 4)] {
            let sheet = loaded.run(&format!("show {who}"));
            assert_eq!(sheet, swapped.run(&format!("show {who}")));
            assert_eq!(
                [&sheet["fields"]["life"], &sheet["kept_aside"]["life (initial)"]],
                [life, aside]
            );
        }
    }
}

#[test]
fn a_saved_value_that_is_edited_is_no_longer_what_its_formula_gave() {
    let mut table = TestGame::tower();
    table.run("save out.csv");
    table.folder.edit("out.csv", "\"bob\",\"\",\"\",10", "\"bob\",\"\",\"\",6");
    table.run("load out.csv");
    let odds = table.run("odds eval bob.life for bob.might=3");
    assert_eq!(odds["rows"][0].mean("result"), 6.0);
}
