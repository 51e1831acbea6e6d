//! Items in lines as people type them.

use super::delve;

const MORE: &str = r#"
skills:
  pass: { options: { thing: { type: gear, required: true } }, do: opts.target.give(opts.thing); }
items:
  gear: { list: { great axe: {}, great helm: {} } }
  perks: { list: { magic missile: { do: opts.target.life -= 1; item.uses -= 1; } } }"#;
const KIT: &str = "give bea great axe; give bea potion x2; give bea magic missile x2; turn bea";

#[test]
fn a_short_line_with_items_runs_as_the_full_one_does() {
    for (typed, full) in [
        ("bea magic missile vs rat", "bea magic_missile vs rat"),
        ("magic missile rat", "bea magic_missile vs rat"),
        ("magic_missile2 rat", "bea magic_missile2 vs rat"),
        ("bea use magic missile2 on rat", "bea magic_missile2 vs rat"),
        ("bea mag rat", "bea magic_missile vs rat"),
        ("bea drop great axe", "bea drop thing=great_axe"),
        ("bea attack rat weapon=great axe", "bea attack vs rat weapon=great_axe"),
        ("bea attack rat weapon swo", "bea attack vs rat weapon=sword"),
        ("bea drop swo", "bea drop thing=sword"),
        ("bea use potion dice=1,2", "bea potion dice=1,2"),
        ("use pot", "bea potion"),
        ("bea pass torch2 to rat", "bea pass thing=torch2 vs rat"),
        ("pass great axe to rat", "bea pass thing=great_axe vs rat"),
    ] {
        let [mut short, mut long] = [(); 2].map(|()| delve(MORE));
        short.run(KIT);
        long.run(KIT);
        let mut answer = short.run(typed);
        assert_eq!(answer.as_object_mut().unwrap().remove("line").unwrap(), full, "{typed}");
        assert_eq!(answer, long.run(full), "{typed}");
    }
}

#[test]
fn a_doubtful_item_is_not_guessed_and_a_games_own_use_wins() {
    let mut game = delve(MORE);
    game.run(KIT);
    game.fails("bea drop great", "more than one meaning");
    game.fails("pot", "no character or command");
    game.fails("bea use", "`use`");
    let mut game = delve(
        "skills: { kit: { options: { thing: { type: gear } }, actions: { use: { do: '1' } } } }",
    );
    assert_eq!(game.run("bea use torch")["line"], "bea kit use thing=torch");
}
