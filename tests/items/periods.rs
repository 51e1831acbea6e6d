//! What the start of a period does.

use serde_json::json;

use super::delve;
use crate::harness::assert_has;

const STATS: &str = "stats: { luck: { initial: level, refills: [scene, day] }, mana: { default: 0, max: level * 2, refills: day }, shots: { default: 1, refills: round } }
shared: { noise: { default: 0, refills: day } }";

#[test]
fn a_period_refills_only_its_own_stats_to_their_max_or_else_their_start() {
    let mut game = delve(STATS);
    let (spend, all) = (
        "set bea.luck 0; set bea.mana 1; set bea.shots 0; set game.noise 5; set bea.lucky.uses 0",
        "[bea.luck, bea.mana, bea.shots, game.noise, bea.lucky.uses]",
    );
    game.run("give bea lucky");
    for (line, expected) in [
        ("next scene", [2, 1, 0, 5, 0]),
        ("next day", [2, 4, 0, 0, 1]),
        ("next round", [0, 1, 1, 5, 0]),
        (r#"eval bea.next("day")"#, [2, 4, 0, 5, 1]),
        (r#"eval rat.next("day")"#, [0, 1, 0, 5, 0]),
    ] {
        game.run(spend);
        game.run(line);
        assert_eq!(game.eval(all), json!(expected), "{line}");
    }
}

#[test]
fn items_and_conditions_end_when_their_own_period_has_gone_by() {
    for thing in ["keen", "plate"] {
        let (mut game, has) = (delve(""), format!("bea.has(\"{thing}\")"));
        game.run(&format!(
            "give bea {thing} 2 days; give bea {thing} 5 rounds; round 9; next scene; next day"
        ));
        assert_eq!(game.eval(&has), json!(true));
        game.run("next day");
        assert_eq!(game.eval(&has), json!(false));
        game.run(&format!("give bea {thing} for 2 rounds; round"));
        assert_eq!(game.eval(&has), json!(true));
        game.run("round");
        assert_eq!(game.eval(&has), json!(false));
        game.run(&format!("give bea {thing} 9 rounds; next scene"));
        assert_eq!(game.eval(&has), json!(false));
        game.run(&format!("give bea {thing} 1 day; take bea {thing}; give bea {thing}; give bea {thing} 1 day; next day"));
        assert_eq!(game.eval(&has), json!(true));
    }
}

#[test]
fn the_hooks_of_a_period_that_a_script_starts_wait_for_the_action() {
    let yaml = r#"skills: { sleep: { do: 'next("day"); say("slept");' } }
hooks: { dawn: { when: day, do: 'say("dawn"); next("scene");' }, wake: { when: scene, do: say(actor.name) } }"#;
    assert_eq!(delve(yaml).run("bea sleep")["said"], json!(["slept", "dawn", "bea", "rat"]));
    delve(r#"hooks: { again: { when: day, do: next("day") } }"#).fails("next day", "without end");
}

#[test]
fn several_periods_go_by_as_one_command() {
    let mut game = delve("periods: [watch, story]");
    assert_has(&game.text("give bea keen 4 watches"), &["4 watches"]);
    assert_has(&game.text("give rat keen 2 stories"), &["2 stories"]);
    for line in ["next watch 3", "undo", "next 3 watches"] {
        game.run(line);
    }
    assert_eq!(game.eval("bea.keen"), true);
    game.run("next watch");
    assert_eq!(game.eval("bea.keen"), false);
    game.fails("next watch 1001", "from 1 to 1,000 watches");
    game.fails("next wach 2", "`watch`");
}
