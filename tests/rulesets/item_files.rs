//! Items from spreadsheets and folders.

use std::collections::BTreeMap;

use houserule::Style;
use houserule::page::{Bundle, Synced, WorkingCopy};
use serde_json::{Value as Json, json};

use crate::harness::{Folder, TestGame, assert_has, project};

const RULES: &str = "\
name: Delve
periods: [day]
stats: { life: 6, armour: 7, speed: 5 }
items:
  gear:
    stats:
      uses: 0
      price: 1
      damage: { type: dice, default: d4 }
      twoHanded: false
      code: ''
      tags: []
    list: gear.csv
  perks:
    stats: { uses: 1 }
    list: perks/
skills:
  harm: { do: 'actor.adjust(\"harm\", 8)' }
characters:
  bea: { gear: [long sword, plate, potion], perks: [tough, healer] }
";

const GEAR: &str = "\
Name,Damage,Price,Twohanded,Code,Tags,Penalties,Penalties.Speed,Do,(Notes)
Long Sword,d8,\"1,500\",x,007,\"sharp, steel\",,,,from the smith
Plate,,60,,,,armour: +3,−1,,
Potion,,-,,,,,,\"actor.life += 2; say(\"\"ah\"\");\",
";

fn delve(folder: Folder) -> Folder {
    folder.write("rules.yaml", RULES).write("gear.csv", GEAR);
    folder.write("perks/tough.yaml", "hooks: [{ when: harm, do: value / 2 }]\n");
    folder.write("perks/Healer.yml", "uses: 3\nscript: scripts/heal.rhai\n");
    folder.write("perks/scripts/heal.rhai", "fn main(actor, opts) { actor.life += 5; }");
    folder
}

fn open(folder: Folder) -> TestGame {
    TestGame::open(folder, "rules.yaml")
}

/// Every rule of the delve has its effect.
#[track_caller]
fn assert_plays(table: &mut TestGame) {
    let sword = "let it = bea.long_sword; [it.damage, it.price, it.twoHanded, it.code, it.tags]";
    assert_eq!(table.eval(sword), json!(["d8", 1500, true, "007", ["sharp", "steel"]]));
    assert_eq!(table.eval("[bea.potion.damage, bea.potion.price]"), json!(["d4", 1]));
    assert_eq!(table.eval("[bea.armour, bea.speed, bea.healer.uses]"), json!([10, 4, 3]));
    assert_eq!(table.run("bea harm")["results"]["result"], 4);
    table.run("bea potion; bea healer");
    assert_eq!(table.eval("bea.life"), 13);
}

/// The first problem with the delve, once a file of it has this text: its file, its line and its words.
#[track_caller]
fn fault(file: &str, text: &str) -> (String, usize, String) {
    let problems = refusal(delve(Folder::in_memory()).write(file, text));
    let problem = problems.first();
    let (file, line) = problem.location().expect("it has a place");
    (file.to_owned(), line, format!("{problem}\n{}", problem.help().unwrap_or_default()))
}

#[track_caller]
fn refusal(folder: &Folder) -> houserule::Problems {
    let ruleset = Some(folder.path("rules.yaml").display().to_string());
    let options = houserule::Options { ruleset, files: folder.files.clone(), ..Default::default() };
    houserule::Game::open(options).err().expect("it should not load")
}

#[test]
fn a_spreadsheet_and_a_folder_give_items_with_their_rules() {
    assert_plays(&mut open(delve(Folder::new())));
    assert_plays(&mut open(delve(Folder::in_memory())));
}

#[test]
fn every_form_of_a_list_gives_the_same_items() {
    let markdown = "| Name | Uses |\n|---|---|\n| **Torch** | 3 |\n| Rope | — |\n";
    let pasted = format!("|\n      {}", markdown.replace('\n', "\n      "));
    let lists =
        ["all.md", &pasted, "all.tsv", "all", "[torch.csv, rope]", "[torch.csv, { rope: {} }]"];
    for list in lists {
        let folder = Folder::in_memory();
        folder.write("all.md", format!("# Gear\n\n{markdown}"));
        folder.write("all.tsv", "Gear\n\n USES \tname\n3.0\tTorch\nUses\tName\n\tRope\n");
        folder.write("all/torch.yaml", "uses: 3").write("all/rope.yaml", "{}");
        folder.write("torch.csv", "name;uses\ntorch;+3\n");
        let rules =
            "name: G\nskills: { wait: { do: '1' } }\ncharacters: { bea: { gear: [torch, rope] } }";
        let items = format!("items:\n  gear:\n    stats: {{ uses: 1 }}\n    list: {list}");
        folder.write("rules.yaml", format!("{rules}\n{items}\n"));
        assert_eq!(open(folder).eval("[bea.torch.uses, bea.rope.uses]"), json!([3, 1]), "{list}");
    }
}

#[test]
fn columns_can_give_the_parts_of_a_stat_or_a_hook() {
    let folder = delve(Folder::in_memory());
    folder.write(
        "gear.csv",
        "Name,Uses,Uses.refills,Hooks,Hooks.when,Hooks.do,Help
Long sword,2,day,,,,[rare] {odd}
Plate,,,\"when: harm, do: value - 2\",,,
Potion,,,,harm,value * 3,
Total,2,,,,,
",
    );
    let mut table = open(folder);
    table.run("take bea tough; set bea.long_sword.uses 0; next day");
    assert_eq!(table.eval("bea.long_sword.uses"), 2);
    assert_eq!(table.run("bea harm")["results"]["result"], (8 - 2) * 3);
    assert_eq!(table.answer("give bea total")["ok"], false);
}

#[test]
fn a_mistake_in_a_spreadsheet_is_told_at_its_cell() {
    let cases = [
        ("Name,Uses\nrope,1\naxe,many", 3, "row 3, column B (Uses): expected a whole number"),
        ("Name,Uses\naxe,1.500", 2, "could be 1500"),
        ("Name,Penalties.speed\naxe,(1)", 2, "could be 1 or -1"),
        ("Name,Damage\naxe,sharp", 2, "column B (Damage)"),
        ("Name,Damge\naxe,d6", 2, "did you mean `damage`? Or, to leave a column out"),
        ("Name,Penalties\naxe,armor: 1", 2, "did you mean `armour`?"),
        ("Name,Penalties\naxe,\"{ armour: [\"", 2, "column B (Penalties)"),
        ("Name,Penalties,penalties.speed\naxe,speed: 1,2", 2, "an earlier cell"),
        ("Name,Do\naxe,\"let a = 1;\nlet = 2;\"", 3, ""),
        ("Name,Unless,penalties.speed\nrope,,\naxe,1 +,1", 3, ""),
        ("Name,Uses\naxe,1\n\nAxe,2", 4, "`axe` is listed twice"),
        ("Name,Uses\naxe,1\n,2", 3, "has no name"),
        ("Name,Uses\n\"Bow, light\",1", 2, "an item cannot be called"),
        ("Name,Help\naxe,big, and sharp", 2, "column C: this cell has no heading"),
        ("Name,Uses,uses\naxe,1,2", 1, "two columns"),
        ("Weapon,Uses\naxe,1", 1, "no column called Name"),
    ];
    for (text, line, words) in cases {
        let (file, found, said) =
            fault("gear.csv", &format!("{text}\nlong sword\nplate\npotion\n"));
        assert_eq!((file.as_str(), found), ("gear.csv", line), "{text}: {said}");
        assert_has(&said, &[words]);
    }
}

#[test]
fn a_misspelt_heading_is_told_once() {
    let folder = delve(Folder::in_memory());
    folder.write("gear.csv", "Name,Prise\nlong sword,1\nplate,2\npotion,3");
    assert_eq!(refusal(&folder).all().len(), 1);
}

#[test]
fn a_mistake_in_an_items_file_is_told_there() {
    let cases = [
        ("help: Tough\nuses: lots", 2, "expected a whole number"),
        ("help: Tough\nhoks: []", 2, "did you mean `hooks`?"),
        ("help: Tough\nhelp: Again", 2, "duplicate key"),
        ("help: Tough\nscript: tough.rhai", 2, "there is no file perks/tough.rhai"),
        ("hooks:\n  when: harm\n  do: |\n    let a = 1;\n    let = 2;", 5, ""),
        ("", 1, "but found nothing"),
        ("- uses: 1", 1, "each file is one item"),
    ];
    for (text, line, words) in cases {
        let (file, found, said) = fault("perks/tough.yaml", text);
        assert_eq!((file.as_str(), found), ("perks/tough.yaml", line), "{text}: {said}");
        assert_has(&said, &[words]);
    }
    assert_has(&fault("perks/Tough.yml", "{}").2, &["`tough` is listed twice"]);
}

#[test]
fn a_script_that_fails_in_play_points_into_its_own_file() {
    let folder = delve(Folder::in_memory());
    folder.edit("gear.csv", "actor.life += 2", "actor.life /= actor.plate.uses");
    folder.write("perks/tough.yaml", "hooks:\n  - when: harm\n    do: value / actor.plate.uses\n");
    let mut table = open(folder);
    for (line, place) in [("bea potion", ("gear.csv", 4)), ("bea harm", ("perks/tough.yaml", 3))] {
        assert_eq!(table.game.run(line).unwrap_err().first().location(), Some(place));
    }
}

#[test]
fn a_list_that_names_nothing_is_told_in_the_ruleset() {
    let cases = [
        ("perk/", "there is no folder perk with"),
        ("perks/scripts", "there is no folder"),
        ("perks.csv", "there is no file perks.csv"),
        ("perks/tough.yaml", "items cannot be read from"),
        ("../perks", "leaves the ruleset's pack"),
        ("[perks/, ./perks/]", "listed twice"),
    ];
    for (list, words) in cases {
        let (file, line, said) = fault("rules.yaml", &RULES.replace("perks/", list));
        assert_eq!((file.as_str(), line), ("rules.yaml", 16), "{said}");
        assert_has(&said, &[words]);
    }
}

#[test]
fn stray_files_in_a_folder_do_no_harm() {
    let folder = delve(Folder::new());
    let strays = ".DS_Store ._tough.yaml .#tough.yaml tough.yaml~ tough.yaml.bak tough.old.yaml README.md old/tough.yaml";
    for stray in strays.split(' ') {
        folder.write(&format!("perks/{stray}"), b"\0{[");
    }
    let mut table = open(folder);
    assert_plays(&mut table);
    table.folder.write("perks/notes.txt", "more");
    assert!(table.game.reload().is_none());
}

#[test]
fn editing_adding_or_deleting_a_file_reloads() {
    let mut table = open(delve(Folder::new()));
    assert!(table.game.folders().iter().any(|it| it.ends_with("perks")));
    table.rewrite("gear.csv", &GEAR.replace("+3", "+5"));
    assert_eq!(table.eval("bea.armour"), 12);
    table.rewrite("perks/quick.yaml", "penalties: { speed: 2 }");
    table.run("give bea quick");
    assert_eq!(table.eval("bea.speed"), 6);
    table.rewrite("perks/quick.yaml", "penalties: { speed: 3 }");
    assert_eq!(table.eval("bea.speed"), 7);

    table.folder.write("perks/bad.yaml", "uses: [");
    assert!(table.game.reload().unwrap().is_broken_save());
    for name in ["perks/bad.yaml", "perks/quick.yaml"] {
        table.folder.files.remove(table.folder.path(name)).unwrap();
        assert!(!table.game.reload().unwrap().is_broken_save());
    }
    assert_eq!(table.eval("bea.speed"), 4);
}

#[test]
fn a_saved_game_knows_that_an_items_file_has_changed() {
    let notices = |change: &dyn Fn(&Folder)| {
        let folder = delve(Folder::in_memory());
        folder.write("perks/spare.yaml", "uses: 2");
        let (mut table, _) = TestGame::saved(folder, Some("rules.yaml"));
        table.run("bea potion");
        let folder = table.close();
        change(&folder);
        TestGame::saved(folder, None).1
    };
    let rename = |folder: &Folder| {
        folder.write("perks/spore.yaml", "uses: 2").files.remove("perks/spare.yaml").unwrap();
    };
    let changed = notices(&|folder| folder.edit("rules.yaml", "speed: 5", "speed: 6"));
    assert_ne!(changed, notices(&|_| ()));
    assert_eq!(notices(&|folder| folder.edit("gear.csv", "60", "70")), changed);
    assert_eq!(notices(&|folder| folder.edit("perks/spare.yaml", "2", "3")), changed);
    assert_eq!(notices(&rename), changed);
}

#[test]
fn copies_zips_and_bundles_carry_the_files() {
    let folder = delve(Folder::new());
    // Windows can have no file of this name, so a zip spells it otherwise.
    folder.write("perks/aux.yaml", "uses: 9").write("perks/README.md", "not for sending");
    folder.run(&["new", "sent.zip", "--copy", "rules.yaml"]).ok();
    folder.run(&["new", "unpacked", "--copy", "sent.zip"]).ok();
    assert!(!folder.path("unpacked/perks/README.md").exists());
    let (bundle, _) = Bundle::read(&folder.files, folder.path("sent.zip")).unwrap();
    let page = Folder::in_memory();
    bundle.files.iter().for_each(|(path, text)| _ = page.write(path, text));
    let check = |mut table: TestGame| {
        assert_plays(&mut table);
        assert_eq!(table.eval("bea.give(\"aux\"); bea.aux.uses"), 9);
        table.close()
    };
    check(TestGame::open(page, &bundle.ruleset));
    check(TestGame::open(check(TestGame::open(folder, "sent.zip")), "unpacked"));
}

#[cfg(unix)]
#[test]
fn a_link_cannot_lead_a_list_out_of_its_pack() {
    let outside = delve(Folder::new());
    for name in ["gear.csv", "perks", "perks/tough.yaml"] {
        let folder = delve(Folder::new());
        std::fs::rename(folder.path(name), folder.path("moved")).unwrap();
        std::os::unix::fs::symlink(outside.path(name), folder.path(name)).unwrap();
        assert_has(refusal(&folder).first().message(), &["leaves the ruleset's pack"]);
    }
}

#[test]
fn the_files_together_keep_to_the_limits_of_one() {
    let aliases = format!("a: &a [{}]\nb: [{}]", "1,".repeat(500), "*a,".repeat(50));
    let long = format!("help: {}", "x".repeat(1 << 20));
    for (text, words) in [(aliases, "hold too much together"), (long, "too large together")] {
        let folder = delve(Folder::in_memory());
        (0..12).for_each(|number| _ = folder.write(&format!("perks/p{number}.yaml"), &text));
        assert_has(refusal(&folder).first().message(), &[words]);
    }
}

#[test]
fn edit_opens_the_file_that_has_an_item() {
    let mut table = open(delve(Folder::in_memory()));
    let opened = [
        ("potion", "gear.csv"),
        ("plate", "gear.csv"),
        ("tough", "perks/tough.yaml"),
        ("healer", "perks/scripts/heal.rhai"),
    ];
    for (item, file) in opened {
        let answer: Json = table.run(&format!("edit {item}"));
        assert_eq!((&answer["file"], &answer["files"]), (&json!(file), &json!([])));
    }
    let problems = table.game.run("edit plat").unwrap_err();
    assert_has(&problems.text(Style::Plain), &["did you mean `plate`?"]);
}

#[test]
fn typing_in_a_built_in_game_keeps_the_files_that_its_house_rule_lists() {
    const GAME: &str = "built-in rulesets/fate.yaml";
    let mine = "extends: fate\nitems:\n  trinkets:\n    stats: { uses: 1 }\n    list: more.csv\n";
    let files = [("mine.yaml", mine), ("more.csv", "Name,Uses\nbell,4")];
    let files = files.map(|(path, text)| (path.to_owned(), text.to_owned())).into();
    let opened = Bundle { ruleset: "mine.yaml".to_owned(), files }.sync(&BTreeMap::new()).unwrap();
    let retype = |from: &Synced, old: &str, new: &str| {
        let (synced, typed) = (from.texts[GAME].clone(), from.texts[GAME].replace(old, new));
        assert_ne!(synced, typed);
        from.rules.sync(&[(GAME.to_owned(), WorkingCopy { typed, synced })].into())
    };
    let added = retype(&opened, "list: {}", "list: { drum: { uses: 2 } }").unwrap();
    let folder = Folder::in_memory();
    added.rules.files.iter().for_each(|(path, text)| _ = folder.write(path, text));
    let mut table = TestGame::open(folder, "mine.yaml");
    table.run("add zed; give zed bell; give zed drum");
    assert_eq!(table.eval("[zed.bell.uses, zed.drum.uses]"), json!([4, 2]));

    let undone = retype(&added, "{ drum: { uses: 2 } }", "{}").unwrap();
    assert_eq!(undone.rules.files["mine.yaml"].replace('"', ""), mine);
    let problems = retype(&opened, "list: {}", "list: other.csv").unwrap_err();
    assert_has(problems.first().message(), &["cannot be changed"]);
}

#[test]
fn edit_copies_a_built_in_item_into_a_house_rule_that_changes_nothing() {
    for game in ["liberi-gothica", "recipes"] {
        let text = std::fs::read_to_string(project(&format!("rulesets/{game}.yaml"))).unwrap();
        let rules: Json = serde_yaml::from_str(&text).unwrap();
        let folder = Folder::in_memory();
        let kinds = rules["items"].as_object().unwrap();
        let first = kinds.keys().next().unwrap();
        folder.write("mine.yaml", format!("extends: {game}\nitems:\n  {first}: more.csv\n"));
        folder.write("more.csv", "Name\nkeepsake");
        let mut table = TestGame::open(folder, "mine.yaml");
        let sheets = table.run("show");
        for (item, _) in kinds.values().flat_map(|kind| kind["list"].as_object().unwrap()) {
            let file = table.run(&format!("edit {item}"))["file"].take();
            assert!(!table.game.reload().expect("something is copied").is_broken_save(), "{item}");
            assert_has(&table.folder.read("mine.yaml"), &[&format!("{item}:")]);
            let again = table.run(&format!("edit {item}"));
            assert_eq!((&again["file"], &again["files"]), (&file, &json!([])), "{item}");
        }
        assert_eq!(table.run("show"), sheets);
        assert_eq!(table.run("edit keepsake")["file"], "more.csv");
    }
}
