//! Typing in the text of a built-in game, and the house rule that follows from it.

use std::collections::BTreeMap;
use std::fs;

use houserule::Problems;
use houserule::page::{Bundle, Synced, WorkingCopy};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value as Json, json};

use crate::harness::{Folder, TestGame, assert_has, built_in_names, project, seeded_runner};

const GAME: &str = "liberi-gothica";
const MINE: &str = "rulesets/mine.yaml";

/// A house rule, and what its author sees of the game below it.
struct Editor {
    rules: Bundle,
    texts: BTreeMap<String, String>,
    warnings: Option<Problems>,
}

fn file(game: &str) -> String {
    format!("built-in rulesets/{game}.yaml")
}

impl Editor {
    fn over(game: &str) -> Self {
        Self::with(&format!("# mine\nextends: {game}\n"))
    }

    fn with(house_rule: &str) -> Self {
        let files = BTreeMap::from([(MINE.to_owned(), house_rule.to_owned())]);
        Self::opening(&Bundle { ruleset: MINE.to_owned(), files })
    }

    fn opening(rules: &Bundle) -> Self {
        let Synced { rules, texts, warnings } = rules.sync(&BTreeMap::new()).unwrap();
        Self { rules, texts, warnings }
    }

    fn write(&mut self, game: &str, typed: &str) -> Result<(), Problems> {
        let copy = |(name, synced): (&String, &String)| {
            let typed = if *name == file(game) { typed } else { synced }.to_owned();
            (name.clone(), WorkingCopy { typed, synced: synced.clone() })
        };
        let synced = self.rules.sync(&self.texts.iter().map(copy).collect())?;
        (self.rules, self.texts, self.warnings) = (synced.rules, synced.texts, synced.warnings);
        Ok(())
    }

    fn replace(&mut self, game: &str, old: &str, new: &str) -> Result<(), Problems> {
        let typed = self.texts[&file(game)].replacen(old, new, 1);
        assert_ne!(typed, self.texts[&file(game)]);
        self.write(game, &typed)?;
        assert_eq!(self.texts[&file(game)], typed, "the text stays as it was typed");
        Ok(())
    }

    fn house_rule(&self) -> Json {
        let mut tree = tree(&self.rules.files[MINE]);
        tree.as_object_mut().unwrap().remove("extends");
        tree
    }

    fn game(&self) -> TestGame {
        let folder = Folder::in_memory();
        for (path, text) in &self.rules.files {
            folder.write(path, text);
        }
        TestGame::open(folder, MINE)
    }
}

/// As another reader of YAML sees it.
fn tree(text: &str) -> Json {
    let mut value: serde_yaml::Value = serde_yaml::from_str(text).unwrap();
    value.apply_merge().unwrap();
    serde_json::to_value(value).unwrap()
}

#[test]
fn the_house_rule_holds_just_what_was_typed_and_nothing_once_that_is_undone() {
    let climb = |options: Json| json!({ "skills": { "climb": { "options": options } } });
    for (old, new, expected) in [
        ("dice: 2d6", "dice: 2d8", json!({ "settings": { "dice": "2d8" } })),
        (
            "10 * size",
            "5 * size",
            json!({ "stats": { "speed": { "derived": "max(5, 30 + 5 * size)" } } }),
        ),
        ("Lose Life.", "'Ouch: #1'", json!({ "skills": { "hurt": { "help": "Ouch: #1" } } })),
        ("  charm: 2\n", "  charm: 2\n  luck: 3\n", json!({ "stats": { "luck": 3 } })),
        (" glass: -10,", "", climb(json!({ "surface": { "choices": { "glass": null } } }))),
        (
            "wet: { modifier: -2 }",
            "damp: { modifier: -1 }",
            climb(json!({ "damp": { "modifier": -1 }, "wet": null })),
        ),
        (
            "  mod: { default: 0, modifier: 1, help: The referee's own modifier. }\n",
            "",
            json!({ "options": { "mod": null } }),
        ),
        (
            "[long, high]",
            "[long]",
            json!({ "skills": { "jump": { "options": { "kind": { "choices": ["long"] } } } } }),
        ),
        (
            "test_files:",
            "tests: { a: [lynn run] }\ntest_files:",
            json!({ "tests": { "a": ["lynn run"] } }),
        ),
        ("target: 12", "target:   12 # hard", json!({})),
    ] {
        let mut editor = Editor::over(GAME);
        let original = editor.texts[&file(GAME)].clone();
        editor.replace(GAME, old, new).unwrap();
        assert_eq!(editor.house_rule(), expected);
        editor.write(GAME, &original).unwrap();
        assert_eq!(editor.rules.files[MINE], "# mine\nextends: liberi-gothica\n");
    }
}

#[test]
fn a_half_typed_line_is_an_error_in_the_typed_text() {
    for (new, words) in [("dice:", "`dice` has no value"), ("dice: [2d6", ""), ("dice", "")] {
        let problems = Editor::over(GAME).replace(GAME, "dice: 2d6", new).unwrap_err();
        assert_has(problems.first().message(), &[words]);
        assert_eq!(problems.first().location().unwrap().0, file(GAME));
    }
    assert!(Editor::over(GAME).write(GAME, "").is_err());
}

#[test]
fn what_the_house_rule_says_shows_in_the_text_and_outlasts_other_edits() {
    let own =
        "name: Easy\nextends: liberi-gothica\nsettings: { target: 10, carry_feet: 5 } # low\n";
    let mut editor = Editor::with(&format!("{own}skills: {{ ride: null }}\n"));
    assert_has(&editor.texts[&file(GAME)], &["  target: 10\n", "# in a contest"]);
    assert!(!editor.texts[&file(GAME)].contains(" ride:"));
    editor.replace(GAME, "target: 10", "target: 9").unwrap();
    assert_eq!(editor.rules.files[MINE], own.replace("10", "9") + "skills: { ride: null }\n");
}

#[test]
fn a_pasted_skill_brings_the_built_in_script_that_it_names() {
    let mut editor = Editor::over(GAME);
    let listen = "  listen:\n    script: ../scripts/liberi-gothica/plain.rhai\n    settings: { attribute: charm }\n";
    editor.replace(GAME, "  hurt:\n", &format!("{listen}  hurt:\n")).unwrap();
    assert_eq!(editor.game().run("lynn listen dice=4,4")["rolls"][0]["total"], 11);
    editor.replace(GAME, listen, "").unwrap();
    assert_eq!(Vec::from_iter(editor.rules.files.keys()), [MINE]);
}

#[test]
fn a_built_in_house_rule_and_its_game_can_both_be_typed_in() {
    let gritty = "liberi-gothica-gritty";
    let mut editor = Editor::over(gritty);
    editor.replace(GAME, "dice: 2d6", "dice: 3d6").unwrap();
    editor.replace(gritty, "target: 13", "target: 15").unwrap();
    assert!(editor.warnings.is_none());
    editor.replace(GAME, "target: 12", "target: 5").unwrap();
    assert_eq!(editor.house_rule(), json!({ "settings": { "dice": "3d6", "target": 15 } }));
    assert_has(editor.warnings.unwrap().first().message(), &[gritty, "settings.target"]);
}

#[test]
fn a_patch_that_is_typed_over_no_longer_applies() {
    let fumbles = "liberi-gothica-fumbles";
    let mut editor = Editor::over(fumbles);
    editor.rules.files.insert("rulesets/p.rhai".to_owned(), "fn spare() {}".to_owned());
    let line = "add ann; lynn stealth vs guard,ann mod=20 dice=1,1,2,2,2,2";
    assert_eq!(editor.game().run(line)["results"]["success"], false);
    editor.replace(fumbles, "../scripts/liberi-gothica-fumbles/crowds.rhai", "p.rhai").unwrap();
    assert_eq!(editor.game().run(line)["results"]["success"], true);
}

#[test]
fn a_hook_that_cannot_run_where_it_is_listed_is_pointed_out() {
    let mut editor = Editor::over(GAME);
    editor
        .replace(GAME, "\nhooks:\n", "\nhooks:\n  first: { when: round, script: a.rhai }\n")
        .unwrap();
    assert_has(editor.warnings.unwrap().first().message(), &["`first` runs after `hold_on`"]);
}

/// The manual's rule: maps merge, `null` removes, and anything else replaces.
fn lay_over(base: &mut Json, overlay: Json) {
    match (base, overlay) {
        (Json::Object(base), Json::Object(overlay)) => {
            for (key, value) in overlay {
                match base.get_mut(&key) {
                    Some(_) if value.is_null() => drop(base.remove(&key)),
                    Some(old) => lay_over(old, value),
                    None => drop(base.insert(key, value)),
                }
            }
        }
        (base, overlay) => *base = overlay,
    }
}

/// Without the keys that are not inherited. A heading with nothing under it is empty.
fn inherited(mut tree: Json) -> Json {
    fn fill(tree: &mut Json) {
        match tree {
            Json::Null => *tree = json!({}),
            Json::Object(entries) => entries.values_mut().for_each(fill),
            _ => {}
        }
    }
    let own = ["name", "extends", "changes", "tests", "test_files"];
    tree.as_object_mut().unwrap().retain(|key, _| !own.contains(&key.as_str()));
    fill(&mut tree);
    tree
}

#[test]
fn after_any_typing_the_house_rule_over_the_game_is_the_typed_text() {
    let text_of =
        |game: &str| fs::read_to_string(project(&format!("rulesets/{game}.yaml"))).unwrap();
    let mut games = built_in_names();
    games.retain(|game| !text_of(game).contains("\nextends:"));
    let edits = prop::collection::vec((0..4, any::<Index>()), 1..6);
    let accepted = std::cell::Cell::new(0);
    let check = |(game, edits): (String, Vec<(i32, Index)>)| {
        let mut editor = Editor::over(&game);
        for (number, (kind, at)) in edits.into_iter().enumerate() {
            let mut lines = Vec::from_iter(editor.texts[&file(&game)].lines().map(str::to_owned));
            let at = at.index(lines.len());
            let indent = " ".repeat(lines[at].len() - lines[at].trim_start().len());
            match kind {
                0 => drop(lines.remove(at)),
                1 => lines.insert(at, format!("{indent}new{number}: {{ a: [b], c: 'd: #' }}")),
                2 => lines[at] = lines[at].replacen(':', "x:", 1),
                _ => lines[at] = lines[at].replace('e', "é").replace('2', "37"),
            }
            let typed = lines.join("\n") + "\n";
            if editor.write(&game, &typed).is_err() {
                continue;
            }
            accepted.update(|count| count + 1);
            prop_assert_eq!(&editor.texts[&file(&game)], &typed);
            let mut played = tree(&text_of(&game));
            lay_over(&mut played, editor.house_rule());
            prop_assert_eq!(inherited(played), inherited(tree(&typed)));
            let friend = Editor::opening(&editor.rules);
            prop_assert_eq!(inherited(tree(&friend.texts[&file(&game)])), inherited(tree(&typed)));
        }
        Ok(())
    };
    seeded_runner(60).run(&(select(games), edits), check).unwrap();
    assert!(accepted.get() > 100);
}

#[test]
fn a_pasted_table_stays_in_rows_and_can_be_changed_again() {
    let mut editor = Editor::over("srd5");
    editor.replace("srd5", "| thunder", "| sonic").unwrap();
    editor.replace("srd5", "| sonic", "| noise").unwrap();
    editor.replace("srd5", "death_saves: 3", "death_saves: 4").unwrap();
    assert_has(&editor.rules.files[MINE], &["rows: |\n", "| noise", "death_saves: 4"]);
}
