//! Odds checked against published tables and formulas.

use super::{assert_close, budget, odds_of, parsed, rolled};
use crate::dice::{Distribution, OddsError};

#[test]
fn means_match_published_values_and_formulas() {
    for (notation, mean) in [
        ("4d6kh3", 15869.0 / 1296.0),
        ("2d20kh1", 553.0 / 40.0),
        ("d6!", 21.0 / 5.0),
        ("2d6!+1d4!", 176.0 / 15.0),
        ("2d6ro<=2", 25.0 / 3.0),
        ("5d10!>=9cs>=8", 15.0 / 8.0),
        ("100d6", 350.0),
        ("50d10>=7", 20.0),
        ("d20!+d12!+2d6!", 26.543540669856),
        // Icepool, xdy and Eurydice agree on these two.
        ("20d10kh10", 78.642857133581),
        ("100d20kh10", 193.690200698506),
    ] {
        assert_close(odds_of(notation).mean(), mean, notation);
    }
}

#[test]
fn chances_match_published_values() {
    assert_close(odds_of("d4!").at_least(6), 3.0 / 16.0, "d4!");
    assert_close(odds_of("max(d4!,d6!)").at_least(4), 5.0 / 8.0, "wild die");
    assert_close(odds_of("4dF").between(0, 0), 19.0 / 81.0, "4dF");
}

/// The mean of the highest of some dice, as the sum of its chances of reaching each face.
fn mean_of_highest(dice: i32, sides: i32) -> f64 {
    let reaches = |below| 1.0 - (f64::from(below) / f64::from(sides)).powi(dice);
    (0..sides).map(reaches).sum()
}

#[test]
fn large_pools_have_the_means_that_formulas_give() {
    let highest = mean_of_highest(60, 6);
    for (notation, mean) in [
        ("1000d6", 3500.0),
        ("40d100", 2020.0),
        ("200d6!", 840.0),
        ("100d6!p", 400.0),
        ("10000d10>=7f1", 3000.0),
        ("(10d10)d6", 192.5),
        ("(d6!)d4", 10.5),
        ("60d6dh1", 210.0 - highest),
        ("60d6dl1", 210.0 - (7.0 - highest)),
        ("40d6dh3dl3", 34.0 * 3.5),
        ("3d1000kh", mean_of_highest(3, 1000)),
        // An explosion only ever follows a top face, so it cannot change the highest die.
        ("30d20!kh", mean_of_highest(30, 20)),
        ("12d6!kh1000", 12.0 * 4.2),
    ] {
        assert_close(odds_of(notation).mean(), mean, notation);
    }
}

#[test]
fn what_is_kept_and_what_is_dropped_add_up_to_the_pool() {
    for (pool, mean) in [("30d20", 315.0), ("8d6!p", 32.0), ("5d6!!", 21.0)] {
        let kept = odds_of(&format!("{pool}kh3")).mean();
        assert_close(kept + odds_of(&format!("{pool}dh3")).mean(), mean, pool);
    }
}

#[test]
fn the_highest_of_a_thousand_dice_mirror_the_lowest() {
    let (highest, lowest) = (odds_of("1000d20kh10"), odds_of("1000d20kl10"));
    for total in 150..=200 {
        let mirrored = lowest.between(210 - total, 210 - total);
        assert_close(highest.between(total, total), mirrored, "1000d20");
    }
}

#[test]
fn tails_keep_their_digits() {
    let odds = odds_of("100d6");
    let one_roll = 6.0_f64.powi(-100);
    assert_close(odds.at_least(600), one_roll, "all sixes");
    assert_close(odds.between(i64::MIN, 101), 101.0 * one_roll, "one two");
    assert_close(odds_of("30d20").between(31, 31), 30.0 * 20.0_f64.powi(-30), "d20");
    assert_close(odds_of("50d6!").between(50, 50), 6.0_f64.powi(-50), "all ones");
    assert_close(odds_of("100d20kh10").between(10, 10), 20.0_f64.powi(-100), "kept");
    assert_close(odds_of("d6!").at_least(31), 6.0_f64.powi(-5), "five sixes");
}

#[test]
fn a_small_chance_between_two_large_ones_keeps_its_digits() {
    let odds = odds_of("(d2*2-3)*(100d2>=2)");
    assert_close(odds.between(-1, 1), 101.0 * 0.5_f64.powi(100), "valley");
}

#[test]
fn impossible_totals_have_exactly_no_chance() {
    let odds = odds_of("d20!");
    for (low, high) in [(20, 20), (40, 40), (i64::MIN, 0), (5, 4), (i64::MAX, i64::MIN)] {
        assert_eq!(odds.between(low, high).to_bits(), 0, "{low} to {high}");
        assert_eq!(odds.within(low, high).count(), 0, "{low} to {high}");
    }
}

#[test]
fn a_range_includes_both_of_its_ends() {
    let odds = odds_of("d13");
    for low in 1..=13 {
        for high in low..=13 {
            assert_close(odds.between(low, high), (high - low + 1) as f64 / 13.0, "d13");
            assert!(odds.within(low, high).map(|(total, _)| total).eq(low..=high));
        }
    }
    assert_eq!(odds.between(i64::MIN, i64::MAX), 1.0);
}

#[test]
fn only_endless_rolls_leave_anything_unresolved() {
    for notation in ["100d6", "4d6rr1kh3", "3d6xo"] {
        assert_eq!(odds_of(notation).unresolved(), 0.0, "{notation}");
    }
    for notation in ["d6!", "2d6!!kh1", "3d6!dl1", "(d4!)d4", "2*d6!", "3d4kh2!!kl1"] {
        assert!(odds_of(notation).unresolved() > 0.0, "{notation}");
    }
}

#[test]
fn what_is_unresolved_is_the_chance_of_the_totals_left_out() {
    // A d2! reaches 2k + 1 after k explosions, and goes past it after one more.
    let odds = odds_of("d2!");
    let (highest, _) = odds.iter().next_back().unwrap();
    assert_close(odds.unresolved(), 0.5_f64.powi(highest as i32 / 2 + 1), "d2!");
}

#[test]
fn all_ones_is_one_roll_among_all() {
    for (notation, dice, total, one_in) in [
        ("2d6+3", 2, 5, 36.0),
        ("max(1, d4!-2)", 1, 1, 4.0),
        ("4d6kh3", 4, 3, 1296.0),
        ("d6ro1", 2, 1, 36.0),
        ("(d4)d8", 2, 1, 32.0),
        ("2dF", 2, 2, 9.0),
    ] {
        let (found, chance) = parsed(notation).all_ones().unwrap();
        assert_eq!(found, total, "{notation}");
        assert_close(chance, 1.0 / one_in, notation);
        assert!(rolled(notation, &vec![1; dice]).all_ones(), "{notation}");
    }
    for notation in ["7", "0d6", "d6rr1", "d6!1", "dF!"] {
        assert_eq!(parsed(notation).all_ones(), None, "{notation}");
    }
}

#[test]
fn only_a_pool_has_pools() {
    for notation in ["2d6+1", "(d4)d6", "3"] {
        let pools = parsed(notation).pools(&mut budget());
        assert!(matches!(pools, Err(OddsError::Dice(_))), "{notation}");
    }
}

#[test]
fn five_ten_sided_dice_fall_in_2002_pools() {
    let pools = parsed("5d10").pools(&mut budget()).unwrap();
    assert_eq!(pools.outcomes.len(), 2002);
    let straight = pools.outcomes.iter().find(|(pool, _)| *pool == [5, 4, 3, 2, 1]);
    assert_close(straight.unwrap().1, 120.0 / 100_000.0, "straight");
}

#[test]
fn distributions_can_be_shared_between_threads() {
    fn shareable<T: Clone + Send + Sync>() {}
    shareable::<Distribution>();
}

#[test]
fn notation_from_other_rollers_has_its_usual_odds() {
    let best = odds_of("{1d4!, 1d6!}kh1");
    assert_close(best.iter().filter(|(total, _)| *total >= 4).map(|it| it.1).sum(), 0.625, "best");
    for (notation, mean) in [
        ("floor((18d10 + 36) ÷ 2)", 67.25),
        ("1d20cs<=(10+5)", 0.75),
        ("5d10cs>=8x>=9", 1.875),
        ("1d6[Fire [greater]]+2", 5.5),
        // 1 to 4 halved is 0.5, 1, 1.5 and 2.
        ("floor(d4/2)", 1.0),
        ("ceil(d4/2)", 1.5),
        ("round(d4/2)", 1.5),
        ("round(-d4/2)", -1.0),
    ] {
        assert_close(odds_of(notation).mean(), mean, notation);
    }
}
