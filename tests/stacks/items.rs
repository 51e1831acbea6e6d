//! House rules that add, change and remove items.

use serde_json::json;

use super::*;
use crate::harness::assert_has;

const GAME: &str = "\
name: Delve
periods: [scene, day]
stats: { life: 6, weapon: { type: gear } }
conditions:
  weak: { hooks: { when: harm, if: value > 5, do: value * 2 } }
items:
  gear:
    stats: { uses: 0, weight: 1, damage: { type: dice, default: d4 } }
    list: LIST
  perks: [lucky]
skills:
  harm: { do: 'actor.adjust(\"harm\", 4)' }
characters:
  bea: { weapon: sword, gear: [sword, torch x2, torch: { uses: 1, weight: 4 }, salve], perks: [lucky] }
templates:
  guard: { gear: torch }
";

const ITEMS: [(&str, &str); 4] = [
    ("sword", "{ damage: d8, weight: 3 }"),
    ("torch", "{ uses: { default: 3, refills: day } }"),
    ("salve", "{ script: ../gear/salve.rhai }"),
    ("long_bow", "{}"),
];

const SHEET: &str = "Name,Damage,Weight,Uses,Script
Sword,d8,3,,
Torch,,,\"{ default: 3, refills: day }\",
Salve,,,,salve.rhai
Long bow,,,,
";

/// The delve in each form that its list can have, with these house rules and other files.
fn delves(rules: &[(&str, &str)]) -> [Folder; 3] {
    let written = ITEMS.map(|(name, keys)| format!("{name}: {}", keys.replace("../", "")));
    [&format!("{{ {} }}", written.join(", ")), "gear/all.csv", "gear/"].map(|list| {
        let folder = Folder::in_memory();
        folder.write("delve.yaml", GAME.replace("LIST", list)).write("gear/all.csv", SHEET);
        ITEMS.iter().for_each(|(name, keys)| _ = folder.write(&format!("gear/{name}.yaml"), keys));
        folder.write("gear/salve.rhai", "fn main(actor, opts) { amount() }\nfn amount() { 2 }");
        for (name, text) in rules {
            match name.contains('.') {
                true => folder.write(name, text),
                false => folder.write(&format!("{name}.yaml"), format!("extends: delve\n{text}")),
            };
        }
        folder
    })
}

fn gear(list: &str) -> String {
    format!("items: {{ gear: {{ list: {list} }} }}")
}

fn result(table: &mut TestGame, line: &str) -> Json {
    table.run(line)["results"]["result"].take()
}

const HELD: &str = "bea.gear.map(|it| it.name)";

#[test]
fn a_house_rule_adds_changes_and_removes_items_of_any_list() {
    let list =
        gear("{ axe: { weight: 5 }, Sword: { damage: d10 }, Long Bow: null, salve: { do: '7' } }");
    for folder in delves(&[("a", &list)]) {
        let mut table = stack(folder, "a");
        table.run("give bea axe");
        let values = table.eval("[bea.axe.weight, bea.sword.damage, bea.sword.weight]");
        assert_eq!(values, json!([5, "d10", 3]));
        assert_eq!(result(&mut table, "bea salve"), 7);
        assert_eq!(table.answer("give bea long_bow")["ok"], false);
    }
}

#[test]
fn a_house_rules_own_files_add_to_the_list() {
    let files = [
        ("a", "items: { gear: { list: [more.csv, extra/, long_bow: null] }, perks: [brave] }"),
        ("b", "items: { gear: more.csv }"),
        ("more.csv", "name,WEIGHT\naxe,5\nSword,2"),
        ("extra/salve.yaml", "patch: strong.rhai"),
        ("extra/strong.rhai", "fn amount() { base::amount() * 10 }"),
    ];
    for folder in delves(&files) {
        let mut table = stack(folder, "a");
        table.run("give bea axe; give bea brave");
        let values = "[bea.axe.weight, bea.sword.weight, bea.sword.damage, bea.perks.len()]";
        assert_eq!(table.eval(values), json!([5, 2, "d8", 2]));
        assert_eq!(result(&mut table, "bea salve"), 20);
        let mut table = stack(table.close(), "b");
        assert_eq!(table.eval("[bea.sword.weight, bea.gear.len()]"), json!([2, 5]));
    }
}

#[test]
fn what_is_removed_goes_from_the_samples_and_templates() {
    let rules = [
        ("a", "items: { gear: { list: { torch: null, sword: null } }, perks: null }"),
        ("b", "items: { gear: { list: null } }"),
        ("c", "items: { gear: { stats: { weight: null } } }"),
        ("d", "items: { gear: { list: { axe: { weight: 2 } } } }"),
        ("e", "items: { gear: { list: { torch: null } }, perks: [torch] }"),
    ];
    for folder in delves(&rules) {
        let mut table = stack(folder, "a");
        table.run("add tom like guard");
        assert_eq!(
            table.eval(&format!("[{HELD}, bea.weapon, tom.gear]")),
            json!([["salve"], null, []])
        );
        for (names, count) in [("b", 0), ("c", 5), ("c d", 5), ("d c", 5), ("e", 2)] {
            table = stack(table.close(), names);
            assert_eq!(table.eval("bea.gear.len()"), count, "{names}");
        }
    }
}

#[test]
fn a_hook_is_replaced_whole() {
    let [folder, ..] =
        delves(&[("a", "conditions: { weak: { hooks: { when: harm, do: value + 1 } } }")]);
    let mut table = stack(folder, "a");
    table.run("give bea weak");
    assert_eq!(result(&mut table, "bea harm"), 5);
}

#[test]
fn a_lone_value_that_would_lose_the_rest_is_refused() {
    let cases = [
        (gear("{ sword: 3 }"), "an item's keys"),
        (gear("{ torch: { uses: 5 } }"), "lose its `refills`"),
        (gear("{ sword: { weight: { max: 9 } } }"), "write `default: 3` inside"),
        ("items: { gear: { stats: { damage: d6 } } }".to_owned(), "lose its `type`"),
        (gear("{ swrd: null }"), "did you mean `sword`?"),
        (
            "items: { gear: { stats: { weight: null }, list: { axe: { weight: 1 } } } }".to_owned(),
            "`weight`",
        ),
        ("periods: [day, turn]".to_owned(), "a period cannot be called `turn`"),
    ];
    for (text, words) in &cases {
        for folder in delves(&[("a", text), ("b", "periods: [week]")]) {
            let problems = try_game(&folder, "a b", Saving::Off).err().expect(text);
            assert_has(&problems.json(), &[words]);
            assert_eq!(problems.first().location(), Some(("a.yaml", 2)), "{text}");
        }
    }
}

#[test]
fn strangers_who_do_not_disagree_combine() {
    let files = [
        (
            "a",
            "periods: [week]\nitems: { gear: a.csv, spells: { stats: { level: 1 }, list: [light] } }",
        ),
        (
            "b",
            "periods: [day, watch]\nitems: { gear: b/, spells: { stats: { level: 1 }, list: [sleep] } }",
        ),
        ("a.csv", "Name,Weight,Patch\nAxe,5,\nSword,2,\nSalve,,twice.rhai\nRope,2,"),
        ("twice.rhai", "fn amount() { base::amount() * 2 }"),
        ("b/sword.yaml", "damage: d12"),
        ("b/rope.yaml", "weight: 2"),
        ("b/salve.yaml", "patch: twice.rhai"),
        ("b/twice.rhai", "fn main(actor, opts) { base::main(actor, opts) + 1 }"),
    ];
    for names in ["a b", "b a"] {
        for folder in delves(&files) {
            let mut table = stack(folder, names);
            table.run("give bea axe; give bea rope; give bea light; give bea sleep");
            table.run("next scene; next day; next week; next watch");
            assert_eq!(table.eval("[bea.sword.weight, bea.sword.damage]"), json!([2, "d12"]));
            assert_eq!(result(&mut table, "bea salve"), 2 * 2 + 1);
        }
    }
}

#[test]
fn strangers_who_disagree_clash_at_both_places() {
    let cases = [
        ("Name,Weight\nSword,2", gear("{ sword: { weight: 4 } }"), "as `2`, and the other as `4`"),
        ("Name,Weight\nSword,2", gear("{ sword: null }"), "removes `items.gear.list.sword`"),
        ("Name,Weight\nAxe,2", gear("{ Axe: { uses: 1 } }"), "each adds a different `axe`"),
        ("Name\nAxe", "items: { perks: [axe] }".to_owned(), "each adds a different `axe`"),
        ("Name\nAxe", "conditions: { axe: {} }".to_owned(), "each adds a different `axe`"),
        ("Name,Do\nSalve,1 + 1", gear("{ salve: { script: p.rhai } }"), "a different script"),
        ("Name,Do\nSalve,1 + 1", gear("{ salve: { patch: p.rhai } }"), "replaces the script of"),
    ];
    for (sheet, other, words) in &cases {
        let files = [
            ("a", "items: { gear: a.csv }"),
            ("a.csv", sheet),
            ("b", other),
            ("p.rhai", "fn main(actor, opts) { 9 }"),
            ("both.yaml", "extends: [a, b]\nprefer: b"),
        ];
        for folder in delves(&files) {
            let problems = try_game(&folder, "a b", Saving::Off).err().expect(other);
            let clash = problems.first();
            assert_has(clash.message(), &["`a` and `b` clash", words]);
            let places = [clash.location(), clash.other_location()];
            assert_eq!(places, [Some(("a.csv", 2)), Some(("b.yaml", 2))], "{other}");
            stack(folder, "both");
        }
    }
}

#[test]
fn patches_of_an_item_that_hide_each_other_clash() {
    let [a, b] = ["a", "b"].map(|name| gear(&format!("{{ salve: {{ patch: {name}.rhai }} }}")));
    let files =
        [("a", &*a), ("b", &b), ("a.rhai", "fn amount() { 3 }"), ("b.rhai", "fn amount() { 4 }")];
    for folder in delves(&files) {
        assert_has(&refusal(&folder, "a b").to_string(), &["both patch `amount`"]);
    }
}
