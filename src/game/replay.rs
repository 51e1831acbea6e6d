//! Runs a game's commands again from its seed, and finds where they first come out differently.

use super::conversation::{Conversation, Respondent};
use super::fitting::Fitted;
use super::in_progress::Game;
use super::played::Played;
use super::playing::play;
use super::rules::Rules;
use crate::command::{Verb, split_words};
use crate::dice::Stream;
use crate::files::Edition;
use crate::problem::{Cause, Problem, Problems};
use crate::save::{Deed, Entry, Ledger};
use crate::step::{Change, changes, initial_values};
use crate::vm::Runtime;
use crate::world::Value;

#[derive(Debug)]
pub(crate) struct Replay {
    pub commands: usize,
    pub difference: Option<Box<Difference>>,
}

#[derive(Debug)]
pub(crate) struct Difference {
    /// The command's number in the log.
    pub number: usize,
    pub line: String,
    pub then: Played,
    pub now: Result<Played, Problem>,
}

impl Game {
    /// Under `chosen` rules throughout, or else under today's copy of those that were in force.
    pub(crate) fn replay(&self, chosen: Option<Rules>) -> Result<Replay, Problems> {
        let (history, interrupt) = (&self.history, self.interrupt());
        let follows_swaps = chosen.is_none();
        let mut sandbox = match chosen {
            Some(rules) => rules.sandbox,
            None => Runtime::again(self.ruleset(), interrupt),
        };
        let (mut state, mut stream) = (Fitted::default(), Stream::new(self.seed));
        let mut adjustments = history.adjustments.iter().peekable();
        // The ledger, while it has changes that `state` has not been fitted to.
        let mut unfitted: Option<Ledger> = None;
        for (index, entry) in history.in_force().iter().enumerate() {
            interrupt.check()?;
            while let Some((_, edits)) = adjustments.next_if(|(before, _)| *before == index) {
                unfitted.get_or_insert_with(|| state.ledger.clone()).make(edits);
            }
            let words = split_words(&entry.line)?;
            // A file may have changed or gone, so what it gave is taken from the record.
            if let Some(Verb::Load | Verb::Ruleset) = words.first().and_then(Verb::of) {
                unfitted.get_or_insert_with(|| state.ledger.clone()).make(&entry.edits);
                continue;
            }
            if let Some(ledger) = unfitted.take() {
                if follows_swaps && ledger.rules.reference != state.ledger.rules.reference {
                    sandbox = self.current_copy_of(&ledger.rules)?;
                }
                state = Fitted::complete(ledger, &sandbox)?;
            }
            let then = as_recorded(entry, &sandbox, &state);
            let conversation = Conversation::with(Respondent::Recorded(entry.answers.clone()));
            let mut began = Vec::new();
            let now = match play(&words, &sandbox, &state.world, Some(&stream), &conversation) {
                Err(problem) if problem.cause == Cause::Interrupt => return Err(problem.into()),
                Ok(done) => {
                    let now = state.after(done.deeds, done.world.round, sandbox.ruleset());
                    if now.world == then.world && gave_the_same(entry, &done.played) {
                        (state, stream) = (then, done.stream.unwrap_or(stream));
                        continue;
                    }
                    let mut played = done.played;
                    let joined = changes(&sandbox, &then.world, &now.world).unwrap_or_default();
                    for change in joined.into_iter().filter(|change| is_new(change, &state)) {
                        let to = change.from.clone();
                        began.push(Change { from: Value::Nothing, to, ..change.clone() });
                        played.changes.push(Change { from: Value::Nothing, ..change });
                    }
                    Ok(played)
                }
                Err(problem) => Err(problem),
            };
            let changed = Played::default().with_changes(&sandbox, &state.world, &then.world);
            let mut then = Played { results: entry.results.clone(), ..changed.unwrap_or_default() };
            then.changes.extend(began);
            let difference = Difference { number: index + 1, line: entry.line.clone(), then, now };
            return Ok(Replay { commands: history.done, difference: Some(Box::new(difference)) });
        }
        Ok(Replay { commands: history.done, difference: None })
    }

    /// Today's copy of some rules, which are those in force if they have only moved since.
    fn current_copy_of(&self, rules: &Edition) -> Result<Runtime, Problems> {
        let (current, interrupt) = (self.ruleset(), self.interrupt());
        let has_swapped = self.history.in_force().iter().any(Entry::is_swap);
        match rules.reference == current.edition.reference || !has_swapped {
            true => Ok(Runtime::again(current, interrupt)),
            false => Ok(self.rules_of(rules)?.sandbox),
        }
    }
}

/// Whether a change is to a character whom the command adds.
fn is_new(change: &Change, before: &Fitted) -> bool {
    change.owner.character().is_some_and(|name| !before.world.has(name))
}

fn gave_the_same(entry: &Entry, played: &Played) -> bool {
    let mut steps = entry.steps.iter().zip(played.several_steps());
    played.results == entry.results && steps.all(|((_, then), now)| *then == now.results)
}

/// Other rules may give a character further initial values, which is no difference in a command.
fn as_recorded(entry: &Entry, sandbox: &Runtime, before: &Fitted) -> Fitted {
    let mut ledger = before.ledger.clone();
    ledger.make(&entry.edits);
    let world = ledger.world_from(&before.ledger, &before.world, sandbox.ruleset());
    let changed = world.differences(&before.world).into_iter();
    let present = changed.filter(|owner| world.stored(owner).is_some());
    match initial_values(sandbox, &world, present) {
        Ok((world, values)) => {
            ledger.enter(values.into_iter().map(Deed::Begin), sandbox.ruleset());
            Fitted { ledger, world }
        }
        Err(_) => Fitted { ledger, world },
    }
}
