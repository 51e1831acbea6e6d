//! What Tab offers, and completions for shells.

use crate::harness::{Folder, TestGame, assert_has};

fn offered(typed: &str) -> Vec<String> {
    TestGame::tower().game.completions().complete(typed).1
}

#[test]
fn a_line_starts_with_a_character_or_a_command() {
    assert_eq!(offered("a"), ["ann", "add"]);
    assert_eq!(offered("b"), ["bob", "book"]);
}

#[test]
fn a_skill_follows_a_character_in_any_case_and_with_dashes() {
    assert_eq!(offered("ann "), ["climb", "arm_wrestle"]);
    assert_eq!(offered("ANN Arm-W"), ["arm_wrestle"]);
}

#[test]
fn actions_and_options_follow_a_skill() {
    assert_eq!(offered("ann arm_wrestle "), ["throw", "vs", "dice="]);
    assert_eq!(offered("ann climb "), ["surface=", "wet", "mod=", "dice="]);
}

#[test]
fn an_option_is_not_offered_twice() {
    assert_eq!(offered("ann climb wet surface=rough "), ["mod=", "dice="]);
}

#[test]
fn an_option_offers_its_values() {
    assert_eq!(offered("ann climb surface=s"), ["surface=smooth"]);
    assert_eq!(offered("ann climb dice=a"), ["dice=ask"]);
    assert_eq!(offered("ann arm_wrestle throw vs b"), ["bob"]);
}

#[test]
fn set_offers_owners_then_fields_then_values() {
    assert_eq!(offered("set g"), ["game."]);
    assert_eq!(offered("set ann.li"), ["ann.life"]);
    assert_eq!(offered("set ann.prone "), ["true", "false"]);
}

#[test]
fn completion_goes_on_inside_odds_and_after_a_semicolon() {
    assert_eq!(offered("round; bob cl"), ["climb"]);
    assert_eq!(offered("odds given round then bob cl"), ["climb"]);
    assert_eq!(offered("odds bob climb un"), ["until"]);
    assert_eq!(offered("odds bob climb until bob.he"), ["bob.height"]);
    assert_eq!(offered("compare previous bob climb for sur"), ["surface="]);
}

#[test]
fn rulesets_and_help_topics_are_offered() {
    assert_eq!(offered("ruleset liberi-gothica-g"), ["liberi-gothica-gritty"]);
    assert_eq!(offered("help cl"), ["climb"]);
}

#[test]
fn a_name_with_spaces_is_offered_in_quotes_from_where_the_word_starts() {
    let mut table = TestGame::tower();
    table.run("add \"Sir Éowyn\"");
    let completions = table.game.completions();
    for typed in ["remove si", "remove \"Sir É", "remove 'Sir É"] {
        assert_eq!(completions.complete(typed), (7, vec!["\"Sir Éowyn\"".to_owned()]));
    }
}

#[test]
fn a_comment_is_not_completed() {
    assert_eq!(offered("ann climb # "), [""; 0]);
    assert_eq!(TestGame::tower().game.completions().path_begun("load #"), None);
}

#[test]
fn a_path_is_found_wherever_a_line_takes_one_and_loses_its_quotes() {
    let completions = TestGame::tower().game.completions();
    for before in [
        "load ",
        "  LOAD   ",
        "save ",
        "book ",
        "new ",
        "new mine --extends ",
        "new --copy ",
        "new --copy fate ",
        "ruleset ",
        "compare ",
        "replay ",
        "lint ",
        "odds d6 --chart ",
        "odds d6 --chart=",
        "compare fate ann climb --chart ",
    ] {
        for word in ["\"my games/p", "\"my games/\"p", "'my games/'p", "`my games/p"] {
            let begun = completions.path_begun(&format!("{before}{word}"));
            assert_eq!(begun, Some((before.len(), "my games/p".to_owned())), "{before}{word}");
        }
    }
}

#[test]
fn other_words_are_not_paths() {
    let completions = TestGame::tower().game.completions();
    for typed in ["load", "load a.yaml ", "ruleset ", "ruleset li", "new mine ", "odds ", "ann "] {
        assert_eq!(completions.path_begun(typed), None, "{typed}");
    }
}

#[test]
fn each_shell_gets_completions_for_the_flags() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        assert_has(&Folder::new().run(&["--completions", shell]).ok(), &["houserule", "resume"]);
    }
    assert_has(&Folder::new().run(&["--completions", "bash"]).ok(), &["odds compare"]);
}
