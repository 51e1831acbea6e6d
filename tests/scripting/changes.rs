//! A change reaches the sheet, or is an error.

use serde_json::json;

use super::{fails, is, with_script};

const ADD: &str = "fn add(x) { this.push(x); this } fn pack(x) { this.bag.add(x); }";

#[test]
fn a_scripts_own_method_changes_the_field_that_it_is_called_on() {
    for call in [
        "ann.bag.add(7);",
        "ann[\"bag\"].add(7);",
        "ann.bag.add(7).len();",
        "ann.bag.add(7)[0];",
        "characters()[0].bag.add(7);",
        "bob.rival = ann; bob.rival?.bag.add(7);",
        "ann.bag.call(|| this.push(7));",
        "ann.pack(7);",
        "[7].map(|x| ann.bag.add(x));",
    ] {
        is(&format!("{ADD} § {call} ann.bag"), json!([2, 1, 7]));
    }
    is(&format!("{ADD} § ann.gear[0].tags.add(7); ann.gear[0].tags"), json!([7]));
    is("fn halve() { this /= 2; } § ann.life.halve(); ann.life", 2);
}

#[test]
fn a_skills_script_can_do_so_too() {
    let mut table = with_script(&format!("{ADD} fn main(actor, opts) {{ actor.bag.add(7); }}"));
    table.run("ann act");
    assert_eq!(table.field("ann.bag"), json!([2, 1, 7]));
}

#[test]
fn a_method_that_only_reads_writes_nothing() {
    let played = super::table().run("eval fn twice() { this * 2 } ann.guard.twice()");
    assert_eq!((&played["results"]["result"], &played["changes"]), (&json!(4), &json!([])));
}

#[test]
fn two_changes_at_once_do_not_undo_each_other() {
    let rhai = "fn add(who) { who.bag.push(8); this.push(7); } § ann.bag.add(ann);";
    fails(rhai, "was changed while");
}

#[test]
fn changing_a_copy_that_nothing_reads_is_an_error() {
    for rhai in [
        "for item in ann.gear { if item.name == \"torch\" { item.uses -= 1; } } 0",
        "for n in ann.bag { n += 1; } 0",
        "let bag = ann.bag; bag.push(7); ann.bag",
        "let life = ann.life; life -= 3; ann.life",
        "let torch = ann.gear.find(|it| it.name == \"torch\"); torch.uses -= 1; 0",
        "fn put(bag) { bag.push(7); } § put(ann.bag); 0",
        "fn add(x) { this.push(x); } § let bag = ann.bag; bag.add(7); 0",
        "ann.gear.get(0).tags.push(7); 0",
        "ann.base(\"bag\").pop(); 0",
        "fn bag(who) { who.bag } § bag(ann).push(7); 0",
        "remove(ann.bag, 0); 0",
        "let dice = pool(\"2d2\"); dice.faces[0] = 9; dice.faces",
        "let dice = pool(\"2d2\"); dice.faces.sort(); dice.faces",
    ] {
        fails(rhai, "changes a copy");
    }
}

#[test]
fn a_copy_may_be_changed_for_its_own_sake() {
    is("let bag = ann.bag; bag.push(7); ann.bag = bag; ann.bag", json!([2, 1, 7]));
    is("for who in characters() { who.life -= 1; } ann.life + bob.life", 7);
    is("for pair in [#{ who: ann }] { pair.who.life -= 1; } ann.life", 4);
    is("character(\"ann\").bag.push(7); ann.bag.len()", 3);
    is("let left = ann.life; while left > 2 { bob.life += 1; left -= 1; } bob.life", 7);
    is("let n = ann.life; if n > 1 { n -= 4; } if n > 0 { n -= 1; bob.life = 9; } bob.life", 9);
    is("let n = ann.life; let read = || n; n += 1; read.call()", 6);
    is("let bag = ann.bag; bag.pop()", 1);
    is("let rival = ann.rival; rival?.life -= 1; ann.life", 5);
}

#[test]
fn a_value_that_goes_nowhere_is_an_error() {
    for rhai in [
        "ann.life - 3; 0",
        "ann.down == true; 0",
        "ann.bag.filter(|n| n > 1); 0",
        "let dice = pool(\"2d2\"); dice.reroll(1); dice.total",
        "if ann.life > 0 { #{ success: true } } #{ success: false }",
    ] {
        fails(rhai, "thrown away");
    }
}
