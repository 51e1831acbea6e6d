//! What an action's last line gives, where it ends with `;`.

use serde_json::{Value as Json, json};

use super::{gives, is, with_script};

const HELPERS: &str = "
private fn discard(who) { who.gear.remove(0); }
private fn hurt(who) { who.life -= 2; who.life }
private fn strike(who) { who.life -= 2; #{ result: 2 } }
private fn double(n) { n * 2 }";

#[track_caller]
fn ends(line: &str, result: impl Into<Json>) {
    let script = format!("fn main(actor, opts) {{ roll(\"d2\"); {line} }} {HELPERS}");
    let (mut table, result) = (with_script(&script), result.into());
    assert_eq!(table.run("bob act")["results"].as_object().map(|it| it.len()), Some(1), "{line}");
    table.run("undo");
    gives(&mut table, "ann act", &result);
}

#[test]
fn a_line_that_changes_something_gives_no_result() {
    for line in [
        "actor.bag.remove(0);",
        "actor.bag.pop(); // the last\n",
        "actor.bag.retain(|n| n > 1);",
        "actor.gear.shift();",
        "if actor.down { 1 } else if actor.life > 0 { actor.bag.pop(); }",
        "if actor.life > 0 { actor.bag.pop() };",
        "switch actor.life { 0 => 1, _ => { actor.bag.pop(); } }",
        "discard(actor);",
        "discard(actor)",
        "hurt(actor);",
        "characters().map(|who| who.life -= 1);",
    ] {
        ends(line, Json::Null);
    }
    is("ann.bag.remove(0);", Json::Null);
}

#[test]
fn any_other_last_line_gives_its_value() {
    ends("actor.bag.remove(0)", 2);
    ends("hurt(actor)", 3);
    ends("strike(actor);", 2);
    ends("#{ result: 4 };", 4);
    ends("roll(\"7\");", 7);
    ends("double(actor.life);", 10);
    ends("return actor.bag.pop();", 1);
}

#[test]
fn a_helper_gives_its_value_to_its_caller_as_ever() {
    ends("let torch = discard(actor); torch.uses", json!(3));
}
