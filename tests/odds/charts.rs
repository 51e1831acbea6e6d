//! `--chart`.

use crate::harness::{Folder, assert_has, assert_lacks, house_rule, tower};

fn chart(line: &str) -> String {
    chart_in(&house_rule("settings: { target: 10 }"), "tower.yaml", line)
}

fn chart_in(folder: &Folder, ruleset: &str, line: &str) -> String {
    folder.under(ruleset, &format!("{line} --chart odds.svg")).ok();
    let svg = folder.read("odds.svg");
    assert_has(&svg, &["<svg", "</svg>"]);
    assert_lacks(&svg, &["NaN"]);
    svg
}

fn labels(line: &str) -> Vec<String> {
    texts(&chart(line))
}

fn texts(svg: &str) -> Vec<String> {
    let texts = svg.split("<text").skip(1).map(|text| text.split(['>', '<']).nth(1).unwrap());
    texts.map(|text| text.trim().replace("&apos;", "'")).collect()
}

/// Checks for whole pieces of text, since a part of one can also be in the title or the markup.
#[track_caller]
fn assert_labels(line: &str, expected: &[&str]) {
    let labels = labels(line);
    for label in expected {
        assert!(labels.iter().any(|it| it == label), "expected `{label}` among {labels:?}");
    }
}

#[test]
fn a_chart_of_dice_has_its_title_and_labelled_axes() {
    assert_labels("odds 2d6", &["Rolling 2d6", "result", "chance", "2", "12"]);
}

#[test]
fn a_chart_of_a_sweep_names_what_is_swept() {
    assert_labels(
        "odds ann climb for ann.climb=0..4 for surface=*",
        &["chance of success", "Ann's climb", "surface smooth"],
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
    assert_labels("compare house.yaml", &["Ann's Climb", "Bob's Climb"]);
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
    for name in ["map.svg", "map.png", "notes.txt"] {
        folder.write(name, "<svg></svg>");
        folder.run(&["--chart", name, "odds", "2d6"]).failed();
        assert_eq!(folder.read(name), "<svg></svg>");
    }
}

#[test]
fn several_rolls_share_one_chart() {
    assert_labels("odds 3d6 vs 2d10", &["3d6", "2d10", "total", "chance"]);
    assert_labels("odds (n)d6 for n=1..10 --at-least", &["n=1", "n=10", "chance of at least"]);
    assert_labels("odds bob climb for setting.target=7..9", &["target", "chance of success"]);
}

#[test]
fn best_play_is_charted_beside_each_fixed_answer() {
    let line =
        "odds eval if ask(\"bet\", false) { roll(\"d6\") } else { 3 } --best bet --most result";
    assert_labels(line, &["best play", "always bet=no", "mean result"]);
}

#[test]
fn a_title_is_in_plain_words_and_leaves_out_what_is_swept() {
    for (line, title) in [
        ("odds ann climb wet", "Ann's Climb, wet"),
        ("odds ann arm_wrestle vs bob", "Ann's Arm wrestle against Bob"),
        ("odds ann climb wet for ann.climb=0..4", "Ann's Climb, wet, by Ann's climb rank"),
        ("odds ann climb for mod=1..3", "Ann's Climb, by mod"),
        ("odds ann climb max 3", "Ann's Climb, 3 times"),
        ("odds 3d6 vs 2d10", "Rolling 3d6 against 2d10"),
        ("odds 2d6 --title \"Two dice\"", "Two dice"),
    ] {
        assert_eq!(labels(line)[0], title);
    }
}

#[test]
fn the_line_and_its_method_stand_under_the_title() {
    assert_eq!(labels("odds ann climb wet")[1], "Tower: ann climb wet · exact");
}

#[test]
fn a_long_title_wraps() {
    let title = "word ".repeat(20);
    let labels = labels(&format!("odds d6 --title \"{title}\""));
    assert_eq!(format!("{} {} ", labels[0], labels[1]), title);
}

#[test]
fn a_panel_that_is_all_zeros_or_all_the_same_is_left_out() {
    let folder = house_rule("skills: { climb: { script: own.rhai } }");
    let script = "fn main(actor, opts) {
        let die = roll(\"d6\");
        #{ high: die > actor.climb, never: false, always: true, none: 0, five: 5, copy: die > actor.climb }
    }";
    folder.write("own.rhai", script);
    let swept =
        texts(&chart_in(&folder, "house.yaml", "odds ann climb for ann.climb=1..3 --show *"));
    let measured: Vec<_> =
        swept.iter().filter(|it| it.starts_with("chance") || it.ends_with("average")).collect();
    assert_eq!(measured, ["chance of copy"]);

    let single = texts(&chart_in(&folder, "house.yaml", "odds ann climb --show *"));
    assert!(single.contains(&"high".to_owned()));
    assert!(!single.iter().any(|it| ["never", "always", "none", "five"].contains(&it.as_str())));
}

#[test]
fn a_png_has_the_bars_and_the_words_of_its_chart() {
    let folder = tower();
    let pixels = |line: &str| {
        folder.under("tower.yaml", &format!("{line} --chart odds.png")).ok();
        let file = std::fs::read(folder.path("odds.png")).unwrap();
        let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        assert_eq!(reader.next_frame(&mut pixels).unwrap().width, 1440);
        pixels
    };
    let plain = pixels("odds d6 --title One");
    let blue = plain.chunks(4).filter(|pixel| *pixel == [0, 114, 178, 255]).count();
    assert!(blue > plain.len() / 4 / 5, "six equal bars fill much of it");
    assert!(pixels("odds d6 --title Two") != plain, "the title is drawn");
}

#[test]
fn every_fixed_answer_gets_its_bar_whatever_it_is_called() {
    let call = r#"eval if choose("call", ["above", "below"]) == "above" { roll("d6") } else { 3 }"#;
    assert_labels(&format!("odds {call} --best call --most result"), &["always call=below"]);
}
