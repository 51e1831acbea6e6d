//! Patches of one script, from several house rules.

use serde_json::json;

use super::*;
use crate::harness::Answer;

const WRAPS: &str = "fn attempt(who) { base::attempt(who).plus(1, \"one\") }";
const WRAPS_TOO: &str = "fn attempt(who) { base::attempt(who).plus(10, \"ten\") }";
const REPLACES: &str = "\nfn attempt(who) { dice(\"2d6\").plus(100, \"hundred\") }";
const REPLACES_TOO: &str = "fn attempt(who) { dice(\"2d6\").plus(1000, \"thousand\") }";

fn patch(name: &str) -> String {
    format!("modules: {{ core: {{ patch: {name}.rhai }} }}")
}

fn patches(a: &str, b: &str, top: &str) -> Folder {
    let top = format!("extends: [a, b]\n{top}");
    table(&[("a", &patch("a")), ("a.rhai", a), ("b", &patch("b")), ("b.rhai", b), ("top", &top)])
}

/// What the patches add to Bob's roll.
fn bonus(folder: Folder, names: &str) -> i64 {
    stack(folder, names).eval("core::attempt(bob).against(0).total dice=1,1").as_i64().unwrap() - 2
}

#[test]
fn patches_that_call_base_pile_up() {
    assert_eq!(bonus(patches(WRAPS, WRAPS_TOO, ""), "a b"), 11);
    assert_eq!(bonus(patches(REPLACES, WRAPS, ""), "a b"), 101);
    assert_eq!(bonus(patches(REPLACES, REPLACES.trim(), ""), "a b"), 100);
}

#[test]
fn a_patch_that_hides_a_strangers_is_a_clash_at_both_functions() {
    for a in [WRAPS, REPLACES_TOO] {
        let error = refusal(&patches(a, REPLACES, ""), "a b").error_with("`b` hides the other's");
        assert_eq!((&error["file"], &error["line"]), (&json!("a.rhai"), &json!(1)));
        assert_eq!(error["other"], json!({ "file": "b.rhai", "line": 2 }));
    }
}

#[test]
fn each_way_to_settle_it_works() {
    refusal(&patches(WRAPS, REPLACES, ""), "top").error_with("put `b` first");
    assert_eq!(bonus(patches(WRAPS, REPLACES, ""), "b a"), 101);
    assert_eq!(bonus(patches(WRAPS, REPLACES, "prefer: a"), "top"), 101);
    assert_eq!(bonus(patches(WRAPS, REPLACES, "prefer: b"), "top"), 100);
    assert_eq!(bonus(patches(REPLACES_TOO, REPLACES, "prefer: a"), "top"), 1000);
    assert_eq!(bonus(patches(REPLACES_TOO, REPLACES, &patch("a")), "top"), 1000);
    assert_eq!(
        bonus(patches(REPLACES_TOO, REPLACES, "modules: { core: { patch: null } }"), "top"),
        0
    );
    stack(patches(REPLACES_TOO, REPLACES, &patch("a")), "top").run("lint");
}

#[test]
fn constants_clash_as_functions_do() {
    let with_constant = |a: &str, b: &str, top: &str| {
        let folder = patches(a, b, top);
        folder.write(
            "core.rhai",
            "const EDGE = 0;\nfn attempt(who) { dice(\"2d6\").plus(global::EDGE, \"edge\") }",
        );
        folder
    };
    refusal(&with_constant("const EDGE = 1;", "const EDGE = 2;", ""), "a b")
        .error_with("both patch `EDGE`");
    assert_eq!(bonus(with_constant("const EDGE = 1;", "const EDGE = 2;", "prefer: a"), "top"), 1);
    assert_eq!(bonus(with_constant("const EDGE = 2;", "const EDGE = 2;", ""), "top"), 2);
}

#[test]
fn two_new_functions_of_one_name_clash_whoever_is_preferred() {
    let own = |number: u8| {
        format!(
            "fn edge() {{ {number} }}\nfn attempt(who) {{ base::attempt(who).plus(edge(), \"edge\") }}"
        )
    };
    refusal(&patches(&own(1), &own(2), "prefer: b"), "top").error_with("rename one");
    assert_eq!(bonus(patches(&own(1), &own(2).replace("edge()", "other()"), ""), "top"), 3);
    assert_eq!(bonus(patches(&own(2), &own(2), ""), "top"), 4);
}

#[test]
fn a_new_function_may_not_take_a_strangers_call_to_a_built_in_one() {
    let defines =
        "fn max(a, b) { 50 }\nfn attempt(who) { base::attempt(who).plus(max(0, 0), \"own\") }";
    let calls = "fn attempt(who) { base::attempt(who).plus(max(1, 2), \"most\") }";
    for names in ["a b", "b a"] {
        let error =
            refusal(&patches(defines, calls, ""), names).error_with("means the built-in one");
        assert_eq!([&error["file"], &error["other"]["file"]], ["a.rhai", "b.rhai"]);
    }
    assert_eq!(bonus(patches(&defines.replace("max", "fifty"), calls, ""), "a b"), 52);
}

#[test]
fn lint_reports_a_patch_that_hides_an_earlier_one_of_its_own_ruleset() {
    let folder = || {
        let folder = patches(WRAPS, REPLACES, "");
        folder.write("over.yaml", format!("extends: a\n{}", patch("b")));
        folder.write("both.yaml", "extends: tower\nmodules: { core: { patch: [a.rhai, b.rhai] } }");
        folder
            .write("sound.yaml", "extends: tower\nmodules: { core: { patch: [b.rhai, a.rhai] } }");
        folder
    };
    for name in ["over", "both"] {
        let error = stack(folder(), name).fails("lint", "hides that of an earlier patch");
        assert_eq!([&error["file"], &error["other"]["file"]], ["b.rhai", "a.rhai"]);
    }
    stack(folder(), "sound").run("lint");
}

#[test]
fn a_patch_can_wrap_a_function_that_uses_this() {
    let script = "fn toughen(by) { this.life += by; }\nfn main(actor, opts) { actor.toughen(1); }";
    let rule = |name: &str| format!("extends: tough\nskills: {{ rest: {{ patch: {name}.rhai }} }}");
    let folder = table(&[
        ("tough", "skills: { rest: rest.rhai }"),
        ("rest.rhai", script),
        ("a", &rule("a")),
        ("a.rhai", "fn toughen(by) { base::toughen(by); base::toughen(by); }"),
        ("b", &rule("b")),
        ("b.rhai", "fn toughen(by) { base::toughen(by + this.might); }"),
    ]);
    let mut game = stack(folder, "a b");
    assert_eq!(game.run("odds ann rest --show ann.life").mean("ann.life"), 15.0);
    game.run("ann rest");
    assert_eq!(game.field("ann.life"), 15);
}
