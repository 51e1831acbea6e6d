//! The only ways in which a game changes. Each command is saved before it takes effect.

use std::collections::BTreeSet;

use super::conversation::{Conversation, Respondent};
use super::fitting::{Fitted, Occasion, fit, swapped, with_latest_samples};
use super::in_progress::Game;
use super::played::Played;
use super::playing::{PlayedLine, play};
use super::query::OpenQuery;
use super::rules::Rules;
use crate::command::{Verb, Word};
use crate::dice::Stream;
use crate::files::Edition;
use crate::problem::{Cause, Problem, Problems};
use crate::ruleset::Ruleset;
use crate::save::{Entry, Record};

#[derive(Debug)]
pub(crate) struct Swapped {
    pub name: String,
    /// Fields with values that the new rules do not use.
    pub unused: BTreeSet<String>,
    pub warnings: Vec<Problem>,
}

/// How far a line of play got.
pub(crate) enum PlayEnd {
    Done(Box<Played>),
    Asking(OpenQuery),
}

impl Game {
    /// With no `answers`, any player is asked.
    pub(crate) fn play(
        &mut self,
        line: &str,
        comment: Option<&str>,
        words: &[Word],
        answers: Option<&[String]>,
    ) -> Result<PlayEnd, Problem> {
        let conversation = Conversation::with(match answers {
            Some(answers) => Respondent::SoFar(answers.to_vec()),
            None => self.player.clone().map_or(Respondent::Nobody, Respondent::Player),
        });
        let mut stream = Stream::new(self.seed);
        stream.seek(self.history.dice());
        match play(words, self.sandbox(), self.world(), Some(&stream), &conversation) {
            Ok(done) => {
                let full = done.played.stood_for.as_deref().unwrap_or(line);
                let line =
                    comment.map_or(full.to_owned(), |comment| format!("{full}  # {comment}"));
                self.commit_played(&line, done).map(|played| PlayEnd::Done(played.into()))
            }
            Err(problem) => conversation.take_open().map(PlayEnd::Asking).ok_or(problem),
        }
    }

    pub(crate) fn note(&mut self, text: &str) -> Result<(), Problem> {
        self.record(vec![Record::Note(text.to_owned())], self.state.clone())
    }

    fn record(&mut self, records: Vec<Record>, state: Fitted) -> Result<(), Problem> {
        if let Some(journal) = &mut self.journal {
            journal.append(&records, records.iter().any(is_worth_a_file))?;
        }
        records.into_iter().for_each(|record| self.history.push(record));
        self.state = state;
        Ok(())
    }

    fn entry(&self, line: &str, state: &Fitted) -> Entry {
        let (edits, position) = (state.ledger.edits_since(&self.state.ledger), self.history.dice());
        Entry { line: line.to_owned(), edits, dice: (position, position), ..Entry::default() }
    }

    pub(super) fn commit(&mut self, line: &str, state: Fitted) -> Result<(), Problem> {
        self.record(vec![Record::Do(Box::new(self.entry(line, &state)))], state)
    }

    fn commit_played(&mut self, line: &str, done: PlayedLine) -> Result<Played, Problem> {
        let state = self.state.after(done.deeds, done.world.round, self.ruleset());
        let mut entry = self.entry(line, &state);
        entry.dice.1 = done.stream.map_or(entry.dice.0, |stream| stream.position());
        (entry.results, entry.answers) = (done.played.results.clone(), done.answers);
        let steps = done.played.several_steps().iter();
        entry.steps = steps.map(|step| (step.line.clone(), step.results.clone())).collect();
        self.record(vec![Record::Do(Box::new(entry))], state)?;
        Ok(done.played)
    }

    /// Takes up a state that the rules, and no command, have changed.
    pub(super) fn adjust(&mut self, state: Fitted) {
        let edits = state.ledger.edits_since(&self.state.ledger);
        if !edits.is_empty() {
            let record = Record::Adjust(edits);
            self.journal.iter_mut().for_each(|journal| journal.note(&record));
            self.history.push(record);
        }
        self.state = state;
    }

    /// `from` is the rules in force, if they can be read.
    pub(crate) fn swap(
        &mut self,
        line: &str,
        from: Option<&Ruleset>,
        rules: Rules,
    ) -> Result<Swapped, Problem> {
        self.commit(line, swapped(&self.state.ledger, &rules.sandbox, from)?)?;
        self.take_up(rules);
        let aside = self.world().owners().flat_map(|owner| self.aside(&owner));
        let unused = aside.map(|aside| aside.label()).collect();
        let (name, warnings) = (self.ruleset().name.clone(), self.rules.sandbox.warnings());
        Ok(Swapped { name, unused, warnings })
    }

    /// Today's copy of rules that were once in force.
    pub(super) fn rules_of(&self, edition: &Edition) -> Result<Rules, Problems> {
        let interrupt = self.interrupt();
        Rules::recorded(self.files(), &self.history.relocated(edition), interrupt)
            .or_else(|_| Rules::recorded(self.files(), edition, interrupt))
    }

    fn take_up(&mut self, rules: Rules) {
        (self.rules, self.earlier_rules) = (rules, Vec::new());
    }

    /// Gives the lines, the latest first, and what taking them back did.
    pub(crate) fn undo(&mut self, count: usize) -> Result<(Vec<String>, Played), Problems> {
        let entries = self.history.in_force().iter().rev();
        self.undo_or_redo(Record::Undo, some_of(entries, count, "undo")?)
    }

    pub(crate) fn redo(&mut self, count: usize) -> Result<(Vec<String>, Played), Problems> {
        let entries = self.history.entries[self.history.done..].iter();
        self.undo_or_redo(Record::Redo, some_of(entries, count, "redo")?)
    }

    fn undo_or_redo(
        &mut self,
        record: Record,
        entries: Vec<Entry>,
    ) -> Result<(Vec<String>, Played), Problems> {
        let mut ledger = self.state.ledger.clone();
        for Entry { edits, .. } in &entries {
            if record == Record::Undo { ledger.unmake(edits) } else { ledger.make(edits) }
        }
        let is_swap = ledger.rules.reference != self.state.ledger.rules.reference;
        let rules = is_swap.then(|| self.rules_of(&ledger.rules));
        let rules = rules.transpose()?;
        let sandbox = &rules.as_ref().unwrap_or(&self.rules).sandbox;
        let refreshed = with_latest_samples(&ledger, entries.iter().flat_map(|entry| &entry.edits));
        let state = match fit(&refreshed, sandbox, Occasion::Edit) {
            Err(problem) if problem.cause == Cause::Interrupt => return Err(problem.into()),
            // A formula that fails on the old values must not bar the way back to them.
            Err(_) => Fitted { world: ledger.world(sandbox.ruleset()), ledger: ledger.clone() },
            Ok(state) => state,
        };
        let edits = Some(state.ledger.edits_since(&ledger)).filter(|edits| !edits.is_empty());
        let before = self.state.ledger.world(sandbox.ruleset());
        let mut played =
            Played::default().with_changes(sandbox, &before, &state.world).unwrap_or_default();
        played.ruleset = is_swap.then(|| sandbox.ruleset().file().shown());
        self.record(
            vec![record; entries.len()].into_iter().chain(edits.map(Record::Adjust)).collect(),
            state,
        )?;
        if let Some(rules) = rules {
            self.take_up(rules);
        }
        Ok((entries.into_iter().map(|entry| entry.line).collect(), played))
    }
}

fn some_of<'a>(
    entries: impl ExactSizeIterator<Item = &'a Entry>,
    count: usize,
    verb: &str,
) -> Result<Vec<Entry>, Problem> {
    match entries.len() {
        0 => Err(Problem::new(format!("there is nothing to {verb}"))),
        most if !(1..=most).contains(&count) => {
            Err(Problem::new(format!("you can {verb} from 1 to {most} commands"))
                .with_help("`log` lists them"))
        }
        _ => Ok(entries.take(count).cloned().collect()),
    }
}

/// Opening the prompt to roll some dice is not the start of a game.
fn is_worth_a_file(record: &Record) -> bool {
    match record {
        Record::Do(entry) => {
            let verb = entry.line.split_whitespace().next().and_then(Verb::named);
            verb != Some(Verb::Roll) || !entry.edits.is_empty()
        }
        Record::Note(_) => true,
        Record::Undo | Record::Redo | Record::Adjust(_) => false,
    }
}
