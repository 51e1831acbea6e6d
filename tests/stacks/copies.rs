//! Playing a house rule from another place.

use serde_json::json;

use super::*;
use crate::harness::assert_has;

/// Types the two lines that `edit` gives for a rule in a zip, and gives the answer to the second.
fn unpack(game: &mut TestGame, rule: &str) -> String {
    let refusal = game.fails(&format!("edit {rule}"), "in a zip");
    let parts = Vec::from_iter(refusal["help"].as_str().unwrap().split('`'));
    game.run(parts[1]);
    game.text(parts[3])
}

#[test]
fn an_unpacked_copy_takes_the_place_of_the_zip() {
    for is_edited_first in [false, true] {
        let mut game = stack(three_packs(Folder::in_memory()), "alice cleo.zip bob");
        assert_has(&game.text("new mine --copy cleo.zip"), &["`ruleset +mine`"]);
        if is_edited_first {
            game.folder.edit("mine/rulesets/grit.yaml", "grit: 0", "grit: 0, spare: 1");
        }
        let told = ["mine/rulesets/grit.yaml takes the place of cleo.zip/"];
        assert_has(&game.text("ruleset +mine"), &told);
        assert_eq!(on(&mut game), ["luck", "grit", "momentum"]);
        game.rewrite("mine/scripts/hook.rhai", "fn main(actor, event) { actor.grit = 9; }");
        game.run("lynn climb");
        assert_eq!(game.field("lynn.grit"), 9);
        game.run("undo 2");
        game.fails("edit grit", "in a zip");
    }
}

#[test]
fn the_lines_that_edit_gives_keep_the_other_house_rules() {
    let mut game = stack(three_packs(Folder::in_memory()), "alice cleo.zip bob gritty");
    game.run("new table.zip --copy");
    unpack(&mut game, "grit");
    assert_eq!(on(&mut game), ["luck", "grit", "momentum", "gritty"]);
    game.run("edit grit");

    let mut game = stack(game.close(), "table.zip heroic");
    game.run("ruleset -momentum -gritty");
    unpack(&mut game, "luck");
    assert_eq!(on(&mut game), ["luck", "grit", "heroic"]);
    game.run("ruleset +momentum");
    assert_eq!(game.run("edit momentum")["file"], "table/bob/rulesets/momentum.yaml");
}

#[test]
fn a_zip_that_has_the_game_too_is_unpacked_whole() {
    let mut game = stack(sayers(&[("more", "extends: a")]), "more");
    game.run("new sent.zip --copy");
    game.run("new other --copy sent.zip");
    let mut game = stack(game.close(), "sent.zip");
    game.run("ruleset +other");
    assert_eq!(game.run("edit a")["file"], "other/a.rhai");

    let mut game = stack(game.close(), "sent.zip b");
    unpack(&mut game, "a");
    assert_eq!(said(&mut game), json!(["a", "b"]));
    assert_eq!(game.run("edit a")["file"], "sent/a.rhai");
}

#[test]
fn a_copy_that_cannot_be_played_is_refused() {
    let mut game = stack(sayers(&[("more", "extends: a")]), "more");
    game.run("new rule --copy a.yaml");
    game.fails("ruleset +rule", "`more` needs `a`");
    game.run("new whole --copy tower.yaml");
    game.fails("ruleset +whole", "is a copy of tower.yaml");
}

#[test]
fn of_two_exact_copies_at_the_start_the_later_is_played() {
    let mut game = stack(three_packs(Folder::in_memory()), "cleo.zip bob cleo");
    assert_eq!(on(&mut game), ["grit", "momentum"]);
    assert_eq!(game.run("edit grit")["file"], "cleo/rulesets/grit.yaml");
}
