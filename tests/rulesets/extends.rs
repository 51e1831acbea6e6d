//! House rules as layers over another ruleset.

use serde_json::json;

use crate::harness::{Answer, Folder, TestGame, assert_has, assert_lacks, house_rule, tower};

#[test]
fn maps_merge_key_by_key() {
    let mut table = TestGame::house(
        "settings: { target: 10 }
skills: { climb: { options: { surface: { choices: { smooth: -5 } }, windy: { modifier: -1 } } } }",
    );
    let roll = table.run("bob climb surface=smooth wet windy dice=6,6")["rolls"][0].take();
    assert_eq!(roll["modifiers"].each("amount"), json!([-5, -2, -1]));
    assert_eq!(roll["against"], 10);
}

#[test]
fn a_list_is_replaced_whole() {
    let folder = house_rule("settings: { steps: [9] }");
    folder.edit("tower.yaml", "target: 8", "target: 8, steps: [1, 2]");
    assert_eq!(TestGame::open(folder, "house.yaml").eval("setting(\"steps\")"), json!([9]));
}

#[test]
fn null_removes_a_key_at_any_depth() {
    let mut table = TestGame::house(
        "skills: { arm_wrestle: null, climb: { options: { wet: null } } }\ncharacters: { bob: ~ }",
    );
    table.fails("ann arm_wrestle", "no skill");
    table.fails("ann climb wet", "no option");
    table.fails("show bob", "bob");
}

#[test]
fn a_skill_can_be_removed_though_a_sample_character_has_ranks_in_it() {
    TestGame::house("skills: { climb: null }").fails("ann climb", "no skill");
}

#[test]
fn a_derived_stat_can_become_a_plain_one() {
    assert_eq!(TestGame::house("stats: { speed: 20 }").field("ann.speed"), 20);
}

#[test]
fn a_script_or_a_module_can_be_replaced_from_another_folder() {
    let folder = tower();
    folder.write(
        "house.yaml",
        "name: House\nextends: more/middle.yaml\nskills: { arm_wrestle: null }",
    );
    folder.write(
        "more/middle.yaml",
        "name: Middle\nextends: ../tower.yaml\nmodules: { core: core.rhai }",
    );
    folder.write("more/core.rhai", "fn attempt(who) { dice(\"d20\") }");
    assert_eq!(
        TestGame::open(folder, "house.yaml").run("bob climb dice=20")["rolls"][0]["total"],
        20
    );
}

#[test]
fn in_a_chain_the_last_layer_wins_and_the_rest_show_through() {
    let folder = house_rule("settings: { target: 10, dice: 3d6 }");
    folder.write("top.yaml", "name: Top\nextends: house.yaml\nsettings: { target: 12 }");
    let roll = TestGame::open(folder, "top.yaml").run("ann climb")["rolls"][0].take();
    assert_eq!((&roll["dice"], &roll["against"]), (&json!("3d6"), &json!(12)));
}

#[test]
fn a_cycle_of_layers_is_an_error() {
    let folder = house_rule("");
    folder.edit("tower.yaml", "name: Tower", "name: Tower\nextends: house.yaml");
    assert_has(
        &folder.under("house.yaml", "show").failed(),
        &["a cycle: house extends tower extends house"],
    );
}

#[test]
fn three_lines_change_a_built_in_ruleset() {
    let folder = Folder::new();
    folder.write("easy.yaml", "name: Easy\nextends: liberi-gothica\nsettings: { target: 3 }\n");
    let played = &folder.json(&["-r", "easy.yaml"], &["lynn climb surface=smooth dice=1,1"])[0];
    assert_eq!(played["results"]["success"], true, "{played}");
}

#[test]
fn an_error_points_into_the_layer_that_caused_it() {
    let place = |folder: Folder| {
        let answer = &folder.json(&["-r", "house.yaml"], &["ann climb"])[0];
        format!("{}:{}", answer["error"]["file"].as_str().unwrap(), answer["error"]["line"])
    };
    assert_eq!(place(house_rule("skills:\n  climb:\n    scirpt: a.rhai")), "house.yaml:5");
    assert_eq!(place(house_rule("settings:\n  dice: 2d")), "house.yaml:4");
    let folder = house_rule("skills:\n  climb:\n    cost: 2");
    folder.edit("tower.yaml", "script: climb.rhai", "script: gone.rhai");
    assert_eq!(place(folder), "tower.yaml:18");
}

#[test]
fn a_skills_help_shows_what_the_house_rules_changed_in_it() {
    let folder = house_rule(
        "settings: { target: 10 }
skills: { climb: { options: { wet: { modifier: -3 }, mod: null, windy: { modifier: -1 } } } }",
    );
    let help = folder.under("house.yaml", "help climb").ok();
    assert_has(&help, &["8 -> 10", "-2 -> -3", "removes", "adds skill climb, option windy"]);
    assert_lacks(&folder.under("house.yaml", "help arm_wrestle").ok(), &["windy"]);
    assert_lacks(&folder.under("tower.yaml", "help climb").ok(), &["House rules"]);
}

#[test]
fn a_change_that_an_action_would_hide_is_an_error() {
    let folder = house_rule("skills: { arm_wrestle: { cost: 2 } }");
    assert_has(&folder.under("house.yaml", "show").failed(), &["house.yaml:3", "hides this one"]);
}

#[test]
fn a_lone_number_cannot_replace_an_option_with_a_modifier() {
    let folder = house_rule("skills: { climb: { options: { wet: -5 } } }");
    assert_has(&folder.under("house.yaml", "show").failed(), &["{ modifier: -5 }"]);
}

#[test]
fn a_skill_can_give_everyone_a_starting_rank() {
    let mut table = TestGame::house("skills: { climb: { rank: 4 } }");
    assert_eq!(table.eval("[ann.climb, bob.climb]"), json!([1, 4]));
}
