//! The source keeps to the layout in docs/architecture.md.

use std::fs;
use std::path::{Path, PathBuf};

use crate::harness::project;

/// The folders in the page's first table, from the top down.
fn folders() -> Vec<String> {
    let page = fs::read_to_string(project("docs/architecture.md")).unwrap();
    let rows = page
        .lines()
        .take_while(|line| !line.starts_with("## "))
        .filter_map(|line| line.strip_prefix("| `")?.split_once("/` |"));
    rows.map(|(folder, _)| folder.to_owned()).collect()
}

/// Each Rust file, with its text apart from its tests.
fn sources(folder: &Path) -> Vec<(PathBuf, String)> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let each = paths.flat_map(|path| match path.extension() {
        None if !path.ends_with("tests") => sources(&path),
        Some(ending) if ending == "rs" => {
            let text = fs::read_to_string(&path).unwrap();
            vec![(path, text.split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned())]
        }
        _ => Vec::new(),
    });
    each.collect()
}

#[test]
fn the_page_lists_every_folder() {
    let paths = fs::read_dir(project("src")).unwrap().map(|entry| entry.unwrap().path());
    let mut found: Vec<_> = paths.filter(|path| path.is_dir()).collect();
    let mut listed: Vec<_> = folders().iter().map(|name| project("src").join(name)).collect();
    found.sort();
    listed.sort();
    assert_eq!(found, listed);
}

#[test]
fn each_folder_uses_only_those_above_it() {
    let folders = folders();
    for (index, folder) in folders.iter().enumerate() {
        for (path, text) in sources(&project("src").join(folder)) {
            // A comment may link to anything.
            let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
            for rest in code.flat_map(|line| line.split("crate::").skip(1)) {
                let used = rest.split(|letter: char| !letter.is_alphabetic()).next().unwrap();
                let is_above = folders[..=index].iter().any(|above| above == used);
                assert!(is_above, "{} uses {used}", path.display());
            }
        }
    }
}

#[test]
fn the_outside_world_is_reached_only_where_the_page_says() {
    let homes: [(&str, &[&str]); 7] = [
        ("fs::", &["files", "cli"]),
        (".read_dir()", &["files", "cli"]),
        (".canonicalize()", &["files", "cli"]),
        ("Instant", &["cli"]),
        ("SystemTime::now", &["files", "cli"]),
        ("libyaml_safer", &["yaml"]),
        ("rhai::", &["script", "sandbox", "vm"]),
    ];
    for (path, text) in sources(&project("src")) {
        for (word, folders) in homes.iter().filter(|(word, _)| text.contains(word)) {
            let is_home = |folder: &&str| path.starts_with(project("src").join(folder));
            assert!(folders.iter().any(is_home), "{} has `{word}`", path.display());
        }
    }
}

#[test]
fn the_solvers_use_nothing_else_in_the_crate() {
    for (path, text) in sources(&project("src/odds/solve")) {
        assert!(!text.contains("crate::") && !text.contains("super::super"), "{}", path.display());
    }
}

#[test]
fn each_path_on_the_page_exists() {
    let page = fs::read_to_string(project("docs/architecture.md")).unwrap();
    let is_path = |code: &&str| code.contains('/') && !code.contains(' ');
    for path in page.split('`').skip(1).step_by(2).filter(is_path) {
        let exists = |folder| project(folder).join(path).exists();
        assert!(["", "src", "web"].into_iter().any(exists), "there is no {path}");
    }
}
