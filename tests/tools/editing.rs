//! `edit`, and a prompt that waits for broken rules to be mended.

use houserule::page::{edit_at, outline};
use serde_json::{Value as Json, json};

use crate::harness::{Folder, TestGame, assert_has};

const COPY: &str = "my-liberi-gothica/scripts/reflexes.rhai";

#[test]
fn one_command_takes_a_game_from_a_built_in_rule_to_a_live_copy() {
    let mut table = TestGame::built_in("liberi-gothica");
    table.run("add thug x2 like guard; turn; lynn.life -= 5; give thug1 prone 2");
    let before = table.run("show");
    assert_has(&table.text("help reflexes"), &["built-in scripts/liberi-gothica/reflexes.rhai"]);
    assert_eq!(table.run("edit reflexes")["file"], COPY);
    assert_eq!(table.run("show"), before);
    table.rewrite(COPY, "fn main(actor, opts) { 42 }");
    assert_eq!(table.run("lynn reflexes")["results"]["result"], 42);
    assert_eq!(table.run("edit reflexes")["files"], json!([]), "the copy is only opened again");
    assert_eq!(table.run("replay")["difference"], Json::Null);
}

#[test]
fn further_rules_join_the_same_house_rule_with_the_hooks_that_share_their_file() {
    let mut table = TestGame::built_in("liberi-gothica");
    for name in ["reflexes", "grapple", "core", "breath", "notice"] {
        table.run(&format!("edit {name}"));
        assert!(!table.game.reload().is_some_and(|notice| notice.is_broken_save()));
    }
    let yaml = table.folder.read("my-liberi-gothica/rulesets/my-liberi-gothica.yaml");
    assert_has(
        &yaml,
        &[
            "  lose_grip:\n    script: \"../scripts/grapple.rhai\"",
            "  core:\n    script: \"../scripts/core.rhai\"",
            "# settings:",
        ],
    );
    assert_has(&table.text("help strength"), &["built-in scripts/liberi-gothica/plain.rhai"]);
    assert_eq!(table.run("compare liberi-gothica")["changes"], json!([]));
    table.fails("edit clmb", "did you mean `climb`?");
}

#[test]
fn a_house_rule_keeps_its_comments_its_layout_and_its_line_ends() {
    let texts = [
        "# mine\r\nextends: liberi-gothica\r\nskills:\r\n    climb: # harder\r\n        cost: 2\r\n",
        "extends: liberi-gothica # mine\nskills: { climb: { cost: 2 } }",
        "{ extends: liberi-gothica }",
    ];
    for text in texts {
        let folder = Folder::in_memory();
        folder.write("own.yaml", text).write("climb.rhai", "// something else");
        let mut table = TestGame::open(folder, "own.yaml");
        assert_eq!(table.run("edit climb")["file"], "climb-2.rhai");
        let edited = table.folder.read("own.yaml");
        let mut letters = edited.chars();
        assert!(text.chars().all(|own| letters.any(|letter| letter == own)), "{edited}");
        table.game.reload();
        assert_has(&table.text("help climb"), &["Script: climb-2.rhai"]);
    }
}

#[test]
fn an_earlier_copy_is_left_alone_and_is_found_by_its_folder() {
    let mut table = TestGame::built_in("liberi-gothica");
    table.run("edit reflexes");
    table.rewrite(COPY, "fn main(actor, opts) { 42 }");
    table.run("undo");
    assert_eq!(table.run("edit reflexes")["file"], COPY.replace("gothica", "gothica-2"));
    table.run("ruleset my-liberi-gothica");
    assert_eq!(table.run("lynn reflexes")["results"]["result"], 42);
}

#[cfg(unix)]
mod at_the_prompt {
    use super::*;
    use crate::harness::{TOWER, Terminal, tower};

    #[test]
    fn the_editor_opens_the_copy_and_its_save_is_played() {
        let folder = Folder::new();
        folder.write("fake editor", "echo 'fn main(actor, opts) { 42 }' > \"$2\"");
        let mut command = folder.command(&[]);
        command.env_remove("VISUAL").env("EDITOR", "sh 'fake editor' --wait");
        let mut terminal = Terminal::start(command);
        terminal.until_prompt();
        assert_has(&terminal.enter("edit reflexes"), &["your copy is", COPY]);
        assert_has(&terminal.enter("lynn reflexes"), &["=> 42"]);
        terminal.leave_with("quit\r");
    }

    #[test]
    fn broken_rules_keep_the_prompt_open_until_they_are_mended() {
        let folder = tower();
        folder.edit("climb.rhai", "let climb", "let let");
        let (mut terminal, opening) = Terminal::open(&folder, &TOWER);
        assert_has(&opening, &["climb.rhai:2", "Mend that"]);
        assert_has(&terminal.enter("ann climb"), &["Mend that"]);
        folder.edit("climb.rhai", "let let", "let climb");
        terminal.until("Tower, with ann, bob.");
        terminal.submit("ann climb dice=6,6");
        terminal.until("=> success");
        terminal.until_prompt();
        terminal.leave_with("quit\r");
    }
}

#[test]
fn a_broken_save_is_never_written_over() {
    let mut table = TestGame::built_in("liberi-gothica");
    table.run("edit");
    let file = "my-liberi-gothica/rulesets/my-liberi-gothica.yaml";
    for (text, is_yaml) in
        [("extends: liberi-gothica\nsetings: {}\n", true), ("extends: [\n", false)]
    {
        table.folder.write(file, text);
        assert!(table.game.reload().unwrap().is_broken_save());
        assert_eq!(table.answer("edit jump")["ok"], is_yaml);
        assert!(table.folder.read(file).starts_with(text));
    }
}

#[test]
fn one_value_of_a_built_in_ruleset_is_copied_into_a_house_rule() {
    let mut table = TestGame::built_in("liberi-gothica");
    let file = "built-in rulesets/liberi-gothica.yaml";
    let text = &outline(&table.game).built_in_files[file];
    let units = |words: &str| text[..text.find(words).unwrap()].encode_utf16().count();
    for (words, value) in [("target: 12", "12"), ("smooth: -4", "-4"), ("target: 12", "12")] {
        let reply = edit_at(&mut table.game, file, units(words) + words.len()).unwrap();
        let (json, path): (Json, _) =
            (serde_json::from_str(&reply.json()).unwrap(), reply.file_to_edit().unwrap());
        let span = |key: &str| {
            json[key][0].as_u64().unwrap() as usize..json[key][1].as_u64().unwrap() as usize
        };
        assert_eq!(&table.folder.read(path.to_str().unwrap())[span("copy")], value);
        assert_eq!(span("original").end, units(words) + words.len());
        table.game.reload();
    }
    let copy = "my-liberi-gothica/rulesets/my-liberi-gothica.yaml";
    table.rewrite(copy, &table.folder.read(copy).replace("smooth: -4", "smooth: -1"));
    assert_eq!(table.run("lynn climb surface=smooth dice=3,3")["rolls"][0]["total"], 12);
}
