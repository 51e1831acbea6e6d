//! Decks, as part of a game.

use serde_json::{Value as Json, json};

use crate::harness::{Answer, Folder, TestGame, assert_close, assert_has};

const DECKS: &str = "
decks:
  loot: { cards: { gold: { count: 2, worth: 5 }, junk: 1 } }
  tiny: { cards: [sun, moon, star], reshuffle: true }
  action: { standard: { jokers: 2 } }
stats:
  card: { type: card }
  hand: { type: cards }";
const SCRIPT: &str = "fn main(actor, opts) { actor.card = draw(\"loot\"); actor.card.worth ?? 0 }";

fn table() -> TestGame {
    TestGame::scripted(DECKS, SCRIPT)
}

fn deck(table: &mut TestGame, name: &str) -> Json {
    table.run("show game")["decks"][name].take()
}

#[test]
fn a_deck_runs_down_and_is_then_refused() {
    let mut table = table();
    let drawn = table.run("ann act cards=GOLD");
    assert_eq!(
        drawn["draws"],
        json!([{ "who": "ann", "what": "Act", "deck": "loot", "cards": ["gold"] }])
    );
    assert_close(table.run("odds ann act").mean("result"), 2.5);
    table.run("ann act cards=gold");
    table.fails("ann act cards=gold", "no `gold` left");
    assert_eq!(table.run("ann act")["draws"][0]["cards"], json!(["junk"]));
    assert_eq!(table.fails("ann act", "is empty")["refused"], true);
    table.run("unset game.loot");
    assert_eq!(deck(&mut table, "loot"), json!({ "left": 3, "drawn": {} }));
}

#[test]
fn a_reshuffle_leaves_out_the_cards_that_fields_hold() {
    let mut table = table();
    table.run("eval ann.card = draw(\"tiny\"); deal(\"tiny\", 2) cards=moon,sun,star");
    let odds = table.run("odds eval draw(\"tiny\")");
    assert_eq!(odds["fields"]["result"]["values"].each("value"), json!(["star", "sun"]));
    table.fails("eval draw(\"tiny\") cards=moon", "no `moon` left");
    table.fails("eval deal(\"tiny\", 3)", "only 2 cards left");
}

#[test]
fn playing_cards_are_named_in_full_or_in_short() {
    let mut table = table();
    let line = "let h = deal(\"action\", 4); [h, h[1].rank, h[1].kind, h.count(\"hearts\"), h.count(\"rank\", 11..=13)]";
    for cards in [
        "10h,joker,QH,as",
        "10H joker qh AS",
        "10 of hearts,joker, queen of hearts, ace of spades",
        "\"10 of hearts\", joker, queen-of-hearts, AS",
    ] {
        let hand = ["joker", "ace of spades", "queen of hearts", "10 of hearts"];
        assert_eq!(table.eval(&format!("{line} cards={cards}")), json!([hand, 14, "ace", 2, 1]));
        table.run("undo");
    }
}

#[test]
fn real_cards_are_asked_for_until_they_will_do() {
    let mut table = table();
    let mut ask = |answers: &[&str]| -> Json {
        let reply = table.run_with_answers("eval deal(\"loot\", 2) cards=ask", answers);
        serde_json::from_str(&reply.json()).unwrap()
    };
    assert_eq!(ask(&[])["question"], "Draw: 2 cards from loot");
    assert_has(ask(&["gould"])["complaint"].as_str().unwrap(), &["did you mean `gold`"]);
    assert_eq!(ask(&["junk"])["question"], "Draw: 1 card from loot");
    assert_eq!(ask(&["junk", "junk", "gold"])["results"]["result"], json!(["gold", "junk"]));
}

#[test]
fn a_deck_is_undone_saved_and_replayed() {
    let folder = Folder::in_memory().with_script(DECKS, SCRIPT);
    let (mut table, _) = TestGame::saved(folder, Some("house.yaml"));
    let hand = table.eval("ann.hand = deal(\"action\", 5); ann.hand");
    table.run("ann act cards=junk");
    table.run("ann act");
    table.run("undo");
    let (mut table, _) = TestGame::saved(table.close(), None);
    assert_eq!(table.field("ann.hand"), hand);
    assert_eq!(deck(&mut table, "loot"), json!({ "left": 2, "drawn": { "junk": 1 } }));
    assert_eq!(deck(&mut table, "action")["left"], 49);
    table.run("redo");
    assert_eq!(table.field("ann.card"), "gold");
    assert_eq!(table.run("replay")["difference"], Json::Null);
}

#[test]
fn the_characters_file_holds_the_decks() {
    let mut table = table();
    table.run("ann act cards=gold");
    table.run("save party.yaml");
    table.run("eval shuffle(\"loot\"); ann.card = \"\"");
    table.run("load party.yaml");
    assert_eq!(deck(&mut table, "loot")["drawn"], json!({ "gold": 1 }));
    assert_eq!(table.field("ann.card"), "gold");
}

#[test]
fn cards_stay_out_while_their_deck_is_edited() {
    let mut table = table();
    table.run("ann act cards=gold; ann act cards=junk");
    let rules = table.folder.read("house.yaml");
    table.rewrite("house.yaml", &rules.replace("count: 2", "count: 9").replace("junk", "rope"));
    assert_eq!(deck(&mut table, "loot"), json!({ "left": 9, "drawn": { "gold": 1 } }));
    table.rewrite("house.yaml", &rules);
    assert_eq!(deck(&mut table, "loot")["left"], 1);
}

/// A card is found as a die with a side for each card left would find it, in the deck's order.
#[test]
fn a_seed_gives_the_cards_that_its_dice_stand_for() {
    let (mut rolling, mut drawing) = (table(), table());
    let mut cards = vec!["sun", "moon", "star"];
    for sides in [3, 2] {
        let face = rolling.eval(&format!("roll(\"d{sides}\")")).as_u64().unwrap();
        assert_eq!(drawing.eval("draw(\"tiny\")"), cards.remove(face as usize - 1));
    }
}

#[test]
fn compare_sees_a_change_to_a_deck() {
    let mut table = table();
    table.folder.write("rich.yaml", "extends: house.yaml\ndecks: { loot: { cards: { junk: 3 } } }");
    let compared = table.run("compare rich.yaml ann act");
    assert_close(compared["base"].mean("result"), 5.0 * 2.0 / 3.0);
    assert_close(compared["other"].mean("result"), 5.0 * 2.0 / 5.0);
}

#[test]
fn an_error_on_a_rare_card_comes_with_that_card() {
    let rhai = "let card = draw(\"action\"); if card == \"3 of clubs\" { 1 / 0 }";
    table().fails(&format!("odds eval {{ {rhai} }}"), "with cards=3C");
}

#[test]
fn a_mistake_with_cards_says_what_to_write() {
    let mut table = table();
    for (line, words) in [
        ("eval draw(\"lot\")", "did you mean `loot`"),
        ("eval deal(\"loot\", 2).count(\"glod\")", "did you mean `gold`"),
        ("odds eval deal(\"loot\", 2).count(\"glod\")", "did you mean `gold`"),
        ("eval deal(\"loot\", 2).count(\"wroth\", 5)", "did you mean `worth`"),
        ("eval deal(\"action\", 2).count(\"rank\", \"queen\")", "no card has the rank `queen`"),
        ("eval draw(\"loot\").wroth", "did you mean `worth`"),
        ("eval draw(\"loot\").worth + 1 cards=junk", "may lack that trait"),
        ("eval ann.card.worth", "there is no card here"),
        ("eval draw(loot)", "goes in quotes"),
        ("eval draw(\"loot\", 2)", "`deal("),
        ("eval draw(\"action\") cards=TD", "as `QH`"),
        ("eval deal(\"loot\", -1)", "cannot deal -1"),
        ("eval ann.card = \"glod\"", "did you mean `gold`"),
        ("eval game.loot = 3", "cannot be set"),
        ("set ann.hand [gold, glod]", "did you mean `gold`"),
        ("ann act cards=sun", "in the deck `loot`"),
        ("ann act cards=gold,gold", "too many cards"),
    ] {
        table.fails(line, words);
    }
    assert_eq!(deck(&mut table, "loot")["left"], 3);
}

#[test]
fn a_bad_deck_is_an_error_on_its_own_line() {
    for (entry, words) in [
        ("cards: { gold: -1 }", "from 0 to 10,000"),
        ("cards: { gold: { name: x } }", "a trait cannot be called"),
        ("cards: { gold: { worth: [1] } }", "a number, some text"),
        ("cards: { \"a, b\": 1 }", "no comma"),
        ("cards: { gold: { cuont: 4 } }", "a slip for `count`"),
        ("cards: [1, 2]", "cannot be a number"),
        ("standard: { joker: 2 }", "did you mean `jokers`"),
    ] {
        let folder = Folder::new().house_rule(&format!("decks:\n  loot:\n    {entry}"));
        let error = folder.json(&["-r", "house.yaml"], &["show"]).remove(0).error_with(words);
        assert_eq!(error["line"], 5, "{entry}");
    }
}

#[test]
fn a_rulesets_own_option_called_cards_comes_first() {
    let yaml = format!("{DECKS}\noptions: {{ cards: 1 }}");
    let mut table = TestGame::scripted(&yaml, "fn main(actor, opts) { opts.cards }");
    assert_eq!(table.run("ann act cards=3")["results"]["result"], 3);
}

#[test]
fn tab_completes_cards_symbols_and_dice() {
    let table = TestGame::scripted(&format!("{DECKS}\ndice: {{ boon: [hit, luck] }}"), SCRIPT);
    for (typed, words) in [
        ("ann act car", &["cards="][..]),
        ("ann act cards=gold,ju", &["cards=gold,junk"]),
        ("ann act cards=as", &["cards=ask"]),
        ("ann act cards=queen-of-h", &["cards=\"queen of hearts\""]),
        ("set ann.card mo", &["moon"]),
        ("roll 2d{boon} dice=hit+l", &["dice=hit+luck"]),
        ("odds 2d{b", &["2d{boon}"]),
    ] {
        assert_eq!(table.game.completions().complete(typed).1, words, "{typed}");
    }
}

#[test]
fn a_comparison_that_no_card_can_meet_is_a_warning() {
    for (condition, meant) in [
        ("draw(\"action\") == \"QH\"", Some("queen of hearts")),
        ("card.suit != \"heart\"", Some("hearts")),
        ("actor.card == \"glod\"", Some("gold")),
        ("actor.hand.some(|it| it.kind == \"Queen\")", Some("queen")),
        ("card == \"joker\" || actor.card == \"\" || #{ kind: \"axe\" }.kind == \"sword\"", None),
    ] {
        let script = format!("fn main(actor, opts) {{ let card = draw(\"action\"); {condition} }}");
        let lint = TestGame::scripted(DECKS, &script).answer("lint");
        let help = meant.map(|meant| format!("did you mean `{meant}`?"));
        assert_eq!(lint["problems"][0]["help"], json!(help), "{condition}");
    }
}

#[test]
fn a_field_says_whose_cards_it_holds_where_two_decks_are_alike() {
    let decks = "decks: { mine: { cards: [a, b], reshuffle: true }, yours: { cards: [a, b] } }";
    let rules = |deck| format!("{decks}\nstats: {{ hand: {{ type: cards, {deck} }} }}");
    let folder = Folder::new().house_rule(&rules(""));
    folder.json(&["-r", "house.yaml"], &["show"]).remove(0).error_with("add `deck: mine`");
    let mut table = TestGame::house(&rules("deck: yours"));
    table.run("eval ann.hand = deal(\"yours\", 2); deal(\"mine\", 2)");
    assert_close(table.run("odds eval draw(\"mine\")").chance("result", "a"), 0.5);
}
