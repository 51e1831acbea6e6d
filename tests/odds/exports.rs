//! Odds as Markdown and CSV.

use houserule::Style;

use crate::harness::{
    Folder, TestGame, assert_close, assert_has, house_rule, tower, two_dice_reach, with_script,
};

fn exported(line: &str) -> String {
    house_rule("settings: { target: 10 }").under("tower.yaml", line).ok()
}

/// The cells of CSV that has no quotes.
fn cells(csv: &str) -> Vec<Vec<&str>> {
    csv.lines().map(|line| line.split(',').collect()).collect()
}

#[test]
fn the_format_can_be_a_flag_or_part_of_the_line() {
    let flagged = Folder::new().run(&["--format", "csv", "odds", "d4"]).ok();
    assert_eq!(Folder::new().run(&["odds", "d4", "--format", "csv"]).ok(), flagged);
    assert_has(&flagged, &["result,3,0.25,0.5,exact"]);
}

const COIN: &str = "field,value,chance,at least,method,margin\r\n\
    result,1,0.5,1.0,exact,\r\n\
    result,2,0.5,0.5,exact,\r\n";

#[test]
fn a_csv_file_starts_with_a_byte_order_mark_and_its_lines_end_in_crlf() {
    assert_eq!(exported("odds d2 --format csv"), format!("\u{feff}{COIN}"));
    assert_has(&exported("odds eval \"Éowyn\" --format csv"), &["\r\nresult,Éowyn,1.0,"]);
}

#[test]
fn a_pipe_has_the_mark_only_at_its_very_start() {
    let piped = |lines| Folder::new().pipe(&["--format", "csv"], lines).ok();
    assert_eq!(piped("# Two coins\nodds d2\nodds d2\n"), format!("\u{feff}{COIN}{COIN}"));
    assert_eq!(piped("eval 1\nodds d2\n"), piped("eval 1\n") + COIN);
}

#[test]
fn the_library_gives_csv_both_for_a_file_and_for_a_person() {
    let mut game = TestGame::tower().game;
    let reply = game.run("odds d2 --format csv").unwrap();
    assert_eq!(reply.csv().as_deref(), Some(COIN));
    assert_eq!(reply.text(Style::Plain), COIN.replace('\r', ""));
    assert_eq!(game.run("odds d2").unwrap().csv(), None);
}

#[test]
fn csv_is_one_table_with_nothing_around_it() {
    for line in [
        "odds ann climb until success max 2",
        "odds ann climb for ann.climb=0..2",
        "odds ann climb for ann.climb=0..2 for wet=*",
        "compare house.yaml ann climb",
        "compare house.yaml ann climb for ann.climb=0..2",
        "compare house.yaml",
    ] {
        let csv = exported(&format!("{line} --format csv"));
        let rows = cells(&csv);
        assert!(rows.len() > 2 && rows.iter().all(|row| row.len() == rows[0].len()), "{csv}");
    }
}

#[test]
fn csv_has_chances_as_plain_numbers() {
    let csv = exported("odds bob climb for mod=-1..0 --format csv");
    assert_eq!(cells(&csv)[1][0], "-1");
    assert_close(cells(&csv)[1][1].parse().unwrap(), two_dice_reach(9));
}

#[test]
fn csv_keeps_every_row_of_a_long_table() {
    assert_eq!(cells(&exported("odds d500 --format csv")).len(), 501);
}

#[test]
fn text_that_looks_like_a_formula_stays_text_in_a_spreadsheet() {
    for text in ["=A1", "+A1", "-A1", "@A1"] {
        let folder =
            with_script("", &format!("fn main(actor, opts) {{ #{{ \"{text}\": \"{text}\" }} }}"));
        let csv = folder.under("house.yaml", "odds ann act --format csv").ok();
        for cell in &cells(&csv)[1][..2] {
            assert_eq!(cell.trim_matches('"'), format!("'{text}"));
        }
    }
}

#[test]
fn csv_quotes_commas_and_quotes() {
    assert_has(&exported(r#"odds eval "a, \"b\"" --format csv"#), &[r#","a, ""b""","#]);
}

#[test]
fn markdown_is_a_table_and_says_whether_it_is_exact() {
    let markdown = exported("odds d4 --format markdown");
    assert_has(&markdown, &["| result | chance | at least |\n| ---", "| 2 | 25.00% | 75.00% |"]);
    assert_has(&markdown, &["exact"]);
}

#[test]
fn a_bar_or_a_newline_does_not_break_a_markdown_table() {
    let markdown =
        exported(r#"odds eval ["a|b", "c\nd", "e\\|f"][roll("d3") - 1] --format markdown"#);
    let table = markdown.lines().skip_while(|line| !line.starts_with('|'));
    let bars = |row: &str| row.replace("\\\\", "").replace("\\|", "").matches('|').count();
    let counts: Vec<usize> = table.take_while(|line| !line.is_empty()).map(bars).collect();
    assert_eq!(counts, [counts[0]; 5], "{markdown}");
}

#[test]
fn an_unknown_format_suggests_the_nearest() {
    assert_has(&tower().under("tower.yaml", "odds d4 --format markdwn").failed(), &["`markdown`"]);
}
