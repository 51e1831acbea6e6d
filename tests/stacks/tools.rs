//! The other commands, under a stack.

use serde_json::json;

use super::*;
use crate::harness::{Answer, assert_close, assert_has, two_dice_reach};

const HARD: &str = "name: Hard\nchanges: [A check needs $target.]\nsettings: { target: 10 }
tests: { nine fails: [{ do: \"bob climb dice=4,5\", results: { success: false } }] }";
const STRONG: &str = "name: Strong\nchanges: [Everyone is mighty.]\nstats: { might: 1 }
tests: { bob is mighty: [{ do: eval bob.might, results: { result: 1 } }] }";

fn both() -> Folder {
    table(&[("hard", HARD), ("strong", STRONG), ("top", "extends: [hard, strong]")])
}

#[test]
fn compare_shows_one_house_rule_given_the_rest() {
    for (names, switch, needed) in [
        ("strong", "+hard", [7, 9]),
        ("hard strong", "-hard", [9, 7]),
        ("top", "-strong", [9, 10]),
        ("hard", "-hard +strong", [10, 7]),
    ] {
        let mut game = stack(both(), names);
        let answer = game.run(&format!("compare {switch} bob climb"));
        assert_close(answer["base"].chance("success", true), two_dice_reach(needed[0]));
        assert_close(answer["other"].chance("success", true), two_dice_reach(needed[1]));
        assert!(!game.run(&format!("compare {switch}"))["changes"].as_array().unwrap().is_empty());
        game.fails("undo", "nothing to undo");
    }
    assert_has(&stack(both(), "top").text("compare -strong bob climb"), &["without strong"]);
}

#[test]
fn compare_previous_has_the_whole_stack_before_a_save() {
    let mut game = stack(both(), "hard strong");
    game.rewrite("hard.yaml", "extends: tower\nsettings: { target: 12 }");
    let answer = game.run("compare previous bob climb");
    assert_close(answer["base"].chance("success", true), two_dice_reach(11));
    assert_close(answer["other"].chance("success", true), two_dice_reach(9));
}

#[test]
fn replay_tries_the_game_with_one_more_or_one_less() {
    let mut game = stack(both(), "strong");
    game.run("bob climb dice=6,6");
    game.run("bob climb dice=3,4");
    for line in ["replay +hard", "replay -strong"] {
        assert_eq!(game.run(line)["difference"]["line"], "bob climb dice=3,4", "{line}");
    }
}

#[test]
fn replay_switches_the_rules_that_each_command_had() {
    let mut game = stack(both(), "tower");
    game.folder.write("noop.yaml", "extends: tower");
    for line in ["bob climb dice=4,4", "ruleset +hard", "bob climb dice=4,5", "ruleset -hard"] {
        game.run(line);
    }
    for last in ["ruleset +hard", "ruleset -hard"] {
        game.run(last);
        for (switch, first) in [("+noop", json!(null)), ("+hard", json!(1)), ("-hard", json!(3))] {
            let replayed = game.run(&format!("replay {switch}"));
            assert_eq!(replayed["difference"]["number"], first, "{switch} after {last}");
        }
    }
    game.fails("replay -tower", "the game itself");
    game.run("ruleset liberi-gothica");
    assert_eq!(game.run("replay +gritty")["difference"], json!(null));
}

#[test]
fn each_house_rules_tests_run_under_the_whole_stack() {
    for names in ["hard strong", "top"] {
        let folder = both();
        folder.edit("tower.yaml", "name: Tower", "name: Tower\ntests: { eight: [{ do: \"bob climb dice=4,4\", results: { success: true } }] }");
        let mut game = stack(folder, names);
        let tests = game.answer("test")["tests"].take();
        assert_eq!(tests.each("name"), json!(["hard: nine fails", "strong: bob is mighty"]));
        assert_eq!(tests.each("ok"), json!([false, true]));
        assert_eq!(game.run("test --base")["failed"], 1);
        game.run("lint");
    }
}

#[test]
fn help_and_the_book_put_each_rules_changes_under_its_name() {
    let mut game = stack(both(), "hard strong");
    assert_has(
        &game.text("help"),
        &[
            "Tower + hard + strong",
            "  Hard\n      A check needs 10.\n    Strong\n      Everyone is mighty.",
        ],
    );
    assert_has(&game.text("help climb"), &["Hard\n      setting target: 8 -> 10\n"]);
    game.run("book book.html");
    let parts = [
        "<h3>Hard</h3><ul><li>A check needs 10.</li></ul>",
        "<h3>Strong</h3><ul><li>Everyone is mighty.</li></ul>",
    ];
    assert_has(&game.folder.read("book.html"), &parts);
}

#[test]
fn edit_copies_into_a_house_rule_of_its_own_and_leaves_the_others_switchable() {
    let mut game = stack(three_packs(Folder::in_memory()), "alice bob gritty");
    let others = game.folder.read("bob/rulesets/momentum.yaml");
    assert_eq!(game.run("edit gain_luck")["file"], "alice/scripts/hook.rhai");
    assert_eq!(game.run("edit momentum")["file"], "bob/rulesets/momentum.yaml");
    for (skill, result) in [("run", 1), ("jump", 2)] {
        let file = format!("my-liberi-gothica/scripts/{skill}.rhai");
        assert_eq!(game.run(&format!("edit {skill}"))["file"], file);
        game.rewrite(&file, &format!("fn main(actor, opts) {{ {result} }}"));
        assert_eq!(game.run(&format!("lynn {skill}"))["results"]["result"], result);
    }
    assert_eq!(game.folder.read("bob/rulesets/momentum.yaml"), others);
    game.run("ruleset -gritty -luck");
    assert_eq!(on(&mut game), ["momentum", "my-liberi-gothica"]);
}

#[test]
fn edit_takes_over_a_built_in_house_rules_script_with_no_clash() {
    let folder = table(&[("mine", "extends: liberi-gothica\n")]);
    let mut game = stack(folder, "mine heroic");
    let file = game.run("edit swing")["file"].take();
    assert_has(&game.folder.read("mine.yaml"), &["do: |\n"]);
    let edited =
        game.folder.read("mine.yaml").replace("core::must_be_on_foot(actor);", "return 3;");
    game.rewrite(file.as_str().unwrap(), &edited);
    assert_eq!(game.run("lynn swing")["results"]["result"], 3);
}

#[test]
fn edit_leaves_a_house_rule_that_was_switched_on_switchable() {
    let mut game = TestGame::built_in("liberi-gothica");
    game.run("ruleset +gritty");
    game.run("edit run");
    game.run("lint");
    game.run("ruleset -gritty");
    assert_eq!(game.eval("setting(\"target\")"), 12);
}

#[test]
fn every_built_in_hook_can_be_edited_whether_it_is_a_file_or_not() {
    for name in ["liberi-gothica-fumbles", "liberi-gothica-gritty"] {
        let mut game = TestGame::built_in(name);
        let before = game.run("odds lynn climb");
        for rule in game.game.completions().complete("edit ").1 {
            game.run(&format!("edit {rule}"));
            assert!(game.game.reload().is_none_or(|it| !it.is_broken_save()), "{rule}");
        }
        assert_eq!(game.run("odds lynn climb")["fields"], before["fields"]);
    }
}
