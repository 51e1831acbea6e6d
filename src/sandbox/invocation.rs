//! What the host hands to a script's function or to typed Rhai, whichever executor runs it.

use std::sync::Arc;

use rhai::Dynamic;

use super::act::Act;
use super::binding::{Handle, options_map, to_dynamic, to_map};
use super::calls::Frame;
use super::run::Run;
use crate::problem::Problem;
use crate::ruleset::{Hook, ScriptId};
use crate::script::GAME;
use crate::world::{Owner, Value, Values};

pub(crate) struct Invocation<'a> {
    pub frame: Frame,
    pub script: ScriptId,
    pub function: &'a str,
    pub arguments: Vec<Dynamic>,
}

impl<'a> Run<'a> {
    pub fn action_invocation(self, act: Act) -> Result<Invocation<'a>, Problem> {
        let (skill, action) = act.parts(self.ruleset());
        let actor = Dynamic::from(Handle::character(&act.actor));
        let arguments = vec![actor, options_map(&act.options(self.ruleset())?)];
        let (actor, title) = (Some(act.actor.clone()), Arc::clone(&skill.name));
        let frame = Frame { actor, act: Some(act), title };
        Ok(Invocation { frame, script: skill.script, function: &action.function, arguments })
    }

    pub fn hook_invocation(
        self,
        hook: &'a Hook,
        subject: &Owner,
        event: &Values,
    ) -> Invocation<'a> {
        let mut arguments = vec![Dynamic::from(Handle::of(subject.clone())), to_map(event)];
        arguments.truncate(self.parameters(hook));
        let frame =
            Frame { actor: subject.character().cloned(), ..Frame::titled(Arc::clone(&hook.name)) };
        Invocation { frame, script: hook.script, function: &hook.function, arguments }
    }

    /// How many of `(actor, event)` a hook's function takes.
    pub fn parameters(self, hook: &Hook) -> usize {
        let arities = self.host.store.code.scripts[hook.script.0].arities(&hook.function);
        arities.filter(|arity| *arity <= 2).max().unwrap_or(0)
    }

    /// What a name stands for in typed Rhai, which a question may have `named` some values for.
    pub fn typed_variable(self, name: &str, named: &Values) -> Option<Dynamic> {
        if let Some(character) = self.host.scene.world.borrow().find(name) {
            return Some(Dynamic::from(Handle::character(character)));
        }
        let result = named.get(name).map(to_dynamic);
        let group = || self.ruleset().members(&self.world(), name).filter(|_| name != GAME);
        result.or_else(|| Some(to_dynamic(&Value::names(group()?))))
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
