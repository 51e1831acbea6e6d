//! Constants, and calls from one file to another.

use serde_json::{Value as Json, json};

use crate::harness::{TestGame, with_script};

fn table(script: &str, first: &str, second: &str) -> TestGame {
    let folder = with_script("modules: { first: first.rhai, second: second.rhai }", script);
    // A module may not be empty.
    let filled = |module| format!("{module}\nfn spare() {{}}");
    folder.write("first.rhai", filled(first)).write("second.rhai", filled(second));
    TestGame::open(folder, "house.yaml")
}

fn result(script: &str, first: &str, second: &str) -> Json {
    table(script, first, second).run("ann act")["results"]["result"].take()
}

#[test]
fn every_function_sees_its_files_constants() {
    let script = "const REACH = 5; const STEPS = [1, 2];
        fn inner() { REACH + STEPS[1] }
        fn main(actor, opts) { [REACH, inner(), STEPS.map(|step| step * REACH)] }";
    assert_eq!(result(script, "", ""), json!([5, 7, [5, 10]]));
}

#[test]
fn constants_of_one_name_stay_with_their_own_files() {
    let script = "const N = 1; fn main(actor, opts) { [N, first::n(), second::n(), N] }";
    let answer = result(script, "const N = 2; fn n() { N }", "const N = 3; fn n() { N }");
    assert_eq!(answer, json!([1, 2, 3, 1]));
}

#[test]
fn a_parameter_or_a_variable_hides_a_constant() {
    let script = "const N = 1; fn inner(N) { N } fn main(actor, opts) { let N = 2; [N, inner(3)] }";
    assert_eq!(result(script, "", ""), json!([2, 3]));
}

#[test]
fn a_constant_list_is_the_same_on_every_run() {
    let script = "const SEEN = [1]; fn main(actor, opts) { let s = SEEN; s.push(2); s.len() }";
    let mut table = table(script, "", "");
    table.run("ann act");
    assert_eq!(table.run("ann act")["results"]["result"], 2);
}

#[test]
fn a_script_can_read_a_modules_constant() {
    assert_eq!(result("fn main(actor, opts) { first::N }", "const N = 4;", ""), 4);
}

#[test]
fn modules_call_each_other_in_either_order() {
    let first = "fn even(n) { n == 0 || second::odd(n - 1) }";
    let second = "fn odd(n) { n != 0 && first::even(n - 1) }";
    let script = "fn main(actor, opts) { [first::even(4), first::even(3)] }";
    assert_eq!(result(script, first, second), json!([true, false]));
}

#[test]
fn functions_of_one_name_stay_with_their_own_files() {
    let script = "fn n() { 1 } fn main(actor, opts) { [n(), first::outer(), n()] }";
    assert_eq!(result(script, "fn n() { 2 } fn outer() { n() }", ""), json!([1, 2, 1]));
}

#[test]
fn a_closure_passed_to_a_module_keeps_its_own_constants_and_functions() {
    let script = "const N = 1; fn n() { 10 }
        fn main(actor, opts) { first::apply(|x| x + N + n()) }";
    let first = "const N = 2; fn n() { 20 } fn apply(f) { [f.call(100), [100].map(f)[0], N] }";
    assert_eq!(result(script, first, ""), json!([111, 111, 2]));
}

#[test]
fn a_closure_made_by_a_module_keeps_its_own_constants_and_functions() {
    let script = "const N = 1; fn n() { 10 }
        fn main(actor, opts) { let f = first::adder(); [f.call(100), [100].map(f)[0], N] }";
    let first = "const N = 2; fn n() { 20 } fn adder() { |x| x + N + n() }";
    assert_eq!(result(script, first, ""), json!([122, 122, 1]));
}

#[test]
fn identical_closures_in_two_files_do_not_swap_constants() {
    let script = "const N = 1; fn main(actor, opts) { first::both(|x| x + N) }";
    let first = "const N = 2; fn both(f) { [[0].map(|x| x + N)[0], f.call(0)] }";
    assert_eq!(result(script, first, ""), json!([2, 1]));
}

#[test]
fn a_formula_and_eval_can_call_a_module() {
    let folder = with_script(
        "modules: { maths: maths.rhai }\nstats: { lift: { derived: \"maths::tens(might)\" } }",
        "fn main(actor, opts) { 1 }",
    );
    folder.write("maths.rhai", "const TEN = 10; fn tens(n) { n * TEN }");
    assert_eq!(
        TestGame::open(folder, "house.yaml").eval("[ann.lift, maths::tens(3)]"),
        json!([10, 30])
    );
}

#[test]
fn an_error_in_a_module_points_into_the_module() {
    let script = "fn main(actor, opts) { first::split(0) }";
    let mut table = table(script, "fn split(n) { second::split(n) }", "\nfn split(n) {\n 6 / n\n}");
    let error = table.fails("ann act", "zero");
    assert!(error["file"].as_str().unwrap().ends_with("second.rhai"), "{error}");
    assert_eq!(error["line"], 3);
}

#[test]
fn an_error_in_a_closure_points_into_the_file_that_wrote_it() {
    let script = "fn main(actor, opts) {\n\n first::apply(|n| 6 / n)\n}";
    let error = table(script, "fn apply(f) { f.call(0) }", "").fails("ann act", "zero");
    assert!(error["file"].as_str().unwrap().ends_with("act.rhai"), "{error}");
    assert_eq!(error["line"], 3);
}
