//! `--chart`.

use crate::harness::{assert_has, assert_lacks, house_rule, tower};

fn chart(line: &str) -> String {
    let folder = house_rule("settings: { target: 10 }");
    folder.under("tower.yaml", &format!("{line} --chart odds.svg")).ok();
    let svg = folder.read("odds.svg");
    assert_has(&svg, &["<svg", "</svg>"]);
    assert_lacks(&svg, &["NaN"]);
    svg
}

/// Checks for whole pieces of text, since a part of one can also be in the title or the markup.
#[track_caller]
fn assert_labels(line: &str, expected: &[&str]) {
    let svg = chart(line);
    let texts = svg.split("<text").skip(1).map(|text| text.split(['>', '<']).nth(1).unwrap());
    let labels: Vec<&str> = texts.map(str::trim).collect();
    for label in expected {
        assert!(labels.contains(label), "expected `{label}` among {labels:?}");
    }
}

#[test]
fn a_chart_of_dice_has_its_title_and_labelled_axes() {
    assert_labels("odds 2d6", &["2d6", "result", "chance", "2", "12"]);
}

#[test]
fn a_chart_of_a_sweep_names_what_is_swept() {
    assert_labels(
        "odds ann climb for ann.climb=0..4 for surface=*",
        &["chance of success", "ann.climb", "surface smooth"],
    );
}

#[test]
fn a_chart_of_a_comparison_names_both_rulesets() {
    for steps in ["ann climb", "ann climb for ann.climb=0..4"] {
        assert_labels(&format!("compare house.yaml {steps}"), &["tower", "house"]);
    }
}

#[test]
fn a_chart_of_a_whole_ruleset_names_the_lines_that_moved() {
    assert_labels("compare house.yaml", &["ann climb", "bob climb"]);
}

#[test]
fn a_certain_result_and_a_sweep_of_one_value_can_be_drawn() {
    assert_labels("odds 3+4", &["7", "100%"]);
    assert_labels("odds ann climb for mod=-3", &["mod", "-3"]);
}

#[test]
fn text_in_a_chart_is_escaped() {
    let svg = chart(r#"odds eval "<b>R" + "&D""#);
    assert_has(&svg, &["&lt;b&gt;R&amp;D"]);
    assert_lacks(&svg, &["<b>"]);
}

#[test]
fn a_chart_replaces_an_earlier_chart() {
    let folder = tower();
    folder.run(&["--chart", "odds.svg", "odds", "2d6"]).ok();
    folder.run(&["--chart", "odds.svg", "odds", "3d8"]).ok();
    assert_has(&folder.read("odds.svg"), &["3d8"]);
}

#[test]
fn a_chart_never_replaces_anyone_elses_file() {
    let folder = tower();
    for name in ["map.svg", "notes.txt"] {
        folder.write(name, "<svg></svg>");
        folder.run(&["--chart", name, "odds", "2d6"]).failed();
        assert_eq!(folder.read(name), "<svg></svg>");
    }
}

#[test]
fn several_rolls_share_one_chart() {
    assert_labels("odds 3d6 vs 2d10", &["3d6", "2d10", "total", "chance"]);
    assert_labels("odds (n)d6 for n=1..10 --at-least", &["n=1", "n=10", "chance of at least"]);
    assert_labels(
        "odds bob climb for setting.target=7..9",
        &["setting.target", "chance of success"],
    );
}

#[test]
fn best_play_is_charted_beside_each_fixed_answer() {
    let line =
        "odds eval if ask(\"bet\", false) { roll(\"d6\") } else { 3 } --best bet --most result";
    assert_labels(line, &["best play", "always bet=no", "mean result"]);
}
