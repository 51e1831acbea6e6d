//! Where plain Rhai would quietly give a wrong answer.

use serde_json::json;

use crate::harness::{TestGame, assert_has, with_script};

/// What the program says of a script that it will not load, or will not run.
fn rejection(script: &str) -> String {
    with_script("", script).under("house.yaml", "ann act").failed()
}

#[test]
fn ordering_unlike_values_is_an_error() {
    for operator in ["<", "<=", ">", ">="] {
        for (left, right) in [("\"5\"", "3"), ("()", "3"), ("3", "true"), ("ann", "3")] {
            TestGame::tower().fails(&format!("eval {left} {operator} {right}"), "greater");
        }
    }
}

#[test]
fn equality_that_could_never_hold_is_an_error() {
    for rhai in ["ann.prone == 1", "\"5\" == 5", "true != \"true\""] {
        assert_eq!(TestGame::tower().answer(&format!("eval {rhai}"))["ok"], false, "{rhai}");
    }
}

#[test]
fn like_values_still_compare() {
    let rhai = r#"[1 < 2, "a" < "b", 2 != 3, true == true, [1] == [1], #{ a: 1 } == #{ a: 1 },
        () == (), 3 != (), 2 in [1, 2], [1] != [2]]"#;
    assert_eq!(TestGame::tower().eval(rhai), json!(vec![true; 10]));
}

#[test]
fn a_check_or_a_contest_is_not_a_value() {
    let rolled = [".against(3)", ".versus(dice(\"d6\"))"].map(|how| format!("dice(\"d6\"){how}"));
    for made in rolled.iter().map(String::as_str).chain(["contest([dice(\"d6\")])"]) {
        for used in ["it == true", "it >= 3", "`${it}`", "say(it)", "\"a\" + it", "#{ a: it }"] {
            TestGame::tower().fails(&format!("eval let it = {made}; {used}"), "not a value");
        }
    }
}

#[test]
fn a_check_is_not_a_condition() {
    TestGame::tower().fails(r#"eval if dice("d6").against(3) { 1 }"#, ".success");
}

#[test]
fn sorting_unlike_values_says_why_it_cannot() {
    let error = TestGame::tower().fails(r#"eval [3, "a", 1].sort()"#, "sort");
    assert!(!error.to_string().contains("no function"), "{error}");
}

#[test]
fn characters_are_equal_only_to_themselves() {
    let mut table = TestGame::tower();
    let rhai = r#"[ann == character("ann"), ann == bob, ann != bob, bob in [ann], ann == ()]"#;
    assert_eq!(table.eval(rhai), json!([true, false, true, false, false]));
    table.fails(r#"eval ann == "ann""#, ".name");
}

#[test]
fn try_cannot_swallow_a_mistake() {
    assert_has(&rejection("fn main(actor, opts) { try { actor.lyfe } catch {} }"), &["`try`"]);
}

#[test]
fn a_modifier_that_is_thrown_away_is_an_error() {
    let script = r#"fn main(actor, opts) { let t = dice("d6"); t.plus(3, "x"); t.roll() }"#;
    assert_has(&rejection(script), &["this `plus` does nothing"]);
}

#[test]
fn a_misspelt_map_key_option_or_field_is_an_error() {
    let mut table = TestGame::tower();
    table.fails("eval #{ feet: 1 }.feat", "feat");
    table.fails("eval #{ feet: 1 }[\"feat\"]", "feat");
    table.fails("eval ann.lyfe", "life");
    table.fails("eval ann.lyfe = 3", "life");
    table.fails("eval game.alarn", "alarm");
    assert_has(
        &rejection("fn main(actor, opts) { opts.nonsense }"),
        &["no option or key `nonsense`"],
    );
}

#[test]
fn scripts_and_dice_both_round_division_down() {
    let mut table = TestGame::tower();
    for (dividend, divisor, quotient) in [(-1, 2, -1), (7, 2, 3), (-7, 2, -4), (7, -2, -4)] {
        let rhai = format!(
            r#"let n = {dividend}; n /= {divisor};
            [n, ({dividend}) / ({divisor}), roll("({dividend})/({divisor})")]"#
        );
        assert_eq!(table.eval(&rhai), json!([quotient, quotient, quotient]));
    }
    assert_eq!(
        table.eval("ann.height = -1; ann.height /= 2; [ann.height, -1 % 3]"),
        json!([-1, 2])
    );
}

#[test]
fn a_write_takes_effect_from_a_function_a_closure_a_loop_or_a_constant() {
    let mut table = TestGame::scripted(
        "",
        "fn hurt(who) { who.life -= 1; }
        fn main(actor, opts) {
            hurt(actor);
            [1].map(|x| actor.life -= 1);
            for who in [actor] { who.life -= 1; }
            const SELF = actor;
            SELF.life -= 1;
        }",
    );
    table.run("bob act");
    assert_eq!(table.field("bob.life"), 6);
}

#[test]
fn reading_a_list_does_not_fix_a_derived_field() {
    let mut table = TestGame::house("stats: { pair: { derived: \"[might, 1]\", type: list } }");
    assert_eq!(table.run("eval ann.pair.len()")["changes"], json!([]));
    table.run("set ann.might 5");
    assert_eq!(table.field("ann.pair"), json!([5, 1]));
}

#[test]
fn a_field_may_be_called_tag() {
    assert_eq!(TestGame::house("stats: { tag: 7 }").eval("ann.tag += 1; ann.tag"), 8);
}

#[test]
fn the_top_level_cannot_roll_or_keep_state() {
    for top in ["const N = roll(\"d6\");", "let n = 0;", "const N = || 1;", "say(\"hello\");"] {
        assert_has(&rejection(&format!("{top}\nfn main(actor, opts) {{ 1 }}")), &["act.rhai:1"]);
    }
}

#[test]
fn a_function_cannot_see_its_callers_variables() {
    let script = "fn main(actor, opts) { let bonus = 1; inner() }\nfn inner() { bonus }";
    assert_has(&rejection(script), &["is called `bonus`", "act.rhai:2"]);
}

#[test]
fn a_field_cannot_have_a_name_that_rhai_reserves() {
    for name in ["use", "go", "default", "match", "shared", "throw", "in"] {
        let folder = with_script(&format!("stats: {{ {name}: 0 }}"), "fn main(actor, opts) { 1 }");
        assert_has(&folder.under("house.yaml", "show").failed(), &[&format!("`{name}`")]);
    }
    assert_eq!(TestGame::house("stats: { move: 4 }").eval("ann.move"), 4);
}

#[test]
fn counts_and_positions_are_ordinary_numbers() {
    let rhai = r#"characters().len() + contest([dice("1"), dice("2")]).winner + round()"#;
    assert_eq!(TestGame::tower().eval(rhai), 3);
}

#[test]
fn modifiers_keep_the_authors_order() {
    let played = TestGame::tower().run("bob climb mod=1 wet surface=smooth");
    let amounts = played["rolls"][0]["modifiers"].as_array().unwrap().iter();
    assert_eq!(amounts.map(|item| item["amount"].clone()).collect::<Vec<_>>(), [-4, -2, 1]);
}

#[test]
fn a_long_chain_of_else_if_compiles() {
    let arms: String = (0..40).map(|n| format!("if actor.life == {n} {{ {n} }} else ")).collect();
    let mut table = TestGame::scripted("", &format!("fn main(actor, opts) {{ {arms}{{ -1 }} }}"));
    assert_eq!(table.run("ann act")["results"]["result"], 11);
}
