//! Runs a game's commands again from its seed, and finds where they first come out differently.

use crate::command::{NameScope, ReplayRules, Verb, split_words};
use crate::dice::Stream;
use crate::files::Edition;
use crate::game::play::executor::PlayedLine;
use crate::game::{Conversation, Fitted, Played, Respondent, Rules, Timeline, play};
use crate::problem::{Cause, Problem, Problems};
use crate::ruleset::{FoundSwitch, Layers};
use crate::save::{HistoryEntry, Ledger, Mutation, apply};
use crate::step::{Change, changes, initial_values};
use crate::vm::Runtime;
use crate::world::Value;

#[derive(Debug)]
pub(crate) struct Replay {
    pub commands: usize,
    pub difference: Option<Box<Divergence>>,
}

#[derive(Debug)]
pub(crate) struct Divergence {
    /// The command's number in the log.
    pub number: usize,
    pub line: String,
    pub then: Played,
    pub now: Result<Played, Problem>,
}

pub(crate) fn replay(
    timeline: &Timeline,
    today: &Runtime,
    chosen: &ReplayRules,
) -> Result<Replay, Problems> {
    let (history, interrupt) = (timeline.history(), today.interrupt());
    // Rules that were never swapped out have only moved.
    let has_swapped = history.in_force().iter().any(HistoryEntry::is_swap);
    let is_other = |it: &Edition| has_swapped && it.reference != today.ruleset().edition.reference;
    let layers = &*today.ruleset().layers;
    let switches = match chosen {
        ReplayRules::Throughout(_) => Vec::new(),
        ReplayRules::AsPlayed(switches) => {
            // A switch that changes nothing now is a slip, unless the rules were once otherwise.
            if !has_swapped && !switches.is_empty() {
                layers.switched(switches)?;
            }
            layers.find_switches(switches)?
        }
    };
    let todays = || switched(Runtime::again(today.ruleset(), interrupt), &switches, layers);
    let mut runtime = match chosen {
        ReplayRules::Throughout(stack) => Rules::load(stack, interrupt)?.runtime,
        ReplayRules::AsPlayed(_) => todays()?,
    };
    let (mut state, mut stream) = (Fitted::default(), Stream::new(timeline.seed));
    let mut adjustments = history.adjustments.iter().peekable();
    // The ledger, while it has changes that `state` has not been fitted to.
    let mut unfitted: Option<Ledger> = None;
    for (index, entry) in history.in_force().iter().enumerate() {
        interrupt.check()?;
        while let Some((_, edits)) = adjustments.next_if(|(before, _)| *before == index) {
            apply(unfitted.get_or_insert_with(|| state.ledger.clone()), edits);
        }
        let words = split_words(&entry.line)?;
        let reads_file = |verb| matches!(verb, Some(Verb::Load | Verb::Ruleset));
        // Fitting can wait, and may need rules that are gone, unless the line could be a character's.
        let can_wait = |ledger: &Ledger| {
            let ruleset = runtime.ruleset();
            let is_name = |word| NameScope { ruleset, world: &ledger.world(ruleset) }.has(word);
            entry.is_swap()
                || words.first().is_some_and(|it| reads_file(Verb::of(it)) && !is_name(it))
        };
        if let Some(ledger) = unfitted.take_if(|ledger| !can_wait(ledger)) {
            let follows_swaps = matches!(chosen, ReplayRules::AsPlayed(_));
            if follows_swaps && ledger.rules.reference != state.ledger.rules.reference {
                runtime = match is_other(&ledger.rules) {
                    true => switched(
                        timeline.rules_of(&ledger.rules, today)?.runtime,
                        &switches,
                        layers,
                    )?,
                    false => todays()?,
                };
            }
            state = Fitted::complete(ledger, &runtime)?;
        }
        // A file may have changed or gone, so what it gave is taken from the record.
        let scope = NameScope { ruleset: runtime.ruleset(), world: &state.world };
        if unfitted.is_some() || entry.is_swap() || reads_file(scope.verb(&words)) {
            apply(unfitted.get_or_insert_with(|| state.ledger.clone()), &entry.edits);
            continue;
        }
        let then = as_recorded(entry, &runtime, &state);
        let conversation = Conversation::with(Respondent::Recorded(entry.answers.clone()));
        let mut began = Vec::new();
        let now = match play(&words, &runtime, &state.world, Some(&stream), &conversation) {
            Err(problem) if problem.cause == Cause::Interrupt => return Err(problem.into()),
            Err(problem) => Err(problem),
            Ok(PlayedLine { mutations, world, mut played, stream: after, .. }) => {
                let now = state.after(mutations, world.round, runtime.ruleset());
                if now.world == then.world && gave_the_same(entry, &played) {
                    (state, stream) = (then, after.unwrap_or(stream));
                    continue;
                }
                let joined = changes(&runtime, &then.world, &now.world).unwrap_or_default();
                for change in joined.into_iter().filter(|change| is_new(change, &state)) {
                    let to = change.from.clone();
                    began.push(Change { from: Value::Nothing, to, ..change.clone() });
                    played.changes.push(Change { from: Value::Nothing, ..change });
                }
                Ok(played)
            }
        };
        let changed = Played::default().with_changes(&runtime, &state.world, &then.world);
        let mut then = Played { results: entry.results.clone(), ..changed.unwrap_or_default() };
        then.changes.extend(began);
        let difference = Divergence { number: index + 1, line: entry.line.clone(), then, now };
        return Ok(Replay { commands: history.done, difference: Some(Box::new(difference)) });
    }
    Ok(Replay { commands: history.done, difference: None })
}

/// The rules of one stretch of a game, after switches that were found for `today`'s. Those of
/// another game have no use for them.
fn switched(rules: Runtime, switches: &[FoundSwitch], today: &Layers) -> Result<Runtime, Problems> {
    let layers = &rules.ruleset().layers;
    if switches.is_empty() || layers.base().file.stem() != today.base().file.stem() {
        return Ok(rules);
    }
    Ok(Rules::switched(&rules, &layers.with_switches(switches)?)?.runtime)
}

/// Whether a change is to a character whom the command adds.
fn is_new(change: &Change, before: &Fitted) -> bool {
    change.owner.character().is_some_and(|name| !before.world.has(name))
}

fn gave_the_same(entry: &HistoryEntry, played: &Played) -> bool {
    let mut steps = entry.steps.iter().zip(played.several_steps());
    played.results == entry.results && steps.all(|((_, then), now)| *then == now.results)
}

/// Other rules may give a character further initial values, which is no difference in a command.
fn as_recorded(entry: &HistoryEntry, runtime: &Runtime, before: &Fitted) -> Fitted {
    let mut ledger = before.ledger.clone();
    apply(&mut ledger, &entry.edits);
    let world = ledger.world_from(&before.ledger, &before.world, runtime.ruleset());
    let changed = world.differences(&before.world).into_iter();
    let present = changed.filter(|owner| world.stored(owner).is_some());
    let (world, values) = initial_values(runtime, &world, present).unwrap_or((world, Vec::new()));
    ledger.enter(values.into_iter().map(Mutation::Begin), runtime.ruleset());
    Fitted { ledger, world }
}
