//! What the host hands to a script's function or to typed Rhai, whichever executor runs it.

use std::sync::Arc;

use rhai::Dynamic;

use super::{Act, Frame, Handle, options_map};
use crate::problem::Problem;
use crate::ruleset::ScriptId;
use crate::ruleset::{Accepts, CopyChoice};
use crate::sandbox::{Run, with_items};
use crate::world::{Value, Values};

pub(crate) struct Invocation<'a> {
    pub frame: Frame,
    pub script: ScriptId,
    pub function: &'a str,
    pub arguments: Vec<Dynamic>,
}

impl<'a> Invocation<'a> {
    /// It is refused unless the actor has each item that it needs.
    pub fn action(run: Run<'a>, mut act: Act) -> Result<Self, Problem> {
        let (ruleset, fields) = (run.ruleset(), run.fields());
        let ((skill, action), options) = (act.parts(ruleset), act.options(ruleset)?);
        let named = |choice: CopyChoice| {
            let copy = fields.needed_copy(&act.actor, choice)?;
            // Whoever has typed `wand2` expects it to be the second next time too.
            if choice.ordinal > 0 && run.calls().is_idle() {
                fields.copy(&copy).pin(choice.ordinal)?;
            }
            Ok::<_, Problem>(copy)
        };
        let item = skill.item.map(|item| named(CopyChoice { item, ordinal: act.ordinal }));
        let item = item.transpose()?;
        for option in
            action.options.iter().filter(|option| matches!(option.accepts, Accepts::Item(_)))
        {
            if let Some(Value::Text(label)) = options.get(&option.name) {
                let copy = named(ruleset.find_copy_choice(label)?)?;
                act.picked.push((Arc::clone(&option.name), copy));
            }
        }
        fields.pay_in_stats(&act, item.as_ref())?;
        let actor = Dynamic::from(Handle::character(&act.actor));
        let arguments = vec![actor, with_items(run, options_map(&options), &act.picked)?];
        let (actor, title) = (Some(act.actor.clone()), Arc::clone(&skill.name));
        let frame = Frame { actor, act: Some(act), hook: None, item, title };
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
