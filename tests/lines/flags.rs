//! Parsing, help, completion and a program's arguments agree on a question's flags.

use crate::harness::{Folder, TestGame, assert_has};

fn flags() -> Vec<String> {
    TestGame::tower().game.completions().complete("odds ann climb --").1
}

#[test]
fn help_explains_the_flags_that_completion_offers_and_no_others() {
    let mut table = TestGame::tower();
    let help = table.text("help odds");
    let terms = help.lines().filter_map(|line| line.split_whitespace().next());
    assert_eq!(terms.filter(|term| term.starts_with("--")).collect::<Vec<_>>(), flags());
    assert!(flags().contains(&"--show".to_owned()));
    for flag in flags() {
        assert_eq!(table.text(&format!("help {flag}")), help);
    }
}

#[test]
fn a_misspelt_flag_suggests_the_right_one() {
    let mut table = TestGame::tower();
    for flag in flags() {
        table.fails(&format!("odds ann climb {flag}x 1"), &format!("did you mean `{flag}`?"));
    }
}

#[test]
fn a_flag_needs_its_value_or_else_refuses_one() {
    let mut table = TestGame::tower();
    for flag in flags() {
        match table.answer(&format!("odds ann climb {flag}"))["ok"] == true {
            true => table.fails(&format!("odds ann climb {flag}=1"), "takes no value"),
            false => table.fails(&format!("odds ann climb {flag}"), &format!("`{flag}` needs")),
        };
    }
}

#[test]
fn a_flag_may_come_before_the_steps_or_be_joined_to_its_value() {
    let mut table = TestGame::tower();
    for (flag, value) in [("--show", "ann.height"), ("--if", "success"), ("--runs", "50")] {
        let mut fields = |line: String| table.run(&line)["fields"].take();
        let last = fields(format!("odds ann climb {flag} {value}"));
        assert_ne!(last, fields("odds ann climb".to_owned()));
        assert_eq!(last, fields(format!("odds {flag} {value} ann climb")));
        assert_eq!(last, fields(format!("odds ann climb {flag}={value}")));
    }
}

#[test]
fn flags_that_exclude_each_other_are_named_together() {
    let mut table = TestGame::tower();
    table.fails("odds d6 --at-most --exactly", "of `--exactly`, `--at-least` and `--at-most`");
    table.fails("odds d6 --within 1% --effort 2", "of `--effort`, `--runs` and `--within`");
}

#[test]
fn a_flag_for_steps_is_refused_with_plain_dice() {
    for flag in ["--best a", "--most a", "--least a", "--answer a=1"] {
        TestGame::tower().fails(&format!("odds d6 {flag}"), "goes with steps");
    }
}

#[test]
fn an_argument_is_one_name_or_some_script_as_its_flag_says() {
    let folder = Folder::new();
    let line = ["odds", "d6", "--if", "result > 3", "--title", "A high die", "--chart", "a b.svg"];
    folder.run(&line).ok();
    assert_has(&folder.read("a b.svg"), &["A high die"]);
}

#[test]
fn a_flag_in_the_wrong_place_says_so() {
    let mut table = TestGame::tower();
    table.fails("odds 2d6 --at-least 8", "`--at-least` takes no value");
    table.fails("ann climb --show success", "belongs to a question");
    table.fails("roll 2d6 --at-least", "belongs to a question");
    for command in ["new", "save", "book"] {
        table.fails(&format!("{command} --help"), "is not how");
    }
}

#[test]
fn flags_are_offered_after_plain_dice() {
    assert_eq!(TestGame::tower().game.completions().complete("odds 2d6 --exa").1, ["--exactly"]);
}
