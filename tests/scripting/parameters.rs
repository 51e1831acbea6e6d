//! What a script implies, which follows from where its values go and not from their names.

use serde_json::json;

use crate::harness::{Answer, TestGame, assert_close, assert_has, house_rule, with_script};

fn with_module(script: &str, module: &str) -> TestGame {
    let folder = with_script("modules: { luck: luck.rhai }\nsettings: { stake: 2 }", script);
    folder.write("luck.rhai", module);
    TestGame::open(folder, "house.yaml")
}

#[test]
fn parameters_may_have_any_names() {
    let script =
        "fn main(me, o) { o.target.life }\nfn shove(x, y) { by(x, 2) }\nfn by(a, b) { a.life * b }";
    let mut table = TestGame::scripted("", &script.replace("by", "times"));
    assert_eq!(table.run("ann act vs bob")["results"]["result"], 10);
    assert_eq!(table.run("ann act shove")["results"]["result"], 22);
    table.fails("ann act times", "no option `times`");
}

#[test]
fn a_function_that_is_handed_to_another_is_no_action() {
    for pointer in ["falling", "Fn(\"falling\")", "|a, b| falling(a, b)"] {
        let script =
            format!("fn falling(a, b) {{ b - a }}\nfn main(me, o) {{ [1, 2].order({pointer}) }}");
        let mut table = TestGame::scripted("", &script);
        assert_eq!(table.run("ann act")["results"]["result"], json!([2, 1]));
        table.fails("ann act falling", "no option `falling`");
    }
}

#[test]
fn vs_is_taken_wherever_the_target_is_read() {
    for body in
        ["o[\"target\"]", "let all = o; all.target", "luck::foe(o)", "[1].map(|n| o.target)[0]"]
    {
        let mut table =
            with_module(&format!("fn main(me, o) {{ {body} }}"), "fn foe(line) { line.target }");
        assert_eq!(table.run("ann act vs bob")["results"]["result"], "bob", "{body}");
    }
    let script = "fn main(me, o) { let opts = #{ target: 3 }; opts.target }";
    TestGame::scripted("", script).fails("ann act vs bob", "not done against anyone");
}

#[test]
fn an_ask_in_a_module_is_an_option_of_the_skills_that_reach_it() {
    let module = "fn outer() { inner() }\nfn inner() { ask(\"benny\", false) }\nfn other() { ask(\"bet\", 1) }";
    let mut table = with_module("fn main(me, o) { luck::outer() }", module);
    assert_eq!(table.run("ann act benny")["results"]["result"], true);
    assert_close(table.run("odds ann act benny").chance("result", true), 1.0);
    table.fails("ann act bet=2", "no option `bet`");
    table.fails("ann climb benny", "no option `benny`");
}

#[test]
fn an_ask_is_an_option_whatever_gives_its_default() {
    for (default, option, answer) in [
        ("setting(\"stake\")", "bet=5", json!(5)),
        ("me.life", "bet=5", json!(5)),
        ("me.prone", "bet", json!(true)),
        ("me.motto", "bet=5", json!("5")),
        ("me", "bet=bob", json!("bob")),
    ] {
        let mut table =
            with_module(&format!("fn main(me, o) {{ ask(\"bet\", {default}) }}"), "fn f() {}");
        assert_eq!(table.run(&format!("ann act {option}"))["results"]["result"], answer);
    }
    TestGame::scripted("", "fn main(me, o) { ask(\"bet\", me.life) }")
        .fails("ann act bet=lots", "a whole number");
}

#[test]
fn an_ask_in_a_skill_that_is_performed_can_be_answered_on_the_line() {
    let folder = house_rule("skills: { act: act.rhai, dodge: dodge.rhai }");
    folder.write("act.rhai", "fn main(me, o) { o.target.perform(\"dodge\") }");
    folder.write("dodge.rhai", "fn main(me, o) { ask(\"luck\", false) }");
    let mut table = TestGame::open(folder, "house.yaml");
    assert_eq!(table.run("ann act vs bob luck")["results"]["result"], true);
}

#[test]
fn lint_knows_a_character_and_the_options_by_where_they_came_from() {
    let script =
        "fn main(me, o) { if me.life < 0 { hurt(me, o) } }\nfn hurt(x, y) { x.lyfe + y.wett }";
    let said = with_script("", script).under("house.yaml", "lint").failed();
    assert_has(&said, &["no field `lyfe`", "no option `wett`"]);
    let script =
        "fn main(me, o) { sum(#{ a: 1 }, #{ b: 2 }) }\nfn sum(actor, opts) { actor.a + opts.b }";
    with_script("", script).under("house.yaml", "lint").ok();
}
