//! What any hook is handed, and whether its `if` lets it run.

use std::sync::Arc;

use rhai::{Dynamic, Map};

use crate::problem::Problem;
use crate::sandbox::{Frame, Handle, Invocation, Run, to_dynamic};
use crate::script::{EVENT, VALUE};
use crate::world::{Owner, Value};

/// One occasion for a hook to run.
pub(crate) struct HookInput<'a> {
    /// Its position in the ruleset.
    pub hook: usize,
    pub actor: &'a Owner,
    /// These are made only for a hook that looks at them.
    pub event: &'a dyn Fn() -> Result<Map, Problem>,
    pub value: &'a dyn Fn() -> Dynamic,
}

impl HookInput<'_> {
    pub fn is_allowed(&self, run: Run<'_>) -> Result<bool, Problem> {
        let Some(formula) = run.ruleset().hooks[self.hook].condition else { return Ok(true) };
        let variable = |name: &str| match name {
            EVENT => self.event(run).map(Some),
            VALUE => Ok(Some((self.value)())),
            _ => Ok(None),
        };
        let verdict = |value| match value {
            Value::Boolean(holds) => Ok(holds),
            Value::Nothing => Ok(false),
            other => Err(Problem::new(format!("this is {}, not true or false", other.describe()))
                .with_help("compare it with something, as in `life < 5`")),
        };
        run.formula_with(self.actor, formula, variable, verdict)
    }

    pub fn invocation<'r>(&self, run: Run<'r>) -> Result<Invocation<'r>, Problem> {
        let (hook, usage) = (&run.ruleset().hooks[self.hook], &run.code().hooks[self.hook]);
        let event = if usage.uses_event { self.event(run)? } else { Dynamic::UNIT };
        let mut arguments =
            vec![Dynamic::from(Handle::of(self.actor.clone())), event, (self.value)()];
        arguments.truncate(usage.parameters);
        run.scene().traced(|trace| trace.hooks.insert(self.hook));
        let frame = Frame {
            actor: self.actor.character().cloned(),
            // One that runs in the middle of an action has its settings, and its line's answers.
            act: hook.moment().and_then(|_| run.calls().frame(|frame| frame.act.clone())),
            hook: Some(self.hook),
            title: Arc::clone(&hook.name),
        };
        Ok(Invocation { frame, script: hook.script, function: &hook.function, arguments })
    }

    fn event(&self, run: Run<'_>) -> Result<Dynamic, Problem> {
        let (mut event, usage) = ((self.event)()?, &run.code().hooks[self.hook]);
        for key in &usage.blank_keys {
            event.entry(key.as_str().into()).or_default();
        }
        if let Some(mut options) = event.get_mut("opts").and_then(|it| it.as_map_mut().ok()) {
            for (name, blank) in &usage.blank_options {
                options.entry(name.as_str().into()).or_insert_with(|| to_dynamic(blank));
            }
        }
        Ok(event.into())
    }
}
