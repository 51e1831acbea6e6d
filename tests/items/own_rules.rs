//! What one entry can say by itself: stats of its own, costs, immunities, and what its coming and going does.

use serde_json::json;

use super::{delve, with_perks};
use crate::harness::{Answer, Folder, TestGame, assert_close, assert_has, assert_lacks};

const WAND: &str = "wand: { stats: { charges: { default: 2, refills: day } }, cost: { charges: 1 }, do: 'let rat = character(\"rat\"); rat.life -= 1;' }";

#[test]
fn a_stat_that_an_item_declares_is_its_alone() {
    let mut game = with_perks(&[WAND, "mood: { stats: { uses: calm } }"]);
    game.run("give bea wand; give bea mood; give bea lucky");
    assert_eq!(
        game.eval("[bea.wand.charges, bea.mood.uses, bea.lucky.uses]"),
        json!([2, "calm", 1])
    );
    game.fails("set bea.lucky.charges 1", "`lucky` has no stat `charges`");
    game.fails("eval bea.lucky.charges", "`lucky` has no stat `charges`");
    assert_has(&game.text("show bea"), &["charges 2"]);
    assert_lacks(&game.text("help lucky"), &["charges"]);
    assert_close(game.run("odds bea wand").mean("bea.wand.charges"), 1.0);
    game.rewrite(
        "more.yaml",
        "extends: house.yaml\nitems: { perks: { list: { wand: { charges: 5 } } } }",
    );
    game.swap("more.yaml");
    assert_eq!(game.eval("bea.wand.charges"), json!(5));
}

#[test]
fn a_cost_in_an_items_stat_is_paid_however_it_is_used_and_a_spent_copy_comes_last() {
    let mut game = with_perks(&[WAND]);
    game.run(r#"give bea wand x2; bea wand; eval bea.perform("wand"); bea wand; round; bea wand"#);
    game.fails("bea wand", "too few charges left: 0");
    game.fails(r#"eval bea.perform("wand")"#, "too few charges");
    assert_eq!(game.eval("rat.life"), json!(6));
    game.run("next day");
    assert_eq!(game.eval("bea.perks.map(|it| it.charges)"), json!([2, 2]));
    assert_close(game.run("odds bea wand max 4").mean("rat.life"), 2.0);
}

#[test]
fn a_cost_can_be_in_a_characters_stat() {
    let mut game = delve("skills: { blink: { cost: { life: 4 }, free_if: keen, do: '1' } }");
    game.run("bea blink; bea blink");
    game.fails("bea blink", "too few life left: 2");
    game.run("give bea keen; bea blink");
    assert_eq!(game.eval("bea.life"), json!(2));
}

#[test]
fn an_immunity_turns_a_condition_away_and_stills_one_that_is_there() {
    let mut game = delve(
        "conditions: { shaken: { penalties: { armour: -2 } }, faint: { derived: life < 3 }, raging: { immune: shaken } }
items: { perks: { list: { fearless: { immune: [shaken, faint], unless: keen } } } }",
    );
    game.run("give bea fearless; set bea.life 1");
    for line in ["give bea shaken", "give bea shaken 2 rounds", "eval bea.shaken = true"] {
        assert_has(&game.text(line), &["Bea is immune to being shaken."]);
    }
    let state = "[bea.shaken, bea.faint, bea.armour]";
    assert_eq!(game.eval(state), json!([false, false, 7]));
    game.run("give bea keen");
    assert_eq!(game.eval(state), json!([false, true, 7]));
    game.run("give bea shaken");
    assert_eq!(game.eval(state), json!([true, true, 5]));
    assert_close(game.run("odds give bea raging").mean("bea.armour"), 7.0);
    game.run("give bea raging; take bea raging");
    assert_eq!(game.eval(state), json!([true, true, 5]));
}

#[test]
fn hooks_run_as_an_item_or_a_condition_is_gained_and_lost() {
    const HOOKS: &str =
        "{ hooks: [{ when: gained, do: actor.life += 5 }, { when: lost, do: actor.level += 1 }] }";
    for rules in [
        format!("items: {{ perks: {{ list: {{ rage: {HOOKS} }} }} }}"),
        format!("conditions: {{ rage: {HOOKS} }}"),
    ] {
        let mut game = delve(&rules);
        for (line, expected) in [
            ("give bea rage", [15, 2]),
            ("give bea lucky; take bea lucky", [15, 2]),
            ("take bea rage", [15, 3]),
            ("give bea rage 1 day; give bea rage 1 day; next day", [20, 4]),
            ("round; give bea rage 1 round; round", [25, 5]),
            (r#"eval bea.give("rage"); bea.take("rage");"#, [25, 5]),
        ] {
            game.run(line);
            assert_eq!(game.eval("[bea.life, bea.level]"), json!(expected), "{line} in {rules}");
        }
        assert_close(game.run("odds give bea rage 1 day; next day").mean("bea.level"), 6.0);
    }
}

#[test]
fn a_hook_on_its_loss_can_keep_an_item_where_it_is() {
    let mut game = delve(
        "items: { gear: { list: { sword: { hooks: [{ when: lost, if: '!event.expired', do: 'refuse(\"It clings.\")' }] } } } }",
    );
    for line in ["bea drop sword", "take bea sword", "eval rat.give(bea.sword)"] {
        game.fails(line, "It clings.");
    }
    game.run("set bea.gear torch; give bea sword 1 day; next day");
    assert_eq!(game.eval("bea.gear"), json!(["torch"]));
}

#[test]
fn one_holders_hook_can_set_off_anothers() {
    let mut game = delve(
        r#"items: { perks: { list: { thorns: { hooks: [{ when: harm, do: 'event.from.life -= event.from.adjust("harm", 1, #{ from: actor });' }] } } } }"#,
    );
    game.run(r#"give bea,rat thorns; eval rat.adjust("harm", 0, #{ from: bea })"#);
    assert_eq!(game.eval("[bea.life, rat.life]"), json!([9, 9]));
}

#[test]
fn srd5_takes_a_house_rules_weapon_and_immunity() {
    let folder = Folder::in_memory();
    folder.write("frost.yaml", "extends: srd5\nitems: { weapons: { list: { Frostbrand: { damage: 1d8, immune: grappled } } } }");
    let mut game = TestGame::open(folder, "frost.yaml");
    // The die, 3 for Strength, and any bonus of that copy.
    assert_eq!(game.run("bram attack vs ogre weapon=Frostbrand dice=15,4")["results"]["damage"], 7);
    game.run("give bram frostbrand; give bram frostbrand bonus=2; set bram.weapon frostbrand");
    assert_eq!(game.run("bram attack vs ogre dice=15,4")["results"]["damage"], 7);
    game.run("set bram.weapon frostbrand2; give bram frostbrand bonus=1");
    assert_eq!(game.run("bram attack vs ogre dice=15,4")["results"]["damage"], 9);
    assert_has(&game.text("ogre grapple vs bram"), &["Bram cannot be grappled."]);
}
