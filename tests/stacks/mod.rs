//! House rules that are played together.

mod clashes;
mod copies;
mod items;
mod layering;
mod patches;
mod saving;
mod sending;
mod switching;
mod tools;

use houserule::{Game, Options, Problems, Saving};
use serde_json::Value as Json;

use crate::harness::{Folder, TestGame};

/// The tower, and a file `NAME.yaml` for each house rule. One extends the tower unless it says otherwise.
fn with_rules(folder: Folder, rules: &[(&str, &str)]) -> Folder {
    for (name, text) in rules {
        match (name.contains('.'), text.contains("extends:")) {
            (true, _) => folder.write(name, text),
            (false, true) => folder.write(&format!("{name}.yaml"), text),
            (false, false) => {
                folder.write(&format!("{name}.yaml"), format!("extends: tower\n{text}"))
            }
        };
    }
    folder.tower()
}

fn table(rules: &[(&str, &str)]) -> Folder {
    with_rules(Folder::in_memory(), rules)
}

/// `names` has spaces between them, and may leave out `.yaml`.
fn try_game(folder: &Folder, names: &str, saving: Saving) -> Result<Game, Problems> {
    let file = |name: &str| {
        let yaml = format!("{name}.yaml");
        if folder.files.read(&yaml).is_ok() { yaml } else { name.to_owned() }
    };
    let (mut names, files) = (names.split_whitespace().map(file), folder.files.clone());
    let (ruleset, house_rules) = (names.next(), names.collect());
    Ok(Game::open(Options { ruleset, house_rules, files, saving, seed: 1, ..Options::default() })?
        .0)
}

#[track_caller]
fn game(folder: Folder, names: &str, saving: Saving) -> TestGame {
    let game = try_game(&folder, names, saving).unwrap_or_else(|it| panic!("{}", it.json()));
    TestGame { game, folder }
}

#[track_caller]
fn stack(folder: Folder, names: &str) -> TestGame {
    game(folder, names, Saving::Off)
}

/// The answer to a stack that does not load.
#[track_caller]
fn refusal(folder: &Folder, names: &str) -> Json {
    let problems = try_game(folder, names, Saving::Off).err().expect("it should not load");
    serde_json::from_str(&problems.json()).unwrap()
}

/// The house rules that are on, in their order.
fn on(game: &mut TestGame) -> Vec<String> {
    let listed = game.run("ruleset");
    let on = listed["house_rules"].as_array().unwrap().iter().filter(|it| it["on"] == true);
    on.map(|it| it["name"].as_str().unwrap().to_owned()).collect()
}

/// What a climb says, apart from its rolls.
fn said(game: &mut TestGame) -> Json {
    game.run("ann climb")["said"].take()
}

/// A house rule and its script, whose hook says its name after each action.
fn sayer(name: &str) -> [(String, String); 2] {
    let yaml = format!("hooks: {{ {name}: {{ when: action, script: {name}.rhai }} }}");
    [
        (name.to_owned(), yaml),
        (format!("{name}.rhai"), format!("fn main(actor, event) {{ say(\"{name}\"); }}")),
    ]
}

/// A table with the sayers `a`, `b` and `c`, and these others.
fn sayers(others: &[(&str, &str)]) -> Folder {
    let all = ["a", "b", "c"].map(sayer).concat();
    let all = all.iter().map(|(name, text)| (name.as_str(), text.as_str()));
    table(&all.chain(others.iter().copied()).collect::<Vec<_>>())
}

/// Three people's house rules for a built-in game, in two folders and a zip. All their files have the same names.
fn three_packs(folder: Folder) -> Folder {
    for (pack, stat) in [("alice", "luck"), ("bob", "momentum"), ("cleo", "grit")] {
        let yaml = format!(
            "name: House {stat}\nextends: liberi-gothica\nstats: {{ {stat}: 0 }}
hooks: {{ gain_{stat}: {{ when: action, script: ../scripts/hook.rhai }} }}\n"
        );
        folder.write(&format!("{pack}/rulesets/{stat}.yaml"), yaml);
        folder.write(
            &format!("{pack}/scripts/hook.rhai"),
            format!("fn main(actor, event) {{ actor.{stat} += 1; }}"),
        );
        folder.write(&format!("{pack}/notes.txt"), "not for sending");
    }
    let mut maker = stack(folder, "liberi-gothica");
    let line = format!(
        "{} --copy \"{}\"",
        maker.with_file("new", "cleo.zip"),
        maker.folder.path("cleo").display()
    );
    maker.run(&line);
    maker.close()
}
