//! `--show`, `--if`, earlier steps' results, and rolls side by side.

use serde_json::{Value as Json, json};

use crate::harness::{
    Answer, TestGame, assert_close, assert_has, assert_lacks, number, two_dice_reach,
};

/// A d4 of damage, half of the time.
const BLOW: &str = r#"fn main(actor, opts) { if roll("d2") == 2 { #{ hit: true, damage: roll("d4") } } else { #{ hit: false } } }"#;
const CROWD: &str = "given add thug x30 like bob then thug climb";

fn names(odds: &Json) -> Vec<&str> {
    odds["fields"].as_object().unwrap().keys().map(String::as_str).collect()
}

#[test]
fn show_reports_only_what_it_names() {
    let mut table = TestGame::tower();
    let mut shown = |what: &str| {
        names(&table.run(&format!("odds ann climb; bob climb --show {what}"))).join(" ")
    };
    assert_eq!(shown("success"), "success");
    assert_eq!(shown("success, *.height"), "success ann.height bob.height");
    assert_eq!(shown("height"), "ann.height bob.height");
    assert_eq!(shown("b*.h*"), "bob.height");
    assert_eq!(shown("ann.life"), "ann.life");
    assert_close(
        table.run("odds --show=success bob climb").chance("success", true),
        two_dice_reach(8),
    );
}

#[test]
fn a_groups_field_is_its_total() {
    let odds =
        TestGame::tower().run("odds given add thug x3 like bob then thug climb --show thug.height");
    assert_close(odds.mean("thug.height"), 30.0 * two_dice_reach(8));
    assert_close(odds.chance("thug.height", 30), two_dice_reach(8).powi(3));
}

#[test]
fn a_long_answer_fits_on_a_screen_and_says_how_to_see_the_rest() {
    let mut table = TestGame::tower();
    for line in [format!("odds {CROWD}"), format!("odds {CROWD} for thug.climb=0..3")] {
        let line = line + " --runs 200";
        let screen = houserule::Style::Fitted { coloured: false, columns: 80 };
        let text = table.game.run(&line).unwrap().text(screen);
        assert!(text.lines().count() < 24, "{text}");
        assert_has(&text, &["success", "not shown:", "--show"]);
        let whole = table.text(&format!("{line} --show *"));
        assert!(whole.find("thug9.height").unwrap() < whole.find("thug10.height").unwrap());
        assert_has(&table.text(&format!("{line} --format csv")), &["thug9.height"]);
    }
}

#[test]
fn a_name_that_matches_nothing_gets_a_suggestion() {
    let mut table = TestGame::tower();
    for (flags, words) in [
        ("--show sucess", "did you mean `success`?"),
        ("--show ann.hieght", "did you mean `height`?"),
        ("--show *.hieght", "did you mean `height`?"),
        ("--show an.height", "did you mean `ann`?"),
        ("--show climb.sucess", "did you mean `success`?"),
        ("--show life", "say whose"),
        ("--show", "needs something after it"),
        ("--shwo success", "did you mean `--show`?"),
        ("--if ann.life", "not true or false"),
        ("--if success --if fell > 0", "says again"),
        ("--atleast", "did you mean `--at-least`?"),
    ] {
        table.fails(&format!("odds ann climb {flags}"), words);
    }
}

#[test]
fn if_gives_the_odds_where_it_holds_and_the_chance_that_it_does() {
    let mut table = TestGame::tower();
    let odds = table.run("odds 2d6 --if result >= 10");
    assert_close(number(&odds["if"]["p"]), 6.0 / 36.0);
    assert_close(odds.chance("result", 12), 1.0 / 6.0);
    let odds = table.run("odds bob climb; ann climb --if \"ann.height + bob.height == 10\"");
    let (ann, bob) = (two_dice_reach(6), two_dice_reach(8));
    assert_close(
        odds.chance("success", true),
        ann * (1.0 - bob) / (ann * (1.0 - bob) + bob * (1.0 - ann)),
    );
}

#[test]
fn if_joins_the_results_the_fields_and_the_repeats_of_each_branch() {
    let (mut table, climbs) = (TestGame::tower(), two_dice_reach(8));
    let odds = table.run("odds bob climb until success max 3 --if repeats >= 2");
    assert_close(number(&odds["if"]["p"]), 1.0 - climbs);
    assert_close(odds.chance("repeats", 2), climbs);
    assert_close(number(&odds["cut_short"]["p"]), (1.0 - climbs).powi(2));
    let odds = table
        .run("odds eval { let n = roll(\"d2\"); ann.might += n; n } max 2 --if ann.might == 4");
    assert_close(odds.chance("result", 2), 0.5);
}

#[test]
fn a_rare_condition_is_still_exact() {
    let odds = TestGame::tower()
        .run("odds eval roll(\"d2\") until result == 1 max 1000 --if repeats > 40");
    assert!(number(&odds["unresolved"]) < 1e-9);
    assert_close(odds.mean("repeats"), 42.0);
}

#[test]
fn a_condition_that_never_holds_gives_no_figures() {
    let mut table = TestGame::tower();
    assert_has(&table.text("odds bob climb --if bob.height > 10"), &["never held"]);
    let rows = table.run("odds bob climb --if success for bob.climb=-9,0")["rows"].take();
    assert_eq!(
        (rows[0]["fields"]["bob.height"]["mean"].clone(), rows[1].mean("bob.height")),
        (Json::Null, 10.0)
    );
}

#[test]
fn sampled_odds_count_only_the_runs_where_it_held() {
    let odds = TestGame::tower().run("odds 2d6 --if result >= 10 --runs 36000");
    assert!((number(&odds["samples"]) - 6000.0).abs() < 300.0);
    assert!((odds.chance("result", 12) - 1.0 / 6.0).abs() < 0.02);
    let interval = &odds["fields"]["if"]["values"][1]["interval"];
    assert!(number(&interval[1]) - number(&interval[0]) < 0.008);
}

#[test]
fn an_earlier_result_is_named_alone_by_its_skill_or_by_a_label() {
    let mut table = TestGame::scripted("", BLOW);
    assert_close(table.run("odds ann act; bob climb --show hit").chance("hit", true), 0.5);
    assert_close(
        table
            .run("odds ann act; bob climb --if hit && success --show act.damage")
            .mean("act.damage"),
        2.5,
    );
    let odds = table
        .run("odds a: ann act; b: bob act --if a.hit && b.hit && a.damage > b.damage --show a.*");
    assert_close(number(&odds["if"]["p"]), 6.0 / 64.0);
    assert_close(odds.mean("a.damage"), 20.0 / 6.0);
    table.fails("odds bob: ann act", "names someone already");
}

#[test]
fn a_step_that_sometimes_lacks_a_result_never_borrows_an_earlier_ones() {
    let mut table = TestGame::scripted("", BLOW);
    let rare = r#"fn main(actor, opts) { if roll("d100") == 1 { #{ damage: 9 } } else { #{} } }"#;
    table.folder.write("rare.rhai", rare);
    table.rewrite("house.yaml", "extends: tower.yaml\nskills: { act: act.rhai, rare: rare.rhai }");
    assert_close(
        table.run("odds ann act; bob act --show damage").chance("damage", Json::Null),
        0.5,
    );
    assert_close(
        table.run("odds ann act; bob rare --show damage").chance("damage", Json::Null),
        0.99,
    );
    assert_eq!(table.run("odds ann act; bob rare --show damage --runs 3000").mean("damage"), 9.0);
}

#[test]
fn a_step_can_use_an_earlier_ones_results() {
    let mut table = TestGame::tower();
    let d3 = "odds eval roll(\"d3\")";
    assert_close(table.run(&format!("{d3}; bob.life -= (result * 2)")).mean("bob.life"), 6.0);
    assert_close(
        table.run(&format!("{d3}; set bob.might (result + ann.might)")).mean("bob.might"),
        3.0,
    );
    assert_close(table.run(&format!("{d3}; eval result * result")).mean("result"), 14.0 / 3.0);
    let expected = (1..=3).map(|bonus| two_dice_reach(8 - bonus)).sum::<f64>() / 3.0;
    assert_close(
        table.run(&format!("{d3}; bob climb mod=(result)")).chance("success", true),
        expected,
    );
    let odds = table.run("odds given size: eval roll(\"d3\") then bob.life -= (size.result) max 2");
    assert_close(odds.chance("bob.life", 4), 1.0 / 3.0);
    assert_close(
        table.run("odds all climb; game.alarm += (success)").mean("game.alarm"),
        two_dice_reach(6) + two_dice_reach(8),
    );
    table.fails("odds ann climb; bob.life -= (success)", "not a number");
}

#[test]
fn rolls_side_by_side_give_the_chance_that_each_is_highest() {
    let mut table = TestGame::tower();
    let odds = table.run("odds d6 vs d4 + 1 vs d6");
    let all = (1..=6)
        .flat_map(|one| (2..=5).flat_map(move |two| (1..=6).map(move |three| (one, two, three))));
    let second = all.filter(|(one, two, three)| two > one && two > three).count() as f64 / 144.0;
    assert_close(odds.chance("highest", "d4 + 1"), second);
    assert_close(odds.chance("highest", "d6"), odds.chance("highest", "d6 #3"));
    assert_close(odds.mean("d4 + 1"), 3.5);
    assert_close(table.run("odds d6 vs d6").chance("highest", "tie"), 1.0 / 6.0);
    assert!((table.run("odds d6 vs 3 --runs 5000").chance("highest", "d6") - 0.5).abs() < 0.03);
    table.fails("odds d6 vs", "dice on each side");
}

#[test]
fn a_view_adds_up_from_either_end() {
    let mut table = TestGame::tower();
    let row = |text: String, value: &str| {
        let cells = text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
        cells
            .filter(|cells| cells.first() == Some(&value))
            .map(|cells| cells[1..3].join(" "))
            .collect::<String>()
    };
    assert_eq!(row(table.text("odds d4 vs d8 --at-least"), "3"), "50.00% 75.00%");
    assert_eq!(row(table.text("odds d4 vs d8 --at-most"), "3"), "75.00% 37.50%");
    assert_eq!(row(table.text("odds d4 --at-most"), "3"), "25.00% 75.00%");
    assert_eq!(row(table.text("odds (n)d4 for n=1..2 --at-most"), "2"), "50.00% 6.25%");
    assert_has(
        &table.text("odds (n)d4 for n=1..2 --at-least --format csv"),
        &["result,n=2,8,0.0625,exact"],
    );
    table.fails("odds d4 --at-most --at-least", "only one");
}

#[test]
fn outcomes_keep_their_order() {
    let rules = "outcomes: { move: [miss, weak hit, strong hit] }";
    let script = r#"fn main(actor, opts) { #{ how: ["miss", "weak hit", "weak hit", "strong hit"][roll("d4") - 1] } }"#;
    let mut table = TestGame::scripted(rules, script);
    let values = table.run("odds ann act")["fields"]["how"]["values"].take();
    assert_eq!(values.each("value"), json!(["miss", "weak hit", "strong hit"]));
    assert_eq!(values.each("at_least"), json!([1.0, 0.75, 0.25]));
    assert_has(&table.text("odds ann act"), &["weak hit    50.00%    75.00%"]);
    assert_has(&table.text("odds ann act --format csv"), &["how,weak hit,0.5,0.75"]);
    assert_close(number(&table.run("odds ann act --if how > \"weak hit\"")["if"]["p"]), 0.25);
    assert_eq!(table.eval(r#"["strong hit" > "weak hit", "apple" < "pear"]"#), json!([true, true]));
    table.fails("eval \"miss\" < \"waek hit\"", "did you mean `weak hit`?");
    assert_lacks(&TestGame::scripted("", script).text("odds ann act"), &["at least"]);
}

#[test]
fn a_bad_list_of_outcomes_is_refused() {
    for (outcomes, words) in [
        ("{ move: [hit] }", "2 to 50"),
        ("{ move: [miss, hit, miss] }", "listed twice"),
        ("{ move: [miss, hit], other: [hit, miss] }", "`move` puts `miss` below `hit`"),
    ] {
        let folder = crate::harness::house_rule(&format!("outcomes: {outcomes}"));
        assert_has(&folder.under("house.yaml", "show").failed(), &[words]);
    }
}
