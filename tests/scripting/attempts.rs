//! `under`, `again`, `rerolling`, `using`, and dice that are added to an attempt.

use serde_json::{Value as Json, json};

use crate::harness::{Answer, TestGame, assert_close, assert_has, two_dice_reach};

fn played(rhai: &str, faces: &str) -> Json {
    TestGame::tower().run(&format!("eval {{ {rhai} }} dice={faces}"))["results"]["result"].take()
}

fn odds(rhai: &str) -> Json {
    let odds = TestGame::tower().run(&format!("odds eval {{ {rhai} }}"));
    assert_eq!(odds["method"], "exact");
    odds
}

fn chance(rhai: &str) -> f64 {
    odds(rhai).chance("result", true)
}

/// The share of all the ways that some dice can land for which something holds.
fn share(sides: &[i64], holds: impl Fn(&[i64]) -> bool) -> f64 {
    let ways: i64 = sides.iter().product();
    let faces = |mut way: i64| -> Vec<i64> {
        let face = |sides: &i64| {
            let face = way % sides + 1;
            way /= sides;
            face
        };
        sides.iter().map(face).collect()
    };
    (0..ways).filter(|way| holds(&faces(*way))).count() as f64 / ways as f64
}

#[test]
fn under_succeeds_on_the_number_or_less_and_its_margin_is_how_far_under() {
    let check =
        r#"let c = dice("d20").plus(1, "load").under(12); [c.success, c.margin, c.by(3), c.total]"#;
    assert_eq!(played(check, "11"), json!([true, 0, false, 12]));
    assert_eq!(played(check, "12"), json!([false, -1, false, 13]));
    assert_eq!(played(check, "8"), json!([true, 3, true, 9]));
    assert_close(chance(r#"dice("3d6").under(10).success"#), 0.5);
    assert_close(chance(r#"dice("d100").under(45).by(20)"#), 0.25);
    assert_close(chance(r#"dice("d20").under(20).failed("no").success"#), 0.0);
    let line = r#"eval { dice("d20").under(12).success } dice=7"#;
    assert_has(&TestGame::tower().text(line), &["d20 [7] = 7 against 12 or less"]);
    assert_eq!(TestGame::tower().run(line)["rolls"][0]["under"], true);
}

#[test]
fn again_rolls_the_same_attempt_against_the_same_number() {
    let twice = r#"let c = dice("2d6").plus(1, "x").against(9); c.success || c.again().success"#;
    assert_close(chance(twice), 1.0 - (1.0 - two_dice_reach(8)).powi(2));
    let both = r#"let c = dice("d6").plus(2).under(5).failed("no"); let d = c.again(); [c.margin, d.margin]"#;
    assert_eq!(played(both, "1,2"), json!([-1, 1]));
}

#[test]
fn again_in_a_contest_leaves_the_rivals_roll_standing() {
    let duel = r#"let c = dice("d6").versus(dice("d6")); c.won || c.again().won"#;
    assert_close(chance(duel), share(&[6, 6, 6], |it| it[0].max(it[2]) > it[1]));
    assert_eq!(played(duel, "1,4,5"), true);
}

#[test]
fn a_contest_answers_for_its_own_sides_dice() {
    let duel = r#"let c = dice("2d4").plus(3).versus(dice("d8"))"#;
    let asked = format!("{duel}; [c.success, c.total, c.natural, c.all_ones]");
    assert_eq!(played(&asked, "1,1,5"), json!([false, 5, 2, true]));
    let lucky = share(&[4, 4, 8], |it| it[0] + it[1] == 2 && 5 > it[2]);
    assert_close(chance(&format!("{duel}; c.won && c.all_ones")), lucky);
}

#[test]
fn rerolling_throws_those_faces_once_more() {
    // Great Weapon Fighting's well-known mean.
    assert_close(odds(r#"dice("2d6").rerolling(1..=2).roll()"#).mean("result"), 25.0 / 3.0);
    for (faces, rerolled) in
        [("[1, 6]", &[1, 6][..]), ("2..4", &[2, 3]), ("[5..=9, 2]", &[2, 5, 6])]
    {
        let found = odds(&format!(r#"dice("d6").rerolling({faces}).roll()"#));
        for face in 1..=6 {
            let kept = |it: &[i64]| if rerolled.contains(&it[0]) { it[1] } else { it[0] };
            assert_close(found.chance("result", face), share(&[6, 6], |it| kept(it) == face));
        }
    }
    assert_eq!(played(r#"dice("d6").rerolling(2..=3).roll()"#, "2,3"), 3);
}

#[test]
fn a_reroll_comes_before_all_else_that_is_done_with_a_die() {
    for (dice, faces, notation) in [
        ("2d20kh1 + 3", "1", "2d20ro1kh1 + 3"),
        ("d4 + 2d8!", "6..=8", "d4 + 2d8ro>=6!"),
        ("5d10>=7f1", "1..=2", "5d10ro<=2>=7f1"),
        ("2d6ro1", "2", "2d6ro<=2"),
        ("2d6ro1ro1", "2", "2d6ro<=2dl0ro1"),
        ("4dF", "-1", "4dFro<=-1"),
        ("(d4)d6[fire]", "4", "(d4ro4)d6ro4[fire]"),
        ("{d8, d6}kh1", "[1, 3]", "{d8ro{1,3}, d6ro{1,3}}kh1"),
        ("7", "1", "7"),
    ] {
        let rhai = format!("dice(\"{dice}\").rerolling({faces}).notation");
        assert_eq!(TestGame::tower().eval(&rhai), notation);
    }
    TestGame::tower().fails(r#"eval dice("d6").rerolling("1")"#, "faces to throw again");
}

#[test]
fn exploding_adds_one_mark_to_each_die_that_can_take_it() {
    for (dice, notation) in [
        ("2d6 + d4[fire] - 1", "2d6! + d4![fire] - 1"),
        ("d6! + d8!! + d10!>=9 + d4", "d6! + d8!! + d10!>=9 + d4!"),
        ("4d6kh3", "4d6kh3!"),
        ("5d10>=7f1", "5d10>=7f1!"),
        ("{d8, d6}kh1", "{d8!, d6!}kh1"),
        ("d1 + d6max5 + 7", "d1 + d6max5 + 7"),
    ] {
        let rhai = format!("dice(\"{dice}\").exploding().exploding().notation");
        assert_eq!(TestGame::tower().eval(&rhai), notation);
    }
    let later = r#"dice("d20").exploding().using("d6").plus(dice("d4")).rerolling(1).roll()"#;
    assert_eq!(played(later, "1,6,2,4,3"), 6 + 2 + 4 + 3);
}

#[test]
fn an_exploding_hook_has_exact_odds_however_many_bring_it() {
    let ace = "{ when: roll, do: value.exploding() }";
    let mut game = TestGame::house(&format!("hooks: {{ a: {ace}, b: {ace}, c: {ace} }}"));
    // A 6, and then 3 or more.
    let found = game.run(r#"odds eval dice("d6").against(9).success"#);
    assert_eq!(found["method"], "exact");
    assert_close(found.chance("result", true), 1.0 / 6.0 * 4.0 / 6.0);
}

#[test]
fn changes_to_an_attempt_give_the_same_roll_in_any_order() {
    let changes = [r#".using("2d4")"#, ".rerolling(1)", r#".plus(dice("d3"))"#, r#".plus(2, "x")"#];
    for first in 0..changes.len() {
        let mut all = changes;
        all.rotate_left(first);
        let rhai = format!(r#"dice("d20").named("A"){}.rerolling(1).roll()"#, all.concat());
        assert_eq!(played(&rhai, "1,1,4,1,3"), 1 + 4 + 3 + 2, "{rhai}");
    }
}

#[test]
fn added_dice_count_towards_the_total_and_not_the_natural_roll() {
    let attack = r#"let c = dice("d20").plus(dice("d4"), "bless").plus(dice("-d6").plus(1, "x")).against(15)"#;
    let asked = format!("{attack}; [c.total, c.natural, c.all_ones]");
    assert_eq!(played(&asked, "1,4,2"), json!([4, 1, true]));
    let hits = |it: &[i64]| it[0] + it[1] - it[2] + 1 >= 15;
    assert_close(chance(&format!("{attack}; c.success")), share(&[20, 4, 6], hits));
    let plain_hit = share(&[20, 4, 6], |it| hits(it) && it[0] < 17);
    assert_close(chance(&format!("{attack}; c.success && c.natural < 17")), plain_hit);
    let shown = TestGame::tower().text(&format!("eval {{ {attack}; 0 }} dice=9,3,2"));
    assert_has(&shown, &["d20 [9] + d4[bless] [3] - d6 [2] +1 x = 11"]);
}

#[test]
fn a_total_that_is_called_out_covers_added_dice_but_cannot_tell_the_natural_roll() {
    let script = r#"fn attack() { dice("d20").plus(dice("d4")).plus(2).against(15) }
fn main(actor, opts) { attack().margin }
fn natural(actor, opts) { attack().natural }"#;
    let mut table = TestGame::scripted("", script);
    assert_eq!(table.run("ann act total=24")["results"]["result"], 9);
    table.fails("ann act natural total=22", "give each face");
}

#[test]
fn dice_that_are_added_to_a_pool_join_it_under_their_reason() {
    let pool =
        r#"let p = pool(dice("2d6").plus(dice("d6"), "help")); [p.count(6), p.part("help").total]"#;
    assert_eq!(played(pool, "6,2,6"), json!([2, 6]));
}

#[test]
fn the_faces_of_unlike_dice_have_exact_odds() {
    for dice in [r#""2d4 + d6""#, r#"dice("2d4").plus(dice("d6"))"#] {
        let rhai = format!(r#"let held = pool("d2"); faces({dice})[1] + held.total > 4"#);
        let is_high = |it: &[i64]| it[..3].iter().filter(|face| **face + it[3] > 4).count() >= 2;
        assert_close(chance(&rhai), share(&[4, 4, 6, 2], is_high));
    }
}

#[test]
fn a_check_can_be_added_to_once_it_has_been_seen() {
    let late =
        r#"let c = dice("d20").against(15); c.success || c.plus(roll("d6"), "inspired").success"#;
    assert_close(chance(late), share(&[20, 6], |it| it[0] + it[1] >= 15));
    let shown = TestGame::tower().text(&format!("eval {{ {late} }} dice=12,4"));
    assert_has(&shown, &["Roll 12, inspired: 16", "=> true"]);
}
