//! What any hook is handed, and whether its `if` lets it run.

use std::sync::Arc;

use rhai::{Dynamic, Map};

use crate::problem::Problem;
use crate::ruleset::Trigger;
use crate::sandbox::{
    FormulaCall, Frame, Handle, Invocation, Listener, Picked, Possession, Run, to_dynamic, to_map,
    with_items,
};
use crate::script::{EVENT, VALUE};
use crate::world::{Owner, Value, Values};

/// One occasion for a hook to run.
pub(crate) struct HookInput<'a> {
    pub listener: &'a Listener,
    /// Whoever set it off.
    pub subject: &'a Owner,
    /// These are made only for a hook that looks at them.
    pub event: &'a dyn Fn() -> Result<Map, Problem>,
    pub value: &'a dyn Fn() -> Dynamic,
}

impl HookInput<'_> {
    fn item(&self, run: Run<'_>) -> Option<&Possession> {
        run.fields().as_item(self.listener.brought_by.as_ref()?)
    }

    /// What it is called as the cause of a change: by the item that brings it, if one does.
    pub fn title(&self, run: Run<'_>) -> Result<Arc<str>, Problem> {
        let item = self.item(run).map(|copy| run.fields().copy(copy).item()).transpose()?;
        Ok(Arc::clone(
            item.map_or(&run.ruleset().hooks[self.listener.hook].name, |item| &item.name),
        ))
    }

    pub fn is_allowed(&self, run: Run<'_>) -> Result<bool, Problem> {
        let hook = &run.ruleset().hooks[self.listener.hook];
        // An earlier hook may have taken away what brings this one.
        if let Some((it, carrier)) = self.listener.brought_by.as_ref().zip(hook.carrier)
            && !((hook.trigger == Trigger::Lost || run.fields().is_kept(it)?)
                && run.fields().counts(it, carrier.effects)?)
        {
            return Ok(false);
        }
        let Some(formula) = hook.condition else { return Ok(true) };
        let variable = |name: &str| match name {
            EVENT => self.event(run).map(Some),
            VALUE => Ok(Some((self.value)())),
            _ => Ok(None),
        };
        let verdict = |value| match run.numbers().pinned(value) {
            Value::Boolean(holds) => Ok(holds),
            Value::Nothing => Ok(false),
            other => Err(Problem::new(format!("this is {}, not true or false", other.describe()))
                .with_help("compare it with something, as in `life < 5`")),
        };
        let (owner, item) = (&self.listener.actor(self.subject), self.item(run));
        run.formula_with(&FormulaCall { id: formula, owner, item, variable: &variable }, verdict)
    }

    pub fn invocation<'r>(&self, run: Run<'r>) -> Result<Invocation<'r>, Problem> {
        let (position, actor) = (self.listener.hook, self.listener.actor(self.subject));
        let (hook, usage) = (&run.ruleset().hooks[position], &run.code().hooks[position]);
        let event = if usage.uses_event { self.event(run)? } else { Dynamic::UNIT };
        let mut arguments = vec![Dynamic::from(Handle::of(actor.clone())), event, (self.value)()];
        arguments.truncate(usage.parameters);
        run.scene().traced(|trace| trace.hooks.insert(position));
        let frame = Frame {
            actor: actor.character().cloned(),
            // One that runs in the middle of an action has its settings, and its line's answers.
            act: hook.moment().and_then(|_| run.calls().frame(|frame| frame.act.clone())),
            hook: Some(position),
            item: self.item(run).cloned(),
            title: self.title(run)?,
        };
        Ok(Invocation { frame, script: hook.script, function: &hook.function, arguments })
    }

    fn event(&self, run: Run<'_>) -> Result<Dynamic, Problem> {
        let (mut event, usage) = ((self.event)()?, &run.code().hooks[self.listener.hook]);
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

/// The `event` of a hook that runs after something, whose `opts` may name some items.
pub(crate) fn event_map(run: Run<'_>, values: &Values, picked: &Picked) -> Result<Map, Problem> {
    let mut event: Map = to_map(values).cast();
    if let Some(options) = event.get_mut("opts") {
        *options = with_items(run, options.take(), picked)?;
    }
    Ok(event)
}
