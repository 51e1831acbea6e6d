//! What the games' own tests cannot say in a few lines.

use crate::harness::TestGame;

/// Mira has 31 hit points and a goblin has 7, so the amounts fall on both sides of each bound.
#[test]
fn shifting_hit_points_is_the_same_as_damage_and_healing() {
    let moves = [-62, -31, -30, -7, -1, 1, 40];
    let mut tables = [(); 2].map(|()| TestGame::built_in("srd5"));
    for table in &mut tables {
        table.run("add goblin");
    }
    for (who, first) in ["mira", "goblin"].into_iter().flat_map(|who| moves.map(|it| (who, it))) {
        for second in moves {
            let mut played = 0;
            for amount in [first, second, -1_i64] {
                let (sign, skill) = if amount < 0 { ('-', "damage") } else { ('+', "heal") };
                let size = amount.abs();
                let lines = [format!("{who}.hp {sign}= {size}"), format!("{who} {skill} {size}")];
                let [shifted, acted] = [0, 1].map(|at| {
                    let is_allowed = tables[at].answer(&lines[at])["ok"] == true;
                    (is_allowed, tables[at].run(&format!("show {who}"))["fields"].take())
                });
                assert_eq!(shifted, acted, "{who}: {first}, {second}, at {amount}");
                played += usize::from(acted.0);
            }
            for table in &mut tables {
                (0..played).for_each(|_| drop(table.run("undo")));
            }
        }
    }
}

#[test]
fn an_action_costs_nothing_while_its_formula_holds() {
    let mut table = TestGame::house(
        "per_round: { actions: 2 }\nskills: { climb: { cost: 1, free_if: might > 0 } }",
    );
    table.run("round; set ann.might 1; set bob.might 0; ann climb; bob climb");
    assert_eq!([table.field("ann.actions"), table.field("bob.actions")], [2, 1]);
}

/// It is the largest fight that the manual calls exact, and each hook on a blow makes it dearer.
#[test]
fn bram_against_the_ogre_is_exact() {
    let mut table = TestGame::built_in("srd5");
    table.run("remove mira");
    assert_eq!(table.run("odds turn; fight until over")["method"], "exact");
}
