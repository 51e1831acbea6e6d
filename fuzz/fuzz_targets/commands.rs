//! No line panics or shows a control character, and a failed or undone one changes nothing.

#![no_main]

use std::cell::RefCell;

use houserule::{Game, Options, Style};

/// Words that reach files or other rulesets, or that only spend time.
const AVOIDED: [&str; 11] = [
    "save", "load", "new", "book", "chart", "ruleset", "compare", "replay", "lint", "test", "redo",
];

thread_local! {
    static GAME: RefCell<(Game, String)> = RefCell::new(open());
}

fn open() -> (Game, String) {
    let (mut game, _) = Game::open(Options::default()).unwrap();
    let start = game.run("show").unwrap().json();
    (game, start)
}

libfuzzer_sys::fuzz_target!(|line: &str| {
    GAME.with_borrow_mut(|(game, start)| {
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
