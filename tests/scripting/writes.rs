//! What a write stores follows from that write and the world alone.

use serde_json::json;

use crate::harness::{TestGame, assert_has, with_script};

/// Ann's speed is 35, less 10 for being prone.
fn prone() -> TestGame {
    let mut table = TestGame::tower();
    table.run("set ann.prone true; set bob.rival ann");
    table
}

#[test]
fn adding_and_taking_away_move_the_value_before_penalties() {
    for write in [
        "ann.speed -= 5",
        "ann.Speed += -5",
        "ann[\"speed\"] -= 5",
        "bob.rival.speed -= 5",
        "ann.speed -= 2; say(ann.speed); ann.speed -= 3",
        "let all = [ann]; all[0].speed -= 5",
        "[ann].map(|who| who.speed -= 5)",
        "ann.set_base(\"speed\", ann.base(\"speed\") - 5)",
    ] {
        let mut table = prone();
        table.eval(write);
        assert_eq!(table.eval("[ann.base(\"speed\"), ann.speed]"), json!([30, 20]), "{write}");
    }
}

#[test]
fn any_other_assignment_under_a_penalty_is_an_error_whatever_was_read() {
    for read in ["", "say(ann.speed);", "let n = 0; n += 1;"] {
        for write in [
            "ann.speed = 30",
            "ann.speed = 25",
            "ann.speed = ann.speed - 5",
            "ann[\"speed\"] = 30",
            "bob.rival.speed = 30",
            "ann.speed *= 2",
            "ann.speed /= 2",
            "let seen = ann.speed; seen += 1; ann.speed = seen",
        ] {
            let error = prone().fails(&format!("eval {read} {write}"), "set_base(\"speed\"");
            assert_has(error["message"].as_str().unwrap(), &["-10 prone"]);
        }
    }
}

#[test]
fn an_assignment_with_no_penalty_on_stores_just_its_value() {
    let rhai = "let seen = ann.speed; ann.prone = false; ann.speed = seen; ann.speed";
    assert_eq!(prone().eval(rhai), 25);
}

#[test]
fn a_hook_that_undoes_a_change_cannot_bake_in_the_penalty() {
    let hook = "hooks: { back: { when: change, field: speed, script: act.rhai, function: back } }";
    let script = "fn main(a, o) {}\nfn back(actor, event) { actor.speed = event.from; }";
    let mut table = TestGame::scripted(hook, script);
    table.run("set ann.prone true");
    assert_eq!(table.fails("eval ann.speed -= 5", "set_base")["line"], 2);
}

#[test]
fn lint_finds_an_assignment_that_a_penalty_would_stop() {
    for script in [
        "fn main(me, o) {\n if me.life < 0 { me.speed = 5; } }",
        "fn main(me, o) { if me.life < 0 { slow(o.target); } }\nfn slow(who) { who.speed /= 2; }",
        "fn main(me, o) { let all = [me];\n all[0][\"spe\" + \"ed\"] = 5; }",
    ] {
        let said = with_script("", script).under("house.yaml", "lint").failed();
        assert_has(&said, &["can have a penalty", "act.rhai:2", "set_base", "1 problem"]);
    }
    let script = "fn main(me, o) { let m = #{}; m.speed = 5; me.speed -= 1; me.life = 3; m }";
    with_script("", script).under("house.yaml", "lint").ok();
}

#[test]
fn a_write_counts_even_if_it_equals_what_the_formula_gives() {
    for write in ["ann.speed = 35", "ann.speed = ann.speed", "ann.set_base(\"speed\", 35)"] {
        assert_eq!(TestGame::tower().eval(&format!("{write}; ann.might = 4; ann.speed")), 35);
    }
}

#[test]
fn a_method_that_only_reads_is_no_write() {
    let rhai = "ann.speed.to_string(); ann[\"speed\"].to_string(); ann.might = 2; ann.speed";
    assert_eq!(prone().eval(rhai), 30);
}

#[test]
fn going_through_a_list_does_not_undo_what_the_closure_writes_to_it() {
    let mut table = TestGame::house("stats: { bag: [rope] }");
    table.eval("ann.bag.map(|item| ann.bag = [\"lamp\"]);");
    assert_eq!(table.field("ann.bag"), json!(["lamp"]));
}

#[test]
fn set_base_keeps_a_fields_kind_and_is_not_for_formulas() {
    prone().fails("eval ann.set_base(\"speed\", \"fast\")", "cannot be set");
    prone().fails("odds round until ann.set_base(\"life\", 1) == ()", "cannot change");
}

#[test]
fn doubling_a_penalised_zero_is_as_ambiguous_as_doubling_any_number() {
    let mut table = prone();
    table.run("set ann.speed 10");
    table.fails("eval ann.speed *= 2", "before penalties");
    table.fails("eval ann.speed /= 2", "before penalties");
}
