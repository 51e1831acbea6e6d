//! What a write stores follows from that write and the world alone.

use serde_json::json;

use crate::harness::{TestGame, assert_has, assert_lacks, with_script};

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
fn any_other_assignment_leaves_the_field_reading_that_value_whatever_was_read() {
    for read in ["", "say(ann.speed);", "let n = 0; n += 1;"] {
        for (write, value) in [
            ("ann.speed = 30", 30),
            ("ann.speed = 25", 25),
            ("ann.speed = ann.speed - 5", 20),
            ("ann[\"speed\"] = 30", 30),
            ("bob.rival.speed = 30", 30),
            ("ann.speed *= 2", 50),
            ("ann.speed /= 2", 12),
            ("let seen = ann.speed; seen += 1; ann.speed = seen", 26),
        ] {
            let rhai =
                format!("{read} {write}; let now = ann.speed; ann.prone = false; [now, ann.speed]");
            assert_eq!(prone().eval(&rhai), json!([value, value + 10]), "{write}");
        }
    }
}

#[test]
fn the_reply_shows_the_base_too() {
    assert_has(&prone().text("eval ann.speed = 30"), &["speed 25 -> 30 (base 40)"]);
    assert_eq!(prone().run("eval ann.speed = 30")["changes"][0]["base"], 40);
    let at_once = TestGame::tower().text("eval ann.prone = true; ann.speed = 35");
    assert_has(&at_once, &["speed 35 -> 35 (base 45)"]);
    assert_lacks(&TestGame::tower().text("eval ann.speed = 30"), &["base"]);
}

#[test]
fn an_assignment_finds_the_base_under_a_penalty_that_depends_on_it() {
    let mut table = TestGame::house(
        r#"conditions:
  slow: { penalties: { speed: '-(actor.base("speed") / 2)' } }
  fast: { penalties: { speed: 'actor.base("speed")' } }
  held: { penalties: { speed: '-actor.base("speed")' } }"#,
    );
    for wanted in [-7, 0, 1, 40, 1_000_001] {
        assert_eq!(
            table.eval(&format!("ann.slow = true; ann.speed = {wanted}; ann.speed")),
            wanted
        );
    }
    assert_eq!(table.eval("bob.fast = true; bob.speed = 8; bob.base(\"speed\")"), 4);
    table.fails("eval bob.speed = 9", "can never read 9 while fast");
    table.fails(
        "eval bob.fast = false; bob.held = true; bob.speed = 9",
        "can never read 9 while held",
    );
    assert_eq!(table.field("bob.speed"), 8);
}

#[test]
fn an_assignment_with_no_penalty_on_stores_just_its_value() {
    let rhai = "let seen = ann.speed; ann.prone = false; ann.speed = seen; ann.speed";
    assert_eq!(prone().eval(rhai), 25);
}

#[test]
fn a_hook_that_undoes_a_change_does_not_bake_in_the_penalty() {
    let mut table = TestGame::house(
        "hooks: { back: { when: change, field: speed, if: event.to < event.from, do: actor.speed = event.from } }",
    );
    table.run("set ann.prone true; eval ann.speed -= 5; set ann.prone false");
    assert_eq!(table.field("ann.speed"), 35);
}

#[test]
fn lint_warns_of_a_plain_number_that_is_assigned_under_a_penalty() {
    for script in [
        "fn main(me, o) {\n if me.life < 0 { me.speed = 5; } }",
        "fn main(me, o) { if me.life < 0 { slow(o.target); } }\nfn slow(who) { who.speed = -2; }",
    ] {
        let said = with_script("", script).under("house.yaml", "lint").failed();
        assert_has(&said, &["even while `prone`", "act.rhai:2", "set_base", "1 problem"]);
    }
    let script = "fn main(me, o) { let m = #{}; m.speed = 5; me.speed = max(0, me.speed - 1); me.life = 3; m }";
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
fn doubling_a_penalised_zero_leaves_it_zero() {
    let mut table = prone();
    table.run("set ann.speed 10; eval ann.speed *= 2");
    assert_eq!(table.eval("[ann.speed, ann.base(\"speed\")]"), json!([0, 10]));
}
