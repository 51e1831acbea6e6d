//! Copies through undo, reloads, saved games and files.

use serde_json::json;

use super::{DELVE, delve, folder};
use crate::harness::TestGame;

const CHANGES: &str = "set bea.torch.uses 1; set bea.sword.damage 2d6; give bea lucky 2 days";
const STATE: &str = "[bea.gear, bea.torch.uses, bea.torch2.uses, bea.sword.damage, bea.perks]";

#[track_caller]
fn assert_as_changed(game: &mut TestGame) {
    assert_eq!(game.eval(STATE), json!([["sword", "torch", "torch"], 1, 3, "2d6", ["lucky"]]));
    game.run("next day");
    assert_eq!(game.eval("bea.perks"), json!(["lucky"]));
    game.run("next day");
    assert_eq!(game.eval("bea.perks"), json!([]));
}

#[test]
fn copies_come_back_from_either_kind_of_file() {
    for file in ["party.yaml", "party.csv"] {
        let mut game = delve("");
        game.run(CHANGES);
        game.run(&format!("save {file}"));
        let mut other = TestGame::open(game.close(), "house.yaml");
        other.run(&format!("load {file}"));
        assert_as_changed(&mut other);
    }
}

#[test]
fn copies_come_back_from_a_saved_game_and_from_undo_and_replay_alike() {
    let (mut game, _) = TestGame::saved(folder(""), Some("house.yaml"));
    game.run(CHANGES);
    game.run("bea torch; take bea sword; next day");
    let (mut game, _) = TestGame::saved(game.close(), None);
    assert!(game.run("replay")["first_difference"].is_null());
    game.run("undo");
    assert_as_changed(&mut game);
}

#[test]
fn an_item_or_a_stat_that_the_rules_lose_for_a_while_keeps_its_values_even_through_a_file() {
    let mut game = delve("");
    game.run(CHANGES);
    let without =
        DELVE.replace("      torch:", "      lamp:").replace("[sword, torch, torch]", "[sword]");
    game.rewrite(
        "delve.yaml",
        &without.replace("damage: {", "harm: {").replace("{ damage: d8 }", "{}"),
    );
    assert_eq!(game.eval("bea.gear"), json!(["sword"]));
    game.run("give bea lamp; take bea lamp; set bea.sword.slots 2");
    for line in ["save party.yaml", "load party.yaml", "save party.csv", "load party.csv"] {
        game.run(line);
    }
    game.rewrite("delve.yaml", DELVE);
    assert_as_changed(&mut game);
}

#[test]
fn an_edit_to_an_item_reaches_the_copies_that_have_not_changed_that_stat() {
    let mut game = delve("");
    game.run("bea torch");
    game.rewrite("delve.yaml", &DELVE.replace("uses: 3", "uses: 6"));
    assert_eq!(game.eval("[bea.torch.uses, bea.torch2.uses]"), json!([2, 6]));
}

#[test]
fn a_list_is_read_in_each_way_that_people_write_one() {
    let mut game =
        delve("characters: { rat: { gear: [Torch x2, torch: { uses: 1 }, Sword], perks: lucky } }");
    game.folder.write("more.csv", "Name,Gear\ncy,\"sword; torch x2, torch: { uses: 1 }\"\n");
    game.run("load more.csv");
    game.run("add di gear=torch,sword,torch,torch; set di.torch3.uses 1");
    for who in ["rat", "cy", "di"] {
        let expected = json!([["sword", "torch", "torch", "torch"], 1]);
        assert_eq!(game.eval(&format!("[{who}.gear, {who}.torch3.uses]")), expected);
    }
}

#[test]
fn an_edit_to_a_samples_list_reaches_one_that_play_has_changed_and_outlasts_undo() {
    let (mut game, both) = (delve(""), "[bea.gear, bea.torch.uses]");
    game.run("bea torch; give bea potion");
    game.run("bea torch");
    game.rewrite("delve.yaml", &DELVE.replace("[sword, torch, torch]", "[sword, torch, plate]"));
    assert_eq!(game.eval(both), json!([["sword", "torch", "plate", "potion"], 1]));
    game.run("take bea plate");
    assert_eq!(game.eval(both), json!([["sword", "torch", "potion"], 1]));
    game.run("undo 4");
    assert_eq!(game.eval(both), json!([["sword", "torch", "plate", "potion"], 2]));
    game.rewrite("delve.yaml", DELVE);
    assert_eq!(game.eval(both), json!([["sword", "torch", "torch", "potion"], 2]));
}
