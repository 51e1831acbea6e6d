//! A number's `min` and `max`.

use serde_json::json;

use super::delve;
use crate::harness::{Answer, assert_close};

const LIFE: &str = "stats: { most: 12, life: { default: 10, min: 0, max: most } }
conditions: { weak: { penalties: { life: -15 } } }
items: { perks: { stats: { uses: { min: 0, max: level } }, list: { tough: { penalties: { most: +4, life: +4 } } } } }";

#[test]
fn a_stat_stops_at_its_bounds_and_what_it_lost_does_not_come_back() {
    let mut game = delve(LIFE);
    for (line, life) in [
        ("bea.life += 9", 12),
        ("bea.life -= 1", 11),
        ("set bea.most 5; set bea.most 12", 5),
        ("eval bea.life = -3", 0),
        ("bea.life += 2", 2),
        ("add cy life=40; cy.life -= 3; eval bea.life = cy.life", 9),
    ] {
        game.run(line);
        assert_eq!(game.eval("bea.life"), json!(life), "{line}");
    }
    game.run("give bea lucky; bea.lucky.uses += 5");
    assert_eq!(game.eval("bea.lucky.uses"), json!(2));
    assert_close(game.run("odds rat.life += d6").chance("rat.life", 12), 5.0 / 6.0);
}

#[test]
fn a_penalty_that_passes_leaves_a_bounded_stat_as_it_was() {
    let mut game = delve(LIFE);
    for (line, life) in [
        ("give bea weak", 0),
        ("bea.life += 1; take bea weak", 11),
        ("give bea tough", 15),
        ("bea.life += 9; bea.life -= 3", 13),
        ("take bea tough", 9),
    ] {
        game.run(line);
        assert_eq!(game.eval("bea.life"), json!(life), "{line}");
    }
}
