//! Fights with a turn order, a choice of target, formulas and hooks. `benches/peers` plays the same in plain Python.

use serde_json::Value as Json;

use crate::harness::{Answer, Folder, TestGame, assert_has, assert_lacks};

const FIGHT: &str = "odds turn; fight until over max 900 --show winner";

fn plain_srd5() -> TestGame {
    TestGame::open(Folder::in_memory().with_copy_of("tests/problems/plain-srd5"), "rules.yaml")
}

#[test]
fn two_heroes_against_the_ogre_are_exact() {
    let odds = plain_srd5().run(FIGHT);
    assert_eq!(odds["method"], "exact");
    assert!((odds.chance("winner", "party") - 0.900_036_71).abs() < 1e-8, "{odds}");
}

#[test]
fn a_fight_far_past_the_budget_is_sampled_to_one_in_a_hundred_and_gets_no_advice() {
    let mut table = plain_srd5();
    table.run("remove ogre; add goblin x6");
    let shown = table.text(FIGHT);
    assert_has(&shown, &["party     5", "no chance is out by more than 0."]);
    assert_lacks(&shown, &["--effort", "for fewer cases", "multiply most"]);
}

#[test]
fn a_slip_in_how_a_fight_ends_is_told_with_its_fix() {
    let mut table = plain_srd5();
    table.run("add orc x2; add O'Hara like orc");
    for (ending, fix) in [
        ("untill over", "did you mean `until`?"),
        ("; fihgt", "did you mean `fight`?"),
        ("until O_Hara.dead", "`character(\"O'Hara\")`"),
        ("until ovr", "did you mean `over`?"),
        ("until winner == \"party\"", "write `results.get(\"winner\")`"),
        ("until orc.hp == 0", "`GROUP.map(|who| who.hp)`"),
        ("until \"mira\".dead", "`character(\"NAME\").dead`"),
    ] {
        let line = format!("odds turn; fight {ending}");
        assert_has(table.answer(&line)["error"]["help"].as_str().unwrap(), &[fix]);
    }
}

#[test]
fn if_leaves_out_the_fights_that_are_cut_short_before_they_have_a_winner() {
    let (mut table, short) = (plain_srd5(), "odds turn; fight until over max 4");
    table.run("set ogre.hp 12");
    for method in ["", "--runs 500"] {
        let wins = table.run(&format!("{short} --show winner {method}")).chance("winner", "party");
        assert!(wins > 0.01 && wins < 0.9, "{wins}");
        for (condition, holds) in
            [("winner == \"party\"", wins), ("(winner ?? \"\") != \"party\"", 1.0 - wins)]
        {
            let odds = table.run(&format!("{short} --if {condition} --show winner {method}"));
            assert!((odds["if"]["p"].as_f64().unwrap() - holds).abs() < 1e-12, "{odds}");
        }
        let slip = table.answer(&format!("{short} --if winer == \"party\" {method}"));
        assert_eq!(slip["error"]["help"], "did you mean `winner`?");
    }
}

#[test]
fn a_sweep_of_how_many_join_can_start_from_none() {
    let study = plain_srd5().run("odds given add orc x(n) then eval characters().len() for n=0..1");
    let sizes = study["rows"].as_array().unwrap().iter().map(|it| &it["fields"]["result"]["mean"]);
    assert_eq!(Vec::from_iter(sizes), [3.0, 4.0]);
}

#[test]
fn a_question_takes_a_name_that_is_nearly_a_templates_for_a_slip_unless_it_has_fields() {
    let mut table = plain_srd5();
    table.fails("odds given add gobln x3 then turn; fight max 2", "there is no template `gobln`");
    assert_eq!(table.run("odds given add gobln hp=3 then eval gobln.hp").chance("result", 3), 1.0);
}

#[test]
fn a_fight_with_cards_pools_and_timers_is_the_same_on_any_number_of_threads() {
    let folder = Folder::new().with_copy_of("tests/problems/skirmish");
    let [one, three] = ["1", "3"].map(|threads| {
        let line = "odds turn; fight until over max 3 --runs 2100";
        let mut command = folder.command(&["-r", "rules.yaml", "--seed=3", "--json", line]);
        let output = command.env("RAYON_NUM_THREADS", threads).output().unwrap();
        serde_json::from_slice::<Json>(&output.stdout).unwrap()
    });
    assert_eq!(one["samples"], 2100);
    assert_eq!(one, three);
}

#[test]
fn a_draw_that_is_sampled_on_everyones_turn_comes_to_an_end() {
    let rules = "name: Cards
decks: { pile: { reshuffle: true, cards: [one, two] } }
skills: { act: { do: 'draw(\"pile\");' } }
characters: { ann: {}, bob: {}, cat: {} }";
    let folder = Folder::in_memory();
    folder.write("rules.yaml", rules);
    let odds = TestGame::open(folder, "rules.yaml").run("odds turn; act max 3 --runs 200");
    // The third card is the first after a reshuffle.
    assert_eq!(odds.chance("game.pile", 1), 1.0);
}

#[test]
fn a_refusal_puts_back_a_number_that_was_at_its_default() {
    let script = r#"fn main(actor, opts) {
        game.alarm += 1;
        if roll("d2") == 1 { refuse("No."); }
    }"#;
    let mut table =
        TestGame::scripted("shared: { alarm: 0 }\ngroups: { crew: [ann, bob] }", script);
    let odds = table.run("odds crew act; crew act");
    assert_eq!(odds.chance("game.alarm", 0), 1.0 / 16.0);
    assert_eq!(odds.mean("game.alarm"), 2.0);
}

#[test]
fn an_exact_answer_has_the_same_last_digits_in_every_process() {
    let folder = Folder::new().with_copy_of("tests/problems/plain-srd5");
    let line = "odds given remove mira ogre; add orc then turn; fight until over --show winner";
    let answers = [(); 4].map(|()| folder.run(&["-r", "rules.yaml", "--json", line]).ok());
    assert!(answers.iter().all(|it| *it == answers[0] && it.contains("exact")), "{answers:?}");
}
