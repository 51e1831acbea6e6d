//! `new`, in its three forms.

use crate::harness::{Folder, assert_has, tower};

/// Makes a pack in `mine`, and checks that its ruleset lints and passes its tests.
fn start(folder: &Folder, flags: &[&str], ruleset: &str) -> String {
    let advice = folder.run(&[&["new", "mine"], flags].concat()).ok();
    assert_has(&advice, &["cd mine", &format!("houserule -r {ruleset} test")]);
    let example = advice.split('`').nth(1).unwrap();
    for line in ["lint", "test", example] {
        let mut command = folder.command(&["-r", ruleset, line]);
        let output = command.current_dir(folder.path("mine")).output().unwrap();
        assert!(output.status.success(), "{line}: {output:?}");
    }
    folder.read(&format!("mine/rulesets/{ruleset}.yaml"))
}

#[test]
fn a_new_game_lints_passes_its_tests_and_plays_its_example() {
    let folder = Folder::new();
    assert_has(&start(&folder, &[], "mine"), &["name: Mine", "$schema=../ruleset.schema.json"]);
    assert_eq!(folder.read("mine/ruleset.schema.json"), houserule::schema());
}

#[test]
fn a_new_house_rule_names_its_built_in_base() {
    let yaml = start(&Folder::new(), &["--extends", "liberi-gothica"], "mine");
    assert_has(&yaml, &["extends: liberi-gothica"]);
}

#[test]
fn a_new_house_rules_settings_work_once_uncommented() {
    let folder = Folder::new();
    folder.run(&["new", "mine", "--extends", "liberi-gothica"]).ok();
    let file = "mine/rulesets/mine.yaml";
    folder.edit(file, "# settings:", "settings:");
    folder.edit(file, "#   target: 12", "  target: 345");
    assert_has(&folder.under(file, "eval setting(\"target\")").ok(), &["345"]);
}

#[test]
fn a_new_house_rule_brings_along_a_base_that_is_not_built_in() {
    let folder = tower();
    start(&folder, &["--extends", "tower.yaml"], "mine");
    assert_eq!(folder.read("mine/climb.rhai"), folder.read("climb.rhai"));
}

#[test]
fn a_copy_of_a_house_rule_is_whole_and_its_edits_take_effect() {
    let folder = Folder::new();
    start(&folder, &["--copy", "liberi-gothica-gritty"], "liberi-gothica-gritty");
    folder.write("mine/scripts/liberi-gothica/run.rhai", "fn main(actor, opts) { 345 }");
    let ran = folder.under("mine/rulesets/liberi-gothica-gritty.yaml", "lynn run");
    assert_has(&ran.ok(), &["345"]);
}

#[test]
fn a_folders_name_may_be_awkward_in_yaml() {
    for name in ["my game", "null", "1984", "a #1", "NAME's BASE"] {
        for flags in [&[][..], &["--extends", "liberi-gothica"]] {
            let folder = Folder::new();
            folder.run(&[&["new", name], flags].concat()).ok();
            let ran = folder.run(&["-r", &format!("{name}/rulesets/{name}.yaml"), "help"]);
            assert_has(&ran.ok().to_lowercase(), &[&name.to_lowercase()]);
        }
    }
}

#[test]
fn new_writes_nothing_if_any_of_its_files_exists() {
    for flags in [&[][..], &["--extends", "liberi-gothica"], &["--copy", "liberi-gothica"]] {
        let folder = Folder::new();
        folder.write("mine/ruleset.schema.json", "mine");
        assert_has(&folder.run(&[&["new", "mine"], flags].concat()).failed(), &["already exists"]);
        assert_eq!(folder.read("mine/ruleset.schema.json"), "mine");
        assert!(!folder.path("mine/rulesets").exists());
    }
}
