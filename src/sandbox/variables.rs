//! What happens each time a script reads a variable.

use super::code::Unit;
use super::convert::Handle;
use super::engine::DEEPEST_CALLS;
use super::explain;
use super::host::{Host, RhaiResult};
use super::inspect::Usage;
use crate::world::Owner;
use rhai::{Dynamic, EvalContext};

pub(super) const GAME: &str = "game";

/// Supplies `game` and the file's constants, which Rhai hides from functions.
pub(super) fn resolve(
    host: &Host,
    name: &str,
    index: usize,
    context: &EvalContext<'_, '_, '_, '_, '_, '_>,
) -> RhaiResult<Option<Dynamic>> {
    host.proceed()?;
    // Rhai's own limit is just behind this one, and would lose the line.
    if context.call_level() > DEEPEST_CALLS {
        return Err(host.stop(explain::endless_calls()));
    }
    if index > 0 && !host.has_closures.get() {
        return Ok(None);
    }
    if let Some(value) = context.scope().get(name) {
        // Rhai locks a variable that a closure captures, so `actor.foes.filter(|foe| foe != actor)`
        // would fail. A handle that is never reassigned can be copied instead.
        if !value.is_shared() && value.is::<Handle>() && is_copied(host, context, name) {
            return Ok(Some(value.clone()));
        }
        if value.is_shared()
            && let Some(inner) = value.read_lock::<Dynamic>()
        {
            let address = std::ptr::from_ref::<Dynamic>(&inner).addr();
            host.state.borrow_mut().captured.insert(address, value.clone());
        }
        return Ok(None);
    }
    if name == GAME {
        return Ok(Some(Dynamic::from(Handle(Owner::Game))));
    }
    let Some(Unit::Script(script)) = context.source().and_then(Unit::named) else {
        return Ok(None);
    };
    let constants = host.code.scripts[script].constants.get();
    Ok(constants.and_then(|constants| constants.get(name).cloned()))
}

fn is_copied(host: &Host, context: &EvalContext<'_, '_, '_, '_, '_, '_>, name: &str) -> bool {
    let is_safe = |usage: &Usage| usage.has_closures && !usage.assigned.contains(name);
    match context.source().and_then(Unit::named) {
        Some(Unit::Script(index)) => is_safe(&host.code.scripts[index].usage),
        Some(Unit::Formula(index)) => is_safe(&host.code.formulas[index].usage),
        Some(Unit::Typed(index)) => {
            host.typed.borrow().get(index).is_some_and(|(_, code)| is_safe(&code.usage))
        }
        None => false,
    }
}
