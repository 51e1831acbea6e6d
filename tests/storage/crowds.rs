//! Whatever is ordinary works with as many characters as a game may have.

use crate::harness::{Folder, TestGame};

const SCRIPT: &str = r#"
fn main(actor, opts) { roll("d6") > 3 }
fn bleed(actor) {
    actor.life -= roll("d4") + roll("d4");
    say(`${actor} bleeds.`);
}
"#;

#[test]
fn ten_thousand_characters_are_shown_played_saved_and_loaded() {
    let stats =
        |value| (0..14).map(|at| format!("stat_number_{at}: {value}, ")).collect::<String>();
    let rules = format!(
        "name: Crowd
stats: {{ {} life: {{ initial: 20 + stat_number_0 }} }}
conditions: {{ prone: {{}} }}
per_round: {{ actions: 2, moves: 1 }}
turns: {{ roll: d20 }}
hooks: {{ bleed: {{ when: round_end, script: act.rhai, function: bleed }} }}
skills: {{ act: {{ script: act.rhai, cost: 1 }} }}
templates: {{ extra: {{ {} }} }}",
        stats(0),
        stats(1),
    );
    let folder = Folder::in_memory();
    folder.write("rules.yaml", rules).write("act.rhai", SCRIPT);
    let mut table = TestGame::open(folder, "rules.yaml");
    let mut play = |line: &str| {
        table.game.run(line).unwrap_or_else(|problems| panic!("{line}: {}", problems.json()));
    };
    let lines = ["add extra x10000", "turn", "give extra prone 3", "extra act", "round", "show"];
    let files =
        ["save out.yaml", "save out.csv", "remove all", "load out.csv", "undo", "load out.yaml"];
    lines.into_iter().chain(files).for_each(&mut play);
    assert_eq!(table.eval("characters().len()"), 10_000);
    let last = table.run("show extra10000");
    assert_eq!(last["rounds_left"]["prone"], 2);
    assert!((13..=19).contains(&last["fields"]["life"].as_i64().unwrap()));
}
