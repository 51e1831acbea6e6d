//! Differences and winners.

use super::{assert_close, budget, odds_of};
use crate::dice::{OddsError, winners};

#[test]
fn the_difference_of_two_dice_is_a_triangle() {
    let margin = odds_of("d20+3").minus(&odds_of("d20"), &mut budget()).unwrap();
    assert_eq!(margin.iter().count(), 39);
    for (by, chance) in margin.iter() {
        assert_close(chance, (20 - (by - 3).abs()) as f64 / 400.0, "margin");
    }
}

#[test]
fn equal_exploding_dice_tie_as_the_series_says() {
    // Five totals at each depth: 5/36 + 5/36^2 + ... = 1/7.
    let die = odds_of("d6!");
    let margin = die.minus(&die, &mut budget()).unwrap();
    assert_close(margin.between(0, 0), 1.0 / 7.0, "tie");
    assert_close(margin.at_least(1), 3.0 / 7.0, "win");
    let contest = winners(&[(&die, 0), (&die, 0)], &mut budget()).unwrap();
    assert_close(contest.tie, 1.0 / 7.0, "tie");
    assert_close(contest.sole[1], 3.0 / 7.0, "win");
    assert_close(contest.unresolved, 2.0 * die.unresolved(), "unresolved");
}

#[test]
fn a_difference_that_can_overflow_is_an_error() {
    let margin = odds_of("9223372036854775807").minus(&odds_of("dF"), &mut budget());
    assert!(matches!(margin, Err(OddsError::Dice(_))));
}

#[test]
fn three_sides_win_as_often_as_their_rolls_do() {
    let mut wins = [0.0; 3];
    for roll in 0..4 * 6 * 8 {
        let totals = [roll % 4 + 3, roll / 4 % 6 + 1, roll / 24];
        for (side, wins) in wins.iter_mut().enumerate() {
            let rivals = totals.iter().filter(|&&total| total >= totals[side]);
            *wins += f64::from(rivals.count() == 1) / 192.0;
        }
    }
    let sides = [(&odds_of("d4"), 2), (&odds_of("d6"), 0), (&odds_of("d8"), -1)];
    let contest = winners(&sides, &mut budget()).unwrap();
    for (found, expected) in contest.sole.into_iter().zip(wins) {
        assert_close(found, expected, "sole");
    }
    assert_close(contest.tie, 1.0 - wins.iter().sum::<f64>(), "tie");
}

#[test]
fn what_cannot_happen_in_a_contest_has_exactly_no_chance() {
    let even = odds_of("2*d6");
    let sides = [(&even, i64::MAX), (&even, i64::MAX - 1), (&even, i64::MIN)];
    let contest = winners(&sides, &mut budget()).unwrap();
    assert_eq!((contest.tie, contest.sole[2]), (0.0, 0.0));
    assert_close(contest.sole[0], 21.0 / 36.0, "sole");
}

#[test]
fn one_side_always_wins_and_no_sides_never_do() {
    let alone = winners(&[(&odds_of("d4"), 0)], &mut budget()).unwrap();
    assert_eq!((alone.sole, alone.tie), (vec![1.0], 0.0));
    assert_eq!(winners(&[], &mut budget()).unwrap().tie, 1.0);
}
