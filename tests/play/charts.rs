//! `--chart`.

use super::answers::{assert_has, assert_lacks};
use super::packs::{house_rule, tower};

fn chart(line: &str) -> String {
    let folder = house_rule("settings: { target: 10 }");
    folder.under("tower.yaml", &format!("{line} --chart odds.svg")).ok();
    let svg = folder.read("odds.svg");
    assert_has(&svg, &["<svg", "</svg>"]);
    assert_lacks(&svg, &["NaN"]);
    svg
}

#[test]
fn a_chart_of_dice_has_its_title_and_labelled_axes() {
    assert_has(&chart("odds 2d6"), &["2d6", "result", "chance"]);
}

#[test]
fn a_chart_of_a_sweep_names_what_is_swept() {
    assert_has(&chart("odds ann climb for ann.climb=0..4 for surface=*"), &["success", "smooth"]);
}

#[test]
fn a_chart_of_a_comparison_names_both_rulesets() {
    for steps in ["ann climb", "ann climb for ann.climb=0..4"] {
        assert_has(&chart(&format!("compare house.yaml {steps}")), &["tower", "house"]);
    }
}

#[test]
fn a_chart_of_a_whole_ruleset_names_the_lines_that_moved() {
    assert_has(&chart("compare house.yaml"), &["ann climb", "bob climb"]);
}

#[test]
fn a_certain_result_and_a_sweep_of_one_value_can_be_drawn() {
    assert_has(&chart("odds 7"), &["7"]);
    assert_has(&chart("odds ann climb for mod=0"), &["mod"]);
}

#[test]
fn text_in_a_chart_is_escaped() {
    let svg = chart(r#"odds eval "<b>R&D""#);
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
