//! Tables that have no room for everything.

use houserule::Style;
use houserule::page::{ToBlocks, Viewed};

use super::{column, row, unwrapped};
use crate::harness::{TestGame, assert_close, assert_has, assert_lacks};

const OUTCOMES: [&str; 4] = ["outcome fail", "outcome tie", "outcome success", "outcome style"];
const FATE: &str = "odds nadia athletics for setting.difficulty=0..5";
/// Twenty words that are as likely as each other.
const WORDS: &str = r#"eval "word" + roll("d20")"#;

fn sum_of_percents(cells: &[&str]) -> f64 {
    cells.iter().filter_map(|cell| cell.strip_suffix('%')?.parse::<f64>().ok()).sum()
}

#[test]
fn only_a_terminal_cuts_a_sweep_for_width() {
    let reply = TestGame::built_in("fate").game.run(FATE).unwrap();
    let (plain, viewed) = (reply.text(Style::Plain), Viewed::of(&reply, None).unwrap());
    for shown in [&plain, &viewed.markdown(), &format!("{:?}", viewed.blocks())] {
        assert_has(shown, &OUTCOMES);
        assert_has(shown, &["mean shifts"]);
        assert_lacks(shown, &["not shown", "no result"]);
    }
    assert!((sum_of_percents(&row(&plain, "0")) - 100.0).abs() < 0.03, "{plain}");
}

#[test]
fn a_terminal_keeps_a_field_whole_and_names_what_it_drops() {
    let reply = TestGame::built_in("fate").game.run(FATE).unwrap();
    for columns in (40..=130).step_by(10) {
        let shown = unwrapped(&reply.text(Style::Fitted { coloured: false, columns }));
        assert_has(&shown, &["fail", "tie", "success", "style"]);
        assert_lacks(&shown, &["no result"]);
        assert_ne!(shown.contains("mean shifts"), shown.contains("not shown: shifts"), "{shown}");
    }
}

#[test]
fn the_cards_that_are_not_listed_share_a_row() {
    let shown = TestGame::built_in("recipes").text("odds ada initiative");
    let rows = shown.lines().filter(|line| line.contains("ada.card"));
    let chances: Vec<&str> = rows.filter_map(|line| line.split(' ').next_back()).collect();
    assert!((sum_of_percents(&chances) - 100.0).abs() < 0.05, "{shown}");
    assert_has(&shown, &["ada.card, 47 others", "add `--show`"]);
}

#[test]
fn a_sweep_of_many_words_adds_up_and_its_csv_has_them_all() {
    let mut game = TestGame::tower();
    let shown = game.text(&format!("odds {WORDS} for ann.height=1..2"));
    assert_has(&shown, &["result, 12 others"]);
    assert_close(sum_of_percents(&row(&shown, "1")), 100.0);
    let csv = game.text(&format!("odds {WORDS} for ann.height=1..2 --format csv"));
    (1..=20).for_each(|it| assert_eq!(column(&csv, &format!("result word{it}")), ["0.05"; 2]));
}

#[test]
fn a_view_of_a_sweep_keeps_what_is_true_or_false() {
    let script =
        r#"fn main(actor, opts) { let die = roll("d4"); #{ die: die, high: die > actor.height } }"#;
    let (mut game, line) =
        (TestGame::scripted("", script), "odds ann act for ann.height=1,3 --at-least");
    assert_has(&unwrapped(&game.text(line)), &["ann.height high 1 75.00% 3 25.00%"]);
    assert_has(&game.text(&format!("{line} --format csv")), &["high,ann.height=1,true,0.75"]);
}

#[test]
fn results_past_the_last_table_are_named() {
    let results: Vec<String> = (10..70).map(|it| format!("r{it}: die + {it}")).collect();
    let script = format!(
        r#"fn main(actor, opts) {{ let die = roll("d2"); #{{ {} }} }}"#,
        results.join(", ")
    );
    let mut game = TestGame::scripted("", &script);
    for more in [
        "--exactly",
        "for ann.height=1..2 --exactly",
        "for ann.height=1..2 for bob.height=1..2 --show *",
    ] {
        let shown = game.text(&format!("odds ann act {more}"));
        let (tables, note) = shown.split_once("not shown: ").unwrap();
        let listed = (10..70).filter(|it| tables.contains(&format!("r{it}"))).count();
        assert_has(note, &[&format!("r{}, ", 10 + listed), &format!("and {} more", 56 - listed)]);
    }
}

#[test]
fn the_likeliest_refusals_are_given_and_the_rest_are_counted() {
    let shown = TestGame::tower().text(r#"odds eval refuse("reason " + min(roll("d12"), 8))"#);
    assert_has(&shown, &["refused 41.67% of the time: reason 8", "3 rarer reasons"]);
}

#[test]
fn long_words_that_differ_only_at_the_end_stay_apart() {
    let start = "the wandering knight of the western marches rides out at dawn with a squire and a banner of ";
    let line = format!(r#"odds eval "{start}" + ["red", "blue"][roll("d2") - 1]"#);
    for more in ["", "for ann.height=1..2", "for ann.height=1..2 --format csv"] {
        assert_has(&TestGame::tower().text(&format!("{line} {more}")), &["of red", "of blue"]);
    }
}

#[test]
fn a_change_to_a_hidden_field_is_not_called_no_change() {
    let mut game = TestGame::house("shared: { clock: { default: 0, hidden: true } }");
    let shown = game.text(r#"odds eval { game.clock += roll("d4"); }"#);
    assert_has(&shown, &["game.clock"]);
    assert_lacks(&shown, &["changes no field"]);
}

#[test]
fn best_play_is_in_every_csv() {
    let bet = r#"eval if ask("bet", false) { roll("d6") } else { 3 } --best bet --most result"#;
    let mut game = TestGame::house("settings: { target: 12 }");
    let compare = game.with_file("compare", "tower.yaml");
    for line in [format!("{compare} {bet}"), format!("odds {bet} for ann.height=1..13")] {
        assert_has(&game.text(&format!("{line} --format csv")), &["best play", "bet: "]);
    }
    assert_has(&game.text(&format!("odds {bet} for ann.height=1..13")), &["not shown: the policy"]);
}
