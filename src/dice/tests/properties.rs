//! What holds of any notation, tried on generated examples.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::{brute_force, odds_of, parsed, rolled};
use crate::dice::{Expression, OddsError, Stream, Work};

const ENDING: &[&str] =
    &["kh", "kh2", "kl", "kl2", "dh", "dl", "dl2", "ro1", "ro>=2", "xo", "xo1", "min2", "max2"];
const ENDLESS: &[&str] = &["!", "!!", "!p", "x=1", "!!1", "!p2", "rr1", "rr3"];
const TALLIES: &[&str] = &["", "", "", "cs>=2", "cs=1", "cs>=3f1", "cs<3f>=2"];

fn cases(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(20), failure_persistence: None, ..Config::default() }
}

fn term(counts: &'static [&str], modifiers: Vec<&'static str>) -> BoxedStrategy<String> {
    let die = select(&["d2", "d3", "d4", "dF"][..]);
    let modifiers = vec(select(modifiers), 0..4);
    (select(counts), die, modifiers, select(TALLIES))
        .prop_map(|(count, die, modifiers, tally)| {
            [count, die, &modifiers.concat(), tally].concat()
        })
        .prop_filter("refused", |text| Expression::parse(text).is_ok())
        .boxed()
}

fn any_pool() -> BoxedStrategy<String> {
    term(&["", "2", "3"], [ENDING, ENDLESS].concat())
}

fn arithmetic() -> impl Strategy<Value = String> {
    let number = (-3..7).prop_map(|number| format!("({number})"));
    let dice = || term(&["0", "", "2", "(d2)"], ENDING.to_vec());
    let leaf = prop_oneof![number, dice(), dice()];
    let shapes = ["(A+B)", "(A-B)", "A*B", "A/B", "-(A)+B", "min(A,B)", "max(A,B)", "((A)d2+B)"];
    let tree = leaf.prop_recursive(2, 3, 2, move |inner| {
        (select(shapes.to_vec()), inner.clone(), inner)
            .prop_map(|(shape, left, right)| shape.replace('A', &left).replace('B', &right))
    });
    tree.prop_filter("refused", |text| Expression::parse(text).is_ok())
}

/// Pieces of notation in any order, which get much further into the parser than random text.
fn jumble() -> impl Strategy<Value = String> {
    let pieces = "d d d6 2d4 dF d% 0 1 2 66 1000000 9223372036854775807 ( ) [ ] , + - − * × / ! !! \
        !p x xo k kl dh ro rr r min max cs f > >= < = ≤ é .";
    let pieces: Vec<_> = pieces.split(' ').chain([" ", "\n"]).collect();
    vec(select(pieces), 0..8).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(cases(120))]

    #[test]
    fn any_order_of_modifiers_has_the_odds_of_its_rolls(notation in any_pool()) {
        let tried = brute_force::totals(&parsed(&notation), 1_500);
        match parsed(&notation).distribution_within(&mut Work::new(2_000_000)) {
            Err(OddsError::TooMuchWork) => prop_assume!(false),
            odds => tried.assert_allows(odds?.iter(), &notation),
        }
    }

    #[test]
    fn any_order_of_modifiers_has_the_pools_of_its_rolls(notation in any_pool()) {
        match parsed(&notation).pools(&mut Work::new(1_000_000)) {
            Err(OddsError::TooMuchWork) => prop_assume!(false),
            pools => {
                let tried = brute_force::pools(&parsed(&notation), 600);
                tried.assert_allows(pools?.outcomes, &notation);
            }
        }
    }

    #[test]
    fn arithmetic_has_the_odds_and_the_errors_of_its_rolls(notation in arithmetic()) {
        let tried = brute_force::totals(&parsed(&notation), 1_500);
        match parsed(&notation).distribution_within(&mut super::budget()) {
            Err(OddsError::Dice(_)) => prop_assert!(tried.failed || tried.untried > 0.0),
            odds => {
                prop_assert!(!tried.failed);
                tried.assert_allows(odds?.iter(), &notation);
            }
        }
    }

    #[test]
    fn the_faces_of_a_roll_repeat_it(notation in any_pool(), seed: u64) {
        let roll = parsed(&notation).roll(&mut Stream::new(seed))?;
        prop_assert_eq!(rolled(&notation, &roll.drawn()), roll);
    }
}

proptest! {
    #![proptest_config(cases(3_000))]

    #[test]
    fn no_text_panics_and_every_error_points_into_it(
        text in prop_oneof![9 => jumble(), 1 => any::<String>()],
    ) {
        match Expression::parse(&text) {
            Err(error) => prop_assert!(text.get(error.span).is_some()),
            Ok(expression) => {
                let _ = expression.distribution_within(&mut Work::new(100_000));
                let _ = expression.pools(&mut Work::new(100_000));
                match expression.roll(&mut Stream::new(1)) {
                    Ok(roll) => prop_assert!(!roll.to_string().is_empty()),
                    Err(error) => prop_assert!(expression.text().get(error.span).is_some()),
                }
            }
        }
    }
}

#[test]
fn played_rolls_fit_the_odds() {
    const ROLLS: usize = 4_000;
    let notations = "2d6 4d6kh3 d20!+d12! 10d10!kh5 8d6!pdl2dh2 6d10!!kh3 12d10!>=9cs>=8f1
        (2d4)d6rr1 7d6kh5ro1kl3 max(3d6,d20)*d4/3";
    for notation in notations.split_whitespace() {
        let (expression, odds) = (parsed(notation), odds_of(notation));
        let mut stream = Stream::new(5);
        let roll = |_| expression.total(&mut stream).unwrap();
        let mut totals: Vec<i64> = (0..ROLLS).map(roll).collect();
        totals.sort_unstable();
        assert!(totals.iter().all(|&total| odds.between(total, total) > 0.0));
        for (total, _) in odds.iter() {
            let share = totals.partition_point(|&rolled| rolled <= total) as f64 / ROLLS as f64;
            // By the Dvoretzky-Kiefer-Wolfowitz bound, fair dice stray this far once in 9,000 seeds.
            let gap = (share - odds.between(i64::MIN, total)).abs();
            assert!(gap < 0.035, "{notation} at {total}: {gap}");
        }
    }
}
