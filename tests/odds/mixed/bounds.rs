//! How far a share of some plays can be from its true chance.

use std::ops::RangeInclusive;

/// The natural logarithm of the odds against any one share falling outside its bounds.
const SURENESS: f64 = 18.0;

/// The chances that could have given this share, by Chernoff's bound. It holds for any number of plays.
pub fn plausible(share: f64, plays: f64) -> RangeInclusive<f64> {
    let part =
        |share: f64, chance: f64| if share > 0.0 { share * (share / chance).ln() } else { 0.0 };
    let fits =
        |chance: f64| plays * (part(share, chance) + part(1.0 - share, 1.0 - chance)) <= SURENESS;
    let edge = |mut outside: f64| {
        let mut inside = share;
        for _ in 0..50 {
            let middle = inside.midpoint(outside);
            *(if fits(middle) { &mut inside } else { &mut outside }) = middle;
        }
        outside
    };
    edge(0.0)..=edge(1.0)
}

#[test]
fn with_no_hits_a_chance_is_at_most_what_makes_that_rare_enough() {
    let most = 1.0 - (-SURENESS / 1_000.0).exp();
    assert!((plausible(0.0, 1_000.0).end() - most).abs() < 1e-9);
    assert!(!plausible(0.3412, 2_500.0).contains(&0.2711));
}
