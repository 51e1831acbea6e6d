//! A worked example of an action, recorded by playing it.

use std::cell::RefCell;
use std::iter::successors;
use std::rc::Rc;

use super::secret_items::has_secret;
use super::{is_secret_name, may_show};
use crate::chance::{CardSupply, Roller, Supply};
use crate::dice::Stream;
use crate::game::{Conversation, Respondent};
use crate::odds::trial;
use crate::problem::{Cause, Problem};
use crate::sandbox::{Act, Event, Stage, Trace, as_results};
use crate::step::{ScriptCall, Step, StepMachine};
use crate::vm::Runtime;
use crate::world::{Slot, Value, Values, World};

/// The same rules always give the same book.
const SEED: u64 = 7;
const MOST_EVENTS: usize = 12;

#[derive(Debug)]
pub(crate) struct Example {
    pub act: Act,
    /// Its rolls and its draws.
    pub events: Vec<Event>,
    pub results: Values,
}

impl Example {
    /// Gives none for an action that leaves nothing to chance, fails, runs long or shows a secret.
    pub(super) fn of(act: &Act, runtime: &Runtime, world: &World) -> Result<Option<Self>, Problem> {
        match Self::play(act, runtime, world) {
            Err(problem) if problem.cause != Cause::Interrupt => Ok(None),
            played => played,
        }
    }

    fn play(act: &Act, runtime: &Runtime, world: &World) -> Result<Option<Self>, Problem> {
        let (ruleset, (_, act, experiment)) = (runtime.ruleset(), trial(runtime, world, act)?);
        let roller = Roller::new(Stream::new(SEED), Supply::Seeded, CardSupply::Seeded);
        let unwatched = Stage::unwatched(Rc::new(RefCell::new(roller)));
        let mut world = world.clone();
        for earlier in &experiment.given {
            world = earlier.step.apply(runtime, &world, &unwatched)?.world;
        }
        let (listener, trace) =
            (Conversation::with(Respondent::Nobody), Rc::<RefCell<Trace>>::default());

        let stage =
            Stage { audience: Some(listener.clone()), trace: Some(trace.clone()), ..unwatched };
        // Hooks that come after it are left out, since they are not what the player rolls.
        let step = Step::Act(act.clone());
        let ((mut results, others), after) = runtime.run(&world, &stage, |run| {
            let Some(ScriptCall::Act(action)) = StepMachine::new().advance(&step, run)? else {
                return Ok(Default::default());
            };
            Ok((as_results(run.invoke(action)?), run.take_performed()))
        })?;
        results.retain(|name, value| !is_secret_name(ruleset, name) && may_show(ruleset, value));

        let mut events = listener.take_events().0;
        events.retain(|event| matches!(event, Event::Rolled(_) | Event::Dealt(_)));
        let is_secret = events.iter().flat_map(labels).any(|it| is_secret_name(ruleset, it))
            || others.iter().any(|other| super::is_secret(&other.act, ruleset, ruleset))
            || has_read_secret(&trace.borrow(), runtime, [&world, &after]);
        let is_fit = !is_secret && (1..=MOST_EVENTS).contains(&events.len());
        Ok(is_fit.then_some(Self { act, events, results }))
    }
}

fn labels(event: &Event) -> Vec<&str> {
    match event {
        Event::Rolled(rolled) => {
            // The reason for a choice's modifier is the choice and then its option.
            let reasons = rolled.modifiers.iter().map(|it| &*it.why);
            let endings =
                reasons.flat_map(|why| successors(Some(why), |it| Some(it.split_once(' ')?.1)));
            endings.chain([&*rolled.what]).collect()
        }
        Event::Dealt(dealt) => {
            dealt.cards.iter().chain([&dealt.what, &dealt.deck]).map(|it| &**it).collect()
        }
        _ => Vec::new(),
    }
}

/// A secret field that is 0 or false adds nothing to a roll, so reading it shows nothing.
fn has_read_secret(trace: &Trace, runtime: &Runtime, [world, after]: [&World; 2]) -> bool {
    let ruleset = runtime.ruleset();
    let has_secret_hook =
        trace.hooks.iter().any(|it| ruleset.secrets.cover_path(&ruleset.hooks[*it].path));
    has_secret_hook
        || trace.has_looked_up_secret
        || trace.slots.iter().any(|slot| {
            let Slot::Field(owner, id) = slot else { return false };
            let field = &ruleset.fields_of(owner)[*id];
            if field.item_kind().is_some() {
                return [world, after].iter().any(|it| has_secret(ruleset, it, owner, *id));
            }
            ruleset.secrets.cover_path(&field.path)
                && !matches!(
                    runtime.read(world, |run| run.fields().read(owner, field)),
                    Ok(Value::Number(0) | Value::Boolean(false))
                )
        })
}
