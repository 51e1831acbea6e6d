//! `for`, over one field or option or over two.

use serde_json::{Value as Json, json};

use crate::harness::{Answer, TestGame, assert_close, assert_has, tower, two_dice_reach};

/// Checks where each row is, and what Bob needs on 2d6 there.
#[track_caller]
fn assert_needs(question: &str, expected: &[(Json, i64)]) {
    let rows = TestGame::tower().run(&format!("odds {question}"))["rows"].take();
    assert_eq!(rows.as_array().unwrap().len(), expected.len());
    for (row, (at, needed)) in rows.as_array().unwrap().iter().zip(expected) {
        assert_eq!((&row["at"], &row["method"]), (at, &json!("exact")));
        assert_close(row.chance("success", true), two_dice_reach(*needed));
    }
}

#[test]
fn a_range_includes_both_ends() {
    let expected: Vec<_> = (-1..=7).map(|rank| (json!({ "bob.climb": rank }), 8 - rank)).collect();
    assert_needs("bob climb for bob.climb=-1..7", &expected);
}

#[test]
fn a_star_is_every_choice_in_the_authors_order() {
    let expected = [("very_rough", 6), ("rough", 8), ("smooth", 12)];
    let expected = expected.map(|(surface, needed)| (json!({ "surface": surface }), needed));
    assert_needs("bob climb for surface=*", &expected);
}

#[test]
fn values_can_be_listed() {
    assert_needs("bob climb for mod=3,-2", &[(json!({ "mod": 3 }), 5), (json!({ "mod": -2 }), 10)]);
}

#[test]
fn two_sweeps_give_a_grid() {
    let cell = |might, wet, needed| (json!({ "bob.might": might, "wet": wet }), needed);
    let grid = [cell(0, false, 8), cell(0, true, 10), cell(1, false, 7), cell(1, true, 9)];
    assert_needs("bob climb for bob.might=0..1 for wet=*", &grid);
}

#[test]
fn a_grid_prints_one_sweep_down_and_the_other_across() {
    let shown = tower().under("tower.yaml", "odds bob climb for bob.climb=0..1 for surface=*").ok();
    let squeezed = shown.split_whitespace().collect::<Vec<_>>().join(" ");
    assert_has(&squeezed, &["very_rough rough smooth 0 72.22% 41.67% 2.78% 1 83.33%"]);
}

#[test]
fn derived_fields_follow_a_swept_one() {
    let rows = TestGame::tower().run("odds eval bob.speed for bob.might=0..1")["rows"].take();
    assert_eq!([rows[0].mean("result"), rows[1].mean("result")], [30.0, 35.0]);
}

#[test]
fn a_sweep_works_with_until() {
    let rows = TestGame::tower().run("odds bob climb until success for mod=1..2")["rows"].take();
    assert_close(rows[1].mean("repeats"), 1.0 / two_dice_reach(6));
}

#[test]
fn a_sweep_is_not_quietly_overridden_by_a_set() {
    let line = "odds given set bob.climb 5 then bob climb for bob.climb=0..1";
    TestGame::tower().fails(line, "would undo the sweep");
}

#[test]
fn a_malformed_sweep_says_what_is_wrong() {
    for (sweep, words) in [
        ("bob.climb=3..1", "lower number first"),
        ("bob.climb=*", "range"),
        ("bob.clim=0..1", "climb"),
        ("surfce=*", "surface"),
        ("surface=icy", "icy"),
        ("bob.climb=0..999999999", "too large"),
        ("wet=* for wet=*", "twice"),
        ("wet=* for surface=* for mod=0..1", "two"),
    ] {
        TestGame::tower().fails(&format!("odds bob climb for {sweep}"), words);
    }
}

#[test]
fn a_setting_is_swept_with_dice_too() {
    let expected: Vec<_> =
        (7..=9).map(|target| (json!({ "setting.target": target }), target)).collect();
    assert_needs("bob climb for setting.target=7..9", &expected);
    let expected = [("2d6", 8), ("2d6 + 2", 6)]
        .map(|(dice, needed)| (json!({ "setting.dice": dice }), needed));
    assert_needs("bob climb for setting.dice=2d6, 2d6 + 2", &expected);
    let mut table = TestGame::tower();
    table.fails("odds bob climb for setting.targt=1..2", "did you mean `target`?");
    table.fails("odds bob climb for target=1..2", "setting.target");
    table.fails("odds bob climb for setting.target=high", "number");
    table.fails("odds bob climb for setting.dice=2d", "2d");
    table.fails("odds 2d6 for setting.target=1..2", "plain dice");
}

#[test]
fn a_swept_setting_reaches_initial_values_that_play_has_not_changed() {
    let mut table = TestGame::house(
        "settings: { life: 10 }\nstats: { life: { initial: 'setting(\"life\")' } }",
    );
    table.run("ann.life -= 3");
    let rows = table.run("odds eval ann.life + bob.life for setting.life=10,20")["rows"].take();
    assert_eq!([rows[0].mean("result"), rows[1].mean("result")], [17.0, 27.0]);
}

#[test]
fn a_name_stands_for_each_value_wherever_the_line_has_it() {
    let expected: Vec<_> = (-1..=1).map(|n| (json!({ "n": n }), 8 - n)).collect();
    assert_needs("bob climb mod=(n) for n=-1..1", &expected);
    assert_needs("bob climb mod=(2 * n - n) for n=-1..1", &expected);
    assert_needs("given set bob.climb (n) then bob climb for n=-1..1", &expected);
    assert_needs("given add pip like bob climb=(n) then pip climb for n=-1..1", &expected);
    let mut table = TestGame::tower();
    for (question, means) in [
        ("(n)d6 for n=1..2", [3.5, 7.0]),
        ("d(n) + abs(n) for n=2,4", [3.5, 6.5]),
        ("d4 - (n) for n=-1,1", [3.5, 1.5]),
        ("(d)*2 for d=d4+1,d6", [7.0, 7.0]),
        ("eval roll(\"(n)d4\") + abs(n) for n=1..2", [3.5, 7.0]),
        ("eval roll(d) for d=d4,2d4", [2.5, 5.0]),
        ("eval { ann.might += 1; ann.might } max (n) for n=1..2", [2.0, 3.0]),
        ("eval { ann.might += 1; ann.might } until result > n for n=3..4", [4.0, 5.0]),
    ] {
        let rows = table.run(&format!("odds {question}"))["rows"].take();
        (0..2).for_each(|row| assert_close(rows[row].mean("result"), means[row]));
    }
    table.fails("odds 2d6 for n=1..2", "write `(n)`");
    table.fails("odds (ann)d6 for ann=1..2", "is a character");
}

#[test]
fn a_crowd_is_swept_by_its_size_and_by_its_fields() {
    let mut table = TestGame::tower();
    let rows =
        table.run(
            "odds given add thug x(n) like bob then thug climb for n=1..2 for thug.climb=0..1",
        )["rows"]
            .take();
    for (row, (count, rank)) in [(1, 0), (1, 1), (2, 0), (2, 1)].into_iter().enumerate() {
        assert_close(rows[row].mean("success"), f64::from(count) * two_dice_reach(8 - rank));
    }
    assert_eq!(rows[0].chance("thug2.height", Json::Null), 1.0);
    table.fails("thug1 climb", "no character");
    table.fails("odds given ann climb; add pip then pip climb", "goes before the other steps");
}

#[test]
fn a_sweep_of_nobody_or_of_a_name_with_a_bracket_is_refused() {
    let mut game = TestGame::built_in("liberi-gothica");
    assert_eq!(game.answer(r#"odds (a(b)) for "a(b"=1..2 for b=1..2"#)["ok"], false);
    game.run("remove all");
    game.fails("odds turn; grapple for target=*", "there is nobody");
}
