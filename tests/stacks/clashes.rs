//! Where two strangers' YAML disagrees.

use houserule::Style;
use serde_json::json;

use super::*;
use crate::harness::{Answer, assert_has, assert_lacks};

const SCRIPTS: [(&str, &str); 4] = [
    ("one.rhai", "fn main(actor, opts) { say(\"one\"); 1 }"),
    ("two.rhai", "fn main(actor, opts) { say(\"two\"); 2 }"),
    ("wrap.rhai", "fn main(actor, opts) { say(\"wrap\"); base::main(actor, opts) }"),
    ("rows.csv", "1,x\n2,y\n"),
];

/// What `a` says, what `b` says, and words from their clash.
const CLASHES: [(&str, &str, &str); 15] = [
    ("settings: { target: 9 }", "settings: { target: 10 }", "as `9`, and the other as `10`"),
    ("settings: { target: 8 }", "settings: { target: 10 }", "`settings.target`"),
    (
        "skills: { arm_wrestle: null }",
        "skills: { arm_wrestle: { rank: 2 } }",
        "removes `skills.arm_wrestle`",
    ),
    ("skills: { climb: one.rhai }", "skills: { climb: { cost: 2 } }", "replaces `skills.climb`"),
    (
        "skills: { climb: { options: null } }",
        "skills: { climb: { options: { wet: { modifier: -4 } } } }",
        "removes",
    ),
    (
        "stats: { luck: 1 }",
        "stats: { luck: { default: 1, brief: true } }",
        "each adds a different `luck`",
    ),
    ("stats: { bad-luck: 1 }", "stats: { Bad_Luck: 2 }", "each adds"),
    ("stats: { luck: 1 }", "conditions: { luck: {} }", "each adds"),
    (
        "hooks: { bonus: { when: action, script: one.rhai } }",
        "hooks: { Bonus: { when: action, script: two.rhai } }",
        "each adds",
    ),
    (
        "hooks: { bonus: { when: action, skill: arm_wrestle, script: one.rhai } }",
        "hooks: { bonus: { when: action, script: one.rhai } }",
        "each adds",
    ),
    (
        "skills: { climb: { options: { windy: { modifier: -1 } } } }",
        "skills: { climb: { options: { windy: { default: 2 } } } }",
        "each adds",
    ),
    ("characters: { cy: { might: 1 } }", "characters: { cy: { height: 5 } }", "each adds"),
    (
        "skills: { climb: { script: one.rhai } }",
        "skills: { climb: { script: two.rhai } }",
        "a different script",
    ),
    (
        "skills: { climb: { script: one.rhai } }",
        "skills: { climb: { patch: wrap.rhai } }",
        "replaces the script",
    ),
    ("tables: { road: { rows: rows.csv } }", "tables: { road: { rows: [x, z] } }", "each adds"),
];

fn pair(a: &str, b: &str, top: &str) -> Folder {
    table(
        &[&SCRIPTS[..], &[("a", a), ("b", b), ("top", &format!("extends: [a, b]\n{top}"))]]
            .concat(),
    )
}

/// All that these tests can tell two sets of rules apart by.
fn behaviour(folder: Folder, names: &str) -> Json {
    let mut game = stack(folder, names);
    let lines = [
        "show",
        "show ann",
        "ann climb wet dice=5,4",
        "ann climb windy dice=5,4",
        "roll road dice=2",
    ];
    let answers = lines.map(|line| game.answer(line));
    json!([answers, game.eval("setting(\"target\")")])
}

#[test]
fn a_clash_shows_both_places_in_either_order() {
    for (a, b, words) in CLASHES {
        for (names, files) in [
            ("a b", ["a.yaml", "b.yaml"]),
            ("b a", ["b.yaml", "a.yaml"]),
            ("top", ["a.yaml", "b.yaml"]),
        ] {
            let answer = refusal(&pair(a, b, ""), names);
            let error = answer.error_with(if names == "b a" { "clash" } else { words });
            assert_eq!((&error["file"], &error["line"]), (&json!(files[0]), &json!(2)), "{a}");
            assert_eq!(error["other"], json!({ "file": files[1], "line": 2 }), "{a}");
            assert!(answer["problems"].is_null(), "{answer}");
        }
    }
}

#[test]
fn the_preferred_house_rule_plays_as_it_would_alone() {
    for (a, b, _) in CLASHES {
        for winner in ["a", "b"] {
            let folder = || pair(a, b, &format!("prefer: {winner}"));
            let alone = behaviour(folder(), winner);
            assert_eq!(behaviour(folder(), "top"), alone, "{winner} of {a} and {b}");
            assert_eq!(behaviour(folder(), "b a top"), alone, "{winner} of {b} and {a}");
        }
    }
}

#[test]
fn the_loser_keeps_whatever_does_not_clash() {
    let folder =
        pair("settings: { target: 9, dice: 3d6 }", "settings: { target: 10 }", "prefer: b");
    assert_eq!(
        stack(folder, "top").eval("[setting(\"target\"), setting(\"dice\")]"),
        json!([10, "3d6"])
    );
}

#[test]
fn a_ruleset_that_extends_both_settles_a_key_by_giving_it() {
    let hooks = CLASHES[9];
    for ((a, b, _), top) in [
        (CLASHES[0], "settings: { target: 9 }"),
        (CLASHES[0], "settings: { target: 11 }"),
        (CLASHES[2], "skills: { arm_wrestle: null }"),
        (CLASHES[3], "skills: { climb: { cost: 2 } }"),
        (CLASHES[5], "stats: { luck: 7 }"),
        (hooks, "hooks: { bonus: { when: action, script: two.rhai } }"),
        (CLASHES[12], "skills: { climb: { script: one.rhai } }"),
        (CLASHES[13], "skills: { climb: { script: two.rhai } }"),
    ] {
        assert_eq!(behaviour(pair(a, b, top), "top"), behaviour(pair(top, "", ""), "a"), "{top}");
    }
    let none = behaviour(table(&[]), "tower");
    assert_eq!(behaviour(pair(hooks.0, hooks.1, "hooks: { bonus: null }"), "top"), none);
    let (a, b, _) = CLASHES[13];
    assert_eq!(said(&mut stack(pair(a, b, b), "top")), json!(["wrap", "one"]));
    assert_eq!(
        said(&mut stack(pair(a, b, "skills: { climb: { patch: null } }"), "top")),
        json!(["one"])
    );
}

#[test]
fn saying_something_else_settles_nothing() {
    let (a, b, _) = CLASHES[0];
    refusal(&pair(a, b, "settings: { dice: 3d6 }"), "top").error_with("`prefer: b` to top.yaml");
    let just_words = pair(CLASHES[5].0, CLASHES[5].1, "stats: { luck: { help: Fortune. } }");
    refusal(&just_words, "top").error_with("each adds");
    let folder = pair(a, b, "");
    folder.write("half.yaml", "extends: a\nsettings: { target: 11 }");
    refusal(&folder, "half b").error_with("`half` and `b` clash");
    folder.write("half.yaml", "extends: a\nsettings: { target: 10 }");
    assert_eq!(stack(folder, "b half").eval("setting(\"target\")"), 10);
    refusal(&pair(a, b, "prefer: tower"), "top").error_with("no house rule `tower` to prefer");
}

#[test]
fn dropping_the_patches_clashes_with_a_strangers_patch() {
    let folder = table(&[
        SCRIPTS[0],
        SCRIPTS[2],
        ("under", "skills: { climb: { patch: one.rhai } }"),
        ("a", "extends: under\nskills: { climb: { patch: wrap.rhai } }"),
        ("b", "extends: under\nskills: { climb: { patch: null } }"),
    ]);
    refusal(&folder, "a b").error_with("drops the patches");
}

#[test]
fn those_who_agree_do_not_clash() {
    for (a, b) in [
        ("settings: { target: 9 }", "settings: { target: +9 }"),
        ("skills: { arm_wrestle: null }", "skills: { arm_wrestle: null }"),
        ("skills: { arm_wrestle: null }", "skills: { arm_wrestle: { help: Push. } }"),
        ("stats: { bad-luck: 1 }", "stats: { bad_luck: 1 }"),
        (
            "stats: { luck: { default: 1, help: Good. } }",
            "stats: { luck: { default: 1, help: Bad. } }",
        ),
        ("skills: { climb: { patch: wrap.rhai } }", "skills: { climb: { patch: wrap.rhai } }"),
        (CLASHES[8].0, CLASHES[8].0),
    ] {
        let alone = behaviour(pair(a, b, ""), "a");
        assert_eq!(behaviour(pair(a, b, ""), "a b"), alone, "{b}");
        assert_eq!(behaviour(pair(a, b, ""), "b a")[1], alone[1], "{b}");
    }
}

#[test]
fn a_stat_may_be_called_help_and_still_clash() {
    let (a, b) = (
        "characters: { ann: { help: 1 } }\nstats: { help: 0 }",
        "characters: { ann: { help: 2 } }\nstats: { help: 0 }",
    );
    refusal(&pair(a, b, ""), "a b").error_with("characters.ann.help");
}

#[test]
fn the_same_path_in_two_packs_is_two_files() {
    let yaml = "extends: liberi-gothica\nskills: { run: { script: run.rhai } }";
    let folder = table(&[
        ("x/a.yaml", yaml),
        ("x/run.rhai", SCRIPTS[0].1),
        ("y/b.yaml", yaml),
        ("y/run.rhai", SCRIPTS[1].1),
    ]);
    refusal(&folder, "x/a y/b").error_with("a different script");
}

#[test]
fn words_that_only_describe_are_put_together() {
    let words = |who: &str| {
        format!(
            "name: By {who}\ndescription: Made by {who}.\ncredit: Copyright {who}.\nhow_to_roll: Roll like {who}.
examples: [roll d6 # {who}\n]\nranks: 0..{}\nskills: {{ climb: {{ help: Climb like {who}. }} }}",
            who.len()
        )
    };
    let folder = pair(&words("Alice"), &words("Bob"), "");
    folder.edit(
        "tower.yaml",
        "name: Tower",
        "name: Tower\ncredit: Copyright Tess.\ndescription: A tower.",
    );
    let mut game = stack(folder, "a b");
    let help = game.text("help");
    assert_has(
        &help,
        &[
            "Made by Alice. Made by Bob.",
            "Copyright Tess. Copyright Alice. Copyright Bob.",
            "Climb like Alice. Climb like Bob.",
        ],
    );
    assert_lacks(&help, &["A tower."]);
    game.run("book book.html");
    assert_has(&game.folder.read("book.html"), &["<p>Roll like Alice.</p><p>Roll like Bob.</p>"]);
}

#[test]
fn the_advice_works_for_house_rules_in_different_packs() {
    let rule = |target: u8| format!("extends: liberi-gothica\nsettings: {{ target: {target} }}");
    let folder = table(&[("alice/house.yaml", &rule(9)), ("bob/house.yaml", &rule(10))]);
    let problems = try_game(&folder, "alice/house bob/house", Saving::Off).err().unwrap();
    assert_has(
        &problems.text(Style::Plain),
        &["alice/house.yaml:2", "bob/house.yaml:2", "target: 9", "target: 10"],
    );
    let lines: Vec<&str> =
        problems.first().help().unwrap().split('`').skip(1).step_by(2).take(2).collect();
    folder.write("mine/peace.yaml", lines.join("\n"));
    assert_eq!(stack(folder, "alice/house bob/house mine/peace").eval("setting(\"target\")"), 10);
}

#[test]
fn a_save_that_brings_a_clash_keeps_the_old_rules() {
    let mut game = stack(pair("settings: { target: 9 }", "stats: { luck: 1 }", ""), "a b");
    game.folder.write("b.yaml", "extends: tower\nsettings: { target: 10 }");
    let notice = game.game.reload().unwrap();
    assert!(notice.is_broken_save());
    assert_has(&notice.text(Style::Plain), &["clash", "a.yaml:2", "b.yaml:2"]);
    assert_eq!(game.eval("ann.luck + setting(\"target\")"), 10);
    game.rewrite("a.yaml", "extends: tower");
    assert_eq!(game.eval("setting(\"target\")"), 10);
}

#[test]
fn a_script_in_the_yaml_clashes_as_a_file_does() {
    let (inline, patch) = ("skills: { climb: { do: say(\"inline\") } }", CLASHES[13].1);
    let of_action = "skills: { climb: { actions: { main: { do: say(\"inline\") } } } }";
    for (a, b, words) in [
        (inline, patch, "replaces the script"),
        (inline, CLASHES[12].0, "a different script"),
        (of_action, patch, "replaces that action"),
    ] {
        refusal(&pair(a, b, ""), "a b").error_with(words);
        refusal(&pair(a, b, ""), "b a").error_with(words);
        assert_eq!(said(&mut stack(pair(a, b, "prefer: a"), "top")), json!(["inline"]), "{a}");
    }
}
