//! What holds for any lines at all. The seed is fixed, so every run tries the same ones.

use std::fs;

use houserule::{Game, Options, Saving, Style};
use proptest::collection::vec;
use proptest::prelude::{Just, Strategy, any};
use proptest::sample::select;
use proptest::{prop_assert, prop_assert_eq, prop_oneof};

use crate::harness::{Folder, seeded_runner};

const WHO: &[&str] = &["lynn", "guard", "load", "\"Sir Éowyn\""];

/// Each `@` stands for a character, and each `%` for a small number.
const LINES: &[&str] = &[
    "@ climb",
    "@ climb surface=smooth wet",
    "@ run",
    "@ run dice=%,%",
    "@ swim",
    "@ jump mod=%",
    "@ grapple vs @",
    "@ stealth vs @",
    "@ stand",
    "add @ size=%",
    "remove @",
    "set @.life %",
    "set @.speed %",
    "set @.prone yes",
    "unset @.speed",
    "round",
    "round end",
    "roll %d6!",
    "eval lynn.life -= roll(\"d6\"); 6 / (% - 3)",
    "eval guard.life = %; roll(\"d6\"); refuse(\"no\")",
    "ruleset liberi-gothica-gritty",
    "ruleset liberi-gothica",
    "undo",
    "undo",
    "redo",
];

/// No command that writes a file is among these, nor one that tries the whole ruleset.
const WORDS: &str = r#"lynn guard game climb run grapple vs roll add remove set unset show round end
    undo redo log replay ruleset eval odds help given then until max for dice= dice=ask dice=1,1
    mod= surface=* lynn.life lynn. .life lynn.climb=0..1 =2..1 2d6 d6! 0d0 d% 0 1 -1 --format csv
    9223372036854775807 -9223372036854775808 true () [ ] ( ) { } #{ # ; = , . .. " ' ` ${ \ é 李 “"#;

fn sensible_line() -> impl Strategy<Value = String> {
    (select(LINES), select(WHO), select(WHO), 0..7_u8, 1..7_u8).prop_map(
        |(line, who, whom, a, b)| {
            let line = line.replacen('@', who, 1).replace('@', whom);
            line.replacen('%', &a.to_string(), 1).replace('%', &b.to_string())
        },
    )
}

fn wild_line() -> impl Strategy<Value = String> {
    let word = || select(WORDS.split_whitespace().collect::<Vec<_>>());
    let piece = (word(), prop_oneof![4 => Just(" "), 1 => Just("")]);
    let jumble = vec(piece, 1..7)
        .prop_map(|pieces| pieces.into_iter().flat_map(|(word, gap)| [word, gap]).collect());
    let insertion =
        prop_oneof![word().prop_map(String::from), any::<char>().prop_map(String::from)];
    let spoilt = (sensible_line(), insertion, 0..40_usize).prop_map(|(mut line, insertion, at)| {
        line.insert_str(line.floor_char_boundary(at), &insertion);
        line
    });
    prop_oneof![jumble, spoilt]
}

fn game_lines() -> impl Strategy<Value = Vec<String>> {
    vec(prop_oneof![6 => sensible_line(), 1 => wild_line()], 1..30)
}

fn open(saving: Saving) -> Game {
    Game::open(Options { seed: 1, saving, ..Options::default() }).unwrap().0
}

fn answer(game: &mut Game, line: &str) -> String {
    game.run(line).map_or_else(|problems| problems.json(), |reply| reply.json())
}

/// All that shows of a game without changing it.
fn state(game: &mut Game) -> [String; 3] {
    [game.ruleset_name(), answer(game, "show"), answer(game, "log")]
}

/// What the dice will give next, which only rolling them shows.
fn next_dice(game: &mut Game) -> String {
    answer(game, "roll 4d1000")
}

#[test]
fn no_line_panics_and_each_has_one_line_of_json() {
    let outcome = seeded_runner(40).run(&vec(wild_line(), 1..100), |lines| {
        let mut game = open(Saving::Off);
        for line in &lines {
            game.completions().complete(line);
            let (text, json) = match game.run(line) {
                Ok(reply) => (reply.text(Style::Plain), reply.json()),
                Err(problems) => (problems.text(Style::Plain), problems.json()),
            };
            prop_assert!(!text.contains(|letter: char| letter.is_control() && letter != '\n'));
            prop_assert!(!json.contains('\n'));
            prop_assert!(serde_json::from_str::<serde_json::Value>(&json)?["ok"].is_boolean());
        }
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn a_failed_command_changes_nothing() {
    let outcome = seeded_runner(30).run(&game_lines(), |lines| {
        let (mut game, mut spared) = (open(Saving::Off), open(Saving::Off));
        for line in &lines {
            if let Ok(reply) = game.run(line) {
                prop_assert_eq!(reply.json(), answer(&mut spared, line));
            }
        }
        prop_assert_eq!(state(&mut game), state(&mut spared));
        prop_assert_eq!(next_dice(&mut game), next_dice(&mut spared));
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn undo_then_redo_is_the_identity() {
    let outcome = seeded_runner(30).run(&(game_lines(), 1..30), |(lines, steps)| {
        let (mut game, mut twin) = (open(Saving::Off), open(Saving::Off));
        for line in &lines {
            prop_assert_eq!(answer(&mut game, line), answer(&mut twin, line));
        }
        let undone = (0..steps).take_while(|_| game.run("undo").is_ok()).count();
        for _ in 0..undone {
            prop_assert!(game.run("redo").is_ok());
        }
        prop_assert_eq!(state(&mut game), state(&mut twin));
        prop_assert_eq!(next_dice(&mut game), next_dice(&mut twin));
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn a_saved_game_reopens_equal_and_replays_the_same() {
    let outcome = seeded_runner(30).run(&game_lines(), |lines| {
        let folder = Folder::new();
        let (mut game, mut twin) = (open(Saving::File(folder.path("game"))), open(Saving::Off));
        for line in &lines {
            prop_assert_eq!(answer(&mut game, line), answer(&mut twin, line));
        }
        drop(game);
        // A copy is free of any lock that another test's child inherits as it starts.
        fs::copy(folder.path("game"), folder.path("copy"))?;
        let mut reopened = open(Saving::File(folder.path("copy")));
        prop_assert_eq!(state(&mut reopened), state(&mut twin));
        prop_assert!(answer(&mut reopened, "replay").contains(r#""difference":null"#));
        prop_assert_eq!(next_dice(&mut reopened), next_dice(&mut twin));
        Ok(())
    });
    outcome.unwrap();
}
