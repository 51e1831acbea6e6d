//! Tests of the notation, by topic, and the helpers that they share.

mod brute_force;
mod contests;
mod limits;
mod lookalikes;
mod odds;
mod properties;
mod refusals;
mod rolls;
mod search;
mod sources;
mod words;

use super::{Distribution, Expression, GivenFaces, Roll, Work};

#[track_caller]
fn parsed(notation: &str) -> Expression {
    Expression::parse(notation).unwrap_or_else(|error| panic!("{notation}: {error}"))
}

/// Rolls with exactly these faces, checking that both ways of rolling agree.
#[track_caller]
fn rolled(notation: &str, faces: &[i64]) -> Roll {
    let expression = parsed(notation);
    let mut given = GivenFaces::new(faces.to_vec());
    let roll = expression.roll(&mut given);
    let roll = roll.unwrap_or_else(|error| panic!("{notation}: {error}"));
    assert_eq!(given.finish(), Ok(()), "{notation}");
    assert_eq!(roll.drawn(), faces, "{notation}");
    let total = expression.total(&mut GivenFaces::new(faces.to_vec()));
    assert_eq!(total, Ok(roll.total), "{notation}");
    roll
}

fn budget() -> Work {
    Work::new(500_000_000)
}

/// The distribution, checked for what must hold of every one.
#[track_caller]
fn odds_of(notation: &str) -> Distribution {
    let odds = parsed(notation).distribution_within(&mut budget());
    let odds = odds.unwrap_or_else(|error| panic!("{notation}: {error}"));
    assert!(odds.iter().is_sorted_by(|a, b| a.0 < b.0), "{notation}");
    assert!(odds.iter().all(|(_, chance)| chance > 0.0), "{notation}");
    assert!((0.0..1e-14).contains(&odds.unresolved()), "{notation}");
    assert_close(odds.iter().map(|(_, chance)| chance).sum(), 1.0, notation);
    odds
}

/// Compares by ratio, so that a tiny chance is held to as many digits as a large one.
#[track_caller]
fn assert_close(found: f64, expected: f64, what: &str) {
    assert!(
        (found - expected).abs() <= 1e-11 * expected.abs(),
        "{what}: found {found:e}, expected {expected:e}"
    );
}
