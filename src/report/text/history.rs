//! `undo`, `redo`, `log`, `replay` and `games`.

use super::changes::{ChangeWords, changes};
use super::diagnostic::problems;
use super::played::{played, results_text};
use super::printer::{Printer, Tint};
use crate::game::{Log, LogLine, Played, Replay, SavedGames};
use crate::report::grid::{Cell, Grid};
use crate::report::words::{count, framed, names_text};

pub(super) fn undone_or_redone(out: &mut Printer, verb: &str, lines: &[String], played: &Played) {
    lines.iter().for_each(|line| out.line(&format!("{verb} `{line}`")));
    played.ruleset.iter().for_each(|name| out.line(&format!("now playing {name}")));
    changes(out, played, ChangeWords::of(played));
}

pub(super) fn log(out: &mut Printer, Log { lines, notes }: &Log) {
    if lines.is_empty() && notes.is_empty() {
        return out.line("nothing has happened yet");
    }
    let digits = lines.last().map_or(0, |last| last.number).to_string().len();
    let mut notes = notes.iter().peekable();
    let note = |out: &mut Printer, text: &str| {
        out.tinted(Tint::Notice, &format!("{:digits$}  # {text}", ""))
    };
    for LogLine { number, line, results, steps, undone } in lines {
        while let Some((_, text)) = notes.next_if(|(after, _)| after < number) {
            note(out, text);
        }
        let results = if steps.is_empty() { results_text(results) } else { String::new() };
        let (tint, mark) = if *undone { (Tint::Dim, "  (undone)") } else { (Tint::Plain, "") };
        out.parts(&[
            (Tint::Dim, &format!("{number:>digits$}  ")),
            (tint, line),
            (Tint::Dim, &framed("  => ", &results, "")),
            (tint, mark),
        ]);
        for (line, results) in steps.iter().map(|(line, results)| (line, results_text(results))) {
            if !results.is_empty() {
                out.tinted(Tint::Dim, &format!("{:digits$}    {line}  => {results}", ""));
            }
        }
    }
    notes.for_each(|(_, text)| note(out, text));
}

pub(super) fn replay(out: &mut Printer, Replay { commands, difference, .. }: &Replay) {
    let Some(difference) = difference else {
        return out.line(&format!("replayed {}, with no difference", count(*commands, "command")));
    };
    let (number, line) = (difference.number, &difference.line);
    out.line(&format!("the first difference is at command {number} of {commands}: `{line}`"));
    out.tinted(Tint::Bold, "As played:");
    played(out, &difference.then);
    out.tinted(Tint::Bold, "Replayed:");
    match &difference.now {
        Ok(now) => played(out, now),
        Err(problem) => problems(out, std::slice::from_ref(problem)),
    }
}

pub(super) fn games(out: &mut Printer, SavedGames { games, older }: &SavedGames) {
    if games.is_empty() {
        return out.line("there are no saved games yet");
    }
    let mut grid = Grid::with_columns(["name", "last played", "ruleset", "party"]);
    for game in games {
        let name = format!("{}{}", game.name, if game.is_open { " (open)" } else { "" });
        let (ruleset, party) = match &game.summary {
            Some(summary) => (summary.rules.name(), names_text(&summary.party)),
            None => (String::new(), "(cannot be read)".to_owned()),
        };
        let played = game.played.format("%Y-%m-%d %H:%M").to_string();
        grid.rows.push([name, played, ruleset, party].map(Cell::Text).into());
    }
    out.grid(&grid);
    if *older > 0 {
        out.line(&format!("and {}", count(*older, "older game")));
    }
    let hint = "`houserule --game NAME` goes on with one; `games name NAME` names this one.";
    out.tinted(Tint::Dim, hint);
}
