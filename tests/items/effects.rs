//! The penalties and the hooks that items and conditions bring.

use serde_json::json;

use super::{delve, with_perks};
use crate::harness::{Answer, assert_close, assert_has, two_dice_reach};

#[test]
fn a_penalty_counts_for_each_copy_that_its_unless_does_not_hold_back() {
    let mut game =
        delve("stats: { load: 0 }\nitems: { gear: { penalties: { load: item.slots } } }");
    game.run("give bea plate x2");
    assert_eq!(game.eval("[bea.armour, bea.load]"), json!([13, 7]));
    game.run("set bea.plate.worn no");
    assert_eq!(game.eval("[bea.armour, bea.load]"), json!([10, 7]));
}

#[test]
fn whose_says_which_rolls_a_hook_is_for() {
    let mut game = delve("");
    let mut hits = |given: &str| {
        game.run(&format!("odds given {given} then bea attack vs rat")).chance("hit", true)
    };
    assert_close(hits("give rat slippery"), two_dice_reach(9));
    assert_close(hits("give bea slippery"), two_dice_reach(7));
    assert_close(hits("give rat banner"), two_dice_reach(7));
    assert_close(hits("give rat banner; set rat.side heroes; give bea banner"), two_dice_reach(5));
    assert_close(hits("give rat lucky"), two_dice_reach(7));
    assert_close(hits("give bea lucky x2"), 1.0 - (1.0 - two_dice_reach(7)).powi(3));
}

#[test]
fn play_names_the_item_as_the_cause_and_a_line_can_answer_its_ask() {
    let mut game = delve("");
    game.run("give bea lucky; give bea heavy hitter; give rat fireproof; give rat slippery");
    assert_eq!(game.run("bea attack vs rat lucky=no dice=1,1")["results"]["hit"], json!(false));
    let text = game.text("bea attack rat sword lucky type=fire dice=1,1,6,6,1,7");
    assert_has(
        &text,
        &["-2 slippery", "lucky: rolled again", "heavy hitter", "Harm 7, fireproof: 3"],
    );
    assert_eq!(game.eval("[bea.lucky.uses, rat.life]"), json!([0, 7]));
}

#[test]
fn hooks_run_in_the_order_of_the_rules_and_not_of_picking_up() {
    let mut game = with_perks(&[
        "twice: { hooks: { when: harm, do: value * 2 } }",
        "less: { hooks: { a: { when: harm, do: value - 1 } } }",
    ]);
    game.run("give bea twice; give bea less; give rat less; give rat twice");
    assert_eq!(game.eval(r#"[bea, rat].map(|who| who.adjust("harm", 5))"#), json!([9, 9]));
}

#[test]
fn a_hook_whose_item_has_just_been_taken_does_not_run() {
    let thief = r#"thief: { hooks: [{ when: harm, do: actor.take("ward"); }] }"#;
    let mut game = with_perks(&[thief, "ward: { hooks: [{ when: harm, do: 0 }] }"]);
    game.run("give bea ward; give bea thief");
    assert_eq!(game.eval(r#"bea.adjust("harm", 5)"#), json!(5));
}

#[test]
fn every_when_works_in_an_item_and_in_a_condition() {
    let whens = [
        "round",
        "round_end",
        "turn",
        "turn_end",
        "day",
        "action",
        "action, whose: against",
        "change, field: life",
        "change, field: life, whose: any",
    ];
    let hook = |(index, when): (usize, &&str)| {
        format!("{{ when: {when}, do: 'say(`{index} ${{actor.name}} ${{event.by.name}}`)' }}")
    };
    let hooks = Vec::from_iter(whens.iter().enumerate().map(hook)).join(", ");
    for yaml in [
        format!("items: {{ perks: {{ list: {{ alert: {{ hooks: [{hooks}] }} }} }} }}"),
        format!("conditions: {{ alert: {{ hooks: [{hooks}] }} }}"),
    ] {
        let mut game = delve(&yaml);
        game.run("give bea alert");
        let mut said = |line: &str| game.run(line)["said"].take();
        assert_eq!(said("turn"), json!(["0 bea bea", "2 bea bea"]));
        assert_eq!(said("bea attack vs rat dice=6,6,1"), json!(["5 bea bea", "8 bea rat"]));
        assert_eq!(said("turn"), json!(["3 bea bea"]));
        assert_eq!(
            said("rat attack vs bea dice=6,6,1"),
            json!(["6 bea rat", "7 bea bea", "8 bea bea"])
        );
        assert_eq!(said("round end; next day"), json!(["1 bea bea", "4 bea bea"]));
        assert_eq!(said("take bea alert; turn; bea.life -= 1; next day"), json!([]));
    }
}

#[test]
fn a_change_hook_notices_what_an_item_does_to_a_field() {
    let mut game = delve(
        "hooks: { told: { when: change, field: armour, do: 'say(`${event.from} to ${event.to}`)' } }",
    );
    assert_eq!(game.run("give bea plate")["said"], json!(["7 to 10"]));
    assert_eq!(game.run("eval bea.plate.worn = false")["said"], json!(["10 to 7"]));
    assert_eq!(game.run("bea torch")["said"], json!([]));
}

#[test]
fn hundreds_of_perks_can_each_ask_their_own_question() {
    let perk = |n| {
        format!(
            "perk{n}: {{ hooks: [{{ when: roll, do: 'if ask(\"use{n}\", false) {{ value.plus(2) }}' }}] }}"
        )
    };
    let perks = Vec::from_iter((0..300).map(perk));
    let mut game = with_perks(&Vec::from_iter(perks.iter().map(String::as_str)));
    game.run("give bea perk299");
    assert_close(game.run("odds bea attack vs rat use299").chance("hit", true), two_dice_reach(5));
    assert_close(
        game.run("odds bea attack vs rat --best use299 --most hit").chance("hit", true),
        two_dice_reach(5),
    );
}

#[test]
fn a_helper_that_ends_by_giving_something_leaves_a_hooks_value_alone() {
    let hook = r#"'fn mark(who) { if true { who.give("torch"); } } value -= 1; mark(actor)'"#;
    let mut game = with_perks(&[&format!("marked: {{ hooks: [{{ when: harm, do: {hook} }}] }}")]);
    game.run("give rat marked");
    assert_eq!(game.eval(r#"[rat.adjust("harm", 5), rat.gear]"#), json!([4, ["torch"]]));
}

#[test]
fn a_target_that_adjust_is_handed_takes_the_place_of_the_actions() {
    let mut game =
        with_perks(&["ward: { hooks: [{ when: harm, whose: against, do: value - 1 }] }"]);
    let both = r#"eval bea.adjust("harm", 5, #{ target: rat }) * 10 + rat.adjust("harm", 5, #{ target: bea })"#;
    game.run("give rat ward");
    assert_eq!(game.run(both)["results"]["result"], json!(45));
    assert_close(game.run(&format!("odds {both}")).chance("result", 45), 1.0);
}

#[test]
fn a_breakdown_has_one_penalty_for_each_name_and_none_of_zero() {
    let mut game = with_perks(&[
        "ring: { penalties: { level: +1 } }",
        "dud: { penalties: { level: item.uses - 1 } }",
    ]);
    game.run("give bea ring x2; give bea dud");
    let shown = game.text(r#"eval dice("d6").plus(bea.penalties("level")).roll() dice=3"#);
    assert!(shown.contains("[3] +2 ring = 5"), "{shown}");
}
