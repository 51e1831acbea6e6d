//! Time and peak memory: of every built-in action, and as rulesets, games and questions grow.
//!
//! Each measurement is a fresh process, which is this program again. Memory is read on Linux only.
//! With a word after `--`, only the rows that have it in their first cell are measured.

mod actions;
mod growth;

use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs};

use houserule::{Game, Options, Saving};

const REPEATS: usize = 5;

/// A game to open, and lines to run in it.
#[derive(Clone, Default)]
struct Case {
    ruleset: String,
    saved_game: String,
    lines: Vec<String>,
}

#[derive(Clone, Copy)]
struct Measured {
    opening: Duration,
    /// The last line only.
    answering: Duration,
    peak_megabytes: f64,
}

impl Case {
    fn of(ruleset: &str, lines: &[&str]) -> Self {
        let lines = lines.iter().map(|line| (*line).to_owned()).collect();
        Self { ruleset: ruleset.to_owned(), lines, ..Self::default() }
    }

    /// The best times of several fresh processes.
    fn measure(&self) -> Measured {
        let once = |_| {
            let mut command = Command::new(env::current_exe().unwrap());
            let output = command
                .args(["child", &self.ruleset, &self.saved_game])
                .args(&self.lines)
                .output()
                .unwrap();
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
            let (opening, answering, peak_megabytes) =
                serde_json::from_slice(&output.stdout).unwrap();
            Measured { opening, answering, peak_megabytes }
        };
        let best = |one: Measured, other: Measured| Measured {
            opening: one.opening.min(other.opening),
            answering: one.answering.min(other.answering),
            peak_megabytes: one.peak_megabytes.max(other.peak_megabytes),
        };
        (0..REPEATS).map(once).reduce(best).unwrap()
    }
}

fn open(ruleset: &str, saved_game: &str) -> Game {
    let saving = if saved_game.is_empty() { Saving::Off } else { Saving::File(saved_game.into()) };
    Game::open(Options { ruleset: Some(ruleset.to_owned()), saving, ..Options::default() })
        .unwrap()
        .0
}

fn is_wanted(row: &str) -> bool {
    env::args().skip(1).find(|it| !it.starts_with('-')).is_none_or(|word| row.contains(&word))
}

fn milliseconds(time: Duration) -> String {
    format!("{:.2} ms", time.as_secs_f64() * 1e3)
}

fn child(ruleset: &str, saved_game: &str, lines: &[String]) {
    let mut start = Instant::now();
    let mut game = open(ruleset, saved_game);
    let opening = start.elapsed();
    for line in lines {
        start = Instant::now();
        let reply = game.run(line).unwrap();
        assert!(reply.odds().is_none_or(|odds| odds.is_exact()), "`{line}` is not exact");
        std::hint::black_box(reply.text(Default::default()));
    }
    let answering = start.elapsed();
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:")?.trim_end_matches("kB").trim().parse().ok());
    println!("{}", serde_json::json!([opening, answering, peak.unwrap_or(0.0) / 1024.0]));
}

fn main() {
    match &env::args().collect::<Vec<_>>()[1..] {
        [mode, ruleset, saved_game, lines @ ..] if mode == "child" => {
            child(ruleset, saved_game, lines)
        }
        _ => {
            actions::report();
            growth::report();
        }
    }
}
