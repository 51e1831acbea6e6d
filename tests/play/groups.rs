//! Templates, copies and groups, in play, in odds and from scripts.

use serde_json::json;

use crate::harness::{Answer, TestGame, assert_close, assert_has, two_dice_reach};

const TEMPLATES: &str = "templates: { ogre: { might: 4, climb: 2 } }";

fn members(table: &mut TestGame, group: &str) -> serde_json::Value {
    table.run("group")["groups"][group].clone()
}

#[test]
fn copies_are_numbered_on_and_form_a_group() {
    let mut table = TestGame::house(TEMPLATES);
    table.run("add thug x9 like ann");
    table.run("remove thug2; add thug x2 like ann");
    let all = [
        "thug1", "thug3", "thug4", "thug5", "thug6", "thug7", "thug8", "thug9", "thug10", "thug11",
    ];
    assert_eq!(members(&mut table, "thug"), json!(all));
    assert_eq!(table.field("thug11.climb"), 1);
}

#[test]
fn a_template_of_the_same_name_is_used_and_the_log_says_so() {
    let mut table = TestGame::house(TEMPLATES);
    assert_eq!(table.run("add ogre might=5")["line"], "add ogre might=5 like ogre");
    assert_eq!([table.field("ogre.life"), table.field("ogre.climb")], [15, 2]);
    table.run("ogre.life -= 9; add ogre x2");
    assert_eq!(members(&mut table, "ogres"), json!(["ogre1", "ogre2"]));
    assert_eq!(
        table.field("ogre2.life"),
        14,
        "copies are of the template, and not of the wounded one"
    );
}

#[test]
fn a_copy_works_out_an_untouched_initial_value_and_keeps_a_changed_one() {
    let mut table = TestGame::tower();
    table.run("set ann.rival bob; group party ann; add cy like ann might=3");
    assert_eq!([table.field("cy.life"), table.field("cy.rival")], [json!(13), json!(null)]);
    assert_eq!(members(&mut table, "party"), json!(["ann"]));
    table.run("set ann.life 40; add di like ann");
    assert_eq!(table.field("di.life"), 40);
}

#[test]
fn a_bad_crowd_is_refused_and_adds_nobody() {
    let mut table = TestGame::house(TEMPLATES);
    table.run("group party ann");
    let faults = [
        ("add thug x0", "1 copy or more"),
        ("add thug x10001", "at most 10,000"),
        ("add thug x3 like orge", "did you mean `ogre`?"),
        ("add d x6", "reads as dice"),
        ("add then x2", "a meaning of its own"),
        ("add party", "is a group"),
        ("group ann bob", "a character has that name"),
        ("group watch ann bbo", "did you mean `bob`?"),
    ];
    for (line, words) in faults {
        table.fails(line, words);
    }
    assert_eq!(table.eval("characters().len()"), 2);
}

#[test]
fn each_member_acts_with_the_next_faces_and_the_results_are_added_up() {
    let mut table = TestGame::tower();
    table.run("add cy");
    let answer = table.run("all climb dice=3,3,3,3,6,6");
    assert_eq!(answer["members"].each("results").each("success"), json!([true, false, true]));
    assert_eq!(answer["results"], json!({ "success": 2 }));
    let text = table.text("cy,ann climb dice=1,1,6,6");
    let lines = [
        "  cy   2 against 8 => failure",
        "  ann  14 against 8 => success; height 10 -> 20",
        "  => success 1 of 2",
    ];
    assert_eq!(text.lines().collect::<Vec<_>>(), lines);
}

#[test]
fn a_member_who_is_refused_changes_nothing_and_stops_nobody() {
    let script = r#"fn main(actor, opts) {
        actor.life -= 1;
        if roll("d2") == 1 { refuse("Tired."); }
        #{ feet: 5 }
    }"#;
    let mut table = TestGame::scripted("", script);
    let odds = table.run("odds all act");
    assert_close(odds.chance("feet", 5), 0.5);
    assert_close(odds.chance("feet", 10), 0.25);
    assert_close(odds.chance("bob.life", 9), 0.5);
    let answer = table.run("all act dice=1,2");
    assert_eq!(answer["members"][0]["refused"], "Tired.");
    assert_eq!([table.field("ann.life"), table.field("bob.life")], [11, 9]);
}

#[test]
fn the_odds_of_a_group_are_binomial() {
    let mut table = TestGame::tower();
    table.run("add thug x4");
    let (odds, one) = (table.run("odds thug climb"), two_dice_reach(8));
    for (count, ways) in [1.0, 4.0, 6.0, 4.0, 1.0].into_iter().enumerate() {
        let expected = ways * one.powi(count as i32) * (1.0 - one).powi(4 - count as i32);
        assert_close(odds.chance("success", count), expected);
    }
    let again = table.run("odds thug climb until success >= 4 max 2");
    assert_close(again.chance("reached", true), 1.0 - (1.0 - one.powi(4)).powi(2));
}

#[test]
fn a_script_that_reads_targets_and_actors_runs_once_for_all_of_them() {
    let script = "fn main(actor, opts) { #{ actors: opts.actors, targets: opts.targets, rolled: roll(\"d6\") } }
        fn heard(actor, event) { actor.height += 1; }";
    let hook = "hooks: { heard: { when: action, script: act.rhai, function: heard } }";
    let mut table = TestGame::scripted(hook, script);
    table.run("add thug x2");
    let results = |table: &mut TestGame, line| table.run(line)["results"].clone();
    let expected = json!({ "actors": ["ann", "bob"], "targets": ["thug1", "thug2"], "rolled": 4 });
    assert_eq!(results(&mut table, "ann,bob act vs thug dice=4"), expected);
    assert_eq!([table.field("ann.height"), table.field("bob.height")], [1, 1]);
    let alone = json!({ "actors": ["ann"], "targets": ["bob"], "rolled": 1 });
    assert_eq!(results(&mut table, "ann act vs bob dice=1"), alone);
    table.fails("ann arm_wrestle vs thug", "takes one target, and these are 2");
}

#[test]
fn everyone_who_acts_together_pays() {
    let mut table = TestGame::house("");
    table.folder.write("heave.rhai", "fn main(actor, opts) { opts.actors.len() }");
    table.rewrite(
        "house.yaml",
        "extends: tower.yaml\nskills: { heave: { script: heave.rhai, cost: 2 } }",
    );
    table.run("round; bob climb");
    table.fails("all heave", "bob has too few actions");
    assert_eq!(table.field("ann.actions"), 2);
}

#[test]
fn scripts_and_formulas_see_a_group_change() {
    let yaml = "groups: { party: [ann] }\nshared: { size: { derived: 'group(\"party\").len()' } }\nstats: { alone: { derived: 'group(\"party\").len()' } }\nconditions: { lonely: { derived: alone == 1 } }";
    let mut table = TestGame::house(yaml);
    assert_eq!(table.run("group party party bob")["changes"].each("who"), json!(["ann", "bob"]));
    assert_eq!([table.field("game.size"), table.eval("party.len()")], [2, 2]);
    table.run("group party none");
    assert_eq!(table.field("game.size"), 0);
    table.fails("eval group(\"prty\")", "did you mean `party`?");
}

#[test]
fn a_change_to_a_group_rolls_once_and_sets_off_hooks() {
    let hook = "hooks: { hurt: { when: change, field: life, script: act.rhai, function: hurt } }";
    let mut table =
        TestGame::scripted(hook, "fn main(a, o) {}\nfn hurt(actor) { game.alarm += 1; }");
    assert_close(table.run("odds all.life -= 2d6").chance("bob.life", 3), 6.0 / 36.0);
    table.run("all.life-=2d6 dice=3,4");
    assert_eq!(["ann.life", "bob.life", "game.alarm"].map(|it| table.field(it)), [4, 3, 2]);
    table.run("game.alarm += 5");
    assert_eq!(table.field("game.alarm"), 7);
    table.fails("ann.motto += 1", "nothing can be added");
    table.fails("ann.life -=", "needs a number or dice");
}

#[test]
fn a_character_called_all_wins_over_the_group_of_everyone() {
    let mut table = TestGame::house("characters: { all: {} }");
    assert_eq!(table.run("all climb dice=6,6")["results"], json!({ "success": true }));
}

#[test]
fn thirty_characters_take_a_line_each() {
    let mut table = TestGame::house(
        "stats: { life: { brief: true } }\nconditions: { held: { derived: rival != (), detail: '`by ${rival}`' } }",
    );
    table.run("add thug x28; set thug10.rival ann; give thug2 prone 3");
    let text = table.text("show");
    assert_eq!(text.lines().filter(|line| line.contains("thug")).count(), 28);
    assert_has(&text, &["thug2     10  prone (3 rounds)\n  thug3", "thug10    10  held by Ann"]);
}
