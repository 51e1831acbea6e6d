//! The only ways in which a game changes. Each command is saved before it takes effect.

use std::rc::Rc;

use crate::command::{Word, as_typed};
use crate::dice::Stream;
use crate::files::Edition;
use crate::game::play::executor::PlayedLine;
use crate::game::state::fitting::with_latest_samples;
use crate::game::state::sheets::check_sheets;
use crate::game::{Conversation, Fitted, Occasion, Played, Rules, fit, play};
use crate::problem::{Cause, Problem, Problems};
use crate::ruleset::Ruleset;
use crate::sandbox::Sandbox;
use crate::save::{History, HistoryEntry, Journal, Ledger, Record, Saved, apply, diff, revert};

/// A game's state, and the commands that led to it.
pub(crate) struct Timeline {
    pub seed: u64,
    state: Fitted,
    history: History,
    pub journal: Option<Journal>,
}

/// The lines that were undone or redone, what that did, and any other rules that it calls for.
pub(crate) type Retraced = (Vec<String>, Played, Option<Rules>);

impl Timeline {
    pub fn begin(
        seed: u64,
        sandbox: &Sandbox,
        mut journal: Option<Journal>,
    ) -> Result<Self, Problem> {
        let (state, mut history) = (Fitted::start(sandbox)?, History::default());
        let edits = diff(&Ledger::default(), &state.ledger);
        journal.iter_mut().try_for_each(|journal| journal.begin(seed, &edits))?;
        history.push(Record::Adjust(edits));
        Ok(Self { seed, state, history, journal })
    }

    /// It has no world until [`refit`](Self::refit) or [`swap`](Self::swap) has given it rules.
    pub fn resume(Saved { seed, history, ledger }: Saved, journal: Option<Journal>) -> Self {
        Self { seed, state: Fitted { ledger, ..Fitted::default() }, history, journal }
    }

    pub fn state(&self) -> &Fitted {
        &self.state
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn play(
        &mut self,
        words: &[Word],
        comment: Option<&str>,
        sandbox: &Sandbox,
        conversation: &Rc<Conversation>,
    ) -> Result<Played, Problem> {
        let mut stream = Stream::new(self.seed);
        stream.seek(self.history.dice());
        let PlayedLine { world, mutations, stream, played, answers } =
            play(words, sandbox, &self.state.world, Some(&stream), conversation)?;
        let mut line = played.stood_for.clone().unwrap_or_else(|| as_typed(words));
        // Opening the prompt to roll some dice is not the start of a game.
        let verb = line.split_whitespace().next().unwrap_or_default();
        let only_rolls = verb.eq_ignore_ascii_case("roll") && played.actor.is_none();
        line.extend(comment.map(|comment| format!("  # {comment}")));
        let state = self.state.after(mutations, world.round, sandbox.ruleset());
        let steps = played.several_steps().iter().map(|it| (it.line.clone(), it.results.clone()));
        let (steps, results) = (steps.collect(), played.results.clone());
        let mut entry = HistoryEntry { steps, results, answers, ..self.entry(line, &state) };
        entry.dice.1 = stream.map_or(entry.dice.0, |stream| stream.position());
        let needs_file = !only_rolls || !entry.edits.is_empty();
        self.record(vec![Record::Do(entry.into())], state, needs_file).map(|()| played)
    }

    pub fn note(&mut self, text: &str) -> Result<(), Problem> {
        self.record(vec![Record::Note(text.to_owned())], self.state.clone(), true)
    }

    pub fn commit(&mut self, line: &str, state: Fitted) -> Result<(), Problem> {
        self.record(vec![Record::Do(self.entry(line.to_owned(), &state).into())], state, true)
    }

    /// Follows an edit to the rules, which is no command.
    pub fn refit(&mut self, sandbox: &Sandbox) -> Result<(), Problem> {
        let state = fit(&self.state.ledger, sandbox, Occasion::Edit)?;
        if let Some(record) = adjustment(&self.state.ledger, &state) {
            self.journal.iter_mut().for_each(|journal| journal.note(&record));
            self.history.push(record);
        }
        self.state = state;
        Ok(())
    }

    /// `from` is the rules in force, if they can be read.
    pub fn swap(
        &mut self,
        line: &str,
        from: Option<&Ruleset>,
        to: &Sandbox,
    ) -> Result<(), Problem> {
        let state = fit(&self.state.ledger, to, Occasion::Swap(from))?;
        check_sheets(to, &state.world, state.world.owners())?;
        self.commit(line, state)
    }

    /// Today's copy of rules that were once in force.
    pub(super) fn rules_of(&self, edition: &Edition, now: &Sandbox) -> Result<Rules, Problems> {
        let read = |edition: &Edition| {
            Rules::recorded(now.ruleset().files(), edition, &[], now.interrupt())
        };
        read(&self.history.relocated(edition)).or_else(|_| read(edition))
    }

    /// Undoes or redoes, as `record` says.
    pub fn retrace(
        &mut self,
        record: Record,
        count: usize,
        now: &Sandbox,
    ) -> Result<Retraced, Problems> {
        let (mut ledger, is_undo) = (self.state.ledger.clone(), record == Record::Undo);
        let entries = match is_undo {
            true => some_of(self.history.in_force().iter().rev(), count, "undo")?,
            false => some_of(self.history.undone().iter(), count, "redo")?,
        };
        for HistoryEntry { edits, .. } in &entries {
            if is_undo { revert(&mut ledger, edits) } else { apply(&mut ledger, edits) }
        }
        let is_swap = ledger.rules.reference != self.state.ledger.rules.reference;
        let rules = is_swap.then(|| self.rules_of(&ledger.rules, now)).transpose()?;
        let sandbox = rules.as_ref().map_or(now, |rules| &rules.runtime);
        let refreshed = with_latest_samples(&ledger, entries.iter().flat_map(|entry| &entry.edits));
        let state = match fit(&refreshed, sandbox, Occasion::Edit) {
            Err(problem) if problem.cause == Cause::Interrupt => return Err(problem.into()),
            // A formula that fails on the old values must not bar the way back to them.
            Err(_) => Fitted { world: ledger.world(sandbox.ruleset()), ledger: ledger.clone() },
            Ok(state) => state,
        };
        let before = self.state.ledger.world(sandbox.ruleset());
        let mut played =
            Played::default().with_changes(sandbox, &before, &state.world).unwrap_or_default();
        played.ruleset = is_swap.then(|| sandbox.ruleset().name.clone());
        let lines = entries.iter().map(|entry| entry.line.clone()).collect();
        let records = vec![record; count].into_iter().chain(adjustment(&ledger, &state));
        self.record(records.collect(), state, false)?;
        Ok((lines, played, rules))
    }

    fn entry(&self, line: String, state: &Fitted) -> HistoryEntry {
        let (edits, position) = (diff(&self.state.ledger, &state.ledger), self.history.dice());
        HistoryEntry { line, edits, dice: (position, position), ..HistoryEntry::default() }
    }

    fn record(
        &mut self,
        records: Vec<Record>,
        state: Fitted,
        need_file: bool,
    ) -> Result<(), Problem> {
        self.journal.iter_mut().try_for_each(|journal| journal.append(&records, need_file))?;
        records.into_iter().for_each(|record| self.history.push(record));
        self.state = state;
        Ok(())
    }
}

fn adjustment(before: &Ledger, after: &Fitted) -> Option<Record> {
    Some(diff(before, &after.ledger)).filter(|edits| !edits.is_empty()).map(Record::Adjust)
}

fn some_of<'a>(
    entries: impl ExactSizeIterator<Item = &'a HistoryEntry>,
    count: usize,
    verb: &str,
) -> Result<Vec<&'a HistoryEntry>, Problem> {
    match entries.len() {
        0 => Err(Problem::new(format!("there is nothing to {verb}"))),
        most if (1..=most).contains(&count) => Ok(entries.take(count).collect()),
        most => Err(Problem::new(format!("you can {verb} from 1 to {most} commands"))
            .with_help("`log` lists them")),
    }
}
