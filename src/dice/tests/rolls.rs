//! What notation comes to with given faces.

use super::{parsed, rolled};

#[track_caller]
fn assert_totals(cases: &[(&str, &[i64], i64)]) {
    for &(notation, faces, total) in cases {
        assert_eq!(rolled(notation, faces).total, total, "{notation}");
    }
}

#[test]
fn dice_of_each_kind_add_up() {
    assert_totals(&[
        ("2d6+7", &[3, 3], 13),
        ("0d6", &[], 0),
        ("(1+2)d6", &[1, 2, 3], 6),
        ("d%", &[100], 100),
        ("4dF", &[-1, 0, 1, 1], 1),
        ("d(66)", &[66], 66),
        ("d(2*4)", &[8], 8),
        ("(d4)d6", &[2, 5, 6], 11),
    ]);
}

#[test]
fn case_spaces_and_printed_signs_are_accepted() {
    assert_totals(&[
        ("D20 + 5 + D6", &[11, 2], 18),
        ("4d6KH3", &[1, 3, 5, 6], 14),
        ("1d6 + -1", &[1], 0),
        ("1d6−6", &[1], -5),
        ("-3d6", &[1, 2, 3], -6),
        ("d6 × 2", &[4], 8),
        (" 2Df ", &[1, 1], 2),
    ]);
}

#[test]
fn arithmetic_follows_precedence_and_rounds_down() {
    assert_totals(&[
        ("4d20/4", &[17, 4, 18, 16], 13),
        ("(1d6-8)/2", &[1], -4),
        ("7/-d4", &[2], -4),
        ("1+d6*2", &[3], 7),
        ("10-d4-1", &[2], 7),
        ("max(d4!,d6!)", &[4, 1, 3], 5),
        ("min(d6, 3, d8)", &[5, 4], 3),
    ]);
}

#[test]
fn keeps_and_drops_default_to_one_and_stop_at_the_pool() {
    assert_totals(&[
        ("4d6k3", &[1, 3, 5, 6], 14),
        ("4d6d1", &[1, 3, 5, 6], 14),
        ("2d20kl", &[17, 4], 4),
        ("2d6kh5", &[2, 5], 7),
        ("3d6dh", &[2, 6, 3], 5),
        ("3d6dl2", &[2, 6, 3], 6),
        ("2d6dl5", &[2, 5], 0),
        ("9d6kh2", &[1, 2, 6, 3, 4, 5, 1, 2, 3], 11),
    ]);
}

#[test]
fn rerolls_happen_once_or_until_they_stop() {
    assert_totals(&[
        ("2d6ro<=2", &[1, 2, 5], 7),
        ("1d6rr1", &[1, 1, 4], 4),
        ("d6ro1", &[1, 1], 1),
        ("d6rr1rr2", &[2, 1, 2, 3], 3),
    ]);
}

#[test]
fn explosions_add_dice_in_each_style() {
    assert_totals(&[
        ("d8!+d6!", &[8, 2, 6, 6, 3], 25),
        ("1d6!p", &[6, 6, 2], 12),
        ("1d6xo", &[6, 6], 12),
        ("2d6!!kh1", &[6, 4, 3], 10),
        ("2d6!kh1", &[6, 4, 3], 6),
        ("d6x", &[6, 6, 1], 13),
        ("d10!>=9", &[9, 10, 2], 21),
        ("d6!5", &[5, 6], 11),
        ("d6!-1", &[6, 2], 7),
    ]);
}

#[test]
fn clamps_act_on_each_die() {
    assert_totals(&[
        ("2d20khmin10", &[3, 7], 10),
        ("2d6min3", &[1, 5], 8),
        ("2d6max5", &[6, 2], 7),
    ]);
}

#[test]
fn counts_use_strict_comparisons_and_take_away_failures() {
    assert_totals(&[
        ("3d6>3", &[3, 3, 4], 1),
        ("3d6>=5f1", &[1, 5, 6], 1),
        ("3d6<3", &[2, 3, 4], 1),
        ("3d6<=3", &[2, 3, 4], 2),
        ("3d6=3", &[3, 3, 4], 2),
        ("3d6cs3", &[3, 3, 4], 2),
        ("2d10cs>=7", &[7, 6], 1),
        ("2d6>=5f<3", &[1, 2], -2),
        ("d6!!cs>=8", &[6, 2], 1),
        ("3d6kh2>=4", &[4, 5, 6], 2),
    ]);
}

#[test]
fn modifiers_apply_left_to_right_to_the_dice_still_kept() {
    assert_totals(&[
        ("5d6kh3kl1", &[1, 2, 3, 4, 5], 3),
        ("2d6kh1!", &[6, 3, 4], 10),
        ("2d6kl1!", &[6, 3], 3),
        ("d6min2ro1", &[1], 2),
        ("d6ro1min2", &[1, 1], 2),
    ]);
}

#[test]
fn only_the_first_modifier_draws_straight_after_its_die() {
    assert_totals(&[("2d6!ro1", &[6, 1, 3, 5], 14), ("2d6ro1!", &[1, 6, 2, 3], 11)]);
}

#[test]
fn labels_change_nothing() {
    assert_totals(&[("2d6[fire]+1", &[2, 2], 5)]);
}

#[test]
fn a_roll_shows_every_face_and_what_became_of_it() {
    for (notation, faces, shown) in [
        ("4d6kh3+1", &[1, 3, 5, 6][..], "4d6kh3 [(1), 3, 5, 6] + 1"),
        ("d6ro1", &[1, 4], "d6ro1 [(1r), 4]"),
        ("d6!", &[6, 2], "d6! [6!, 2]"),
        ("d6!!", &[6, 6, 2], "d6!! [6!+6!+2]"),
        ("d6min3", &[1], "d6min3 [1->3]"),
        ("3d6>=5f1", &[1, 3, 6], "3d6>=5f1 [1f, 3, 6*]"),
        ("2d6[fire]", &[2, 3], "2d6[fire] [2, 3]"),
    ] {
        assert_eq!(rolled(notation, faces).to_string(), shown);
    }
}

#[test]
fn dice_take_the_nearest_label() {
    let roll = rolled("(d4 + d6[cold])[fire] + d8", &[1, 2, 3]);
    let labels: Vec<_> = roll.groups.iter().map(|group| group.label.as_deref()).collect();
    assert_eq!(labels, [Some("fire"), Some("cold"), None]);
}

#[test]
fn kept_dice_come_highest_first() {
    assert_eq!(rolled("4d6kh3", &[3, 1, 6, 5]).kept(), [6, 5, 3]);
    assert_eq!(rolled("2d6!!", &[2, 6, 1]).kept(), [7, 2]);
}

#[test]
fn all_ones_needs_a_one_on_every_die_thrown() {
    assert!(rolled("2d6+d4", &[1, 1, 1]).all_ones());
    assert!(!rolled("2d6kl1", &[1, 2]).all_ones());
    assert!(!rolled("0d6+1", &[]).all_ones());
}

#[test]
fn a_pool_is_one_term_with_a_fixed_count() {
    assert!(["5d10", "(4d6kh3)[stat]"].map(parsed).iter().all(|dice| dice.is_pool()));
    assert!(!["5d10+1", "(d4)d6", "3"].map(parsed).iter().any(|dice| dice.is_pool()));
}
