//! A card is in one place.

use serde_json::{Value as Json, json};

use crate::harness::{Answer, TestGame, assert_close, assert_has};

const RULES: &str = "
decks:
  sky: { cards: [sun, moon, star] }
  loot: { cards: { gold: 3, junk: 1 } }
stats:
  card: { type: card }
  hand: { type: cards }
shared:
  trump: { type: card, hidden: true }";

fn table() -> TestGame {
    TestGame::house(RULES)
}

fn drawable(table: &mut TestGame, deck: &str) -> Json {
    table.run(&format!("odds eval draw(\"{deck}\")"))["fields"]["result"]["values"].each("value")
}

#[test]
fn a_shuffle_takes_cards_back_and_says_from_whom() {
    for shuffle in ["shuffle sky", "eval shuffle(\"sky\")", "unset game.sky"] {
        let mut table = table();
        table.run("set ann.hand [sun, gold]; set bob.card moon; set game.trump star");
        assert_has(&table.text(shuffle), &["sky is shuffled, with the cards that", "ann", "bob"]);
        let places = ["ann.hand", "bob.card", "game.trump", "game.sky", "game.loot"];
        assert_eq!(
            places.map(|it| table.field(it)),
            [json!(["gold"]), json!(""), json!(""), json!(3), json!(3)]
        );
        table.run("undo");
        assert_eq!(table.run(shuffle)["draws"][0]["taken_from"].as_array().unwrap().len(), 3);
    }
}

#[test]
fn the_discards_can_be_shuffled_alone() {
    let mut table = table();
    table.run("eval ann.card = draw(\"sky\"); draw(\"sky\") cards=sun,moon");
    table.run("shuffle sky discards");
    assert_eq!(
        (drawable(&mut table, "sky"), table.field("ann.card")),
        (json!(["moon", "star"]), json!("sun"))
    );
    table.run("set ann.card none");
    assert_eq!(drawable(&mut table, "sky"), json!(["moon", "star"]));
}

#[test]
fn setting_a_field_takes_the_card_from_the_deck() {
    let mut table = table();
    assert_has(&table.text("set ann.card sun"), &["sky 3 -> 2"]);
    assert_eq!(drawable(&mut table, "sky"), json!(["moon", "star"]));
    let odds = table.run("odds eval { bob.card = \"moon\"; draw(\"sky\") }");
    assert_close(odds.chance("result", "star"), 1.0);
    table.fails("eval bob.card = \"moon\"; draw(\"sky\") cards=moon", "no `moon` left");
}

#[test]
fn setting_a_field_takes_the_card_from_whoever_had_it() {
    let mut table = table();
    table.run("set ann.hand [sun, moon]; set bob.card sun");
    assert_eq!(table.field("ann.hand"), json!(["moon"]));
    table.run("eval ann.card = bob.card");
    assert_eq!(
        [table.field("ann.card"), table.field("bob.card"), table.field("game.sky")],
        [json!("sun"), json!(""), json!(1)]
    );
}

#[test]
fn a_script_may_copy_a_card_before_it_lets_go() {
    let mut table = table();
    table.run("set ann.hand [gold, junk]; set ann.card sun; set bob.card moon");
    table.run("eval bob.hand.push(ann.hand[0]); ann.hand.remove(0); ()");
    table.run("eval let own = ann.card; ann.card = bob.card; bob.card = own");
    let places =
        ["ann.hand", "bob.hand", "game.loot", "ann.card", "bob.card"].map(|it| table.field(it));
    assert_eq!(places, [json!(["junk"]), json!(["gold"]), json!(2), json!("moon"), json!("sun")]);
}

#[test]
fn one_field_cannot_hold_more_copies_than_there_are() {
    let mut table = table();
    table.fails("set ann.hand [sun, sun]", "`ann.hand` cannot hold the card `sun`");
    table.run("set ann.hand [gold, gold, gold]");
    assert_eq!(drawable(&mut table, "loot"), json!(["junk"]));
}

#[test]
fn a_card_that_a_sample_starts_with_is_not_in_the_deck() {
    let mut table = TestGame::house(&format!("{RULES}\ncharacters: {{ ann: {{ card: sun }} }}"));
    assert_eq!(table.run("show game")["decks"]["sky"], json!({ "left": 2, "drawn": { "sun": 1 } }));
    table.run("set ann.card none");
    assert_eq!(drawable(&mut table, "sky"), json!(["moon", "star"]));
}

#[test]
fn a_hook_hears_of_a_card_that_is_taken() {
    let rules = format!(
        "{RULES}\nhooks: {{ lost: {{ when: change, field: card, script: act.rhai, function: lost }} }}"
    );
    let script = r#"fn main(actor, opts) { actor.card = "sun"; } fn lost(actor, event) { if event.to == "" { actor.height += 1; } }"#;
    let mut table = TestGame::scripted(&rules, script);
    table.run("bob act; ann act");
    assert_eq!(table.field("bob.height"), 1);
}

#[test]
fn a_card_that_is_passed_on_does_not_bring_its_twin_from_the_deck() {
    let mut table = table();
    for pass in [
        "ann.card = bob.card; bob.card = draw(\"loot\"); bob.card",
        "ann.hand.push(bob.card); bob.card = \"\"; draw(\"loot\")",
        "ann.card = bob.card; draw(\"loot\")",
    ] {
        let odds = table.run(&format!("odds given set bob.card gold then eval {{ {pass} }}"));
        assert_close(odds.chance("result", "gold"), 2.0 / 3.0);
    }
    table.run("set bob.card gold; eval ann.card = bob.card");
    assert_eq!([table.field("bob.card"), table.field("game.loot")], [json!(""), json!(3)]);
    table.run("eval for who in characters() { who.hand.push(\"gold\"); }");
    assert_eq!([table.field("ann.hand"), table.field("game.loot")], [json!(["gold"]), json!(1)]);
}

#[test]
fn load_and_lint_say_where_cards_do_not_add_up() {
    let mut table = table();
    table.run("set ann.card sun");
    table.run("save party.yaml");
    table.run("add cy; set cy.card sun");
    assert_has(&table.text("load party.yaml"), &["were taken from cy"]);
    table.folder.edit("party.yaml", "  bob:\n", "  bob:\n    card: sun\n");
    assert_has(&table.text("load party.yaml"), &["though `bob.card` cannot hold the card `sun`"]);
    let twins = format!("{RULES}\ncharacters: {{ ann: {{ card: sun }}, bob: {{ card: sun }} }}");
    assert_has(
        &TestGame::house(&twins).answer("lint").to_string(),
        &["cannot hold the card `sun`"],
    );
}
