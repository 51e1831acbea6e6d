//! Text that a person would read in one way, and Rhai in another.

use super::{fails, is};
use crate::harness::{assert_has, house_rule};

#[test]
fn a_minus_before_a_power_needs_brackets() {
    for rhai in ["let n = -2**2; n", "let n = - 2 ** 2; n", "3 * -ann.life ** 2", "2 ** (-1 ** 2)"]
    {
        fails(rhai, "`-(2 ** 2)`");
    }
    is("[(-2) ** 2, -(2 ** 2), 1 -2**2, (-ann.life) ** 2]", [4, -4, -3, 25]);
}

#[test]
fn other_doubtful_orders_need_brackets() {
    fails("ann.bag.get(0) ?? 0 + 2", "`(a ?? 0) + b`");
    fails("1 << 2 + 3", "`a << (b + c)`");
    is("[(ann.bag.get(0) ?? 0) + 2, (1 << 2) + 3, 1 << (2 + 3)]", [4, 7, 32]);
}

#[test]
fn an_if_that_begins_a_sum_needs_brackets() {
    fails("if ann.down { ann.speed } else { ann.life } + 3", "starts a new statement");
    fails("switch 1 { 1 => { ann.life } } - 3", "starts a new statement");
    is("let n = if ann.down { 1 } else { 2 } - 3; if ann.down { return 0; } -n", 1);
}

#[test]
fn a_number_in_any_base_must_fit() {
    let ones = "1".repeat(64);
    for number in [
        "0xFFFFFFFFFFFFFFFF",
        "-0xFFFF_FFFF_FFFF_FFFF",
        "0o1000000000000000000000",
        &format!("0b{ones}"),
    ] {
        fails(&format!("let é = `${{1}}`; [{number}]"), "too large");
    }
    is("[0x7FFFFFFFFFFFFFFF, -0xFF, 0b101]", [i64::MAX, -255, 5]);
}

#[test]
fn slips_of_the_hand_are_errors() {
    fails("ann.life =- 3", "`-=`");
    fails("for n in 3..=1 { ann.life -= n; }", "backwards");
    is("ann.life=-3; ann.life", -3);
}

#[test]
fn a_formula_is_read_as_strictly() {
    for (formula, words) in [
        ("-might ** 2", "before the `**`"),
        ("if prone { might } else { life } + 1", "new statement"),
        ("switch `${might}` { 0..9 => 1, _ => 0 }", "never equal"),
    ] {
        let folder = house_rule(&format!("stats: {{ odd: {{ derived: '{formula}' }} }}"));
        assert_has(&folder.under("house.yaml", "eval ann.odd").failed(), &[words]);
    }
}
