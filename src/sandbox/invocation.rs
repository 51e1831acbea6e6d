//! What the host hands to a script's function or to typed Rhai, whichever executor runs it.

use std::sync::Arc;

use rhai::Dynamic;

use super::{Act, Frame, Handle, options_map};
use crate::problem::Problem;
use crate::ruleset::{Ruleset, ScriptId};
use crate::world::{Value, Values};

pub(crate) struct Invocation<'a> {
    pub frame: Frame,
    pub script: ScriptId,
    pub function: &'a str,
    pub arguments: Vec<Dynamic>,
}

impl<'a> Invocation<'a> {
    pub fn action(ruleset: &'a Ruleset, act: Act) -> Result<Self, Problem> {
        let (skill, action) = act.parts(ruleset);
        let actor = Dynamic::from(Handle::character(&act.actor));
        let arguments = vec![actor, options_map(&act.options(ruleset)?)];
        let (actor, title) = (Some(act.actor.clone()), Arc::clone(&skill.name));
        let frame = Frame { actor, act: Some(act), hook: None, title };
        Ok(Self { frame, script: action.script, function: &action.function, arguments })
    }
}

/// An action's results, from what its function gave.
pub(crate) fn as_results(value: Value) -> Values {
    match value {
        Value::Map(results) => Arc::unwrap_or_clone(results),
        other => sole_result(other),
    }
}

pub(crate) fn sole_result(value: Value) -> Values {
    Values::from([("result".into(), value)])
}
