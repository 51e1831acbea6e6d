//! Items in replies: changes, sheets, help and completion.

use serde_json::json;

use super::{delve, folder, with_perks};
use crate::harness::{TestGame, assert_has, assert_lacks};

/// A kind with this many items that can be used, of which bea holds the first hundred.
pub(super) fn with_spells(count: usize) -> TestGame {
    let spell =
        |number| format!("      spell_{number}: {{ rank: {number}, do: 'roll(\"d6\")' }}\n");
    let held = Vec::from_iter((0..100).map(|number| format!("spell_{number}"))).join(", ");
    let list: String = (0..count).map(spell).collect();
    delve(&format!(
        "items:\n  spells:\n    brief: true\n    stats: {{ rank: 0 }}\n    list:\n{list}characters:\n  bea: {{ spells: [{held}] }}"
    ))
}

fn unindented(game: &mut TestGame, line: &str) -> String {
    game.text(line).split_inclusive('\n').map(|line| &line[2..]).collect()
}

fn offered(game: &TestGame, typed: &str) -> Vec<String> {
    game.game.completions().complete(typed).1
}

#[test]
fn a_list_changes_by_what_came_and_went() {
    let mut game = delve("");
    assert_eq!(unindented(&mut game, "give bea torch x3"), "bea: gear +torch x3\n");
    assert_eq!(
        unindented(&mut game, "take bea sword; give bea potion"),
        "bea: gear +potion, -sword\n"
    );
    assert_has(&game.text("undo"), &["bea: gear +sword, -potion\n"]);
    assert_eq!(
        game.run("give rat sword")["changes"],
        json!([{ "who": "rat", "field": "gear", "from": [], "to": ["sword"], "items": { "sword": 1 } }])
    );
}

#[test]
fn a_copys_stat_changes_under_the_name_that_it_now_has() {
    let mut game = delve("");
    assert_eq!(unindented(&mut game, "bea torch"), "bea: torch.uses 3 -> 2\n");
    assert_eq!(unindented(&mut game, "set bea.torch2.uses 1"), "bea: torch2.uses 3 -> 1\n");
    assert_eq!(unindented(&mut game, "bea.torch.uses += 5"), "bea: torch.uses 2 -> 7\n");
    assert_eq!(unindented(&mut game, "bea torch2"), "bea: gear -torch\n");
    assert_eq!(
        game.run("bea torch")["changes"],
        json!([{ "who": "bea", "field": "torch.uses", "from": 7, "to": 6 }])
    );
}

#[test]
fn what_an_item_moves_is_told_and_what_is_hidden_is_not() {
    let mut game = delve(
        "stats: { guard: { derived: armour + 1 }, vigour: { derived: life * 2 } }\n\
         items: { gear: { stats: { curse: { default: 0, hidden: true } } } }",
    );
    assert_eq!(
        unindented(&mut game, "give bea plate"),
        "bea: gear +plate, armour 7 -> 10, guard 8 -> 11\n"
    );
    assert_has(
        &game.text("set bea.plate.worn false"),
        &["plate.worn true -> false, armour 10 -> 7"],
    );
    assert_lacks(&game.text("give bea potion; bea potion; give bea torch"), &["vigour"]);
    assert_eq!(unindented(&mut game, "set bea.sword.curse 2"), "");
    assert_lacks(&(game.text("show bea") + &*game.text("show bea.sword")), &["curse"]);
    assert_has(&game.text("show bea.sword.curse"), &["sword.curse 2"]);
}

#[test]
fn a_period_tells_what_it_refilled_and_ended() {
    let mut game = delve("");
    game.run("give bea lucky; set bea.lucky.uses 0");
    assert_eq!(unindented(&mut game, "give bea fireproof 1 day"), "bea: fireproof for 1 day\n");
    game.run("give bea keen 2 days; give bea banner 3 rounds");
    assert_has(&game.text("show bea"), &["keen (2 days)", "fireproof (uses 1, 1 day)"]);
    let sheet = game.run("show bea");
    assert_eq!(sheet["rounds_left"], json!({ "banner": 3 }));
    assert_eq!(sheet["time_left"]["keen"], json!({ "count": 2, "period": "day" }));
    assert_eq!(
        unindented(&mut game, "next day"),
        "Next day\nbea: perks -fireproof, -banner, lucky.uses 0 -> 1\n"
    );
    assert_eq!(game.run("next day")["periods"], json!([{ "period": "day", "who": null }]));
}

#[test]
fn a_replay_tells_how_a_copy_came_out_differently() {
    let mut game = delve("");
    game.run("bea torch");
    game.rewrite(
        "house.yaml",
        "extends: delve.yaml\nitems: { gear: { list: { torch: { do: 'item.uses -= 2;' } } } }",
    );
    assert_has(&game.text("replay"), &["torch.uses 3 -> 2", "torch.uses 3 -> 1"]);
}

#[test]
fn a_sheet_groups_copies_and_gives_the_stats_that_matter() {
    let mut game = delve("");
    game.run("give bea torch; bea torch; give bea plate; set bea.plate.worn false");
    let sheet = game.text("show bea");
    assert_has(&sheet, &["gear        sword (damage d8), torch (uses 2), torch2 x2 (uses 3),"]);
    assert_has(&sheet, &["plate (slots 2, not worn, not in effect)"]);
    assert_lacks(&sheet, &["perks", "d4"]);
    assert_eq!(
        unindented(&mut game, "show bea.torch"),
        "bea\n  torch             slots 1, uses 2, worn, damage d4\n  torch2 to torch3  slots 1, uses 3, worn, damage d4\n"
    );
    assert_has(&game.text("show bea.gear"), &["  sword  ", "  plate  "]);
    assert_eq!(game.run("show bea.torch2.uses")["fields"], json!({ "torch2.uses": 3 }));
    assert_eq!(
        game.run("show bea")["items"]["gear"][4],
        json!({
            "name": "plate", "copy": "plate", "in_effect": false,
            "stats": { "slots": 2, "uses": 0, "worn": false, "damage": "d4" },
        })
    );
    game.fails("show rat.torch", "Rat has no torch.");
    game.fails("show bea.torch4.uses", "Bea has no torch4.");
    assert_eq!(game.fails("show bea.torhc", "no field")["help"], "did you mean `torch`?");
    game.fails("show bea.torch.use", "no stat `use`");
}

#[test]
fn only_a_copy_that_brings_something_is_held_back() {
    let mut game =
        delve("items: { gear: { unless: level > 1 }, tags: { list: { a: {}, b: {} } } }");
    game.run("give rat sword; give rat plate; give rat a; give rat b");
    assert_has(
        &game.text("show rat"),
        &["sword (damage d8), plate (slots 2, not in effect)", "a, b"],
    );
}

#[test]
fn a_stat_whose_formula_fails_leaves_the_rest_of_the_sheet() {
    let mut game = with_perks(&["thrift: { uses: { derived: 10 / level } }"]);
    game.run("give bea thrift; set bea.level 0");
    assert_has(&game.text("show bea"), &["thrift (uses ?)", "life 10"]);
    game.fails("show bea.thrift.uses", "zero");
}

#[test]
fn an_item_that_the_rules_have_lost_is_kept_aside() {
    let files = folder("");
    files.write("unarmed.yaml", "extends: delve.yaml\nitems: { gear: { list: { sword: null } } }\ncharacters: { bea: { gear: [] } }");
    let mut game = TestGame::open(files, "house.yaml");
    game.run("give rat sword");
    assert_eq!(game.swap("unarmed.yaml")["unused"], json!(["sword in gear"]));
    assert_has(&game.text("show rat"), &["kept aside  gear [sword]"]);
}

#[test]
fn a_reload_tells_once_of_an_item_that_it_has_lost() {
    let mut game = delve("");
    game.run("give rat potion");
    let mut reload = |more: &str| {
        let rules = format!(
            "extends: delve.yaml\nitems: {{ gear: {{ list: {{ potion: null }} }} }}\n{more}"
        );
        game.folder.write("house.yaml", rules);
        game.game.reload().unwrap().text(houserule::Style::Plain)
    };
    assert_has(&reload(""), &["kept aside", "potion in gear"]);
    assert_lacks(&reload("name: Again"), &["kept aside"]);
}

#[test]
fn a_line_that_a_bound_stops_says_so() {
    let mut game = delve(
        "stats: { life: { default: 10, min: 0, max: 10 } }\nitems: { gear: { list: { torch: { uses: { default: 3, max: 3 } } } } }",
    );
    assert_eq!(unindented(&mut game, "bea.life += 4"), "bea: life 14, stopped by its max: 10\n");
    assert_has(
        &game.text("set bea.life = -2"),
        &["life -2, stopped by its min: 0", "life 10 -> 0"],
    );
    assert_has(&game.text("set bea.torch.uses 9"), &["torch.uses 9, stopped by its max: 3"]);
    assert_eq!(unindented(&mut game, "set bea.life 10"), "bea: life 0 -> 10\n");
}

#[test]
fn many_items_stay_readable() {
    let mut game = with_spells(1000);
    let sheet = game.text("show bea");
    assert_has(&sheet, &["spell_99 (rank 99)"]);
    assert!(sheet.lines().count() < 50, "{sheet}");
    assert_has(&game.text("show"), &["life", "spell_4, spell_5, and 94 more"]);
    assert_lacks(&game.text("help"), &["spell_1"]);
    assert_has(&game.text("help"), &["spells  1000 items", "scene, day"]);
    let kind = game.text("help spells");
    assert_has(&kind, &["spell_149", "and 850 more"]);
    assert!(kind.lines().count() < 40, "{kind}");
    assert_lacks(&game.text("help attack"), &["spell_500"]);
}

#[test]
fn help_explains_an_item_a_kind_and_a_period() {
    let mut game = with_perks(&[
        "hardy: { help: Never tires., uses: { max: level }, hooks: { when: day, help: Heal 1., do: actor.life += 1; } }",
    ]);
    assert_has(&game.text("help plate"), &["Plate (gear)", "unless `!item.worn`", "+3 to armour"]);
    assert_has(&game.text("help potion"), &["WHO potion", "1 action"]);
    assert_has(
        &game.text("help lucky"),
        &["After the holder's check, if `!value.success", "Asks", "refills each day"],
    );
    assert_lacks(&game.text("help slippery"), &["Asks"]);
    assert_has(&game.text("help slippery"), &["Before anyone rolls attack against the holder"]);
    assert_has(&game.text("help heavy hitter"), &["Before the holder rolls damage"]);
    assert_has(
        &game.text("help hardy"),
        &["Never tires.", "at most `level`", "As each day starts: Heal 1.", "adds item hardy"],
    );
    assert_has(&game.text("help gear"), &["slots", "4 items", "sword   damage d8"]);
    assert_has(&game.text("help day"), &["`next day`", "Refills: perks.uses", "hardy  Heal 1."]);
    for key in ["items", "periods", "whose", "refills", "unless", "penalties"] {
        assert_has(&game.text(&format!("help {key}")), &["In a ruleset:", key]);
    }
    assert_eq!(game.fails("help torhc", "no skill, item")["help"], "did you mean `torch`?");
}

#[test]
fn help_names_the_item_that_a_house_rule_changes() {
    let mut game =
        delve("items: { gear: { stats: { slots: 2 }, list: { sword: { damage: d10 } } } }");
    assert_has(
        &game.text("help sword"),
        &["item sword, damage: d8 -> d10", "kind of item gear, stat slots: 1 -> 2"],
    );
    assert_lacks(&game.text("help torch"), &["d10"]);
}

#[test]
fn completion_offers_what_those_in_the_line_hold() {
    let mut game = delve("");
    game.run("give rat lucky; give rat keen");
    assert_eq!(offered(&game, "bea "), ["attack", "drop", "torch"]);
    assert_eq!(offered(&game, "rat "), ["attack", "drop"]);
    assert_eq!(offered(&game, "take bea "), ["sword", "torch"]);
    assert_eq!(offered(&game, "take rat "), ["lucky", "keen"]);
    assert_eq!(offered(&game, "bea attack weapon="), ["weapon=sword", "weapon=torch"]);
    assert_eq!(offered(&game, "bea drop s"), ["sword"]);
    assert_eq!(offered(&game, "set bea.wielded s"), ["sword"]);
    assert!(offered(&game, "bea attack lu").is_empty());
    for line in ["rat attack lu", "bea attack vs rat lu", "odds rat attack vs bea --best lu"] {
        assert_eq!(offered(&game, line), ["lucky"], "{line}");
    }
    game.run("bea torch");
    assert_eq!(offered(&game, "set bea.t"), ["bea.torch.", "bea.torch2."]);
    assert_eq!(offered(&game, "show bea.t"), ["bea.torch", "bea.torch2"]);
    assert_eq!(offered(&game, "set bea.torch2.u"), ["bea.torch2.uses"]);
    assert_eq!(offered(&game, "set bea.torch.worn "), ["true", "false"]);
}

#[test]
fn completion_offers_any_item_or_period_where_one_belongs() {
    let game = delve("");
    assert_eq!(offered(&game, "give rat p"), ["plate", "potion"]);
    assert_eq!(offered(&game, "give rat keen 1 "), ["rounds", "scene", "day"]);
    assert_eq!(offered(&game, "next "), ["scene", "day"]);
    assert_eq!(offered(&game, "help p"), ["potion", "perks", "plate"]);
    assert_eq!(offered(&game, "edit p"), ["potion", "plate"]);
}
