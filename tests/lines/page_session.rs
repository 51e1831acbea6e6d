//! A session, used as the page uses it.

use houserule::page::*;

const MINE: &str = "mine.yaml";
const SCRIPT: &str = r#"fn main(actor, opts) { #{ success: roll("d6") >= setting("target") } }"#;

fn rules(target: &str) -> Bundle {
    let yaml = format!(
        "name: Mine
settings: {{ target: {target} }}
skills: {{ dash: {{ script: dash.rhai }} }}
characters: {{ ann: {{}} }}"
    );
    let files = [(MINE.to_owned(), yaml), ("dash.rhai".to_owned(), SCRIPT.to_owned())];
    Bundle { ruleset: MINE.to_owned(), files: files.into() }
}

fn setup(target: &str) -> GameSetup {
    GameSetup { rules: rules(target), good: None, baseline: None, game: None, seed: 0 }
}

fn ask(setup: &GameSetup, line: &str) -> Result<OddsAnswer, CallError> {
    let question = OddsQuestion { line: line.to_owned(), with_baseline: true, view: None };
    Session::open(setup, None)?.ask(&question)
}

#[test]
fn a_question_is_answered_beside_the_baseline() {
    let answer = ask(&GameSetup { baseline: Some(rules("4")), ..setup("6") }, "ann dash").unwrap();
    let rows = answer.blocks.iter().find_map(|block| match block {
        Block::Grid { rows, .. } => Some(rows),
        _ => None,
    });
    let row = &rows.unwrap()[0];
    assert!(["success", "50.00%", "16.67%"].iter().all(|it| row.contains(&it.to_string())));
}

#[test]
fn a_question_runs_no_other_command() {
    assert!(ask(&setup("4"), "save party.yaml").is_err());
}

#[test]
fn the_last_good_rules_stand_in_for_broken_ones() {
    assert!(Session::open(&setup("["), None).is_err());
    let setup = GameSetup { good: Some(rules("4")), ..setup("[") };
    assert!(Session::open(&setup, None).unwrap().load_report().is_broken);
    let figures = ask(&setup, "ann dash").unwrap().headline.figures;
    assert_eq!(figures, [("success".to_owned(), "50.00%".to_owned())]);
}

#[test]
fn a_stored_game_goes_on_and_names_its_rules() {
    let mut session = Session::open(&setup("4"), None).unwrap();
    let game = session.run("add bob", &[]).unwrap().game.unwrap();
    assert!(session.run("show", &[]).unwrap().game.is_none());
    assert_eq!(session.ruleset_of(game.text.as_bytes()).unwrap().as_deref(), Some("mine"));
    assert_eq!(session.ruleset_of(b"not a game").unwrap(), None);
    let later = Session::open(&GameSetup { game: Some(game), ..setup("4") }, None).unwrap();
    let status = later.status("bob").unwrap();
    assert_eq!((status.characters.len(), status.done), (2, 1));
}
