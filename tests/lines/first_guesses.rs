//! What a newcomer tries before reading the manual either works, or says what to do.

use crate::harness::{Folder, TestGame, assert_has, assert_lacks, house_rule, with_script};

const LOOT: &str = "decks: { loot: { cards: { gold: 2, junk: 3 } } }";

#[test]
fn a_deck_is_drawn_from_and_shuffled_by_name() {
    let mut game = TestGame::house(LOOT);
    assert_eq!(game.run("draw loot cards=gold")["results"]["result"], "gold");
    game.run("draw loot 3");
    assert_eq!(game.field("game.loot"), 1);
    game.run("shuffle loot");
    assert_eq!(game.field("game.loot"), 5);
    assert_lacks(&game.text("replay"), &["differs"]);
}

#[test]
fn a_skill_called_draw_keeps_its_meaning() {
    let yaml = format!("{LOOT}\nskills: {{ draw: {{ script: climb.rhai }} }}");
    TestGame::house(&yaml).fails("draw loot", "start with who does it");
}

#[test]
fn a_value_in_plain_quotes_is_pointed_out() {
    let folder = with_script("", r#"fn main(actor, opts) { say("${actor} falls."); 1 }"#);
    assert_has(&folder.under("house.yaml", "lint").failed(), &["not filled in", "backticks"]);
}

#[test]
fn a_slip_with_pools_or_modifiers_shows_the_right_way() {
    let mut game = TestGame::house("skills: { climb: { options: { lamp: +1 } } }");
    game.fails("ann climb lamp", "lamp: { modifier: +1 }");
    game.fails(r#"eval pool("3d6").count(>= 5)"#, ".count(5..=6)");
    game.fails("eval 2 + modifiers()", "modifiers(opts).total");
}

#[test]
fn a_script_in_the_usual_folder_is_pointed_to() {
    let folder = Folder::new();
    folder.write("scripts/dive.rhai", "fn main(actor, opts) { 1 }");
    folder.write("rulesets/sea.yaml", "name: Sea\nskills: { dive: dive.rhai }");
    assert_has(&folder.under("sea", "lint").failed(), &["`../scripts/dive.rhai`"]);
}

#[test]
fn a_ruleset_here_is_found_by_the_name_that_players_see() {
    let folder = Folder::new();
    folder.write("rulesets/murky.yaml", "name: Murky water\nextends: fate");
    assert_has(&folder.run(&["-r", "murky water", "help"]).ok(), &["Murky water"]);
}

#[test]
fn help_explains_one_function_or_one_key() {
    let mut game = TestGame::tower();
    let pool = game.text("help pool");
    assert_has(&pool, &["pool.count", "pool.reroll"]);
    assert_lacks(&pool, &["roll_on"]);
    assert_has(&game.text("help decks"), &["Decks of cards", "reshuffle"]);
    assert_has(&game.text("help secret"), &["players' book"]);
    assert_has(&game.text("help rulesets"), &["how_to_roll", "templates"]);
}

#[test]
fn a_lone_chance_in_a_test_is_that_of_true() {
    // Ann adds 2, so two dice must show 6.
    let test = |figure| {
        format!("tests: {{ a: [{{ do: odds ann climb, chance: {{ success: {figure} }} }}] }}")
    };
    house_rule(&test("26/36")).under("house.yaml", "test").ok();
    house_rule(&test("10/36")).under("house.yaml", "test").failed();
}

#[test]
fn a_larger_deck_does_not_hide_what_else_has_changed() {
    let script = r#"fn main(actor, opts) { #{ success: draw("loot") == "gold" } }"#;
    let rules =
        format!("name: Base\nskills: {{ dig: dig.rhai }}\ncharacters: {{ ann: {{}} }}\n{LOOT}");
    let folder = Folder::new();
    folder.write("base.yaml", rules).write("dig.rhai", script);
    folder.write("more.yaml", "extends: base\ndecks: { loot: { cards: { gold: 7 } } }");
    assert_has(
        &folder.under("base.yaml", "compare more.yaml").ok(),
        &["success", "40.00%", "70.00%"],
    );
    folder.under("more.yaml", "book more.html").ok();
    assert_has(&folder.read("more.html"), &["chance of success", "40.0%", "70.0%"]);
}

#[test]
fn a_sentence_with_a_colon_is_told_to_take_quotes() {
    let folder = house_rule("changes:\n  - Falls: they hurt.");
    assert_has(&folder.under("house.yaml", "help").failed(), &["has a colon in quotes"]);
}

#[test]
fn a_field_with_an_equals_sign_is_given_the_set_line() {
    let folder = house_rule("");
    for line in ["bob.life = 5", "bob.life=5", "bob.life= 5", "bob.life 5"] {
        assert_has(&folder.under("house.yaml", line).failed(), &["`set bob.life = 5`"]);
    }
    folder.under("house.yaml", "set bob.life = 5").ok();
    for line in ["game.alarm", "game.alarm = loud"] {
        assert_has(&folder.under("house.yaml", line).failed(), &["`set game.alarm = VALUE`"]);
    }
}
