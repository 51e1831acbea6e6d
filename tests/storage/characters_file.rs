//! What `save` may overwrite, and what `load` gets back.

use serde_json::json;

use crate::harness::{Answer, PLAY, SAVED, brawl};

#[test]
fn save_replaces_a_file_that_it_wrote() {
    let folder = brawl();
    folder.play(PLAY, &["save party.yaml", "set ann.life 3", "save party.yaml"]);
    assert_eq!(folder.last(PLAY, &["load party.yaml", "show ann"])["fields"]["life"], 3);
}

#[test]
fn save_never_overwrites_another_file() {
    let folder = brawl();
    folder.write("notes.txt", "Bring snacks.\n").write("empty.yaml", "");
    folder.write("by-hand.yaml", "characters:\n  cy: { life: 2 }\n");
    folder.write("newer.yaml", "houserule_characters: 2\ncharacters: {}\n");
    folder.write("half-edited.yaml", "houserule_characters: 1\ncharacters: { cy: \n");
    folder.play(SAVED, &["ann act"]);
    let yaml = ["rules.yaml", "empty.yaml", "by-hand.yaml", "newer.yaml", "half-edited.yaml"];
    for name in yaml.into_iter().chain(["act.rhai", "notes.txt", "game"]) {
        let before = folder.read(name);
        folder.json(SAVED, &[&format!("save {name}")])[0].error_with("not a characters file");
        assert_eq!(folder.read(name), before);
    }
}

#[test]
fn save_reports_a_folder_in_the_way_or_missing() {
    let folder = brawl();
    folder.write("party/notes.txt", "");
    let answers = folder.json(PLAY, &["save party", "save missing/party.yaml"]);
    answers[0].error_with("not a characters file");
    answers[1].error_with("cannot write");
}

#[test]
#[cfg(unix)]
fn save_follows_a_link_only_to_a_file_that_it_wrote() {
    let folder = brawl();
    folder.play(PLAY, &["save party.yaml"]);
    for (link, target) in [("own", "party.yaml"), ("other", "rules.yaml"), ("dead", "nothing")] {
        std::os::unix::fs::symlink(target, folder.path(link)).unwrap();
    }
    let answers = folder.json(PLAY, &["add cy", "save own", "save other", "save dead"]);
    assert!(folder.path("own").is_symlink() && folder.read("party.yaml").contains("cy:"));
    answers[2].error_with("not a characters file");
    answers[3].error_with("not a characters file");
}

#[test]
fn text_and_names_that_yaml_could_misread_come_back_the_same() {
    let texts =
        r#"["no", "08", "4", "", " a ", "~", "a: b", "x #2", "“hi”", "*a", "\x1b\n", "[", ()]"#;
    let bag = format!("eval ann.bag = {texts} + [#{{ \"a: b\": 1, \"1\": [], \"\": #{{}} }}];");
    let names = ["null", "yes", "- a", "a: b", "*star", "#1 fan", "O'Neil", "'Tis", "李 明"];
    let mut lines = names.map(|name| format!("add \"{name}\" life=1")).to_vec();
    lines.extend([bag, "save party.yaml".to_owned(), "show".to_owned()]);
    let folder = brawl();
    let before = folder.last(PLAY, &lines.iter().map(String::as_str).collect::<Vec<_>>());
    assert_eq!(folder.last(PLAY, &["load party.yaml", "show"]), before);
}

#[test]
fn load_replaces_those_it_names_and_keeps_the_rest() {
    let folder = brawl();
    folder.write("party.yaml", "ann: { note: new }\n");
    let shown = folder.last(PLAY, &["ann act", "load party.yaml", "show"]);
    assert_eq!(shown["characters"]["ann"], json!({ "life": 10, "bag": [], "note": "new" }));
    assert_eq!(shown["characters"]["bob"]["life"], 7);
    assert_eq!(shown["game"]["noise"], 1);
}

#[test]
fn a_file_from_a_newer_version_is_refused() {
    let folder = brawl();
    folder.write("party.yaml", "houserule_characters: 2\ncharacters: {}\n");
    folder.json(PLAY, &["load party.yaml"])[0].error_with("newer version");
}

#[test]
fn save_refuses_what_load_could_not_read() {
    let folder = brawl();
    folder.write("crowd.yaml", (0..40).map(|n| format!("extra{n}: {{}}\n")).collect::<String>());
    let fill = r#"eval let s = ""; s.pad(60000, "x"); for who in characters() { who.note = s; }"#;
    let answers = folder.json(PLAY, &["load crowd.yaml", fill, "save party.yaml"]);
    answers[2].error_with("too much for `load`");
    assert!(!folder.path("party.yaml").exists());
}
