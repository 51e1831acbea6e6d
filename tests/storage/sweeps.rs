//! A swept character is as if made with that value.

use serde_json::Value as Json;

use crate::harness::{Answer, TestGame, assert_has, with_script};

/// In the tower, `life` starts as 10 and `might`. Ann has a `might` of 1, and Bob 0.
const CHAIN: &str = "\
settings: { bonus: 0 }
stats: { most: { initial: 'life * 2 + setting(\"bonus\") + game.tier' } }
shared: { tier: { initial: alarm * 100 } }";

#[track_caller]
fn assert_means(answer: &Json, means: &[f64]) {
    let rows = answer["rows"].as_array().unwrap_or_else(|| panic!("{answer}"));
    assert_eq!(rows.iter().map(|row| row.mean("result")).collect::<Vec<_>>(), means);
}

#[track_caller]
fn assert_sweep(before: &str, question: &str, means: &[f64]) {
    let mut table = TestGame::house(CHAIN);
    before.lines().for_each(|line| drop(table.run(line)));
    assert_means(&table.run(&format!("odds {question}")), means);
}

#[test]
fn initial_fields_follow_a_swept_field_down_a_chain() {
    assert_sweep("", "eval bob.life for bob.might=0..2", &[10.0, 11.0, 12.0]);
    assert_sweep("", "eval bob.most for bob.might=0..2", &[20.0, 22.0, 24.0]);
    assert_sweep("", "eval bob.most for bob.life=1,5", &[2.0, 10.0]);
    assert_sweep("", "eval bob.most for game.alarm=0,1", &[20.0, 120.0]);
    assert_sweep("", "eval bob.most for bob.might=1 for setting.bonus=1,3", &[23.0, 25.0]);
    assert_sweep("", "eval bob.life for bob.life=7 for bob.might=1,2", &[7.0, 7.0]);
}

#[test]
fn groups_and_copies_follow() {
    let question = "eval thug1.life + thug2.life for thug.might=1,2";
    assert_sweep("add thug x2", question, &[22.0, 24.0]);
    assert_sweep("", &format!("given add thug x2 like ann then {question}"), &[22.0, 24.0]);
    let copies = format!("given add thug x2 like bob then {question}");
    assert_sweep("set bob.might 5", &copies, &[22.0, 24.0]);
    assert_sweep("bob.life -= 3", &copies, &[14.0, 14.0]);
    assert_sweep(
        "",
        "given add pip like ann then eval pip.most for setting.bonus=1,2",
        &[23.0, 24.0],
    );
}

#[test]
fn what_play_has_set_stays_until_it_is_unset() {
    let question = "eval bob.life for bob.might=1,2";
    assert_sweep("bob.life -= 3", question, &[7.0, 7.0]);
    assert_sweep("set bob.life 10", question, &[10.0, 10.0]);
    assert_sweep("bob.life -= 3\nunset bob.life", question, &[11.0, 12.0]);
    assert_sweep("bob.life -= 3\nundo", question, &[11.0, 12.0]);
}

#[test]
fn a_value_whose_sources_have_changed_follows_only_a_sweep_that_reaches_it() {
    let before = "set bob.might 5";
    assert_sweep(before, "eval bob.life for bob.might=4..6", &[14.0, 15.0, 16.0]);
    assert_sweep(before, "eval bob.life for bob.climb=0,1", &[10.0, 10.0]);
    assert_sweep(before, "eval bob.life for ann.might=0,1", &[10.0, 10.0]);
    assert_sweep(before, "eval bob.most for setting.bonus=0,1", &[20.0, 21.0]);
}

#[test]
fn a_loaded_character_follows_as_they_did_before_they_were_saved() {
    for file in ["party.yaml", "party.csv"] {
        let before = format!("set ann.life 11\nsave {file}\nremove all\nload {file}");
        assert_sweep(&before, "eval bob.life for bob.might=1,2", &[11.0, 12.0]);
        assert_sweep(&before, "eval ann.life for ann.might=1,2", &[11.0, 11.0]);
    }
}

#[test]
fn both_sides_of_a_comparison_follow() {
    let mut table = TestGame::house("stats: { life: { initial: 20 + might } }");
    let answer = table.run("compare tower.yaml eval bob.life for bob.might=1,2");
    assert_means(&answer["base"], &[21.0, 22.0]);
    assert_means(&answer["other"], &[11.0, 12.0]);
}

#[test]
fn a_rule_test_sweeps_as_a_game_does() {
    let mut table = TestGame::house(
        "tests:
  life follows might:
    characters: { pip: { life: 10 } }
    steps:
      - set bob.might 5
      - { do: 'odds eval bob.life for bob.might=1,2', mean: { result: [11, 12] } }
      - { do: 'odds eval pip.life for pip.might=1,2', mean: { result: [10, 10] } }",
    );
    assert_has(&table.text("test"), &["1 test passed"]);
}

#[test]
fn a_books_chart_by_rank_follows() {
    let script = "fn main(actor, opts) { #{ success: roll(\"d20\") <= actor.knack } }";
    let folder = with_script("stats: { knack: { initial: 5 + act } }", script);
    folder.under("house.yaml", "book rules.html").ok();
    // A skill whose odds are the same at every rank has no chart.
    assert_has(&folder.read("rules.html"), &["Act, at each rank"]);
}

#[test]
fn the_built_in_games_follow() {
    let mut game = TestGame::built_in("liberi-gothica");
    let rows = game.run("odds lynn.life -= 1 --show lynn.life for lynn.toughness=0..4");
    let athleticism = game.field("lynn.athleticism").as_f64().unwrap();
    for toughness in 0..5 {
        assert_eq!(rows["rows"][toughness].mean("lynn.life"), 9.0 + athleticism + toughness as f64);
    }
    let mut game = TestGame::built_in("srd5");
    game.run("add brute max_hp=15");
    assert_means(&game.run("odds eval brute.hp for brute.max_hp=5,15,50"), &[5.0, 15.0, 50.0]);
    assert_means(&game.run("odds eval brute.max_hp for brute.hp=5,15,50"), &[15.0, 15.0, 50.0]);
}

#[test]
fn a_swept_card_is_not_in_the_deck_as_well() {
    let yaml = "decks: { loot: { cards: [gold, junk] } }\nstats: { find: { type: card } }";
    let mut table = TestGame::house(yaml);
    let odds = table.run("odds eval draw(\"loot\") for bob.find=gold,junk");
    assert_eq!(
        [odds["rows"][0].chance("result", "junk"), odds["rows"][1].chance("result", "gold")],
        [1.0; 2]
    );
}
