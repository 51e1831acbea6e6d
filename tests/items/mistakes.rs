//! Slips in lines and scripts that use items. Those in a ruleset are in `tests/broken/`.

use serde_json::json;

use super::delve;

#[test]
fn a_misspelt_item_stat_or_period_gets_a_suggestion_and_changes_nothing() {
    let mut game = delve("");
    for (line, words) in [
        ("give bea trch", "`torch`"),
        ("take bea swrd", "`sword`"),
        ("set bea.trch.uses 1", "`torch`"),
        ("set bea.torch.usse 1", "`uses`"),
        ("set bea.gear torhc", "`torch`"),
        ("bea drop thing=trch", "`torch`"),
        ("next dya", "`day`"),
        ("give bea keen 1 dya", "`day`"),
        ("give bea torch 3", "`x3`"),
        ("give bea torch x2000", "1,000"),
        (r#"eval bea.has("trch")"#, "`torch`"),
        (r#"eval bea.torch == "trch""#, "`torch`"),
        ("eval bea.trch", "`torch`"),
        ("eval bea.torch.usse -= 1", "`uses`"),
        ("eval bea.torch.uses = true", "whole number"),
        (r#"eval bea.gear.push("torch")"#, "who.give"),
        ("eval rat.gear = bea.gear", "who.give"),
        ("eval rat.take(bea.torch)", "bea's"),
    ] {
        game.fails(line, words);
    }
    assert_eq!(game.eval("[bea.gear, rat.gear]"), json!([["sword", "torch", "torch"], []]));
}
