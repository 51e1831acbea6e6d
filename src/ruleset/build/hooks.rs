//! Hooks, and what sets each off.

use std::sync::Arc;

use super::context::BuildContext;
use super::scripts::ScriptLoader;
use crate::problem::{Problem, listing, unknown};
use crate::ruleset::{
    BUILT_IN_WHENS, Field, FormulaScope, Hook, HookSpec, MAIN, Moment, Named, Role, Section, Skill,
    Trigger,
};
use crate::spelling::fold;
use crate::world::Owner;
use crate::yaml::{Entries, Findings, KeyPath};

/// What a hook can watch.
pub(super) struct Watchable<'a> {
    pub fields: &'a Named<Field>,
    pub shared: &'a Named<Field>,
    pub skills: &'a Named<Skill>,
}

/// Gives them in the order that they run.
pub(super) fn build(
    cx: &mut BuildContext,
    written: &Entries<HookSpec>,
    watchable: Watchable,
    loader: &mut ScriptLoader,
) -> Named<Hook> {
    let mut hooks = cx.entries(Section::Hooks, written, |cx, name, path, spec| {
        if cx.has_enough_faults() {
            return None;
        }
        let script = loader.script(cx, &path, &spec.script, &spec.inline);
        let trigger = watchable.trigger(cx, &path, spec)?;
        let shared = matches!(trigger, Trigger::Change { shared: true, .. });
        let scope = FormulaScope { shared, has_event: true };
        Some(Hook {
            name: name?,
            trigger,
            condition: cx.formula_in(scope, &path, "if", &spec.condition),
            roll_names: spec.named.iter().flatten().map(|name| fold(name)).collect(),
            order: spec.order,
            script: script?,
            function: spec.function.clone().unwrap_or(MAIN.into()),
            help: spec.help.clone(),
            path,
        })
    });
    hooks.sort_by_key(|hook| hook.order);
    hooks
}

impl Watchable<'_> {
    fn trigger(&self, cx: &mut BuildContext, path: &KeyPath, spec: &HookSpec) -> Option<Trigger> {
        let when =
            spec.when.as_deref().map(fold).filter(|when| !when.is_empty()).ok_or_else(|| {
                let words = listing(BUILT_IN_WHENS);
                Problem::new("this hook does not say when it runs")
                    .with_help(format!("add `when:` with {words}, or a word that a script adjusts"))
            });
        let when = cx.checked(&path.key("when"), when)?;
        let narrowing: [(_, _, &[&str]); 4] = [
            ("field", spec.field.is_some(), &["change"]),
            ("skill", spec.skill.is_some(), &["action"]),
            ("result", spec.result.is_some(), &["action"]),
            ("named", spec.named.is_some(), &["roll", "check"]),
        ];
        for (key, is_given, belongs) in narrowing {
            if is_given && !belongs.contains(&when.as_str()) {
                cx.key_fault(&path.key(key), misplaced(key, belongs, spec));
            }
        }
        if spec.named.as_ref().is_some_and(Vec::is_empty) {
            let problem = Problem::new("this names no roll, so the hook would never run");
            cx.fault(&path.key("named"), problem.with_help("for every roll, leave `named` out"));
        }
        match when.as_str() {
            "round" => Some(Trigger::Round),
            "round_end" => Some(Trigger::RoundEnd),
            "turn" => Some(Trigger::Turn),
            "turn_end" => Some(Trigger::TurnEnd),
            "action" => cx.checked(&path.key("skill"), self.action_trigger(spec)),
            "change" => cx.checked(&path.key("field"), self.change_trigger(spec)),
            "roll" => Some(Trigger::Value(Moment::Roll)),
            "check" => Some(Trigger::Value(Moment::Check)),
            word => Some(Trigger::Value(Moment::Adjust(word.into()))),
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

fn misplaced(key: &str, belongs: &[&str], spec: &HookSpec) -> Problem {
    let whens = listing(belongs.iter().map(|word| format!("when: {word}")));
    let problem = Problem::new(format!("`{key}` goes only with {whens}"));
    match spec.skill.as_ref().filter(|_| key == "skill") {
        Some(skill) => problem.with_help(format!("write `if: event.skill == \"{skill:.60}\"`")),
        None => problem,
    }
}
