//! What each primitive gives a script.

use serde_json::{Value as Json, json};

use crate::harness::{Answer, TestGame, with_script};

fn eval(rhai: &str) -> Json {
    TestGame::tower().eval(rhai)
}

#[test]
fn roll_gives_the_total() {
    assert_eq!(eval(r#"roll("4d6kh3") + 100 dice=1,6,3,4"#), 113);
}

#[test]
fn faces_gives_the_kept_faces_highest_first() {
    assert_eq!(eval(r#"faces("4d6kh3") dice=3,1,6,4"#), json!([6, 4, 3]));
}

#[test]
fn faces_takes_unlike_dice_but_no_arithmetic() {
    assert_eq!(eval(r#"faces("d6+d8") dice=2,7"#), json!([7, 2]));
    TestGame::tower().fails(r#"eval faces("d6+1")"#, "only dice");
}

#[test]
fn an_attempt_rolls_nothing_until_it_is_used() {
    assert_eq!(TestGame::tower().run(r#"eval let test = dice("d6"); 1"#)["rolls"], json!([]));
}

#[test]
fn plus_gives_a_new_attempt_and_itemises_all_but_zero() {
    let played = TestGame::tower().run(
        r#"eval let bare = dice("d6"); let aided = bare.plus(2, "aid").plus(0, "luck");
        [aided.roll(), bare.roll()] dice=3,3"#,
    );
    assert_eq!(played["results"]["result"], json!([5, 3]));
    assert_eq!(played["rolls"].each("modifiers"), json!([[{ "amount": 2, "why": "aid" }], []]));
}

#[test]
fn an_attempt_can_be_named_and_given_to_someone() {
    let played = TestGame::tower().run(r#"eval dice("d6").named("Notice").rolled_by(bob).roll()"#);
    assert_eq!(played["rolls"].each("what"), json!(["Notice"]));
    assert_eq!(played["rolls"].each("who"), json!(["bob"]));
}

#[test]
fn a_check_succeeds_from_its_target_up() {
    for face in 1..=6 {
        let asked = eval(&format!(
            r#"let check = dice("d6").plus(2, "aid").against(6);
            [check.success, check.by(2), check.by(-1), check.total, check.margin] dice={face}"#
        ));
        assert_eq!(asked, json!([face >= 4, face >= 6, face >= 3, face + 2, face - 4]));
    }
}

#[test]
fn all_ones_is_about_every_die_thrown_and_not_the_total() {
    for (dice, faces, expected) in
        [("2d6+5", "1,1", true), ("max(1, d4-2)", "2", false), ("2d6kl1", "1,5", false)]
    {
        assert_eq!(eval(&format!(r#"dice("{dice}").against(3).all_ones dice={faces}"#)), expected);
    }
}

#[test]
fn every_copy_of_a_check_is_about_one_roll() {
    let rhai = r#"let one = dice("d20").against(9); let copy = [one]; [one.total, copy[0].total]"#;
    assert_eq!(eval(&format!("{rhai} dice=17")), json!([17, 17]));
}

#[test]
fn a_check_is_rolled_even_if_nothing_is_asked() {
    let played = TestGame::tower().run(r#"eval let check = dice("d6").against(3); 1 dice=4"#);
    assert_eq!(played["rolls"].each("faces"), json!([[4]]));
}

#[test]
fn versus_rolls_the_actor_first_and_a_tie_is_not_a_win() {
    for (own, other) in [(6, 1), (2, 2), (2, 3), (1, 6)] {
        let asked = eval(&format!(
            r#"let duel = dice("d6").plus(2, "a").versus(dice("d6").plus(1, "b"));
            [duel.won, duel.tied, duel.lost, duel.by(2), duel.margin] dice={own},{other}"#
        ));
        let margin = own + 1 - other;
        assert_eq!(asked, json!([margin > 0, margin == 0, margin < 0, margin >= 2, margin]));
    }
}

#[test]
fn a_contest_is_won_by_the_sole_highest() {
    let rhai = r#"contest([dice("d6"), dice("d6").plus(2, "a"), dice("d6")]).winner"#;
    for (faces, winner) in [("6,1,1", json!(0)), ("4,3,4", json!(1)), ("5,3,1", json!(null))] {
        assert_eq!(eval(&format!("{rhai} dice={faces}")), winner);
    }
}

#[test]
fn modifiers_can_be_gathered_trimmed_and_added_up() {
    let rhai = r#"let all = modifiers().plus(2, "rope").plus(-3, "wet");
        [all.total, all.without("wet").total, dice("d6").plus(all).roll()] dice=4"#;
    assert_eq!(eval(rhai), json!([-1, 2, 3]));
}

#[test]
fn away_from_the_prompt_ask_is_the_option_or_else_the_default() {
    let mut table = TestGame::scripted("", r#"fn main(actor, opts) { ask("push", 2) }"#);
    assert_eq!(table.run("ann act")["results"]["result"], 2);
    assert_eq!(table.run("ann act push=5")["results"]["result"], 5);
    assert_eq!(table.run("odds ann act push=5").chance("result", 5), 1.0);
}

#[test]
fn a_skills_setting_comes_before_the_rulesets() {
    let mut table = TestGame::house("skills: { climb: { settings: { target: 3 } } }");
    assert_eq!(table.run("bob climb dice=1,2")["results"]["success"], true);
    assert_eq!(table.eval(r#"setting("target")"#), 8);
    assert_eq!(table.eval(r#"setting("target", "climb")"#), 3);
    table.fails(r#"eval setting("targt")"#, "target");
}

#[test]
fn say_narrates_with_a_characters_name_capitalised() {
    assert_eq!(TestGame::tower().run("eval say(`${ann} waves.`)")["said"], json!(["Ann waves."]));
}

#[test]
fn refuse_stops_the_action_even_from_inside_a_closure() {
    let error = TestGame::tower().fails(r#"eval [1].map(|x| refuse("Too dark.")); 1"#, "Too dark.");
    assert_eq!(error["refused"], true);
}

#[test]
fn characters_come_in_name_order() {
    let mut table = TestGame::tower();
    table.run("add Zed; add abe");
    assert_eq!(table.eval("characters().map(|who| who.name)"), json!(["abe", "ann", "bob", "Zed"]));
}

#[test]
fn a_character_and_a_field_can_be_found_by_name() {
    assert_eq!(eval(r#"let who = character("ann"); who["life"] -= 1; ann.life"#), 10);
}

#[test]
fn perform_runs_an_action_with_options_and_gives_its_results() {
    let rhai = r#"let hit = ann.perform("arm_wrestle", "throw", #{ target: bob });
        [hit.damage, bob.life] dice=3"#;
    assert_eq!(eval(rhai), json!([3, 7]));
    assert_eq!(eval(r#"ann.perform("climb", #{ wet: true }).success dice=3,4"#), false);
    TestGame::tower().fails(r#"eval ann.perform("climb", #{ surface: "icy" })"#, "icy");
}

#[test]
fn penalties_lists_what_conditions_put_on_a_field() {
    assert_eq!(eval(r#"ann.prone = true; ann.penalties("speed").total"#), -10);
}

#[test]
fn unset_gives_a_field_back_to_its_formula() {
    assert_eq!(eval(r#"ann.speed = 1; ann.unset("speed"); ann.speed"#), 35);
}

#[test]
fn a_shared_script_knows_which_skill_is_running() {
    let folder = with_script("", "fn main(actor, opts) { skill() }");
    folder.edit("house.yaml", "skills: {", "skills: { sing: { script: act.rhai },");
    let mut table = TestGame::open(folder, "house.yaml");
    assert_eq!(table.run("ann sing")["results"]["result"], "sing");
    assert_eq!(table.run("ann act")["results"]["result"], "act");
}

#[test]
fn division_rounds_down_or_up_on_both_sides_of_zero() {
    let rhai = "[div_down(7, 2), div_up(7, 2), div_down(-7, 2), div_up(-7, 2), div_up(6, 2)]";
    assert_eq!(eval(rhai), json!([3, 4, -4, -3, 3]));
}

#[test]
fn each_function_that_nothing_calls_is_an_action() {
    let mut table = TestGame::scripted(
        "",
        "fn main(actor, opts) { inner(actor, opts) }
        fn inner(actor, opts) { 1 }
        fn bow(actor, opts) { #{ depth: 2 } }",
    );
    assert_eq!(table.run("ann act")["results"], json!({ "result": 1 }));
    assert_eq!(table.run("ann act bow")["results"], json!({ "depth": 2 }));
    table.fails("ann act inner", "inner");
}

#[test]
fn natural_is_the_dice_without_the_modifiers() {
    assert_eq!(eval(r#"dice("d20").plus(5, "aid").against(9).natural dice=17"#), 17);
}

#[test]
fn a_function_knows_which_action_is_running() {
    let script = "fn main(actor, opts) { action() } fn bow(actor, opts) { action() }";
    assert_eq!(TestGame::scripted("", script).run("ann act bow")["results"]["result"], "bow");
}

#[test]
fn join_makes_one_text_of_a_list() {
    assert_eq!(eval(r#"["d6", 2].join(" + ")"#), "d6 + 2");
}

#[test]
fn a_handful_is_written_largest_first_with_like_dice_together() {
    assert_eq!(TestGame::tower().eval(r#"handful([6, 20, 6, 8], "!")"#), "d20! + d8! + 2d6!");
}

#[test]
fn a_closure_can_compare_with_the_character_whose_list_it_filters() {
    let script = "fn main(actor, opts) { actor.friends.filter(|friend| friend != actor) }";
    let mut table = TestGame::scripted("stats: { friends: { type: characters } }", script);
    table.run("set ann.friends [ann, bob]");
    table.eval("let actor = ann; actor = bob;");
    assert_eq!(table.run("ann act")["results"]["result"], json!(["bob"]));
}
