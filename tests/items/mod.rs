//! Items, periods and bounds.

mod book;
mod bounds;
mod copies;
mod effects;
mod games;
mod lines;
mod lint;
mod mistakes;
mod odds;
mod own_rules;
mod periods;
mod shown;
mod storage;

use crate::harness::{Folder, TestGame};

const DELVE: &str = r#"
name: Delve
periods: [scene, day]
stats: { life: 10, armour: 7, level: 2, side: heroes, wielded: { type: gear } }
conditions: { keen: {} }
per_round: { actions: 1 }
items:
  gear:
    stats: { slots: 1, uses: 0, worn: true, damage: { type: dice, default: d4 } }
    list:
      sword: { damage: d8 }
      torch: { uses: 3, do: 'item.uses -= 1; if item.uses == 0 { actor.take(item); }' }
      plate: { slots: 2, penalties: { armour: +3 }, unless: "!item.worn" }
      potion: { cost: 1, do: 'actor.life += roll("2d4"); actor.take(item);' }
  perks:
    stats: { uses: { default: 1, refills: day } }
    list:
      heavy_hitter:
        hooks: [{ when: roll, named: damage, do: value.rerolling(1..=2) }]
      fireproof:
        hooks: [{ when: harm, if: event.type == "fire", do: value / 2 }]
      slippery:
        hooks: [{ when: roll, whose: against, named: attack, do: value.plus(-2) }]
      banner:
        hooks: [{ when: roll, whose: any, if: event.by.side == actor.side, do: value.plus(1) }]
      lucky:
        hooks:
          - when: check
            if: "!value.success && item.uses > 0"
            do: if ask("lucky", true) { item.uses -= 1; value.again() }
skills:
  attack:
    options: { weapon: { type: gear }, type: cut }
    do: |
      let hit = dice("2d6").against(opts.target.armour).success;
      if hit {
          let damage = dice(opts.weapon?.damage ?? "d2").named("Damage").roll();
          opts.target.life -= opts.target.adjust("harm", damage, #{ type: opts.type });
      }
      #{ hit: hit }
  drop:
    options: { thing: { type: gear, required: true } }
    do: actor.take(opts.thing);
characters:
  bea: { gear: [sword, torch, torch] }
  rat: { side: vermin }
"#;

/// With `house.yaml` laying these keys over the game.
fn folder(yaml: &str) -> Folder {
    let folder = Folder::in_memory();
    folder.write("delve.yaml", DELVE).write("house.yaml", format!("extends: delve.yaml\n{yaml}\n"));
    folder
}

fn delve(yaml: &str) -> TestGame {
    TestGame::open(folder(yaml), "house.yaml")
}

/// With more perks, each a line of YAML.
fn with_perks(perks: &[&str]) -> TestGame {
    delve(&format!("items:\n  perks:\n    list:\n      {}", perks.join("\n      ")))
}
