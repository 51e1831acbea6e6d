//! Finding faces for a goal.

use super::{parsed, rolled};
use crate::dice::{Expression, GivenFaces, Roll, find_rolls};

fn find_faces(dice: &[Expression], distance: impl Fn(&[Roll]) -> u64) -> Option<Vec<i64>> {
    Some(find_rolls(dice, distance)?.iter().flat_map(Roll::drawn).collect())
}

#[test]
fn rare_totals_are_found() {
    for (notation, goal) in [
        ("d20!+d12!", 60),
        ("d20!+d12!", 250),
        ("d6!-d6!", -70),
        ("100d6", 600),
        ("100d6", 100),
        ("100d6", 577),
        ("1000d6", 6000),
        ("20d20kl3", 60),
        ("30d10>=10", 30),
        ("d1000000", 123_456),
        ("d100*d100", 9_409),
        ("(d6)d6rr1", 36),
        ("100/(d20-1)", 100),
    ] {
        let faces = find_faces(&[parsed(notation)], |rolls| rolls[0].total.abs_diff(goal));
        assert_eq!(rolled(notation, &faces.expect(notation)).total, goal);
    }
}

#[test]
fn all_ones_is_found_with_no_slope_to_follow() {
    let faces = find_faces(&[parsed("20d20!+5d8")], |rolls| (!rolls[0].all_ones()).into());
    assert_eq!(faces, Some(vec![1; 25]));
}

#[test]
fn faces_for_several_rolls_come_in_the_order_drawn() {
    let expressions = ["3d6!", "4d6kh3", "d20!+d12!"].map(parsed);
    let distance = |rolls: &[Roll]| {
        rolls[0].total.abs_diff(40) + rolls[1].total.abs_diff(3) + rolls[2].total.abs_diff(60)
    };
    let faces = find_faces(&expressions, distance).unwrap();
    assert_eq!(find_faces(&expressions, distance).as_ref(), Some(&faces));
    let mut given = GivenFaces::new(faces);
    let totals = expressions.map(|expression| expression.total(&mut given).unwrap());
    assert_eq!((totals, given.finish()), ([40, 3, 60], Ok(())));
}

#[test]
fn the_search_gives_up_on_what_cannot_be_rolled() {
    assert_eq!(find_faces(&[parsed("100d6")], |rolls| rolls[0].total.abs_diff(601)), None);
    assert_eq!(find_faces(&[], |_| 1), None);
    assert_eq!(find_faces(&[], |_| 0), Some(Vec::new()));
}
