//! `dice=`, `sum=` and `total=` take only what the dice could show.

use serde_json::Value as Json;

use crate::harness::TestGame;

fn result(line: &str) -> Json {
    TestGame::tower().run(line)["results"]["result"].take()
}

#[test]
fn a_total_past_the_known_odds_must_be_possible() {
    let mut table = TestGame::tower();
    // An exploding d6 never stops on a 6.
    table.fails("roll d6! sum=900", "cannot add up to 900");
    table.fails("roll d6!*2 total=901", "cannot total 901");
    table.fails("roll 3d1000000 sum=2", "cannot add up to 2");
    assert_eq!(result("roll d6! sum=901"), 901);
    assert_eq!(result("roll 3d1000000 sum=1234567"), 1234567);
    assert_eq!(result("roll 500d6 sum=3000"), 3000);
}

#[test]
fn a_sum_leaves_out_what_the_notation_adds() {
    assert_eq!(result("roll 2d6+3 sum=7"), 10);
    assert_eq!(result("roll 10-(d4-1) sum=-2"), 9);
    assert_eq!(result("roll 2d6+3 total=7"), 7);
    TestGame::tower().fails("roll 2d6+3 sum=13", "cannot add up to 13");
    TestGame::tower().fails("roll d6*2 sum=4", "`total=`");
}

#[test]
fn a_modifier_after_the_faces_is_no_face() {
    let mut table = TestGame::tower();
    table.fails("bob climb dice=3 +2", "too few faces");
    table.fails("bob climb dice=1 +1", "too few faces");
    for (faces, total) in [("3,4 +2", 9), ("3 4 -2", 5), ("3, 4 +1", 8)] {
        assert_eq!(
            TestGame::tower().run(&format!("bob climb dice={faces}"))["rolls"][0]["total"],
            total
        );
    }
    table.fails("roll 2d6 dice=3 +2", "after anything that is added");
}

#[test]
fn fate_dice_still_take_signs() {
    for faces in ["+1 -1 0 +1", "1 -1 0 1", "+ - 0 +", "+1, -1, 0, +1", "1,-1,0,+1"] {
        assert_eq!(result(&format!("roll 4dF dice={faces}")), 1, "{faces}");
    }
}
