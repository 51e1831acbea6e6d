//! Limits on rolls and on the work of finding odds.

use super::{budget, odds_of, parsed};
use crate::dice::{Expression, OddsError, Stream, Work};

#[test]
fn a_roll_may_reach_the_limits() {
    let roll = parsed("10000d1000000").roll(&mut Stream::new(1)).unwrap();
    assert_eq!(roll.thrown(), 10_000);
}

#[test]
fn explosions_and_rerolls_past_the_limit_are_an_error() {
    for notation in ["10000d6!", "10000d6ro1", "(d2+9999)d6"] {
        let error = parsed(notation).total(&mut Stream::new(1)).unwrap_err();
        assert!(error.message.contains("10,000 dice"), "{notation}");
    }
}

#[test]
fn long_and_deep_text_is_refused_before_it_can_overflow_the_stack() {
    let nested = |depth| format!("{}d2{}", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(odds_of(&nested(64)).mean(), 1.5);
    assert_eq!(odds_of(&format!("0{}", "+1".repeat(4_999))).mean(), 4_999.0);
    for text in [nested(65), "1+".repeat(5_000) + "1", format!("d6{}", "kh".repeat(17))] {
        assert!(Expression::parse(&text).is_err());
    }
}

#[test]
fn a_refusal_leaves_the_budget_as_it_was() {
    let mut work = Work::new(10);
    assert_eq!(work.spend(4), Ok(()));
    assert_eq!(work.spend(7), Err(OddsError::TooMuchWork));
    assert_eq!(work.left(), 6);
    assert_eq!(work.spend(6), Ok(()));
}

#[test]
fn a_histogram_too_large_for_memory_is_refused_whatever_the_budget() {
    for notation in ["10000d1000000", "3d1000000", "d5000*1000000+d5000", "d5000*d5000"] {
        let mut work = Work::new(u64::MAX);
        let odds = parsed(notation).distribution_within(&mut work);
        assert_eq!(odds.err(), Some(OddsError::TooMuchWork), "{notation}");
        assert!(u64::MAX - work.left() < 1_000_000, "{notation}");
    }
}

#[test]
fn every_method_stops_when_the_budget_does() {
    let notations = "1000d6 100d100 d100!>1 500d20kh250 500d6dh1dl1 50d20!kh25 30d10kh20ro1kh10
        d6xxxxxxxxxxxxxxxx d1000*d1000 (100d100-99)d6";
    for notation in notations.split_whitespace() {
        let odds = parsed(notation).distribution_within(&mut Work::new(1_000_000));
        assert_eq!(odds.err(), Some(OddsError::TooMuchWork), "{notation}");
    }
    let pools = parsed("20d20").pools(&mut Work::new(1_000_000));
    assert_eq!(pools, Err(OddsError::TooMuchWork));
}

#[test]
fn odds_fail_where_any_roll_would() {
    for (notation, spot, message) in [
        ("6/(d6-3)", "(d6-3)", "divides by zero"),
        ("1+(d6-2)d4", "(d6-2)d4", "cannot roll -1 dice"),
        ("9223372036854775802+d6", "d6", "too large"),
        ("d6*2000000000000000000", "2000000000000000000", "too large"),
        ("(-9223372036854775807-1)/(2*d4-5)", "(2*d4-5)", "too large"),
        ("(d2*6000)d2", "(d2*6000)d2", "10,000 dice"),
        ("(d2*4000)d1+3000d1", "3000d1", "10,000 dice"),
    ] {
        let Err(OddsError::Dice(error)) = parsed(notation).distribution_within(&mut budget())
        else {
            panic!("{notation} has no error");
        };
        assert_eq!(&notation[error.span], spot);
        assert!(error.message.contains(message), "{}", error.message);
    }
}
