//! Scripts that are written in the ruleset, under `do`.

use serde_json::json;

use crate::harness::{Answer, TestGame, assert_has, house_rule};

/// What lint says of a house rule, whose own lines start at line 3.
fn lint(yaml: &str) -> String {
    house_rule(yaml).under("house.yaml", "lint").failed()
}

#[test]
fn a_skill_or_an_action_takes_do() {
    let mut table = TestGame::house(
        r#"skills:
  rest: { do: actor.life += opts.hours, options: { hours: 2 } }
  chat:
    actions:
      draw: { do: 'say(`${actor} greets ${opts.target}.`)' }
      throw: { do: 'if ask("loud", false) { 2 } else { 1 }' }
  climb:
    actions:
      drop: { do: actor.height = -1 }"#,
    );
    table.run("bob rest hours=3; bob climb drop");
    assert_eq!([table.field("bob.life"), table.field("bob.height")], [13, -1]);
    assert_eq!(table.run("ann chat draw vs bob")["said"], json!(["Ann greets Bob."]));
    assert_eq!(table.run("odds ann chat throw loud").chance("result", 2), 1.0);
    table.fails("ann chat", "needs an action");
    assert_eq!(table.run("ann climb dice=6,6")["results"]["success"], true);
}

#[test]
fn it_may_have_functions_of_its_own_or_be_a_whole_script() {
    let mut table = TestGame::house(
        "skills:
  one:
    do: |
      fn twice(n) { n * 2 }
      let sum = [1, 2].map(|n| twice(n) + actor.might);
      #{ sum: sum }
  two:
    do: |
      const BASE = 7;
      fn main(actor, opts) { BASE }
      fn other(actor, opts) { -BASE }",
    );
    assert_eq!(table.run("ann one")["results"]["sum"], json!([3, 5]));
    assert_eq!(table.run("odds ann one").chance("sum", json!([3, 5])), 1.0);
    assert_eq!(table.run("ann two other")["results"]["result"], -7);
}

#[test]
fn it_replaces_a_file_and_can_be_patched() {
    let folder = house_rule("skills: { climb: { do: actor.might + 1 } }");
    folder.write("more.rhai", "fn main(actor, opts) { base::main(actor, opts) * opts.nope }");
    folder.write("top.yaml", "extends: house.yaml\nskills: { climb: { patch: more.rhai } }");
    let mut table = TestGame::open(folder, "top.yaml");
    assert_has(table.fails("ann climb", "nope")["file"].as_str().unwrap(), &["more.rhai"]);
    table.rewrite("more.rhai", "fn main(actor, opts) { base::main(actor, opts) * 10 }");
    assert_eq!(table.run("ann climb")["results"]["result"], 20);
}

#[test]
fn it_reloads_and_a_broken_save_keeps_the_old_rule() {
    let rules =
        |body| format!("extends: tower.yaml\nhooks: {{ up: {{ when: roll, do: {body} }} }}");
    let mut table = TestGame::house("");
    table.rewrite("house.yaml", &rules("value.plus(5)"));
    table.folder.write("house.yaml", rules("value.plus(6"));
    assert!(table.game.reload().unwrap().is_broken_save());
    assert_eq!(table.run("bob climb dice=1,1")["rolls"][0]["total"], 7);
}

#[test]
fn a_mistake_is_shown_at_its_place_however_the_text_is_written() {
    for written in [
        r#"say("é"); actor.lif -= 1"#,
        r#""say(\"é\\n\u00e9\");\nactor.lif -= 1""#,
        r#"'say("it''s"); actor.lif -= 1'"#,
        "say(1);\n      actor.lif -= 1",
        "|  # actor\n      // actor.lif\n      say(1);\n\n      actor.lif -= 1",
        ">-\n      say(1);\n      actor.lif -= 1",
        "&same |\r\n      say(1);\r\n      actor.lif -= 1",
    ] {
        for (to, words) in
            [("actor.lif -=", "did you mean `life`?"), ("actor.\u{2212} -=", "typeset dash")]
        {
            let yaml = format!("skills:\n  rest:\n    do: {written}").replace("actor.lif -=", to);
            let (line, text) = (3..).zip(yaml.lines()).last().unwrap();
            let column = text.find(to).unwrap() + "actor.".len() + 1;
            assert_has(&lint(&yaml), &[words, &format!("house.yaml:{line}:{column}]")]);
        }
    }
}

#[test]
fn a_failure_in_play_points_into_the_ruleset() {
    let mut table = TestGame::house(
        "hooks:\n  odd:\n    when: roll\n    do: |\n      let n = 0;\n      value.plus(1 / n)",
    );
    for line in ["ann climb", "odds ann climb"] {
        let error = table.fails(line, "divides by zero");
        assert_eq!((&error["file"], &error["line"]), (&json!("house.yaml"), &json!(8)));
    }
}

#[test]
fn a_comment_cannot_swallow_lines_that_yaml_joins() {
    for written in [
        "say(1); // first\n      say(2);",
        ">\n      // first\n      say(2);",
        "'1 // a\n      + 2'",
    ] {
        assert_has(
            &lint(&format!("skills:\n  rest:\n    do: {written}")),
            &["would hide the next"],
        );
    }
    assert_has(&lint("stats:\n  pace:\n    derived: 1 // a\n      + 2"), &["would hide the next"]);
    let mut table = TestGame::house("skills:\n  rest:\n    do: let n = 1;\n      n + 1 // last");
    assert_eq!(table.run("ann rest")["results"]["result"], 2);
}

#[test]
fn it_has_the_limits_and_the_checks_of_a_file() {
    let mut table = TestGame::house("hooks: { stuck: { when: roll, do: 'loop {}' } }");
    table.fails("ann climb", "ran for too long");
    for (keys, words) in [
        ("do: 'actor.life - 3; 0'", "thrown away"),
        ("do: 'import \"x\";'", "cannot use `import`"),
        ("do: '} fn other(a, b) {'", "does not belong here"),
        ("do: rest.rhai", "write `script:`"),
        ("do: '1', script: climb.rhai", "both `script` and `do`"),
        ("do: 'fn main(a, o) { 1 } say(2);'", "lines outside it"),
    ] {
        assert_has(&lint(&format!("skills: {{ rest: {{ {keys} }} }}")), &[words, "house.yaml:3:"]);
    }
}
