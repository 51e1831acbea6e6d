//! Items in the players' book.

use super::shown::with_spells;
use super::{delve, folder};
use crate::harness::{Folder, TestGame, assert_has, assert_lacks};

/// The book's words, with a `|` where each cell ends.
fn book(mut game: TestGame) -> String {
    let reply = game.game.run("book rules.html").unwrap();
    let html = String::from_utf8_lossy(reply.files()[0].contents()).replace("</td>", "|");
    let body = html.split_once("<body>").unwrap().1;
    body.split('<').map(|part| part.split_once('>').map_or(part, |(_, text)| text)).collect()
}

fn book_of(yaml: &str) -> String {
    let folder = Folder::in_memory();
    folder.write("own.yaml", yaml);
    book(TestGame::open(folder, "own.yaml"))
}

#[test]
fn each_kind_has_a_table_of_its_items() {
    let book = book(delve(
        "stats: { life: { default: 10, min: 0, max: level * 5, refills: day } }
conditions: { keen: { hooks: { when: roll, do: value.plus(1), help: Add 1 to each roll. } } }
items:
  gear:
    list:
      wand:
        help: It <i>hums</i>.
        uses: { default: 2, refills: scene }
        cost: 1
        options: { power: { default: 1, help: How hard. } }
        do: item.uses -= opts.power;",
    ));
    assert_has(&book, &["Sword|||d8||", "Slots|1|", "Damage|d4|"]);
    assert_has(&book, &["Plate|2|||Gives +3 to Armour, unless not Worn."]);
    assert_has(&book, &["Heavy hitter|Comes into play on rolls for Damage.|"]);
    assert_has(&book, &["Fireproof|Comes into play when Harm is worked out.|"]);
    assert_has(
        &book,
        &["It &lt;i&gt;hums&lt;/i&gt;. Uses: Refills each scene. You can use it for 1 action."],
    );
    assert_has(&book, &["Option: Power (usually 1). How hard.", "Keen|Add 1 to each roll.|"]);
    assert_has(&book, &["At least 0, at most Level × 5 and refills each day."]);
    assert_has(&book, &["Scene|Refills Uses of Wand.|", "Day|Refills Life and Uses of Perks.|"]);
}

#[test]
fn a_house_rules_changes_to_items_are_told() {
    let book = book(delve(
        "items:
  gear:
    stats: { slots: 2 }
    list: { sword: { damage: d10 }, plate: { penalties: { armour: 4 } }, potion: null, rope: { help: Ten paces. } }
  perks: { list: { banner: { hooks: [] } } }
  spells: { list: { spark: {} } }",
    ));
    assert_has(
        &book,
        &[
            "Sword, Damage: now d10, instead of d8.",
            "Plate now changes Armour by +4, instead of +3.",
            "Gear, Slots now starts at 2, instead of 1.",
            "There is no Potion any more.",
            "New item in Gear: Rope. Ten paces.",
            "Banner works differently.",
            "New kind of item: Spells.",
        ],
    );
}

#[test]
fn a_thousand_items_get_a_row_each_and_no_chart() {
    let book = book(with_spells(1000));
    assert_has(&book, &["Spell 999|999|You can use it.|"]);
    assert_lacks(&book, &["at each rank"]);
}

const LEAP: &str = r#"
name: Leap
stats: { luck: 0, spring: { initial: luck + 1 }, charm: { type: gear } }
skills:
  leap: { do: 'dice("2d6").plus(actor.leap + actor.spring + actor.luck, "legs").against(9).success' }
items:
  gear:
    stats: { weight: 1 }
    list: { boots: {} }
characters: { ann: {} }
"#;

#[test]
fn a_secret_item_that_a_sample_holds_changes_nothing_in_the_book() {
    let plain = book_of(LEAP);
    assert_has(&plain, &["Ann rolls", "at each rank"]);
    let ring = "zring: { SECRET penalties: { luck: 3 }, hooks: { when: roll, do: value.plus(2) } }";
    let held = |list: &str| LEAP.replace("ann: {}", &format!("ann: {{ {list}: [zring] }}"));
    let own = held("gear").replace("boots: {}", &format!("boots: {{}}, {ring}"));
    assert_eq!(book_of(&own.replace("SECRET", "secret: true,")), plain);
    let kind = format!("items:\n  zhoard: {{ secret: true, list: {{ {ring} }} }}");
    assert_eq!(book_of(&held("zhoard").replace("items:", &kind).replace("SECRET", "")), plain);
}

#[test]
fn a_secret_item_is_not_named_by_an_option_a_stat_or_a_result() {
    let rules = r#"
name: Hoard
stats: { charm: { type: hoard, default: zring } }
items:
  gear: { list: { boots: {} } }
  hoard: { secret: true, list: { zring: { hooks: { when: roll, do: value.plus(2) } } } }
skills:
  pick: { options: { what: { choices: [boots, zring], default: zring } }, do: 'roll("d6")' }
  find: { do: '#{ worth: roll("d6"), found: "zring" }' }
  wear: { do: 'actor.give("zring"); dice("d6").plus(actor.wear).against(4).success' }
  peek: { do: 'actor.give("zring"); let total = dice("d6").roll(); actor.take("zring"); total' }
"#;
    let book = book_of(rules).to_lowercase();
    assert_has(&book, &["worth"]);
    assert_lacks(&book, &["zring"]);
}

#[test]
fn a_secret_stat_is_in_no_table_example_or_change() {
    for (kind, item) in
        [("{ default: 0, secret: true }", "77"), ("0", "{ default: 77, secret: true }")]
    {
        let rules = LEAP
            .replace("weight: 1", &format!("weight: {kind}"))
            .replace("boots: {}", &format!("boots: {{ weight: {item} }}"))
            .replace("actor.luck,", "actor.boots.weight,")
            .replace("ann: {}", "ann: { gear: [boots] }");
        let files = folder("");
        files.write("own.yaml", &rules);
        files.write(
            "more.yaml",
            "extends: own.yaml\nitems: { gear: { list: { boots: { weight: { default: 78 } } } } }",
        );
        assert_lacks(&book_of(&rules), &["77", "78"]);
        let looked_up = rules.replace("actor.boots.weight", r#"lookup("gear", "boots").weight"#);
        assert_lacks(&book_of(&looked_up), &["77", "78"]);
        assert_lacks(&book(TestGame::open(files, "more.yaml")), &["77", "78", "79"]);
    }
}

#[test]
fn a_penalty_that_is_a_formula_is_put_in_words_unless_it_names_a_secret() {
    let rules = r#"items: { gear: { stats: { curse: { default: 0, secret: true } }, penalties: {
      life: item.curse, armour: "if item.worn { item.uses } else { 0 }", level: -item.slots } } }"#;
    let book = book(delve(rules));
    assert_has(&book, &["Uses (if Worn, or else 0) to Armour and -Slots to Level"]);
    assert_lacks(&book, &["Curse"]);
}
