//! What authors are told about the mistakes in tests/broken/, whose README says how to add one.

use std::fs;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};

use crate::harness::{Folder, project};

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap();
    let mut files: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    files.sort();
    files
}

fn name_of(path: &Path) -> &str {
    path.file_name().unwrap().to_str().unwrap()
}

/// Runs a case among the sound files, as the script of their ruleset or as a ruleset of its own.
fn diagnostic(case: &Path, is_script: bool) -> String {
    let folder = Folder::new();
    for file in files_in(&project("tests/broken/sound")) {
        folder.write(name_of(&file), fs::read(&file).unwrap());
    }
    let text = fs::read_to_string(case).unwrap();
    let (file, ruleset) =
        if is_script { ("leap.rhai", "rooftops.yaml") } else { (name_of(case), name_of(case)) };
    let named = text.lines().next().and_then(|first| first.split_once(" Run: "));
    let words: Vec<&str> = named.map_or("show", |(_, line)| line).split(' ').collect();
    folder.write(file, &text).run(&[&["--seed", "1", "-r", ruleset], &words[..]].concat()).failed()
}

/// Goes on past a case that fails, so that one run shows them all.
fn assert_snapshots(kind: &str, extension: &str) {
    let topics = files_in(&project("tests/broken").join(kind));
    let mut cases: Vec<PathBuf> = topics.iter().flat_map(|topic| files_in(topic)).collect();
    cases.retain(|case| case.extension().is_some_and(|found| found == extension));
    assert!(cases.len() >= 30);
    let mut settings = insta::Settings::clone_current();
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    cases.retain(|case| {
        let name = case.file_stem().unwrap().to_str().unwrap();
        settings.set_snapshot_path(case.parent().unwrap());
        let _bound = settings.bind_to_scope();
        let check = || insta::assert_snapshot!(name, diagnostic(case, extension == "rhai"));
        panic::catch_unwind(AssertUnwindSafe(check)).is_err()
    });
    assert!(cases.is_empty(), "these differ from their snapshots: {cases:#?}");
}

#[test]
fn each_broken_ruleset_is_explained() {
    assert_snapshots("rulesets", "yaml");
}

#[test]
fn each_broken_script_is_explained() {
    assert_snapshots("scripts", "rhai");
}

#[test]
fn the_sound_files_have_no_problem_of_their_own() {
    let ruleset = project("tests/broken/sound/rooftops.yaml");
    let shown = Folder::new().run(&["-r", ruleset.to_str().unwrap(), "lint"]).ok();
    assert!(shown.contains("no problems"), "{shown}");
}
