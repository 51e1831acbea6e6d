//! A script's own function comes before a built-in one of the same name and number of parameters.

use serde_json::json;

use super::{fails, gives, is};
use crate::harness::{Folder, TestGame, assert_has, assert_lacks, with_script};

const MODULE: &str = "modules: { kit: kit.rhai }";

fn folder(yaml: &str, script: &str, other: &str) -> Folder {
    let folder = with_script(yaml, script);
    folder.write("kit.rhai", other);
    folder
}

fn table(yaml: &str, script: &str, other: &str) -> TestGame {
    TestGame::open(folder(yaml, script, other), "house.yaml")
}

/// Each row of `help scripts`, as its name, whether it follows a dot, and its number of arguments.
fn documented() -> Vec<(String, bool, usize)> {
    let manual = include_str!("../../docs/scripts.md").split("## Built-in functions").nth(1);
    let rows = manual.unwrap().split("\n## ").next().unwrap().lines();
    let calls = rows.filter_map(|row| row.strip_prefix("| `")?.split_once(")`")?.0.split_once('('));
    let each = calls.map(|(head, arguments)| {
        let outside_lists: String = arguments.split(['[', ']']).step_by(2).collect();
        let count = usize::from(!arguments.is_empty()) + outside_lists.matches(", ").count();
        (head.rsplit('.').next().unwrap().to_owned(), head.contains('.'), count)
    });
    each.collect()
}

#[test]
fn every_built_in_function_gives_way() {
    let (all, mut typed_at) = (documented(), super::table());
    assert!(all.len() > 50);
    for (name, is_method, count) in all {
        let parameters = ["a", "b", "c"][..count].join(", ");
        let (dot, arguments) =
            (if is_method { "who." } else { "" }, vec!["\"?\""; count].join(", "));
        let first = if is_method { "this" } else { "1" };
        let function = format!("private fn {name}({parameters}) {{ {first} + 76 }}");
        let call = format!("let who = 1; {dot}{name}({arguments})");
        gives(&mut typed_at, &super::typed(&format!("{function} § {call}")), &json!(77));
        let script = format!("{function} fn main(actor, opts) {{ {call} }}");
        gives(&mut TestGame::scripted("", &script), "ann act", &json!(77));
    }
}

#[test]
fn another_number_of_parameters_leaves_the_built_in_function_in_reach() {
    is("fn roll(dice, times) { roll(dice) * times } § roll(\"3d1\", 2)", 6);
    is("fn roll(notation) { dice(notation).roll() + 1 } § roll(\"3d1\")", 4);
}

#[test]
fn a_function_with_no_use_for_this_leaves_a_call_after_a_dot_to_the_built_in_one() {
    is("fn roll() { dice(\"2d1\").plus(10, \"x\").roll() } § roll()", 12);
    is("fn count(n) { n * 100 } § [pool(\"3d1\").count(1), count(1)]", json!([3, 100]));
    is("fn len() { 50 } § [[7].len(), len()]", json!([1, 50]));
    is("fn bonus() { 2 } § 7.bonus()", 2);
    let script = "fn give(who, n) { who.life += n; }
        fn main(actor, opts) { actor.give(\"prone\", 2); give(actor, -1); [actor.prone, actor.life] }";
    gives(&mut TestGame::scripted("", script), "ann act", &json!([true, 10]));
}

#[test]
fn a_function_that_needs_this_leaves_a_plain_call_to_the_built_in_one() {
    is("fn round() { this / 5 * 5 } § [17.round(), round()]", json!([15, 0]));
}

#[test]
fn an_operator_is_never_a_scripts_own() {
    is(
        "fn contains(list, x) { x in list || x == 0 } § [0 in [1], contains([1], 0)]",
        json!([false, true]),
    );
}

#[test]
fn a_function_that_is_handed_on_by_name_is_the_scripts_own() {
    is("fn roll(x) { 9 } § [\"d1\"].map(roll)", json!([9]));
    is("fn max(a, b) { a + b } § [1, 2].reduce(max, 10)", 13);
    is("fn is_odd(n) { n == 2 } § [[1, 2, 3]].map(|all| all.filter(is_odd))", json!([[2]]));
    is("fn abs(n) { 7 } fn of(abs) { abs } § [of(1), [1].map(abs)[0]]", json!([1, 7]));
    let script = "fn main(actor, opts) { [\"d1\"].map(roll) } fn roll(x) { 9 }";
    gives(&mut TestGame::scripted("", script), "ann act", &json!([9]));
    fails("fn abs(x) { x / 0 } § [1].map(abs)", "zero");
    fails("fn abs(x) { x } § { let all = [2, 1]; all.sort(abs); all }", "`abs`");
    is("fn abs(x) { x + 100 } § [[-1].map(Fn(\"abs\"))[0], [-1].map(\"abs\")[0]]", json!([99, 99]));
}

#[test]
fn a_closure_never_takes_a_function_for_a_variable() {
    let words = "would be the function, and not the variable";
    fails("fn hits() { 3 } § let hits = 1; [1].map(|x| x + hits)", words);
    fails("fn hits() { 3 } fn of(hits) { [[1]].map(|x| x.map(|y| hits)) } § of(1)", words);
    is("fn hits() { 3 } § let hits = hits(); hits + [1].map(|x| hits())[0]", 6);
}

#[test]
fn an_error_in_a_function_that_was_handed_on_is_in_its_own_file() {
    let script = "fn main(actor, opts) { kit::apply(half) }\nfn half(x) { x / 0 }";
    let error = table(MODULE, script, "fn apply(f) { f.call(1) }").fails("ann act", "zero");
    assert!(error["file"].as_str().unwrap().ends_with("act.rhai") && error["line"] == 2, "{error}");
}

#[test]
fn a_pointer_or_a_closure_finds_the_scripts_own() {
    is("fn roll(x) { 9 } § [Fn(\"roll\").call(\"d1\"), [1].map(|x| roll(x))[0]]", json!([9, 9]));
}

#[test]
fn a_formula_has_its_own_functions_and_no_scripts() {
    let yaml =
        "stats: { own: { derived: 'fn round() { 5 } round()' }, plain: { derived: round() } }";
    let script = "fn round() { 7 } fn main(actor, opts) { [actor.own, actor.plain, round()] }";
    gives(&mut TestGame::scripted(yaml, script), "ann act", &json!([5, 0, 7]));
}

#[test]
fn a_modules_function_is_not_its_callers() {
    let script = "fn main(actor, opts) { [kit::both(), roll(\"2d1\")] }";
    let mut table = table(MODULE, script, "fn roll(x) { 9 } fn both() { roll(\"2d1\") }");
    gives(&mut table, "ann act", &json!([9, 2]));
    assert_lacks(&table.text("lint"), &["built-in `roll`"]);
}

#[test]
fn the_lints_leave_a_scripts_own_function_alone() {
    let script = r#"fn roll(x) { [x] } private fn ask(name, usual) { usual } fn setting(x) { x }
        fn plus(n) { this += n; } fn character(x) { #{ mood: 1 } }
        fn main(actor, opts) {
            let n = 1; n.plus(2); let who = character("nobody");
            [roll("not dice")[0], ask("push", true), setting("none"), n, who.mood]
        }"#;
    let mut table = TestGame::scripted("", script);
    gives(&mut table, "ann act", &json!(["not dice", true, "none", 3, 1]));
    assert_lacks(&table.text("lint"), &["warning", "act.rhai"]);
    table.fails("ann act push", "push");
}

#[test]
fn a_scripts_function_never_takes_a_modules_call() {
    let script = "fn roll(x) { 9 } fn max(a, b) { 100 } fn len() { 50 }
        fn main(actor, opts) { [kit::outer(), roll(1)] }";
    let module = "fn outer() { inner() } fn inner() { roll(\"2d1\") + max(1, 3) + [0].len() }";
    let mut table = table(MODULE, script, module);
    gives(&mut table, "ann act", &json!([6, 9]));
    gives(&mut table, "eval fn roll(x) { 9 } kit::outer() + roll(1)", &json!(15));
}

#[test]
fn a_modules_function_never_takes_a_closures_call() {
    let script = "fn main(actor, opts) { kit::apply(|| roll(\"2d1\")) }";
    let module = "fn roll(x) { 9 } fn apply(f) { f.call() }";
    gives(&mut table(MODULE, script, module), "ann act", &json!(2));
}

#[test]
fn a_module_reaches_its_callers_function_only_if_it_is_handed_it() {
    let script = "fn helper() { 5 } fn main(actor, opts) { kit::apply(helper) }";
    gives(&mut table(MODULE, script, "fn apply(f) { call(f) + f.call() }"), "ann act", &json!(10));
    let mut table = table(MODULE, script, "fn apply(f) { helper() }");
    for line in ["ann act", "odds ann act"] {
        table.fails(line, "there is no function `helper`");
    }
}

#[test]
fn a_patch_that_would_take_its_scripts_call_is_reported() {
    let patched = |script: &str, patch: &str| {
        let folder = folder("", script, patch);
        folder.write("over.yaml", "extends: house.yaml\nskills: { act: { patch: kit.rhai } }");
        folder
    };
    let said = patched("fn main(actor, opts) { roll(\"2d1\") }", "fn roll(x) { 9 }");
    let said = said.under("over.yaml", "lint").failed();
    assert_has(&said, &["the built-in `roll` in the script that this patches", "kit.rhai:1"]);

    let script = "fn roll(x) { 4 } fn main(actor, opts) { roll(\"2d1\") }";
    let mut table =
        TestGame::open(patched(script, "fn roll(x) { base::roll(x) + 1 }"), "over.yaml");
    gives(&mut table, "ann act", &json!(5));
    assert_lacks(&table.text("lint"), &["built-in `roll`"]);
}

#[test]
fn a_function_cannot_call_the_built_in_one_that_it_replaces() {
    let words = "`roll` calls itself without end";
    fails("fn roll(x) { roll(x) } § 1", words);
    fails("fn roll(x) { let n = roll(\"d6\"); n + 1 } § 1", words);
    fails("fn roll(x) { if x == \"\" { 0 } else { roll(x) } } § roll(\"d6\")", words);
    is("fn say(n) { if n == 0 { 0 } else { 1 + say(n - 1) } } § say(3)", 3);
}

#[test]
fn every_function_in_the_manual_is_built_in() {
    let mut table = super::table();
    for (name, is_method, count) in documented() {
        let call =
            format!("eval {name}({})", vec!["()"; count + usize::from(is_method)].join(", "));
        assert_lacks(&table.answer(&call).to_string(), &["there is no function"]);
    }
}
