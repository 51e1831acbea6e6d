//! Hooks, and what sets each off.

use std::sync::Arc;

use super::context::BuildContext;
use super::scripts::ScriptLoader;
use crate::problem::{Problem, unknown};
use crate::ruleset::{Field, Hook, HookSpec, MAIN, Named, Role, Section, Skill, Trigger, When};
use crate::world::Owner;
use crate::yaml::{Entries, Findings, KeyPath};

/// What a hook can watch.
pub(super) struct Watchable<'a> {
    pub fields: &'a Named<Field>,
    pub shared: &'a Named<Field>,
    pub skills: &'a Named<Skill>,
}

pub(super) fn build(
    cx: &mut BuildContext,
    written: &Entries<HookSpec>,
    watchable: Watchable,
    loader: &mut ScriptLoader,
) -> Named<Hook> {
    cx.entries(Section::Hooks, written, |cx, name, path, spec| {
        if cx.has_enough_faults() {
            return None;
        }
        let script = loader.script(cx, &path, &spec.script);
        let trigger = watchable.trigger(cx, &path, spec)?;
        let (function, help) = (spec.function.clone().unwrap_or(MAIN.into()), spec.help.clone());
        Some(Hook { name: name?, trigger, script: script?, function, help, path })
    })
}

impl Watchable<'_> {
    fn trigger(&self, cx: &mut BuildContext, path: &KeyPath, spec: &HookSpec) -> Option<Trigger> {
        let when = spec.when.ok_or_else(|| {
            Problem::new("this hook does not say when it runs").with_help(
                "add `when:` with `round`, `round_end`, `turn`, `turn_end`, `action` or `change`",
            )
        });
        let when = cx.checked(&path.key("when"), when)?;
        let narrowing = [
            ("field", &spec.field, When::Change, "change"),
            ("skill", &spec.skill, When::Action, "action"),
            ("result", &spec.result, When::Action, "action"),
        ];
        for (key, given, belongs, word) in narrowing {
            if given.is_some() && when != belongs {
                let problem = Problem::new(format!("`{key}` goes only with `when: {word}`"));
                cx.key_fault(&path.key(key), problem);
            }
        }
        match when {
            When::Round => Some(Trigger::Round),
            When::RoundEnd => Some(Trigger::RoundEnd),
            When::Turn => Some(Trigger::Turn),
            When::TurnEnd => Some(Trigger::TurnEnd),
            When::Action => cx.checked(&path.key("skill"), self.action_trigger(spec)),
            When::Change => cx.checked(&path.key("field"), self.change_trigger(spec)),
        }
    }

    fn action_trigger(&self, spec: &HookSpec) -> Result<Trigger, Problem> {
        // Ranks, unlike skills, are there even for a skill whose script is at fault.
        let find = |name: &String| match self.fields.get(name) {
            Some(rank) if rank.role == Role::Rank => Ok(Arc::clone(&rank.name)),
            _ => Err(unknown(format!("there is no skill `{name}`"), name, self.skills.names())),
        };
        let skill = spec.skill.as_ref().map(find).transpose()?;
        Ok(Trigger::Action { skill, result: spec.result.clone() })
    }

    fn change_trigger(&self, spec: &HookSpec) -> Result<Trigger, Problem> {
        let written = spec.field.as_deref().ok_or_else(|| {
            Problem::new("this hook does not say which field it watches")
                .with_help("add `field: life`, or `field: game.clock` for a shared field")
        })?;
        let (field, shared) = match written.strip_prefix("game.") {
            Some(name) => (self.shared.field_of(&Owner::Game, name)?, true),
            None => (self.fields.find(written, "field")?, false),
        };
        Ok(Trigger::Change { field: Arc::clone(&field.name), shared })
    }
}
