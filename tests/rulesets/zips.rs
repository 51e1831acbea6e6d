//! `-r FILE.zip`, and packs as plain data.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};

use houserule::Files;
use houserule::page::Bundle;
use proptest::prelude::*;
use proptest::sample::select;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::harness::{Folder, TestGame, assert_has, seeded_runner, tower};

const RULES: &str =
    "name: Zipped\nskills: { act: { script: ../scripts/épée.rhai } }\ncharacters: { ann: {} }";
const SCRIPT: &str = "fn main(actor, opts) { 7 }";

fn zip_of(entries: &[(&str, &str)]) -> Vec<u8> {
    let mut writer = ZipWriter::new_stream(Cursor::new(Vec::new()));
    for (name, text) in entries {
        writer.start_file(*name, SimpleFileOptions::default()).unwrap();
        writer.write_all(text.as_bytes()).unwrap();
    }
    writer.finish().unwrap().into_inner().into_inner()
}

fn plain() -> Vec<u8> {
    zip_of(&[("rulesets/game.yaml", RULES), ("scripts/épée.rhai", SCRIPT)])
}

fn holding(zip: Vec<u8>) -> Folder {
    let folder = Folder::new();
    folder.write("pack.zip", zip);
    folder
}

/// macOS writes names in UTF-8, and leaves off the flag that says so.
fn unflagged(mut zip: Vec<u8>) -> Vec<u8> {
    for at in 0..zip.len() - 10 {
        match &zip[at..at + 4] {
            b"PK\x03\x04" => zip[at + 7] &= !8,
            b"PK\x01\x02" => zip[at + 9] &= !8,
            _ => {}
        }
    }
    zip
}

#[test]
fn a_zip_opens_however_its_system_made_it() {
    let zips = [
        plain(),
        zip_of(&[
            ("My game/", ""),
            ("My game\\rulesets\\game.yaml", RULES),
            ("My game\\scripts\\épée.rhai", SCRIPT),
        ]),
        unflagged(zip_of(&[
            ("__MACOSX/game/rulesets/._game.yaml", "\0\u{5}"),
            ("game/rulesets/._other.yaml", "\0\u{5}"),
            ("game/rulesets/game.yaml", RULES),
            ("game/scripts/e\u{301}pe\u{301}e.rhai", SCRIPT),
        ])),
        zip_of(&[
            ("party.yaml", "bob: {}"),
            ("a.yaml", &RULES.replace("../scripts/", "")),
            ("épée.rhai", SCRIPT),
        ]),
    ];
    for zip in zips {
        assert_has(&holding(zip).under("pack.zip", "ann act").ok(), &["=> 7"]);
    }
}

#[test]
fn of_several_rulesets_the_one_on_top_is_played() {
    let with = |more: &[(&str, &str)]| {
        holding(zip_of(
            &[&[("rulesets/game.yaml", RULES), ("scripts/épée.rhai", SCRIPT)], more].concat(),
        ))
    };
    let house = ("rulesets/house.yaml", "name: House\nextends: game");
    assert_has(&with(&[house]).under("pack.zip", "help").ok(), &["House"]);
    let folder = with(&[house, ("rulesets/home.yaml", "name: Home\nextends: game")]);
    assert_has(
        &folder.under("pack.zip", "help").failed(),
        &["several", "pack.zip/rulesets/home.yaml"],
    );
    assert_has(&folder.under("pack.zip/rulesets/home.yaml", "help").ok(), &["Home"]);
}

#[test]
fn a_game_under_a_zip_resumes_and_reloads() {
    let folder = holding(plain());
    folder.run(&["-r", "pack.zip", "--game", "./a.houserule", "add bob"]).ok();
    assert_has(&folder.run(&["--game", "./a.houserule", "bob act"]).ok(), &["=> 7"]);
    let mut table = TestGame::open(folder, "pack.zip");
    let edited =
        zip_of(&[("rulesets/game.yaml", RULES), ("scripts/épée.rhai", "fn main(a, b) { 88 }")]);
    table.folder.write("pack.zip", edited);
    assert!(!table.game.reload().unwrap().is_broken_save());
    assert_eq!(table.run("ann act")["results"]["result"], 88);
}

#[test]
fn a_zip_is_unpacked_to_be_edited() {
    let folder = holding(plain());
    assert_has(&folder.under("pack.zip", "edit act").failed(), &["--copy"]);
    folder.under("fate", "new mine --copy pack.zip").ok();
    assert_eq!(folder.read("mine/scripts/épée.rhai"), SCRIPT);
}

#[test]
fn nothing_outside_a_zip_is_reached_from_it() {
    let rules = RULES.replace("../scripts/épée", "../../outside");
    let folder = holding(zip_of(&[("rulesets/game.yaml", &rules), ("../outside.rhai", SCRIPT)]));
    folder.write("outside.rhai", SCRIPT);
    assert_has(&folder.under("pack.zip", "ann act").failed(), &["leaves the ruleset's pack"]);
}

#[test]
fn a_bad_zip_is_refused_with_the_cause() {
    let (padding, names) =
        (" ".repeat(2 << 20), Vec::from_iter((0..2001).map(|at| format!("{at}.yaml"))));
    let many =
        |count: usize, text| Vec::from_iter(names.iter().take(count).map(|it| (it.as_str(), text)));
    for (zip, words) in [
        (plain()[..150].to_vec(), "damaged"),
        (b"not a zip".to_vec(), "damaged"),
        (zip_of(&[("notes.txt", "")]), "holds no ruleset"),
        (zip_of(&[("a/b.yaml", ""), ("a\\b.yaml", "")]), "twice"),
        (zip_of(&[("a.yaml", &padding.repeat(2))]), "at most 2 MiB"),
        (zip_of(&many(17, padding.as_str())), "32 MiB"),
        (zip_of(&many(2001, "")), "2,000 files"),
    ] {
        assert_has(&holding(zip).under("pack.zip", "show").failed(), &["pack.zip", words]);
    }
    assert_has(&holding(plain()).under("pakc.zip", "show").failed(), &["did you mean `pack.zip`?"]);
}

#[test]
fn a_bundle_comes_back_from_its_zip_and_names_nothing_outside_it() {
    let files = Files::in_memory();
    files.write("in.zip", plain()).unwrap();
    let (mut bundle, left_out) = Bundle::read(&files, "in.zip").unwrap();
    assert_eq!(
        (&*bundle.ruleset, &*bundle.files["scripts/épée.rhai"], left_out.len()),
        ("rulesets/game.yaml", SCRIPT, 0)
    );
    files.write("out.zip", bundle.zip().unwrap()).unwrap();
    assert_eq!(Bundle::read(&files, "out.zip").unwrap().0.files, bundle.files);
    bundle.files.insert("../evil".to_owned(), String::new());
    assert_has(bundle.zip().unwrap_err().message(), &["not a path inside a pack"]);
}

#[cfg(unix)]
#[test]
fn a_folder_with_links_back_to_itself_is_read_once() {
    let folder = tower();
    for name in ["again", "once_more"] {
        std::os::unix::fs::symlink(folder.path(""), folder.path(name)).unwrap();
    }
    let (bundle, _) = Bundle::read(&Files::default(), folder.path("")).unwrap();
    assert!(bundle.files.keys().all(|path| !path.contains('/')));
}

fn bundle(ruleset: &str, files: &[(&str, &str)]) -> Bundle {
    let files = files.iter().map(|(path, text)| ((*path).to_owned(), (*text).to_owned()));
    Bundle { ruleset: ruleset.to_owned(), files: files.collect() }
}

#[test]
fn a_zip_and_its_folder_play_the_rules_that_were_in_play() {
    let files = [
        ("rulesets/game.yaml", RULES),
        ("scripts/épée.rhai", SCRIPT),
        ("game.yaml", "name: Beside\nextends: rulesets/game.yaml"),
        ("more/easy.yaml", "name: Apart\nextends: blades"),
    ];
    for (ruleset, name) in [
        ("rulesets/game.yaml", "Zipped"),
        ("game.yaml", "Beside"),
        ("more/easy.yaml", "Apart"),
        ("liberi-gothica-gritty", "gritty"),
    ] {
        let sent = bundle(ruleset, &files);
        let zip = sent.zip().unwrap();
        let folder = holding(zip.clone());
        ZipArchive::new(Cursor::new(zip)).unwrap().extract(folder.path("unpacked")).unwrap();
        for pack in ["pack.zip", "unpacked"] {
            assert_has(&folder.under(pack, "help").ok(), &[name]);
            let (back, _) = Bundle::read(&Files::default(), folder.path(pack)).unwrap();
            assert_eq!((&back.ruleset, &back.files), (&sent.ruleset, &sent.files));
        }
    }
}

#[test]
fn a_house_rule_beside_the_rulesets_is_played_if_the_folder_is_named_after_it() {
    let folder = holding(zip_of(&[
        ("easy/rulesets/game.yaml", RULES),
        ("easy/scripts/épée.rhai", SCRIPT),
        ("easy/easy.yaml", "name: Beside\nextends: rulesets/game.yaml"),
    ]));
    assert_has(&folder.under("pack.zip", "help").ok(), &["Beside"]);
}

#[test]
fn a_pack_can_name_only_a_ruleset_that_it_holds() {
    for written in ["rulesets/gone.yaml", "../outside.yaml"] {
        let folder = Folder::new();
        folder.write("pack/ruleset-in-play.txt", written).write("outside.yaml", "extends: fate");
        assert_has(&folder.under("pack", "help").failed(), &["not in the pack", written]);
    }
}

#[test]
fn a_zip_that_would_lose_a_file_is_not_made() {
    let notes = " ".repeat(3 << 20);
    let problem = bundle("fate", &[("notes.txt", &notes)]).zip().unwrap_err();
    assert_has(problem.message(), &["notes.txt"]);
}

#[test]
fn a_pack_comes_back_from_a_zip_and_plays_whatever_its_files_are_called() {
    let pieces = "a|Vampire: Dark| |.|?|*|<|\"|%|%41|é|e\u{301}|龍|👩\u{200d}🚀|con|Thumbs.db|__MACOSX|\
        rulesets|.zip|#|\t|\n|ruleset-in-play.txt|ruleset.schema.json";
    let name = prop::collection::vec(select(pieces.split('|').collect::<Vec<_>>()), 1..4)
        .prop_map(|pieces| pieces.concat())
        .prop_filter("hidden", |name| !name.starts_with('.'));
    let names = [name.clone(), name.clone(), name.clone(), name];
    let check = |[game, folder, script, notes]: [String; 4]| {
        let (ruleset, script) =
            (format!("rulesets/{game}\\.yaml"), format!("s/{folder}/{script}.rhai"));
        let rules = RULES.replace("../scripts/épée.rhai", &format!("{:?}", format!("../{script}")));
        let rules = rules.replace("\\u{301}", "\\u0301").replace("\\u{200d}", "\\u200d");
        let files =
            [(ruleset.clone(), rules), (script, SCRIPT.to_owned()), (format!("n/{notes}"), notes)];
        let sent = Bundle { ruleset, files: BTreeMap::from(files) };
        let zip = sent.zip().unwrap();
        for name in ZipArchive::new(Cursor::new(&zip)).unwrap().file_names() {
            let name = name.unwrap();
            prop_assert!(!name.contains(['<', '>', ':', '"', '\\', '|', '?', '*', '\t', '\n']));
            prop_assert!(name.split('/').all(|part| !part.ends_with(['.', ' ']) && part != "con"));
        }
        let (files, folder) = (Files::in_memory(), Folder::in_memory());
        files.write("any.zip", &zip).unwrap();
        let (back, left_out) = Bundle::read(&files, "any.zip").unwrap();
        prop_assert_eq!((back.ruleset, back.files, left_out), (sent.ruleset, sent.files, vec![]));
        folder.write("any.zip", zip);
        prop_assert_eq!(&TestGame::open(folder, "any.zip").run("ann act")["results"]["result"], 7);
        Ok(())
    };
    seeded_runner(100).run(&names, check).unwrap();
}

#[test]
fn a_folder_opens_as_a_zip_of_it_does() {
    let rules = RULES.replace("../", "");
    let entries = [("a.yaml", &*rules), ("party.yaml", "bob: {}"), ("scripts/épée.rhai", SCRIPT)];
    let folder = holding(zip_of(&entries));
    folder.under("pack.zip", "new un --copy pack.zip").ok();
    for name in ["un", "./un/"] {
        assert_has(&folder.under(name, "ann act").ok(), &["=> 7"]);
    }
    folder.write("two/a.yaml", &rules).write("two/b.yaml", &rules);
    for name in ["two", "./two/"] {
        assert_has(&folder.under(name, "help").failed(), &["several", "two/b.yaml"]);
    }
}

#[test]
fn a_folder_with_no_rules_in_it_does_not_hide_a_rulesets_name() {
    let folder = tower();
    folder.write("tower/party.yaml", "bob: {}");
    assert_has(&folder.under("tower", "help").failed(), &["write `tower.yaml`"]);
}
