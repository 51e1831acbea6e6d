//! Hooks, and what sets each off.

use super::context::Builder;
use crate::problem::{Problem, unknown};
use crate::ruleset::{Hook, HookSpec, MAIN, Named, Role, RulesetSpec, Section, Trigger, When};
use crate::world::Owner;
use crate::yaml::KeyPath;

impl Builder<'_> {
    pub(super) fn hooks(&mut self, spec: &RulesetSpec) {
        let mut hooks = Named::default();
        for (key, spec) in &spec.hooks {
            if self.has_enough_faults() {
                break;
            }
            let path = Section::Hooks.entry(key);
            let script = self.script(&path, spec.script.as_deref());
            let (name, trigger) =
                (self.declare(&path, "a hook", &hooks), self.trigger(&path, spec));
            let (Some(name), Some(trigger), Some(script)) = (name, trigger, script) else {
                continue;
            };
            let hook = Hook {
                name,
                trigger,
                script,
                function: spec.function.clone().unwrap_or(MAIN.to_owned()),
                help: spec.help.clone(),
                path,
            };
            hooks.insert(key, hook);
        }
        self.ruleset.hooks = hooks;
    }

    fn trigger(&mut self, path: &KeyPath, spec: &HookSpec) -> Option<Trigger> {
        let when = spec.when.ok_or_else(|| {
            Problem::new("this hook does not say when it runs").with_help(
                "add `when:` with `round`, `round_end`, `turn`, `turn_end`, `action` or `change`",
            )
        });
        let when = self.checked(&path.key("when"), when)?;
        let narrowing = [
            ("field", &spec.field, When::Change, "change"),
            ("skill", &spec.skill, When::Action, "action"),
            ("result", &spec.result, When::Action, "action"),
        ];
        for (key, given, belongs, word) in narrowing {
            if given.is_some() && when != belongs {
                let problem = Problem::new(format!("`{key}` goes only with `when: {word}`"));
                self.key_fault(&path.key(key), problem);
            }
        }
        match when {
            When::Round => Some(Trigger::Round),
            When::RoundEnd => Some(Trigger::RoundEnd),
            When::Turn => Some(Trigger::Turn),
            When::TurnEnd => Some(Trigger::TurnEnd),
            When::Action => self.checked(&path.key("skill"), self.action_trigger(spec)),
            When::Change => self.checked(&path.key("field"), self.change_trigger(spec)),
        }
    }

    fn action_trigger(&self, spec: &HookSpec) -> Result<Trigger, Problem> {
        // Ranks, unlike skills, are there even for a skill whose script is at fault.
        let fields = &self.ruleset.fields;
        let find = |name: &String| match fields.get(name) {
            Some(rank) if rank.role == Role::Rank => Ok(rank.name.clone()),
            _ => Err(unknown(
                format!("there is no skill `{name}`"),
                name,
                self.ruleset.skills.names(),
            )),
        };
        Ok(Trigger::Action {
            skill: spec.skill.as_ref().map(find).transpose()?,
            result: spec.result.clone(),
        })
    }

    fn change_trigger(&self, spec: &HookSpec) -> Result<Trigger, Problem> {
        let written = spec.field.as_deref().ok_or_else(|| {
            Problem::new("this hook does not say which field it watches")
                .with_help("add `field: life`, or `field: game.clock` for a shared field")
        })?;
        let (field, shared) = match written.strip_prefix("game.") {
            Some(name) => (self.ruleset.field(&Owner::Game, name)?, true),
            None => (self.ruleset.fields.find(written, "field")?, false),
        };
        let field = field.name.clone();
        Ok(Trigger::Change { field, shared })
    }
}
