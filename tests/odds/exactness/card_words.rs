//! A card compared with a slip is an error, in play and in odds, and never just false.

use crate::harness::{Answer, TestGame, assert_close};

const RULES: &str = "
decks:
  cards: { standard: { jokers: 1 } }
  loot: { cards: { gold: 3, robe: 1 } }
stats: { bag: [], weapon: none }
options: { arm: { default: none, choices: [none, club] } }";

#[test]
fn a_slip_for_a_card_or_a_trait_says_what_was_meant() {
    let mut table = TestGame::house(RULES);
    for (rhai, card, words) in [
        (r#"draw("loot") == "glod""#, "gold", "did you mean `gold`?"),
        (r#""Gold" != draw("loot")"#, "robe", "did you mean `gold`?"),
        (r#"draw("cards") == "QH""#, "2C", "did you mean `queen of hearts`?"),
        (r#"draw("cards").suit == "heart""#, "2C", "no card has the suit `heart`"),
        (r#"deal("cards", 1).some(|it| it.kind == "Queen")"#, "2C", "did you mean `queen`?"),
        (r#""glod" in deal("loot", 1)"#, "gold", "did you mean `gold`?"),
        (r#"deal("loot", 1).contains("glod")"#, "gold", "did you mean `gold`?"),
        (r#"draw("cards").suit in ["spade", "clubs"]"#, "2C", "did you mean `spades`?"),
        (
            r#"switch draw("cards").suit { "clubs" => 1, "haerts" => 2, _ => 0 }"#,
            "2C",
            "did you mean `hearts`?",
        ),
        (r#"draw("cards") == "ace""#, "AS", r#"write `card.kind == "ace"`"#),
        (r#"draw("cards").rank == "queen""#, "QS", r#"write `card.kind == "queen"`"#),
    ] {
        table.fails(&format!("eval {rhai} cards={card}"), words);
        table.fails(&format!("odds eval {{ {rhai} }}"), words);
        table.fails(&format!("odds eval {{ {rhai} }} --runs 50"), words);
    }
    table.fails(r#"odds eval { draw("loot") } --if result == "glod""#, "did you mean `gold`?");
}

#[test]
fn a_word_that_the_rules_use_for_something_else_is_no_slip() {
    let script = r#"fn main(actor, opts) {
        actor.bag = [draw("loot"), "rope"];
        #{ roped: "rope" in actor.bag, armed: opts.arm == "club", lucky: draw("cards") == "dragon" }
    }"#;
    let odds = TestGame::scripted(RULES, script).run("odds ann act");
    assert_close(odds.chance("roped", true), 1.0);
    assert_close(odds.chance("armed", false), 1.0);
}
