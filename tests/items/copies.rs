//! Giving, taking and using copies, each with its own values.

use serde_json::json;

use super::{delve, with_perks};
use crate::harness::{Answer, assert_close};

const USES: &str = r#"bea.gear.filter(|it| it == "torch").map(|it| it.uses)"#;

#[test]
fn each_copy_keeps_its_own_values_and_the_most_used_comes_first() {
    let mut game = delve("");
    game.run("bea torch");
    assert_eq!(game.eval(USES), json!([2, 3]));
    game.run("bea torch2; bea torch2");
    assert_eq!(game.eval(USES), json!([2, 1]));
    game.run("bea torch2");
    assert_eq!(game.eval(USES), json!([2]));
    game.run("give bea torch x2; set bea.torch3.uses 9; bea.torch.uses -= 1");
    assert_eq!(game.eval(USES), json!([1, 3, 9]));
    game.run("unset bea.torch3.uses; take bea torch");
    assert_eq!(game.eval(USES), json!([3, 3]));
}

#[test]
fn every_name_for_a_copy_reaches_the_same_one_however_its_values_change() {
    let script = r#"let spend = |it| { it.uses -= 1; };
        let last = bea.gear[2]; let same = last; spend.call(last); spend.call(same);
        for it in bea.gear { it.slots += 1; }
        bea.gear[0].uses = 5;
        [last.uses, same == bea.torch, bea.torch2.uses, bea.sword.slots, bea.sword.uses, bea.plate == ()]"#;
    let line = script.replace('\n', " ");
    let (mut game, expected) = (delve(""), json!([1, true, 3, 2, 5, true]));
    let odds = game.run(&format!("odds eval ({{ {line} }}) == {expected}"));
    assert_close(odds.chance("result", true), 1.0);
    assert_eq!(game.eval(&line), expected);
}

#[test]
fn only_a_holder_can_use_an_item_and_it_costs_as_a_skill_does() {
    let mut game = delve("");
    game.fails("bea potion", "Bea has no potion.");
    game.run("give bea potion x2; round; bea potion dice=1,2");
    assert_eq!(game.eval("[bea.life, bea.actions, bea.gear.count(\"potion\")]"), json!([13, 0, 1]));
    game.fails("bea potion", "too few actions");
    game.fails("bea sword", "only an item with `do` or `script`");
}

#[test]
fn an_option_hands_the_script_the_copy_that_was_named() {
    let mut game = delve("");
    game.run("set bea.torch.uses 1; bea drop torch2");
    assert_eq!(game.eval(USES), json!([1]));
    game.run("bea attack rat sword dice=6,6,8");
    assert_eq!(game.eval("rat.life"), json!(2));
    game.fails("rat drop torch", "Rat has no torch.");
    game.run(r#"give bea torch; eval bea.perform("drop", #{ thing: bea.gear[2] })"#);
    assert_eq!(game.eval(USES), json!([1]));
}

#[test]
fn a_copy_that_is_handed_over_keeps_its_values_and_its_time() {
    let mut game = delve("");
    game.run("set bea.torch.uses 1; give bea plate 1 day");
    game.run(r#"eval rat.give(bea.torch); rat.give(bea.plate); rat.give(bea.take("sword"));"#);
    assert_eq!(
        game.eval("[rat.gear, rat.torch.uses, bea.gear]"),
        json!([["sword", "torch", "plate"], 1, ["torch"]])
    );
    game.run("next day");
    assert_eq!(game.eval("rat.gear"), json!(["sword", "torch"]));
}

#[test]
fn a_stat_that_names_an_item_reads_as_a_copy_while_it_is_held() {
    let mut game = delve("");
    game.run("set bea.wielded Sword");
    assert_eq!(game.eval("bea.wielded.damage"), json!("d8"));
    game.run("take bea sword");
    assert_eq!(game.eval("bea.wielded == ()"), json!(true));
    game.fails("set rat.wielded sword", "Rat has no sword.");
}

#[test]
fn a_derived_stat_follows_its_holder_until_it_is_changed() {
    let mut game = with_perks(&["rage: { uses: { derived: level + 1 }, do: item.uses -= 1 }"]);
    game.run("give bea rage; set bea.level 4");
    assert_eq!(game.eval("bea.rage.uses"), json!(5));
    game.run("bea rage; set bea.level 1");
    assert_eq!(game.eval("bea.rage.uses"), json!(4));
    game.run("next day");
    assert_eq!(game.eval("bea.rage.uses"), json!(2));
}

#[test]
fn equal_copies_are_one_state_in_whatever_order_they_came() {
    let find =
        r#"skills: { find: { do: 'actor.give(["sword", "plate", "torch"][roll("d3") - 1]);' } }"#;
    let finds = ["rat find"; 30].join("; ");
    let odds = delve(find)
        .run(&format!("odds {finds}; eval rat.gear.count(\"plate\") == 10 --show result"));
    // In the order that they came, there would be 3^30 states. 30 choose 10 is 30,045,015.
    assert_eq!(odds["method"], json!("exact"));
    assert_close(odds.chance("result", true), 30_045_015.0 * 2_f64.powi(20) / 3_f64.powi(30));
}

#[test]
fn choices_come_from_a_table_or_a_kind_and_a_kind_gives_its_items_options() {
    let mut game = delve(
        "tables: { woods: { rows: { oak: 1, ash: 2 } }, hues: [red, blue] }
items: { gear: { options: { wood: { choices: woods }, hue: { choices: hues }, like: { choices: perks } },
  list: { wand: { do: '[opts.wood, opts.hue, opts.like]' } } } }",
    );
    let used = game.run("give bea wand; bea wand ash blue like=Lucky");
    assert_eq!(used["results"]["result"], json!(["ash", "blue", "lucky"]));
    game.fails("bea wand wood=oka", "`oak`");
}

#[test]
fn give_and_take_are_read_in_the_orders_that_people_say_them() {
    let mut game = delve("conditions: { hurt: { derived: life < 20 } }");
    for (line, torches) in [
        ("give rat 3 torches", 3),
        ("give torch x2 to rat", 5),
        ("take 2 torches from rat", 3),
        ("take Torch from all", 2),
        ("take rat torch2", 1),
        ("give heavy hitter to rat for 2 days", 1),
    ] {
        game.run(line);
        assert_eq!(game.eval("rat.gear.len()"), json!(torches), "{line}");
    }
    assert_eq!(game.eval("rat.perks"), json!(["heavy_hitter"]));
    game.fails("take rat torch x2", "does not have 2");
    game.fails("take rat hurt", "set rat.hurt false");
}

#[test]
fn a_copy_keeps_its_number_when_a_line_changes_it() {
    let mut game = delve("");
    game.run("give bea torch; set bea.torch2.slots 5; set bea.torch2.uses 1; bea.torch3.uses -= 1");
    let all = "[bea.torch, bea.torch2, bea.torch3].map(|it| [it.slots, it.uses])";
    assert_eq!(game.eval(all), json!([[1, 3], [5, 1], [1, 2]]));
    for line in ["save party.yaml", "set bea.gear none", "load party.yaml"] {
        game.run(line);
    }
    assert_eq!(game.eval(all), json!([[1, 3], [5, 1], [1, 2]]));
    game.run("take bea torch");
    assert_eq!(game.eval("[bea.torch.uses, bea.torch2.uses]"), json!([1, 2]));
}

#[test]
fn a_stat_that_names_a_copy_stays_with_it() {
    let mut game = delve("");
    game.run("set bea.wielded torch; eval bea.torch2.uses = 1");
    assert_eq!(game.eval("bea.wielded.uses"), json!(3));
    game.run("eval bea.wielded.uses += 4; bea.wielded.uses -= 1");
    assert_eq!(game.eval("[bea.torch.uses, bea.wielded.uses]"), json!([1, 6]));
    game.run("eval bea.wielded = bea.torch; bea.take(bea.torch);");
    assert_eq!(game.eval("bea.wielded == ()"), json!(true));
    game.run("give bea torch uses=1; eval bea.wielded = bea.torch");
    assert_eq!(game.eval("bea.wielded.uses"), json!(6));
}

#[test]
fn only_the_copy_that_was_given_for_a_time_runs_out() {
    let mut game = delve("");
    let uses = r#"bea.gear.filter(|it| it == "torch").map(|it| it.uses)"#;
    game.run("set bea.torch.uses 1; give bea torch 2 days; set bea.torch3.uses 2");
    assert_eq!(game.eval(uses), json!([1, 3, 2]));
    assert!(game.text("give bea torch 1 day").contains("Bea has torch for longer already."));
    assert_eq!(game.eval(uses), json!([1, 3, 2]));
    game.run("give rat torch 1 day");
    game.fails("eval bea.give(rat.torch)", "runs out at another time");
    game.run("give bea torch uses=9 2 days; next day");
    assert_eq!(game.eval(uses), json!([1, 3, 9]));
    game.run("next day");
    assert_eq!(game.eval(uses), json!([1, 3]));
}

#[test]
fn copies_are_numbered_as_a_file_lists_them_whatever_is_edited() {
    let sample = "characters: { bea: { gear: [sword, sword: { slots: 3 }, sword: { slots: 2 }], wielded: sword2 } }";
    let mut game = delve(sample);
    assert_eq!(game.eval("[bea.sword.slots, bea.wielded.slots]"), json!([1, 3]));
    let edited =
        format!("extends: delve.yaml\n{sample}\nitems: {{ gear: {{ stats: {{ slots: 3 }} }} }}");
    game.rewrite("house.yaml", &edited);
    assert_eq!(game.eval("[bea.wielded.slots, bea.sword3.slots]"), json!([3, 2]));
    assert_eq!(game.text("take bea sword").trim(), "bea: wielded sword2 -> sword, gear -sword");
}

#[test]
fn lookup_reads_an_item_that_nobody_holds() {
    let mut game = delve("items: { gear: { list: { plate: { uses: { derived: level } } } } }");
    let plate = json!({ "slots": 2, "worn": true, "damage": "d4" });
    assert_eq!(game.eval(r#"lookup("gear", "Plate")"#), plate);
    game.run("set bea.torch.uses 1");
    assert_eq!(game.eval(r#"lookup("gear", bea.torch).uses"#), 3);
    game.fails(r#"eval lookup("gear", "swrd")"#, "`sword`");
}
