//! `book`.

use crate::harness::{Folder, assert_has, assert_lacks, house_rule, tower, with_script};

fn book(folder: &Folder, ruleset: &str) -> String {
    folder.under(ruleset, "book rules.html").ok();
    folder.read("rules.html")
}

/// What a reader sees, with a line for each paragraph, item and row.
fn text(folder: &Folder, ruleset: &str) -> String {
    let html = book(folder, ruleset);
    let pieces = html.split_once("<body>").unwrap().1.split('<').skip(1).map(|piece| {
        let (tag, text) = piece.split_once('>').unwrap();
        match tag {
            "/p" | "/li" | "/tr" | "/h2" | "/h3" => format!("\n{text}"),
            "/td" | "/th" => format!("|{text}"),
            _ => text.to_owned(),
        }
    });
    pieces.collect()
}

fn house_text(yaml: &str) -> String {
    text(&house_rule(yaml), "house.yaml")
}

/// The sentences in the box of changes.
fn changes(folder: &Folder, ruleset: &str) -> Vec<String> {
    let html = book(folder, ruleset);
    let Some((_, rest)) = html.split_once("What is different from") else { return Vec::new() };
    let items = rest.split_once("</ul>").unwrap().0.split("<li>").skip(1);
    items.map(|item| item.trim_end_matches("</li>").to_owned()).collect()
}

#[test]
fn a_book_has_each_skill_with_its_actions_costs_modifiers_and_chart() {
    let html = book(&tower(), "tower.yaml");
    assert_has(&html, &["Tower", "<h2>Climb", "Throw", "2 actions", "smooth", "+2", "<svg"]);
}

#[test]
fn a_book_needs_no_other_file_and_suits_phones_and_paper() {
    let html = book(&tower(), "tower.yaml");
    assert_lacks(&html, &["<script", "<link", "src=", "@import", "href=\"http"]);
    assert_has(&html, &["viewport", "@media print"]);
}

#[test]
fn a_house_rules_book_says_what_changed_and_how_the_odds_moved() {
    // 2d6 + 2 reaches 8 on 26 of 36 rolls, and 10 on 15.
    let text = house_text("settings: { target: 10 }");
    assert_has(
        &text,
        &["Target: now 10, instead of 8.", "Ann's Climb chance of success|72.2%|41.7%"],
    );
}

#[test]
fn a_book_opens_with_how_to_make_a_check_and_an_example_that_adds_up() {
    let html = book(&house_rule("how_to_roll: Roll $dice and reach $target."), "house.yaml");
    assert!(
        html.split_once("<h2>")
            .unwrap()
            .1
            .starts_with("How to make a check</h2><p>Roll 2d6 and reach 8.")
    );

    let folder = tower();
    let played = folder.run(&["-r", "tower.yaml", "--seed", "7", "ann", "climb"]).ok();
    assert_has(&played, &["2d6 [2, 5]", "= 9 against 8"]);
    assert_has(
        &text(&folder, "tower.yaml"),
        &["Ann rolls 2d6 [2, 5], with", "That makes 9, and it takes 8 to pass."],
    );
}

#[test]
fn each_kind_of_change_is_a_plain_sentence() {
    for (yaml, sentence) in [
        (
            "skills: { climb: { options: { wet: { modifier: -4 } } } }",
            "Climb, Wet now gives -4, instead of -2.",
        ),
        (
            "skills: { climb: { options: { windy: { modifier: -1, help: Gusts. } } } }",
            "New option for Climb: Windy, at -1. Gusts.",
        ),
        (
            "skills: { climb: { options: { surface: { choices: { smooth: null } } } } }",
            "There is no Smooth choice for Climb, Surface any more.",
        ),
        ("skills: { climb: { cost: 2 } }", "Climb now costs 2, instead of 1."),
        ("skills: { arm_wrestle: null }", "There is no Arm wrestle skill any more."),
        ("skills: { scale: { script: climb.rhai, help: Go up. } }", "New skill: Scale. Go up."),
        ("stats: { height: 5 }", "Height now starts at 5, instead of 0."),
        ("stats: { speed: { derived: 20 + might } }", "Speed has changed."),
        (
            "conditions: { prone: { penalties: { speed: -5 } } }",
            "Prone now changes Speed by -5, instead of -10.",
        ),
        ("tables: { omens: [owl, crow] }", "New table: Omens."),
        ("turns: { order: might }", "The order of turns is found in a new way."),
    ] {
        assert_eq!(changes(&house_rule(yaml), "house.yaml"), [sentence]);
    }
}

#[test]
fn a_change_to_a_script_is_told_in_the_authors_words() {
    let hook =
        "hooks: { tick: { when: round, script: own.rhai, help: The bell tolls $target times. } }";
    for (yaml, sentence) in [
        (hook, "The bell tolls 8 times."),
        (
            "skills: { climb: { script: own.rhai, help: Nobody falls. } }",
            "Climb works differently. Nobody falls.",
        ),
        ("description: Ones are bad.\nmodules: { core: { patch: own.rhai } }", "Ones are bad."),
    ] {
        let folder = house_rule(yaml);
        folder.write("own.rhai", "fn main(actor) {}\nfn main(actor, opts) { 1 }");
        assert_eq!(changes(&folder, "house.yaml"), [sentence]);
    }
}

#[test]
fn a_layers_own_changes_replace_the_made_up_ones_for_that_layer_alone() {
    let folder = house_rule("changes: [You need $target.]\nsettings: { target: 10 }");
    folder.write("top.yaml", "extends: house.yaml\nskills: { climb: { cost: 2 } }");
    assert_eq!(changes(&folder, "top.yaml"), ["You need 10.", "Climb now costs 2, instead of 1."]);
}

#[test]
fn what_a_later_layer_changes_again_is_told_once() {
    let folder = house_rule("settings: { target: 10 }\nstats: { height: 5 }");
    folder.write("top.yaml", "extends: house.yaml\nsettings: { target: 11 }\nstats: { height: 0 }");
    assert_eq!(changes(&folder, "top.yaml"), ["Target: now 11, instead of 8."]);
}

#[test]
fn a_fault_in_changes_is_shown_in_the_layer_that_has_it() {
    let folder = house_rule("changes: [You need $targte.]");
    folder.write("top.yaml", "extends: house.yaml\nchanges: [Fine.]");
    assert_has(
        &folder.under("top.yaml", "book rules.html").failed(),
        &["house.yaml:", "`$target`"],
    );
    folder.edit("tower.yaml", "name: Tower", "name: Tower\nchanges: [New.]");
    assert_has(&folder.under("tower.yaml", "help").failed(), &["only a house rule has `changes`"]);
}

#[test]
fn nothing_that_is_secret_is_anywhere_in_the_book() {
    let yaml = "stats:
  zdoom: { default: 2, secret: true }
  dread: { derived: 1 + zdoom }
shared: { zclock: { default: 0, secret: true } }
conditions:
  zcursed: { penalties: { speed: -1 }, secret: true }
  prone: { penalties: { zdoom: 1 } }
options: { zfudge: { modifier: 3, secret: true } }
decks: { zfates: { cards: { zdeath: 1, zlife: 2 }, secret: true } }
tables: { zlair: { rows: [zdragon, zlich], secret: true } }
hooks: { zwatch: { when: action, script: own.rhai, function: watch, help: zspies, secret: true } }
skills:
  zplot: { script: own.rhai, function: doomed, secret: true }
  search: { script: own.rhai, function: search }
  divine: { script: own.rhai, function: divine }
  brave: { script: own.rhai, function: doomed }
  peek: { script: own.rhai, function: peek }
  arm_wrestle: { actions: { zcheat: { function: hurl, secret: true } } }";
    let script = r#"fn watch(actor, event) { actor.zdoom += dice("d4").named("zomen").roll(); }
fn search(actor, opts) { #{ found: roll_on("zlair", dice("d2").plus(min(actor.search, 0))) } }
fn divine(actor, opts) { #{ card: draw("zfates") } }
fn peek(actor, opts) { #{ seen: lookup("zlair", if roll("d6") > actor.peek { 1 } else { 2 }) } }
fn doomed(actor, opts) { dice("d6").plus(-actor.zdoom, "zshadow").against(3).success }"#;
    let words = "zdoom zclock zcursed zfudge zfates zdeath zlife zlair zdragon zlich zspies zplot \
        zcheat zomen zshadow";
    let words: Vec<&str> = words.split(' ').collect();
    let folder = house_rule(yaml);
    folder.write("own.rhai", script);
    let html = book(&folder, "house.yaml").to_lowercase();
    assert_lacks(&html, &words);
    assert_has(&html, &["<h2>search", "<h2>brave", "dread", "ann rolls 2d6"]);

    folder.write("top.yaml", "extends: house.yaml\nskills: { zplot: null }\ntables: { zlair: { rows: [zlich, zdragon] } }");
    assert_lacks(&book(&folder, "top.yaml").to_lowercase(), &words);

    folder.write("house.yaml", folder.read("house.yaml").replace("secret: true", "secret: false"));
    let unmarked: Vec<&str> = words.into_iter().filter(|word| *word != "zomen").collect();
    assert_has(&book(&folder, "house.yaml").to_lowercase(), &unmarked);
}

#[test]
fn a_book_covers_turns_pools_and_decks() {
    assert_has(
        &house_text("turns: { roll: d10, order: 2 * might, skip: prone || life < 1 }"),
        &[
            "Everyone rolls d10 and adds 2 × Might.",
            "You get no turn while Prone or Life is under 1.",
            "Each round you may spend 2 actions.",
        ],
    );
    assert_has(
        &text(&Folder::new(), "recipes"),
        &[
            "Ada rolls 3d{boon}",
            "from the Fortune deck",
            "Deck: Fortune\n20 cards",
            "Bane|blank, blank, miss,",
        ],
    );
}

#[test]
fn a_table_of_maps_has_a_column_for_each_key() {
    let text = house_text(
        "tables: { falls: { rows: { ..3: { hurt: 1 }, 4+: { hurt: 5, prone: true } } } }",
    );
    assert_has(&text, &["Look up|Hurt|Prone|\n3 or less|1||\n4 or more|5|yes|"]);
}

#[test]
fn a_formula_is_shown_only_in_plain_words() {
    let text = house_text(
        "stats: { grip: { derived: 'max(1, -might + setting(\"target\"))' }, flair: { derived: motto.len() } }",
    );
    assert_has(&text, &["Grip|always the higher of 1 and -Might + 8|", "Flair|it depends|"]);
}

#[test]
fn all_of_a_rulesets_text_is_escaped() {
    let folder = house_rule(
        "description: <blink>a
credit: <blink>b
settings: { motto: <blink>c }
stats: { luck: { default: <blink>d, help: <blink>e } }
conditions: { prone: { help: <blink>f } }
tables: { omens: [<blink>g] }
skills:
  climb: { help: <blink>h, options: { wet: { help: <blink>i } } }
  arm_wrestle: { actions: { throw: { help: <blink>j } } }",
    );
    folder.edit("house.yaml", "name: House", "name: <blink>k");
    folder.edit("tower.yaml", "name: Tower", "name: <blink>l");
    let html = book(&folder, "house.yaml");
    assert_lacks(&html, &["<blink"]);
    assert_has(&html, &["&lt;blink&gt;a", "&lt;blink&gt;h", "&lt;blink&gt;k"]);
}

#[test]
fn a_ruleset_with_no_characters_still_gets_charts() {
    assert_has(&book(&house_rule("characters: null"), "house.yaml"), &["<svg"]);
}

#[test]
fn a_book_replaces_an_earlier_book() {
    let folder = house_rule("description: Second edition.");
    book(&folder, "tower.yaml");
    assert_has(&book(&folder, "house.yaml"), &["Second edition."]);
}

#[test]
fn a_book_never_replaces_anyone_elses_file() {
    let folder = tower();
    for name in ["index.html", "notes.txt"] {
        folder.write(name, "mine");
        folder.under("tower.yaml", &format!("book {name}")).failed();
        assert_eq!(folder.read(name), "mine");
    }
}

#[test]
fn one_card_or_one_row_can_be_secret() {
    let yaml = "decks: { loot: { cards: { zidol: { count: 99, secret: true }, gold: 1 } } }
tables: { foes: { rows: { 1: { foe: rat }, 2: { foe: zdragon, secret: yes } } } }";
    let folder = with_script(yaml, r#"fn main(actor, opts) { #{ got: draw("loot") } }"#);
    let text = text(&folder, "house.yaml");
    assert_has(&text, &["gold|1|", "1|rat|"]);
    assert_lacks(&text.to_lowercase(), &["zidol", "zdragon", "secret"]);
}

#[test]
fn a_secret_is_not_named_as_a_choice_or_as_a_modifier() {
    let yaml = "options: { helper: { type: skill }, zmood: { default: foul, choices: { foul: -1 }, secret: true } }
skills: { zplot: { script: climb.rhai, secret: true } }";
    let text = house_text(yaml).to_lowercase();
    assert_has(&text, &["helper", "climb, arm wrestle"]);
    assert_lacks(&text, &["zplot", "zmood"]);
}
