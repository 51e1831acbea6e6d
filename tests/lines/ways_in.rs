//! One command language as arguments, through a pipe, and in JSON.

use serde_json::json;

use crate::harness::{Answer, Folder, Ran, TOWER, assert_has, assert_lacks, tower, with_script};

fn arguments(words: &[&str]) -> Ran {
    tower().run(&[&TOWER, words].concat())
}

#[test]
fn a_roll_shows_its_faces_its_modifiers_and_what_changed() {
    let shown = arguments(&["ann", "climb", "wet", "dice=4,5"]).ok();
    assert_has(&shown, &["[4, 5]", "+1 might +1 ranks -2 wet", "9 against 8", "height 0 -> 10"]);
}

#[test]
fn a_line_prints_the_same_as_words_as_one_argument_and_in_a_pipe() {
    let line = "ann arm_wrestle throw vs bob dice=3";
    let piped = tower().under("tower.yaml", line).ok();
    assert_has(&piped, &["life 10 -> 7"]);
    assert_eq!(arguments(&line.split(' ').collect::<Vec<_>>()).ok(), piped);
    assert_eq!(arguments(&[line]).ok(), piped);
}

#[test]
fn an_argument_with_a_space_stays_one_name() {
    let folder = tower();
    folder.edit("tower.yaml", "bob: {}", "Sir Bob: {}");
    let ran = folder.run(&["-r", "tower.yaml", "ann", "arm_wrestle", "throw", "vs", "Sir Bob"]);
    assert_has(&ran.ok(), &["Sir Bob: prone"]);
}

#[test]
fn an_argument_may_be_a_negative_number() {
    assert_has(&arguments(&["set", "ann.life", "-3"]).ok(), &["11 -> -3"]);
}

#[test]
fn a_failed_check_is_a_result_and_exits_with_0() {
    assert_eq!(arguments(&["ann", "climb", "dice=1,1"]).status, Some(0));
}

#[test]
fn an_error_goes_to_standard_error_and_exits_with_1() {
    let ran = arguments(&["ann", "fly"]);
    assert_eq!((ran.status, ran.stdout.as_str()), (Some(1), ""));
    assert_has(&ran.stderr, &["fly"]);
}

#[test]
fn a_refusal_exits_with_1() {
    let ran = arguments(&["set bob.prone true; ann arm_wrestle throw vs bob"]);
    assert_has(&ran.failed(), &["Bob is already down."]);
}

#[test]
fn wrong_flags_exit_with_2() {
    for flags in [&["--nonsense"][..], &["--seed", "x"], &["--format", "pdf"], &["-r"]] {
        assert_eq!(Folder::new().run(flags).status, Some(2), "{flags:?}");
    }
}

#[test]
fn a_pipe_has_no_greeting_prompt_or_colour() {
    let shown = tower().under("tower.yaml", "ann climb dice=6,6").ok();
    assert_has(&shown, &["success"]);
    assert_lacks(&shown, &["Try:", "tower>", "\u{1b}"]);
}

#[test]
fn a_pipe_stops_at_the_first_error_and_names_its_line() {
    let shown = tower().pipe(&TOWER, "eval 100 + 11\nann fly\neval 200 + 22\n").failed();
    assert_has(&shown, &["111", "line 2"]);
    assert_lacks(&shown, &["222"]);
}

#[test]
fn quit_ends_a_pipe() {
    assert_eq!(tower().pipe(&TOWER, "quit\nann fly\n").ok(), "");
}

#[test]
fn a_last_line_needs_no_newline() {
    assert_has(&tower().pipe(&TOWER, "eval 100 + 11").ok(), &["111"]);
}

#[test]
fn a_pipe_answers_dice_ask_from_the_lines_that_follow() {
    let ran = tower().pipe(&TOWER, "ann arm_wrestle vs bob dice=ask\n3 4\n1,2\neval 100 + 11\n");
    assert_has(&ran.stderr, &["ann", "bob"]);
    assert_has(&ran.ok(), &["[3, 4]", "[1, 2]", "111"]);
}

#[test]
fn an_impossible_answer_to_dice_ask_stops_a_pipe() {
    let shown = tower().pipe(&TOWER, "ann climb dice=ask\n3 9\n3 4\n").failed();
    assert_lacks(&shown, &["[3, 4]"]);
}

#[test]
fn json_goes_on_after_an_error_and_the_status_shows_it() {
    let lines = ["ann fly", "", "# a note", "eval 1 + 1"];
    let answers = tower().json(&TOWER, &lines);
    assert_eq!(json!(answers).each("ok"), json!([false, true, true, true]));
    assert_eq!(tower().pipe(&["--json", "-r", "tower.yaml"], lines.join("\n")).status, Some(1));
}

#[test]
fn json_of_a_skill_has_results_rolls_and_changes() {
    let answer = &tower().json(&TOWER, &["ann climb dice=3,4"])[0];
    assert_eq!(answer["results"], json!({ "success": true }));
    assert_eq!(answer["rolls"].each("faces"), json!([[3, 4]]));
    assert_eq!(answer["rolls"].each("total"), json!([9]));
    assert_eq!(
        answer["changes"],
        json!([{ "who": "ann", "field": "height", "from": 0, "to": 10 }])
    );
}

#[test]
fn json_of_roll_eval_and_round_has_the_shape_of_a_skill() {
    let answers = json!(tower().json(&TOWER, &["roll 2d6+7 dice=3,4", "eval 2 + 3", "round"]));
    assert_eq!(answers.each("results"), json!([{ "result": 14 }, { "result": 5 }, {}]));
    for answer in answers.as_array().unwrap() {
        assert!(answer["rolls"].is_array() && answer["changes"].is_array(), "{answer}");
    }
}

#[test]
fn json_of_an_error_has_its_file_and_line() {
    let folder = with_script("", "fn main(actor, opts) {\n    let none = 0;\n    1 / none\n}");
    let error = folder.json(&["-r", "house.yaml"], &["ann act"])[0].error_with("zero");
    assert_eq!((&error["file"], &error["line"]), (&json!("act.rhai"), &json!(3)));
}

#[test]
fn every_command_answers_with_one_line_of_json() {
    let lines = "help,help climb,show,show ann,add cat,remove cat,set ann.life 3,unset ann.life,\
        undo,redo,log,replay,save a.yaml,load a.yaml,ruleset,ruleset tower.yaml,odds d6,\
        odds d6 --format csv,compare tower.yaml,lint,new pack,book a.html,round,round end,quit";
    let lines: Vec<&str> = lines.split(',').collect();
    for (line, answer) in lines.iter().zip(tower().json(&TOWER, &lines)) {
        assert_eq!(answer["ok"], true, "{line}: {answer}");
    }
}

#[test]
fn printing_from_a_script_stays_inside_the_json() {
    let answer = &tower().json(&TOWER, &["eval print(\"one\"); say(\"two\")"])[0];
    assert_eq!(answer["said"], json!(["one", "two"]));
}

#[test]
fn a_seed_repeats_the_dice_and_another_seed_does_not() {
    let rolled = |seed| Folder::new().run(&["--seed", seed, "roll", "20d20"]).ok();
    assert_eq!(rolled("5"), rolled("5"));
    assert_ne!(rolled("5"), rolled("6"));
}

#[test]
fn games_with_no_seed_roll_differently() {
    let rolled = || Folder::new().run(&["roll", "20d20"]).ok();
    assert_ne!(rolled(), rolled());
}

#[test]
fn a_ruleset_in_the_rulesets_folder_comes_before_a_built_in_one() {
    let folder = Folder::new();
    folder
        .write("rulesets/liberi-gothica.yaml", "name: Mine\nskills: { a: { script: ../a.rhai } }");
    folder.write("a.rhai", "fn main(actor, opts) { 1 }");
    assert_has(&folder.run(&["-r", "liberi-gothica", "help"]).ok(), &["Mine"]);
}

#[test]
fn an_unknown_ruleset_suggests_the_nearest() {
    assert_has(&Folder::new().run(&["-r", "liberi-gotica", "help"]).failed(), &["liberi-gothica"]);
}

#[test]
fn a_skills_help_lists_its_actions_costs_options_and_modifiers() {
    let climb = arguments(&["help", "climb"]).ok();
    assert_has(&climb, &["1 action", "surface", "very_rough +2", "smooth -4", "wet", "-2"]);
    assert_has(&arguments(&["help", "arm-wrestle"]).ok(), &["throw", "2 actions"]);
}

#[test]
fn every_command_has_help() {
    for name in houserule::command_names() {
        assert!(arguments(&["help", name]).ok().trim_start().starts_with(name), "{name}");
    }
}
