//! Paths that Tab completes, which the line must then accept.

use crate::harness::{TOWER, Terminal, assert_has, tower};

const LEFT: &str = "\u{1b}[D";

/// Checks that each run of keys, typed after `load `, loads the file beside it.
#[track_caller]
fn assert_loads(cases: &[(&str, &str)]) {
    let folder = tower();
    for (number, (_, file)) in cases.iter().enumerate() {
        folder.write(file, format!("guest{number}: {{}}"));
    }
    let (mut terminal, _) = Terminal::open(&folder, &TOWER);
    for (number, (keys, _)) in cases.iter().enumerate() {
        assert_has(&terminal.enter(&format!("load {keys}")), &[&format!("loaded guest{number}")]);
    }
}

#[test]
fn a_name_may_hold_anything_that_means_something_in_a_line() {
    assert_loads(&[
        ("my\t", "my party.yaml"),
        ("no\t", "no#1.yaml"),
        ("us\t", "us;them.yaml"),
        ("old(\t", "old(2.yaml"),
        ("[\t", "[draft] {b}.yaml"),
        ("O'\t", "O'Hara's.yaml"),
        ("say\t", "say \"hi\" `now`.yaml"),
        ("back\t", "back\\slash.yaml"),
        ("É\t", "Éowyn’s “band”.yaml"),
        ("--\t", "--json"),
        ("~t\t", "~temp.yaml"),
        ("upper\t", "Upper.yaml"),
    ]);
}

#[test]
fn a_quote_may_be_open_already_or_closed_after_the_cursor() {
    assert_loads(&[
        ("\"red t\t", "red team.yaml"),
        ("'blue t\t", "blue team.yaml"),
        ("`green t\t", "green team.yaml"),
        ("\"pl\t", "plain.yaml"),
        (&format!("\"grey t\"{LEFT}\t"), "grey team.yaml"),
    ]);
}

#[test]
fn tab_goes_on_through_folders_and_past_what_names_share() {
    assert_loads(&[
        ("my\t\t\t", "my games/last year/party.yaml"),
        ("our\ta\t", "our party.yaml"),
        ("our\tets.yaml", "our pets.yaml"),
    ]);
}

#[test]
fn a_tilde_becomes_the_home_folder() {
    assert_loads(&[
        ("~/my\t", "home/my party.yaml"),
        ("~\tours.yaml", "home/ours.yaml"),
        ("~/\ttheirs.yaml", "home/theirs.yaml"),
    ]);
}

#[test]
fn every_command_that_takes_a_path_accepts_what_tab_gives() {
    let folder = tower();
    folder.write("my games/house rule.yaml", "name: House\nextends: fate");
    let (mut terminal, _) = Terminal::open(&folder, &TOWER);
    for (keys, file) in [
        ("save my\tparty.yaml", "party.yaml"),
        ("book my\trules.html", "rules.html"),
        ("odds d6 --chart my\ta.svg", "a.svg"),
        ("odds d6 --chart=my\tb.svg", "b.svg"),
        ("new my\tthird --extends my\th\t", "third/rulesets/third.yaml"),
        ("compare my\th\teval 1 --chart my\tc.svg", "c.svg"),
    ] {
        let shown = terminal.enter(keys);
        assert!(folder.path("my games").join(file).is_file(), "{shown}");
    }
    assert_has(&terminal.enter("lint my\th\t"), &["no problems"]);
    assert_has(&terminal.enter("replay my\th\t"), &["no difference"]);
    assert_has(&terminal.enter("ruleset my\th\t"), &["now playing House"]);
}
