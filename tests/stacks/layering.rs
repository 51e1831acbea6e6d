//! Which files a stack has, and in what order.

use serde_json::json;

use super::*;
use crate::harness::{Answer, assert_has};

#[test]
fn a_list_and_several_names_give_the_same_order() {
    let others = [("all", "extends: [c, a, b]"), ("nested", "extends: [[c, a], tower, [b, c]]")];
    for names in ["all", "nested", "c a b", "tower c a c b", "c all", "c tower a b"] {
        assert_eq!(said(&mut stack(sayers(&others), names)), json!(["c", "a", "b"]), "{names}");
    }
}

#[test]
fn what_two_house_rules_both_extend_comes_once() {
    let patch = "fn attempt(who) { base::attempt(who).plus(1, \"luck\") }";
    let folder = table(&[
        ("lucky", "modules: { core: { patch: luck.rhai } }"),
        ("luck.rhai", patch),
        ("left", "extends: lucky\nstats: { left: 1 }"),
        ("right", "extends: lucky\nstats: { right: 1 }"),
    ]);
    let mut game = stack(folder, "left right");
    assert_eq!(game.eval("core::attempt(bob).against(0).total dice=1,1"), 3);
    assert_eq!(on(&mut game), ["lucky", "left", "right"]);
}

#[test]
fn a_house_rule_comes_after_one_that_it_extends() {
    let rules = [
        ("hard", "settings: { target: 9 }"),
        ("harder", "extends: hard\nsettings: { target: 10 }"),
    ];
    for names in ["hard harder", "harder hard"] {
        assert_eq!(stack(table(&rules), names).eval("setting(\"target\")"), 10);
    }
}

#[test]
fn house_rules_for_different_games_are_refused_at_both() {
    let folder = table(&[("a", "stats: { luck: 1 }")]);
    let error = refusal(&folder, "a liberi-gothica-gritty").error_with("share no base");
    assert_eq!([&error["file"], &error["line"]], [&json!("a.yaml"), &json!(1)]);
    assert_eq!(error["other"]["file"], "built-in rulesets/liberi-gothica-gritty.yaml");
    refusal(&folder, "tower srd5").error_with("share no base");
}

#[test]
fn an_exact_copy_of_a_game_is_that_game_until_it_is_edited() {
    let mut maker = stack(Folder::in_memory(), "liberi-gothica");
    maker.run("new own --copy liberi-gothica");
    maker.folder.write("own/rulesets/lucky.yaml", "extends: liberi-gothica\nstats: { luck: 2 }");
    let mut game = stack(maker.close(), "own/rulesets/lucky liberi-gothica-gritty");
    assert_eq!(game.eval("lynn.luck + setting(\"target\")"), 15);

    let script = "own/scripts/liberi-gothica/run.rhai";
    game.folder.write(script, game.folder.read(script) + "// mine\n");
    assert!(game.game.reload().unwrap().is_broken_save());
    refusal(&game.folder, "own/rulesets/lucky liberi-gothica-gritty")
        .error_with("different copies");
    refusal(&game.folder, "liberi-gothica-gritty own/rulesets/lucky")
        .error_with("different copies");
}

#[test]
fn each_house_rule_reads_its_own_pack_and_reloads() {
    let mut game = stack(three_packs(Folder::in_memory()), "alice bob cleo.zip");
    game.run("lynn reflexes");
    game.rewrite("bob/scripts/hook.rhai", "fn main(actor, event) { actor.momentum += 10; }");
    game.rewrite("alice/scripts/hook.rhai", "fn main(actor, event) { actor.luck += 100; }");
    game.run("lynn reflexes");
    assert_eq!(game.eval("[lynn.luck, lynn.momentum, lynn.grit]"), json!([101, 11, 2]));

    game.folder.edit("bob/rulesets/momentum.yaml", "../scripts", "../../alice/scripts");
    refusal(&game.folder, "alice bob").error_with("leaves the ruleset's pack");
}

#[test]
fn a_pack_may_extend_an_outsider_only_if_that_is_in_the_stack() {
    let folder = sayers(&[
        ("far/more.yaml", "extends: a\nstats: { luck: 1 }"),
        ("far/own.yaml", "extends: tower"),
    ]);
    refusal(&folder, "far/more").error_with("no ruleset `a`");
    assert_eq!(said(&mut stack(folder, "far/own far/more b a")), json!(["a", "b"]));
}

#[test]
fn a_list_that_cannot_be_followed_is_an_error_at_its_item() {
    for (list, words) in [
        ("[]", "name or path"),
        ("[a,\n  bb]", "did you mean `b`"),
        ("[a, all]", "cycle"),
        ("[a, momentum]", "another `-r`"),
    ] {
        let error =
            refusal(&sayers(&[("all", &format!("extends: {list}"))]), "all").error_with(words);
        assert_eq!(error["line"], list.lines().count(), "{list}");
    }
}

#[test]
fn a_stack_has_at_most_64_rulesets() {
    let folder = table(&[]);
    let names = Vec::from_iter((0..64).map(|number| format!("r{number}")));
    for name in &names {
        folder.write(&format!("{name}.yaml"), format!("extends: tower\nstats: {{ {name}: 1 }}"));
    }
    refusal(&folder, &names.join(" ")).error_with("too many rulesets");
    assert_eq!(stack(folder, &names[1..].join(" ")).eval("ann.r1 + ann.r63"), 2);
}

#[test]
fn the_program_takes_several_rulesets() {
    let folder = three_packs(Folder::new());
    let flags = ["-r", "alice", "-r", "cleo.zip", "-r", "gritty"];
    assert_eq!(
        folder.last(&flags, &["lynn reflexes", "eval lynn.luck + lynn.grit"])["results"]["result"],
        2
    );
    let printed = folder.run(&[&flags[..], &["ruleset", "-luck", "+bob"]].concat()).ok();
    assert_has(&printed, &["house rules on: grit, gritty, momentum"]);
}
