//! A pack or a stack as one zip, or one folder.

use houserule::page::{Bundle, GameSetup, Session};
use serde_json::json;

use super::*;

/// Another machine, which has only the zip.
fn receiver(sender: &TestGame) -> Folder {
    let folder = Folder::in_memory();
    folder.write("sent.zip", sender.folder.files.read("sent.zip").unwrap());
    folder
}

fn contents(folder: &Folder) -> Vec<String> {
    Bundle::read(&folder.files, "sent.zip").unwrap().0.files.into_keys().collect()
}

#[test]
fn a_single_pack_goes_with_only_the_files_that_it_uses() {
    let mut sender = stack(sayers(&[("diary.txt", "private")]), "liberi-gothica");
    sender.run("new sent.zip --copy a.yaml");
    sender.fails("new sent.zip --copy b.yaml", "already exists");
    let folder = receiver(&sender);
    assert_eq!(
        contents(&folder),
        ["a.rhai", "a.yaml", "arm_wrestle.rhai", "climb.rhai", "core.rhai", "tower.yaml"]
    );
    assert_eq!(said(&mut stack(folder, "sent.zip")), json!(["a"]));
}

#[test]
fn a_stack_from_several_packs_plays_and_switches_from_its_zip() {
    for line in [
        "new sent.zip --copy",
        "new sent.zip",
        "new sent.zip --copy alice bob cleo.zip gritty -bob",
    ] {
        let mut sender = stack(three_packs(Folder::in_memory()), "alice bob cleo.zip gritty");
        sender.run("ruleset -momentum");
        sender.run(line);
        let folder = receiver(&sender);
        let files =
            [("alice", "luck"), ("bob", "momentum"), ("cleo", "grit")].map(|(pack, name)| {
                [format!("{pack}/rulesets/{name}.yaml"), format!("{pack}/scripts/hook.rhai")]
            });
        assert_eq!(contents(&folder), files.concat());

        let mut game = stack(folder, "sent.zip");
        assert_eq!(on(&mut game), ["luck", "grit", "gritty"]);
        game.run("lynn reflexes");
        game.run("ruleset +momentum -luck");
        game.run("lynn reflexes");
        game.run("ruleset +luck");
        assert_eq!(game.eval("[lynn.luck, lynn.momentum, lynn.grit]"), json!([1, 1, 2]));
    }
}

#[test]
fn a_script_that_has_given_way_is_sent_too() {
    let script = |name: &str| format!("skills: {{ climb: {{ script: {name}.rhai }} }}");
    let folder =
        sayers(&[("x", &script("a")), ("y", &script("b")), ("top", "extends: [x, y]\nprefer: y")]);
    let mut sender = stack(folder, "top");
    sender.run("new sent.zip --copy top.yaml");
    let mut game = stack(receiver(&sender), "sent.zip");
    game.run("ruleset -y");
    assert_eq!(said(&mut game), json!(["a"]));
    game.run("ruleset -x");
    assert_eq!(game.run("ann climb dice=6,6")["results"]["success"], true);
}

#[test]
fn packs_of_one_name_stay_apart_and_a_zip_unpacks_again() {
    let rule = |stat: &str| format!("extends: liberi-gothica\nstats: {{ {stat}: 1 }}");
    let folder =
        table(&[("x/pack/house.yaml", &rule("luck")), ("y/pack/house.yaml", &rule("grit"))]);
    let mut sender = stack(folder, "x/pack/house y/pack/house");
    sender.run("new sent.zip --copy");
    let mut game = stack(receiver(&sender), "sent.zip");
    game.run("new unpacked --copy sent.zip");
    assert_eq!(stack(game.close(), "unpacked").eval("lynn.luck + lynn.grit"), 2);
}

#[test]
fn the_page_opens_switches_and_zips_a_stack() {
    let mut sender = stack(three_packs(Folder::in_memory()), "alice cleo.zip");
    sender.run("new sent.zip --copy");
    let mut rules = Bundle::read(&receiver(&sender).files, "sent.zip").unwrap().0;
    let setup = GameSetup { rules: rules.clone(), good: None, baseline: None, game: None, seed: 0 };
    let mut session = Session::open(&setup, None).unwrap();
    let result = session.run("ruleset -luck +heroic", &[]).unwrap();
    rules.ruleset = result.swapped_to.unwrap();

    let mut session =
        Session::open(&GameSetup { rules: rules.clone(), game: result.game, ..setup }, None)
            .unwrap();
    let on_in_page = session.house_rules().unwrap().into_iter().filter(|it| it.is_on);
    assert_eq!(Vec::from_iter(on_in_page.map(|it| it.name)), ["grit", "heroic"]);
    assert_eq!(
        session.run("undo", &[]).unwrap().swapped_to.unwrap(),
        "alice/rulesets/luck.yaml\n+cleo/rulesets/grit.yaml"
    );

    let folder = Folder::in_memory();
    folder.write("back.zip", rules.zip().unwrap());
    let mut game = stack(folder, "back.zip");
    game.run("ruleset +luck");
    assert_eq!(on(&mut game), ["luck", "grit", "heroic"]);
}
