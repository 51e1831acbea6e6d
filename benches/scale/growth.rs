//! The same work at one size, and at ten times that size or more.

use std::fs;
use std::path::Path;

use crate::{Case, is_wanted, milliseconds, open};

const GAME: &str = "liberi-gothica";
const SCRIPT: &str = r#"fn main(actor, opts) {
    #{ success: dice("2d6").plus(actor[skill()], "ranks").plus(modifiers(opts)).against(9).success }
}"#;

pub fn report() {
    let folder = tempfile::tempdir().unwrap();
    println!("\n| Size | Opening | Answering | Memory |\n| --- | ---: | ---: | ---: |");
    let row = |size: String, case: Case| {
        if !is_wanted(&size) {
            return;
        }
        let cost = case.measure();
        let (opening, answering) = (milliseconds(cost.opening), milliseconds(cost.answering));
        println!("| {size} | {opening} | {answering} | {:.1} MB |", cost.peak_megabytes);
    };
    for count in [100, 1_000] {
        row(
            format!("{count} skills"),
            Case::of(&with_skills(folder.path(), count), &["hero skill0"]),
        );
    }
    for count in [100, 1_000] {
        row(
            format!("{count} characters"),
            Case::of(&with_characters(folder.path(), count), &["lynn climb"]),
        );
    }
    for count in [100, 1_000] {
        let crowd = format!("add thug x{count} like guard");
        for (line, setup) in
            [(&*crowd, "round"), ("thug notice", &crowd), ("turn", &format!("{crowd}; turn"))]
        {
            let shown = if line == crowd {
                format!("`{line}`")
            } else {
                format!("`{line}`, with {count} thugs")
            };
            row(shown, Case::of(GAME, &[setup, line]));
        }
    }
    for count in [0, 20, 200] {
        let duel =
            "odds mira attack vs ogre; ogre attack vs mira until mira.hp <= 0 || ogre.hp <= 0";
        let rules = with_hooks(folder.path(), count);
        row(
            format!("An attack, with {count} hooks on it"),
            Case::of(&rules, &["mira attack vs ogre"; 2]),
        );
        row(format!("A duel's odds, with {count} hooks"), Case::of(&rules, &[duel]));
    }
    for (count, held) in [(0, 0), (1_000, 0), (1_000, 100)] {
        let rules = with_items(folder.path(), &items_in_place(count), held);
        let size = format!("{count} items, {held} held");
        row(format!("An attack, with {size}"), Case::of(&rules, &["ann attack vs bob"; 2]));
        let duel = "odds ann attack vs bob; bob attack vs ann until ann.life <= 0 || bob.life <= 0";
        row(format!("A duel's odds, with {size}"), Case::of(&rules, &[duel]));
    }
    for (form, list) in [
        ("spreadsheet", items_in_sheet(folder.path(), 1_000)),
        ("folder", items_in_folder(folder.path(), 1_000)),
    ] {
        let case = Case::of(&with_items(folder.path(), &list, 0), &["ann attack vs bob"; 2]);
        row(format!("An attack, with 1000 items in a {form}"), case);
    }
    for count in [100, 10_000, 100_000] {
        let size = format!("{count} saved commands");
        if !is_wanted(&size) {
            continue;
        }
        let saved_game = with_commands(folder.path(), count);
        row(size, Case { saved_game, ..Case::of(GAME, &["lynn climb", "lynn climb"]) });
    }
    for dice in ["100d6", "1000d6", "100d20kh10", "1000d20kh10"] {
        row(format!("`odds {dice}`"), Case::of(GAME, &[&format!("odds {dice}")]));
    }
    for toughness in [3, 38] {
        let lines = [
            &*format!("set lynn.toughness {toughness}"),
            "odds given lynn swim dive then round until lynn.drowned max 999",
        ];
        row(format!("Drowning at Toughness {toughness}"), Case::of(GAME, &lines));
    }
}

fn write(path: &Path, text: &str) -> String {
    fs::write(path, text).unwrap();
    path.to_str().unwrap().to_owned()
}

fn with_skills(folder: &Path, count: usize) -> String {
    let mut yaml = "name: Many\ncharacters: { hero: {} }\nskills:\n".to_owned();
    for number in 0..count {
        write(&folder.join(format!("{number}.rhai")), SCRIPT);
        yaml += &format!(
            "  skill{number}:\n    script: {number}.rhai\n    options: {{ wet: {{ modifier: -2 }} }}\n"
        );
    }
    write(&folder.join("skills.yaml"), &yaml)
}

fn with_characters(folder: &Path, count: usize) -> String {
    let characters: String = (0..count)
        .map(|number| format!("  extra{number}: {{ athleticism: 3, climb: 1 }}\n"))
        .collect();
    write(&folder.join("characters.yaml"), &format!("extends: {GAME}\ncharacters:\n{characters}"))
}

/// They take turns to add to a roll, reroll damage, overrule a check and lessen harm.
fn with_hooks(folder: &Path, count: usize) -> String {
    let kinds = [
        "when: roll, named: attack, if: strength > 10, do: value.plus(actor.strength % 3 - 1)",
        "when: roll, named: damage, do: value.rerolling(1)",
        "when: check, if: value.natural == 2, do: value.failed()",
        "when: harm, if: value > 12, do: value - 1",
    ];
    let hook = |(number, keys)| format!("hook{number}: {{ {keys} }}, ");
    let hooks: String = (0..count).zip(kinds.iter().cycle()).map(hook).collect();
    write(&folder.join("hooks.yaml"), &format!("extends: srd5\nhooks: {{ {hooks} }}"))
}

/// A key and its value, for each sort of item that a roll must look for.
const ITEM_SORTS: [(&str, &str); 8] = [
    ("hooks", "[{ when: roll, named: attack, if: item.uses > 1, do: value.plus(1) }]"),
    ("hooks", "[{ when: roll, whose: against, named: damage, do: value.rerolling(6) }]"),
    ("hooks", "[{ when: roll, whose: any, if: event.by.life < 0, do: value.plus(1) }]"),
    ("hooks", "[{ when: check, if: value.all_ones, do: value.failed() }]"),
    ("hooks", "[{ when: harm, if: value > 5, do: value - 1 }]"),
    ("penalties", "{ armour: item.uses - 1 }"),
    ("do", r#"actor.life += roll("d4"); actor.take(item);"#),
    ("uses", "3"),
];

fn items(count: usize) -> impl Iterator<Item = (String, (&'static str, &'static str))> {
    (0..count).map(|number| format!("item{number}")).zip(ITEM_SORTS.into_iter().cycle())
}

fn items_in_place(count: usize) -> String {
    items(count)
        .map(|(name, (key, value))| format!("\n      {name}: {{ {key}: {value} }}"))
        .collect()
}

fn items_in_sheet(folder: &Path, count: usize) -> String {
    let columns = ["hooks", "penalties", "do", "uses"];
    let row = |(name, (key, value))| {
        let cells = columns.map(|column| if column == key { value } else { "" });
        let cells = cells.map(|cell: &str| cell.replace('"', "\"\""));
        format!("{name},\"{}\"\n", cells.join("\",\""))
    };
    let rows: String = items(count).map(row).collect();
    write(&folder.join("gear.csv"), &format!("name,{}\n{rows}", columns.join(",")));
    "gear.csv".to_owned()
}

fn items_in_folder(folder: &Path, count: usize) -> String {
    fs::create_dir(folder.join("gear")).unwrap();
    for (name, (key, value)) in items(count) {
        write(&folder.join(format!("gear/{name}.yaml")), &format!("{key}: {value}"));
    }
    "gear/".to_owned()
}

/// Ann holds the first few.
fn with_items(folder: &Path, list: &str, held: usize) -> String {
    let held = Vec::from_iter((0..held).map(|number| format!("item{number}"))).join(", ");
    let rules = r#"name: Many
stats: { life: 30, armour: 7 }
skills:
  attack:
    do: |
      if dice("2d6").against(opts.target.armour).success {
          opts.target.life -= opts.target.adjust("harm", dice("d6").named("damage").roll());
      }
items:
  gear:
    stats: { uses: 1 }
    list:"#;
    let characters = format!("characters: {{ ann: {{ gear: [{held}] }}, bob: {{}} }}");
    write(&folder.join("items.yaml"), &format!("{rules} {list}\n{characters}"))
}

fn with_commands(folder: &Path, count: usize) -> String {
    let path = folder.join(format!("{count}.houserule")).to_str().unwrap().to_owned();
    let mut game = open(GAME, &path);
    for line in ["lynn climb", "guard swim", "lynn reflexes", "lynn stealth vs guard"]
        .iter()
        .cycle()
        .take(count)
    {
        game.run(line).unwrap();
    }
    path
}
