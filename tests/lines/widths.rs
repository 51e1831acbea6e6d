//! Output fits the terminal.

use houserule::{Game, Options, Style};

const LINES: [&str; 14] = [
    "help",
    "help climb",
    "help odds",
    "help scripts",
    "add \"Sir Éowyn of the Riddermark\" x3 like lynn",
    "all climb smooth wet slippery braced corner fast +9",
    "show",
    "show lynn",
    "odds lynn run",
    "odds lynn climb for mod=0..3 for lynn.climb=0..14",
    "compare liberi-gothica-gritty",
    "log",
    "lynn climb surface=smooth rope=knotted wet slippery braced corner ledge fast mod=3 nonsense=1 dice=3,4",
    "lynn climb surface=nonsense",
];

fn shown(game: &mut Game, line: &str, columns: Option<usize>) -> String {
    let style = columns.map_or(Style::Plain, |columns| Style::Fitted { coloured: false, columns });
    game.run(line).map_or_else(|problems| problems.text(style), |reply| reply.text(style))
}

#[test]
fn no_line_is_wider_than_the_terminal() {
    for columns in [60, 80, 120] {
        let (mut game, _) = Game::open(Options::default()).unwrap();
        for line in LINES {
            let text = shown(&mut game, line, Some(columns));
            assert!(
                text.lines().all(|row| row.chars().count() <= columns),
                "{columns}: {line}\n{text}"
            );
        }
    }
}

#[test]
fn wrapping_breaks_no_word_and_loses_none() {
    let (mut game, _) = Game::open(Options::default()).unwrap();
    for line in ["help", "help climb", "help scripts", "show lynn"] {
        let [narrow, wide] = [Some(50), None].map(|columns| shown(&mut game, line, columns));
        assert!(narrow.split_whitespace().eq(wide.split_whitespace()), "{narrow}");
    }
}

#[test]
fn a_whole_comparison_sums_up_what_it_could_not_try() {
    let (mut game, _) = Game::open(Options::default()).unwrap();
    game.run("add thug x5 like guard").unwrap();
    let text = shown(&mut game, "compare liberi-gothica-gritty", None);
    assert!((1..=3).contains(&text.matches("could not try").count()), "{text}");
}
