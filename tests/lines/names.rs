//! A character, a group, a skill, a field or an option may have the name of any command.

use serde_json::json;

use crate::harness::{Answer, Folder, TestGame, assert_close, house_rule, two_dice_reach};

fn commands() -> impl Iterator<Item = &'static str> {
    houserule::command_names().chain(["exit"])
}

/// Rhai reserves two of them, and scripts must be able to name a skill, a field or an option.
fn free_in_scripts() -> impl Iterator<Item = &'static str> {
    commands().filter(|name| !["new", "eval"].contains(name))
}

fn with_character(name: &str) -> TestGame {
    TestGame::house(&format!("characters: {{ {name}: {{}} }}"))
}

fn with_skill(name: &str, script: &str) -> TestGame {
    let folder =
        Folder::in_memory().house_rule(&format!("skills: {{ {name}: {{ script: a.rhai }} }}"));
    folder.write("a.rhai", script);
    TestGame::open(folder, "house.yaml")
}

#[test]
fn a_line_is_a_characters_when_a_skill_follows_their_name() {
    for name in commands() {
        let mut table = with_character(name);
        for line in ["climb dice=4,4", "climbs wet dice=5,5", "dice=4,4 climb; ann climb dice=6,6"]
        {
            table.run(&format!("{name} {line}"));
        }
        assert_eq!(table.field(&format!("{name}.height")), 30, "{name}");
        table.run(&format!("{name} throw vs bob dice=4"));
        assert_eq!(table.field("bob.life"), 6, "{name}");
    }
}

#[test]
fn a_line_is_a_groups_when_a_skill_follows_its_name() {
    for name in commands() {
        let mut table = TestGame::tower();
        table.run(&format!("add {name} x2"));
        let answer = table.run(&format!("{name} climb dice=4,4,6,6"));
        assert_eq!(answer["results"], json!({ "success": 2 }), "{name}");
    }
}

#[test]
fn a_step_of_a_question_is_a_characters_in_the_same_way() {
    for name in commands() {
        let mut table = with_character(name);
        let odds = table.run(&format!("odds {name} climb mod=(ann.might + 1)"));
        assert_close(odds.chance("success", true), two_dice_reach(6));
        table.run(&format!("odds {name} climb mod=(n) for n=0..1"));
        assert_close(table.run("odds eval roll(\"d4\")").chance("result", 1), 0.25);
    }
}

#[test]
fn every_other_line_is_the_command() {
    let lines = [
        "roll d6",
        "add cy",
        "group pair ann bob",
        "set ann.life 3",
        "unset ann.life",
        "undo",
        "redo",
        "give ann prone 2",
        "take ann prone",
        "next round",
        "show ann",
        "save party.yaml",
        "remove cy",
        "load party.yaml",
        "turn",
        "round end",
        "log",
        "games",
        "replay",
        "ruleset",
        "eval 1",
        "odds d6",
        "test",
        "edit",
        "lint",
        "compare fate d6",
        "new mine",
        "book rules.html",
        "help undo",
        "quit",
        "exit",
    ];
    let mut table = TestGame::house("tests: { one: [{ do: eval 1, results: { result: 1 } }] }");
    for name in commands() {
        assert!(lines.iter().any(|line| line.split(' ').next() == Some(name)), "{name}");
        table.run(&format!("add {name}"));
    }
    for line in lines {
        table.run(line);
    }
    for name in commands().filter(|name| *name != "remove").chain(["remove"]) {
        table.run(&format!("remove {name}"));
    }
    assert_eq!(table.eval("characters()"), json!(["ann", "bob", "cy"]));
}

#[test]
fn quotes_round_a_skills_name_reach_the_command() {
    let mut table = TestGame::house("characters: { remove: {}, help: {}, climb: {} }");
    assert_eq!(table.text("help \"climb\""), TestGame::house("").text("help climb"));
    assert_eq!(table.run("remove climb dice=6,6")["results"]["success"], true);
    table.run("remove \"climb\"");
    assert_eq!(table.eval("characters()"), json!(["ann", "bob", "help", "remove"]));
}

#[test]
fn a_skill_of_that_name_is_played_in_full_and_in_short_where_the_command_does_not_fit() {
    for name in free_in_scripts() {
        let mut table = with_skill(name, "fn main(actor, opts) { opts.target }");
        assert_eq!(table.run(&format!("ann {name} vs bob"))["results"]["result"], "bob");
        table.run("turn ann");
        // These take any words at all.
        if !["odds", "test"].contains(&name) {
            assert_eq!(table.run(&format!("{name} vs bob"))["results"]["result"], "bob", "{name}");
        }
        table.run("undo");
    }
}

#[test]
fn a_skills_own_words_after_save_are_no_file() {
    let mut table = with_skill("save", "fn main(actor, opts) { ask(\"dc\", 10) }");
    table.run("turn ann");
    assert_eq!(table.run("save dc=15")["results"]["result"], 15);
    table.fails("save cd=15", "save FILE");
    let mut table = with_skill("save", "fn dodge(actor, opts) { 1 } fn endure(actor, opts) { 2 }");
    table.run("turn ann");
    assert_eq!(table.run("save endure")["results"]["result"], 2);
    assert!(table.text("save \"endure\"").contains("saved"));
}

#[test]
fn in_a_question_that_short_line_follows_the_turn() {
    let mut table = with_skill("save", "fn main(actor, opts) { actor.height += 1; }");
    table.run("turn ann");
    assert_close(table.run("odds turn; save").chance("bob.height", 1), 1.0);
}

#[test]
fn a_slip_in_a_command_is_reported_as_that_beside_a_skill_of_its_name() {
    let mut table = with_skill("turn", "fn main(a, o) {}");
    table.run("turn ann");
    table.fails("turn bbo", "did you mean `bob`?");
}

#[test]
fn a_field_and_an_option_may_have_that_name() {
    for name in free_in_scripts() {
        let yaml = format!("stats: {{ {name}: 1 }}\noptions: {{ {name}: {{ modifier: 3 }} }}");
        let mut table = TestGame::house(&yaml);
        table.run(&format!("bob.{name} += 1"));
        assert_eq!(table.field(&format!("bob.{name}")), 2);
        assert_eq!(table.run(&format!("bob climb {name} dice=3,4"))["rolls"][0]["total"], 10);
    }
}

#[test]
fn completion_offers_their_skills_and_then_their_options() {
    for name in commands() {
        let completions = with_character(name).game.completions();
        for before in ["", "odds ", "ann climb; "] {
            assert_eq!(completions.complete(&format!("{before}{name} cl")).1, ["climb"], "{name}");
            assert_eq!(
                completions.complete(&format!("{before}{name} climb w")).1,
                ["wet"],
                "{name}"
            );
        }
        assert_eq!(completions.path_begun(&format!("{name} cl")), None, "{name}");
    }
    let completions = with_character("save").game.completions();
    assert_eq!(completions.path_begun("save ./p"), Some((5, "./p".to_owned())));
}

#[test]
fn their_lines_are_saved_and_replayed() {
    for name in commands() {
        let folder = Folder::in_memory().house_rule(&format!("characters: {{ {name}: {{}} }}"));
        let (mut table, _) = TestGame::saved(folder, Some("house.yaml"));
        for line in [&format!("{name} climb mod=-20"), "ann climb", "roll 4d100"] {
            table.run(line);
        }
        let (mut table, _) = TestGame::saved(table.close(), None);
        assert_eq!(table.run("replay")["difference"], json!(null), "{name}");
        table.folder.write("easy.yaml", "extends: house.yaml\nsettings: { target: -30 }");
        let replay = table.run(&table.with_file("replay", "easy.yaml"));
        assert_eq!(replay["difference"]["line"], format!("{name} climb mod=-20"));
    }
}

#[test]
fn a_programs_arguments_follow_the_same_rule() {
    let folder = house_rule("characters: { eval: {}, Sir Bob: {} }");
    folder.run(&["-r", "house.yaml", "eval", "arm_wrestle", "vs", "Sir Bob"]).ok();
    folder.run(&["-r", "house.yaml", "save", "dc=15"]).failed();
}

#[test]
fn the_words_that_divide_a_line_are_no_names() {
    let mut table = TestGame::tower();
    for name in ["vs", "given", "then", "until", "for", "game", "none"] {
        table.fails(&format!("add {name}"), "a meaning of its own");
    }
    table.run("add max; max climb");
}
