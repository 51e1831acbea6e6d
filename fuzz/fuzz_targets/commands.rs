//! No line panics or shows a control character, and a failed or undone one changes nothing.

#![no_main]

use std::cell::RefCell;

use houserule::{Files, Game, Options, Style};

/// Words that reach files or other rulesets, or that only spend time.
const AVOIDED: [&str; 13] = [
    "save", "load", "new", "book", "chart", "ruleset", "compare", "replay", "lint", "test", "redo", "edit", "games",
];

/// Between them they have groups, turns, hooks, decisions, pools and cards.
const RULESETS: [&str; 3] = ["liberi-gothica", "recipes", "srd5"];

thread_local! {
    static GAMES: RefCell<[(Game, String); 3]> = RefCell::new(RULESETS.map(open));
}

fn open(ruleset: &str) -> (Game, String) {
    let options =
        Options { ruleset: Some(ruleset.into()), files: Files::in_memory(), ..Options::default() };
    let (mut game, _) = Game::open(options).unwrap();
    let start = game.run("show").unwrap().json();
    (game, start)
}

libfuzzer_sys::fuzz_target!(|line: &str| {
    GAMES.with_borrow_mut(|games| {
        let (game, start) = &mut games[line.len() % RULESETS.len()];
        let (word, _) = game.completions().complete(line);
        assert!(line.is_char_boundary(word));
        if AVOIDED.iter().any(|word| line.to_lowercase().contains(word)) {
            return;
        }
        let shown = match game.run(line) {
            Ok(reply) => [reply.text(Style::Plain), reply.json()].concat(),
            Err(problems) => {
                assert!(game.run("undo").is_err());
                [problems.text(Style::Plain), problems.json()].concat()
            }
        };
        assert!(!shown.contains(|letter: char| letter.is_control() && letter != '\n'));
        game.run("undo").ok();
        assert_eq!(&game.run("show").unwrap().json(), start);
    });
});
