//! `ruleset +NAME` and `ruleset -NAME`.

use serde_json::json;

use super::*;
use crate::harness::{Answer, assert_has, assert_lacks};

#[test]
fn off_and_on_again_gives_the_same_order_however_the_rule_got_there() {
    let others = [("all", "extends: [a, b, c]"), ("two", "extends: [a, b]")];
    for (names, first) in [
        ("a b c", ""),
        ("all", ""),
        ("two c", ""),
        ("a", "ruleset +b +c"),
        ("tower", "ruleset +two +c"),
    ] {
        let mut game = stack(sayers(&others), names);
        game.run(first);
        for rule in ["a", "b", "c"] {
            game.run(&format!("ruleset -{rule}"));
            let rest = Vec::from_iter(["a", "b", "c"].into_iter().filter(|it| *it != rule));
            assert_eq!(said(&mut game), json!(rest), "{names} without {rule}");
            game.run(&format!("ruleset +{rule}"));
            assert_eq!(said(&mut game), json!(["a", "b", "c"]), "{names} with {rule} again");
        }
        game.run("ruleset -a -b -c");
        assert_eq!(said(&mut game), json!([]));
        game.run("ruleset +c +b +a");
        assert_eq!(said(&mut game), json!(["a", "b", "c"]), "{names}");
    }
}

#[test]
fn the_only_ruleset_can_be_switched_off_by_its_short_name() {
    let mut game = TestGame::built_in("liberi-gothica-gritty");
    assert_eq!(game.run("ruleset -gritty")["ruleset"], "Liberi Gothica");
    assert_eq!(game.eval("setting(\"target\")"), 12);
    assert_eq!(game.run("ruleset +heroic +GRITTY")["house_rules"], json!(["gritty", "heroic"]));
    assert_eq!(game.game.prompt(), "liberi-gothica+gritty+heroic> ");
}

#[test]
fn a_rule_that_another_needs_says_so() {
    let folder = sayers(&[
        ("more", "extends: a"),
        ("lucky", "stats: { luck: 1 }"),
        ("mine", "extends: [lucky]\ncharacters: { ann: { luck: 5 } }"),
    ]);
    let mut game = stack(folder, "more b mine");
    game.fails("ruleset -a", "`more` needs `a`");
    game.fails("ruleset -lucky", "mine.yaml needs `lucky`");
    game.run("ruleset -a -more");
    assert_eq!(on(&mut game), ["b", "lucky", "mine"]);
    game.run("ruleset +more");
    assert_eq!(on(&mut game), ["a", "more", "b", "lucky", "mine"]);
}

#[test]
fn a_file_that_settles_a_clash_outlasts_either_side() {
    let folder = sayers(&[
        ("x", "stats: { luck: 1 }\nsettings: { target: 9 }"),
        ("y", "settings: { target: 10 }"),
        ("top", "extends: [x, y, a]\nprefer: x\nhooks: { a: null }"),
    ]);
    let mut game = stack(folder, "top");
    for (line, target) in [("ruleset -x -a", 10), ("ruleset -y", 8), ("ruleset +y +x +a", 9)] {
        game.run(line);
        assert_eq!(game.eval("setting(\"target\")"), target, "{line}");
    }
}

#[test]
fn no_value_is_lost_and_undo_takes_a_switch_back() {
    let mut game = stack(three_packs(Folder::in_memory()), "liberi-gothica");
    game.run("ruleset +alice +bob/rulesets/momentum.yaml +cleo.zip");
    game.run("set lynn.momentum 7");
    assert_eq!(game.run("ruleset -momentum")["unused"], json!(["momentum"]));
    game.fails("eval lynn.momentum", "momentum");
    game.run("undo");
    assert_eq!(game.field("lynn.momentum"), 7);
    game.run("redo");
    assert_eq!(on(&mut game), ["luck", "grit"]);
    game.run("ruleset +momentum");
    assert_eq!(game.field("lynn.momentum"), 7);
    game.run("undo 4");
    assert!(on(&mut game).is_empty());
}

#[test]
fn a_switch_that_fails_changes_nothing() {
    let folder = sayers(&[
        ("hard", "settings: { target: 9 }"),
        ("harder", "settings: { target: 10 }"),
        ("broken", "stats: ["),
        ("x/twin.yaml", "extends: tower\nstats: { x: 1 }"),
        ("y/twin.yaml", "extends: tower\nstats: { y: 1 }"),
    ]);
    let mut game = stack(folder, "a hard x/twin y/twin");
    for (line, words) in [
        ("ruleset -a +harder", "clash"),
        ("ruleset +b +hardr", "no house rule `hardr`"),
        ("ruleset +hardet", "did you mean `harde"),
        ("ruleset a.yaml b.yaml -nothing", "no house rule `nothing`"),
        ("ruleset +a", "already on"),
        ("ruleset -b", "is not on"),
        ("ruleset -tower", "the game itself"),
        ("ruleset -twin", "`x/twin.yaml` or `y/twin.yaml`"),
        ("ruleset +gritty", "share no base"),
        ("ruleset +nowhere/b.yaml", "no file"),
    ] {
        game.fails(line, words);
    }
    assert_eq!(game.fails("ruleset +broken", "")["file"], "broken.yaml");
    assert_eq!(on(&mut game), ["a", "hard", "x", "y"]);
    game.fails("undo", "nothing to undo");
    game.run("ruleset +harder -hard -y/twin.yaml");
    assert_eq!(on(&mut game), ["a", "x", "harder"]);
}

#[test]
fn a_rule_with_a_broken_save_can_be_switched_off() {
    let mut game = stack(sayers(&[("all", "extends: [a, b]")]), "all");
    game.folder.write("a.yaml", "extends: [");
    assert!(game.game.reload().unwrap().is_broken_save());
    game.run("ruleset -a");
    assert_eq!(said(&mut game), json!(["b"]));
}

#[test]
fn the_list_has_what_is_on_what_would_fit_and_what_would_clash() {
    let patch = |name: &str| format!("modules: {{ core: {{ patch: {name}.rhai }} }}");
    let folder = table(&[
        (
            "hard",
            &format!("settings: {{ target: 9 }}\ndescription: Needs $target.\n{}", patch("hard")),
        ),
        ("hard.rhai", "fn attempt(who) { dice(\"2d4\") }"),
        ("easy", "settings: { target: 7 }\nchanges: [Needs only $target.]"),
        ("lucky", "stats: { luck: 1 }"),
        ("wild", &patch("wild")),
        ("wild.rhai", "fn attempt(who) { dice(\"d12\") }"),
        ("other", "extends: srd5"),
        ("party.yaml", "characters: {}"),
    ]);
    let mut game = stack(folder, "hard");
    let rules = game.run("ruleset")["house_rules"].take();
    assert_eq!(rules.each("name"), json!(["hard", "easy", "lucky", "wild"]));
    assert_eq!(rules.each("on"), json!([true, false, false, false]));
    assert_eq!(rules.each("problem").each("file"), json!([null, "hard.yaml", null, "hard.rhai"]));
    assert_has(
        &game.text("ruleset"),
        &["on   hard   Needs 9.", "off  easy   Needs only 7. (`hard` and `easy` clash"],
    );
}

#[test]
fn tab_offers_each_switch_that_would_change_something() {
    let completions = TestGame::built_in("liberi-gothica-gritty").game.completions();
    for (typed, word) in [
        ("ruleset +he", "+heroic"),
        ("ruleset +heroic -", "-gritty"),
        ("compare -g", "-gritty"),
        ("replay +f", "+fumbles"),
    ] {
        assert_eq!(completions.complete(typed).1, [word], "{typed}");
    }
    assert_eq!(completions.complete("compare +heroic -gritty ly").1, ["lynn"]);
    assert_eq!(completions.path_begun("ruleset +../bo"), Some((9, "../bo".to_owned())));
}

#[test]
fn the_name_that_players_see_switches_a_rule() {
    let mut game = stack(
        table(&[
            ("blood", "name: Blood & Breath\nstats: { blood: 1 }"),
            ("Fortune's Thread", "name: Fortune's Thread\nstats: { threads: 1 }"),
            ("luck", "name: Héro's Luck v1.2\nstats: { luck: 1 }"),
        ]),
        "tower",
    );
    for name in ["Blood & Breath", "fortune's thread", "HÉRO'S LUCK V1.2"] {
        for (sign, count) in [('+', 1), ('-', 0), ('+', 1), ('-', 0)] {
            game.run(&format!("compare {sign}\"{name}\""));
            game.run(&format!("compare {sign}\"{name}\" bob climb"));
            game.run(&format!("ruleset {sign}\"{name}\""));
            assert_eq!(on(&mut game).len(), count, "{sign}{name}");
        }
    }
}

#[test]
fn the_name_that_players_see_is_listed_and_can_be_extended() {
    let rules = [("cy", "name: Blood & Breath"), ("ours", "extends: [Blood & Breath]")];
    let mut game = stack(table(&rules), "cy ours");
    assert_eq!(on(&mut game), ["cy", "ours"]);
    assert_has(&game.text("ruleset"), &["\"Blood & Breath\""]);
}

#[test]
fn undo_names_the_rules_as_a_switch_does() {
    let mut game = stack(sayers(&[]), "a b");
    game.run("ruleset -a");
    assert_has(&game.text("undo"), &["now playing Tower + a + b\n"]);
}

#[test]
fn a_warning_is_given_when_it_is_new() {
    let mut game = stack(sayers(&[]), "b");
    let script = |body: &str| format!("fn main(actor, event) {{\n{body}\n}}");
    let slip = "if actor.might > 99 { first_slip(); }";
    game.folder.write("a.rhai", script(slip));
    assert_has(&game.text("ruleset +a"), &["first_slip"]);
    assert_lacks(&game.text("ruleset +c"), &["first_slip"]);
    let other = slip.replace("first", "second");
    game.folder.write("a.rhai", script(&format!("{other}\n\n\n\n{slip}")));
    let told = game.game.reload().unwrap().text(houserule::Style::Plain);
    assert_has(&told, &["reloaded", "second_slip"]);
    assert_lacks(&told, &["first_slip"]);
}
