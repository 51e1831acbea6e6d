//! Which hooks are due in a wave.
//!
//! Hooks run in the order that the ruleset lists them, and each meets actions in the order that
//! they ended and characters in name order.

use std::collections::BTreeSet;
use std::hash::Hash;
use std::sync::Arc;

use crate::problem::{Problem, listing};
use crate::residual::{Symbol, Term, Tracked};
use crate::ruleset::{Hook, Ruleset, TARGET, Trigger};
use crate::sandbox::{
    Act, HookInput, Invocation, Involved, Listener, OldValues, Performed, Picked, Run, Watch,
    event_map, tracked_to_dynamic,
};
use crate::world::{FieldId, Owner, Slot, Value, Values};

const MOST_WAVES: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct HookCall {
    pub listener: Listener,
    /// Whoever set it off.
    pub subject: Owner,
    pub event: Values,
    /// What a field has changed from and to, which its event has too.
    change: Option<[Tracked; 2]>,
    /// The items among the options in its event.
    picked: Picked,
}

impl HookCall {
    pub fn new(listener: Listener, subject: Owner) -> Self {
        Self { listener, subject, event: Values::new(), change: None, picked: Picked::new() }
    }

    pub fn replace_symbols(&mut self, replace: &mut dyn FnMut(Symbol) -> Term) {
        self.change.iter_mut().flatten().for_each(|value| value.replace_symbol(replace));
    }

    /// The call to its script, unless something holds it back.
    pub fn invocation<'a>(&self, run: Run<'a>) -> Result<Option<Invocation<'a>>, Problem> {
        let event = &|| {
            let by = self.subject.character().cloned().map_or(Value::Nothing, Value::Character);
            let values = self.event.clone().into_iter().chain([("by".into(), by)]);
            let mut event = event_map(run, &values.collect(), &self.picked)?;
            for (key, value) in ["from", "to"].into_iter().zip(self.change.iter().flatten()) {
                event.insert(key.into(), tracked_to_dynamic(value));
            }
            Ok(event)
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
                change: None,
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
    let expired = std::mem::take(&mut run.scene().past().expired);
    for &(field, shared) in &ruleset.hook_index.watched {
        // In odds each read is a guard, so a needless one is dear.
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
            let from = run.scene().as_before(&before, || fields.track(owner, watched))?;
            let to = fields.track(owner, watched)?;
            if !run.numbers().are_equal(&from, &to) {
                let event =
                    Values::from([("field".into(), Value::Text(Arc::clone(&watched.name)))]);
                let call = |listener| HookCall {
                    event: event.clone(),
                    change: Some([from.clone(), to.clone()]),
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

/// The values that hooks last heard of, the owners whose hooked fields may differ since, and the
/// fields that have been written since.
fn unheard_changes(run: Run<'_>) -> Result<(OldValues, Vec<Owner>, BTreeSet<FieldId>), Problem> {
    let reaches_formulas = run.scene().may_have_moved_formulas();
    let old = std::mem::take(&mut run.scene().past().unheard);
    let (mut owners, mut written) = (Vec::new(), BTreeSet::new());
    for slot in old.keys() {
        if let Slot::Field(owner, field) | Slot::Part(owner, field, _) = slot {
            written.insert(*field);
            owners.push(owner.clone());
        }
    }
    owners.dedup();
    if reaches_formulas {
        let scene = run.scene();
        let worlds =
            [scene.as_before(&old, || scene.as_of(&run.world(), || run.world())), run.world()];
        let affected = || run.dependents().affected(run.fields(), Watch::Hooks, worlds.each_ref());
        owners = scene.as_of(&worlds[1], affected)?;
    }
    Ok((old, owners, written))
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
