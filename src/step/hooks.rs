//! Which hooks are due in a wave.
//!
//! Hooks run in the order that the ruleset lists them, and each meets actions in the order that
//! they ended and characters in name order.

use std::collections::BTreeSet;
use std::hash::Hash;
use std::sync::Arc;

use crate::problem::{Problem, listing};
use crate::ruleset::{Field, Hook, Ruleset, Trigger};
use crate::sandbox::{Act, Performed, Run, Watch};
use crate::world::{FieldId, Owner, Slot, Value, Values, World};

const MOST_WAVES: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct HookCall {
    /// Its position in the ruleset.
    pub hook: usize,
    pub subject: Owner,
    pub event: Values,
}

pub(super) fn is_triggered(ruleset: &Ruleset, hook: &Hook, act: &Act, results: &Values) -> bool {
    let Trigger::Action { skill, result } = &hook.trigger else { return false };
    let gave = |name: &String| results.get(name.as_str()).is_some_and(|it| *it != Value::Nothing);
    skill.as_ref().is_none_or(|name| *name == act.parts(ruleset).0.name)
        && result.as_ref().is_none_or(gave)
}

/// The hooks for these actions, and for the changes that no hook has yet heard of.
pub(super) fn due(
    run: Run<'_>,
    performed: &[Performed],
    wave: usize,
) -> Result<Vec<HookCall>, Problem> {
    let (ruleset, mut due) = (run.ruleset(), Vec::new());
    let (before, changed, written) = unheard_changes(run)?;
    for (hook, declared) in ruleset.hooks.iter().enumerate() {
        for Performed { act, results } in performed {
            run.tick()?;
            if is_triggered(ruleset, declared, act, results) {
                let (skill, action) = act.parts(ruleset);
                let event = Values::from([
                    ("skill".into(), Value::Text(Arc::clone(&skill.name))),
                    ("action".into(), Value::Text(Arc::clone(&action.name))),
                    ("opts".into(), Value::Map(act.options(ruleset)?.into())),
                    ("results".into(), Value::Map(results.clone().into())),
                ]);
                let call = |subject| HookCall { hook, subject, event: event.clone() };
                due.extend(act.actors().into_iter().map(Owner::Character).map(call));
            }
        }
        let Trigger::Change { field, shared } = &declared.trigger else { continue };
        let fields = if *shared { &ruleset.shared } else { &ruleset.fields };
        // Odds remember a segment by what it read, so a needless read is dear.
        let may_differ = |it: &&Field| it.follows_others() || written.contains(&it.id);
        let Some(watched) = fields.get(field).filter(may_differ) else { continue };
        for owner in changed.iter().filter(|owner| (**owner == Owner::Game) == *shared) {
            run.tick()?;
            let from = run.fields().read_in(&before, owner, watched)?;
            let to = run.fields().read(owner, watched)?;
            if from != to {
                let name = Value::Text(Arc::clone(field));
                let event =
                    [("field".into(), name), ("from".into(), from), ("to".into(), to)].into();
                due.push(HookCall { hook, subject: owner.clone(), event });
            }
        }
    }
    match due.first() {
        Some(first) if wave == MOST_WAVES => {
            Err(endless(ruleset, &ruleset.hooks[first.hook], &due))
        }
        _ => Ok(due),
    }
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
    let mut names: Vec<&str> = due.iter().map(|due| &*ruleset.hooks[due.hook].name).collect();
    names.dedup();
    Problem::new("hooks set each other off without end")
        .with_help(format!(
            "after {MOST_WAVES} times round, {} was still due; make it stop once its work is done",
            listing(names)
        ))
        .at(ruleset.layers.key_place(&first.path))
}
