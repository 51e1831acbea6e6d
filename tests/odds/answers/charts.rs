//! Charts that show only what is so.

use std::collections::BTreeSet;

use houserule::page::{ChartPanel, PlotKind, Viewed};

use crate::harness::{TestGame, assert_close, assert_has};

/// The first panel, and the drawing.
fn chart(line: &str) -> (ChartPanel, String) {
    let reply = TestGame::tower().game.run(&format!("odds {line}")).unwrap();
    let viewed = Viewed::of(&reply, None).unwrap();
    (viewed.chart().unwrap().panels.remove(0), viewed.svg().unwrap())
}

fn points(panel: &ChartPanel, series: usize) -> Vec<Option<f64>> {
    panel.series[series].points.iter().map(|point| Some(point.as_ref()?.0)).collect()
}

/// How many points each line of the first series joins.
fn joined(svg: &str) -> Vec<usize> {
    let lines = svg.lines().filter(|it| it.starts_with("<polyline") && it.contains("#0072B2"));
    lines.map(|line| line.matches(',').count()).collect()
}

#[test]
fn no_line_crosses_a_total_that_cannot_happen() {
    for line in ["d6*10 vs d60", "d6*10 vs d8*10", "d6*100 vs d600"] {
        assert_eq!(joined(&chart(line).1), [1; 6], "{line}");
    }
    assert_eq!(joined(&chart("d6! vs d20").1)[..2], [5, 5]);
}

#[test]
fn a_fair_die_is_level_however_its_faces_are_grouped() {
    for (line, sides) in [("d1000", 1000), ("d997 + 13", 997), ("d1000 - 505 vs d300", 1000)] {
        let drawn: Vec<f64> = points(&chart(line).0, 0).into_iter().flatten().collect();
        assert!(drawn.len() > 20, "{line}");
        drawn.into_iter().for_each(|point| assert_close(point, 1.0 / f64::from(sides)));
    }
}

#[test]
fn bars_leave_a_gap_for_a_total_that_cannot_happen() {
    let drawn = points(&chart("d6!").0, 0);
    assert_eq!(drawn[5], Some(0.0));
    assert_close(drawn[6].unwrap(), 1.0 / 36.0);
}

#[test]
fn each_of_twelve_series_has_a_hue_of_its_own() {
    let svg = chart("(n)d6 for n=1..12").1;
    let lines =
        svg.lines().filter(|it| it.starts_with("<polyline") && it.contains("stroke-width=\"2\""));
    let colours: BTreeSet<_> =
        lines.map(|line| &line.split_once("stroke=\"").unwrap().1[..7]).collect();
    assert_eq!(colours.len(), 12);
}

#[test]
fn a_sweep_with_uneven_steps_has_no_slope() {
    assert_eq!(chart("ann climb for mod=0,1,10").0.kind, PlotKind::Bars);
    assert_eq!(chart("ann climb for mod=0,2,4").0.kind, PlotKind::Lines);
}

#[test]
fn a_chart_says_what_it_leaves_out() {
    // It passes 22 by exploding three times and then showing 5 or 6, which is 1 time in 648.
    assert_has(&chart("d6!").1, &["not drawn: values above 22 (0.15%)"]);
    let five = r#"fn main(actor, opts) {
        #{ a: roll("d2"), b: roll("d3"), c: roll("d4"), d: roll("d5"), e: roll("d6") }
    }"#;
    let reply = TestGame::scripted("", five).game.run("odds ann act").unwrap();
    assert_has(&Viewed::of(&reply, None).unwrap().svg().unwrap(), &["not drawn: e"]);
    assert_has(&chart(r#"eval roll("d6") --if result > 2"#).1, &["count only the cases where"]);
    assert_has(&chart(r#"eval roll("d6") until result == 1 max 3"#).1, &["cut short by max 3"]);
}

#[test]
fn a_long_line_does_not_crowd_out_that_a_chart_is_sampled() {
    let line = format!("d6{} --runs 100", " + 0".repeat(100));
    assert_has(&chart(&line).1, &["sampled"]);
}
