//! Descriptions and help that take their numbers from the settings.

use crate::harness::{Folder, TestGame, assert_has, assert_lacks, house_rule};

#[test]
fn a_house_rules_target_reaches_help_and_the_book() {
    let folder = Folder::new();
    folder.write("easy.yaml", "extends: liberi-gothica\nsettings: { target: 11 }");
    folder.under("easy.yaml", "book easy.html").ok();
    let help =
        folder.under("easy.yaml", "help").ok().split_whitespace().collect::<Vec<_>>().join(" ");
    for text in [help, folder.read("easy.html")] {
        assert_has(&text, &["needs 11"]);
        assert_lacks(&text, &["needs 12", "$target"]);
    }
}

#[test]
fn a_skills_own_setting_comes_first_and_other_dollars_stay() {
    let mut table = TestGame::house(
        "skills: { climb: { help: 'Roll $dice for $target, or pay $5 in $US.', settings: { target: 9 } } }",
    );
    assert_has(&table.text("help climb"), &["Roll 2d6 for 9, or pay $5 in $US."]);
}

#[test]
fn a_misspelt_setting_in_text_is_an_error() {
    let said = house_rule("description: Needs $traget.").under("house.yaml", "help").failed();
    assert_has(&said, &["house.yaml:3", "did you mean `$target`?"]);
}
