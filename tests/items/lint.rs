//! What `lint` finds in rules that use items, and what it must leave alone.

use super::{delve, with_perks};
use crate::harness::{TestGame, assert_has, assert_lacks};

fn lint(mut game: TestGame) -> String {
    game.text("lint")
}

/// In a branch that no trial reaches, so that only reading can find it.
fn with_line(line: &str) -> TestGame {
    let options = "{ weapon: { type: gear } }";
    with_perks(&[&format!(
        "knack: {{ options: {options}, do: 'if actor.level > 99 {{ {line}; }}' }}"
    )])
}

#[test]
fn a_misspelt_name_is_found_by_reading() {
    for (line, meant) in [
        (r#"actor.has("trch")"#, "`torch`"),
        (r#"actor.give("kene")"#, "`keen`"),
        (r#"opts.target.take("swrd")"#, "`sword`"),
        (r#"actor.give("torch", #{ usse: 1 })"#, "`uses`"),
        (r#"actor.give("keen", 1, "dya")"#, "`day`"),
        (r#"next("dya")"#, "`day`"),
        (r#"actor.next("secne")"#, "`scene`"),
        (r#"actor.perform("potoin")"#, "`potion`"),
        (r#"actor.adjust("day", 1)"#, r#"next("day")"#),
        (r#"say(lookup("gear", "swrd"))"#, "`sword`"),
        ("item.usse -= 1", "`uses`"),
        ("say(item.damage)", "or of `perks`"),
        ("roll(opts.weapon.damge)", "`damage`"),
        ("actor.torch.usse = 1", "`uses`"),
        ("actor.trch.uses = 1", "`torch`"),
        ("opts.target.wielded.usse = 1", "`uses`"),
        ("actor.gear[0].wron = true", "`worn`"),
        ("let held = opts.weapon; held.usse -= 1", "`uses`"),
        ("for it in actor.gear { it.usse -= 1 }", "`uses`"),
        (r#"say(item.name == "trch")"#, r#""torch""#),
        (r#"say(opts.weapon != "swrd")"#, "`sword`"),
    ] {
        assert_has(&lint(with_line(line)), &[meant, "house.yaml:5:"]);
    }
}

#[test]
fn sound_lines_raise_no_alarm() {
    for line in [
        "for it in actor.gear { it.uses -= 1 }",
        "actor.armour = 5",
        r#"actor.perform("torch2")"#,
        "say(`${item.name} ${item.kind} ${item.holder.life} ${actor.gear.len}`)",
        "let it = actor.torch; it = opts.target; it.life -= 1",
        "actor.gear.map(|item| item.damage)",
        r#"actor.give("keen", 2, "days")"#,
    ] {
        assert_has(&lint(with_line(line)), &["no problems"]);
    }
}

#[test]
fn a_hook_sees_who_is_involved_and_the_lines_answer_to_an_items_ask() {
    let mut game = with_perks(&[
        "smug: { hooks: [{ when: action, whose: any, if: event.opts.lucky && event.target != (), do: event.by.level += 1 }] }",
    ]);
    assert_has(&game.text("lint"), &["no problems"]);
    game.run("give rat smug; bea attack vs rat dice=1,1; bea attack vs rat lucky dice=1,1");
    assert_eq!(game.field("bea.level"), 3);
}

#[test]
fn only_an_items_script_has_item() {
    let game = delve("skills: { rest: { do: 'if actor.level > 99 { item.uses += 1; }' } }");
    assert_has(&lint(game), &["no item runs this script"]);
}

#[test]
fn what_no_sample_holds_is_tried() {
    const FAULT: &str = "actor.life /= actor.level - 2;";
    for (rules, line) in [
        (format!("do: '{FAULT}'"), "bea odd"),
        (format!("hooks: [{{ when: harm, do: '{FAULT}' }}]"), "bea attack"),
        (
            format!(
                "hooks: [{{ when: roll, whose: against, do: 'if ask(\"dare\", false) {{ {FAULT} }}' }}]"
            ),
            "dare",
        ),
        (format!("hooks: [{{ when: day, do: '{FAULT}' }}]"), "next day"),
        (format!("hooks: [{{ when: turn_end, do: '{FAULT}' }}]"), "turn bea"),
        (format!("hooks: [{{ when: round_end, do: '{FAULT}' }}]"), "round"),
        ("penalties: { armour: 1 / (level - 2) }".to_owned(), "round"),
    ] {
        let text = lint(with_perks(&[&format!("odd: {{ {rules} }}")]));
        assert_has(&text, &["given give bea,rat odd", line, "can fail"]);
    }
    let game =
        delve(&format!("conditions: {{ odd: {{ hooks: [{{ when: check, do: '{FAULT}' }}] }} }}"));
    assert_has(&lint(game), &["given give bea,rat odd", "can fail"]);
}

#[test]
fn an_option_is_tried_with_each_item() {
    let game = delve(
        "skills: { weigh: { options: { thing: { type: gear, required: true } }, do: 10 / (opts.thing.slots - 2) } }",
    );
    assert_has(&lint(game), &["bea weigh thing=plate` can fail"]);
}

#[test]
fn one_fault_among_a_thousand_items_is_found() {
    let perk = |number| {
        let divisor = if number == 777 { "actor.level - 2" } else { "1" };
        format!("perk_{number}: {{ hooks: [{{ when: harm, do: value / ({divisor}) }}] }}")
    };
    let perks: Vec<String> = (0..1_000).map(perk).collect();
    let text = lint(with_perks(&Vec::from_iter(perks.iter().map(String::as_str))));
    assert_has(&text, &["given give bea,rat perk_777 then"]);
}

#[test]
fn a_start_above_what_a_stat_refills_to_is_reported() {
    let rules = |start: &str| {
        lint(delve(&format!("stats: {{ mana: {{ derived: level, refills: day }} }}\n{start}")))
    };
    assert_has(
        &rules("characters: { bea: { mana: 3 } }"),
        &["bea starts with 3 in `mana`", "only 2"],
    );
    assert_has(
        &rules("templates: { imp: { perks: [lucky: { uses: 2 }] } }"),
        &["`lucky.uses`", "only 1"],
    );
    assert_lacks(
        &rules("characters: { bea: { mana: 3, level: 3, perks: [lucky: { uses: 0 }] } }"),
        &["refills"],
    );
}

#[test]
fn a_bare_stat_of_the_item_is_pointed_to_item() {
    for rule in [
        "do: uses += 1",
        "do: say(uses)",
        "hooks: [{ when: day, do: uses -= 1 }]",
        "hooks: [{ when: day, if: uses > 0, do: say(1) }]",
    ] {
        let mut game = delve("");
        let house = format!(
            "extends: delve.yaml\nitems: {{ perks: {{ list: {{ knack: {{ {rule} }} }} }} }}"
        );
        game.rewrite("other.yaml", &house);
        assert_has(&game.answer("lint other.yaml").to_string(), &["write `item.uses`"]);
    }
}

#[test]
fn a_name_is_refused_only_for_the_marks_that_the_message_lists() {
    let mut game = with_perks(&["\"Thieves' luck (+1)!\": {}"]);
    game.run("give bea \"Thieves' luck (+1)!\"");
    game.rewrite("other.yaml", "extends: delve.yaml\nitems: { perks: { list: { St. Elmo: {} } } }");
    assert_has(&game.answer("lint other.yaml").to_string(), &["= ; # . , :"]);
}
