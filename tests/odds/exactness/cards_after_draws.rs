//! Odds deal one card for all that nothing has told it from. What comes later must not notice.

use crate::harness::{Answer, TestGame, assert_close};

const RULES: &str = "decks: { cards: { standard: true } }\nstats: { card: { type: card } }";

/// The chance that five cards, from these others and so many aces, have an ace.
fn an_ace_in_five(others: u32, aces: u32) -> f64 {
    1.0 - (0..5)
        .map(|dealt| f64::from(others - dealt) / f64::from(others + aces - dealt))
        .product::<f64>()
}

fn chance(table: &mut TestGame, steps: &str) -> f64 {
    let odds = table.run(&format!("odds {steps}"));
    assert_eq!(odds["method"], "exact", "{steps}");
    odds.chance("result", true)
}

#[test]
fn burning_cards_does_not_change_the_hand_that_follows() {
    let (mut table, hand) = (TestGame::house(RULES), r#"deal("cards", 5).count("ace") > 0"#);
    for burn in [
        r#"draw("cards");"#,
        r#"for n in 0..4 { draw("cards"); }"#,
        r#"deal("cards", 3);"#,
        r#"if draw("cards").suit == "spades" { draw("cards"); }"#,
        r#"say(deal("cards", 2).count("hearts"));"#,
    ] {
        for steps in
            [format!("eval {{ {burn} {hand} }}"), format!("eval {{ {burn} 0 }}; eval {{ {hand} }}")]
        {
            assert_close(chance(&mut table, &steps), an_ace_in_five(48, 4));
        }
    }
}

#[test]
fn a_hand_counts_the_cards_that_play_has_drawn() {
    let mut table = TestGame::house(RULES);
    table.run(r#"eval deal("cards", 2) cards=AS,2C"#);
    let steps = r#"eval { draw("cards"); deal("cards", 5).count("ace") > 0 }"#;
    assert_close(chance(&mut table, steps), an_ace_in_five(47, 3));
}

#[test]
fn a_card_that_is_named_after_a_draw_may_be_the_one_that_was_drawn() {
    let mut table = TestGame::house(RULES);
    for steps in [
        r#"eval { draw("cards"); ann.card = "AS"; game.cards == 51 }"#,
        r#"eval { draw("cards") }; set ann.card AS; eval { game.cards == 51 }"#,
        r#"eval { draw("cards") }; eval { roll("d2"); ann.card = "AS"; game.cards == 51 } dice=1"#,
    ] {
        assert_close(chance(&mut table, steps), 1.0 / 52.0);
    }
    let steps = r#"eval { deal("cards", 5); ann.card = "AS"; game.cards == 47 }"#;
    assert_close(chance(&mut table, steps), 5.0 / 52.0);
}
