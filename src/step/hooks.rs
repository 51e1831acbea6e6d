//! Which hooks are due in a wave.
//!
//! Hooks run in the order that the ruleset lists them, and each meets actions in the order that
//! they ended and characters in name order.

use std::collections::BTreeSet;
use std::hash::Hash;
use std::sync::Arc;

use crate::problem::{Problem, listing};
use crate::ruleset::{Hook, Ruleset, TARGET, Trigger};
use crate::sandbox::{
    Act, HookInput, Invocation, Involved, Listener, Performed, Picked, Run, Watch, event_map,
};
use crate::world::{FieldId, Owner, Slot, Value, Values, World};

const MOST_WAVES: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct HookCall {
    pub listener: Listener,
    /// Whoever set it off.
    pub subject: Owner,
    pub event: Values,
    /// The items among the options in its event.
    picked: Picked,
}

impl HookCall {
    pub fn new(listener: Listener, subject: Owner) -> Self {
        Self { listener, subject, event: Values::new(), picked: Picked::new() }
    }

    /// The call to its script, unless something holds it back.
    pub fn invocation<'a>(&self, run: Run<'a>) -> Result<Option<Invocation<'a>>, Problem> {
        let event = &|| {
            let by = self.subject.character().cloned().map_or(Value::Nothing, Value::Character);
            let values = self.event.clone().into_iter().chain([("by".into(), by)]);
            event_map(run, &values.collect(), &self.picked)
        };
        let input = HookInput {
            listener: &self.listener,
            subject: &self.subject,
            event,
            value: &Default::default,
        };
        input.is_allowed(run)?.then(|| input.invocation(run)).transpose()
    }
}

/// The hooks that an action sets off, each with one of those who did it.
pub(super) fn set_off_by(
    run: Run<'_>,
    act: &Act,
    results: &Values,
) -> Result<Vec<(Listener, Owner)>, Problem> {
    let (ruleset, mut all) = (run.ruleset(), Vec::new());
    if ruleset.hook_index.on(&Trigger::Action).is_none() {
        return Ok(all);
    }
    let gave = |name: &String| results.get(name.as_str()).is_some_and(|it| *it != Value::Nothing);
    let fits = |listener: &Listener| {
        let Hook { skill, result, .. } = &ruleset.hooks[listener.hook];
        skill.as_ref().is_none_or(|name| *name == act.parts(ruleset).0.name)
            && result.as_ref().is_none_or(gave)
    };
    for actor in act.actors().into_iter().map(Owner::Character) {
        let involved =
            Involved { by: Some(&actor), targets: &|| Ok(act.targets().cloned().collect()) };
        let listeners = run.listeners(&Trigger::Action, &involved)?;
        run.charge(20 * listeners.len() as u64);
        all.extend(listeners.into_iter().filter(fits).map(|listener| (listener, actor.clone())));
    }
    Ok(all)
}

/// The hooks for these actions, and for the changes that no hook has yet heard of.
pub(super) fn due(
    run: Run<'_>,
    performed: &[Performed],
    wave: usize,
) -> Result<Vec<HookCall>, Problem> {
    let (ruleset, mut due) = (run.ruleset(), due_for_changes(run)?);
    for Performed { act, results } in performed {
        let (skill, action) = act.parts(ruleset);
        let target = act.given.get(TARGET).filter(|it| it.holds_character()).cloned();
        let event = Values::from([
            ("skill".into(), Value::Text(Arc::clone(&skill.name))),
            ("action".into(), Value::Text(Arc::clone(&action.name))),
            ("opts".into(), Value::Map(act.options_and_answers(ruleset)?.into())),
            ("results".into(), Value::Map(results.clone().into())),
            (TARGET.into(), target.unwrap_or_default()),
        ]);
        for (listener, subject) in set_off_by(run, act, results)? {
            run.tick()?;
            due.push(HookCall {
                listener,
                subject,
                event: event.clone(),
                picked: act.picked.clone(),
            });
        }
    }
    // What one copy's loss undoes must not be what the copy that replaces it has done.
    let is_lost = |call: &HookCall| ruleset.hooks[call.listener.hook].trigger == Trigger::Lost;
    due.sort_by_key(|call| (!is_lost(call), call.listener.hook));
    match due.first() {
        Some(first) if wave >= MOST_WAVES => {
            Err(endless(ruleset, &ruleset.hooks[first.listener.hook], &due))
        }
        _ => Ok(due),
    }
}

fn due_for_changes(run: Run<'_>) -> Result<Vec<HookCall>, Problem> {
    let (ruleset, fields, mut due) = (run.ruleset(), run.fields(), Vec::new());
    let (before, changed, written) = unheard_changes(run)?;
    let expired = std::mem::take(&mut run.scene().past.borrow_mut().expired);
    for &(field, shared) in &ruleset.hook_index.watched {
        // Odds remember a segment by what it read, so a needless read is dear.
        if fields
            .inputs
            .of((field, shared))
            .is_some_and(|all| !all.iter().any(|it| written.contains(it)))
        {
            continue;
        }
        for owner in changed.iter().filter(|owner| (**owner == Owner::Game) == shared) {
            run.tick()?;
            if !shared {
                for listener in run.transfer_listeners(&before, owner, field)? {
                    let ran_out =
                        listener.brought_by.as_ref().is_some_and(|it| expired.contains(it));
                    let event = Values::from([("expired".into(), Value::Boolean(ran_out))]);
                    due.push(HookCall { event, ..HookCall::new(listener, owner.clone()) });
                }
            }
            let involved = Involved::only(Some(owner).filter(|_| !shared));
            let listeners = run.listeners(&Trigger::Change { field, shared }, &involved)?;
            let Some(watched) = listeners.first().map(|_| &ruleset.fields_of(owner)[field]) else {
                continue;
            };
            let (from, to) =
                (fields.read_in(&before, owner, watched)?, fields.read(owner, watched)?);
            if from != to {
                let name = Value::Text(Arc::clone(&watched.name));
                let event = Values::from([
                    ("field".into(), name),
                    ("from".into(), from),
                    ("to".into(), to),
                ]);
                let call = |listener| HookCall {
                    event: event.clone(),
                    ..HookCall::new(listener, owner.clone())
                };
                due.extend(listeners.into_iter().map(call));
            }
        }
    }
    Ok(due)
}

/// The hooks of periods may start periods, which must end too.
pub(super) fn check_waves(wave: usize) -> Result<(), Problem> {
    (wave < MOST_WAVES).then_some(()).ok_or_else(|| {
        Problem::new("periods start each other without end")
            .with_help("look for a hook that calls `next` for its own period")
    })
}

/// The world as hooks last heard of it, the owners whose hooked fields may differ from it, and the
/// fields that have been written since.
fn unheard_changes(run: Run<'_>) -> Result<(World, Vec<Owner>, BTreeSet<FieldId>), Problem> {
    let reaches_formulas = run.scene().may_have_moved_formulas();
    let old = std::mem::take(&mut run.scene().past.borrow_mut().unheard);
    let (mut before, mut owners, mut written) = (run.world(), Vec::new(), BTreeSet::new());
    for (slot, value) in &old {
        before.put_at(slot, value.clone());
        if let Slot::Field(owner, field) = slot {
            written.insert(*field);
            owners.push(owner.clone());
        }
    }
    owners.dedup();
    if reaches_formulas {
        run.scene().read_all();
        owners = run.dependents().affected(run.fields(), Watch::Hooks, [&before, &run.world()])?;
    }
    Ok((before, owners, written))
}

fn endless(ruleset: &Ruleset, first: &Hook, due: &[HookCall]) -> Problem {
    let mut names: Vec<&str> =
        due.iter().map(|due| &*ruleset.hooks[due.listener.hook].name).collect();
    names.dedup();
    Problem::new("hooks set each other off without end")
        .with_help(format!(
            "after {MOST_WAVES} times round, {} was still due; make it stop once its work is done",
            listing(names)
        ))
        .at(ruleset.layers.key_place(&first.path))
}
