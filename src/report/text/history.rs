//! `undo`, `redo`, `log` and `replay`.

use super::changes::ChangeWords;
use super::played::results_text;
use super::printer::{Printer, Tint, count};
use crate::game::{Log, LogLine, Played, Replay};

impl Printer {
    pub(super) fn undone_or_redone(&mut self, verb: &str, lines: &[String], played: &Played) {
        lines.iter().for_each(|line| self.line(&format!("{verb} `{line}`")));
        played.ruleset.iter().for_each(|file| self.line(&format!("now playing {file}")));
        self.changes(played, ChangeWords::of(played));
    }

    pub(crate) fn log(&mut self, Log { lines, notes }: &Log) {
        if lines.is_empty() && notes.is_empty() {
            return self.line("nothing has happened yet");
        }
        let digits = lines.last().map_or(0, |last| last.number).to_string().len();
        let mut notes = notes.iter().peekable();
        let note = |page: &mut Self, text: &str| {
            page.tinted(Tint::Notice, &format!("{:digits$}  # {text}", ""))
        };
        for LogLine { number, line, results, steps, undone } in lines {
            while let Some((_, text)) = notes.next_if(|(after, _)| after < number) {
                note(self, text);
            }
            let results =
                Some(results_text(results)).filter(|text| !text.is_empty() && steps.is_empty());
            let results = results.map(|text| format!("  => {text}")).unwrap_or_default();
            let (tint, mark) = if *undone { (Tint::Dim, "  (undone)") } else { (Tint::Plain, "") };
            self.parts(&[
                (Tint::Dim, &format!("{number:>digits$}  ")),
                (tint, line),
                (Tint::Dim, &results),
                (tint, mark),
            ]);
            for (line, results) in steps.iter().map(|(line, results)| (line, results_text(results)))
            {
                if !results.is_empty() {
                    self.tinted(Tint::Dim, &format!("{:digits$}    {line}  => {results}", ""));
                }
            }
        }
        notes.for_each(|(_, text)| note(self, text));
    }

    pub(crate) fn replay(&mut self, replay: &Replay) {
        let Some(difference) = &replay.difference else {
            return self.line(&format!(
                "replayed {}, with no difference",
                count(replay.commands, "command")
            ));
        };
        let (number, line) = (difference.number, &difference.line);
        self.line(&format!(
            "the first difference is at command {number} of {}: `{line}`",
            replay.commands
        ));
        self.tinted(Tint::Bold, "As played:");
        self.played(&difference.then);
        self.tinted(Tint::Bold, "Replayed:");
        match &difference.now {
            Ok(played) => self.played(played),
            Err(problem) => self.problem(problem),
        }
    }
}
