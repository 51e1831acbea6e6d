//! Best play uses only what a player can see.

use crate::harness::{TestGame, assert_close, assert_lacks, number};

const PACK: &str = "decks: { pack: { cards: { r1: { colour: red }, r2: { colour: red }, b1: { colour: black }, b2: { colour: black } } } }";
const CALL: &str = r#"choose("call", ["red", "black"])"#;
const QUESTION: &str = "odds ann act --best call --most result";

fn table(field: &str, body: &str) -> TestGame {
    TestGame::scripted(&format!("{PACK}\n{field}"), &format!("fn main(actor, opts) {{ {body} }}"))
}

fn value(table: &mut TestGame) -> f64 {
    number(&table.run(QUESTION)["best"]["value"])
}

#[test]
fn a_face_down_card_is_not_read() {
    for body in [
        format!(r#"game.top = draw("pack"); {CALL} == game.top.colour"#),
        format!(r#"let card = draw("pack"); game.top = card; {CALL} == card.colour"#),
        format!(
            r#"game.top = draw("pack"); let named = {CALL}; let colour = game.top.colour; game.top = ""; named == colour"#
        ),
        format!(
            r#"game.top = draw("pack"); if game.top.colour == "red" {{ {CALL} == "red" }} else {{ {CALL} == "black" }}"#
        ),
        // What is left of the pack would give it away.
        format!(r#"game.top = draw("pack"); game.top = ""; {CALL} == draw("pack").colour"#),
        format!(r#"game.top = draw("pack"); {CALL} == draw("pack").colour"#),
    ] {
        for key in ["hidden", "secret"] {
            let field = format!("shared: {{ top: {{ type: card, {key}: true }} }}");
            table(&field, &body).fails(QUESTION, "`game.top`, which players cannot see");
        }
    }
}

#[test]
fn nor_is_a_secret_roll_or_condition() {
    let guess = format!(r#"({CALL} == "red") == "#);
    let body = format!(r#"actor.omen = roll("d2"); {guess} (actor.omen == 1)"#);
    table("stats: { omen: { default: 0, secret: true } }", &body).fails(QUESTION, "`ann.omen`");
    let body = format!(r#"if roll("d2") == 1 {{ actor.give("cursed", 2); }} {guess} actor.cursed"#);
    table("conditions: { cursed: { secret: true } }", &body).fails(QUESTION, "`ann.cursed`");
}

#[test]
fn nor_is_one_that_was_there_before_the_question() {
    let body = format!("{CALL} == game.top.colour");
    let mut dealt = table("shared: { top: { type: card, hidden: true } }", &body);
    dealt.fails(&QUESTION.replace("ann act", "given set game.top b1 then ann act"), "`game.top`");
    dealt.run(r#"eval game.top = draw("pack")"#);
    dealt.fails(QUESTION, "`game.top`");
    let body = format!("{CALL} == game.weakness");
    table("shared: { weakness: { default: black, secret: true } }", &body)
        .fails(QUESTION, "`game.weakness`");
}

#[test]
fn a_hidden_field_that_players_know_can_say_so() {
    let body = format!(r#"game.top = draw("pack"); {CALL} == game.top.colour"#);
    assert_close(
        value(&mut table("shared: { top: { type: card, hidden: true, secret: false } }", &body)),
        1.0,
    );
}

#[test]
fn an_unseen_field_that_would_not_help_leaves_the_answer_standing() {
    let field = "shared: { omen: { default: 0, hidden: true } }";
    let body = format!(
        r#"game.omen = roll("d3"); let face = roll("d6");
        (if {CALL} == "red" {{ face }} else {{ roll("d6") }}) + game.omen"#
    );
    let odds = table(field, &body).run(QUESTION);
    assert_close(number(&odds["best"]["value"]), 2.0 + 4.25);
    assert_lacks(&odds["best"].to_string(), &["omen"]);
}

#[test]
fn a_player_remembers_their_own_answers() {
    let field = "stats: { spent: { default: false, hidden: true } }";
    let body = format!(
        r#"let total = 0;
        for n in 0..2 {{
            let face = roll("d2");
            if {CALL} == "black" {{ if actor.spent {{ total -= 5; }} actor.spent = true; total += face; }}
        }}
        total"#
    );
    // A first 2 is taken, and after a first 1 it is better to wait for 1.5.
    assert_close(value(&mut table(field, &body)), (2.0 + 1.5) / 2.0);
}
