//! Notation that is refused, and what the user is told.

use super::parsed;
use crate::dice::{DiceError, Expression, GivenFaces};

#[track_caller]
fn refusal(notation: &str) -> DiceError {
    Expression::parse(notation).expect_err(notation)
}

#[test]
fn each_error_points_at_its_spot() {
    for (notation, spot, message) in [
        ("", "", "nothing to roll"),
        ("d0", "d0", "at least one side"),
        ("  1 + d0", "d0", "at least one side"),
        ("2d", "d", "no number of sides"),
        ("d(d6)", "d(d6)", "cannot be rolled"),
        ("d1000001", "d1000001", "1,000,000 sides"),
        ("(-3)d6", "(-3)", "cannot roll -3 dice"),
        ("10001d6", "10001", "10,000 dice"),
        ("6000d6+6000d4", "6000d4", "10,000 dice"),
        ("9999999999999999d5", "9999999999999999", "10,000 dice"),
        ("1+99999999999999999999", "99999999999999999999", "too large"),
        ("1d6/0", "0", "divides by zero"),
        ("1d6/(2-2)", "(2-2)", "divides by zero"),
        ("d1!", "!", "never end"),
        ("d6!!>=1", "!!>=1", "never end"),
        ("d2rr1rr2", "rr2", "never end"),
        ("d6!7", "!7", "no die here"),
        ("4d6zz1", "zz1", "does not belong"),
        ("2d6 3", "3", "does not belong"),
        ("1.5", ".", "does not belong"),
        ("(1d6 + 3 + )", ")", "missing before"),
        ("1d6 +", "+", "missing at the end"),
        ("(1d6", "(", "never closed"),
        ("2d6[fire", "[fire", "never closed"),
        ("max(d6)", "max(d6)", "two or more"),
        ("d6ro", "ro", "needs a number"),
        ("d{1,x,3}", "x", "one whole number"),
        ("2d{1,2", "d{1,2", "never closed"),
        ("d{boon}", "d{boon}", "no die `boon`"),
        ("{d6, d8", "{", "never closed"),
        ("floor(d6/2*3)", "2", "rounded at once"),
        ("5d10f1", "f1", "no successes"),
    ] {
        let error = refusal(notation);
        assert_eq!(&notation[error.span], spot, "{notation}");
        assert!(error.message.contains(message), "{}", error.message);
        assert!(error.help.is_some(), "{notation}");
    }
}

#[test]
fn a_spelling_with_two_meanings_is_refused_with_both() {
    for (notation, choices) in [
        ("4d6r1", ["`ro1`", "`rr1`"]),
        ("4d6r<3", ["`ro<3`", "`rr<3`"]),
        ("d66", ["`d6*10+d6`", "`d(66)`"]),
    ] {
        let help = refusal(notation).help.unwrap();
        assert!(choices.iter().all(|choice| help.contains(choice)), "{help}");
    }
}

#[test]
fn comparing_a_total_is_refused_with_how_to_get_its_chance() {
    for notation in ["2d6>=7", "2d6+1>=7", "2d6!>=7", "3d6max4>4"] {
        let help = refusal(notation).help.unwrap();
        assert!(help.contains("at-least column"), "{notation}: {help}");
    }
}

#[test]
fn an_error_that_depends_on_the_faces_comes_when_they_are_rolled() {
    for (notation, face, spot) in [
        ("6/(d6-1)", 1, "(d6-1)"),
        ("(d4-2)d6", 1, "(d4-2)d6"),
        ("9223372036854775802+d6", 6, "d6"),
    ] {
        let error = parsed(notation).roll(&mut GivenFaces::new(vec![face]));
        assert_eq!(&notation[error.unwrap_err().span], spot);
    }
}
