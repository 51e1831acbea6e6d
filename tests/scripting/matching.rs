//! `switch`, `in` and their kin agree with `==`.

use super::{fails, is};

#[test]
fn a_switch_that_could_never_match_is_an_error() {
    for (value, cases) in [
        ("\"5\"", "5 => 1"),
        ("\"-5\"", "1 => {} -5 => 1"),
        ("\"5\"", "\"x\" => 1, 4 | 5 if true => 1"),
        ("\"5\"", "1..=6 => 1"),
        ("5", "\"5\" => 1"),
        ("ann.down", "0 => 1"),
        ("ann.life", "true => 1"),
        ("ann.bag", "2 => 1"),
        ("ann", "\"ann\" => 1"),
    ] {
        fails(&format!("switch {value} {{ {cases}, _ => 0 }}"), "never equal");
    }
}

#[test]
fn a_switch_on_a_check_is_an_error_wherever_the_check_came_from() {
    let rhai = "fn read(it) { switch it { true => 1, _ => 0 } } § read(dice(\"d2\").against(2))";
    fails(rhai, ".success");
}

#[test]
fn a_switch_may_mix_kinds() {
    is("switch \"none\" { 5 => 1, _ => 0 }", 0);
    is("switch \"5\" { 5 => 1, \"5\" => 2 }", 2);
    is("switch 7 { true => 1, [1] => 2, 1..5 => 3, _ => 0 }", 0);
    is("switch () { 5 => 1, _ => 0 }", 0);
    is("switch \"3\" { \"x\" if ann.life > 3 => 3, \"y\" => switch 3 { 3 => 1 }, _ => 0 }", 0);
}

#[test]
fn a_letter_matches_the_same_text() {
    is("switch \"abc\"[0] { \"a\" => 1, _ => 0 }", 1);
}

#[test]
fn a_search_that_could_never_find_is_an_error() {
    for rhai in ["\"2\" in ann.bag", "\"torch\" in ann.gear", "ann.bag.index_of([2])"] {
        fails(rhai, "never equal");
    }
    fails("dice(\"d2\").against(2) in []", ".success");
    is("\"x\" in [[1], \"y\"]", false);
}

#[test]
fn what_was_not_found_is_not_the_last_item() {
    fails("ann.bag.remove(ann.bag.index_of(9))", "found nothing");
    fails("ann.bag[ann.bag.index_of(9)]", "found nothing");
    is("ann.bag.remove(ann.bag.index_of(2))", 2);
}

#[test]
fn the_better_outcome_goes_by_the_ladder() {
    is("max(\"miss\", \"hit\") + min(\"miss\", \"hit\") + max(\"a\", \"b\")", "hitmissb");
}
