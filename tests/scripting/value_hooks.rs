//! Hooks in the middle of an action: before a roll, after a check, and wherever a script adjusts a value.

use serde_json::{Value as Json, json};

use crate::harness::{
    Answer, Folder, TestGame, assert_close, assert_has, assert_lacks, house_rule, two_dice_reach,
};

const SKILLS: &str = r#"stats: { luck: 1 }
skills:
  burn: { do: 'let harm = opts.target.adjust("harm", 9, #{ type: "fire" }); opts.target.life -= harm; harm' }
  trip: { do: 'actor.adjust("Harm", 9)' }
  tug: { do: 'let rival = opts.target; dice("2d6").versus(dice("2d6").named("Grip")).margin' }
  dodge: { do: 'dice("d6").rolled_by(opts.target).against(4).success' }
  race: { do: 'contest(characters().map(|who| dice("d4").rolled_by(who))).winner ?? -1' }
  bare: { do: 'roll("d6") + pool("d6").total + faces("d6")[0]' }
  every: { do: 'dice("d6").roll() + pool(dice("d6")).total + faces(dice("d6"))[0] + roll_on("row", dice("d6"))' }
tables: { row: { rows: { ..6: 0, 7+: 100 } } }
hooks:"#;

fn rules(hooks: &[&str]) -> String {
    [SKILLS].iter().chain(hooks).copied().collect::<Vec<_>>().join("\n  ")
}

fn table(hooks: &[&str]) -> TestGame {
    TestGame::house(&rules(hooks))
}

fn result(table: &mut TestGame, line: &str) -> Json {
    table.run(line)["results"]["result"].take()
}

fn success(table: &mut TestGame, line: &str) -> f64 {
    let odds = table.run(&format!("odds {line}"));
    assert_eq!(odds["method"], "exact");
    odds.chance("success", true)
}

fn lint(hooks: &[&str]) -> String {
    house_rule(&rules(hooks)).under("house.yaml", "lint").failed()
}

const FUMBLE: &str = "fumble: { when: check, if: value.all_ones, do: value.failed() }";
const LUCKY: &str = r#"lucky: { when: check, if: "!value.success && luck > 0", do: 'if ask("lucky", true) { actor.luck -= 1; value.again() }' }"#;

#[test]
fn a_roll_hook_changes_the_attempt_under_its_own_name() {
    let mut table = table(&[
        "slick_boots: { when: roll, named: CLIMB, if: event.opts.wet, do: value.plus(-1) }",
    ]);
    assert_has(&table.text("bob climb wet dice=6,5"), &["-2 wet -1 slick boots = 8"]);
    assert_close(success(&mut table, "bob climb wet"), two_dice_reach(11));
    assert_close(success(&mut table, "bob climb"), two_dice_reach(8));
}

#[test]
fn every_way_to_roll_an_attempt_sets_it_off_and_bare_notation_does_not() {
    let mut table = table(&[r#"big: { when: roll, do: value.using("d12") }"#]);
    assert_eq!(result(&mut table, "ann every dice=7,8,9,10"), 124);
    assert_close(table.run("odds ann every").mean("result"), 3.0 * 6.5 + 50.0);
    assert_close(table.run("odds ann bare").mean("result"), 3.0 * 3.5);
    assert_has(&table.text("ann every"), &["Every d6, big: d12"]);
}

#[test]
fn an_option_or_a_key_that_this_action_lacks_is_blank() {
    let mut table = table(&[
        "dry: { when: roll, if: \"!event.opts.wet\", do: value.plus(2 + event.opts.mod) }",
        r#"fireproof: { when: harm, if: event.type == "fire", do: value / 2 }"#,
        r#"plain: { when: harm, if: '!("type" in event) || event.type == ""', do: value + 100 }"#,
    ]);
    assert_eq!(result(&mut table, "ann dodge vs bob dice=2"), true);
    assert_eq!([result(&mut table, "ann burn vs bob"), result(&mut table, "ann trip")], [4, 109]);
}

#[test]
fn adjust_shows_each_change_with_its_cause_in_order() {
    let mut table = table(&[
        "frail: { when: harm, order: 1, do: value * 2 }",
        "fireproof: { when: harm, do: value / 2 }",
        "watching: { when: harm, do: game.alarm = value }",
        "thick_skin: { when: harm, do: value -= 1 }",
    ]);
    assert_eq!(
        table.text("ann trip"),
        "  Harm 9, fireproof: 4\n  Harm 4, thick skin: 3\n  Harm 3, frail: 6\n  => 6\n  game: alarm 0 -> 4\n"
    );
    let first = json!({ "who": "bob", "what": "Harm", "from": 9, "cause": "fireproof", "to": 4 });
    assert_eq!(table.run("ann burn vs bob")["adjustments"][0], first);
    table.run("undo");
    assert_eq!(table.field("bob.life"), 10);
}

#[test]
fn the_event_says_who_rolls_against_whom_and_for_what() {
    let tell = "do: 'say([event.by, event.target, event.skill, event.action, event.name, event.kind].join(\" \"))'";
    let mut table = table(&[
        &format!("before: {{ when: roll, {tell} }}"),
        "harmed: { when: harm, do: 'say([actor, event.by, event.target, event.value].join(\" \"))' }",
    ]);
    let mut said = |line| table.run(line)["said"].take();
    assert_eq!(
        said("ann tug vs bob"),
        json!(["ann bob tug main tug contest", "bob ann tug main grip contest"])
    );
    assert_eq!(said("ann dodge vs bob"), json!(["bob ann dodge main dodge check"]));
    assert_eq!(said("ann burn vs bob"), json!(["bob bob bob 9"]));
    assert_eq!(
        said(r#"eval ann.adjust("harm", 1, #{ by: bob, target: ann })"#),
        json!(["ann bob ann 1"])
    );
}

#[test]
fn a_hook_in_a_file_finds_the_value_in_its_event() {
    let folder = house_rule(&rules(&["half: { when: harm, script: half.rhai }"]));
    folder.write("half.rhai", "fn main(actor, event) { event.value / 2 }");
    assert_eq!(result(&mut TestGame::open(folder, "house.yaml"), "ann trip"), 4);
}

#[test]
fn a_hook_that_ends_with_nothing_or_only_a_change_leaves_the_value() {
    for (body, harm) in [
        ("actor.luck -= 1", 9),
        ("if actor.luck > 5 { 0 }", 9),
        (r#"actor.perform("bare")"#, 9),
        ("let list = [1]; list.pop(); list.len(); ()", 9),
        ("value / 2;", 4),
        ("value += 1; if actor.luck > 0 { return; } 0", 10),
        ("let value = 3;", 9),
    ] {
        let mut table = table(&[&format!("one: {{ when: harm, do: '{body}' }}")]);
        assert_close(table.run("odds ann trip").chance("result", harm), 1.0);
        assert_eq!(result(&mut table, "ann trip"), harm, "{body}");
    }
}

#[test]
fn a_hook_that_ends_with_another_kind_of_value_is_an_error_at_that_hook() {
    for (hook, line, words) in [
        ("{ when: harm, do: value > 3 }", "ann trip", "where `value` is the number 9"),
        ("{ when: roll, do: 2 }", "ann climb", "where `value` is an attempt"),
        ("{ when: check, do: value.success }", "ann climb", "where `value` is a check"),
        ("{ when: harm, if: value, do: 0 }", "ann trip", "not true or false"),
    ] {
        let mut table = table(&[&format!("odd: {hook}")]);
        for line in [line.to_owned(), format!("odds {line}")] {
            let error = table.fails(&line, words);
            assert_eq!(
                (&error["file"], &error["line"]),
                (&json!("house.yaml"), &json!(14)),
                "{error}"
            );
        }
    }
}

#[test]
fn a_hook_never_sets_itself_off_but_sets_off_others() {
    let mut table = table(&[
        r#"echo: { when: harm, do: 'value + actor.adjust("harm", 1)' }"#,
        "double: { when: harm, do: value * 2 }",
        r#"surge: { when: roll, do: value.plus(dice("d2").roll()) }"#,
    ]);
    assert_eq!(result(&mut table, "ann trip"), (9 + 2) * 2);
    assert_close(success(&mut table, "bob climb"), (two_dice_reach(7) + two_dice_reach(6)) / 2.0);
}

#[test]
fn a_check_hook_may_ask_and_roll_again_in_play_odds_and_best_play() {
    let (mut table, once) = (table(&[LUCKY]), two_dice_reach(8));
    assert_close(success(&mut table, "bob climb"), 1.0 - (1.0 - once).powi(2));
    assert_close(success(&mut table, "bob climb lucky=no"), once);
    let best = table.run("odds bob climb --best lucky --most bob.luck");
    assert_close(best["best"]["value"].as_f64().unwrap(), 1.0);
    assert_has(
        &table.text("bob climb dice=1,2,6,6"),
        &["Climb 3, lucky: rolled again", "=> success"],
    );
    table.fails("ann trip lucky", "no option `lucky`");
}

#[test]
fn each_other_hook_sees_a_roll_that_is_made_again_just_once() {
    let count = "count: { when: check, order: 5, do: game.alarm += 1 }";
    for hooks in [[FUMBLE, LUCKY, count], [LUCKY, FUMBLE, count]] {
        let mut table = table(&hooks);
        assert_eq!(table.run("ann climb dice=1,2,1,1")["said"], json!(["Fails: fumble"]));
        assert_eq!(table.field("game.alarm"), 1);
    }
}

#[test]
fn two_hooks_that_reroll_have_one_go_each() {
    let again =
        |name| format!("{name}: {{ when: check, if: \"!value.success\", do: value.again() }}");
    let mut table = table(&[&again("one"), &again("two")]);
    assert_close(success(&mut table, "bob climb"), 1.0 - (1.0 - two_dice_reach(8)).powi(3));
}

#[test]
fn again_keeps_what_roll_hooks_did_and_does_not_run_them_twice() {
    let mut table = table(&["boost: { when: roll, do: game.alarm += 1; value.plus(3) }", LUCKY]);
    assert_eq!(table.run("bob climb dice=1,2,2,3")["rolls"].each("total"), json!([6, 8]));
    assert_eq!(table.field("game.alarm"), 1);
}

#[test]
fn a_check_hook_runs_for_each_side_of_a_contest() {
    let mut table = table(&[FUMBLE, "strong: { when: roll, named: grip, do: value.plus(20) }"]);
    assert_eq!(result(&mut table, "ann tug vs bob dice=1,2,1,1"), 1);
    assert_has(&table.text("ann tug vs bob dice=1,2,1,1"), &["Bob fails: fumble"]);
    assert!(result(&mut table, "ann tug vs bob dice=1,1,1,1").as_i64() < Some(0));
    assert_close(table.run("odds ann tug vs bob").chance("result", 1), 35.0 / 36.0 / 36.0);
    let mut table = self::table(&[LUCKY]);
    assert_eq!(result(&mut table, "ann tug vs bob dice=3,3,1,2,6,6"), -6);
    assert_eq!([table.field("ann.luck"), table.field("bob.luck")], [1, 0]);
}

#[test]
fn the_totals_decide_a_contest_that_both_sides_pass() {
    let mut table = table(&["sure: { when: check, if: value.natural > 9, do: value.passed() }"]);
    for (dice, margin) in [("5,5,6,6", -2), ("6,6,5,5", 2), ("5,6,6,5", 0)] {
        assert_eq!(result(&mut table, &format!("ann tug vs bob dice={dice}")), margin);
    }
    // Of the 36 throws, 6 - |7 - n| show n.
    let ties: i32 = (2..=12).map(|n: i32| (6 - (7 - n).abs()).pow(2)).sum();
    assert_close(table.run("odds ann tug vs bob").chance("result", 0), f64::from(ties) / 1296.0);
}

#[test]
fn a_group_shows_the_roll_that_decided_each_contest() {
    let text = table(&[LUCKY]).text("add cal; ann,cal tug vs bob dice=1,2,3,4,2,3,1,1,1,2,1,1");
    assert_has(&text, &["3, 7, (Tug 3, lucky: rolled again), 5"]);
}

#[test]
fn lint_finds_hooks_that_trying_shows_to_be_slips() {
    let linted = |hook: &str| {
        let folder = Folder::new();
        folder.write("own.yaml", format!("extends: srd5\nhooks: {{ odd: {{ {hook} }} }}"));
        folder.under("own.yaml", "lint")
    };
    for (hook, expected) in [
        ("when: check, named: damage, do: value.again()", "none of this hook's rolls is a check"),
        ("when: action, result: critcal, do: say(1)", "did you mean `critical`?"),
        ("when: action, result: critical, do: say(1)", "add `if: event.results.critical`"),
        (r#"when: harm, if: event.cause == "falling", do: 0"#, "did you mean `fall`?"),
        (r#"when: harm, if: event.weapon == "long sword", do: 0"#, "did you mean `longsword`?"),
        ("when: roll, named: initiative, do: value", "the roll for turn order"),
    ] {
        assert_has(&linted(hook).failed(), &[expected]);
    }
    linted(r#"when: harm, if: event.cause == "fire", do: 0"#).ok();
    linted("when: action, result: critical, if: event.results.critical, do: say(1)").ok();
}

#[test]
fn a_contest_between_several_is_won_by_the_best_who_has_not_been_overruled() {
    let mut table =
        table(&["overreach: { when: check, if: value.natural == 4, do: value.failed() }"]);
    table.run("add cal");
    let mut counts = [0.0; 4];
    for way in 0..64 {
        let faces = [way % 4 + 1, way / 4 % 4 + 1, way / 16 + 1];
        let best = faces.iter().filter(|face| **face < 4).max();
        let leaders: Vec<usize> = (0..3).filter(|at| Some(&faces[*at]) == best).collect();
        let winner = if let [only] = leaders[..] { only as i64 } else { -1 };
        let line = format!("ann race dice={},{},{}", faces[0], faces[1], faces[2]);
        assert_eq!(result(&mut table, &line), winner, "{line}");
        counts[(winner + 1) as usize] += 1.0 / 64.0;
    }
    let odds = table.run("odds ann race");
    (-1..)
        .zip(counts)
        .for_each(|(winner, share)| assert_close(odds.chance("result", winner), share));
}

#[test]
fn a_hook_that_needs_a_character_passes_over_a_roll_that_is_nobodys() {
    let mut table = table(&[
        "strong: { when: roll, do: value.plus(100 + actor.might) }",
        "sturdy: { when: roll, if: life > 0, do: value.plus(100) }",
        "all: { when: roll, do: value.plus(1) }",
    ]);
    assert_eq!(table.eval(r#"dice("1").roll()"#), 2);
    assert_eq!(table.eval(r#"dice("1").rolled_by(ann).roll()"#), 203);
}

#[test]
fn a_refusal_in_a_hook_undoes_the_whole_action() {
    let mut table = table(&[r#"ward: { when: harm, do: 'actor.luck = 9; refuse("Warded.")' }"#]);
    table.fails("ann burn vs bob", "Warded.");
    assert_eq!(table.field("bob.luck"), 1);
    assert_eq!(table.run("odds ann burn vs bob").chance("refused", true), 1.0);
}

#[test]
fn if_order_and_do_work_for_hooks_that_come_after_an_action() {
    let mut table = table(&[
        r#"last: { when: round, order: 1, do: say("last") }"#,
        "each: { when: round, if: might > 0, do: say(actor.name) }",
        r#"once: { when: round, if: game.alarm == 0, do: say("once") }"#,
        r#"damp: { when: action, if: event.opts.wet, do: 'say(event.skill)' }"#,
    ]);
    assert_eq!(table.run("round")["said"], json!(["ann", "once", "last"]));
    assert_eq!(table.run("ann trip; bob climb wet")["said"], json!(["climb"]));
}

#[test]
fn a_field_called_value_wins_in_an_if() {
    let hook = "rich: { when: harm, if: value == 70 && event.value == 9, do: value - 1 }";
    let mut table = TestGame::house(&rules(&[hook]).replace("luck: 1", "value: 70"));
    assert_eq!(result(&mut table, "ann trip"), 8);
}

#[test]
fn adjust_is_for_words_of_ones_own_and_not_for_formulas() {
    let mut table = table(&["none: { when: harm, do: 0 }"]);
    for start in ["", "odds "] {
        table.fails(&format!(r#"{start}eval ann.adjust("Roll", 1)"#), "`when: roll` is built in");
    }
    table.fails(r#"odds round until ann.adjust("fear", 1) > 0"#, "cannot call `adjust`");
    assert_eq!(table.eval(r#"ann.adjust("fear", [1, "a"])"#), json!([1, "a"]));
}

#[test]
fn what_would_never_run_is_reported_with_a_suggestion() {
    for (hook, words) in [
        ("{ when: hram, do: 0 }", ["no script adjusts `hram`", "did you mean `harm`?"]),
        ("{ when: morale, do: 0 }", ["no script adjusts `morale`", "use `harm`, `round`"]),
        (
            "{ when: roll, named: [grip, clmb], do: value }",
            ["no attempt is named `clmb`", "`climb`?"],
        ),
        ("{ when: roll, named: bare, do: value }", ["no attempt is named `bare`", "is an attempt"]),
        ("{ when: harm, if: event.typ == 1, do: 0 }", ["never has `typ`", "`type`?"]),
        (
            "{ when: roll, if: event.opts.wett, do: value }",
            ["no skill has an option `wett`", "`wet`?"],
        ),
        (
            "{ when: roll, if: event.skill == \"clmb\", do: value }",
            ["is never \"clmb\"", "`climb`?"],
        ),
        ("{ when: roll, if: event.name != \"Grip\", do: value }", ["is never \"Grip\"", "`grip`?"]),
        (
            "{ when: roll, if: event.opts.surface == \"smoth\", do: value }",
            ["is never", "`smooth`?"],
        ),
        ("{ when: roll, if: luck = 1, do: value }", ["does not compare", "`==`"]),
        ("{ when: roll, if: value.all_ones, do: value }", ["not been thrown yet", "`when: check`"]),
        ("{ when: check, do: event.value.rerolling(1) }", ["thrown by now", "`when: roll`"]),
        ("{ when: roll, do: value.reroll(1) }", ["is for a pool", "`value.rerolling(1)`"]),
        ("{ when: action, do: value + 1 }", ["has no `value`", "`when: roll`"]),
        (
            "{ when: roll, if: event.target.prone, do: value }",
            ["of nothing", "`event.target != () &&`"],
        ),
        (
            "{ when: roll, do: value.plus(2, \"x\") }",
            ["a comma or a brace ends this script", "'single quotes'"],
        ),
        (
            "{ when: roll, do: if actor.prone { value } }",
            ["a comma or a brace ends this script", "'single quotes'"],
        ),
        (
            "{ when: harm, named: climb, do: 0 }",
            ["goes only with `when: roll` or `when: check`", "named"],
        ),
    ] {
        let said = lint(&[&format!("odd: {hook}")]);
        assert_has(&said, &words);
        assert_has(&said, &["house.yaml:14:"]);
    }
    house_rule(&rules(&[FUMBLE, LUCKY])).under("house.yaml", "lint").ok();
}

#[test]
fn lint_finds_a_name_that_scripts_could_work_out_and_do_not() {
    let linted = |name: &str| {
        let folder = Folder::new();
        folder.write(
            "own.yaml",
            format!("extends: srd5\nhooks: {{ odd: {{ when: roll, named: {name}, do: value }} }}"),
        );
        folder.under("own.yaml", "lint")
    };
    assert_has(&linted("save").failed(), &["no attempt is named `save`", "`wisdom save`"]);
    assert_has(&linted("grapple").failed(), &["no attempt is named `grapple`", "`athletics`"]);
    linted("[Wisdom save, sleight-of-hand, damage, death save, bless]").ok();
    assert_has(&linted("attacker").failed(), &["did you mean `attack`?"]);
}

#[test]
fn a_script_can_tell_that_a_check_was_overruled() {
    let folder = Folder::in_memory();
    folder.write("own.yaml", "extends: srd5\nhooks: { fate: { when: check, do: 'if value.natural == 1 { value.passed() } else { value.failed() }' } }");
    let mut table = TestGame::open(folder, "own.yaml");
    assert_close(table.run("odds mira attack vs ogre").chance("hit", true), 0.05);
    assert_eq!(table.run("mira attack vs ogre dice=20")["results"]["hit"], false);
}

#[test]
fn a_secret_hook_leaves_no_trace_in_the_books_examples() {
    let hook = r#"curse: { when: roll, secret: true, do: 'value.using("2d4").plus(-1, "doom")' }"#;
    let folder = house_rule(&rules(&[hook]));
    folder.under("house.yaml", "book book.html").ok();
    assert_lacks(&folder.read("book.html"), &["curse", "doom", "2d4"]);
}

#[test]
fn a_fields_name_that_is_near_a_rolls_is_a_slip() {
    let folder = Folder::new();
    let hook = "{ when: roll, named: climbing, do: value }";
    folder.write("own.yaml", format!("extends: liberi-gothica\nhooks: {{ odd: {hook} }}"));
    assert_has(&folder.under("own.yaml", "lint").failed(), &["did you mean `climb`?"]);
}
