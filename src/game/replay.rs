//! Runs a game's commands again from its seed, and finds where they first come out differently.

use super::Game;
use super::Played;
use super::conversation::Company;
use super::fitting::settled;
use super::history::Entry;
use super::line::{Command, split_words};
use super::rules::Rules;
use super::turn::play;
use crate::dice::Stream;
use crate::problem::{Cause, Problem, Problems};
use crate::sandbox::Sandbox;
use crate::world::{Edit, World};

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
    pub(super) fn replay(&self, chosen: Option<Rules>) -> Result<Replay, Problems> {
        let (history, interrupt) = (&self.history, self.rules.sandbox.interrupt());
        let today = |reference: &str| match reference == self.ruleset().file().reference() {
            true => Ok(Sandbox::again(self.ruleset(), interrupt)),
            false => Rules::recorded(reference, interrupt).map(|rules| rules.sandbox),
        };
        let follows_swaps = chosen.is_none();
        let mut sandbox =
            chosen.map_or_else(|| today(&history.first_ruleset), |rules| Ok(rules.sandbox))?;
        let (mut world, mut stream) = (World::default(), Stream::new(self.seed));
        let mut adjustments = history.adjustments.iter().peekable();
        for (index, entry) in history.entries[..history.done].iter().enumerate() {
            interrupt.check()?;
            while let Some((_, edits)) = adjustments.next_if(|(before, _)| *before == index) {
                world.make(edits);
                world = settled(&sandbox, &world)?;
            }
            let words = split_words(&entry.line)?;
            // A file may have changed or gone, so what it gave is taken from the record.
            if let Some(Command::Load | Command::Ruleset) = words.first().and_then(Command::of) {
                if let Some((_, after)) = entry.swap.as_ref().filter(|_| follows_swaps) {
                    sandbox = today(after)?;
                }
                world.make(&entry.edits);
                world = settled(&sandbox, &world)?;
                continue;
            }
            let now = match play(
                &words,
                &sandbox,
                &world,
                Some(&stream),
                Company::Recorded(entry.answers.clone()),
            ) {
                Err(problem) if problem.cause == Cause::Interrupt => return Err(problem.into()),
                Ok(turn)
                    if turn.played.results == entry.results
                        && agree(&entry.edits, &turn.world.edits_since(&world)) =>
                {
                    (world, stream) = (turn.world, turn.stream.unwrap_or(stream));
                    continue;
                }
                turn => turn.map(|turn| turn.played),
            };
            let difference = Difference {
                number: index + 1,
                line: entry.line.clone(),
                then: as_recorded(entry, &sandbox, &world),
                now,
            };
            return Ok(Replay { commands: history.done, difference: Some(Box::new(difference)) });
        }
        Ok(Replay { commands: history.done, difference: None })
    }
}

/// Other rules may give characters further fields, which is no difference in what a command did.
fn agree(then: &[Edit], now: &[Edit]) -> bool {
    let same = |pair: (&Edit, &Edit)| match pair {
        (Edit::Join(name, old), Edit::Join(twin, new)) => {
            name == twin
                && old
                    .iter()
                    .all(|(field, value)| new.get(field).is_none_or(|other| other == value))
        }
        (Edit::Leave(name, _), Edit::Leave(twin, _)) => name == twin,
        (then, now) => then == now,
    };
    then.len() == now.len() && then.iter().zip(now).all(same)
}

fn as_recorded(entry: &Entry, sandbox: &Sandbox, before: &World) -> Played {
    let mut after = before.clone();
    after.make(&entry.edits);
    Played {
        results: entry.results.clone(),
        ..Played::between(sandbox, before, &after).unwrap_or_default()
    }
}
