//! `compare`, for one line and for a whole ruleset.

use serde_json::{Value as Json, json};

use crate::harness::{
    Answer, TOWER, assert_close, assert_has, assert_lacks, house_rule, number, two_dice_reach,
};

const HARDER: &str = "settings: { target: 10 }";

fn compare(yaml: &str, steps: &str) -> Json {
    house_rule(yaml).json(&TOWER, &[&format!("compare house.yaml {steps}")]).remove(0)
}

#[test]
fn the_base_is_the_ruleset_in_play_and_the_other_is_the_one_named() {
    let both = compare(HARDER, "bob climb");
    assert_close(both["base"].chance("success", true), two_dice_reach(8));
    assert_close(both["other"].chance("success", true), two_dice_reach(10));
}

#[test]
fn both_sides_are_shown_with_their_difference() {
    let shown = house_rule(HARDER).under("tower.yaml", "compare house.yaml bob climb").ok();
    assert_has(&shown, &["tower", "house", "41.67%", "16.67%", "-25.00%", "exact"]);
}

#[test]
fn both_sides_use_the_characters_at_the_table() {
    let lines = ["add cat climb=3", "compare house.yaml cat climb"];
    let both = &house_rule(HARDER).json(&TOWER, &lines)[1];
    assert_close(both["other"].chance("success", true), two_dice_reach(7));
}

#[test]
fn a_comparison_takes_repeats_and_sweeps() {
    let both = compare(HARDER, "given set bob.might 2 then bob climb until success for mod=0..1");
    assert_close(both["base"]["rows"][1].mean("repeats"), 1.0 / two_dice_reach(5));
    assert_close(both["other"]["rows"][1].mean("repeats"), 1.0 / two_dice_reach(7));
}

#[test]
fn a_field_that_only_one_side_changes_is_given_for_both() {
    let both = compare("settings: { target: 99 }", "bob climb");
    assert_close(both["other"].chance("bob.height", 0), 1.0);
}

#[test]
fn a_line_that_the_other_rules_lack_names_them() {
    compare("skills: { climb: null }\ncharacters: { ann: { climb: null } }", "bob climb")
        .error_with("under house");
}

#[test]
fn a_whole_ruleset_is_ranked_by_how_far_each_action_moves() {
    let survey = compare(HARDER, "");
    assert_eq!(survey["changes"].each("line"), json!(["ann climb", "bob climb"]));
    assert_close(number(&survey["changes"][0]["distance"]), two_dice_reach(6) - two_dice_reach(8));
    assert_close(number(&survey["changes"][1]["distance"]), two_dice_reach(8) - two_dice_reach(10));
    assert_has(&survey["unchanged"].to_string(), &["ann arm_wrestle throw vs bob"]);
}

#[test]
fn rules_that_are_the_same_show_no_change() {
    assert_eq!(compare("", "")["changes"], json!([]));
}

#[test]
fn a_whole_ruleset_shows_a_change_to_one_options_modifier() {
    let survey = compare("skills: { climb: { options: { wet: { modifier: -6 } } } }", "");
    assert_has(&survey["changes"].each("line").to_string(), &["climb wet"]);
}

#[test]
fn a_whole_ruleset_lists_what_it_could_not_try_and_why() {
    let yaml = "skills:
  swing: { script: climb.rhai }
  climb: { options: { feet: { required: true, type: number } } }";
    let skipped = compare(yaml, "")["skipped"].to_string();
    assert_has(&skipped, &["swing", "climb", "feet"]);
}

#[test]
fn previous_needs_a_reload_first() {
    house_rule("").json(&TOWER, &["compare previous"])[0].error_with("no previous");
}

#[test]
fn the_other_side_has_its_own_starting_values_where_play_has_changed_none() {
    let folder =
        house_rule("stats: { life: { initial: 20 + might } }\ncharacters: { ann: { might: 3 } }");
    let lines = ["set bob.life 4", "compare house.yaml eval [ann.might, ann.life, bob.life]"];
    let both = &folder.json(&TOWER, &lines)[1];
    assert_close(both["base"].chance("result", json!([1, 11, 4])), 1.0);
    assert_close(both["other"].chance("result", json!([3, 23, 4])), 1.0);
}

#[test]
fn a_whole_ruleset_names_a_new_option_that_it_could_not_try() {
    let survey = compare("skills: { climb: { options: { windy: { modifier: -1 } } } }", "");
    assert_has(&survey["skipped"].to_string(), &["climb windy", "only in house"]);
}

const LUCKY: &str = r#"hooks:
  lucky: { when: check, if: "!value.success", do: 'if ask("pull", false) { value.again() }' }"#;

/// The sides of a comparison, the house rule's first, with each of them in play.
fn from_both_sides(yaml: &str, steps: &str) -> [[Json; 2]; 2] {
    let line = format!("compare tower.yaml {steps}");
    let (one, other) =
        (house_rule(yaml).json(&["-r", "house.yaml"], &[&line]).remove(0), compare(yaml, steps));
    [[&one["base"], &one["other"]], [&other["other"], &other["base"]]].map(|it| it.map(Json::clone))
}

fn in_two_tries(target: i64) -> f64 {
    1.0 - (1.0 - two_dice_reach(target)).powi(2)
}

#[test]
fn the_side_that_never_asks_a_decision_ignores_its_answer() {
    for steps in ["bob climb pull", "climb bob pul", "bob climb pull=(1 < 2)"] {
        for [house, tower] in from_both_sides(LUCKY, steps) {
            assert_close(house.chance("success", true), in_two_tries(8));
            assert_close(tower.chance("success", true), two_dice_reach(8));
        }
    }
    for [house, tower] in from_both_sides(LUCKY, "bob climb for pull=*") {
        assert_close(house["rows"][1].chance("success", true), in_two_tries(8));
        assert_close(tower["rows"][1].chance("success", true), two_dice_reach(8));
    }
    compare(LUCKY, "bob climb push").error_with("no option `push`");
}

#[test]
fn a_whole_ruleset_says_yes_to_a_decision_that_one_side_has() {
    let backwards = house_rule(LUCKY).json(&["-r", "house.yaml"], &["compare tower.yaml"]);
    for survey in [&compare(LUCKY, ""), &backwards[0]] {
        let changes = survey["changes"].as_array().unwrap();
        let change = changes.iter().find(|it| it["line"] == "bob climb pull").unwrap();
        assert_close(number(&change["distance"]), in_two_tries(8) - two_dice_reach(8));
        assert_lacks(&survey["skipped"].to_string(), &["\"climb pull"]);
    }
}

#[test]
fn a_field_that_one_side_lacks_can_be_shown_and_is_blank_there() {
    let yaml = "stats: { grit: 3 }\nshared: { doom: 2 }";
    for (shown, value) in [("bob.grit", 3), ("game.doom", 2), ("all.grit", 6)] {
        for flags in ["", "--runs 10"] {
            let steps = format!("bob climb --show {shown},*.grit {flags}");
            for [house, tower] in from_both_sides(yaml, &steps) {
                assert_close(house.chance(shown, value), 1.0);
                assert_close(tower.chance(shown, value) + tower.chance(shown, 0), 0.0);
            }
        }
    }
    compare(yaml, "bob climb --show bob.grid").error_with("no field `grid`");
}

#[test]
fn a_skill_that_one_side_lacks_is_said_to_be_the_others() {
    let folder = house_rule("skills: { rage: { do: actor.might += 1 } }");
    let steps = "given bob rage then bob climb";
    for (own, other, lacking) in
        [("house", "tower", "under tower"), ("tower", "house", "under the rules in play")]
    {
        let shown = folder.under(&format!("{own}.yaml"), &format!("compare {other}.yaml {steps}"));
        let odds = format!("`odds {steps}`");
        assert_has(&shown.failed(), &[lacking, "only the other side has `rage`", &odds]);
    }
}
