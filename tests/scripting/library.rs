//! Rhai's own functions and operators, where they would hide a mistake or vary between runs.

use serde_json::json;

use crate::harness::{TestGame, assert_has, with_script};

#[test]
fn a_closure_must_answer_true_or_false() {
    let mut table = TestGame::tower();
    for function in ["filter", "some", "all", "find", "index_of", "retain", "drain"] {
        for (answer, help) in
            [("dice(\"d6\").against(2)", ".success"), ("i", "> 0"), ("{ }", "its answer")]
        {
            table.fails(
                &format!("odds eval {{ let a = [1, 2]; a.{function}(|i| {answer}); 1 }}"),
                help,
            );
        }
    }
    for function in ["filter", "retain", "drain"] {
        table.fails(
            &format!("eval let m = #{{ a: 1 }}; m.{function}(|key, value| value)"),
            "true or false",
        );
    }
    for function in ["sort", "sort_by", "order", "order_by"] {
        table.fails(&format!("eval let a = [2, 1]; a.{function}(|a, b| \"first\"); a"), "a number");
    }
}

#[test]
fn lint_finds_a_check_that_a_filter_would_have_taken_for_no() {
    let script = "fn main(actor, opts) {\n[1, 2, 3].filter(|i| dice(\"d6\").against(2)).len() }";
    assert_has(
        &with_script("", script).under("house.yaml", "lint").failed(),
        &["act.rhai:2", ".success"],
    );
}

#[test]
fn the_list_functions_give_what_plain_rhai_gives() {
    let (plain, mut table) = (rhai::Engine::new(), TestGame::tower());
    let lists = ["[]", "[4]", "[3, 1, 4, 1, 5, 9, 2, 6]"];
    let calls = "filter(|x| x > 2); filter(|x, i| i > 2); filter(|| this > 2); some(|x| x > 8); all(|x| x > 1);
        find(|x| x > 3); find(|x| x > 3, 3); find(|x| x > 3, -2); find(|x| x > 3, 99); index_of(|x| x == 1);
        index_of(|x| x == 1, 2); index_of(1); index_of(1, 2); index_of(1, -99); contains(9); retain(|x| x > 2);
        drain(|x, i| i < x); sort(); sort_desc(); order(); order_desc(); sort(|a, b| a % 3 - b % 3);
        sort_by(|a, b| a > b); order(|a, b| b / 2 - a / 2); insert(0, 7); pad(3, 0)";
    let maps = ["filter(|k, v| v > 1)", "retain(|k| k == \"a\")", "drain(|k, v| v > 1)"];
    let calls =
        lists.iter().flat_map(|list| calls.split(';').map(move |call| (*list, call.trim())));
    let positions = ["remove(2)", "remove(-1)", "set(-8, 0)", "insert(8, 0)", "insert(-1, 0)"];
    let others = maps
        .map(|call| ("#{ a: 1, b: 2 }", call))
        .into_iter()
        .chain(positions.map(|call| (lists[2], call)));
    for (subject, call) in calls.chain(others) {
        let rhai = format!("let it = {subject}; `${{[it.call(|| this.{call}), it]}}`");
        assert_eq!(table.eval(&rhai), plain.eval::<String>(&rhai).unwrap(), "{rhai}");
    }
}

#[test]
fn no_operator_overflows_in_silence() {
    let mut table = TestGame::tower();
    for sum in [
        "1 << 63",
        "3 << 62",
        "1 << 64",
        "1 << -1",
        "1 >> 64",
        "1 >> -1",
        "2 ** 63",
        "let n = 1; n <<= 63",
        "let n = 2; n **= 63",
        "abs(-9223372036854775807 - 1)",
    ] {
        table.fails(&format!("eval {sum}"), "too large");
    }
    assert_eq!(
        table.eval("[1 << 62 >> 61, -1 << 63 == -9223372036854775807 - 1, -5 >> 1]"),
        json!([2, true, -3])
    );
}

#[test]
fn what_would_be_quietly_wrong_is_an_error_that_says_what_to_write() {
    let mut table = TestGame::tower();
    for (rhai, words) in [
        ("2 ^ 3", "`**`"),
        ("\"5\" - \"3\"", "parse_int"),
        ("\"d6\"[1].to_int()", "parse_int"),
        ("ann.tag", "no field `tag`"),
        ("[1].tag", "cannot use `tag`"),
        ("\"a\".to_blob()", "cannot use `to_blob`"),
        ("faces(\"2d6\") == 7", "never equal"),
        ("3 == (1..6)", "in 1..=6"),
        ("let a = [5]; a.remove(5)", "none is at position 5"),
        ("let a = [5]; a.set(1, 0);", "none is at position 1"),
        ("let a = [5]; a.insert(2, 0);", "none is at position 2"),
        ("[1].filter(\"is_odd\")", "takes a function"),
        ("let a = [2, 1]; let b = a.sort(); b", "gives nothing"),
        ("let s = \" 2 \"; roll(`${s.trim()}d6`)", "gives nothing"),
        ("let m = #{ a: [] }; push(m.a, 1); m", "changes a copy"),
    ] {
        table.fails(&format!("eval {rhai}"), words);
    }
}

#[test]
fn nothing_that_differs_between_runs_can_be_seen() {
    let mut table = TestGame::tower();
    table.fails("eval get_fn_metadata_list()", "cannot use `get_fn_metadata_list`");
    for rhai in ["f.name", "name(f)", "`${f}`", "`${[f]}`", "\"\" + f", "debug(f)"] {
        table.fails(&format!("eval let f = || 1; {rhai}"), "not a value to show");
    }
    let script = "fn main(actor, opts) { if actor.life < 0 { get_fn_metadata_list(\"main\") } }";
    assert_has(
        &with_script("", script).under("house.yaml", "lint").failed(),
        &["cannot use `get_fn"],
    );
}

#[test]
fn text_is_found_in_a_list_by_its_value() {
    let rhai = r#"let bag = [#{ gold: 1 }, "abs", "rope"]; [bag.index_of("rope"), bag.index_of("abs", 2), "rope" in bag]"#;
    assert_eq!(TestGame::tower().eval(rhai), json!([2, -1, true]));
}

#[test]
fn an_option_that_was_left_out_does_not_pass_for_empty_text() {
    for dice in ["`${o.n}d6`", "o.n + \"d6\"", "{ let s = \"d6\"; s += o.n; s }"] {
        let script = format!("fn main(me, o) {{ roll({dice}) }}");
        TestGame::scripted("options: { n: { type: number } }", &script)
            .fails("ann act", "left out");
    }
    assert_eq!(TestGame::tower().eval("`a${if ann.prone { \"b\" }}`"), "a");
}

#[test]
fn a_roll_of_the_wrong_shape_is_not_taken_for_a_miss() {
    let mut table = TestGame::tower();
    for (rhai, words) in [
        ("let t = 0; faces(\"3d6\").for_each(|f| t += f); t", "for item in list"),
        ("let c = dice(\"d6\").against(2); switch c { true => 1, _ => 0 }", ".success"),
        ("switch faces(\"1d6\") { 6 => 1, _ => 0 }", "one face"),
        ("let m = #{ sword: 2 }; roll(`${m.get(\"axe\")}d6`)", "??"),
        ("faces(\"2d6\").find_map(|f| f == 6)", "a value or `()`"),
        ("roll(\"d6\")[0]", "faces"),
    ] {
        table.fails(&format!("odds eval {{ {rhai} }}"), words);
    }
    assert_eq!(table.eval("let a = [1, 2]; a.for_each(|| this *= 3); a"), json!([3, 6]));
    assert_eq!(table.eval("[1, 2].find_map(|n| if n > 1 { n * 5 })"), 10);
    assert_eq!(table.eval("switch faces(\"2d1\") { [1, 1] => 7, _ => 0 }"), 7);
    assert_eq!(
        table.eval("[[4, 5].get(-1), [4].get(1) ?? 0, #{ a: 2 }.get(\"a\")]"),
        json!([5, 0, 2])
    );
}
