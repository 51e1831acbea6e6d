//! What happens each time a script reads a variable.

use rhai::{Dynamic, EvalContext};

use super::halt::RhaiResult;
use super::handle::Handle;
use crate::sandbox::Host;
use crate::sandbox::{ItemHandle, Run};
use crate::script::ITEM;
use crate::script::{DEEPEST_CALLS, GAME, Unit, Usage, endless_calls};
use crate::world::Owner;

/// For each variable that a search for one may pass.
const SEARCH_WORK: u64 = 3;

/// Supplies `game`, `item`, and the file's constants, which Rhai hides from functions.
pub(super) fn resolve_variable(
    host: &Host,
    name: &str,
    context: &EvalContext<'_, '_, '_, '_, '_, '_>,
) -> RhaiResult<Option<Dynamic>> {
    host.halt.proceed()?;
    // Rhai's own limit is just behind this one, and would lose the line.
    if context.call_level() > DEEPEST_CALLS {
        return Err(host.stop(endless_calls()));
    }
    if let Some(value) = context.scope().get(name) {
        host.budget.charge(weight(value) + SEARCH_WORK * context.scope().len() as u64);
        // Rhai locks a variable that a closure captures, so `actor.foes.filter(|foe| foe != actor)`
        // would fail. A handle that is never reassigned can be copied instead.
        if !value.is_shared() && value.is::<Handle>() && is_copied(host, context, name) {
            return Ok(Some(value.clone()));
        }
        host.captured.note(value);
        return Ok(None);
    }
    if name == GAME {
        return Ok(Some(Dynamic::from(Handle::of(Owner::Game))));
    }
    let Some(Unit::Script(script)) = context.source().and_then(Unit::named) else {
        return Ok(None);
    };
    let constants = host.store.constants[script].get();
    let constant = constants.and_then(|constants| constants.get(name));
    let item = || ItemHandle::running(Run { engine: context.engine(), host });
    let item = || (name == ITEM && !host.store.code.scripts[script].defines(ITEM)).then(item)?;
    Ok(constant.inspect(|value| host.budget.charge(weight(value))).cloned().or_else(item))
}

/// The work of going through a value once, which whatever reads a variable may be about to do.
fn weight(value: &Dynamic) -> u64 {
    const BYTE: u64 = 4;
    const ITEM: u64 = 8;
    if value.is_int() {
        0
    } else if let Ok(text) = value.as_immutable_string_ref() {
        BYTE * text.len() as u64
    } else if let Ok(items) = value.as_array_ref() {
        items.iter().map(|item| ITEM + weight(item)).sum()
    } else if let Ok(entries) = value.as_map_ref() {
        entries.iter().map(|(key, item)| 2 * ITEM + key.len() as u64 / 16 + weight(item)).sum()
    } else {
        0
    }
}

fn is_copied(host: &Host, context: &EvalContext<'_, '_, '_, '_, '_, '_>, name: &str) -> bool {
    let is_safe = |usage: &Usage| usage.has_closures && !usage.assigned.contains(name);
    context.source().and_then(Unit::named).is_some_and(|unit| host.store.uses(unit, is_safe))
}
