//! What the built-in games give a perk to change.

use crate::harness::{Folder, TestGame};

fn with_perk(game: &str, perk: &str) -> TestGame {
    let (folder, items) = (Folder::in_memory(), format!("boons: {{ list: {{ knack: {perk} }} }}"));
    folder.write("own.yaml", format!("extends: {game}\nitems: {{ {items} }}"));
    TestGame::open(folder, "own.yaml")
}

#[test]
fn one_scoundrel_can_have_a_tenth_stress_box() {
    let mut game = with_perk("blades", "{ hooks: { when: stress_boxes, do: value + 1 } }");
    game.run("give tilly knack; tilly.stress += 9; dunstan.stress += 9");
    assert_eq!(game.eval("[tilly.trauma, dunstan.trauma]"), serde_json::json!([0, 1]));
    game.run("tilly.stress += 1");
    assert_eq!(game.eval("tilly.trauma"), 1);
}

#[test]
fn a_perk_can_change_only_who_goes_first() {
    // Lynn has Athleticism 5, and the guard 3.
    let mut game = with_perk("liberi-gothica", "{ penalties: { initiative_bonus: +3 } }");
    game.run("give guard knack; turn");
    assert_eq!(game.run("notice")["line"], "guard notice");
    assert_eq!(game.eval("guard.athleticism"), 3);
}

#[test]
fn a_perk_can_give_a_failed_search_a_second_try() {
    let hook = r#"{ when: percentile, if: value > search, do: roll("d100") }"#;
    let mut game = with_perk("recipes", &format!("{{ hooks: {hook} }}"));
    game.run("give ada knack");
    assert_eq!(game.run("ada search dice=1,5,20")["results"]["hard"], true);
    assert_eq!(game.run("ada search dice=10,5")["results"]["hard"], false);
}
